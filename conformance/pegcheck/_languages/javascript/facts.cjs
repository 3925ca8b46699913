// Results and exceptions, described as JSON.
"use strict";
const path = require("node:path");
const { MissingPackage } = require("./standins.cjs");
const { Array, ArrayBuffer, Buffer, Error, JSON, Map, Object, Set, String } = globalThis;

// A text that was cut may end in half a character, which is not JSON.
const wellFormed = (text) => Buffer.from(text).toString();

function plain(_, value) {
  if (typeof value === "symbol") return value.description;
  if (typeof value === "bigint") return Number(value);
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set || ArrayBuffer.isView(value)) return Array.from(value);
  const prototype = Object.getPrototypeOf(value);
  if (!prototype || prototype === Object.prototype) return value;
  const inherited = Object.entries(Object.getOwnPropertyDescriptors(prototype));
  const getters = inherited.filter(([, member]) => member.get).map(([key]) => [key, value[key]]);
  return { ...value, ...Object.fromEntries(getters) };
}

const jsonOf = (value) => JSON.stringify(value, plain) ?? "null";

const ENGINE_RANGE_ERROR = /^(Invalid (array length|string length|count value)|Maximum call stack)/;

// For each file that was loaded: if it was compiled, the line in its source of each line.
const sourceLines = new Map();
const placeOf = (file, line) => `${path.basename(file)}:${sourceLines.get(file)?.[line - 1] ?? line}`;

// The innermost line of the user's code.
function placeIn(stack) {
  const frames = [...stack.matchAll(/^ +at (?:.*? \()?((?:\/|\w:).*):(\d+):\d+\)?$/gm)];
  const isUsers = ([, file]) => !file.startsWith(__dirname) && !file.includes("node_modules");
  const [, file = "", line] = frames.find(isUsers) ?? [];
  return sourceLines.has(file) || /\.[cm]?js$/.test(file) ? placeOf(file, line) : "";
}

function errorOf(error) {
  if (!(error instanceof Error)) return { message: wellFormed(jsonOf(error).slice(0, 500)) };
  const classes = [];
  for (let kind = error.constructor; kind?.name; kind = Object.getPrototypeOf(kind)) {
    classes.push(kind.name);
  }
  const message = wellFormed(String(error.message).split("\n")[0].slice(0, 500));
  const place = typeof error.place === "string" ? error.place : placeIn(String(error.stack));
  const facts = { classes, message, place, by_mistake: ENGINE_RANGE_ERROR.test(message) };
  if (error instanceof MissingPackage) {
    return { ...facts, classes: ["Error"], kind: "missing-package", name: error.package };
  }
  if (error instanceof ReferenceError) {
    return { ...facts, kind: "missing-name", name: message.match(/^(\S+) is not defined/)?.[1] ?? "" };
  }
  if (error instanceof SyntaxError) return { ...facts, kind: "syntax" };
  return { ...facts, kind: error instanceof TypeError ? "wrong-type" : "other" };
}

module.exports = { errorOf, jsonOf, placeOf, sourceLines, wellFormed };
