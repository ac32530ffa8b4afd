// The players' names. A file is read into the box, where a late pupil can be added or a name mended.

import { api } from "../common/api.js";
import { byId, filePicker } from "../common/dom.js";
import { showTable } from "./list-table.js";
import { failingAt } from "./problems.js";
import { onDrop, receive } from "./uploads.js";
import { LIST_FILES } from "./words.js";
import { change, deck, notepad, on } from "./work.js";

const READING = ["header", "column", "separator", "sheet", "encoding"];
const [box, place, fields] = [byId("names"), byId("names-table"), byId("names-reading")];
let awaited = null; // answers may come in any order, and only that to the last reading counts

// Names say how many cards are wanted, so the count is set aside while there are any.
function useNames(text) {
  const [had, has] = [Boolean(deck.work.typed_names), Boolean(text.trim())];
  if (has && !had) notepad().count = deck.work.count;
  const count = has === had ? deck.work.count : has ? null : (deck.work.count ?? notepad().count);
  change({ typed_names: has && text, count });
}

// The names go into the box, so how their file was read need not be kept with the deck.
async function read(list, reading) {
  const chose = (changes) => {
    const kept = READING.map((name) => [name, (name in changes ? changes : reading)[name] || ""]);
    read(list, Object.fromEntries(kept)).catch(failingAt("names"));
  };
  fields.hidden = false;
  for (const input of fields.querySelectorAll("input")) {
    input.value = reading[input.name] ?? "";
    input.onchange = () => chose({ [input.name]: input.value, column: null });
  }
  const answer = (awaited = api("lists", { list, reading, of_people: true }));
  await Promise.allSettled([answer]);
  if (answer !== awaited) return;
  const table = await answer;
  showTable(place, table, { roles: { word: "Names", surname: "Surnames" }, reading, chose });
  if (table.problem) throw new Error(table.problem);
  box.value = table.entries.join("\n");
  useNames(box.value);
}

function putFileAway() {
  awaited = null;
  place.hidden = fields.hidden = true;
}

export function setUpNames() {
  const take = ([file]) => receive("names", [file], ([list]) => read(list, {}));
  byId("names-file").append(filePicker("Upload a class list or guest list", { accept: LIST_FILES }, take));
  onDrop(box, ({ files }) => take([...files]));
  box.oninput = () => {
    putFileAway();
    useNames(box.value);
  };
  on("open", () => {
    box.value = deck.work.typed_names ?? "";
    putFileAway();
  });
}
