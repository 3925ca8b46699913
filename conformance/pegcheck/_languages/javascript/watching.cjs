// Makes a scorer of a piece of a Wordle, by running it among unknowns and watching what it does.
// 1. With no words at all, two sets of unknowns meet in a comparison. Those are the letters.
// 2. With words that have no repeats, what follows the mark of a position is that tile's look.
// 3. Each guess about the rest of the game is then made the other way, which must not change the marks.
"use strict";
const fs = require("node:fs");
const { ABSENT, EXACT, OF_KEYBOARD, addTraces, isPaint, isPrinted, learnLooks, paintedIn } = require("./looks.cjs");
const { Run, compile, general, isByLetter } = require("./unknowns.cjs");
const { Array, Error, JSON, Map, Object, Set, String } = globalThis;

const PAIRS = 28; // With fewer, some trace follows a mark by chance.
const MOST_STEPS = 100_000; // For the whole search, which then takes about a second.
const WHOLE_GUESS = /^((?:\w+\.)*(?:current|user)?guess(?:ed)?(?:word)?)\.0$/i;
const countOf = (letter, letters) => letters.filter((each) => each === letter).length;
const areSame = (one, other) => String(one) === String(other);

// Seeded pairs of a secret and a guess. The `plain` have no repeats, and none is a win.
function pairsOf(length) {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  const draw = (pool, count) => Array.from({ length: count }, () => pool.splice(below(pool.length), 1)[0]);
  const plain = Array.from({ length: PAIRS }, () => {
    const letters = draw([..."abcdefghijklmnopqrstuvwxyz"], length + 2);
    const secret = letters.slice(0, length);
    const kept = draw([...secret], below(length - 1));
    const others = letters.filter((letter) => !kept.includes(letter));
    return [secret, secret.map((letter) => (kept.includes(letter) ? letter : draw(others, 1)[0]))];
  }).filter((pair) => !areSame(...pair));
  const word = () => Array.from({ length }, () => "aelst"[below(3) + below(3)]);
  const repeating = Array.from({ length: PAIRS / 2 }, () => [word(), word()]).filter((pair) => !areSame(...pair));
  return { plain, repeating, win: [plain[0][0], plain[0][0]] };
}

// One way to give a piece its words, with what is assumed of the rest of the game. In `inputs`:
//   secret, guess  the `paths` of its letters, its `form` if it is given whole, and `isUpper`
//   position       the path of the position, if the piece marks one tile
//   copy           the path of the guess as a text, if the piece reads that as well
class Way {
  looks = [];
  isRead = false; // Whether its looks tell the three marks apart.
  #questions = new Map();
  #seen = []; // The traces of each plain pair.

  constructor(piece, pairs, inputs, assumed) {
    Object.assign(this, { piece, pairs, inputs, assumed: new Map(assumed) });
    const { plain, repeating, win } = pairs;
    const traces = (some) => some.map((pair) => this.#traces(...pair));
    try {
      const few = plain.slice(0, PAIRS / 3); // These rule most ways out.
      const seen = traces(few);
      if (!learnLooks(few, seen, piece.shares).isFollowed) return;
      seen.push(...traces(plain.slice(few.length)));
      Object.assign(this, learnLooks(plain, seen, piece.shares));
      if (!this.isRead) return;
      this.#seen = seen;
      this.#requireNoOtherLook(seen, traces(repeating));
      // A win often takes a way of its own, which the stand-ins may spoil.
      if (this.marks(...win).some((mark) => mark !== EXACT)) throw new Error("it marks a win in another way");
      this.onRepeats = String(repeating.map((pair) => this.marks(...pair)));
    } catch (error) {
      Object.assign(this, { looks: [], isRead: false, error });
    }
  }

  marks(secret, guess) {
    const traces = this.#traces(secret, guess);
    const marks = this.looks.map((look) => look.markIn(traces));
    const isUnmarkedWin = areSame(secret, guess) && marks.every((mark) => mark === marks[0]);
    return isUnmarkedWin ? marks.fill(EXACT) : marks;
  }

  flipped(test) {
    return new Way(this.piece, this.pairs, this.inputs, [...this.assumed, [test, !this.assumed.get(test)]]);
  }

  // Whether it marks a letter more often than the secret has it, and something unseen may take that
  // back: other code that counts letters, or its own, which seeks the yellow tiles by another path.
  get mayBeCorrected() {
    const isOther = (path) => !this.#isLook(path) && !isByLetter(path) && !OF_KEYBOARD.test(path);
    const seeksYellow = ([path, text]) => isOther(path) && this.looks[0].isOfMisplaced(text);
    return (this.piece.mayBePart || [...this.#questions.values()].some(seeksYellow)) && this.#marksTooMany;
  }

  // Whether it marks one tile, and its game may hand it the secret with letters crossed out.
  get mayGetMaskedSecret() {
    const [name] = this.inputs.secret.paths[0].match(/[\w$]+(?=(\.value|\.current)?\.0$)/) ?? [];
    return Boolean(this.inputs.position) && this.piece.masked.includes(name);
  }

  // Whether the player may see other marks than those that it stores: painted by letter, or printed.
  get mayShowOthers() {
    const printed = this.#seen.map((traces) => new Map([...traces].filter(([path]) => isPrinted(path))));
    const { looks, isRead } = learnLooks(this.pairs.plain, printed, this.piece.shares);
    const shown = (traces) => looks.map((look) => look.markIn(traces));
    const differs = (pair) => !areSame(shown(this.#traces(...pair)), this.marks(...pair));
    if (isRead && !this.#isPainted && this.pairs.repeating.some(differs)) return true;
    return this.#mayBeTiles(paintedIn(this.#seen).filter(isByLetter));
  }

  get #isPainted() {
    return this.looks[0].paths.some(isPaint);
  }

  get #marksTooMany() {
    return this.pairs.repeating.some(([secret, guess]) => {
      const marked = this.marks(secret, guess).flatMap((mark, at) => (mark === ABSENT ? [] : guess[at]));
      return marked.some((letter) => countOf(letter, marked) > countOf(letter, secret));
    });
  }

  // What a letter picks is taken for a key only beside tiles that are painted by position. Marks
  // that are too many are wrong either way.
  #mayBeTiles(places) {
    return places.some((place) => !this.#isPainted || /tile|cell|grid|board/i.test(place)) && !this.#marksTooMany;
  }

  // Whether the marks hang on how this test ends. It may switch them all off, as for a row that is
  // not submitted, unless it asks about a letter, as a tally does.
  hangsOn(test) {
    const isOfLetter = isByLetter(test) && !test.endsWith("find(‹›)");
    if (!isOfLetter && this.#isLook(test)) return false; // A new tile has no mark.
    const other = this.flipped(test);
    const own = isOfLetter && paintedIn(this.#seen);
    if (own && this.#mayBeTiles(paintedIn(other.#seen).filter((place) => !own.includes(place)))) return true;
    if (other.isRead) return other.onRepeats !== this.onRepeats;
    return isOfLetter || (other.looks.length > 0 && other.looks.every((look) => look.paths.length));
  }

  // Whether a path or a test names the place where a tile keeps its look.
  #isLook(text) {
    const places = this.looks[0].paths.map((path) => general(path).replace(/^0 |:0?$/g, ""));
    return places.some((place) => ` ${general(text)} `.includes(` ${place} `));
  }

  #traces(secret, guess) {
    const { inputs } = this;
    const traces = new Map();
    for (const at of inputs.position ? secret.keys() : [0]) {
      const given = new Map([...valuesOf(inputs.secret, secret, at), ...valuesOf(inputs.guess, guess, at)]);
      if (inputs.position) given.set(inputs.position, at);
      if (inputs.copy) given.set(inputs.copy, cased(inputs.guess, guess).join(""));
      const run = new Run(this.piece, secret.length, given, this.assumed, [secret.join(""), guess.join("")]).run();
      const path = inputs.secret.paths[0].slice(0, -2);
      const left = inputs.secret.form ? [...(run.written.get(path) ?? given.get(path))] : secret;
      this.spoilsSecret = !areSame(secret, guess) && !areSame(String(left).toLowerCase(), secret);
      if (this.spoilsSecret) throw new Error("the next guess would meet another secret");
      for (const each of run.questions) this.#questions.set(String(each), each);
      addTraces(run, inputs.position ? `${at} ` : "", traces);
    }
    return traces;
  }

  // What a tile gets only when letters repeat may be the correction of its mark.
  #requireNoOtherLook(seen, onRepeats) {
    const tiles = this.looks[0].paths.map((path) => general(path).replace(/:.*/, "").replace(/(?<=0)\D*$/, ""));
    const isOfTile = (path) => /\d.*\.(className|style|dataset)\b/.test(path) || tiles.some((tile) => general(path).startsWith(tile));
    for (const [path, value] of onRepeats.flatMap((traces) => [...traces])) {
      const usual = seen[0].get(path);
      if (value === usual || !isOfTile(path) || isByLetter(path) || isPrinted(path)) continue;
      if (seen.every((traces) => traces.get(path) === usual)) throw new Error(`${path} is set only on repeats`);
    }
  }
}

const cased = ({ isUpper }, letters) => letters.map((letter) => (isUpper ? letter.toUpperCase() : letter));

// Each [path, value] for a word. A board may hold the guess in each row, and a tile has one letter.
function valuesOf(input, word, at) {
  const { paths, form } = input;
  const letters = cased(input, word);
  if (!form) return paths.map((path, n) => [path, letters[paths[1] ? n % word.length : at]]);
  const firsts = paths.filter((_, n) => n % word.length === 0);
  return firsts.map((path) => [path.slice(0, -2), form === "text" ? letters.join("") : [...letters]]);
}

// For each place in these runs, in both orders: the paths of the unknowns on its two sides.
function meetings(runs) {
  const places = new Map();
  const all = runs.flatMap((run) => run.comparisons).sort((a, b) => a.isSearch - b.isSearch);
  for (const { place, isSearch, paths } of all) {
    if (!places.has(place)) places.set(place, { isSearch, sides: [new Set(), new Set()] });
    paths.forEach((path, side) => places.get(place).sides[side].add(path));
  }
  const sorted = (paths) => [...paths].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return [...places.values()].flatMap(({ isSearch, sides }) => {
    const [one, other] = sides.map(sorted);
    return [{ secret: one, guess: other, isSearch }, { secret: other, guess: one, isSearch }];
  });
}

// Where the words may go: each {secret, guess, position, copy}, as the `inputs` of a Way.
function placesOf(piece, length, assumed) {
  function tried(given) {
    const run = new Run(piece, length, given, assumed);
    try {
      run.run();
    } catch {} // It has no real words to work with.
    return run;
  }
  const names = (paths, kind) => (paths[0].match(/[\w$]+/g) ?? []).some((name) => piece[kind].includes(name));
  const isOnly = (paths, kind, other) => names(paths, kind) && !names(paths, other);
  const isWord = (paths) => paths.length % length === 0;
  const met = (run) => run.comparisons.map(({ paths }) => paths);
  const first = tried([]);
  const copies = first.comparisons.flatMap(({ paths }) => paths.map((path) => WHOLE_GUESS.exec(path)?.[1]));
  const found = new Map();
  for (const position of [undefined, ...first.indexes]) {
    const runs = position ? Array.from({ length }, (_, at) => tried([[position, at]])) : [first];
    for (const { secret, guess, isSearch } of meetings(runs)) {
      const isSwapped = isOnly(secret, "guesses", "secrets") && isOnly(guess, "secrets", "guesses");
      // In `typed === answers[day]`, whole words are compared.
      const isAtPosition = position && !isSearch && names([position], "positions") && !names(guess, "wholeWords");
      const isLetter = position && !guess[1] && !names(secret, "lists") && (isAtPosition || names(guess, "letters"));
      const copy = copies.find((path) => path && ![secret, guess].some((paths) => paths[0].startsWith(path)));
      const key = String([secret, guess, position && !areSame(met(runs[0]), met(runs[1])) ? position : ""]);
      const isRow = isWord(guess) && !(position && isSearch);
      if (isWord(secret) && (isRow || isLetter) && secret[0] !== guess[0] && !isSwapped && !found.has(key)) {
        found.set(key, { secret: { paths: secret }, guess: { paths: guess }, position, copy });
      }
    }
  }
  const fit = ({ secret, guess }) => isOnly(secret.paths, "secrets", "guesses") + !names(guess.paths, "secrets");
  return [...found.values()].sort((a, b) => fit(b) - fit(a));
}

// A word may be a text or a list, in small letters or in capitals.
function* inEachSpelling(piece, pairs, inputs, assumed) {
  const [secrets, guesses] = [inputs.secret, inputs.guess].map(({ paths }) => {
    const isWhole = paths[1] && paths.every((path, n) => path.endsWith(`.${n % pairs.win[0].length}`));
    const isList = piece.arrays.includes(paths[0].match(/(\w+)(\.value|\.current)?\.0$/)?.[1]);
    const forms = !isWhole ? [""] : isList ? ["list"] : ["text", "list"];
    return forms.flatMap((form) => [false, true].map((isUpper) => ({ paths, form, isUpper })));
  });
  for (const secret of secrets) {
    for (const guess of guesses) yield new Way(piece, pairs, { ...inputs, secret, guess }, assumed);
  }
}

// The tests end as the source suggests. If no letters meet then, one test ends the other way, and
// after it each one that this brings to light.
function firstPlaces(piece, length) {
  const [waiting, known] = [[[]], new Set()];
  for (const flips of waiting) {
    const assumed = new Map(flips);
    const places = placesOf(piece, length, assumed);
    if (places.length) return { places, flips };
    if (piece.steps > MOST_STEPS) break;
    for (const [test, end] of assumed) {
      if (!known.has(test)) waiting.push([...flips, [test, !end]]);
      known.add(test);
    }
  }
  return { places: [] };
}

// If no spelling gives marks, one more test ends the other way.
function* waysOf(piece, length) {
  const { places, flips } = firstPlaces(piece, length);
  const [pairs, ways] = [pairsOf(length), []];
  for (const place of places) {
    for (const way of inEachSpelling(piece, pairs, place, flips)) {
      ways.push(way);
      yield way;
    }
  }
  const inOneCase = ways.filter(({ inputs }) => inputs.secret.isUpper === inputs.guess.isUpper);
  for (const way of inOneCase.sort((a, b) => !b.error - !a.error)) {
    for (const test of way.assumed.keys()) yield way.flipped(test);
  }
}

function trustedWay(piece, length) {
  piece.steps = 0;
  for (const way of waysOf(piece, length)) {
    if (!way.isRead && piece.steps > MOST_STEPS) break;
    if (!way.isRead) continue;
    const open = [...way.assumed.keys()].find((test) => way.hangsOn(test));
    if (open) throw new Error(`its marks hang on ${open}`);
    for (const other of inEachSpelling(piece, way.pairs, way.inputs, way.assumed)) {
      const differs = other.isRead ? other.onRepeats !== way.onRepeats : other.spoilsSecret;
      if (differs) throw new Error("nothing shows how a word is kept, and its marks hang on that");
    }
    if (way.mayBeCorrected || way.mayGetMaskedSecret) throw new Error("its marks may be corrected elsewhere");
    if (way.mayShowOthers) throw new Error("it may show other marks than it stores");
    return way;
  }
  throw new Error("nothing that it does follows the marks");
}

// One check starts many processes. The first searches, and leaves what it found in `file`.
function rememberedWay(piece, length, file) {
  if (fs.existsSync(file)) return new Way(piece, pairsOf(length), ...JSON.parse(fs.readFileSync(file, "utf8")));
  const way = trustedWay(piece, length);
  fs.writeFileSync(file, JSON.stringify([way.inputs, [...way.assumed]]));
  return way;
}

// `written` is what lifting/pieces.py wrote. This raises if the piece gives no marks to trust.
function scorerOf(written, file) {
  const all = (sources) => new Map(Object.entries(sources).map(([name, source]) => [name, compile(source)]));
  const { main, helpers, constants, length } = written;
  const piece = { ...written, main: compile(main), helpers: all(helpers), constants: all(constants) };
  const ways = { [length]: file ? rememberedWay(piece, length, file) : trustedWay(piece, length) };
  const letters = (word) => [...word].map((letter) => String(letter).toLowerCase());
  return (secret, guess) => {
    if (!guess.length) return ways[length].looks[0].fate(piece.styled);
    ways[secret.length] ??= trustedWay(piece, secret.length);
    return ways[secret.length].marks(letters(secret), letters(guess));
  };
}

module.exports = { scorerOf };
