// Design a card: tools that change the design, and the history behind undo.

import { api, queue, upload } from "./api.js";
import { drawBoard, onStroke, overlay } from "./board.js";
import { useOwnLayout } from "./deck.js";
import { byId, make, saveText, showList } from "./dom.js";

const run = queue(byId("design-error"));
const zoneForm = byId("auto-zone");
const past = [];
const future = [];
let view = null;
let placement = -1;
let zoningSeed = 0;

// Each tool takes its sense from the first cell of a stroke, so that a drag does one thing.
const setMark = (mark, otherwise) => (design, ids) => {
  const wanted = design.cells[ids[0]] === mark ? otherwise : mark;
  for (const id of ids) design.cells[id] = wanted;
};
const tools = {
  toggle(design, ids) {
    const adding = [undefined, "hole"].includes(design.cells[ids[0]]);
    for (const id of ids) {
      if (!adding) delete design.cells[id];
      else if ([undefined, "hole"].includes(design.cells[id])) design.cells[id] = 0;
    }
  },
  hole: setMark("hole", 0),
  free: setMark("free", 0),
  paint: (design, ids) => setMark(paintZone(), paintZone())(design, ids),
  pattern(design, ids) {
    const others = design.pattern.filter((id) => !ids.includes(id));
    design.pattern = design.pattern.includes(ids[0]) ? others : [...others, ...ids];
  },
};

const paintZone = () => Math.min(200, Math.max(1, Math.round(byId("paint-zone").valueAsNumber) || 1));

function show(next) {
  view = next;
  placement = -1;
  drawBoard(view);
  byId("design-error").textContent = view.problem;
  showList(byId("design-notes"), [...(view.notes ?? []), ...(view.warnings ?? []).map((text) => `Warning: ${text}`)]);
  byId("facts").replaceChildren(...(view.facts ?? []).flatMap(([name, text]) => [make("dt", {}, name), make("dd", {}, text)]));
  byId("placements").hidden = !view.placements?.length;
  byId("placement-count").textContent = `Your pattern has ${view.placement_count} placement${view.placement_count === 1 ? "" : "s"}`;
  byId("floating").checked = view.design?.floating ?? true;
  byId("save-layout").disabled = byId("to-deck").disabled = Boolean(view.problem);
  byId("undo").disabled = !past.length;
  byId("redo").disabled = !future.length;
  if (view.counts) zoneForm.elements.free.value = view.counts.free;
  if (view.counts?.zones && !view.problem) zoneForm.elements.zones.value = view.counts.zones;
  showPaint();
}

function showPaint() {
  byId("paint-swatch").style.background = view?.paints?.[(paintZone() - 1) % view.paints.length] ?? "";
}

function step(next) {
  if (view) past.push(view);
  future.length = 0;
  show(next);
}

function change(edit, extra = {}) {
  return run(async () => {
    if (!view?.design) return view && show(view);
    const design = structuredClone(view.design);
    edit(design);
    step(await api("design/view", { design, ...extra }));
    if (extra.zones) Object.assign(zoneForm.elements.free, { value: extra.free });
  });
}

function travel(from, to) {
  run(() => {
    if (!from.length) return show(view);
    to.push(view);
    show(from.pop());
  });
}

const open = (source) => run(async () => step(await api("design/open", await source())));

export function setUpDesign({ tilings }) {
  for (const { name, description } of tilings) {
    byId("tiling").append(make("option", { value: name, selected: name === "hexagonal" }, `${name}: ${description}`));
  }
}

export function showDesign() {
  if (!view) open(() => ({ tiling: byId("tiling").value }));
}

onStroke((ids) => {
  const tool = tools[document.querySelector("#tools :checked").value];
  change((design) => tool(design, ids));
});
byId("tiling").addEventListener("change", ({ target }) => open(() => ({ tiling: target.value })));
byId("design-file").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  // Emptied afterwards, so that the same file can be chosen again once it is mended.
  if (!file) return;
  byId("tiling").selectedIndex = -1;
  open(async () => ({ layout_file: await upload(file) })).then(() => (target.value = ""));
});
zoneForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const { zones, free } = zoneForm.elements;
  change(() => {}, { zones: zones.valueAsNumber, free: free.valueAsNumber, seed: zoningSeed++ });
});
byId("paint-zone").addEventListener("input", () => {
  document.querySelector("#tools [value=paint]").checked = true;
  showPaint();
});
byId("clear-zones").addEventListener("click", () =>
  change(({ cells }) => Object.keys(cells).forEach((id) => typeof cells[id] === "number" && (cells[id] = 0))),
);
byId("clear-pattern").addEventListener("click", () => change((design) => (design.pattern = [])));
byId("floating").addEventListener("change", ({ target: { checked } }) => change((design) => (design.floating = checked)));
byId("next-placement").addEventListener("click", () => {
  placement = (placement + 1) % view.placements.length;
  overlay("placement", view.placements[placement]);
  byId("placement-count").textContent = `Placement ${placement + 1} of ${view.placement_count}`;
});
byId("undo").addEventListener("click", () => travel(past, future));
byId("redo").addEventListener("click", () => travel(future, past));
byId("save-layout").addEventListener("click", () => saveText(view.file.name, view.file.text));
byId("to-deck").addEventListener("click", () => useOwnLayout(view.file));
addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (!isUndo || byId("design").hidden || event.target.matches("input[type=number]")) return;
  event.preventDefault();
  if (event.shiftKey) travel(future, past);
  else travel(past, future);
});
