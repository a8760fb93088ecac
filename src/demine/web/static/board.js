// The board on screen: a grid with rulers that scrolls and zooms, and has a cursor.

import { element, iconButton } from "./dom.js";
import { dress } from "./looks.js";
import { cellName } from "./wording.js";

// Cell sizes, in CSS pixels.
const LARGEST_FITTED = 52;
const SMALLEST_FOR_MOUSE = 20;
const SMALLEST_FOR_FINGER = 27;
const SMALLEST = 10;
const LARGEST = 72;
const ZOOM_STEP = 1.25;

const RULER = 22;
const CONTEXT = 2; // Cells to show around one that is scrolled to.
// A larger board has elements only for the cells in view, and for a margin around them.
const MOST_CELLS_BUILT_WHOLE = 1000;
const MARGIN = 4;

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);

export class Board {
  cursor = [0, 0];
  #frame;
  #picture = null;
  #chosenSize = null;
  #size = 0;
  #window = null; // The rows and columns that have elements.
  #cells = []; // For each of those: {cell, node, look}.
  #corner = element("div", { class: "ruler corner" });
  #columns = element("div", { class: "ruler columns", "aria-hidden": "true" });
  #rows = element("div", { class: "ruler rows", "aria-hidden": "true" });
  #patch = element("div", { class: "patch", role: "rowgroup" });
  #name;

  constructor(name, frame, zoomBar) {
    this.#name = name;
    this.#frame = frame;
    this.grid = element("div", { class: "grid", role: "grid", tabindex: 0, "aria-label": "Board" });
    this.grid.append(this.#patch);
    frame.append(element("div", { class: "sheet" }, this.#corner, this.#columns, this.#rows, this.grid));
    frame.style.setProperty("--ruler", `${RULER}px`);
    zoomBar.append(
      iconButton("minus", "Zoom out", () => this.#zoom(this.#size / ZOOM_STEP)),
      iconButton("fit", "Fit the board", () => this.#zoom(this.#fittedSize())),
      iconButton("plus", "Zoom in", () => this.#zoom(this.#size * ZOOM_STEP)),
    );
    frame.addEventListener("scroll", () => this.#followView());
    addEventListener("resize", () => this.#picture && this.#layOut());
  }

  show(picture) {
    const old = this.#picture?.position;
    this.#picture = picture;
    if (old?.width !== picture.position.width || old?.height !== picture.position.height) {
      this.#reshape();
    }
    this.#layOut();
    this.#paint();
  }

  /** While busy, the odds on show belong to an earlier position, and soon fade. */
  set busy(isBusy) {
    this.grid.setAttribute("aria-busy", isBusy);
  }

  /** The cell under a pointer, or null. */
  cellAt({ clientX, clientY }) {
    const node = document.elementFromPoint(clientX, clientY);
    return this.#cells.find((entry) => entry.node === node)?.cell ?? null;
  }

  moveCursor([row, column]) {
    const { width, height } = this.#picture.position;
    this.cursor = [clamp(row, 0, height - 1), clamp(column, 0, width - 1)];
    this.#markCursor();
  }

  /** Scroll just enough to show these cells, or the first of them if they do not all fit. */
  reveal(cells) {
    const frame = this.#frame;
    let [top, left] = [frame.scrollTop, frame.scrollLeft];
    const [tall, wide] = [frame.clientHeight - RULER, frame.clientWidth - RULER];
    for (const [row, column] of cells.toReversed()) {
      top = clamp(top, (row + 1 + CONTEXT) * this.#size - tall, (row - CONTEXT) * this.#size);
      left = clamp(left, (column + 1 + CONTEXT) * this.#size - wide, (column - CONTEXT) * this.#size);
    }
    frame.scrollTo(left, top);
    this.#followView();
  }

  #reshape() {
    const { width, height } = this.#picture.position;
    const numbers = (count) => range(1, count + 1).map((number) => element("span", {}, number));
    this.#columns.replaceChildren(...numbers(width));
    this.#rows.replaceChildren(...numbers(height));
    this.grid.setAttribute("aria-colcount", width);
    this.grid.setAttribute("aria-rowcount", height);
    this.#frame.style.setProperty("--columns", width);
    this.#frame.style.setProperty("--rows", height);
    this.cursor = [0, 0];
    this.#chosenSize = this.#window = null;
  }

  #fittedSize() {
    const { width, height } = this.#picture.position;
    const tallest = parseFloat(getComputedStyle(this.#frame).maxHeight);
    const across = (this.#frame.offsetWidth - 2 * RULER) / width;
    return Math.min(across, (tallest - 2 * RULER) / height, LARGEST_FITTED);
  }

  #zoom(size) {
    const frame = this.#frame;
    const [halfWide, halfTall] = [frame.clientWidth / 2, frame.clientHeight / 2];
    const [x, y] = [frame.scrollLeft + halfWide, frame.scrollTop + halfTall];
    this.#chosenSize = clamp(size, SMALLEST, LARGEST);
    const scale = this.#chosenSize / this.#size;
    this.#layOut();
    frame.scrollTo(x * scale - halfWide, y * scale - halfTall);
  }

  #layOut() {
    const smallest = matchMedia("(pointer: coarse)").matches ? SMALLEST_FOR_FINGER : SMALLEST_FOR_MOUSE;
    this.#size = Math.floor(this.#chosenSize ?? Math.max(this.#fittedSize(), smallest));
    this.#frame.style.setProperty("--cell", `${this.#size}px`);
    this.#frame.dataset.scale = this.#size < 17 ? "tiny" : this.#size < 27 ? "small" : "full";
    this.#followView();
  }

  #view(margin) {
    const { width, height } = this.#picture.position;
    if (width * height <= MOST_CELLS_BUILT_WHOLE) return { top: 0, bottom: height, left: 0, right: width };
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.#frame;
    const line = (pixels, extra, count) => clamp(Math.floor(pixels / this.#size) + extra, 0, count);
    return {
      top: line(scrollTop, -margin, height),
      bottom: line(scrollTop + clientHeight, margin + 1, height),
      left: line(scrollLeft, -margin, width),
      right: line(scrollLeft + clientWidth, margin + 1, width),
    };
  }

  #followView() {
    const [built, { top, bottom, left, right }] = [this.#window, this.#view(0)];
    if (built && built.top <= top && built.bottom >= bottom && built.left <= left && built.right >= right) {
      return;
    }
    this.#build(this.#view(MARGIN));
    this.#paint();
  }

  #build(window) {
    this.#window = window;
    this.#cells = [];
    const rows = range(window.top, window.bottom).map((row) => {
      const nodes = range(window.left, window.right).map((column) => {
        const cell = [row, column];
        const id = `${this.#name}-${cellName(cell)}`;
        const node = element("div", { id, class: "cell", role: "gridcell", "aria-colindex": column + 1 });
        this.#cells.push({ cell, node, look: "" });
        return node;
      });
      return element("div", { role: "row", "aria-rowindex": row + 1 }, ...nodes);
    });
    this.#patch.replaceChildren(...rows);
    this.#patch.style.translate = `calc(${window.left} * var(--cell)) calc(${window.top} * var(--cell))`;
    this.#markCursor();
  }

  #paint() {
    for (const entry of this.#cells) {
      const look = this.#picture.lookAt(entry.cell);
      const key = JSON.stringify(look);
      if (key === entry.look) continue;
      entry.look = key;
      const label = `${cellName(entry.cell)}: ${look.label}`;
      dress(entry.node, look).setAttribute("aria-label", label);
      entry.node.title = look.fill === "odds" ? label : "";
    }
  }

  #markCursor() {
    const id = `${this.#name}-${cellName(this.cursor)}`;
    this.grid.querySelector(".cursor")?.classList.remove("cursor");
    document.getElementById(id)?.classList.add("cursor");
    this.grid.setAttribute("aria-activedescendant", id);
  }
}
