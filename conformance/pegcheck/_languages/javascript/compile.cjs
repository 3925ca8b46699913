// Compiles TypeScript and JSX: a JSON list of files on stdin, and their JavaScript on stdout.
"use strict";
const fs = require("node:fs");
const { SourceMap } = require("node:module");
const ts = require(process.argv[2]);

const compilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Preserve,
  jsx: ts.JsxEmit.React,
  jsxFactory: "__pegcheck.anything", // Nothing is drawn.
  jsxFragmentFactory: "__pegcheck.anything",
  experimentalDecorators: true,
  useDefineForClassFields: false,
  sourceMap: true,
};

function compile({ name, source }) {
  const ending = /\.(vue|svelte)$/i.test(name) ? "ts" : "jsx";
  const fileName = /\.[cm]?tsx?$/i.test(name) ? name.toLowerCase() : `${name}.${ending}`;
  const output = ts.transpileModule(source, { fileName, compilerOptions, reportDiagnostics: true });
  const errors = output.diagnostics.filter(({ file }) => file).map(({ file, start, messageText }) => {
    const line = file.getLineAndCharacterOfPosition(start).line + 1;
    return `${name}:${line}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`;
  });
  const map = new SourceMap(JSON.parse(output.sourceMapText));
  const code = output.outputText.replace(/\/\/# sourceMappingURL=.*$/, "");
  const lines = code.split("\n").map((line, n) => (map.findEntry(n, line.search(/\S|$/)).originalLine ?? 0) + 1);
  return { code, lines, errors };
}

process.stdout.write(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(compile)));
