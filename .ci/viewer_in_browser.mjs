// Uses the graph viewer as a person would: node .ci/viewer_in_browser.mjs TENON CHROMIUM

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";

/** @type {typeof import("playwright-core")} */
const { chromium } = createRequire(new URL("../target/web/", import.meta.url))("playwright-core");

const MARKUP = "<img src=x onerror=alert(1)>";
/** @type {(count: number, make: (number: number) => string) => string} */
const repeated = (count, make) => Array.from({ length: count }, (_, number) => make(number)).join("");
const PROJECT = {
  // 130 callers of `log`, the last 40 of which are called in turn, four deep.
  "lib/log.py": "class Log:\n    def log(self): ...\n\n\ndef log(text): ...\n",
  "app/jobs.py": `from lib.log import log\n${repeated(130, (n) => `def job${n}():\n    log("job ${n}")\n`)}
${repeated(40, (n) => `def step${n}():\n    job${90 + n}()\ndef plan${n}():\n    step${n}()\ndef day${n}():\n    plan${n}()\n`)}
def vague(thing):\n    thing.log()\n`,
  "prices.py": `def total(items):\n    note = "${MARKUP}"\n    return rounded(sum(items))\n\n\ndef rounded(x):\n    return x\n`,
  "shop.py":
    "from prices import total\n\n\ndef checkout(cart):\n    return total(cart)\n\n\ndef settle(method):\n    method.charge()\n",
  "pay.py": "class Card:\n    def charge(self):\n        pass\n\n\nclass Cash:\n    def charge(self):\n        pass\n",
  "<i>odd.js": `export class Odd {\n  "${MARKUP}"() {}\n}\n`,
};

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page, name: string) => Promise<void>} */
const showing = (page, name) => page.locator("h1").getByText(name, { exact: true }).waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
async function open(page, name) {
  await page.getByRole("searchbox").fill(name);
  await page.locator("#found-functions a").getByText(name, { exact: true }).click();
  await showing(page, name);
}

/** @type {(page: Page, selector: string) => Promise<string[]>} */
const names = (page, selector) => page.locator(`${selector} text`).allTextContents();

/** @type {(page: Page, selector: string) => Promise<string>} */
const text = (page, selector) => page.locator(selector).innerText();

/** @param {Page} page */
async function followsCalls(page) {
  assert.match(await text(page, "#called"), /log\s+130 callers/);
  assert.match(await text(page, "#entries"), /job\d|day\d/);
  assert.match(await text(page, "#edges"), /app → lib\s+130 calls/);
  await page.locator("#tree summary", { hasText: "lib" }).locator("a").click();
  await page.locator("#tree").getByText("log.py").click();
  await page.locator("#functions").getByText("Log.log").waitFor();
  await page.getByRole("searchbox").fill("app/jo");
  await page.locator("#found-files a").click();
  await showing(page, "jobs.py");

  await open(page, "total");
  assert.deepEqual(await names(page, ".caller"), ["checkout"]);
  assert.deepEqual(await names(page, ".callee"), ["rounded"]);
  assert.ok((await text(page, "#source .string")).includes(MARKUP));
  assert.deepEqual(await page.locator("#source .keyword").allTextContents(), ["def", "return"]);

  await page.locator(".caller").click();
  await showing(page, "checkout");
  assert.deepEqual(await names(page, ".callee"), ["total", "rounded"]);
  assert.match(await text(page, "#source"), /^def checkout\(cart\):\n +return total\(cart\)\s*$/);
  await page.reload();
  await showing(page, "checkout");
  await page.goBack();
  await showing(page, "total");

  await open(page, "settle");
  assert.deepEqual((await names(page, ".callee.candidate")).sort(), ["Card.charge", "Cash.charge"]);

  await open(page, `Odd.${MARKUP}`);
  assert.ok((await text(page, "header .crumbs")).includes("<i>odd.js"));
  assert.equal(await page.locator("img, i").count(), 0);
}

/** @param {Page} page */
async function showsManyCallers(page) {
  await page.getByRole("searchbox").fill("job");
  await page.locator("#found-functions button").click();
  await page.locator("#found-functions a").nth(129).waitFor();

  await open(page, "log");
  assert.match(await text(page, "header small"), /130 sure calls · 0 other uses · 1 guess/);
  assert.match(await text(page, "#by-candidate"), /vague\s+thing\.log\(\)/);
  assert.ok((await names(page, ".cut")).includes("+119 more"));
  await page.getByLabel("Depth").focus();
  for (const [depth, name] of [
    ["3", "plan0"],
    ["4", "day0"],
  ]) {
    assert.ok(!(await names(page, ".caller")).includes(name));
    assert.ok((await names(page, ".cut")).includes("+1 more"), "a caller at the edge looks like a dead end");
    await page.getByLabel("Depth").selectOption(depth);
    await page.locator(".caller text").getByText(name, { exact: true }).waitFor();
    assert.equal(await page.locator("select:focus").count(), 1);
  }
  const width = async () => Number(await page.locator("#graph svg").getAttribute("width"));
  const before = await width();
  await page.getByLabel("Zoom in").click();
  assert.ok((await width()) > before);
  await page.locator(".cut", { hasText: "+119" }).click();
  await page.locator(".caller text").getByText("job89", { exact: true }).waitFor();

  await page.locator("#by-call button").click();
  assert.equal(await page.locator("#by-call .call").count(), 130);
  const last = page.locator(".call", { hasText: 'log("job 129")' });
  await last.scrollIntoViewIfNeeded();
  const place = await last.boundingBox();
  await last.click();
  await showing(page, "job129");
  await page.goBack();
  await showing(page, "log");
  assert.deepEqual(await last.boundingBox(), place);
}

/** @type {(page: Page, root: string) => Promise<void>} */
async function followsTheFiles(page, root) {
  await open(page, "rounded");
  writeFileSync(
    join(root, "prices.py"),
    "def first():\n    return rounded(1)\n\n\n\ndef other(): ...\n\n\ndef rounded(y):\n    return y\n",
  );
  await page.reload();
  assert.match(await text(page, "#source"), /^def rounded\(y\)/);
  assert.match(await text(page, "#by-call"), /first\s+return rounded\(1\)/);
  rmSync(join(root, "prices.py"));
  await page.reload();
  const problem = await page.getByRole("alert").innerText();
  assert.match(problem, /renamed, moved or deleted/);
  assert.doesNotMatch(problem, /geml|search_symbols/);
}

/** @param {Page} page */
async function fitsANarrowWindow(page) {
  await page.setViewportSize({ width: 420, height: 800 });
  const overflow = () => page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");
  await page.locator("#called").waitFor();
  assert.equal(await overflow(), 0);
  await open(page, "log");
  assert.equal(await overflow(), 0);
  const call = await page.locator("#by-call .call").first().boundingBox();
  assert.ok(call && call.x >= 0 && call.x + call.width <= 420 && call.y + call.height <= 800);
}

/** @param {Page} page */
async function showsThatItIsLoading(page) {
  await page.locator("#called").waitFor();
  await page.getByRole("status").waitFor({ state: "hidden" });
  await page.route("**/api/search*", async (route) => {
    await page.getByRole("status").waitFor();
    await route.continue();
  });
  await open(page, "log");
}

const [tenon, executablePath] = process.argv.slice(2).map((path) => resolve(path));
const folder = mkdtempSync(join(tmpdir(), "tenon-viewer-"));
const options = { cwd: join(folder, "shop"), env: { PATH: process.env.PATH, HOME: folder } };
for (const [name, content] of Object.entries(PROJECT)) {
  mkdirSync(dirname(join(options.cwd, name)), { recursive: true });
  writeFileSync(join(options.cwd, name), content);
}
execFileSync(tenon, ["codemap", "build"], options);

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const server = spawn(tenon, ["codemap", "serve", "--port", "0"], { ...options, stdio: ["ignore", "pipe", "inherit"] });
try {
  const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  assert.ok(url, "the server printed no URL");
  for (const test of [followsCalls, showsManyCallers, fitsANarrowWindow, showsThatItIsLoading, followsTheFiles]) {
    const page = await browser.newPage();
    /** @type {string[]} */
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
    await page.goto(url);
    await test(page, options.cwd);
    assert.deepEqual(problems, []);
    console.log(`The viewer ${test.name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}.`);
  }
} finally {
  server.kill();
  await browser.close();
  rmSync(folder, { recursive: true });
}
