// Stand-ins for what a game expects around it: a web page, a player, and packages that draw.
"use strict";
const process = require("node:process");
const colors = require("./colors.cjs");
const { Error, Object, Promise, Proxy, String, Symbol } = globalThis;

class Waited extends Error {} // It tried to read input.

class Exited extends Error {
  constructor(status) {
    super(`it called process.exit(${status ?? ""})`);
    this.status = Number(status) | 0;
  }
}

class MissingPackage extends Error {
  constructor(name) {
    super(`Cannot find package '${name}'`);
    this.package = name;
  }
}

const LONGEST_PAUSE = 10_000; // Milliseconds. More is a hang.
const state = { loading: true };

const isClass = (value) =>
  typeof value === "function" && /^class\b/.test(Function.prototype.toString.call(value));

// An object that swallows every use, and has no children to loop over. `onUse` may throw.
function swallowing(onUse = () => {}) {
  const self = new Proxy(function () {}, {
    get(_, name) {
      onUse();
      if (name === Symbol.toPrimitive) return () => "";
      if (name === Symbol.iterator) return function* () {};
      if (name === "hasChildNodes") return () => false;
      return /^(then|toJSON|(first|last)(Element)?Child)$/.test(String(name)) ? undefined : self;
    },
    set: () => true,
    // A class that extends it keeps its own methods.
    construct: (_, __, made) => (onUse(), made === self ? self : Object.create(made.prototype)),
    // As a decorator, it leaves a class as it is.
    apply: (_, __, [first]) => (onUse(), isClass(first) ? first : self),
  });
  return self;
}

const anything = swallowing();

function ask() {
  throw new Waited();
}

const valueOf = (initial) => (typeof initial === "function" ? initial() : initial);
const hooks = {
  useState: (initial) => [valueOf(initial), () => {}],
  useReducer: (_, initial) => [initial, () => {}],
  useRef: (initial) => ({ current: initial ?? anything }),
  useMemo: valueOf,
  useCallback: (callback) => callback,
  Component: class {
    constructor(props) {
      this.props = props ?? {};
    }
    setState(change) {
      const changed = typeof change === "function" ? change(this.state, this.props) : change;
      this.state = { ...this.state, ...changed };
    }
  },
};
const react = new Proxy(hooks, {
  get: (_, name) => (name === "default" ? react : (hooks[name] ?? anything[name])),
});

// Vue's state, as plain values.
const same = (value) => value;
const box = (value) => ({ value });
const boxes = {
  ref: box,
  shallowRef: box,
  reactive: same,
  computed: (get) => ({ get value() { return get(); } }),
};
const vue = new Proxy(boxes, { get: (_, name) => boxes[name] ?? anything[name] });

// These replace a package even where it is installed.
const REPLACED = {
  "prompt-sync": () => ask,
  "readline-sync": new Proxy({}, { get: (_, name) => (name === "then" ? undefined : ask) }),
  react,
  vue,
  svelte: anything,
  "react-dom": anything,
  "react-dom/client": anything,
};
const NOT_CODE = /\.(css|scss|sass|less|svg|png|jpe?g|gif|webp|ico|mp3|wav|ogg|vue|svelte)(\?.*)?$/;

class GraphemeSplitter {
  splitGraphemes = (text) => [...text];
}

// For a package that only colours, draws or splits a word into its letters.
function harmless(name) {
  if (name === "grapheme-splitter") return GraphemeSplitter;
  return NOT_CODE.test(name) ? anything : colors.standIn(name, missing(name));
}

// Any other package that is missing lets the file load, and fails a call that uses it.
function missing(name) {
  return swallowing(() => {
    if (!state.loading) throw new MissingPackage(name);
  });
}

const PAGE = `document navigator location alert addEventListener
  getComputedStyle matchMedia XMLHttpRequest Audio Image HTMLElement customElements $ jQuery`;

// With `offline`, what a page would send to its server goes nowhere.
function install(offline) {
  colors.force();
  process.exit = (status) => {
    throw new Exited(status);
  };
  for (const event of ["uncaughtException", "unhandledRejection"]) process.on(event, () => {});
  const names = { window: globalThis, prompt: ask, confirm: ask, requestAnimationFrame() {} };
  for (const name of PAGE.split(/\s+/)) names[name] = anything;
  // Nothing is stored, as on a first visit. A win often parses the statistics that were.
  const storage = new Proxy(anything, { get: (_, name) => (name === "getItem" ? () => null : _) });
  Object.assign(names, { localStorage: storage, sessionStorage: storage });
  // `await new Promise((resolve) => setTimeout(resolve, 300))` only pauses for the player.
  const later = globalThis.setTimeout;
  const isResolver = (callback) => !callback?.name && String(callback).includes("[native code]");
  names.setTimeout = new Proxy(later, {
    apply: (_, __, [callback, wait, ...rest]) =>
      isResolver(callback) && wait <= LONGEST_PAUSE
        ? setImmediate(callback, ...rest)
        : later(callback, wait, ...rest),
  });
  if (offline) names.fetch = () => new Promise(() => {});
  for (const [name, value] of Object.entries(names)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  // What the compilers of Vue and Svelte give to a component's script.
  const macros = { defineProps: () => ({}), defineEmits: anything, $props: () => ({}) };
  Object.assign(globalThis, macros, { React: react, $state: same, $derived: same, $ref: same });
}

module.exports = {
  Waited, Exited, MissingPackage, REPLACED, anything, harmless, install, missing, state,
};
