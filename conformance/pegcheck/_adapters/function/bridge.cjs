// The bridge for JavaScript. It needs only Node.js: 18.19 or later for ES modules.
"use strict";
const fs = require("node:fs");
const modules = require("node:module");
const path = require("node:path");
const process = require("node:process");
const vm = require("node:vm");
const { pathToFileURL } = require("node:url");
const page = require("./page.cjs");

// How long a top-level statement may run: one that looks like the start of a game, and any other.
const [GAME_MS, OTHER_MS] = [3000, 15000];
const REPLIES = 3; // The descriptor that replies go to, so that all the user's output is stderr.
const CODES = ["secret", "guess"];
const HAND_OVER = "globalThis.pegcheckScope((code) => eval(code));";
const [location, entry, skip = "[]"] = process.argv.slice(2).map((word) => word.trim());
const skipped = JSON.parse(skip);
const notes = [];
const exit = process.reallyExit.bind(process);
const isName = /^[\p{ID_Continue}$.]+$/u.test(entry);
// A code that the expression does not mention goes into the global of its name.
const shared = CODES.filter((code) => {
  const assigned = new RegExp(`(^|;)\\s*${code}\\s*=[^=]`).test(entry);
  return !isName && (assigned || !new RegExp(`(?<![\\w$.])${code}\\b`).test(entry));
});
let evaluate; // Runs code in the scope of the user's function.
let printed = "";

function lastLine(error) {
  if (error instanceof page.Cut) return error.message;
  const text = error instanceof Error ? `${error.name}: ${error.message}` : JSON.stringify(error);
  return String(text).split("\n")[0].slice(0, 500);
}

function syntaxError(source) {
  try {
    new vm.Script(source, { filename: location });
  } catch (error) {
    return error;
  }
}

const compiles = (source) => !syntaxError(source);
const declaration = (name, indent) =>
  new RegExp(`^${indent}(?:export )?(?:async )?(?:function|class|const|let|var) ${name}\\b`, "m");
const margin = (source) => source.match(/^([ \t]*)[A-Za-z_$]/m)?.[1] ?? "";

// Lets the entry assign to the constants that it names, and reach a function inside another.
function opened(source) {
  const assigned = [...entry.matchAll(/(?<![\w$.])(\w+)\s*=[^=>]/g)].map((found) => found[1]);
  for (const name of [...assigned, ...shared]) {
    const constant = `^(${margin(source)}(?:export )?)(?:const|let) (?=${name}\\b)`;
    source = source.replace(new RegExp(constant, "m"), "$1var ");
  }
  const called = isName ? entry.match(/^\w+/) : entry.match(/(?<![\w$.])\w+(?=\()/g);
  const inner = called?.find((name) => {
    return !declaration(name, margin(source)).test(source) && declaration(name, "[ \\t]+").test(source);
  });
  if (!inner) return source;
  return source.replace(declaration(inner, "[ \\t]+"), (text) => ` ${margin(source)};${HAND_OVER}${text}`);
}

// A top-level statement starts at the margin, after text that is a whole program.
function statements(source) {
  const start = new RegExp(`^${margin(source)}(?!(else|catch|finally)\\b)[A-Za-z_$]`);
  const found = [{ line: 0, text: "" }];
  source.split("\n").forEach((text, line) => {
    if (start.test(text) && compiles(found.at(-1).text)) found.push({ line, text: "" });
    found.at(-1).text += text + "\n";
  });
  return found;
}

function attempt(place, code, options) {
  if (skipped.includes(place)) return;
  try {
    vm.runInThisContext(code, options);
  } catch (error) {
    const overrun = error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    if (overrun) skipped.push(place);
    notes.push(`${place} was stopped (${overrun ? "it ran too long" : lastLine(error)})`);
  }
}

// A statement at a time, functions first, so that one which starts a game costs only itself.
function loadScript(source) {
  const filename = path.resolve(location);
  const real = modules.createRequire(filename);
  const require = (name) => (Object.hasOwn(page.PLAYERS, name) ? page.PLAYERS[name] : real(name));
  const module = { exports: {} };
  const names = { module, exports: module.exports, require: Object.assign(require, real) };
  Object.assign(globalThis, names, { __filename: filename, __dirname: path.dirname(filename) });
  evaluate = (code) => vm.runInThisContext(code);
  const all = statements(source);
  const strict = /^\s*["']use strict["']/m.test(all[0].text) ? '"use strict";' : "";
  const hoisted = ({ text }) => /^\s*(async\s+)?function\b/.test(text);
  for (const { line, text } of [...all.filter(hoisted), ...all.filter((s) => !hoisted(s))]) {
    const timeout = /^\s*(const|let|var|class|for)\b/.test(text) ? OTHER_MS : GAME_MS;
    const place = `${path.basename(location)}:${line + 1}`;
    attempt(place, strict + text, { filename, lineOffset: line, timeout });
  }
  return module.exports;
}

// A line added at the top hands us the module's scope, even if the rest never finishes.
async function loadModule(source) {
  const url = pathToFileURL(fs.realpathSync(location)).href;
  const loaded = { format: "module", shortCircuit: true, source: HAND_OVER + source };
  const hook = `export const load = (url, context, next) =>
    url === ${JSON.stringify(url)} ? ${JSON.stringify(loaded)} : next(url, context);`;
  modules.register("data:text/javascript," + encodeURIComponent(hook));
  const stalled = new Promise((resolve) => {
    process.once("beforeExit", () => resolve());
    const poll = () => setTimeout(() => (evaluate ? resolve() : poll()), GAME_MS).unref();
    poll();
  });
  return Promise.race([import(url), stalled]).catch((error) => {
    if (!evaluate) throw (!/^\s*(im|ex)port\b/m.test(source) && syntaxError(source)) || error;
    notes.push(`the module was stopped (${lastLine(error)})`);
  });
}

async function load(written) {
  const source = opened(written);
  globalThis.pegcheckScope = (scope) => (evaluate = scope);
  const isScript = !location.endsWith(".mjs") && compiles(source);
  const exported = isScript ? loadScript(source) : await loadModule(source);
  for (const [index, handler] of source.includes(HAND_OVER) ? page.readyHandlers().entries() : []) {
    globalThis.pegcheckHandler = handler;
    attempt(`load handler ${index + 1}`, "pegcheckHandler({})", { timeout: GAME_MS });
  }
  return exported;
}

function lookUp(name) {
  try {
    return evaluate(name);
  } catch {
    return undefined;
  }
}

function resolve(exported) {
  const sole = exported?.default ?? exported;
  const members = { ...sole, ...exported };
  // An export may have a name that the file's own scope lacks.
  const extra = Object.keys(members).filter((key) => {
    return /^[A-Za-z_]\w*$/.test(key) && compiles(`"use strict";let ${key}`) && !lookUp(key);
  });
  const scoped = (code) => evaluate(`({${extra}}) => (${code}\n)`)(members);
  if (typeof sole === "function" && (entry === "default" || entry === sole.name)) return sole;
  const isFunction = /^(async\s*)?(function\b|(\([^()]*\)|\w+)\s*=>)/.test(entry);
  if (!isName && !isFunction && (shared.length < 2 || /[)\]};]$/.test(entry))) return made(scoped);
  const found = scoped(entry);
  if (typeof found !== "function") throw new TypeError(`${entry} is not a function`);
  const [, owner] = (!isFunction && entry.match(/^(.+)\.[\w$]+$/)) || [];
  return Object.assign(found.bind(owner && scoped(owner)), { toString: () => String(found) });
}

// The function that an expression makes, which statements may precede.
function made(scoped) {
  const text = entry.replace(/;$/, "");
  const cuts = [-1, ...[...text.matchAll(/;/g)].map((found) => found.index)];
  const forms = cuts.map((cut) => {
    return `(secret, guess) => { ${text.slice(0, cut + 1)} return (${text.slice(cut + 1)}\n); }`;
  });
  const call = scoped(forms.find(compiles) ?? forms.at(-1));
  const [setSecret, setGuess] = CODES.map((code) => {
    const settable = shared.includes(code) && typeof lookUp(code) !== "function";
    return settable ? evaluate(`(value) => { try { ${code} = value; } catch {} }`) : () => {};
  });
  return (secret, guess) => {
    setSecret(secret);
    setGuess(guess);
    return call(secret, guess);
  };
}

function parameters(fn) {
  const text = String(fn).replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
  const list = text.match(/^(?:async\s+)?([\w$]+)\s*=>/)?.[1] ?? text.match(/\(([^)]*)\)/)?.[1];
  const flat = (list ?? "").replace(/\{.*\}|\[.*?\]/gs, "_").split(",");
  const names = flat.map((part) => part.split("=")[0].trim()).filter(Boolean);
  const isOpen = names[0]?.startsWith("...") || /\barguments\b|\[native code/.test(text);
  if (isOpen && names.length < 2) return Array(fn.length || 2).fill("");
  const optional = fn.length === 0 || (fn.length === 1 && /guess|secret/i.test(names.slice(0, 2)));
  return optional ? names.slice(0, 2) : Array.from({ length: fn.length }, (_, i) => names[i] ?? "");
}

function topLevel(source) {
  return [...source.matchAll(new RegExp(declaration("(\\w+)", margin(source)), "gm"))].map((m) => m[1]);
}

function constants(source) {
  return topLevel(source)
    .map(lookUp)
    .filter((value) => value && typeof value !== "function")
    .map((value) => (typeof value === "string" || Array.isArray(value) ? [...value] : Object.keys(value)))
    .filter((items) => items.length <= 100 && items.every((item) => typeof item === "string"));
}

function plain(_, value) {
  if (typeof value === "symbol") return value.description;
  if (typeof value === "bigint") return Number(value);
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  if (value instanceof Map) return Object.fromEntries(value);
  if (ArrayBuffer.isView(value)) return Array.from(value);
  const prototype = Object.getPrototypeOf(value);
  if (!prototype || prototype === Object.prototype) return value;
  const inherited = Object.entries(Object.getOwnPropertyDescriptors(prototype));
  const getters = inherited.filter(([, member]) => member.get).map(([key]) => [key, value[key]]);
  return { ...value, ...Object.fromEntries(getters) };
}

async function respond(fn, arity, line) {
  printed = "";
  try {
    const value = JSON.parse(line);
    let result = arity === 1 ? fn(value) : fn(...value);
    if (typeof result?.then === "function") result = await result;
    if (result instanceof Error) return JSON.stringify({ error: lastLine(result) });
    if (["undefined", "boolean"].includes(typeof result) && arity !== 1 && printed) {
      return JSON.stringify({ printed: printed.replace(/^\n+|\n+$/g, ""), returned: result });
    }
    return `{"returned": ${JSON.stringify(result, plain) ?? "null"}}`;
  } catch (error) {
    const crash = [TypeError, ReferenceError, page.Cut].some((kind) => error instanceof kind);
    return JSON.stringify({ [crash ? "raised" : "error"]: lastLine(error) });
  }
}

function write(lines) {
  for (let rest = Buffer.from([...lines, ""].join("\n")); rest.length; ) {
    rest = rest.subarray(fs.writeSync(REPLIES, rest));
  }
}

async function main() {
  const lines = fs.readFileSync(0, "utf8").split("\n"); // First, so that the user's code gets none.
  page.install();
  process.argv.splice(1, Infinity, __filename);
  const print = process.stdout.write.bind(process.stdout);
  let fn, description;
  process.stdout.write = (text, ...rest) => {
    printed = (printed + text).slice(-1000);
    return print(description ? text : "", ...rest); // A game's opening has no bearing on a finding.
  };
  let source = "";
  try {
    source = fs.readFileSync(location, "utf8").replace(/^\ufeff/, "").replace(/^#!/, "//");
    fn = resolve(await load(source));
    const found = { parameters: parameters(fn), constants: constants(source), file: location };
    description = { ...found, notes, skip: skipped };
  } catch (error) {
    const place = error instanceof SyntaxError && error.stack.match(/^.*\.[cm]?js:\d+/)?.[0];
    const defines = topLevel(source).filter((name) => typeof lookUp(name) === "function");
    description = { problem: lastLine(error) + (place ? ` (${place})` : ""), defines, notes };
  }
  const replies = [];
  for (const [count, line] of lines.filter((text) => text.trim()).entries()) {
    if (description.problem || line === "?") replies.push(JSON.stringify(description));
    else replies.push(await respond(fn, description.parameters.length, line));
    // Prompt replies place a hang; a proof needs speed.
    if (count < 10_000 || count % 64 === 0) write(replies.splice(0));
  }
  write(replies);
  exit(0);
}

// Node cannot duplicate a descriptor, so it starts itself again with its stdout as REPLIES.
if (process.env.PEGCHECK_BRIDGE) {
  delete process.env.PEGCHECK_BRIDGE;
  main();
} else {
  const options = { env: { ...process.env, PEGCHECK_BRIDGE: "1" }, stdio: [0, 2, 2, 1] };
  const child = require("node:child_process").spawnSync(process.execPath, process.argv.slice(1), options);
  exit(child.status ?? 1);
}
