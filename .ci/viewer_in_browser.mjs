// Uses the graph viewer as a person would: node .ci/viewer_in_browser.mjs TENON CHROMIUM

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

/** @type {typeof import("playwright-core")} */
const { chromium } = createRequire(new URL("../target/web/", import.meta.url))("playwright-core");

const MARKUP = "<img src=x onerror=alert(1)>";
const PROJECT = {
  "prices.py": `def total(items):\n    note = "${MARKUP}"\n    return rounded(sum(items))\n\n\ndef rounded(x):\n    return x\n`,
  "shop.py":
    "from prices import total\n\n\ndef checkout(cart):\n    return total(cart)\n\n\ndef settle(method):\n    method.charge()\n",
  "pay.py": "class Card:\n    def charge(self):\n        pass\n\n\nclass Cash:\n    def charge(self):\n        pass\n",
  "<i>odd.js": `export class Odd {\n  "${MARKUP}"() {}\n}\n`,
};

/**
 * @param {import("playwright-core").Page} page
 * @param {string} url
 */
async function explore(page, url) {
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
  /** @param {string} name */
  const showing = (name) => page.locator("h1", { hasText: name }).waitFor();
  /** @param {string} name */
  const open = async (name) => {
    await page.getByRole("searchbox").fill(name);
    await page.locator("nav a[href*='id=']", { hasText: name }).click();
    await showing(name);
  };
  /** @param {string} selector */
  const names = (selector) => page.locator(`${selector} text:not(.place)`).allTextContents();

  await page.goto(url);
  await page.locator("main .row").first().click();
  await page.locator("main a[href*='id=']").first().waitFor();

  await open("total");
  assert.deepEqual(await names(".caller"), ["checkout"]);
  assert.deepEqual(await names(".callee"), ["rounded"]);
  assert.ok((await page.locator("#source").innerText()).includes(MARKUP));
  assert.equal(await page.locator("img").count(), 0);

  await page.locator(".caller").click();
  await showing("checkout");
  assert.deepEqual(await names(".callee"), ["total", "rounded"]);
  assert.match(await page.locator("#source").innerText(), /^def checkout\(cart\):\n +return total\(cart\)\s*$/);
  await page.reload();
  await showing("checkout");
  await page.goBack();
  await showing("total");

  await open("settle");
  assert.deepEqual((await names(".callee.candidate")).sort(), ["Card.charge", "Cash.charge"]);

  await open("onerror");
  assert.ok((await page.locator("h1").innerText()).includes(MARKUP));
  assert.ok((await page.locator("header small").innerText()).includes("<i>odd.js"));
  assert.equal(await page.locator("img, i").count(), 0);

  await page.goto(`${url}#doc=gone.geml&id=x`);
  assert.match(await page.getByRole("alert").innerText(), /gone\.geml/);
  assert.deepEqual(problems, []);
}

const [tenon, executablePath] = process.argv.slice(2).map((path) => resolve(path));
const folder = mkdtempSync(join(tmpdir(), "tenon-viewer-"));
const options = { cwd: join(folder, "shop"), env: { PATH: process.env.PATH, HOME: folder } };
mkdirSync(options.cwd);
for (const [name, text] of Object.entries(PROJECT)) writeFileSync(join(options.cwd, name), text);
execFileSync(tenon, ["codemap", "build"], options);

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const server = spawn(tenon, ["codemap", "serve", "--port", "0"], { ...options, stdio: ["ignore", "pipe", "inherit"] });
try {
  const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  assert.ok(url, "the server printed no URL");
  await explore(await browser.newPage(), url);
  console.log("The viewer searches, opens and follows calls, and markup stays text.");
} finally {
  server.kill();
  await browser.close();
  rmSync(folder, { recursive: true });
}
