// Prints a line for each file: its first error, or nothing. V8 judges JavaScript, TypeScript's
// parser TypeScript, and PostCSS with Lightning CSS judges CSS. A package loads only if needed.
"use strict";

const fs = require("node:fs");
const vm = require("node:vm");

/** @type {(path: string, text: string) => string} */
function typescriptError(path, text) {
  const ts = require("typescript");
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

/**
 * PostCSS sees a block that is never closed, and Lightning CSS a bad selector or at-rule.
 * @type {(path: string, text: string) => string}
 */
function cssError(path, text) {
  const postcss = require("postcss");
  const { transform } = require("lightningcss");
  try {
    postcss.parse(text);
    transform({ code: Buffer.from(text), filename: path });
    return "";
  } catch (error) {
    return error.message;
  }
}

for (const path of process.argv.slice(2)) {
  let judge = typescriptError;
  if (/\.[cm]?js$/.test(path)) judge = javascriptError;
  if (path.endsWith(".css")) judge = cssError;
  console.log(judge(path, fs.readFileSync(path, "utf8")).replace(/\s+/g, " "));
}
