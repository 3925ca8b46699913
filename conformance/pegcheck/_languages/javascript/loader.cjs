// Runs the files that rewriting.py has prepared, a step at a time, so that a statement which starts
// a game costs only itself. Loading is written as generators, which yield what they wait for.
"use strict";
const { createRequire } = require("node:module");
const path = require("node:path");
const process = require("node:process");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");
const { errorOf, placeOf, sourceLines } = require("./facts.cjs");
const standins = require("./standins.cjs");
const { Map, Object, Promise, clearTimeout, setTimeout } = globalThis;

const RUN_STEP = new vm.Script("__pegcheckStep()");

// The local variables that an entry asks for. Each is read once, so that none outlives its call.
const shown = new Map();
globalThis.locals = new Proxy(shown, {
  get(_, name) {
    const get = shown.get(name);
    if (!shown.delete(name)) throw new ReferenceError(`the call did not reach ${String(name)}`);
    return get();
  },
});

class Loader {
  stopped = [];
  #loaded = new Map();

  constructor(program) {
    this.program = program;
  }

  // The scope in which the entry is evaluated, and what its file exports.
  async load() {
    const { scripts, main, inner, units } = this.program;
    for (const key of scripts) await waiting(this.#file(key, scripts.length > 1));
    const file = this.#loaded.get(main);
    let scope = file;
    for (const block of inner) {
      const outer = scope;
      scope = this.#scope({ ...units[main], ...block }, file.require);
      outer.evaluate(block.code)(scope.helpers).call(standins.anything);
      await waiting(this.#steps(scope, false));
    }
    return { evaluate: scope.evaluate, exported: file.module.exports };
  }

  *#file(key, sharesGlobals = false) {
    if (this.#loaded.has(key)) return this.#loaded.get(key).module.exports;
    const unit = this.program.units[key];
    const require = (name) => notWaiting(this.#module(unit, name));
    const file = this.#scope(unit, Object.assign(require, createRequire(unit.path)));
    const module = (file.module = { exports: {} });
    this.#loaded.set(key, file);
    const given = [file.helpers, require, module, module.exports, unit.path, path.dirname(unit.path)];
    compile(unit)(...given).call(unit.is_module ? undefined : module.exports);
    for (const [name, variable] of Object.entries(unit.exports)) {
      define(module.exports, name, file.evaluate(`() => ${variable}`));
    }
    if (unit.is_module) Object.defineProperty(module.exports, "__esModule", { value: true });
    for (const name of sharesGlobals && !unit.is_module ? unit.names : []) {
      if (Object.getOwnPropertyDescriptor(globalThis, name)?.configurable === false) continue;
      const set = file.evaluate(`(__value) => { ${name} = __value; }`);
      define(globalThis, name, file.evaluate(`() => ${name}`), set);
    }
    yield* this.#link(unit, file);
    yield* this.#steps(file, true);
    return module.exports;
  }

  *#link(unit, file) {
    const modules = new Map();
    for (const [local, [from, name]] of Object.entries(unit.imports)) {
      let own; // An entry may assign to an imported name.
      const get = () => own ?? member(modules.get(from), name);
      define(file.helpers.imports, local, get, (value) => (own = value));
    }
    for (const name of unit.needs) modules.set(name, yield* this.#module(unit, name, true));
    for (const other of unit.exports_all_of.map((name) => modules.get(name))) {
      for (const name of Object.keys(other)) {
        if (!(name in file.module.exports)) define(file.module.exports, name, () => other[name]);
      }
    }
  }

  // One of the user's files, a package, or a stand-in for a package.
  *#module(unit, name, mayWait = false) {
    const own = unit.modules[name];
    if (Object.hasOwn(this.program.units, own)) return yield* this.#file(own);
    if (Object.hasOwn(standins.REPLACED, name)) return standins.REPLACED[name];
    const require = createRequire(unit.path);
    try {
      return require(own ?? name);
    } catch (error) {
      if (mayWait && /^ERR_REQUIRE_(ESM|ASYNC)/.test(error?.code)) {
        return yield import(pathToFileURL(require.resolve(name)).href);
      }
      if (standins.harmless(name)) return standins.harmless(name);
      const isMissing = error?.code === "MODULE_NOT_FOUND";
      const reason = isMissing ? new standins.MissingPackage(name) : error;
      this.stopped.push({ place: path.basename(unit.path), why: "raised", error: errorOf(reason) });
      return standins.missing(name);
    }
  }

  // What rewritten code calls `__pegcheck`, and what it hands over through that.
  #scope(unit, require) {
    const scope = { unit, require, steps: [] };
    scope.helpers = {
      anything: standins.anything,
      imports: Object.create(null),
      meta: { url: pathToFileURL(unit.path).href, dirname: path.dirname(unit.path), env: {} },
      scope: (evaluate) => (scope.evaluate = evaluate),
      step: (line, seconds, run) => scope.steps.push({ line, seconds, run }),
      show: (name, get) => shown.set(name, get),
      watch: (piece) => module.require("./watching.cjs").scorerOf(piece, `${unit.path}.way.json`),
      import: async (name) => {
        const found = await waiting(this.#module(unit, name, true));
        return found?.__esModule ? found : { default: found, ...found };
      },
      set constant(_) {
        throw new TypeError("Assignment to constant variable.");
      },
    };
    return scope;
  }

  *#steps({ unit, steps, helpers }, endsAtReturn) {
    for (const { line, seconds, run } of steps) {
      const place = placeOf(unit.path, line);
      if (this.program.skip.includes(place)) {
        this.stopped.push({ place, why: "overran" });
        continue;
      }
      try {
        globalThis.__pegcheckStep = run;
        let result = RUN_STEP.runInThisContext({ timeout: seconds * 1000, displayErrors: false });
        if (result instanceof Promise) result = yield within(seconds, result);
        if (result !== helpers && endsAtReturn) return;
      } catch (error) {
        if (error instanceof standins.Waited) this.stopped.push({ place, why: "waited" });
        else if (error?.code === TIMED_OUT) this.stopped.push({ place, why: "overran" });
        else this.stopped.push({ place, why: "raised", error: errorOf(error) });
      }
    }
  }
}

const TIMED_OUT = "ERR_SCRIPT_EXECUTION_TIMEOUT";

function compile(unit) {
  try {
    sourceLines.set(unit.path, unit.lines);
    return vm.runInThisContext(unit.code, { filename: unit.path });
  } catch (error) {
    const line = unit.error_line || error.stack.split("\n")[0].split(":").at(-1);
    throw Object.assign(error, { place: placeOf(unit.path, line) });
  }
}

function define(object, name, get, set) {
  Object.defineProperty(object, name, { get, set, enumerable: true, configurable: true });
}

function member(module, name) {
  if (name === "*") return module;
  const isModule = module?.__esModule === true || module?.[Symbol.toStringTag] === "Module";
  return name === "default" && !isModule ? module : module?.[name];
}

// A promise that nothing is left to settle waits for a player.
function within(seconds, promise) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject({ code: TIMED_OUT }), seconds * 1000).unref();
    const stalled = () => setImmediate(() => reject(new standins.Waited()));
    process.once("beforeExit", stalled);
    promise.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      process.off("beforeExit", stalled);
    });
  });
}

async function waiting(generator) {
  let step = generator.next();
  while (!step.done) {
    step = await step.value.then((value) => generator.next(value), (error) => generator.throw(error));
  }
  return step.value;
}

function notWaiting(generator) {
  let step = generator.next();
  while (!step.done) step = generator.throw(new Error("require() cannot wait for a top-level await"));
  return step.value;
}

module.exports = { Loader };
