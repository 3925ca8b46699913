// What a game expects around it: a web page, and a player who answers prompts.
"use strict";
const process = require("node:process");

// Ends a statement that waits for a player, or exits.
class Cut extends Error {}

const whenReady = []; // The handlers of DOMContentLoaded and its like.

// Stands in for the page: it swallows every use, and has no children to loop over.
const anything = new Proxy(function () {}, {
  get(_, name) {
    if (name === Symbol.toPrimitive) return () => "";
    if (name === Symbol.iterator) return function* () {};
    if (name === "hasChildNodes") return () => false;
    return /^(then|(first|last)(Element)?Child)$/.test(String(name)) ? undefined : anything;
  },
  set: () => true,
  construct: () => anything,
  apply(_, __, [first, second]) {
    const handler = first === "DOMContentLoaded" || first === "load" ? second : first;
    if (typeof handler === "function" && handler !== anything && whenReady.length < 100) {
      whenReady.push(handler);
    }
    return anything;
  },
});

function ask() {
  throw new Cut("it waits for input");
}

// Packages that only talk to a player.
const PLAYERS = { "prompt-sync": () => ask, "readline-sync": new Proxy({}, { get: () => ask }) };
const PAGE = `document navigator location localStorage sessionStorage alert addEventListener
  getComputedStyle matchMedia Audio Image HTMLElement customElements $ jQuery`;

function install() {
  process.exit = (status) => {
    throw new Cut(`it called process.exit(${status ?? ""})`);
  };
  for (const event of ["uncaughtException", "unhandledRejection"]) process.on(event, () => {});
  const names = { window: globalThis, prompt: ask, confirm: ask, requestAnimationFrame() {} };
  for (const name of PAGE.split(/\s+/)) names[name] = anything;
  for (const [name, value] of Object.entries(names)) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
}

const readyHandlers = () => [...whenReady, globalThis.onload].filter(Boolean);

module.exports = { Cut, PLAYERS, install, readyHandlers };
