// A fast, right `feedback` scorer, so that a benchmark times the runner and not its target.
//
// It validates nothing. Inputs must be valid, with integers in plain digits and members in the
// order secretCode, guessedCode, symbolCount.
//
//     cc -O2 -o fast_scorer benchmarks/fast_scorer.c
//     pegcheck run --no-validation -- ./fast_scorer

#include <stdio.h>
#include <string.h>

enum { MAX_LENGTH = 128, MAX_SYMBOLS = 100 };

// Reads the next array, moves the cursor past it, and returns its length.
static int read_code(const char **cursor, int code[]) {
    const char *at = strchr(*cursor, '[');
    int length = 0;
    while (*at != ']') {
        if (*at < '0' || *at > '9') {
            at++;
            continue;
        }
        int symbol = 0;
        while (*at >= '0' && *at <= '9') symbol = 10 * symbol + (*at++ - '0');
        code[length++] = symbol;
    }
    *cursor = at;
    return length;
}

int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        const char *cursor = line;
        int secret[MAX_LENGTH], guess[MAX_LENGTH], spare[MAX_SYMBOLS] = {0};
        int length = read_code(&cursor, secret);
        read_code(&cursor, guess);

        for (int i = 0; i < length; i++) spare[secret[i]] += secret[i] != guess[i];

        char marks[2 * MAX_LENGTH]; // already as text, since a printf per mark is slow
        int black = 0, white = 0;
        for (int i = 0; i < length; i++) {
            int exact = guess[i] == secret[i];
            int misplaced = !exact && spare[guess[i]] > 0;
#ifndef FAULTY // With -DFAULTY it has the fault leftovers-not-consumed.
            spare[guess[i]] -= misplaced;
#endif
            black += exact;
            white += misplaced;
            marks[2 * i] = (char)('0' + 2 * exact + misplaced);
            marks[2 * i + 1] = ',';
        }
        printf("{\"blackExactPegs\":%d,\"whiteMisplacedPegs\":%d,\"perPositionFeedback\":[%.*s]}\n",
               black, white, 2 * length - 1, marks);
    }
    return 0;
}
