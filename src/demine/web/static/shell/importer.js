// Files and text on their way in. The engine tells from the content what each is.

import { Latest, Refusal } from "../api.js";
import { Position } from "../board/position.js";
import { onFilesChosen, partsOf, toast } from "../dom.js";
import { BoxDialog } from "../picture/box.js";
import { keep, kept } from "../storage.js";

const PAGE_ADDRESS = /^\S*?(#(?:analyse|play)\?\S+)$/;
const MOST_FILES_TRIED = 5; // In search of a replay among several files.
const LONGEST_EDITED = 200_000; // Bytes of text that the dialog will show.

/**
 * A source is what a position was read from: the engine's answer to "read", with the `file`, the
 * `options` that it was read with, whether it `isText`, and the `id` under which the tab keeps it all.
 */
export function keptSource(id) {
  return kept(`source ${id}`);
}

export class Importer {
  #dialog = document.getElementById("import");
  #fields = this.#dialog.querySelector("form").elements;
  #parts = partsOf(this.#dialog);
  #boxes = new BoxDialog((file, box) => this.read(file, { box: box.join(",") }));
  #latest = new Latest();
  #isReading = false;
  #isFromDialog = false;
  #shell;

  constructor(shell) {
    this.#shell = shell;
    this.#parts.choose.onclick = () => this.#parts.file.click();
    onFilesChosen(this.#parts.file, (files) => {
      this.#dialog.close();
      this.readFiles(files);
    });
    this.#dialog.onsubmit = (event) => {
      event.preventDefault();
      const symbols = this.#fields.symbols.value.trim();
      this.readText(this.#fields.text.value, symbols ? { symbols } : {});
    };
    this.#dialog.onclose = this.#boxes.dialog.onclose = () => this.#dropUnwanted();
  }

  /** What was typed stays in the dialog until it has been read. */
  open() {
    this.#parts.problem.textContent = "";
    this.#dialog.showModal();
  }

  /** Let the user read a source again, with other symbols or another box. */
  async revise({ file, options, screenshot }, problem = "") {
    if (screenshot) return this.#boxes.open(file, screenshot.box);
    this.#fields.text.value = await file.text();
    this.#fields.symbols.value = options.symbols ?? "";
    if (!this.#dialog.open) this.open();
    this.#parts.problem.textContent = problem;
    this.#fields[problem ? "text" : "symbols"].focus();
  }

  /** Forget a reading that is under way, since the user has gone on with something else. */
  cancel() {
    if (this.#isReading) toast("");
    this.#isReading = false;
    this.#latest.cancel();
  }

  /** A link to this page is followed, since it may hold a game, or trust the flags. */
  readText(text, options) {
    const [, address] = PAGE_ADDRESS.exec(text.trim()) ?? [];
    if (!address) return this.read(new Blob([text]), options);
    this.#finish();
    location.hash = address;
  }

  /** Only Review takes several files, and it reports those that are no replays. */
  readFiles(files) {
    if (files.length === 1) return this.read(files[0]);
    const task = async (ask) => {
      for (const file of files.slice(0, MOST_FILES_TRIED)) {
        const answer = await ask("read", file, { name: file.name }).catch((error) => {
          if (!(error instanceof Refusal)) throw error;
        });
        if (answer?.kind !== "replay") continue;
        this.#finish();
        return this.#shell.review(files);
      }
      this.read(files[0], {}, "Only replays are opened several at a time.");
    };
    this.#begin(`Reading ${files.length} files…`);
    this.#latest.run(task, () => {});
  }

  /** Read a File, or a Blob of text. */
  read(file, options = {}, remark = "") {
    const task = async (ask) => {
      const answer = await ask("read", file, { name: file.name ?? "", ...options });
      this.#finish();
      if (answer.kind === "replay")
        return this.#shell.review([file.name ? file : new File([file], "Pasted replay")]);
      const isText = await isShortText(file);
      const source = {
        ...answer,
        file,
        options,
        isText,
        id: crypto.getRandomValues(new Uint32Array(1))[0],
      };
      await keep(`source ${source.id}`, source);
      this.#shell.analyse(Position.parse(answer.position), source);
      if (remark) toast(`Opened ${file.name}. ${remark}`);
    };
    this.#begin(`Reading ${file.name ?? "the text"}…`);
    this.#latest.run(task, (refusal) => this.#refuse(file, options, refusal));
  }

  #begin(message) {
    this.#isFromDialog = this.#dialog.open || this.#boxes.dialog.open;
    this.#isReading = true;
    toast(message, "waiting", Infinity);
  }

  #finish() {
    this.#isReading = false;
    toast("");
    if (this.#dialog.open) this.#dialog.querySelector("form").reset();
    this.#dialog.close();
    this.#boxes.dialog.close();
  }

  /** A dialog that is closed before its answer comes was cancelled. */
  #dropUnwanted() {
    if (this.#isReading && this.#isFromDialog) this.cancel();
  }

  /** Where the user can mend the cause, the means are put before them. */
  async #refuse(file, options, { message, setting }) {
    this.#isReading = false;
    toast("");
    const problem = file.name ? `${file.name}: ${message}` : message;
    const isMendable = !file.name || setting === "symbols";
    if (setting === "box" || options.box) this.#boxes.open(file, null, message);
    else if (isMendable && !options.start && (await isShortText(file)))
      this.revise({ file, options }, problem);
    else toast(problem, "bad");
  }
}

/** Whether the dialog can show a file for editing. */
async function isShortText(file) {
  return file.size <= LONGEST_EDITED && !/[\0\ufffd]/.test(await file.text());
}
