// The designer's board: shows the server's shapes, and reports which of them are clicked, dragged over or keyed.

import { byId } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const board = byId("board");
let shapes = new Map();
let cursor = null;
let stroke = null;

function svg(tag, attributes, text = "") {
  const element = document.createElementNS(board.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

function describe({ mark, number, fault }, inPattern) {
  const role = mark === "free" ? "free" : mark ? `zone ${mark}` : "no zone";
  const what = number ? `Cell ${number}, ${role}` : mark === "hole" ? "Hole" : "Empty place";
  return what + (inPattern ? ", in the pattern" : "") + (fault ? ", at fault" : "");
}

export function overlay(kind, ids) {
  for (const old of board.querySelectorAll(`.overlay.${kind}`)) old.remove();
  for (const id of ids) {
    board.insertBefore(svg("polygon", { points: shapes.get(id).points.join(" "), class: `overlay ${kind}` }), board.querySelector("text"));
  }
}

export function drawBoard(view) {
  const hadFocus = board.contains(document.activeElement);
  const [left, top, right, bottom] = view.box;
  const edge = view.unit / 8;
  const pattern = view.design?.pattern ?? [];
  shapes = new Map(view.shapes.map((shape) => [shape.id, shape]));
  if (!shapes.has(cursor)) cursor = view.shapes[0].id;
  board.setAttribute("viewBox", [left - edge, top - edge, right - left + 2 * edge, bottom - top + 2 * edge].join(" "));
  board.replaceChildren();
  for (const shape of view.shapes.toSorted((a, b) => Boolean(a.fill) - Boolean(b.fill))) {
    const polygon = svg("polygon", {
      points: shape.points.join(" "),
      class: shape.fill ? "held" : "",
      role: "button",
      tabindex: shape.id === cursor ? 0 : -1,
      "aria-label": describe(shape, pattern.includes(shape.id)),
      "data-id": shape.id,
    });
    polygon.style.fill = shape.fill ?? "";
    board.append(polygon);
  }
  for (const { centre, number, mark, size } of view.shapes.filter((shape) => shape.number)) {
    // Set large and scaled down: browsers will not lay out text a fraction of a unit high.
    const place = { transform: `translate(${centre}) scale(${size / 100})`, "font-size": 33, "aria-hidden": true };
    board.append(svg("text", { ...place, class: mark === "free" ? "on-dark" : "" }, number));
  }
  overlay("drawn", pattern);
  overlay("fault", view.shapes.filter((shape) => shape.fault).map((shape) => shape.id));
  if (hadFocus) moveCursor(cursor);
}

function moveCursor(id) {
  for (const polygon of board.querySelectorAll("[data-id]")) {
    polygon.tabIndex = polygon.dataset.id === id ? 0 : -1;
    if (polygon.dataset.id === id) polygon.focus({ preventScroll: true });
  }
}

function nextTowards([dx, dy]) {
  const [x0, y0] = shapes.get(cursor).centre;
  const cost = ({ centre: [x, y] }) => {
    const ahead = (x - x0) * dx + (y - y0) * dy;
    return ahead > 1e-3 ? ahead + 1.5 * Math.abs((x - x0) * dy - (y - y0) * dx) : Infinity;
  };
  return [...shapes.values()].reduce((best, shape) => (cost(shape) < cost(best) ? shape : best), shapes.get(cursor)).id;
}

export function onStroke(apply) {
  const touch = ({ target }) => {
    if (!stroke || !target.dataset.id) return;
    stroke.add(target.dataset.id);
    target.classList.add("touched");
  };
  board.addEventListener("pointerdown", (event) => {
    event.target.releasePointerCapture(event.pointerId);
    stroke = event.button ? null : new Set();
    touch(event);
  });
  board.addEventListener("pointerover", touch);
  addEventListener("pointerup", () => {
    if (stroke?.size) apply([...stroke]);
    stroke = null;
  });
  document.addEventListener("focusin", ({ target }) => {
    const isShape = board.contains(target) && target.dataset.id;
    if (isShape) cursor = target.dataset.id;
    overlay("cursor", isShape && target.matches(":focus-visible") ? [cursor] : []);
  });
  board.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) moveCursor(nextTowards(ARROWS[event.key]));
    else if (event.key === "Enter" || event.key === " ") apply([cursor]);
    else return;
    event.preventDefault();
  });
}
