// The library: everything that has been made, to open, export, import or delete.

import { api, queue, upload } from "../common/api.js";
import { button, byId, confirmed, filePicker, make, showList, when } from "../common/dom.js";
import { host } from "../common/host.js";
import { allProved } from "../common/saving.js";

const VIEWS = { decks: "deck", designs: "design", games: "call" };
const run = queue(byId("library-error"));

function whatIsLost(kind, { cards }) {
  if (kind === "games") return "Its calls and winners will be gone for good.";
  if (kind === "designs") return "It will be gone for good. Decks that use it keep a copy, as it last was without a fault.";
  return cards ? `Cards ${cards} were downloaded. Without the deck, or a copy of its record, they cannot be printed again or topped up.` : "It will be gone for good.";
}

// The focus goes to the item that takes its place or, with none left, to the link that starts another.
async function remove(kind, item) {
  if (!(await confirmed(`Delete “${item.name}”?`, whatIsLost(kind, item), "Delete it"))) return;
  const list = byId(`library-${kind}`);
  const place = [...list.children].findIndex((each) => each.dataset.id === item.id);
  const library = await api(`library/${kind}/${item.id}/delete`, {});
  showAll(library);
  showResults([result(`Deleted “${item.name}”.`, library.notes)]);
  const next = list.children[place] ?? list.lastElementChild;
  (next.querySelector("a, button") ?? list.previousElementSibling.querySelector("a")).focus();
}

async function restart(item) {
  const text = item.damaged ? "It begins again from the first game, with the same cards." : "It begins again from the first game. The evening so far stays in the library.";
  if (await confirmed("Start this game again?", text, "Start again")) location.hash = `call/${(await api(`games/${item.id}/restart`, {})).id}`;
}

function entry(kind, item) {
  const address = `api/library/${kind}/${item.id}`;
  const named = (action) => ({ ariaLabel: `${action} ${item.name}` });
  const state = kind === "decks" && !item.damaged && (item.cards ? `Cards ${item.cards} downloaded` : "Not downloaded yet");
  const element = make(
    "li",
    {},
    item.has_picture && make("img", { src: `${address}/picture?${item.changed}`, alt: "", loading: "lazy" }),
    make(
      "div",
      { className: "stack" },
      make(item.damaged ? "b" : "a", { className: "title", href: `#${VIEWS[kind]}/${item.id}` }, item.name),
      make("div", { className: "hint" }, ...[item.detail, state, item.changed && when(item.changed)].filter(Boolean).map((text) => make("p", {}, text))),
      make(
        "div",
        { className: "row wrap" },
        !item.damaged && make("a", { className: "button", href: `${address}/export`, download: "", ...named("Export") }, "Export"),
        kind === "games" && button("Start again", () => run(() => restart(item)), named("Start again:")),
        button("Delete", () => run(() => remove(kind, item)), named("Delete")),
      ),
    ),
  );
  element.dataset.id = item.id;
  return element;
}

function showAll(library) {
  for (const kind of Object.keys(VIEWS)) {
    const entries = library[kind].map((item) => entry(kind, item));
    byId(`library-${kind}`).replaceChildren(...(entries.length ? entries : [make("li", { className: "hint" }, "None yet.")]));
  }
  byId("library-place").replaceChildren(...host.whereKept(library.folder));
}

const showResults = (items) => byId("library-results").replaceChildren(...items);

function result(heading, notes, ...controls) {
  const list = make("ul", { className: "notes" });
  showList(list, notes);
  return make("li", { className: "stack" }, make("div", { className: "row wrap" }, make("b", { className: "grow" }, heading), ...controls), list);
}

// `uploads` are all the files that were chosen, since an event file needs those that it names.
function imported({ name, error, kind, id, notes, can_replace }, uploads) {
  if (error) return make("li", { className: "error" }, error.startsWith(name) ? error : `${name}: ${error}`);
  async function replace() {
    if (!(await confirmed("Use the file’s version?", "The deck keeps all its cards, and takes the file’s names, prizes and look in place of its own.", "Use the file’s"))) return;
    const { results } = await api("library", { uploads, replace: name });
    const replaced = imported(results[0], uploads);
    element.replaceWith(replaced);
    replaced.querySelector("a")?.focus();
    showAll(await api("library"));
  }
  const opener = id && make("a", { className: "button", href: `#${VIEWS[kind]}/${id}`, ariaLabel: `Open ${name}` }, "Open");
  const element = result(`Imported ${name}.`, notes, can_replace && button("Use the file’s version", () => run(replace)), opener);
  return element;
}

async function takeIn(files) {
  showResults([]);
  const sent = [];
  for (const file of files) sent.push(await upload(file).catch(({ message }) => ({ name: file.name, error: message })));
  const uploads = sent.filter((each) => !each.error);
  const results = [...(await api("library", { uploads })).results, ...sent.filter((each) => each.error)];
  const only = results.length === 1 && results[0];
  if (only.error) throw new Error(only.error);
  if (only && !only.notes.length) return void (location.hash = `${VIEWS[only.kind]}/${only.id}`);
  showAll(await api("library"));
  showResults(results.map((each) => imported(each, uploads)));
  byId("library-results").scrollIntoView({ block: "nearest" });
}

// The second click of a double click would export twice, or answer a question that the first one has only just asked.
function ignoreSecondClick(event) {
  if (event.detail < 2 || byId("library").hidden || !event.target.closest("a, button")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function setUp() {
  byId("library-top").append(filePicker("Import", { multiple: true }, (files) => run(() => takeIn(files))));
  byId("library").addEventListener("drop", ({ dataTransfer: { files: [...files] } }) => files.length && run(() => takeIn(files)));
  addEventListener("click", ignoreSecondClick, { capture: true });
}

export async function show() {
  byId("library-error").textContent = "";
  showResults([]);
  await allProved();
  showAll(await api("library"));
  byId("library").hidden = false;
}
