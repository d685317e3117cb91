// The page of one function.

import {
  api,
  counted,
  crumbs,
  failure,
  fileOf,
  folded,
  functionLink,
  functionRow,
  html,
  link,
  nameOf,
  section,
  warnings,
} from "./dom.js";
import { picture } from "./picture.js";

/**
 * @typedef {import("./dom.js").Fn} Fn
 * @typedef {import("./dom.js").Kind} Kind
 * @typedef {{from: Fn, line: number, code: string | null}} Call
 * @typedef {{counts: Partial<Record<Kind, number>>, files: {kind: Kind, path: string, calls: Call[]}[]}} Callers
 * @typedef {{problem: string} | {first: number, lines: [text: string, sort: string][][]}} Source
 * @typedef {{name: string, src: string, source: Source, callers: Callers, callees: {to: Fn, kind: Kind}[],
 *   unresolved: string[], notes: string[]}} Detail
 */

/** @type {[Kind, string, string][]} */
const KINDS = [
  ["call", "Sure calls", "the target follows from the code"],
  ["use", "Other uses", "passed on or read, and not called there"],
  ["candidate", "Guesses", "only the name matches"],
];

/** @param {Call} call */
const callRow = ({ from, line, code }) =>
  html("a", { class: "call", href: functionLink(from) }, [
    html("em", {}, [String(line || "")]),
    html("b", {}, [nameOf(from)]),
    html("code", {}, [code ?? ""]),
  ]);

/** @param {Callers} callers */
function callerLists({ counts, files }) {
  const lists = KINDS.filter(([kind]) => counts[kind]).map(([kind, title, meaning]) => {
    const own = files.filter((file) => file.kind === kind);
    const unsent = (counts[kind] ?? 0) - own.reduce((sum, file) => sum + file.calls.length, 0);
    const groups = own.map(({ path, calls }) =>
      html("div", { class: "file" }, [
        html("h3", {}, [html("a", { href: link({ path }) }, [path]), html("em", {}, [String(calls.length)])]),
        folded(`${kind} ${path}`, calls.map(callRow)),
      ]),
    );
    const rest = unsent
      ? [html("p", { class: "note" }, [`${counted(unsent, "more is", "more are")} not listed.`])]
      : [];
    return section(`by-${kind}`, `${title}: ${counts[kind]}`, meaning, [...groups, ...rest]);
  });
  const none = "None is known. A call that the graph could not resolve may still reach it.";
  return lists.length ? lists : [section("by-call", "Callers", "", [html("p", { class: "note" }, [none])])];
}

/** @param {Source} source */
function sourceBlock(source) {
  if ("problem" in source) return failure(source.problem);
  const lines = source.lines.map((pieces, index) =>
    html("span", { class: "line", "data-number": source.first + index }, [
      ...pieces.map(([text, sort]) => (sort ? html("span", { class: sort }, [text]) : text)),
      "\n",
    ]),
  );
  return html("pre", { id: "source", tabindex: 0, "data-scrolls": "" }, lines);
}

/** @type {(doc: string, id: string) => Promise<HTMLElement[]>} */
export async function functionView(doc, id) {
  /** @type {[Detail, HTMLElement]} */
  const [fn, drawing] = await Promise.all([api("function", { doc, id }), picture(doc, id)]);
  const { call = 0, use = 0, candidate = 0 } = fn.callers.counts;
  const figures = [counted(call, "sure call"), counted(use, "other use"), counted(candidate, "guess", "guesses")];
  const figureOf = { call: "", use: "use", candidate: "guess" };
  const callees = fn.callees.map(({ to, kind }) => functionRow(to, figureOf[kind]));
  const unresolved = html("p", { class: "names" }, [fn.unresolved.join(", ")]);
  return [
    html("header", {}, [html("h1", {}, [nameOf(fn)]), crumbs(fileOf(fn)), html("small", {}, [figures.join(" · ")])]),
    ...warnings(fn.notes),
    html("div", { class: "function" }, [
      drawing,
      html("div", {}, callerLists(fn.callers)),
      html("div", {}, [
        section("code", "Source", "", [sourceBlock(fn.source)]),
        ...(callees.length ? [section("callees", `Calls: ${callees.length}`, "", [folded("callees", callees)])] : []),
        ...(fn.unresolved.length ? [section("unresolved", "Unresolved", "a library's, or unknown", [unresolved])] : []),
      ]),
    ]),
  ];
}
