// The picture of a function's callers and callees. Callers stand to the left, so every arrow points right.

import { api, button, failure, fileOf, functionLink, html, nameOf, placeOf, remember, state, svg } from "./dom.js";

/**
 * @typedef {import("./dom.js").Fn & {kind: import("./dom.js").Kind, children: Branch[], hidden: number}} Branch
 * @typedef {"caller" | "callee"} Side
 */

const BOX = { height: 20, row: 24, gap: 34, margin: 12, letter: 7.3, padding: 7 };
const DEPTHS = [1, 2, 3, 4];
const LONGEST_LABEL = 40;
const ZOOM = { least: 0.1, readable: 0.7, most: 2.5, step: 1.25 };

/** A long name keeps both its ends. @param {Branch} branch */
function labelOf(branch) {
  const name = branch.name === "<module>" ? `(${fileOf(branch).replace(/^.*\//, "")})` : branch.name;
  const [letters, half] = [[...name], LONGEST_LABEL / 2];
  return letters.length > LONGEST_LABEL ? [...letters.slice(0, half), "…", ...letters.slice(1 - half)].join("") : name;
}

/** The mark of a cut: a row below the neighbours that are drawn, or beside a function that has none. @param {Branch} branch */
const cutOf = (branch) => (branch.hidden ? `+${branch.hidden} more` : "");

/** @param {string} label */
const widthOf = (label) => [...label].length * BOX.letter + 2 * BOX.padding;

/** @type {(branch: Branch) => number} */
const rowsOf = (branch) => branch.children.reduce((sum, child) => sum + rowsOf(child), branch.hidden ? 1 : 0) || 1;

/** The width of each column beyond the first function. @param {Branch} root */
function columnsOf(root) {
  const widths = [];
  for (let level = [root]; level.length; level = level.flatMap((branch) => branch.children)) {
    const labels = level.flatMap((branch) => [...branch.children.map(labelOf), cutOf(branch)]).filter(Boolean);
    if (labels.length) widths.push(Math.max(...labels.map(widthOf)));
  }
  return widths;
}

/** @type {(classes: string, href: string, label: string, title: string, x: number, y: number, width: number) => SVGElement} */
const node = (classes, href, label, title, x, y, width) =>
  svg("a", { class: `node ${classes}`, href, transform: `translate(${x} ${y - BOX.height / 2})` }, [
    svg("title", {}, [title]),
    svg("rect", { width, height: BOX.height, rx: 5 }),
    svg("text", { x: BOX.padding, y: 14 }, [label]),
  ]);

/** @type {(callers: Branch, callees: Branch, showAll: () => void) => SVGElement} */
function draw(callers, callees, showAll) {
  const columns = { caller: columnsOf(callers), callee: columnsOf(callees) };
  const [left, right] = Object.values(columns).map((widths) => widths.reduce((sum, it) => sum + it + BOX.gap, 0));
  const own = widthOf(labelOf(callers));
  const width = left + own + right + 2 * BOX.margin;
  const height = Math.max(rowsOf(callers), rowsOf(callees)) * BOX.row + 2 * BOX.margin;
  const head = { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 5, markerHeight: 5 };
  const drawing = svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-label": "Call graph" }, [
    svg("marker", head, [svg("path", { d: "M0 0L8 4L0 8z" })]),
  ]);
  /** `edge` is the side of the parent's box that its lines start from. @type {(parent: Branch, side: Side, level: number, edge: number, y: number) => void} */
  const drawChildren = (parent, side, level, edge, y) => {
    const [way, column] = [side === "caller" ? -1 : 1, columns[side][level]];
    const near = edge + way * BOX.gap;
    let top = y - (rowsOf(parent) * BOX.row) / 2;
    /** Draws the line to the next row, and gives that row's middle. @type {(classes: string, rows: number) => number} */
    const connect = (classes, rows) => {
      const middle = top + (rows * BOX.row) / 2;
      top += rows * BOX.row;
      const [[x1, y1], [x2, y2]] =
        way < 0
          ? [
              [near, middle],
              [edge, y],
            ]
          : [
              [edge, y],
              [near, middle],
            ];
      const bend = (x1 + x2) / 2 - 3;
      drawing.append(
        svg("path", { class: `edge ${classes}`, d: `M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${x2 - 6} ${y2}H${x2}` }),
      );
      return middle;
    };
    /** @param {number} boxWidth */
    const xOf = (boxWidth) => (way < 0 ? near - boxWidth : near);
    for (const child of parent.children) {
      const middle = connect(child.kind, rowsOf(child));
      const title = `${nameOf(child)}\n${placeOf(child)}`;
      drawing.append(
        node(`${side} ${child.kind}`, functionLink(child), labelOf(child), title, xOf(column), middle, column),
      );
      drawChildren(child, side, level + 1, near + way * column, middle);
    }
    if (!parent.hidden) return;
    const [label, title] = [cutOf(parent), `${parent.hidden} ${side}s of ${nameOf(parent)} are not drawn here`];
    const mark = node(
      "cut",
      functionLink(parent),
      label,
      title,
      xOf(widthOf(label)),
      connect("cut", 1),
      widthOf(label),
    );
    mark.addEventListener("click", (event) => {
      if (level > 0) return;
      event.preventDefault();
      showAll();
    });
    drawing.append(mark);
  };
  const [x, y] = [BOX.margin + left, height / 2];
  drawChildren(callers, "caller", 0, x, y);
  drawChildren(callees, "callee", 0, x + own, y);
  drawing.append(node("focus", functionLink(callers), labelOf(callers), placeOf(callers), x, y, own));
  return drawing;
}

/** Lets a frame be dragged by its background. @param {HTMLElement} frame */
function makeDraggable(frame) {
  frame.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) frame.scrollBy(-event.movementX, -event.movementY);
  });
}

/** @type {(doc: string, id: string) => Promise<HTMLElement>} */
export async function picture(doc, id) {
  const frame = html("div", { id: "graph", tabindex: 0, "data-scrolls": "" });
  const drawing = () => frame.querySelector("svg");
  let [scale, latest] = [1, 0];

  /** Keeps the point in the middle where it is. @param {number} wanted */
  const zoom = (wanted) => {
    const [shown, earlier] = [drawing(), scale];
    if (!shown) return;
    const [x, y] = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
    scale = Math.min(ZOOM.most, Math.max(ZOOM.least, wanted));
    shown.setAttribute("width", String(shown.viewBox.baseVal.width * scale));
    shown.setAttribute("height", String(shown.viewBox.baseVal.height * scale));
    frame.scrollTo((x * scale) / earlier - frame.clientWidth / 2, (y * scale) / earlier - frame.clientHeight / 2);
  };
  /** @param {number} wanted */
  const zoomByHand = (wanted) => {
    zoom(wanted);
    remember("zoom", scale);
  };
  const fitting = () => {
    const { width = 1, height = 1 } = drawing()?.viewBox.baseVal ?? {};
    return Math.min(
      1,
      (frame.clientWidth - 2) / width,
      (Number.parseFloat(getComputedStyle(frame).maxHeight) - 4) / height,
    );
  };
  /** Sizes the picture, and brings its function to the middle. */
  const settle = () => {
    zoom(history.state?.zoom ?? Math.max(ZOOM.readable, fitting()));
    const [focus, around] = [frame.querySelector(".focus")?.getBoundingClientRect(), frame.getBoundingClientRect()];
    if (!focus) return;
    const x = focus.x + focus.width / 2 - around.x - around.width / 2;
    frame.scrollBy(x, focus.y + focus.height / 2 - around.y - around.height / 2);
  };
  const depth = () => DEPTHS.find((choice) => choice === Number(state().get("depth"))) ?? 2;
  const showAll = () => {
    remember("all", true);
    load();
  };
  const load = async () => {
    const turn = ++latest;
    /** @type {Promise<{callers: Branch, callees: Branch}>} */
    const trees = api("trees", { doc, id, depth: String(depth()), ...(history.state?.all ? { all: "" } : {}) });
    const content = await trees.then(({ callers, callees }) => draw(callers, callees, showAll), failure);
    if (turn !== latest) return;
    frame.replaceChildren(content);
    if (frame.isConnected) settle();
  };

  const chooser = document.createElement("select");
  for (const choice of DEPTHS) chooser.add(new Option(String(choice)));
  chooser.value = String(depth());
  // Only the picture is drawn again, so the chooser keeps the focus.
  chooser.addEventListener("change", () => {
    history.replaceState(history.state, "", `#${new URLSearchParams({ doc, id, depth: chooser.value })}`);
    load();
  });
  frame.addEventListener("shown", settle);
  frame.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(scale * Math.exp(-event.deltaY / 400));
  });
  makeDraggable(frame);
  await load();
  const legend = [
    ["call", "── call"],
    ["use", "···· use"],
    ["candidate", "- - guess"],
  ];
  return html("section", { id: "picture" }, [
    html("div", { class: "controls" }, [
      html("label", {}, ["Depth ", chooser]),
      button("−", () => zoomByHand(scale / ZOOM.step), { "aria-label": "Zoom out" }),
      button("+", () => zoomByHand(scale * ZOOM.step), { "aria-label": "Zoom in" }),
      button("Fit", () => zoomByHand(fitting())),
      ...legend.map(([kind, label]) => html("small", { class: `key-${kind}` }, [label])),
    ]),
    frame,
  ]);
}
