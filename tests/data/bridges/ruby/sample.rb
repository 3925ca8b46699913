def firsts(secret, guess)
  secret[0] * 10 + guess[0]
end

def spoils(secret, guess)
  firsts(secret, guess).tap { secret[0] = guess[0] = 9 }
end

def prints(secret, guess)
  puts "hello"
end

def crashes(secret, guess)
  secret[0] == 2 ? nil + 1 : firsts(secret, guess)
end

def quits(secret, guess)
  exit 3
end

class Counter
  def initialize(secret)
    @total = secret[0]
  end

  def add(guess)
    @total += guess[0]
  end
end
