// A position, as the page holds it: one symbol of the .mine format for each cell.

export const COVERED = "H";
export const FLAG = "F";
export const HOLE = "~";
export const MAX_SIDE = 256;
export const SIDES = ["top", "bottom", "left", "right"];

/** The sides named in "all", "none" or "top,left", or null if that is not what the text says. */
function readWalls(text) {
  const names = { all: SIDES, none: [] }[text] ?? text.split(",");
  return Array.isArray(names) && names.every((name) => SIDES.includes(name)) ? names : null;
}

export class Position {
  /** With null for `mines` it is a fragment, and only its `walls` are the board's edge. */
  constructor(width, height, mines, symbols = "", walls = []) {
    this.walls = SIDES.filter((side) => mines !== null || walls.includes(side));
    Object.assign(this, { width, height, mines, symbols: symbols.padEnd(width * height, COVERED) });
    Object.freeze(this);
  }

  /**
   * From WIDTHxHEIGHTxMINES, or WIDTHxHEIGHT for a fragment, and the cells by rows, of which the last
   * covered ones may be left out. Null if they make no position.
   */
  static from(board, symbols = "", namedWalls = null) {
    const match = /^(\d{1,3})x(\d{1,3})(?:x(\d+))?$/.exec(board);
    const walls = readWalls(namedWalls || (match?.[3] ? "all" : "none"));
    if (!match || !walls || /[^0-8HF~]/.test(symbols)) return null;
    if (match[3] && SIDES.some((side) => !walls.includes(side))) return null;
    const [width, height, mines] = match
      .slice(1)
      .map((digits) => (digits ? Math.min(digits, Number.MAX_SAFE_INTEGER) : null));
    const fits = [width, height].every((side) => side >= 1 && side <= MAX_SIDE);
    return fits && symbols.length <= width * height
      ? new Position(width, height, mines, symbols, walls)
      : null;
  }

  /** From .mine text that the engine wrote. */
  static parse(text) {
    const [header, ...rows] = text.split("\n");
    const [board, walls] = header.split(" walls ");
    return Position.from(board, rows.join(""), walls);
  }

  get isWhole() {
    return this.mines !== null;
  }

  /** Whether the board ends on all four sides. Its total may still be unknown. */
  get isClosed() {
    return this.walls.length === SIDES.length;
  }

  get board() {
    return `${this.width}x${this.height}${this.isWhole ? `x${this.mines}` : ""}`;
  }

  get text() {
    const rows = this.symbols.match(new RegExp(`.{${this.width}}`, "g"));
    const walls = this.isWhole ? "" : ` walls ${this.walls.join(",") || "none"}`;
    return [this.board + walls, ...rows, ""].join("\n");
  }

  /** The symbols, less the covered cells at the end. */
  get shortSymbols() {
    return this.symbols.slice(0, [...this.symbols].findLastIndex((each) => each !== COVERED) + 1);
  }

  /** A proof about a fragment may name cells that lie past an open side. */
  has([row, column]) {
    return row >= 0 && row < this.height && column >= 0 && column < this.width;
  }

  /** A cell and its neighbours. */
  around([row, column]) {
    const steps = [-1, 0, 1];
    return steps
      .flatMap((down) => steps.map((across) => [row + down, column + across]))
      .filter((cell) => this.has(cell));
  }

  at([row, column]) {
    return this.symbols[row * this.width + column];
  }

  isOpen(cell) {
    return this.at(cell) !== COVERED && this.at(cell) !== FLAG;
  }

  count(symbol) {
    return this.symbols.split(symbol).length - 1;
  }

  get openCount() {
    return this.symbols.length - this.count(COVERED) - this.count(FLAG);
  }

  /** Whether the mines fill every covered cell, which leaves nothing to open. */
  get isCleared() {
    return this.isWhole && this.openCount + this.mines === this.symbols.length;
  }

  with([row, column], symbol) {
    const at = row * this.width + column;
    const symbols = this.symbols.slice(0, at) + symbol + this.symbols.slice(at + 1);
    return new Position(this.width, this.height, this.mines, symbols, this.walls);
  }

  withMines(mines) {
    return new Position(this.width, this.height, mines, this.symbols);
  }

  /** A fragment with these walls. */
  withWalls(walls) {
    return new Position(this.width, this.height, null, this.symbols, walls);
  }
}
