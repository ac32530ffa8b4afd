// Design a card.

import { api, choices, latest, pause } from "../common/api.js";
import { byId, make, saveText, showList } from "../common/dom.js";
import { findItem, proofTasks } from "../common/saving.js";
import { setUpArt, showArt } from "./art.js";
import { drawBoard, fit, focusBoard, onStroke, overlay } from "./board.js";
import { drawPattern, setUpPatterns, shownPattern } from "./patterns.js";
import { setUpStart, showStart } from "./start.js";
import { change, editor, onView, open, review, travel } from "./work.js";
import { cellTools, setUpZones } from "./zones.js";

const TYPED = ["name", "title", "range", "headers"];
const ART = "art";
const RESTING_MS = 250;
const tools = { ...cellTools, pattern: drawPattern };
const openingNotes = {};

// The sample card and the facts take a simulation, so they wait until the hand rests.
const prove = latest(async (isOvertaken) => {
  await pause(RESTING_MS);
  if (isOvertaken()) return;
  const proof = editor.view && !editor.view.problem && (await api(`designs/${editor.id}/proof`, { design: editor.design }).catch(() => null));
  if (isOvertaken()) return;
  Object.assign(byId("sample"), { hidden: !proof }, proof && { src: proof.picture });
  byId("facts").replaceChildren(...(proof ? proof.facts : []).flatMap(([name, text]) => [make("dt", {}, name), make("dd", {}, text)]));
  showList(byId("design-warnings"), proof ? proof.warnings.map((text) => `Warning: ${text}`) : []);
  overlay("small", proof ? proof.small : []);
  byId("design-proof").ariaBusy = false;
});

function showView(view) {
  const { design } = editor;
  drawBoard(view, shownPattern()?.cells ?? []);
  byId("design-error").textContent = view.field_problems.range ? "Correct the Numbers, or leave them empty for the usual ones." : view.problem;
  showList(byId("design-notes"), view.notes);
  const texts = { ...design, headers: view.headers };
  for (const key of TYPED) if (document.activeElement !== byId(`design-${key}`)) byId(`design-${key}`).value = texts[key];
  for (const key of ["range", "headers"]) {
    byId(`${key}-problem`).textContent = view.field_problems[key] ?? "";
    byId(`design-${key}`).ariaInvalid = Boolean(view.field_problems[key]);
  }
  byId("edges").value = Array.isArray(design.edges) ? "own" : design.edges;
  byId("balance").checked = design.balance;
  byId("save-layout").disabled = byId("to-deck").disabled = byId("to-art").disabled = Boolean(view.problem);
  // Not `disabled`, which would drop a keyboard user's focus at the last step.
  byId("undo").ariaDisabled = !editor.can("past");
  byId("redo").ariaDisabled = !editor.can("future");
  byId("design-proof").ariaBusy = true;
  prove();
}

async function begin(source) {
  const item = await api("designs", source);
  openingNotes[item.id] = item.notes.join(" ");
  location.hash = `design/${item.id}`;
}

async function whenSound(use) {
  await review.settled();
  if (!editor.view.problem) use(editor.view.file);
}

function onUndoKeys(event) {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (!["z", "y"].includes(key) || !byId("designer").getClientRects().length || event.target.matches("input:not([type=radio], [type=checkbox])")) return;
  event.preventDefault();
  if (event.shiftKey || key === "y") travel("future", "past");
  else travel("past", "future");
}

export async function setUp() {
  setUpStart(await choices(), begin);
  setUpArt(await choices());
  onView(showView);
  proofTasks.push(review, prove);
  setUpZones();
  setUpPatterns();
  onStroke((ids) => {
    byId("design-notice").textContent = "";
    change((design) => tools[byId("tools").querySelector(":checked").value](design, ids));
  });
  for (const key of TYPED) byId(`design-${key}`).oninput = ({ target }) => change((design) => (design[key] = target.value), { typing: key });
  byId("edges").onchange = ({ target }) => change((design) => (design.edges = target.value));
  byId("balance").onchange = ({ target }) => change((design) => (design.balance = target.checked));
  byId("undo").onclick = () => travel("past", "future");
  byId("redo").onclick = () => travel("future", "past");
  byId("fit").onclick = fit;
  byId("save-layout").onclick = () => whenSound(({ name, text }) => saveText(name, text));
  byId("to-deck").onclick = () => whenSound(() => (location.hash = `deck/of-${editor.id}`));
  byId("to-art").onclick = () => whenSound(() => (location.hash = `design/${ART}-${editor.id}`));
  addEventListener("keydown", onUndoKeys);
}

async function showAsArt(id) {
  const item = id ? await findItem("designs", id) : null;
  byId("design-start").hidden = byId("designer").hidden = true;
  byId("design").hidden = false;
  showArt(item);
}

export async function show(id) {
  byId("tilework").hidden = id?.split("-")[0] !== ART;
  if (!byId("tilework").hidden) return showAsArt(id.slice(ART.length + 1));
  const item = id === "new" ? null : await findItem("designs", id);
  const isFresh = item?.id in openingNotes;
  if (item) {
    for (const stale of ["facts", "design-warnings"]) byId(stale).replaceChildren();
    byId("sample").hidden = true;
    await open(item);
    if (!editor.view) throw new Error(byId("design-error").textContent);
    byId("design-notice").textContent = openingNotes[item.id] ?? "";
    delete openingNotes[item.id];
    fit();
  }
  byId("design-start").hidden = !(byId("designer").hidden = !item);
  byId("design").hidden = false;
  if (isFresh) focusBoard();
  if (!item) showStart();
}
