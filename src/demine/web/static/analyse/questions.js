// What the player must say before a number of mines, or a wall that is only likely, can count.

import { SIDES } from "../board/position.js";
import { button, element, headline, paragraph } from "../dom.js";
import { cellName, counted, listed } from "../wording.js";

/**
 * @typedef {import("./draft.js").Draft} Draft
 * @typedef {{edit: (draft: Draft) => void, check: (cell: number[]) => void}} Actions
 */

/**
 * The content of the card that asks the next question. It is empty if there is none to ask.
 * @param {Draft} draft
 * @param {Actions} actions
 */
export function questionContent(draft, actions) {
  const { position, screenshot, counter } = draft;
  if (draft.hasMineCount && !position.isClosed) return aboutWalls(draft, SIDES, actions);
  const offered = screenshot?.offered_walls ?? [];
  if (offered.length && !draft.statedWalls) return aboutWalls(draft, offered, actions);
  if (!counter || position.isWhole) return [];
  if (draft.possibleFlags.length) return aboutDoubts(draft, actions);
  if (counter.newFlags) return aboutNewFlags(draft, actions);
  return [headline("bad", "What does the counter show?"), paragraph(mineSum(draft))];
}

/**
 * How the counter, the flags and the total go together, as in "7 left and 92 flags make 99 mines."
 * @param {Draft} draft
 */
export function mineSum({ left, flags, total, shownMines }) {
  if (left === null || total === null) return "";
  const sum = `${left} left and ${counted(flags, "flag")} make ${counted(total, "mine")} in all.`;
  return shownMines.length ? `${sum} The mines that the lost game shows are not flags.` : sum;
}

/**
 * @param {Draft} draft
 * @param {string[]} walls The sides that are walls if the answer is yes.
 * @param {Actions} actions
 */
function aboutWalls(draft, walls, { edit }) {
  const { position, screenshot, hasMineCount } = draft;
  const unseen = walls.filter((side) => !position.walls.includes(side));
  const title =
    walls.length === SIDES.length
      ? "Is this the whole board?"
      : `Does the board end at the ${listed(unseen)}?`;
  const reason = hasMineCount
    ? `${mineSum(draft)} The number of mines counts only for a whole board.`
    : "The picture does not show that for sure. If it is so, more can be proven.";
  const cut = screenshot?.cut.filter((side) => unseen.includes(side)) ?? [];
  return [
    ...asking(
      title,
      button("Yes", () => edit(draft.withWalls(walls))),
      button("No", () => edit(draft.withWalls(position.walls).withTotal(null))),
    ),
    cut.length ? paragraph(`In the picture it goes on past the ${listed(cut)}.`, "caution") : "",
    paragraph(reason, "faint"),
  ];
}

/**
 * @param {Draft} draft
 * @param {Actions} actions
 */
function aboutDoubts({ possibleFlags: cells }, { check }) {
  const name = cellName(cells[0]);
  const reason = `The counter and the flags make the total, and ${counted(cells.length, "cell")} marked ? may hide a flag.`;
  return [
    ...asking(
      `Is ${name} a flag?`,
      button(`Settle ${name}`, () => check(cells[0]), "primary"),
    ),
    paragraph(reason, "faint"),
  ];
}

/**
 * @param {Draft} draft
 * @param {Actions} actions
 */
function aboutNewFlags(draft, { edit }) {
  const { left, newFlags } = draft.counter;
  const total = left + draft.flags - newFlags;
  return [
    ...asking(
      "What does the counter show now?",
      button(`Still ${left}`, () => edit(draft.withCounter(left))),
      button(`${left - newFlags}, of ${total} in all`, () => edit(draft.withTotal(total))),
    ),
    paragraph("The flags have changed since you typed its number.", "faint"),
  ];
}

/**
 * @param {string} title
 * @param {...HTMLElement} answers
 */
function asking(title, ...answers) {
  return [headline(null, title), element("div", { class: "group wrapping" }, ...answers)];
}
