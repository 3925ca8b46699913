// A console game on Node's readline: game.cjs SECRET [MILLISECONDS [HABITS]]
// It thinks that long about each guess. A line typed meanwhile is lost, as no question is open.
const { openSync } = require("node:fs");
const readline = require("node:readline/promises");
const { setTimeout: sleep } = require("node:timers/promises");
const { ReadStream } = require("node:tty");

const [secret, thinking, habits = ""] = process.argv.slice(2);
const has = (habit) => habits.split(",").includes(habit);
const symbols = has("letters") ? "BWRGYO" : "123456";
const turns = has("four-turns") ? 4 : has("endless") ? Infinity : 10;
const input = has("dev-tty") ? new ReadStream(openSync("/dev/tty")) : process.stdin;
const terminal = readline.createInterface({ input, output: process.stdout });
const count = (code, digit) => [...code].filter((other) => other === digit).length;

function pegs(black, white) {
  if (has("colours")) return `${"\x1b[31m●".repeat(black)}${"\x1b[37m●".repeat(white)}\x1b[0m`;
  if (!has("left-out")) return "B".repeat(black) + "W".repeat(white);
  return [black && `${black} black`, white && `${white} white`].filter(Boolean).join(", ");
}

async function play() {
  const rows = [];
  while (rows.length < turns) {
    const guess = await terminal.question(`Guess ${rows.length + 1}: `);
    const repeats = new Set(guess).size < 4;
    if (!new RegExp(`^[${symbols}]{4}$`).test(guess) || (has("no-repeats") && repeats)) {
      console.log("Invalid guess.");
      continue;
    }
    if (Number(thinking)) {
      console.log("Let me see");
      await sleep(Number(thinking));
    }
    const black = [...guess].filter((digit, place) => digit === secret[place]).length;
    const shared = [...symbols].map((d) => Math.min(count(secret, d), count(guess, d)));
    const white = shared.reduce((sum, n) => sum + n) - black;
    if (black === 4 && has("left-out")) return console.log("You win!");
    rows.unshift(`${guess}  ${pegs(black, white)}`);
    console.clear();
    if (has("legend")) console.log("B = right place, W = wrong place");
    console.log(rows.join("\n"));
    if (black === 4) return console.log("You win!");
  }
  console.log(`You lose. The code was ${secret}.`);
}

terminal.on("close", () => {
  if (has("crashes-at-end")) throw new Error("no more input");
});
play().then(() => terminal.close());
