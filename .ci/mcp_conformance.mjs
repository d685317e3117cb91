// Runs MCP's conformance suite over HTTP: node .ci/mcp_conformance.mjs TENON HOST
//
// HOST is the example `http_host`, which adds the tools that the suite calls by name. The scenarios
// that are left out need prompts, resources, logging, completions, tasks, sampling, elicitation, or
// tools that return more than text.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const SUITE = fileURLToPath(
  new URL("../target/web/node_modules/@modelcontextprotocol/conformance/dist/index.js", import.meta.url),
);
const ON_BOTH = ["tools-list", "server-sse-multiple-streams", "dns-rebinding-protection"];
const OF_THE_PROTOCOL = {
  "2025-11-25": ["server-initialize", "server-session-lifecycle", "ping", ...ON_BOTH],
  "2026-07-28": ["server-stateless", "caching", "http-header-validation", ...ON_BOTH],
};
const CALLS = ["tools-call-simple-text", "tools-call-error", "tools-call-with-progress"];
/** What the suite says of a check that needs prompts, resources, or a tool that logs or asks the client. */
const NOT_APPLICABLE = /^Not testable: server does not list the diagnostic tool|^(prompts|resources)\/.* -32601/;
const OF_TOOLS = { "2025-11-25": CALLS, "2026-07-28": CALLS };

/**
 * The suite sends no token, so this adds it and passes on all else as it is.
 * @param {string} url
 * @param {string} token
 */
async function behindToken(url, token) {
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: token };
    const passed = request(url, { method: incoming.method, headers }, (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.rawHeaders).flushHeaders();
      answer.pipe(outgoing);
    });
    passed.on("error", () => outgoing.destroy());
    outgoing.on("close", () => passed.destroy());
    incoming.pipe(passed);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return proxy;
}

/**
 * @param {string} url
 * @param {string} scenario
 * @param {string} revision
 * @param {string} folder
 * @returns {Promise<{id: string, status: string, errorMessage?: string}[]>}
 */
async function run(url, scenario, revision, folder) {
  const results = mkdtempSync(join(folder, "results-"));
  const flags = ["--url", url, "--scenario", scenario, "--spec-version", revision, "--output-dir", results];
  await once(spawn(process.execPath, [SUITE, "server", ...flags], { stdio: "ignore" }), "close");
  return readdirSync(results).flatMap((it) => JSON.parse(readFileSync(join(results, it, "checks.json"), "utf8")));
}

/**
 * @param {string[]} command
 * @param {Record<string, string[]>} scenarios
 */
async function check([program, ...words], scenarios) {
  const folder = mkdtempSync(join(tmpdir(), "tenon-conformance-"));
  const env = { ...process.env, TENON_HTTP_TOKEN: "", TENON_STATE_DIR: join(folder, "state") };
  const server = spawn(resolve(program), words, { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const proxy = await behindToken((await lines.next()).value, (await lines.next()).value.split(": ")[1]);
  const { port } = /** @type {import("node:net").AddressInfo} */ (proxy.address());
  for (const [revision, names] of Object.entries(scenarios)) {
    for (const name of names) {
      const checks = await run(`http://127.0.0.1:${port}/mcp`, name, revision, folder);
      const passed = checks.filter((it) => it.status === "SUCCESS");
      const failed = checks.filter((it) => it.status === "FAILURE");
      const faults = failed.filter((it) => !NOT_APPLICABLE.test(it.errorMessage ?? ""));
      const counts = `${passed.length} passed, ${faults.length} failed, ${failed.length - faults.length} do not apply`;
      console.log(`${name} on ${revision}: ${counts}`);
      for (const fault of faults) console.log(`  ${fault.id}: ${fault.errorMessage}`);
      process.exitCode ||= passed.length > 0 && faults.length === 0 ? 0 : 1;
    }
  }
  server.kill();
  proxy.close().closeAllConnections();
  rmSync(folder, { recursive: true });
}

await check([process.argv[2], "serve", "--http", "0"], OF_THE_PROTOCOL);
await check([process.argv[3]], OF_TOOLS);
