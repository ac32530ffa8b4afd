import { api } from "./api.js";
import { showCall } from "./call.js";
import { setUpDeck, showDeck } from "./deck.js";
import { setUpDesign, showDesign } from "./design.js";
import { byId } from "./dom.js";

const views = { deck: showDeck, design: showDesign, call: showCall };

function route() {
  const [asked, detail] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(views, asked) ? asked : "deck";
  for (const view of Object.keys(views)) byId(view).hidden = view !== name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  views[name](detail);
}

const choices = await api("choices");
setUpDeck(choices);
setUpDesign(choices);
addEventListener("hashchange", route);
route();
