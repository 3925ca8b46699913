import sys


def firsts(secret, guess):
    return secret[0] * 10 + guess[0]


def spoils(secret, guess):
    result = firsts(secret, guess)
    secret[0] = guess[0] = 9
    return result


def prints(secret, guess):
    print("hello")


def crashes(secret, guess):
    return secret[99] if secret[0] == 2 else firsts(secret, guess)


def quits(secret, guess):
    sys.exit(3)


class Counter:
    def __init__(self, secret):
        self.total = secret[0]

    def add(self, guess):
        self.total += guess[0]
        return self.total
