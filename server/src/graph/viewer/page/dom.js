// What every page is made of. Text reaches it only as text nodes and attribute values, never as markup.

/**
 * @typedef {{doc: string, id: string, name: string, src: string}} Fn
 * @typedef {"call" | "use" | "candidate"} Kind
 * @typedef {Record<string, string | number>} Attributes
 * @typedef {(Node | string)[]} Children
 */

/** @type {<T extends Element>(element: T, attributes: Attributes, children: Children) => T} */
const fill = (element, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
};

/** @type {(tag: string, attributes: Attributes, children?: Children) => HTMLElement} */
export const html = (tag, attributes, children = []) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, children?: Children) => SVGElement} */
export const svg = (tag, attributes, children = []) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(label: string, action: () => void, attributes?: Attributes) => HTMLElement} */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, [label]);
  element.addEventListener("click", action);
  return element;
}

let pending = 0;

/**
 * @template T
 * @param {string} route
 * @param {Record<string, string>} query
 * @returns {Promise<T>}
 */
export async function api(route, query = {}) {
  document.body.ariaBusy = String(++pending > 0);
  try {
    const response = await fetch(`/api/${route}?${new URLSearchParams(query)}`).catch(() => {
      throw new Error("The viewer has stopped. Start it again with “tenon codemap serve”.");
    });
    if (!response.ok) throw new Error(await response.text());
    return await response.json();
  } finally {
    document.body.ariaBusy = String(--pending > 0);
  }
}

/** The address after `#` is the whole state, so links and history work. */
export const state = () => new URLSearchParams(location.hash.slice(1));

/** @param {Record<string, string>} place */
export function link(place) {
  const depth = state().get("depth");
  return `#${new URLSearchParams(depth ? { ...place, depth } : place)}`;
}

/** @param {Fn} fn */
export const functionLink = ({ doc, id }) => link({ doc, id });

/** @param {{src: string}} fn */
export const placeOf = (fn) => fn.src.replace(/#L(\d+)[-L\d]*$/, ":$1");

/** @param {{src: string}} fn */
export const fileOf = (fn) => fn.src.replace(/#L[-L\d]*$/, "");

/** @param {{name: string}} fn */
export const nameOf = (fn) => (fn.name === "<module>" ? "(top level)" : fn.name);

/** @type {(count: number, noun: string, plural?: string) => string} */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

/** @param {unknown} error */
export const failure = (error) =>
  html("p", { class: "problem", role: "alert" }, [error instanceof Error ? error.message : String(error)]);

/** @type {(notes: string[]) => HTMLElement[]} */
export const warnings = (notes) => notes.map((note) => html("p", { class: "problem" }, [note]));

/** @type {(href: string, name: string, note: string, figure?: string) => HTMLElement} */
export const row = (href, name, note, figure = "") =>
  html("a", { class: "row", href }, [html("b", {}, [name]), html("em", {}, [figure]), html("small", {}, [note])]);

/** @type {(fn: Fn, figure?: string) => HTMLElement} */
export const functionRow = (fn, figure) => row(functionLink(fn), nameOf(fn), placeOf(fn), figure);

/** @type {(id: string, title: string, note: string, children: Children) => HTMLElement} */
export const section = (id, title, note, children) =>
  html("section", { id }, [html("h2", {}, [title, " ", html("small", {}, [note])]), ...children]);

/**
 * Keeps something with this entry of the history, so that Back finds the page as it was left.
 * @type {(key: string, value: unknown) => void}
 */
export const remember = (key, value) => history.replaceState({ ...history.state, [key]: value }, "");

/**
 * The first rows of a list, with a button for the rest. `total` counts those that were never sent too.
 * @type {(id: string, rows: HTMLElement[], total?: number) => HTMLElement}
 */
export function folded(id, rows, total = rows.length) {
  const [list, first] = [html("div", {}), 10];
  const unsent = html("p", { class: "note" }, [`${counted(total - rows.length, "more is", "more are")} not listed.`]);
  const whole = () => list.replaceChildren(...rows, ...(total > rows.length ? [unsent] : []));
  const unfold = () => {
    remember(id, true);
    whole();
  };
  if (rows.length <= first + 2 || history.state?.[id]) whole();
  else list.append(...rows.slice(0, first), button(`Show ${rows.length - first} more`, unfold));
  return list;
}

/** A path in which each folder is a link. @param {string} path */
export function crumbs(path) {
  const names = path.split("/");
  const parts = names.map((name, at) => html("a", { href: link({ path: names.slice(0, at + 1).join("/") }) }, [name]));
  return html(
    "span",
    { class: "crumbs" },
    parts.flatMap((part, at) => (at ? ["/", html("wbr", {}), part] : [part])),
  );
}
