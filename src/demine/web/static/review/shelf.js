// The replays that this tab has opened. They are too large for an address, so the tab keeps them.

import { Latest, Refusal } from "../api.js";
import { keep, kept } from "../storage.js";

export class Shelf {
  /** The review on show, with the `name` of its file. */
  review = null;
  /** For several files, what `Games` shows. */
  set = null;
  #reading = new Latest();
  #restoring;
  #onProgress;

  /** `onProgress(words, done, total)` is told of the work, and with no words of its end. */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  restore() {
    return (this.#restoring ??= Promise.all([kept("review"), kept("reviews")]).then((both) => {
      if (!this.review && !this.set) [this.review, this.set] = both;
    }));
  }

  cancel() {
    this.#reading.cancel();
    this.#onProgress();
  }

  /** Review one file, which may be of the set, and then call `onDone`. */
  readOne(file, isOfTheSet, onDone, onRefusal) {
    this.#run(onRefusal, async (ask) => {
      this.#onProgress(`Reviewing ${file.name}…`, 0, 1);
      const review = await reviewOf(file, ask);
      await this.#hold(review, isOfTheSet ? this.set : null);
      onDone();
    });
  }

  /** One bad file is listed, and the rest go on. Only a game's summary is held. */
  readSeveral(files, onDone, onRefusal) {
    this.#run(onRefusal, async (ask) => {
      const [games, failures] = [[], []];
      for (const [done, file] of files.entries()) {
        this.#onProgress(`Reviewing ${done + 1} of ${files.length}…`, done, files.length);
        try {
          const { summary } = await reviewOf(file, ask);
          games.push({ file, summary: { ...summary, file: file.name } });
        } catch (error) {
          if (!(error instanceof Refusal) || error.kind === "offline") throw error;
          failures.push(error.message);
        }
      }
      if (!games.length)
        throw new Refusal({ message: `No file could be reviewed. ${failures[0]}` });
      const overview = await ask("reviews", { games: games.map(({ summary }) => summary) });
      await this.#hold(null, { games, failures, overview });
      onDone();
    });
  }

  #run(onRefusal, task) {
    this.#reading.run(task, (refusal) => {
      this.#onProgress();
      onRefusal(refusal);
    });
  }

  async #hold(review, set) {
    const isNewSet = set !== this.set || !set;
    Object.assign(this, { review, set });
    this.#onProgress();
    await Promise.all([keep("review", review), isNewSet && keep("reviews", set)]);
  }
}

async function reviewOf(file, ask) {
  try {
    return { ...(await ask("review", file, { name: file.name })), name: file.name };
  } catch (error) {
    if (error instanceof Refusal) error.message = `${file.name}: ${error.message}`;
    throw error;
  }
}
