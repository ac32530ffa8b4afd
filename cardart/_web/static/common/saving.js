// A deck or design that is saved to the library as it changes.
// Until the server has a change it waits in the browser's storage, so that a reload or a stopped server loses nothing.

import { api, latest } from "./api.js";
import { byId, remembered } from "./dom.js";

// The id of an item that the library has yet to take in. Its form need not wait, which on the site is for some seconds.
export const NEW = "new";
const RETRY_MS = 1000;
const unfinished = new Set();

export const allSaved = () => Promise.all([...unfinished].map((item) => item.flush()));

// The library has an item's name and picture from its proof. These tasks, each made by `latest`, draw one or lead to the next.
export const proofTasks = [];

export async function allProved() {
  for (const task of proofTasks) await task.settled();
}

export class SavedItem {
  // `kind` is "decks" or "designs". `onCopied` hears of any new item that the work goes into, and why, unless it was NEW.
  constructor(kind, item, onCopied) {
    Object.assign(this, { kind, id: item.id, revision: item.revision, work: item.work, writer: crypto.randomUUID(), onCopied });
    this.send = latest((isOvertaken) => this.write(isOvertaken));
    const unsent = remembered.get(this.key);
    if (unsent || this.id === NEW) Object.assign(this, unsent).save();
  }

  get key() {
    return `unsaved ${this.kind} ${this.id}`;
  }

  get form() {
    return { work: this.work, revision: this.revision, writer: this.writer };
  }

  save() {
    remembered.set(this.key, this.form);
    unfinished.add(this);
    byId("saving").textContent = "Saving…";
    return this.send();
  }

  flush() {
    return this.send.settled();
  }

  async write(isOvertaken) {
    const key = this.key;
    try {
      await this.writeOrCopy();
      remembered.set(key, null);
      if (isOvertaken()) return remembered.set(this.key, this.form);
      unfinished.delete(this);
      byId("saving").textContent = "Saved in your library";
      byId("saving").className = "";
    } catch (failure) {
      this.failure = failure;
      byId("saving").textContent = `Not saved yet. ${failure.message}`;
      byId("saving").className = "unsaved";
      if (!failure.status) setTimeout(() => unfinished.has(this) && this.send(), RETRY_MS);
    }
  }

  async writeOrCopy() {
    if (this.id === NEW) return this.moveTo(await api(this.kind, { work: this.work }), "");
    try {
      this.revision = (await api(`${this.kind}/${this.id}`, this.form)).revision;
    } catch (failure) {
      if (failure.status !== 409 && failure.field !== "missing") throw failure;
      const copy = await api(this.kind, { work: this.work, copy_of: this.id });
      this.moveTo(copy, `${failure.message} So that nothing is lost, your work here is saved as a copy.`);
    }
  }

  moveTo(item, why) {
    Object.assign(this, { id: item.id, revision: item.revision });
    this.onCopied(item, why);
  }
}

// The item that an address names or, with none, the one that was last open. Null if that has gone.
export async function findItem(kind, id) {
  if (id) return api(`${kind}/${encodeURIComponent(id)}`);
  const last = remembered.get(`last of ${kind}`);
  if (last === NEW) return null;
  const found = last && (await api(`${kind}/${last}`).catch(() => null));
  if (found) return found;
  const newest = (await api("library"))[kind].find((item) => !item.damaged);
  return newest ? api(`${kind}/${newest.id}`) : null;
}

// Makes an item the one that a reload, or the view's link, comes back to.
export function settleOn(kind, id, { keepsBack = false } = {}) {
  const view = kind.slice(0, -1);
  remembered.set(`last of ${kind}`, id);
  const shown = location.hash.slice(1).split("/")[0] || "deck";
  if (shown === view) history[keepsBack ? "pushState" : "replaceState"](null, "", `#${view}/${id}`);
}
