/* The bridge for C: it answers pegcheck's requests by calling pegcheck_call. See ../protocol.py.
   Requests come from pegcheck alone, so they are read without checks. */

#define _XOPEN_SOURCE 700
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "bridge.h"

enum { MOST_PRINTED = 1000, MOST_OUTPUT = 1 << 24, OUTCOME_ROOM = 1 << 16, SLOTS = 1 << 17 };
typedef struct pegcheck_code Code;

static FILE *replies;
static char outcome[OUTCOME_ROOM];
static size_t outcome_size;
static jmp_buf on_exit_call;
static int exit_status;

/* The user's files are compiled to call these in place of the library's. Weak ones give way to a
   function of that name that the game defines. */
void pegcheck_exit(int status) { exit_status = status; _longjmp(on_exit_call, 1); }
__attribute__((weak)) int pegcheck_sleep(void) { return 0; }
__attribute__((weak)) int pegcheck_usleep(void) { return 0; }
__attribute__((weak)) int pegcheck_Sleep(void) { return 0; }
__attribute__((weak)) int pegcheck_system(void) { return 0; }

void pegcheck_clear(void *start, unsigned long size) { memset(start, 0, size); }

int pegcheck_copy_word(char *target, unsigned long room, const char *word) {
    return strlen(word) < room && strcpy(target, word);
}

int pegcheck_find_word(const char *word, const char *const *names) {
    for (int i = 0; names[i]; i++) {
        if (strcmp(word, names[i]) == 0) return i;
    }
    return -1;
}

/* Writing an outcome */

static void put_bytes(const char *bytes, size_t size) {
    if (outcome_size + size >= OUTCOME_ROOM) return;
    memcpy(outcome + outcome_size, bytes, size);
    outcome[outcome_size += size] = 0;
}

void pegcheck_put(const char *json) { put_bytes(json, strlen(json)); }

void pegcheck_put_number(long number) {
    char digits[24] = {(char)('0' + number % 10)};
    if (number < 0 || number > 9) snprintf(digits, sizeof digits, "%ld", number);
    pegcheck_put(digits);
}

/* The size of the UTF-8 character that begins here, or 0 if none does. */
static int character_size(const unsigned char *at, int room) {
    if (*at < 0x80) return 1;
    int size = *at < 0xC2 || *at > 0xF4 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : 4;
    for (int i = 1; i < size; i++) {
        if (i >= room || (at[i] & 0xC0) != 0x80) return 0;
    }
    return size;
}

static void put_string(const char *text, int size) {
    pegcheck_put("\"");
    for (int at = 0; at < size;) {
        int step = character_size((const unsigned char *)text + at, size - at);
        char escape[8];
        if (step == 1 && (text[at] < ' ' || text[at] == '"' || text[at] == '\\')) {
            snprintf(escape, sizeof escape, "\\u%04x", text[at] ? text[at] : ' ');
            pegcheck_put(escape);
        } else if (step) {
            put_bytes(text + at, (size_t)step);
        } else {
            pegcheck_put("\\ufffd");
        }
        at += step ? step : 1;
    }
    pegcheck_put("\"");
}

void pegcheck_put_text(const char *text) {
    if (text) put_string(text, (int)strnlen(text, MOST_PRINTED));
    else pegcheck_put("null");
}

/* An array of char is a text, or has a mark for some of the positions. The others become spaces. */
void pegcheck_put_characters(const char *array, int room, int positions) {
    int size = (int)strnlen(array, (size_t)(room < MOST_PRINTED ? room : MOST_PRINTED));
    if (size < positions) size = positions < room ? positions : room;
    put_string(array, size);
}

/* Standard output is a temporary file, which is read and reused after each call. */
static void put_printed(int echo) {
    char text[MOST_PRINTED];
    fflush(stdout);
    off_t end = lseek(STDOUT_FILENO, 0, SEEK_CUR), size = end < MOST_PRINTED ? end : MOST_PRINTED;
    if (end <= 0 || pread(STDOUT_FILENO, text, (size_t)size, end - size) != size) return;
    lseek(STDOUT_FILENO, 0, SEEK_SET);
    pegcheck_put(",\"printed\":");
    put_string(text, (int)size);
    if (echo) fwrite(text, 1, (size_t)size, stderr);
}

static void begin_outcome(const char *json) {
    outcome_size = 0;
    pegcheck_put(json);
}

static void call(const Code *first, const Code *second, long third, int is_alone) {
    begin_outcome("{\"is\":\"returned\",\"value\":");
    if (_setjmp(on_exit_call)) {
        begin_outcome("{\"is\":\"exited\",\"status\":");
        pegcheck_put_number(exit_status);
    } else if (!pegcheck_call(first, second, third)) {
        begin_outcome("{\"is\":\"raised\",\"error\":{\"classes\":[],\"kind\":\"wrong-type\","
                      "\"message\":\"the code does not fit the type of its parameter\"}");
    } else if (feof(stdin)) {
        clearerr(stdin);
        begin_outcome("{\"is\":\"waited\"");
    }
    if (is_alone || pegcheck_may_print) put_printed(is_alone);
    pegcheck_put("}");
}

/* Reading a request. Each function moves `at` past what it has read. */

static char *at;

static int skip_past(char expected) {
    at += strspn(at, " ,:");
    return *at == expected && at++;
}

/* It is decoded in place. A character beyond ASCII fits no char, and makes the string empty. */
static char *read_string(void) {
    char *start = at, *end = at;
    int is_ascii = 1;
    for (; *at != '"'; at++) {
        is_ascii &= (unsigned char)*at < 0x80 && strncmp(at, "\\u", 2) != 0;
        if (*at == '\\' && *++at == 'n') *at = '\n';
        *end++ = *at;
    }
    at++;
    *(is_ascii ? end : start) = 0;
    return start;
}

static Code read_code(void) {
    long numbers[PEGCHECK_ROOM] = {0};
    char *words[PEGCHECK_ROOM] = {0};
    int form = PEGCHECK_NUMBER, length = 0;
    if (skip_past('"')) {
        form = PEGCHECK_TEXT;
        for (char *text = read_string(); *text; text++) numbers[length++ % PEGCHECK_ROOM] = *text;
    } else if (skip_past('[')) {
        for (; !skip_past(']'); length++) {
            form = skip_past('"') ? PEGCHECK_WORDS : PEGCHECK_NUMBERS;
            if (form == PEGCHECK_WORDS) words[length % PEGCHECK_ROOM] = read_string();
            else numbers[length % PEGCHECK_ROOM] = strtol(at, &at, 10);
            if (form == PEGCHECK_NUMBERS) at += strcspn(at, ",]");
        }
    } else {
        numbers[length++] = strtol(at, &at, 10);
    }
    if (length == 0 || length >= PEGCHECK_ROOM) form = length = 0;
    Code code = {form, length, calloc(length + 1, sizeof(long)),
                 calloc(length + 1, sizeof(char *))};
    memcpy(code.pegcheck_numbers, numbers, length * sizeof(long));
    memcpy(code.pegcheck_words, words, length * sizeof(char *));
    return code;
}

/* Reads the rest of an array of codes. */
static Code *read_codes(int *count) {
    Code *codes = NULL;
    for (*count = 0; !skip_past(']'); ++*count) {
        if (*count % 64 == 0) codes = realloc(codes, (*count + 64) * sizeof(Code));
        codes[*count] = read_code();
    }
    return codes;
}

static void free_codes(Code *codes, int count) {
    for (int i = 0; i < count; i++) {
        free(codes[i].pegcheck_numbers);
        free(codes[i].pegcheck_words);
    }
    free(codes);
}

/* Answering */

static void answer_call(void) {
    int count;
    Code *codes = read_codes(&count), none = {0};
    call(count > 0 ? codes : &none, count > 1 ? codes + 1 : &none,
         count > 2 ? codes[2].pegcheck_numbers[0] : 0, 1);
    fputs(outcome, replies);
    free_codes(codes, count);
}

static char *distinct[SLOTS];
static int distinct_count, slots[SLOTS]; /* A hash table of indexes, counted from 1. */

static int index_of_outcome(void) {
    unsigned slot = 0;
    for (size_t i = 0; i < outcome_size; i++) slot = slot * 31 + (unsigned char)outcome[i];
    for (slot %= SLOTS; slots[slot]; slot = (slot + 1) % SLOTS) {
        if (strcmp(distinct[slots[slot] - 1], outcome) == 0) return slots[slot] - 1;
    }
    distinct[distinct_count] = strdup(outcome);
    return (slots[slot] = ++distinct_count) - 1;
}

static void write_base64(const unsigned char *bytes, size_t size) {
    const char *digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < size; i += 3) {
        long bits = (long)bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2];
        for (size_t k = 0; k < 4; k++) {
            putc(i + k <= size ? digits[bits >> (18 - 6 * k) & 63] : '=', replies);
        }
    }
}

static void answer_pairs(const Code *secrets, int rows, const Code *guesses, int columns,
                         int guess_first, long third) {
    size_t size = 0;
    unsigned char *indexes = calloc((size_t)rows * columns + 1, 2);
    for (const Code *secret = secrets; secret < secrets + rows; secret++) {
        for (const Code *guess = guesses; guess < guesses + columns; guess++) {
            call(guess_first ? guess : secret, guess_first ? secret : guess, third, 0);
            int index = index_of_outcome();
            indexes[size++] = (unsigned char)(index & 255);
            indexes[size++] = (unsigned char)(index >> 8);
        }
    }
    fputs("{\"is\":\"table\",\"outcomes\":[", replies);
    for (int i = 0; i < distinct_count; i++) {
        fprintf(replies, "%s%s", i ? "," : "", distinct[i]);
        free(distinct[i]);
    }
    fputs("],\"indexes\":\"", replies);
    write_base64(indexes, size);
    fputs("\"}", replies);
    free(indexes);
    memset(slots, distinct_count = 0, sizeof slots);
}

static void answer_object(void) {
    Code *secrets = NULL, *guesses = NULL, *extra = NULL;
    int rows = 0, columns = 0, extras = 0, guess_first = 0, is_pairs = 0;
    while (skip_past('"')) {
        char *name = read_string();
        if (skip_past('"')) is_pairs = strcmp(read_string(), "pairs") == 0;
        else if (!skip_past('[')) guess_first = *at == 't', at += strcspn(at, ",}");
        else if (strcmp(name, "secrets") == 0) secrets = read_codes(&rows);
        else if (strcmp(name, "guesses") == 0) guesses = read_codes(&columns);
        else extra = read_codes(&extras);
    }
    long third = extras ? extra->pegcheck_numbers[0] : 0;
    if (is_pairs) answer_pairs(secrets, rows, guesses, columns, guess_first, third);
    else fputs(pegcheck_description, replies);
    free_codes(secrets, rows);
    free_codes(guesses, columns);
    free_codes(extra, extras);
}

/* The library's tmpfile ignores TMPDIR, and only that folder may be written to. */
static FILE *nameless_file(void) {
    char path[4096];
    snprintf(path, sizeof path, "%s/printed-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    int descriptor = mkstemp(path);
    return descriptor < 0 || unlink(path) ? NULL : fdopen(descriptor, "w+");
}

int main(void) {
    FILE *requests = fdopen(dup(STDIN_FILENO), "r"), *printed = nameless_file();
    replies = fdopen(dup(STDOUT_FILENO), "w");
    if (!printed || !freopen("/dev/null", "r", stdin) || dup2(fileno(printed), STDOUT_FILENO) < 0) {
        perror("pegcheck's bridge");
        return 1;
    }
    /* A function that prints for ever must not fill the disk. */
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MOST_OUTPUT, MOST_OUTPUT});

    char *line = NULL;
    for (size_t room = 0; getdelim(&line, &room, '\n', requests) > 0;) {
        at = line;
        if (skip_past('[')) answer_call();
        else if (skip_past('{')) answer_object();
        putc('\n', replies);
        fflush(replies);
    }
    return 0;
}
