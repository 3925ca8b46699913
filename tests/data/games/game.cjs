// A console game on Node's readline: game.cjs SECRET [MILLISECONDS]
// It thinks that long about each guess. A line typed meanwhile is lost, as no question is open.
const readline = require("node:readline/promises");
const { setTimeout: sleep } = require("node:timers/promises");

const [secret, thinking] = process.argv.slice(2);
const terminal = readline.createInterface({ input: process.stdin, output: process.stdout });
const count = (code, digit) => [...code].filter((other) => other === digit).length;

async function play() {
  const rows = [];
  while (rows.length < 10) {
    const guess = await terminal.question(`Guess ${rows.length + 1}: `);
    if (!/^[1-6]{4}$/.test(guess)) {
      console.log("Invalid guess.");
      continue;
    }
    if (thinking) {
      console.log("Let me see");
      await sleep(Number(thinking));
    }
    const black = [...guess].filter((digit, place) => digit === secret[place]).length;
    const shared = [..."123456"].map((d) => Math.min(count(secret, d), count(guess, d)));
    const white = shared.reduce((sum, n) => sum + n) - black;
    rows.unshift(`${guess}  ${"B".repeat(black)}${"W".repeat(white)}`);
    console.clear();
    console.log(rows.join("\n"));
    if (black === 4) return console.log("You win!");
  }
  console.log(`You lose. The code was ${secret}.`);
}

play().then(() => terminal.close());
