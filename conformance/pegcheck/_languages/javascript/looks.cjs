// Finds the tiles in what runs left behind. A "trace" is one plain value there, by its path. The
// "look" of a tile is all the traces that follow its mark on words without repeated letters.
"use strict";
const { general, holdsUnknown, isByPosition, isUnknown, pathOf } = require("./unknowns.cjs");
const { Array, Error, Map, Object, Set, String } = globalThis;

const [ABSENT, MISPLACED, EXACT] = [0, 1, 2];
const MARKS = ["absent", "misplaced", "exact"];
const NOT_FOR_MARK = [
  /^(green|yellow|present|correct|🟩|🟨)$/i,
  /^(green|gr[ae]y|absent|correct|🟩)$/i,
  /^(yellow|gr[ae]y|absent|present|🟨)$/i,
];
const OF_KEYBOARD = /key(?!word|\b)|tecl|touche|tastatur|alphabet|‹›/i;
const TOKEN = /\x1b\[[\d;]*m|[#\p{L}\d]+|[^\s\p{P}]/gu;
const DEEPEST = 20; // An element of JSX takes two levels.

// A text may have a character for each tile, added to what was there. So may a row of green(letter).
function marksIn(value, run) {
  const characters = isUnknown(value) ? [] : [...value];
  if (characters.length > run.length && holdsUnknown(characters[0])) characters.shift();
  const shown = (character) => (holdsUnknown(character) ? general(run.spelled(character)) : character);
  return characters.length === run.length ? characters.map(shown) : [];
}

// Adds the traces of a run to `traces`. A text is split into its words.
function addTraces(run, prefix, traces) {
  function add(path, value, around) {
    if (isUnknown(value) && isByPosition(pathOf(value)) && !/‹|\)$/.test(pathOf(value))) {
      // What the tile had before counts as nothing, but a second look may hide the first.
      const [, attribute] = path.match(/\.(className|style)$/) ?? [];
      if (attribute && !pathOf(value).endsWith(attribute)) throw new Error("a tile has an unknown look");
    } else if (isUnknown(value) || typeof value === "string") {
      const text = holdsUnknown(value) ? run.spelled(value) : value;
      text.match(TOKEN)?.forEach((token, at) => traces.set(`${path}:${at}`, token));
      marksIn(value, run).forEach((mark, at) => traces.set(`${path}.${at}:`, mark));
    } else if (typeof value === "number" || typeof value === "boolean") {
      traces.set(`${path}:`, value);
    } else if (typeof value === "object" && value && around.length < DEEPEST && !around.includes(value)) {
      const items = Array.isArray(value) || value instanceof Set ? [...value] : undefined;
      for (const [key, item] of value instanceof Map ? value : Object.entries(items ?? value)) {
        add(run.pathTo(path, String(key)), item, [...around, value]);
      }
      const arePositions = items?.every(Number.isInteger) && new Set(items).size === items.length;
      for (const position of arePositions ? items : []) traces.set(`${path} has ${position}`, true);
    }
  }
  for (const [path, value] of run.written) add(prefix + path, value, []);
}

class Look {
  paths = [];
  #byMark = MARKS.map(() => []);

  // `marks` has this tile's right mark for each of `seen`, which has the traces of each pair.
  // With `mayMiss`, a misplaced letter may at times look absent.
  constructor(seen, marks, paths, mayMiss) {
    const groups = MARKS.map((_, mark) => seen.filter((_, pair) => marks[pair] === mark));
    for (const path of groups.every((group) => group.length) ? paths : []) {
      const values = groups.map(([first]) => first.get(path));
      const isMiss = (traces) => mayMiss && traces.get(path) === values[ABSENT];
      values[MISPLACED] = (groups[MISPLACED].find((each) => !isMiss(each)) ?? groups[ABSENT][0]).get(path);
      const follows = (group, mark) =>
        group.every((each) => each.get(path) === values[mark] || (mark === MISPLACED && isMiss(each)));
      if (values.some((value) => value !== values[ABSENT]) && groups.every(follows)) {
        this.paths.push(path);
        values.forEach((value, mark) => this.#byMark[mark].push(value));
      }
    }
  }

  get hasThree() {
    return new Set(this.#byMark.map(String)).size === MARKS.length;
  }

  // A game that gives an exact letter yellow is not right because it does so every time.
  get isPlausible() {
    const isOwn = (value) => this.#byMark.filter((values) => values.includes(value)).length === 1;
    const fits = (values, mark) => !values.some((value) => NOT_FOR_MARK[mark].test(value) && isOwn(value));
    const [absent, misplaced, exact] = this.#byMark.map(String);
    return exact !== absent && exact !== misplaced && this.#byMark.every(fits);
  }

  // A Fate of candidate.py. Only an absent letter may go without a sign, or with a class that the
  // style sheets lack. `styled` has the words of their classes.
  fate(styled) {
    const [absent, misplaced, exact] = this.#byMark;
    if ([misplaced, exact].some((values) => values.every((value) => value === undefined))) return "lost";
    const classes = (values) => values.filter((value, at) => value !== undefined && /\.className:/.test(this.paths[at]));
    const own = (values) => classes(values).filter((word) => this.#byMark.filter((all) => all.includes(word)).length === 1);
    const isStyled = (values) => own(values).some((word) => styled.includes(word));
    const lacksStyle = (values) => own(values).length > 0 && !isStyled(values);
    return [absent, misplaced, exact].some(isStyled) && [misplaced, exact].some(lacksStyle) ? "unstyled" : "handed on";
  }

  // Whether a text holds a word that only a misplaced letter's look has, such as "yellow".
  isOfMisplaced(text) {
    const others = [...this.#byMark[ABSENT], ...this.#byMark[EXACT]];
    return (text.match(TOKEN) ?? []).some((word) => this.#byMark[MISPLACED].includes(word) && !others.includes(word));
  }

  markIn(traces) {
    const values = this.paths.map((path) => traces.get(path));
    const mark = this.#byMark.findIndex((known) => known.every((value, at) => value === values[at]));
    const said = values.filter((value) => value !== undefined).join(" ");
    return MARKS[mark] ?? (said ? `a fourth look: ${said}` : MARKS[ABSENT]);
  }
}

// The look of each tile, and whether those tell the marks apart. With `shares`, coloured squares
// may be only a text to share, beside tiles that are right.
function learnLooks(pairs, seen, shares) {
  const isSquare = (path) => seen.some((traces) => /\p{So}/u.test(traces.get(path)));
  const all = [...new Set(seen.flatMap((traces) => [...traces.keys()]))]
    .filter((path) => !OF_KEYBOARD.test(path) && !(shares && isSquare(path)));
  // What is printed beside the tiles is mostly for debugging.
  const shown = all.filter((path) => !isPrinted(path));
  let [looks, isFollowed] = [[], false]; // Whether any trace follows a mark.
  for (const [paths, mayMiss] of [[shown, false], [all, false], [shown, true]]) {
    looks = pairs[0][0].map((_, at) => {
      const marks = pairs.map(([secret, guess]) => secret.includes(guess[at]) + (secret[at] === guess[at]));
      return new Look(seen, marks, paths, mayMiss);
    });
    isFollowed ||= looks.some((look) => look.paths.length);
    const hasThree = looks[mayMiss ? "some" : "every"]((look) => look.hasThree);
    if (hasThree && looks.every((look) => look.isPlausible)) return { looks, isFollowed, isRead: true };
  }
  return { looks, isFollowed, isRead: false };
}

// The colours and classes that vary from run to run, of all but what is named as a keyboard.
function paintedIn(seen) {
  const values = new Map();
  for (const [path, value] of seen.flatMap((traces) => [...traces]).filter(([path]) => isPaint(path))) {
    const place = path.replace(/‹.›/gu, "‹›");
    values.set(place, (values.get(place) ?? new Set()).add(value));
  }
  const isKey = (place) => /key|button|btn/i.test(place) || OF_KEYBOARD.test(place.replaceAll("‹›", ""));
  return [...values.keys()].filter((place) => values.get(place).size > 1 && !isKey(place));
}

const isPaint = (path) => /\.(className|style|dataset|data-|css)\b/.test(path);
const isPrinted = (path) => /^(\d )?console/.test(path);

module.exports = {
  ABSENT: MARKS[ABSENT], EXACT: MARKS[EXACT], OF_KEYBOARD, addTraces, isPaint, isPrinted, learnLooks, paintedIn,
};
