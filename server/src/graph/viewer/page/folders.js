// The tree of folders, and the page of the project, a folder or a file.

import { api, counted, crumbs, folded, functionRow, html, link, row, section, warnings } from "./dom.js";

/**
 * @typedef {[path: string, functions: number]} File
 * @typedef {import("./dom.js").Fn & {callers: number, guesses: number, callees: number}} Counted
 * @typedef {{project: string, files: number, count: number, functions: Counted[] | null, notes: string[],
 *   entries: Rows<Counted>, called: Rows<Counted>, edges: Rows<[[string, string], number]>}} Place
 */

/**
 * @template T
 * @typedef {{total: number, rows: T[]}} Rows
 */

/**
 * What lies directly in a folder, folders first, each with its number of functions.
 * @param {File[]} files
 * @param {string} folder
 */
function entriesOf(files, folder) {
  const prefix = folder && `${folder}/`;
  /** @type {Map<string, {name: string, path: string, isFolder: boolean, functions: number}>} */
  const entries = new Map();
  for (const [path, functions] of files) {
    if (!path.startsWith(prefix)) continue;
    const [name, ...rest] = path.slice(prefix.length).split("/");
    const entry = entries.get(name) ?? { name, path: prefix + name, isFolder: rest.length > 0, functions: 0 };
    entry.functions += functions;
    entries.set(name, entry);
  }
  return [...entries.values()].sort((a, b) => Number(b.isFolder) - Number(a.isFolder));
}

/** @type {Set<string>} */
const openFolders = new Set();

/**
 * A folder is filled when it is opened, so a large project costs no more than a small one.
 * @type {(files: File[], current: string, folder?: string) => HTMLElement[]}
 */
export function folderTree(files, current, folder = "") {
  const entries = entriesOf(files, folder);
  return entries.map(({ name, path, isFolder, functions }) => {
    const attributes = { href: link({ path }), title: path, "aria-current": String(path === current) };
    const label = html("a", attributes, [html("span", {}, [name]), html("em", {}, [String(functions)])]);
    if (!isFolder) return label;
    const details = /** @type {HTMLDetailsElement} */ (html("details", {}, [html("summary", {}, [label])]));
    const fill = () => details.childElementCount === 1 && details.append(...folderTree(files, current, path));
    details.open = openFolders.has(path) || `${current}/`.startsWith(`${path}/`) || entries.length === 1;
    if (details.open) fill();
    details.addEventListener("toggle", () => {
      openFolders[details.open ? "add" : "delete"](path);
      fill();
    });
    return details;
  });
}

/** @param {Counted} fn */
const callersOf = (fn) => counted(fn.callers, "caller") + (fn.guesses ? ` + ${fn.guesses} guessed` : "");

/** @type {(edge: [[string, string], number]) => HTMLElement} */
function edgeRow([ends, calls]) {
  const [from, to] = ends.map((path) => html("a", { href: link({ path }) }, [path || "(root)"]));
  return html("div", { class: "row" }, [html("b", {}, [from, " → ", to]), html("em", {}, [counted(calls, "call")])]);
}

/** @type {(path: string, files: Promise<File[]>) => Promise<HTMLElement[]>} */
export async function placeView(path, files) {
  /** @type {Place} */
  const { project, entries, called, edges, functions, ...place } = await api("place", { path });
  /** @type {(id: string, title: string, note: string, rows: HTMLElement[], total?: number) => HTMLElement[]} */
  const list = (id, title, note, rows, total) =>
    rows.length ? [section(id, title, note, [folded(id, rows, total)])] : [];
  const contents = entriesOf(await files, path).map(({ name, path, isFolder, functions }) =>
    row(link({ path }), isFolder ? `${name}/` : name, "", counted(functions, "function")),
  );
  const size = [...(functions ? [] : [counted(place.files, "file")]), counted(place.count, "function")].join(" · ");
  const lists = functions
    ? [
        section(
          "functions",
          "Functions",
          "in source order",
          functions.map((fn) => functionRow(fn, callersOf(fn))),
        ),
      ]
    : [
        ...list(
          "entries",
          "Entry points",
          "main, and what nothing here calls",
          entries.rows.map((fn) => functionRow(fn, `calls ${fn.callees}`)),
          entries.total,
        ),
        ...list(
          "called",
          "Most called",
          "by sure callers",
          called.rows.map((fn) => functionRow(fn, callersOf(fn))),
          called.total,
        ),
      ];
  return [
    html("header", {}, [html("h1", {}, [path ? crumbs(path) : project || "Code graph"]), html("small", {}, [size])]),
    ...warnings(path ? [] : place.notes),
    html("div", { class: "columns" }, [
      ...lists,
      ...list("edges", "Between modules", "sure calls", edges.rows.map(edgeRow), edges.total),
      ...list("contents", "Folders and files", "", contents),
    ]),
  ];
}
