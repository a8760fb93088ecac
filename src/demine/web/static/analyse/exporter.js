// The dialog that writes a position in any format that the engine has.

import { Latest } from "../api.js";
import { element, partsOf } from "../dom.js";
import { currentAddress } from "../shell/address.js";
import { counted } from "../wording.js";

const TOKEN_NOTE = "This link has the token, so whoever gets it can use this server.";
const LONGEST_SHOWN = 100_000; // The picture of a large board would stall the text box.

export class Exporter {
  #dialog = document.getElementById("export");
  #fields = this.#dialog.querySelector("form").elements;
  #parts = partsOf(this.#dialog);
  #latest = new Latest();
  #formats = null; // The engine's table.
  #draft;
  #layout; // The text of the layout that the position came from, if it still does.
  #file;

  constructor() {
    this.#fields.format.onchange = () => this.#run((ask) => this.#write(ask));
    this.#parts.copy.onclick = () => this.#copy();
    this.#parts.download.onclick = () => this.#download();
  }

  open(draft) {
    [this.#draft, this.#layout] = [draft, draft.isAsRead ? draft.source.layout : null];
    this.#dialog.showModal();
    this.#run(async (ask) => {
      this.#formats ??= (await ask("formats", {})).formats;
      this.#fillMenu();
      await this.#write(ask);
    });
  }

  #run(task) {
    this.#show(null);
    this.#latest.run(task, ({ message }) => (this.#parts.remark.textContent = message));
  }

  #fillMenu() {
    const menu = this.#fields.format;
    const chosen = menu.value;
    const options = (subject, prefix) =>
      this.#formats
        .filter(({ holds }) => holds.includes(subject))
        .map(({ name, title }) => element("option", { value: prefix + name }, title));
    const group = (label, members) => element("optgroup", { label }, ...members);
    const positions = options("position", "");
    if (!this.#layout) menu.replaceChildren(...positions);
    else
      menu.replaceChildren(
        group("The position", positions),
        group("Its layout, with the mines", options("layout", "layout:")),
      );
    menu.value = chosen;
    if (!menu.value) menu.selectedIndex = 0;
  }

  async #write(ask) {
    const [format, ofLayout] = this.#fields.format.value.split(":").reverse();
    if (format === "page" && !ofLayout) {
      // Only the page knows where it is served from.
      const { length: doubts } = this.#draft.doubts;
      const unsure = `${counted(doubts, "cell")} could not be read for sure, and this does not mark which.`;
      const hasToken = new URLSearchParams(location.search).has("token");
      const notes = [doubts && unsure, hasToken && TOKEN_NOTE];
      return this.#show({
        content: currentAddress(),
        suffix: ".txt",
        media_type: "text/plain",
        notes,
      });
    }
    const question = ofLayout ? { position: this.#layout } : this.#draft.question;
    const file = await ask("export", { ...question, format });
    this.#show({ ...file, name: ofLayout });
  }

  #show(file) {
    const isBinary = file?.encoding === "base64";
    const fits = file && !isBinary && file.content.length <= LONGEST_SHOWN;
    const unshown = `This is ${isBinary ? "not text" : "too long to show"}: download it.`;
    this.#file = file;
    this.#fields.text.value = fits ? file.content : "";
    const remarks = file ? [!fits && unshown, ...file.notes] : [];
    this.#parts.remark.textContent = remarks.filter(Boolean).join(" ");
    this.#parts.copy.disabled = !fits;
    this.#parts.download.disabled = !file;
  }

  #copy() {
    // navigator.clipboard is missing on a plain HTTP address, which is what a phone uses.
    this.#fields.text.select();
    this.#parts.remark.textContent = document.execCommand("copy")
      ? "Copied."
      : "Copy the selected text.";
  }

  #download() {
    const { content, encoding, name = "position", suffix, media_type: type } = this.#file;
    const data =
      encoding === "base64" ? Uint8Array.from(atob(content), (byte) => byte.charCodeAt()) : content;
    const href = URL.createObjectURL(new Blob([data], { type }));
    element("a", { href, download: name + suffix }).click();
    URL.revokeObjectURL(href);
  }
}
