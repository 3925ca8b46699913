// The bridge for JavaScript: node bridge.cjs PROGRAM REQUESTS REPLIES, the last two as descriptors.
// It needs only Node.js.
"use strict";
const fs = require("node:fs");
const process = require("node:process");
const { errorOf, jsonOf, wellFormed } = require("./facts.cjs");
const { Loader } = require("./loader.cjs");
const standins = require("./standins.cjs");
// The scripts of a page may replace any global.
const { Array, Buffer, Error, JSON, Map, Object, Uint16Array } = globalThis;

const program = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const [REQUESTS, REPLIES] = process.argv.slice(3).map(Number);
const exit = process.reallyExit.bind(process);
const screen = { text: "", echo: false };

function capturePrinting() {
  const write = (text, ...rest) => {
    screen.text = (screen.text + text).slice(-1000);
    if (screen.echo) process.stderr.write(text);
    rest.find((each) => typeof each === "function")?.();
    return true;
  };
  let stdout; // Made on first use, since a stream takes a while to load.
  const get = () => (stdout ??= Object.assign(new (require("node:stream").Writable)(), { write }));
  Object.defineProperty(process, "stdout", { get, configurable: true });
}

function functionOf({ evaluate, exported }, lookUp) {
  const { code, owner, assigns, shares } = program.entry;
  // An export may have a name that the file's own scope lacks.
  const sole = exported?.default ?? exported;
  const members = { ...(typeof sole === "function" && { [sole.name]: sole }), ...sole, ...exported };
  for (const name of [...program.entry.uses, ...assigns]) {
    const isNeeded = Object.hasOwn(members, name) || assigns.includes(name);
    if (isNeeded && !(name in globalThis)) globalThis[name] = members[name];
  }
  const found = code === "default" ? sole : evaluate(`(${code}\n)`);
  if (typeof found !== "function") throw new TypeError(`${code} is not a function`);
  const [setSecret, setGuess] = ["secret", "guess"].map((name) => {
    const isShared = shares.includes(name) && typeof lookUp(name) !== "function";
    return isShared && evaluate(`(__code) => { try { ${name} = __code ?? ${name}; } catch {} }`);
  });
  let call = owner ? found.bind(evaluate(owner)) : found;
  if (setSecret || setGuess) {
    call = (secret, guess) => {
      if (setSecret) setSecret(secret);
      if (setGuess) setGuess(guess);
      return found(secret, guess);
    };
  }
  return { call, setGuess, source: Function.prototype.toString.call(found), length: found.length };
}

function constantsOf(values) {
  const lists = values.filter((value) => value && typeof value !== "function").flatMap((value) => {
    if (typeof value === "string" || Array.isArray(value)) return [[...value]];
    return [Object.keys(value), Object.values(value)];
  });
  const isName = (item) => typeof item === "string" && item === wellFormed(item);
  return lists.filter((items) => items.length && items.length <= 100 && items.every(isName));
}

async function load() {
  const loader = new Loader(program);
  const unit = program.units[program.main];
  const names = [unit, ...program.inner].flatMap((each) => each.names);
  let scope;
  const lookUp = (name) => {
    try {
      return scope.evaluate(name);
    } catch {
      return undefined;
    }
  };
  try {
    scope = await loader.load();
    const entry = functionOf(scope, lookUp);
    const description = {
      is: "description",
      parameters: Array.from({ length: entry.length || 2 }, () => ({})),
      source: wellFormed(entry.source.slice(0, 100_000)),
      constants: constantsOf([...new Set([...names, ...Object.keys(unit.imports)])].map(lookUp)),
      file: unit.path,
      stopped: loader.stopped,
    };
    return { ...entry, description };
  } catch (error) {
    const defines = names.filter((name) => typeof lookUp(name) === "function");
    return { description: { is: "problem", error: errorOf(error), defines, stopped: loader.stopped } };
  }
}

function printed() {
  const text = screen.text && wellFormed(screen.text);
  screen.text = "";
  return text;
}

function raised(error, returned = false) {
  let outcome = { is: "raised", error: errorOf(error), returned };
  if (error instanceof standins.Waited) outcome = { is: "waited" };
  if (error instanceof standins.Exited) outcome = { is: "exited", status: error.status };
  return JSON.stringify({ ...outcome, printed: printed() });
}

function returned(result) {
  if (result instanceof Error) return raised(result, true);
  return `{"is":"returned","value":${jsonOf(result)},"printed":${JSON.stringify(printed())}}`;
}

async function outcomeOf(call) {
  screen.text = "";
  try {
    return returned(await call());
  } catch (error) {
    return raised(error);
  }
}

// A tree of results, which is far quicker to walk than their JSON is to write.
class Branch {
  next = new Map();
  index = -1;

  to(key) {
    let branch = this.next.get(key);
    if (branch === undefined) this.next.set(key, (branch = new Branch()));
    return branch;
  }

  // Undefined for what is not plain data.
  of(value, depth = 0) {
    if (typeof value !== "object" || value === null) {
      return typeof value === "function" || typeof value === "symbol" ? undefined : this.to(value);
    }
    if (depth > 4) return undefined;
    let branch;
    if (Array.isArray(value)) {
      branch = this.to(Array);
      for (let i = 0; i < value.length && branch; i++) branch = branch.of(value[i], depth + 1);
    } else if (Object.getPrototypeOf(value) === Object.prototype) {
      branch = this.to(Object);
      for (const key in value) branch = branch?.to(key).of(value[key], depth + 1);
    }
    return depth ? branch?.to(Branch) : branch;
  }
}

async function tableOf(call, { secrets, guesses, guess_first: guessFirst, extra }) {
  const outcomes = new Map();
  const indexOf = (outcome) => outcomes.get(outcome) ?? outcomes.set(outcome, outcomes.size).size - 1;
  const indexes = new Uint16Array(secrets.length * guesses.length);
  const results = new Branch();
  const fresh = Array.isArray(guesses[0]) ? (code) => code.slice() : (code) => code;
  const f = extra?.length ? (first, second) => call(first, second, ...extra) : call;
  let promise;
  // Calls from pair `at` on, and stops after one that gives a promise.
  const run = (at) => {
    for (; at < indexes.length; at++) {
      const secret = fresh(secrets[(at / guesses.length) | 0]);
      const guess = fresh(guesses[at % guesses.length]);
      try {
        const result = guessFirst ? f(guess, secret) : f(secret, guess);
        const branch = screen.text ? undefined : results.of(result);
        if (!branch && typeof result?.then === "function") {
          promise = result;
          break;
        }
        if (branch?.index < 0) branch.index = indexOf(returned(result));
        indexes[at] = branch ? branch.index : indexOf(returned(result));
      } catch (error) {
        indexes[at] = indexOf(raised(error));
      }
    }
    return at;
  };
  screen.text = "";
  for (let at = run(0); at < indexes.length; at = run(at + 1)) {
    indexes[at] = indexOf(await Promise.resolve(promise).then(returned).catch(raised));
  }
  const bytes = Buffer.from(indexes.buffer);
  if (require("node:os").endianness() === "BE") bytes.swap16();
  return `{"is":"table","outcomes":[${[...outcomes.keys()]}],"indexes":"${bytes.toString("base64")}"}`;
}

function answer(entry, request) {
  const { call, description } = entry;
  if (request.op === "describe" || !call) return JSON.stringify(description);
  screen.echo = request.op !== "pairs";
  switch (request.op) {
    case "pairs":
      return tableOf(call, request);
    case "document":
      return outcomeOf(() => call(JSON.parse(request.text)));
    case "start":
      return outcomeOf(async () => {
        let result;
        [result, entry.guess] = await call(request.secret);
        return result;
      });
    case "guess":
      if (entry.setGuess) entry.setGuess(request.guess);
      return outcomeOf(() => entry.guess(request.guess));
    default:
      return outcomeOf(() => call(...request));
  }
}

function read(chunk) {
  try {
    return fs.readSync(REQUESTS, chunk);
  } catch (error) {
    if (error.code === "EOF") return 0; // On Windows, the end of a pipe is an error.
    throw error;
  }
}

function* requests() {
  const chunk = Buffer.allocUnsafe(2 ** 18);
  let unfinished = Buffer.alloc(0);
  for (let size; (size = read(chunk)); ) {
    const bytes = Buffer.concat([unfinished, chunk.subarray(0, size)]);
    const end = bytes.lastIndexOf("\n") + 1;
    unfinished = bytes.subarray(end);
    for (const line of bytes.toString("utf8", 0, end).split("\n")) if (line) yield JSON.parse(line);
  }
}

function write(line) {
  for (let rest = Buffer.from(line + "\n"); rest.length; ) {
    rest = rest.subarray(fs.writeSync(REPLIES, rest));
  }
}

async function main() {
  standins.install(program.inner.length > 0 || program.scripts.length > 1);
  capturePrinting();
  process.argv.splice(1, Infinity, __filename);
  const entry = await load();
  standins.state.loading = false;
  for (const request of requests()) write(await answer(entry, request));
  exit(0);
}

main().catch((error) => {
  fs.writeSync(2, `${error?.stack}\n`);
  exit(1);
});
