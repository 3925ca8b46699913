/* A console game in C: game HABITS SECRET. It never flushes, so it is silent on a pipe.
 * At the end of input it prompts 100,000 times. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static const char *habit;
static char secret[5];

static int has(const char *name) { return strstr(habit, name) != NULL; }

static const char *symbols(void) { return has("letters") ? "BWRGYO" : has("zero") ? "012345" : "123456"; }

static int repeats(const char *code) {
    for (int i = 1; i < 4; i++)
        if (memchr(code, code[i], i)) return 1;
    return 0;
}

static void draw_board(const char *guess, int black, int white) {
    static char rows[8][64];
    static int used;
    char *end = rows[used] + sprintf(rows[used], "%.4s :", guess);
    for (int i = 0; i < black + white; i++) end += sprintf(end, "\033[%dmo", i < black ? 31 : 37);
    used++;
    printf("\033[H\033[2J\033[31mo\033[0m right place, \033[37mo\033[0m wrong place\n");
    for (int i = 7; i >= 0; i--) printf("%s\033[0m\n", i < used ? rows[i] : ".... :");
}

static int ask(char *guess, int turn) {
    for (int tries = 0; tries < 100000; tries++) {
        char line[64];
        printf("Your guess\n");
        if (has("loses-input")) {
            usleep(10000);
            tcflush(0, TCIFLUSH);
        }
        if (has("numbers")) {
            int digits[4];
            if (scanf("%d %d %d %d", digits, digits + 1, digits + 2, digits + 3) != 4) continue;
            for (int i = 0; i < 4; i++) guess[i] = '0' + digits[i] % 10;
            return 1;
        }
        if (!fgets(line, sizeof line, stdin)) continue;
        int is_code = strspn(line, symbols()) == 4 && line[4] == '\n' && line[0] != '0';
        if (is_code && has("scores-previous") && repeats(line) && turn > 1) return 1;
        if (is_code && !(has("no-repeats") && repeats(line))) return memcpy(guess, line, 4), 1;
        printf("Wrong input!\n");
    }
    return 0;
}

static void *play(void *unused) {
    char guess[4];
    int turns = has("four-turns") ? 4 : has("endless") ? 1000 : 8;
    for (int turn = 1; turn <= turns && ask(guess, turn); turn++) {
        int black = 0, shared = 0, left[128] = {0};
        if (has("segfault") && turn == 3) *(volatile int *)unused = 0;
        for (int i = 0; i < 4; i++) left[(int)secret[i]]++;
        for (int i = 0; i < 4; i++) {
            black += guess[i] == secret[i];
            shared += left[(int)guess[i]]-- > 0;
        }
        if (black == 4) return printf("Congratulations!\n"), NULL;
        if (has("board")) {
            draw_board(guess, black, shared - black);
            continue;
        }
        if (has("letters")) {
            printf("%.4s  %.*s%.*s\n", guess, black, "BBBB", shared - black, "WWWW");
            continue;
        }
        if (black) printf("%d red%s", black, shared > black ? ", " : "");
        if (shared > black) printf("%d white", shared - black);
        printf(shared ? "\n" : "No matches\n");
    }
    return NULL;
}

int main(int count, char **words) {
    habit = words[1];
    for (int i = 0; i < 4; i++) secret[i] = words[2][i];
    if (has("dev-tty") && !freopen("/dev/tty", "r", stdin)) return 1;
    if (has("thread")) {
        pthread_t thread;
        pthread_create(&thread, NULL, play, NULL);
        pthread_join(thread, NULL);
    } else {
        play(NULL);
    }
    return 42; /* As `void main` may. */
}
