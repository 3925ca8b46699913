#include <stdio.h>
#include <stdlib.h>

int firsts(int *secret, int *guess) { return secret[0] * 10 + guess[0]; }

int spoils(int *secret, int *guess) {
    int result = firsts(secret, guess);
    secret[0] = guess[0] = 9;
    return result;
}

void prints(int *secret, int *guess) { printf("hello\n"); }

int crashes(int *secret, int *guess) {
    return secret[0] == 2 ? *(volatile int *)0 : firsts(secret, guess);
}

void quits(int *secret, int *guess) { exit(3); }
