// The graph viewer: the search, and which page is shown.

import { api, button, counted, failure, functionRow, html, link, remember, row, section, state } from "./dom.js";
import { folderTree, placeView } from "./folders.js";
import { functionView } from "./function.js";

const [view, tree, results, project] = ["view", "tree", "results", "project"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const FILES_A_PAGE = 20;

/** @type {Promise<import("./folders.js").File[]>} */
let files = Promise.resolve([]);

async function listFiles() {
  /** @type {{project: string, files: import("./folders.js").File[]}} */
  const listed = await api("files");
  project.textContent = listed.project || "Code graph";
  return listed.files;
}

/**
 * Makes a function that fills a pane. A slow answer never replaces a later one.
 * @param {HTMLElement} pane
 * @param {() => Promise<HTMLElement[]>} contents
 */
function renderer(pane, contents) {
  let latest = 0;
  return async () => {
    const turn = ++latest;
    const children = await contents().catch((error) => [failure(error)]);
    if (turn === latest) pane.replaceChildren(...children);
    return turn === latest;
  };
}

/**
 * Rows that come a page at a time, for as long as there are more.
 * @type {(total: number, first: HTMLElement[], from: (count: number) => Promise<HTMLElement[]>) => HTMLElement[]}
 */
function paged(total, first, from) {
  const list = html("div", {}, first);
  const more = button("Show more", async () => {
    more.hidden = true;
    list.append(...(await from(list.childElementCount).catch((error) => [failure(error)])));
    more.hidden = list.childElementCount >= total;
  });
  more.hidden = first.length >= total;
  return [list, more];
}

async function searchResults() {
  const q = search.value.trim();
  if (!q) return [];
  /** @type {(from: number) => Promise<{total: number, functions: import("./dom.js").Fn[]}>} */
  const find = (from) => api("search", { q, from: String(from) });
  const { total, functions } = await find(0);
  const paths = (await files).map(([path]) => path).filter((path) => path.toLowerCase().includes(q.toLowerCase()));
  /** @param {number} from */
  const fileRows = (from) =>
    paths.slice(from, from + FILES_A_PAGE).map((path) => row(link({ path }), path.replace(/^.*\//, ""), path));
  /** @param {import("./dom.js").Fn[]} all */
  const rows = (all) => all.map((fn) => functionRow(fn));
  const ofFiles = paged(paths.length, fileRows(0), async (from) => fileRows(from));
  const ofFunctions = paged(total, rows(functions), async (from) => rows((await find(from)).functions));
  return [
    ...(paths.length ? [section("found-files", counted(paths.length, "file"), "", ofFiles)] : []),
    section("found-functions", counted(total, "function"), "", ofFunctions),
  ];
}

const showResults = renderer(results, searchResults);
const showView = renderer(view, () => {
  const [doc, id] = [state().get("doc"), state().get("id")];
  return doc && id ? functionView(doc, id) : placeView(state().get("path") ?? "", files);
});
const showTree = renderer(tree, async () => {
  const crumbs = view.querySelector(".crumbs");
  return folderTree(await files.catch(() => []), crumbs?.textContent ?? "");
});

const scrollers = () => [document.documentElement, ...view.querySelectorAll("[data-scrolls]")];
/** Whether the page is the one that the address names, and so has a position worth keeping. */
let isSettled = false;
const keepPosition = () =>
  isSettled &&
  remember(
    "scroll",
    scrollers().map((it) => [it.scrollLeft, it.scrollTop]),
  );

async function show() {
  isSettled = false;
  files = listFiles();
  if (!(await showView())) return;
  document.title = `${view.querySelector("h1")?.textContent ?? "Not found"} · Code graph`;
  document.body.classList.remove("searching");
  view.querySelector("#graph")?.dispatchEvent(new Event("shown"));
  /** @type {[number, number][]} */
  const positions = history.state?.scroll ?? [[0, 0]];
  for (const [index, position] of positions.entries()) scrollers()[index]?.scrollTo(...position);
  isSettled = true;
  await showTree();
  const current = tree.querySelector("[aria-current=true]");
  if (
    current instanceof HTMLElement &&
    Math.abs(current.offsetTop - tree.scrollTop - tree.clientHeight / 2) > tree.clientHeight / 2
  ) {
    tree.scrollTo(0, current.offsetTop - tree.clientHeight / 2);
  }
}

// A page is filled after the browser would restore its position.
history.scrollRestoration = "manual";
let keeping = 0;
addEventListener(
  "scroll",
  () => {
    clearTimeout(keeping);
    keeping = window.setTimeout(keepPosition, 150);
  },
  true,
);
addEventListener("click", keepPosition, true);
addEventListener("popstate", () => {
  isSettled = false;
});
addEventListener("hashchange", show);
// Files change in other windows.
document.addEventListener("visibilitychange", () => document.hidden || show());
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.select();
});
for (const type of ["input", "focus"]) search.addEventListener(type, () => document.body.classList.add("searching"));
search.addEventListener("input", showResults);
search.addEventListener("keydown", async (event) => {
  if (event.key !== "Enter") return;
  await showResults();
  /** @type {HTMLElement | null} */ (
    results.querySelector("#found-functions a") ?? results.querySelector("a")
  )?.click();
});
show();
