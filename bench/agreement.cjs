// The reference parsers for agreement.py: V8 for JavaScript, and TypeScript's own.
// Reads a JSON list of paths, and writes a list of their first errors, "" where there is none.
"use strict";

const fs = require("node:fs");
const vm = require("node:vm");
const ts = require("typescript");

/** @type {(path: string, text: string) => string} */
function typescriptError(path, text) {
  const [first] = ts.createSourceFile(path, text, ts.ScriptTarget.Latest).parseDiagnostics;
  return first ? ts.flattenDiagnosticMessageText(first.messageText, " ") : "";
}

/**
 * Compiles the text without running it. A `.js` file may be CommonJS or a module.
 * @type {(path: string, text: string) => string}
 */
function javascriptError(path, text) {
  const readings = [];
  if (!path.endsWith(".mjs")) readings.push(() => vm.compileFunction(text.replace(/^#!/, "//")));
  if (!path.endsWith(".cjs")) readings.push(() => new vm.SourceTextModule(text));
  const errors = [];
  for (const compile of readings) {
    try {
      compile();
      return "";
    } catch (error) {
      errors.push(error.message);
    }
  }
  return errors.join("; ");
}

const errors = JSON.parse(fs.readFileSync(0, "utf8")).map((path) => {
  const judge = /\.[cm]?js$/.test(path) ? javascriptError : typescriptError;
  return judge(path, fs.readFileSync(path, "utf8"));
});
process.stdout.write(JSON.stringify(errors));
