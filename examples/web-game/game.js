// A small web game that asks demine for a board that needs no guess, and for hints.
// Run `make site`, serve the repository with `python3 -m http.server`, and open /examples/web-game/.

import { load } from "../../site/demine.js";

const [board, hintButton, message] = ["board", "hint", "message"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
/** @param {Error} error */
function show(error) {
  message.textContent = error.message;
}
addEventListener("error", ({ error }) => show(error));
addEventListener("unhandledrejection", ({ reason }) => show(reason));

const demine = await load();
const seed = new URLSearchParams(location.search).get("seed") ?? undefined;
const { width, height, mines, start } = await demine.generate("beginner", { seed, grade: "pair" });

/** @param {[number, number]} cell */
const placeOf = ([row, column]) => row * width + column;
const mined = new Set(mines.map(placeOf));
const shown = Array(width * height).fill("H");
const buttons = shown.map((_, place) => {
  const button = board.appendChild(document.createElement("button"));
  button.ariaLabel = `r${Math.floor(place / width) + 1}c${(place % width) + 1}`;
  button.onclick = () => play(place);
  return button;
});

/** @param {number} place */
function neighbours(place) {
  const isNear = (/** @type {number} */ other) =>
    Math.abs(Math.floor(other / width) - Math.floor(place / width)) <= 1 &&
    Math.abs((other % width) - (place % width)) <= 1;
  return [...shown.keys()].filter(isNear);
}

/** @param {number} place */
function open(place) {
  if (shown[place] !== "H") return;
  shown[place] = neighbours(place).filter((other) => mined.has(other)).length;
  Object.assign(buttons[place], { textContent: shown[place] || "", disabled: true, className: "" });
  if (shown[place] === 0) neighbours(place).forEach(open);
}

/** @param {number} place */
function play(place) {
  if (!mined.has(place)) open(place);
  const isWon = shown.filter((mark) => mark === "H").length === mined.size;
  message.textContent = mined.has(place) ? "You lost." : isWon ? "You won." : "";
  board.inert = isWon || mined.has(place);
  hintButton.toggleAttribute("disabled", board.inert);
}

// demine is sent only what the player sees, so a hint never rests on where the mines are.
hintButton.onclick = async () => {
  const rows = shown.join("").match(RegExp(`.{${width}}`, "g")) ?? [];
  const hint = await demine.hint([`${width}x${height}x${mined.size}`, ...rows].join("\n"));
  for (const cell of hint.steps.at(-1)?.cells ?? []) buttons[placeOf(cell)].className = "hinted";
  message.textContent = hint.lines.map((line) => line.text).join(" ");
};

play(placeOf(start));
