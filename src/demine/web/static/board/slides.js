// A proof as a series of slides. A slide has a `text`, perhaps `details`, the cells in `focus`, and
// `draw()`, which gives its picture.

import { cellName, listed } from "../wording.js";
import { Picture } from "./looks.js";

export const LIT_CLUE = { ring: "clue", label: "clue in use" };
const IN_QUESTION = { ring: "focus", label: "in question" };
const GOAL = { ring: "goal", label: "to be proved" };
const BROKEN_CLUE = { ring: "conflict", label: "cannot be met" };
const SUPPOSED_MINE = { fill: "supposed", icon: "mine", label: "would be a mine" };
const SUPPOSED_SAFE = { fill: "supposed", icon: "tick", label: "would be safe" };

/** The numbers that these steps use, or that make their patterns, each once. */
export function cluesOf(steps) {
  const clues = steps.flatMap((step) => [...step.clues, ...step.pattern_clues]);
  return [...new Map(clues.map((clue) => [String(clue), clue])).values()];
}

/**
 * A slide for each line, after one for each move that it supposes. Without `lines`, each step is one.
 * If the whole proof rests on `supposedMines`, then all that it finds is only supposed too.
 */
export function proofSlides(position, steps, { lines = lineEach(steps), supposedMines = [] } = {}) {
  function settle(picture, cells, verdict) {
    if (!supposedMines.length) return picture.decide(cells, verdict);
    return picture.mark(cells, verdict === "mine" ? SUPPOSED_MINE : SUPPOSED_SAFE);
  }

  /** What the first `count` lines have proved, and the mines that the steps in hand rest on. */
  function proved(count, inHand) {
    const picture = new Picture(position).mark(steps.at(-1).cells, GOAL);
    for (const place of lines.slice(0, count).flatMap((line) => line.steps)) {
      settle(picture, steps[place].cells, steps[place].verdict);
    }
    const mines = [...supposedMines, ...inHand.flatMap((step) => step.known_mines)];
    return settle(picture, mines, "mine");
  }

  return lines.flatMap((line, at) => {
    const own = line.steps.map((place) => steps[place]);
    const [cells, moves] = ["cells", "moves"].map((key) => own.flatMap((step) => step[key]));
    const clues = cluesOf(own);
    const conclusion = {
      text: line.text,
      details: moves.length ? [] : line.details,
      focus: [...cells, ...clues],
      draw: () =>
        proved(at + 1, own)
          .mark(cells, IN_QUESTION)
          .mark(clues, LIT_CLUE),
    };
    return [...moves.map((move) => supposedSlide(move, () => proved(at, own))), conclusion];
  });
}

function lineEach(steps) {
  return steps.map((step, at) => ({ ...step, steps: [at] }));
}

/** Why a chord's flag was wrong, or why some of its flags could not all be right. */
export function flagSlides(position, { flag_proof: steps, supposed_flags: supposed, ...move }) {
  const flags = [...supposed, move.wrong_flag];
  const slides = proofSlides(position, steps, { supposedMines: supposed });
  const name = cellName(move.wrong_flag);
  if (!supposed.length) {
    const text = `So the flag at ${name} is wrong, and the chord had to hit a mine.`;
    return [...slides, { ...slides.at(-1), text, details: [] }];
  }
  const names = listed(supposed.map(cellName));
  const [areRight, count] =
    supposed.length === 1
      ? [`the flag at ${names} is right`, "two"]
      : [`the flags at ${names} are right`, flags.length];
  return [
    {
      text: `Suppose that ${areRight}.`,
      focus: supposed,
      draw: () => new Picture(position).mark(supposed, SUPPOSED_MINE),
    },
    ...slides.map((slide) => ({ ...slide, text: `If so: ${slide.text}` })),
    {
      text: `So if ${areRight}, the flag at ${name} is not. At least one of the ${count} flags is wrong, and the chord had to hit a mine.`,
      focus: flags,
      draw: () => new Picture(position).mark(flags, IN_QUESTION),
    },
  ];
}

function supposedSlide({ text, cells, clues, mines, safe, is_broken: isBroken }, drawKnown) {
  const draw = () =>
    drawKnown()
      .mark(mines, SUPPOSED_MINE)
      .mark(safe, SUPPOSED_SAFE)
      .mark(cells, IN_QUESTION)
      .mark(clues, isBroken ? BROKEN_CLUE : LIT_CLUE);
  return { text, focus: [...cells, ...clues], draw };
}

/** For an uncertain cell: its odds, then a layout that fits each way. A layout is only supposed. */
export function uncertaintySlides(position, probabilities, { cell, summary, uncertainty }) {
  const slide = (text, draw) => ({
    text,
    focus: [cell],
    draw: () => draw().mark([cell], IN_QUESTION),
  });
  const withMines = (mines) =>
    new Picture(position)
      .mark([cell], { ...SUPPOSED_SAFE, label: "safe in this layout" })
      .mark(mines, { ...SUPPOSED_MINE, label: "mine in this layout" });
  return [
    slide(summary, () => new Picture(position, probabilities)),
    slide(`This layout fits, and has a mine at ${cellName(cell)}.`, () =>
      withMines(uncertainty.with_mine),
    ),
    slide(`This one fits too, and has none there. So ${cellName(cell)} is uncertain.`, () =>
      withMines(uncertainty.without_mine),
    ),
  ];
}
