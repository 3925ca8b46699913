"""What a game's messages and prompts say: a win, a loss, a refusal, a pause."""

import re

_WIN = re.compile(
    r"\byou('ve| have)? (win|won|cracked|broke|solved|guessed (it|the|correctly)|got it|did it"
    r"|found (it|the))\b(?!'| (wrong|incorrect|letter))"
    r"|\b(congrat|victory|bravo|well done|(?<!games )(?<!not )(?<!n't )won\b(?!'))"
    r"|^\W*(wins?|(is )?winner|correct|cracked|solved)\W*$",
    re.MULTILINE,
)
# These stand in other messages too, as in "2 correct".
_WORD_OF_A_WIN = re.compile(r"\b(win|won|correct|crack|guessed|success|victor|solved|found)|^true$")
_TURN = "(attempts|tries|turns|guesses|chances)"
_LOSS = re.compile(
    r"\b(you('ve| have)? (los[et]|failed)|play again|better luck|(code|secret|answer|word) was"
    r"|game (is |has )?(already )?(over|ended|finished)|turn limit"
    rf"|(out of|no more) {_TURN}|{_TURN} (exceeded|reached)|no {_TURN} (left|remaining))\b"
    r"|^\W*(los[est]s?|(is )?(over|finished)|ended|done|failed)\W*$",
    re.MULTILINE,
)
_DENIAL_OF_WIN = re.compile(r"\b(los[et]|wrong|incorrect|sorry|fail|false)")
_NO_MATCH = re.compile(r"\b(no|none|nothing|wrong|incorrect|bagels)\b")
_MISHAP = re.compile(r"\b(error|invalid|undefined|nan|null)\b")
_REFUSAL = re.compile(
    r"\b(invalid|illegal|error|(wrong|bad|incorrect) (input|length|format)|not (an? )?valid"
    r"|must (be|contain|consist|have|enter)|only (once|use)|exactly \d|duplicate|repeat|distinct"
    r"|unique|already (used|guessed|tried)|not allowed|too (short|long|many|few)"
    r"|(not|isn't) (found |listed )?in (\S+ ){0,2}(wordlist|list|dictionary|word bank)|unknown word"
    r"|(not|isn't) an? (\S+ ){0,2}word"
    r"|refused|rejected|please (enter|input|type) (a valid|valid|exactly|only|four|five|\d))"
)
_TRACEBACK = re.compile(
    r"(?im)^.*(traceback|exception|panic|fatal error|segmentation fault|core dumped"
    r"|\.\w+:\d+| at \S+ line \d+)"
)
_PAUSE = re.compile(r"\b(press|hit|push)\b.{0,20}\b(enter|return|any key|a key)\b")
_GOES_ON = re.compile(
    r"\b(continue|keep (going|playing|guessing)|(guess|try) again|another (guess|try)"
    r"|confirm|submit|are you sure)\b.*\b(?P<yes>y|yes)\W*(/|or)\W*no?\b"
)
_OFFERS_NEW_GAME = re.compile(
    r"\b(play again|(another|new) (game|round))\b.*\b(?P<yes>y|yes)\W*(/|or)\W*no?\b"
)
_OFFERS_HINT = re.compile(r"\b(hint|clue)\b.*\b(y|yes)\W*(/|or)\W*(?P<no>no?)\b")
_ASKS_FOR_CODE = re.compile(r"\b(guess|code|type|colou?r)")


def says_win(text: str) -> bool:
    return win_phrase(text) is not None


def win_phrase(text: str) -> str | None:
    """The words with which an ASCII text announces a win, as it spells them."""
    found = _WIN.search(text.lower())
    return text[found.start() : found.end()] if found else None


def suggests_win(text: str) -> bool:
    """Less sure than `says_win`: for the answer to a guess that is known to be the secret."""
    return says_win(text) or bool(_WORD_OF_A_WIN.search(text.lower()))


def denies_win(text: str) -> bool:
    return bool(_DENIAL_OF_WIN.search(text.lower()))


def says_loss(text: str) -> bool:
    return bool(_LOSS.search(text.lower()))


def says_end(text: str) -> bool:
    return says_win(text) or says_loss(text)


def says_refusal(text: str) -> bool:
    return bool(_REFUSAL.search(text.lower()))


def says_no_match(text: str) -> bool:
    return bool(_NO_MATCH.search(text.lower()))


def says_mishap(text: str) -> bool:
    return bool(_MISHAP.search(text.lower()))


def before_traceback(text: str) -> str:
    """The text up to the line where a language begins to report a crash."""
    found = _TRACEBACK.search(text)
    return text[: found.start()] if found else text


def says_pause(prompt: str) -> bool:
    """Whether a prompt only waits for a key."""
    return bool(_PAUSE.search(prompt.lower())) and not _ASKS_FOR_CODE.search(prompt.lower())


def answer_to_go_on(prompt: str) -> str | None:
    """The yes, as it is spelt there, of a prompt such as "Continue? (y/n)" or "Confirm?"."""
    found = _GOES_ON.search(prompt.lower())
    return prompt[found.start("yes") : found.end("yes")] if found else None


def answer_to_new_game(prompt: str) -> str | None:
    """The yes, as it is spelt there, of a prompt such as "Play again? (y/n)"."""
    found = _OFFERS_NEW_GAME.search(prompt.lower())
    return prompt[found.start("yes") : found.end("yes")] if found else None


def answer_to_offer(prompt: str) -> str | None:
    """The no, as it is spelt there, of a prompt such as "Do you want a hint? (y/n)"."""
    found = _OFFERS_HINT.search(prompt.lower())
    return prompt[found.start("no") : found.end("no")] if found else None
