// Analyse: paint or bring a position, and see its odds, its best move and its proofs.

import { Board } from "../board/board.js";
import { listen } from "../board/gestures.js";
import { legendContent } from "../board/looks.js";
import { COVERED, FLAG, Position } from "../board/position.js";
import { SizeFields } from "../board/sizes.js";
import { fill, onFilesChosen, partsOf, toast } from "../dom.js";
import { History } from "../history.js";
import { Overlay } from "../picture/overlay.js";
import { keptSource } from "../shell/importer.js";
import { cellName } from "../wording.js";
import { Answers } from "./answers.js";
import { DEFAULT_DENSITY, Draft } from "./draft.js";
import { Exporter } from "./exporter.js";
import { assumptions, sourceContent } from "./origins.js";
import { CORRECT, EXPLAIN, Palette } from "./palette.js";
import { questionContent } from "./questions.js";
import { SAMPLE } from "./sample.js";

const FIRST_DRAFT = new Draft(Position.parse(SAMPLE));

export class Analyse {
  root = document.getElementById("analyse");
  #parts = partsOf(this.root);
  #board = new Board("analyse", this.#parts.board, this.#parts.zoom, (side) =>
    this.#edit(this.#draft.withSideSwitched(side)),
  );
  #answers = new Answers(this.#parts, this.#board);
  #overlay = new Overlay(this.#board, (cells, symbol) =>
    this.#edit(this.#draft.withCorrection(cells, symbol)),
  );
  #palette = new Palette(this.#parts.palette);
  #history = null;
  #strokeIsRecorded = false;
  #typed = null; // The draft that the last key in a number field made.
  #shell;

  constructor(shell) {
    this.#shell = shell;
    this.#wireToolbar();
    this.#wireSettings();
    this.#parts.legend.append(...legendContent());
    listen(this.#board, {
      click: (cell) => this.#click(cell),
      stroke: (cell, isFirst) => this.#stroke(cell, isFirst),
      flag: (cell) => this.#paint(cell, this.#draft.position.at(cell) === FLAG ? COVERED : FLAG),
      type: (cell, key) => this.#type(cell, key),
    });
  }

  get #draft() {
    return this.#history.present;
  }

  /** Show the position in an address. With none, show the last one. */
  enter(address, extra) {
    const given = Draft.fromAddress(address);
    const last = this.#history?.present;
    if (address.size && !given) toast("This address does not hold a position.", "bad");
    const source = extra?.source ? last?.source : null;
    const isInHand = given && extra && extra.source === (source?.id ?? null);
    this.#start(isInHand ? given.with({ ...extra, source }) : (given ?? last ?? FIRST_DRAFT));
    if (given && extra && !isInHand) this.#restore(extra);
  }

  leave() {
    this.#answers.stop();
  }

  load(position, source) {
    const draft = new Draft(position, { source });
    this.#start(draft, draft.screenshot ? "picture" : "load");
  }

  undo() {
    this.#history.undo();
    this.#refresh("load");
  }

  redo() {
    this.#history.redo();
    this.#refresh("load");
  }

  pressKey(key) {
    this.#answers.proof.pressKey(key);
  }

  /** After a reload, fetch what the position was read from. */
  async #restore(extra) {
    const bare = this.#draft;
    this.#shell.record(this, bare.address, extra); // A second reload must find it too.
    const source = await keptSource(extra.source);
    if (!source || this.#draft !== bare) return;
    this.#history.present = bare.with({ ...extra, source });
    if (!this.root.hidden) this.#refresh("load");
  }

  #start(draft, cause = "load") {
    this.#history ??= new History(draft);
    if (!draft.equals(this.#draft)) this.#history.push(draft);
    this.#refresh(cause);
  }

  #wireToolbar() {
    const { importer, openFiles } = this.#shell;
    const parts = this.#parts;
    const exporter = new Exporter();
    const dialog = document.getElementById("new-board");
    const sizes = new SizeFields(partsOf(dialog).sizes, { needsTotal: false });
    parts.new.onclick = () => {
      sizes.board = this.#draft.position.board;
      dialog.showModal();
    };
    dialog.onsubmit = () => this.load(Position.from(sizes.board), null);
    parts.undo.onclick = () => this.undo();
    parts.redo.onclick = () => this.redo();
    parts.screenshot.onclick = parts["first-screenshot"].onclick = () => parts.file.click();
    onFilesChosen(parts.file, openFiles);
    parts.import.onclick = parts["first-import"].onclick = () => importer.open();
    parts.export.onclick = () => {
      exporter.open(this.#draft);
    };
  }

  #wireSettings() {
    const { counter, mines, density, trust } = this.#parts;
    this.#wireNumber(counter, (draft, number) => draft.withCounter(number));
    this.#wireNumber(mines, (draft, number) => draft.withTotal(number));
    this.#wireNumber(density, (draft, number) =>
      draft.with({ density: number && Number((number / 100).toPrecision(10)) }),
    );
    trust.onchange = () => this.#edit(this.#draft.with({ trustsFlags: trust.checked }));
  }

  /** A number is one step to undo, however many keys it takes. An empty field gives null. */
  #wireNumber(field, change) {
    field.oninput = () => {
      if (!field.validity.valid) return;
      if (this.#draft === this.#typed) this.#history.undo();
      const draft = change(this.#draft, field.value ? field.valueAsNumber : null);
      this.#typed = draft.equals(this.#draft) ? null : draft;
      if (this.#typed) this.#history.push(draft);
      this.#refresh("edit", field);
    };
    field.onblur = () => {
      this.#typed = null;
      this.#showNumbers();
    };
  }

  #click(cell) {
    const { needsStart, source, position } = this.#draft;
    const { tool } = this.#palette;
    if (needsStart)
      this.#shell.importer.read(source.file, { ...source.options, start: cellName(cell) });
    else if (tool === CORRECT || this.#draft.isDoubtful(cell)) this.#overlay.correct(cell);
    else if (tool !== EXPLAIN) this.#paint(cell, tool);
    else this.#answers.explain(position.isOpen(cell) ? { near: cell } : { cell });
  }

  /** A whole stroke is one step to undo. */
  #stroke(cell, isFirst) {
    const { tool } = this.#palette;
    if (this.#draft.needsStart || tool === EXPLAIN || tool === CORRECT) return false;
    if (isFirst) this.#strokeIsRecorded = false;
    if (this.#paint(cell, tool, this.#strokeIsRecorded)) this.#strokeIsRecorded = true;
    return true;
  }

  #type(cell, key) {
    const symbol = key === "Delete" || key === "Backspace" ? COVERED : key.toUpperCase();
    if (!/^[0-8H~]$/.test(symbol)) return false;
    this.#paint(cell, symbol);
    return true;
  }

  #paint(cell, symbol, joinsLastEdit = false) {
    return this.#edit(this.#draft.painted(cell, symbol), joinsLastEdit);
  }

  /** Says whether anything changed. */
  #edit(draft, joinsLastEdit = false) {
    if (draft.equals(this.#draft)) return false;
    if (joinsLastEdit) this.#history.present = draft;
    else this.#history.push(draft);
    this.#refresh("edit");
    return true;
  }

  /** `typedIn` is the field, if any, whose text must be left as the user has it. */
  #refresh(cause, typedIn = null) {
    const [parts, draft] = [this.#parts, this.#draft];
    const { position } = draft;
    this.#shell.importer.cancel();
    this.#shell.record(this, draft.address, draft.extra);
    parts.size.textContent = `${position.width} × ${position.height}`;
    parts.undo.disabled = !this.#history.canUndo;
    parts.redo.disabled = !this.#history.canRedo;
    parts.trust.checked = draft.trustsFlags;
    parts.invitation.hidden = !draft.equals(FIRST_DRAFT);
    parts.fragment.hidden = position.isWhole;
    fill(parts.assumptions, ...assumptions(draft));
    this.#showNumbers(typedIn);
    this.#palette.isForPicture = draft.showsPicture;
    // A painted flag can make the total wait, and the cells must not move under the brush.
    this.#board.hidesSides = position.isClosed && draft.hasMineCount;
    this.#overlay.show(draft);
    this.#showOrigins();
    this.#answers.watch(draft, cause);
  }

  #showNumbers(typedIn = null) {
    const [parts, { left, total, density }] = [this.#parts, this.#draft];
    const numbers = [
      [parts.counter, left],
      [parts.mines, total],
      [parts.density, density && Number((100 * density).toPrecision(10))],
    ];
    for (const [field, number] of numbers) if (field !== typedIn) field.value = number;
    parts.density.placeholder = (100 * DEFAULT_DENSITY).toFixed(1);
  }

  #showOrigins() {
    const draft = this.#draft;
    const actions = {
      edit: (changed) => this.#edit(changed),
      revise: () => this.#shell.importer.revise(draft.source),
      check: (cell) => this.#overlay.correct(cell),
    };
    fill(this.#parts.question, ...questionContent(draft, actions));
    fill(this.#parts.source, ...sourceContent(draft, actions));
  }
}
