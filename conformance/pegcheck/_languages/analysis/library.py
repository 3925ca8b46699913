"""The functions of the languages' own libraries, by what they do with a code.

One table serves all the languages, since a name seldom means two things.
"""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


EQUALS = _names("equals equalsIgnoreCase compareTo eql? equal? strcmp strncmp strcasecmp")
# These compare two whole codes peg by peg.
PAIRS_UP = _names("min equal intersection retainAll")
SEARCHES = _names(
    "index find count remove includes indexOf lastIndexOf has contains strchr memchr"
    " include? member? find_index any? delete"
)
APPENDS = _names("append add extend insert push unshift prepend concat put strcat")
FILLS = _names("strcpy strncpy memcpy memmove memset sprintf snprintf fill")
CHANGES = _names("set setCharAt clear remove pop shift splice delete delete_at deleteCharAt slice!")
TAKES_ITEM = _names("at charAt charCodeAt substring get fetch first last pop shift delete_at")
GIVES_NUMBER = _names(
    "len length size strlen range sum times each_index upto malloc calloc findIndex abs"
)
# The value of these is made of what their callback returns.
MAPS = _names("map collect flat_map filter_map flatMap from mapToObj")
NEEDS_TEXT = _names(
    "split chars each_char upper lower upcase downcase toUpperCase toLowerCase charAt replace"
)
MAKES_TEXT = _names("str String toString to_s valueOf join")
# These give the same symbols in another list or text.
KEEPS = (NEEDS_TEXT | MAKES_TEXT) - {"replace"} | _names(
    "list tuple sorted reversed copy deepcopy slice dup clone to_a toList asList of freeze"
    " copyOf toCharArray toArray ArrayList Array flatten compact sort reverse strip trim chomp"
    " structuredClone useState values keys"
)
CASES = dict.fromkeys(("upper", "upcase", "toUpperCase"), "upper")
CASES |= dict.fromkeys(("lower", "downcase", "toLowerCase"), "lower")
SAME_SYMBOLS = KEEPS - MAKES_TEXT - set(CASES) | _names("set Set frozenset")
# Besides those whose names begin with a capital.
MODULES = _names("document window console int str re np numpy random copy collections secrets _")

ASKS = _names(
    "input raw_input getpass prompt question readline gets getch _getch scanf getchar fgets"
    " getline nextLine readLine showInputDialog"
)
READS_FILES = _names("open read_text readlines readFileSync read_csv urlopen")
PRINTS = _names("print puts p printf println putchar write log cprint")
DRAWS_ONE = _names("choice choices sample shuffle shuffle! permutation permutations")
DRAWS_NUMBER = _names("random rand randint randrange nextInt arc4random_uniform randbelow")
