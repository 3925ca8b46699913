/* What bridge.c shares with the code that is written for each entry.
   It follows the user's file, so it includes nothing, and every name has a prefix. */

/* How a request spells a code: 1123, [1,1,2,3], "1123" or ["red","blue"]. */
enum { PEGCHECK_NUMBER = 1, PEGCHECK_NUMBERS = 2, PEGCHECK_TEXT = 4, PEGCHECK_WORDS = 8 };
enum { PEGCHECK_ROOM = 256, PEGCHECK_WORD_ROOM = 64 };

struct pegcheck_code {
    int pegcheck_form, pegcheck_length;
    long *pegcheck_numbers; /* For a text, its characters. */
    char **pegcheck_words;
};

/* Written for each entry. The call returns 0 if a code does not fit the declared type. */
extern const char pegcheck_description[];
extern const int pegcheck_may_print;
int pegcheck_call(const struct pegcheck_code *, const struct pegcheck_code *, long);

void pegcheck_clear(void *, unsigned long);
int pegcheck_copy_word(char *, unsigned long, const char *);
int pegcheck_find_word(const char *, const char *const *);
void pegcheck_put(const char *);
void pegcheck_put_number(long);
void pegcheck_put_text(const char *);
void pegcheck_put_characters(const char *, int, int);
