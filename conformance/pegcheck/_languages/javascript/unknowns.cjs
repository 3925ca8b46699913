// Runs a piece of a game alone. Each name that it does not define is an "unknown": a stand-in that
// knows the path by which it was reached, as in `board.0.3.letter`, and keeps what is done to it.
// In a text, an unknown is one private character. In a path, a letter stands between ‹ and ›.
"use strict";
const { Array, Error, JSON, Map, Math, Object, Proxy, Set, String, Symbol } = globalThis;

const FIRST_PRIVATE = 0xe000;
const PRIVATE = /[\ue000-\uf8ff]/g;
const LONE_LETTER = /(?<![\p{L}\d])\p{L}(?![\p{L}\d])/gu;
const MOST_STEPS = 5000;
const SAME_TEXT = /^(to(Locale)?(Upper|Lower)Case|toString|trim|normalize|padEnd|join)$/;
const OF_LISTS = /^(forEach|map|flat|flatMap|filter|some|every|find|findIndex|reduce|entries|slice)$/;
const APPENDS = /^(push|append|appendChild|insertAdjacentHTML|log|write)$/;
const WAITS_FOR_EVENTS = /^(addEventListener|on|once|click|setInterval)$/;
const COMPARISONS = {
  "===": (a, b) => a === b,
  "==": (a, b) => a == b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

const paths = new WeakMap();
const pathOf = (value) => paths.get(value);
const isUnknown = (value) => paths.has(value);
const holdsUnknown = (value) => (typeof value === "string" ? value.search(PRIVATE) >= 0 : isUnknown(value));
// Such as Status.Correct or styles.green. It is truthy, and equal to no other.
const isConstant = (value) => /^([\w.]*\.)?[A-Z][A-Za-z_.]*$|^styles?\.\D+$/.test(pathOf(value) ?? "");
const isByLetter = (path) => path.includes("‹");
const isByPosition = (path) => /(?<!\d)\d\d?(?!\d)/.test(path);
// What the paths of all tiles, or of all keys, have in common.
const general = (path) => path.replace(/‹.›/gu, "‹›").replace(/\d+/g, "0");

// No other global is real, so a piece reaches no file, no network and no clock.
const passingUnknowns = (real) =>
  new Proxy(real, { apply: (_, __, given) => (isUnknown(given[0]) ? given[0] : real(...given)) });
const sized = (given) => (isUnknown(given[0]) && given.length === 1 ? Array(given[0].length) : Array(...given));
const GLOBALS = {
  Array: new Proxy(Array, { apply: (_, __, given) => sized(given), construct: (_, given) => sized(given) }),
  ...{ undefined, NaN, Infinity, Boolean, Error, Map, Object, RegExp, Set, Symbol, isNaN },
  String: passingUnknowns(String),
  Number: passingUnknowns(Number),
  parseInt: passingUnknowns(parseInt),
  structuredClone: passingUnknowns(structuredClone),
  JSON: { parse: passingUnknowns(JSON.parse), stringify: passingUnknowns(JSON.stringify) },
  Math: Object.create(Math, { random: { value: () => 0 } }),
};

// From the source of an expression to a function that gives its value in a run.
function compile(source) {
  const inner = `function (watch_, ${Object.keys(GLOBALS)}) { "use strict"; return (${source}\n); }`;
  const inScope = new Function("scope", `with (scope) return ${inner}`);
  const globals = Object.values(GLOBALS);
  return (run) => inScope(run.scope)(run, ...globals);
}

// A page gives back rgb(0, 128, 0) for a style that was set to #008000.
function asInBrowser(style) {
  const channels = typeof style === "string" && style.match(/^#(..)(..)(..)$/)?.slice(1);
  return channels ? `rgb(${channels.map((each) => parseInt(each, 16)).join(", ")})` : style;
}

// One run of a piece. What instrumenting.py writes calls it `watch_`.
class Run {
  comparisons = []; // Where two unknowns met: each {place, isSearch, paths}.
  indexes = new Set(); // The paths of the unknowns that may be a position.
  questions = []; // Each [path, text]: it asked whether an unknown is that text, or has that class.
  written = new Map(); // By path: what was assigned, appended, passed or returned.
  #unknowns = new Map();
  #inTexts = [];
  #counts = new Map();
  #callbacks = [];
  #lent = new Set(); // What an unknown function was given, and may have changed.
  #now = 0;
  #steps = 0;

  // `given` has real values by path, among them the `words`, once it is known where those go.
  // `assumed` says how each test of an unknown ends. The run adds those that it lacks.
  constructor(piece, length, given, assumed, words = []) {
    Object.assign(this, { piece, length, given: new Map(given), assumed, words });
    this.scope = this.#unknown("");
  }

  run() {
    this.written.set("returned", this.piece.main(this).call(this.scope));
    while (this.#callbacks.length) {
      const next = this.#callbacks.sort((a, b) => a.time - b.time).shift();
      this.#now = next.time;
      next.call();
    }
    return this;
  }

  // `wanted` is the end of a test that leads to the scoring, or null if the source does not tell.
  // A name with a capital that is tested as it stands, as Settings.easy, is no constant.
  test(value, wanted, isSetting) {
    this.#step();
    const isOpen = holdsUnknown(value) && (isSetting || !isConstant(value)) && (isUnknown(value) || !value[1]);
    return isOpen ? this.#assume(this.spelled(value), wanted) && value : value;
  }

  add(a, b) {
    const isSum = [a, b].some(isUnknown) && (typeof a === "number" || typeof b === "number");
    return isSum ? +a + +b : a + b;
  }

  compare(place, sign, a, b, wanted) {
    this.#step();
    [a, b] = [this.#orLength(a), this.#orLength(b)];
    if (!holdsUnknown(a) && !holdsUnknown(b)) return COMPARISONS[sign](a, b);
    const isEquality = sign[0] === "=";
    if (isEquality && (a === b || (isConstant(a) && isConstant(b)))) return a === b;
    this.#met(place, false, a, b);
    this.questions.push([this.spelled(a), this.spelled(b)]);
    for (const path of [a, b].map(pathOf)) if (this.piece.positions.includes(path)) this.indexes.add(path);
    // What was never set on a tile is empty.
    const isEmpty = isEquality && !(a && b) && this.words.length > 0 && isByPosition(this.spelled(a || b));
    return this.#assume(`${this.spelled(a)} ${sign} ${this.spelled(b)}`, wanted ?? isEmpty);
  }

  // For `whole.includes(item)` and its like, which would silently find no unknown.
  search(place, whole, verb, item, ...rest) {
    if (this.words.length && this.#lent.has(whole)) throw new Error("a list may have been changed");
    const items = whole?.[Symbol.iterator] ? [...whole] : [];
    for (const each of items) this.#met(place, true, each, item);
    if (isUnknown(whole)) return whole[verb](item, ...rest);
    const isOpen = (value) => holdsUnknown(value) && !isConstant(value);
    const isYesOrNo = verb === "includes" || verb === "has";
    if (this.words.length && isOpen(item) && !isYesOrNo) throw new Error("an unknown is sought");
    const mayHold = (isYesOrNo || verb === "indexOf") && !items.includes(item) && [item, ...items].some(isOpen);
    return mayHold ? this.#unknown(`${verb}(${this.spelled(item)})`) : whole?.[verb](item, ...rest);
  }

  // An unknown row is the first, and a tile's own position is that which it was found at.
  index(value) {
    value = this.#orLength(value);
    const path = pathOf(value);
    if (path === undefined || isByLetter(path) || isConstant(value)) return value;
    this.indexes.add(path);
    const [, position, name] = path.match(/\.(\d+)\.(\w+)$/) ?? [];
    if (this.piece.positions.includes(name)) return +position;
    const [secret, guess] = this.words; // After a win, a game may go through its earlier rows.
    if (position && secret !== guess) throw new Error(`${path} is a key`);
    return 0;
  }

  // Outside a module, `text[0] = "#"` does nothing, and raises no error.
  writable(value) {
    return typeof value === "string" && !this.piece.isModule ? {} : value;
  }

  choose(value, wanted) {
    return isUnknown(value) ? wanted : value;
  }

  // As it stands in a path.
  spelled(value) {
    if (typeof value !== "string") return pathOf(value) ?? (Object(value) === value ? "" : String(value));
    for (const word of this.words) value = value.replaceAll(word, "word").replaceAll(word.toUpperCase(), "word");
    const inText = (character) => this.#inTexts[character.charCodeAt(0) - FIRST_PRIVATE];
    return value.replace(LONE_LETTER, "‹$&›").replace(PRIVATE, inText);
  }

  pathTo(path, key) {
    const isPlain = /^\w\w+$|^\d$/.test(key) || this.piece.members.includes(key);
    return path ? `${path}.${isPlain ? key : this.spelled(key)}` : key;
  }

  // The length of a word, if it is an unknown that stands for that.
  #orLength(value) {
    const name = pathOf(value)?.match(/([\w$]+)(\.value|\.current|\(\))?$/)?.[1];
    return this.piece.lengths.includes(name) ? this.length : value;
  }

  #met(place, isSearch, ...values) {
    if (this.words.length || !values.every(holdsUnknown)) return;
    this.comparisons.push({ place, isSearch, paths: values.map((each) => this.spelled(each)) });
  }

  #assume(test, wanted) {
    const key = general(test);
    if (!this.assumed.has(key)) this.assumed.set(key, wanted ?? false);
    return this.assumed.get(key);
  }

  #step() {
    this.piece.steps++;
    if (this.#steps++ > MOST_STEPS) throw new Error("it does not end");
  }

  #count(path) {
    return this.#counts.set(path, (this.#counts.get(path) ?? -1) + 1).get(path);
  }

  // `name` is that of the member of `owner` which it is.
  #unknown(path, owner, name = "") {
    if (this.given.has(path)) return this.given.get(path);
    if (this.#unknowns.has(path)) return this.#unknowns.get(path);
    const self = new Proxy(function () {}.bind(), {
      has: () => true,
      get: (_, key) => (typeof key === "string" ? this.#member(self, key) : this.#conversion(self, key)),
      set: (_, key, value) => this.written.set(this.pathTo(path, key), name === "style" ? asInBrowser(value) : value),
      apply: (_, __, given) => this.#call(path, owner, name, given),
      construct: (_, given) => this.#made(path, given),
      // A copy, as by {...tile}, gets each member that the source names.
      ownKeys: () => this.piece.members,
      getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
    });
    paths.set(self, path);
    return this.#unknowns.set(path, self).get(path);
  }

  #member(owner, key) {
    const { constants } = this.piece;
    const path = this.pathTo(pathOf(owner), key);
    if (this.written.has(path)) return this.written.get(path);
    if (constants.has(path) && !this.given.has(path)) this.given.set(path, constants.get(path)(this));
    if (key === "length") return this.length;
    return key === "toJSON" ? undefined : this.#unknown(path, owner, key);
  }

  #items(list) {
    return Array.from({ length: this.length }, (_, index) => list[index]);
  }

  #conversion(self, symbol) {
    if (symbol === Symbol.iterator) return () => this.#items(self).values();
    if (symbol !== Symbol.toPrimitive) return undefined;
    const path = pathOf(self);
    return (hint) => {
      if (hint === "number" && isByLetter(path)) throw new Error("it counts with an unknown tally");
      const known = hint === "number" && !isConstant(this.#orLength(self)) && +this.index(self);
      if (hint === "number") return known || (this.#assume("the row is a later one") ? this.length : 0);
      if (!this.#inTexts.includes(path)) this.#inTexts.push(path);
      return String.fromCharCode(FIRST_PRIVATE + this.#inTexts.indexOf(path));
    };
  }

  // Two new tiles are two, even with one letter.
  #made(maker, given) {
    const path = `${maker}.${this.#count(maker)}`;
    this.written.set(`${path}[]`, given);
    return this.#unknown(path);
  }

  // An unknown acts as a helper of the game, a text, a list or an element, by what is asked of it.
  #call(path, owner, name, given) {
    this.#step();
    const [first, second] = given;
    if (this.piece.helpers.has(name)) return this.piece.helpers.get(name)(this).apply(owner, given);
    if (name === "useMemo") return first();
    if (name === "useCallback") return first;
    if (name.startsWith("create")) return this.#made(path, given);
    if (owner === this.scope) return this.#record(path, name, given);
    if (SAME_TEXT.test(name)) return owner;
    if (name === "split") return this.#items(owner);
    if (name === "splitGraphemes") return [...first];
    if (/^(charAt|at|item|substring|substr)$/.test(name)) return owner[this.index(first)];
    if (OF_LISTS.test(name)) {
      const found = this.#items(owner)[name](...given);
      const mayBeText = name === "slice" && !this.words.length && found.length % this.length;
      if (mayBeText) return this.#unknown(`${path}(${given.map(Number)})`);
      return name === "find" ? (found ?? this.#unknown(`${path}(‹›)`)) : found;
    }
    if (APPENDS.test(name)) return void (owner[this.#count(path)] = second === undefined ? first : given);
    const attribute = first === "class" ? "className" : first;
    if (name === "getAttribute") return owner[attribute];
    if (name === "setAttribute") return void (owner[attribute] = second);
    if (/^(querySelector|getElementsByClassName)/.test(name)) this.questions.push(["", this.spelled(first)]);
    const [, element, verb] = path.match(/^(.*)\.(?:classList\.|(?=\w+Class$))([a-z]+)(Class)?$/) ?? [];
    return element ? this.#onClasses(`${element}.className`, verb, given) : this.#record(path, name, given);
  }

  #onClasses(path, verb, [first, ...rest]) {
    const names = new Set(String(this.written.get(path) ?? "").split(" "));
    if (/contains|has|replace/.test(verb)) this.questions.push([path, this.spelled(first)]);
    if (verb === "contains" || verb === "has") return names.has(String(first));
    if (verb === "replace" && !names.has(String(first))) return false;
    if (verb === "toggle") [verb, rest] = [(rest[0] ?? !names.has(first)) ? "add" : "remove", []];
    names[verb === "add" ? "add" : "delete"](String(first));
    for (const each of rest) names[verb === "remove" ? "delete" : "add"](String(each));
    return Boolean(this.written.set(path, [...names].sort().join(" ").trim()));
  }

  // A later call replaces an earlier one for the same tile, key, action or part of the state.
  #record(path, name, given) {
    const spelled = (values) => values.map((each) => this.spelled(each));
    const callback = given.find((each) => typeof each === "function" && !isUnknown(each));
    if (typeof given[0] === "object" && !/^set[A-Z]/.test(name)) this.#lent.add(given[0]);
    if (callback && !WAITS_FOR_EVENTS.test(name)) {
      this.#later(path, name, callback, (name === "setTimeout" && +given[1]) || 0);
    } else {
      // Of several arguments the last is the mark, unless a text comes first.
      const subjects = given[1] === undefined || typeof given[0] === "string" ? given : given.slice(0, -1);
      const tiles = subjects.filter((each) => typeof each === "number" || (isUnknown(each) && !isConstant(each)));
      const keys = tiles.length ? tiles : given.slice(0, -1).filter((each) => typeof each === "string");
      const members = given[0]?.constructor === Object ? [given[0].type, ...Object.keys(given[0])] : [];
      this.written.set(`${path}[${spelled([...keys, ...members])}]`, given);
    }
    return this.#unknown(`${path}(${spelled(given)})`);
  }

  // React's setBoard((old) => ...) gets what was last set, or else `board`.
  #later(path, name, callback, delay) {
    const state = name.match(/^set([A-Z])(.*)/);
    const first = () => (state ? this.scope[state[1].toLowerCase() + state[2]] : this.#unknown(`${path}(given)`));
    const last = () => state && this.written.get(`${path}[]`)?.[0];
    const call = () => this.written.set(`${path}[]`, [callback(last() ?? first())]);
    this.#callbacks.push({ time: this.#now + delay, call });
  }
}

module.exports = { Run, compile, general, holdsUnknown, isByLetter, isByPosition, isUnknown, pathOf };
