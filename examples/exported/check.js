// Checks a scorer against a folder that `pegcheck export` wrote. It needs nothing but Node.
//
//     node check.js FOLDER COMMAND...
//
// The command reads a JSON line for each input, and writes a JSON line for each reply.
// Exit status: 0 if every reply is right, 1 if one is wrong, 2 if nothing could be checked.
"use strict";

const { spawnSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { isDeepStrictEqual } = require("node:util");

const CASES = "cases/feedback.jsonl";
const FAILURES_SHOWN = 3;

const linesOf = (text) => text.split("\n").filter((line) => line.trim());

/** The cases, once the manifest has vouched for them. */
function readCases(folder, manifest) {
  const bytes = readFileSync(join(folder, CASES));
  const { sha256 } = manifest.files.find((file) => file.path === CASES);
  if (createHash("sha256").update(bytes).digest("hex") !== sha256) {
    throw new Error(`${CASES} is not the file that was exported`);
  }
  return linesOf(bytes.toString()).map((line) => JSON.parse(line));
}

/** Where the exact text of an input matters, a case has `inputText` in place of `input`. */
const lineOf = (each) => each.inputText ?? JSON.stringify(each.input);

function ask([program, ...words], cases) {
  const input = cases.map((each) => `${lineOf(each)}\n`).join("");
  const settings = { input, encoding: "utf8", maxBuffer: 2 ** 28, timeout: 120_000 };
  const { stdout, error } = spawnSync(program, words, settings);
  if (error && !stdout) throw error;
  return linesOf(stdout);
}

/** A valid input has an `output`. An invalid one may be rejected in any words. */
function isRight(each, line) {
  try {
    const reply = JSON.parse(line);
    if ("output" in each) return isDeepStrictEqual(reply, each.output);
    return ![undefined, null, false, ""].includes(reply.error);
  } catch {
    return false;
  }
}

function main([folder, ...command]) {
  if (!command.length) throw new Error("usage: node check.js FOLDER COMMAND...");
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  const cases = readCases(folder, manifest);
  const replies = ask(command, cases);
  if (replies.length !== cases.length) {
    console.log(`FAIL ${replies.length} replies to ${cases.length} inputs`);
    return 1;
  }
  const failed = [...cases.keys()].filter((index) => !isRight(cases[index], replies[index]));
  for (const index of failed.slice(0, FAILURES_SHOWN)) {
    const each = cases[index];
    console.log(`${each.id}\n  input     ${lineOf(each)}`);
    console.log(`  expected  ${JSON.stringify(each.output) ?? "a rejection"}`);
    console.log(`  actual    ${replies[index].replace(/\p{C}/gu, "?")}`);
  }
  const counts = `${cases.length - failed.length} passed, ${failed.length} failed`;
  const verdict = failed.length ? "FAIL" : "PASS";
  console.log(`${verdict} ${counts} (suites version ${manifest.suitesVersion})`);
  return failed.length ? 1 : 0;
}

try {
  process.exitCode = main(process.argv.slice(2));
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 2;
}
