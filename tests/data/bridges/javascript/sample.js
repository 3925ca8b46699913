const firsts = (secret, guess) => secret[0] * 10 + guess[0];

function spoils(secret, guess) {
  const result = firsts(secret, guess);
  secret[0] = guess[0] = 9;
  return result;
}

const prints = (secret, guess) => console.log("hello");
const crashes = (secret, guess) => (secret[0] === 2 ? secret[99].first : firsts(secret, guess));
const quits = (secret, guess) => process.exit(3);

class Counter {
  constructor(secret) {
    this.total = secret[0];
  }

  add(guess) {
    return (this.total += guess[0]);
  }
}
