// Stands in for the packages that colour text. A Wordle's marks may be just those colours.
"use strict";
const process = require("node:process");
const { inspect } = require("node:util");
const { Object, Proxy, String, parseInt } = globalThis;

const PACKAGES =
  /^(chalk|colors(\/safe)?|kleur(\/colors)?|picocolors|cli-color|ansi-colors|colorette|yoctocolors)$/;
const NAMES = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const NO_COLOR = /^(default|reset|bold|dim|italic|underline|strikethrough|blink|enable|visible)$/;

const fromHex = (hex) => {
  const digits = hex.replace("#", "").replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
  return digits.match(/../g).map((pair) => parseInt(pair, 16));
};
// What follows 38 or 48 in the code, from the arguments of chalk.hex and its like.
const BY_ARGUMENTS = new Map([
  ["hex", (hex) => [2, ...fromHex(hex)]],
  ["rgb", (...channels) => [2, ...channels]],
  ["ansi256", (index) => [5, index]],
  ["xterm", (index) => [5, index]],
]);

// The codes that start and end a style such as green or bgGreenBright.
function codesOf(style) {
  if (style === "inverse") return [7, 27];
  const name = style.toLowerCase().replace(/gr[ae]y/, "brightblack");
  const index = NAMES.indexOf(name.replace(/^bg|bright/g, ""));
  const shift = name.startsWith("bg") ? 10 : 0;
  return index < 0 ? undefined : [(name.includes("bright") ? 90 : 30) + index + shift, 39 + shift];
}

const painted = (text, [start, end]) => `\x1b[${start}m${text}\x1b[${end}m`;

// chalk.green.bold("a") and kleur.green().bold("a"). Any other member is one of `unknown`.
function chain(unknown, styles = []) {
  const self = new Proxy(function () {}, {
    get(_, name) {
      if (typeof name !== "string" || /^(then|__esModule)$/.test(name)) return undefined;
      if (NO_COLOR.test(name)) return self;
      if (codesOf(name)) return chain(unknown, [codesOf(name), ...styles]);
      const rest = BY_ARGUMENTS.get(name.toLowerCase().replace(/^bg/, ""));
      const first = name.startsWith("bg") ? 48 : 38;
      const codes = (given) => [[first, ...rest(...given)].join(";"), first + 1];
      return rest ? (...given) => chain(unknown, [codes(given), ...styles]) : unknown[name];
    },
    set: () => true,
    apply(_, __, texts) {
      if (texts.length === 0) return self;
      return styles.reduce(painted, texts[0]?.raw ? String.raw(...texts) : texts.join(" "));
    },
  });
  return self;
}

// The package `colors` also gives every string members, as in "a".bgGreen.
function extendStrings(paint) {
  const capital = (name) => name[0].toUpperCase() + name.slice(1);
  const inks = [...NAMES, "gray", "grey", ...NAMES.map((name) => `bright${capital(name)}`)];
  const others = ["bold", "dim", "italic", "underline", "inverse", "reset"];
  for (const name of [...inks, ...inks.map((ink) => `bg${capital(ink)}`), ...others]) {
    Object.defineProperty(String.prototype, name, {
      get() {
        return paint[name](String(this));
      },
      configurable: true,
    });
  }
}

// Undefined if the package is none of these.
function standIn(name, unknown) {
  if (!PACKAGES.test(name)) return undefined;
  const paint = chain(unknown);
  if (name === "colors") extendStrings(paint);
  return paint;
}

// An installed package gives no colours without a terminal, unless it is forced to.
function force() {
  delete process.env.NO_COLOR;
  Object.assign(process.env, { FORCE_COLOR: "3", COLORTERM: "truecolor", TERM: "xterm-256color" });
  // console.log would now colour numbers and lists too.
  for (const kind of Object.keys(inspect.styles)) delete inspect.styles[kind];
}

module.exports = { force, standIn };
