// The first sheet, drawn again after each change. Nothing of an earlier state is left to pass for this one.

import { api, latest } from "../common/api.js";
import { byId, cardAsText, make, showList } from "../common/dom.js";
import { proofTasks } from "../common/saving.js";
import { clearProblem, showProblem } from "./problems.js";
import { change, deck, keptId, on, open, replaceWork } from "./work.js";

const RETRY_MS = 1500;
const view = byId("deck");
const proofListeners = [];

// What the server last said of the work in hand; null while that is refused.
export let proof = null;
export const onProof = (listener) => proofListeners.push(listener);

// A seed for the next deck, so that its preview can show the very cards that it will have.
let spareSeed;
export const freshSeed = () => String(1e11 + Math.floor(9e11 * Math.random()));

// Deals from another `seed`, and perhaps `start`. Printed cards never change, so their work goes on as a new deck.
export async function dealAnew({ seed, start }) {
  const { printed } = deck;
  spareSeed = freshSeed();
  if (!printed.cards) return change({ seed, start });
  const item = await api("decks", { work: { ...deck.work, seed, start } });
  // The user may have typed on meanwhile.
  const work = JSON.parse(JSON.stringify({ ...deck.work, seed, start }));
  const restored = replaceWork(printed.printed_work, { isShown: false });
  open({ ...item, work }, { keepsBack: true, notice: `This is a new deck. Deck ${printed.code} stays in your library as it was printed.` });
  await Promise.all([restored, replaceWork(work, { isShown: false })]);
}

function show(next) {
  proof = next;
  view.classList.toggle("failed", !proof);
  byId("deck-summary").textContent = proof?.summary ?? "This deck needs a change";
  byId("command").textContent = proof?.command ?? "";
  byId("sheet-text").replaceChildren(...(proof?.cards ?? []).map(cardAsText));
  showList(byId("deck-notes"), proof?.notes ?? []);
  if (proof) {
    const sides = ["The first sheet of the deck", "Its back"];
    const figure = (src, alt) => make("figure", {}, make("img", { src, alt, decoding: "sync" }));
    byId("sheets").replaceChildren(...proof.pages.map((src, side) => figure(src, sides[side])), ...(proof.covers ? [figure(proof.covers, "A sheet of covers")] : []));
    byId("title").placeholder = proof.title;
  }
  for (const listener of proofListeners) listener();
}

export const redraw = latest(async (isOvertaken) => {
  view.classList.add("drawing");
  try {
    const next = await api(`decks/${await keptId()}/proof`, { work: deck.work, spare_seed: spareSeed });
    if (isOvertaken()) return;
    clearProblem();
    show(next);
  } catch (failure) {
    if (isOvertaken()) return;
    showProblem(failure);
    show(null);
    if (failure.status === 0) byId("deck-summary").textContent = "Waiting for cardart…";
    if (failure.status === 0 || failure.field === "missing") setTimeout(() => !view.hidden && redraw(), RETRY_MS);
  }
  view.classList.replace("drawing", "has-drawn");
});

export function setUpPreview() {
  on("open", () => {
    spareSeed = freshSeed();
    show(null);
    byId("deck-summary").textContent = "Dealing…";
    byId("sheets").replaceChildren();
    clearProblem();
  });
  on("change", redraw);
  proofTasks.push(redraw);
}
