// Small helpers for the page. Users' text only ever goes in as text, and pictures only ever show through <img>.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function showList(list, texts) {
  list.replaceChildren(...texts.map((text) => make("li", {}, text)));
}

export function showSvg(image, svg) {
  if (image.src.startsWith("blob:")) URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  return image;
}

export function cardAsText({ serial, rows }) {
  const list = make("ol", { ariaLabel: `Card ${serial}, row by row` });
  showList(list, rows.map((row) => row.join(", ")));
  return make("div", {}, make("b", {}, `No. ${serial}`), list);
}

export function saveText(name, text) {
  make("a", { href: URL.createObjectURL(new Blob([text])), download: name }).click();
}
