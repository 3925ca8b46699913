"""Does the default suite catch bugs that nobody listed? Runs it on mutants of three scorers.

A survivor that is not listed as harmless also meets a differential test that shares no code with
pegcheck's generators; with --recheck, every survivor does.
"""

import json
import random
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any

import pegcheck
from mutation import allow, classic, in_child, listed, mutants, settle, slips
from pegcheck._config.config import parse_options
from pegcheck._judging.judge import Judge
from pegcheck._notation.convention import Convention
from pegcheck_oracle import InvalidInput, answer

HERE = Path(__file__).parent
DIFFERENTIAL_INPUTS = 100_000
ODD_VALUES = [None, True, False, "", "1", [], [0], {}, -1, -2, 0.5, 1.5, -0.5, 1e999, 100, 101, 256]

CONFIG = parse_options({})
CONTRACT, PROFILE = CONFIG.contract, CONFIG.profile
JUDGE = Judge(Convention(CONTRACT), PROFILE)
DEFAULT = pegcheck.cases()
# A mutant that is wrong only about 4.0 passes the default suite by design, and is counted apart.
STRICT = pegcheck.cases(strict_json=True, suite="boundary", only="strict-json")
CASES = DEFAULT + [replace(case, suite="only with --strict-json") for case in STRICT]


def loaded(source: str) -> Callable[[Any], Any]:
    namespace: dict[str, Any] = {}
    exec(source, namespace)
    return namespace["answer"]


@cache
def fails(index: int, reply: str) -> bool:
    return JUDGE.reply(CASES[index], reply.encode()).kind is not None


def caught_by(source: str) -> str | None:
    """The suite of the first case that fails. As in a run, each suite meets a fresh scorer."""
    for suite, cases in groupby(enumerate(CASES), lambda entry: entry[1].suite):
        scorer = loaded(source)
        for index, case in cases:
            allow(0.25)
            try:
                reply = json.dumps(scorer(json.loads(case.line)))
            except Exception:
                return "crashed" if index < len(DEFAULT) else suite
            if fails(index, reply):
                return suite
    allow(0)
    return None


def random_input(rng: random.Random) -> Any:
    """Valid about half the time, and otherwise spoiled in one place or two."""
    length = rng.choice([rng.randint(1, 8)] * 12 + [rng.randint(1, 130), rng.randint(126, 129)])
    count = rng.choice([rng.randint(1, 8), rng.randint(1, 101), 100])
    pool = rng.choices([*range(count), 0, count - 1], k=rng.choice([1, 2, 3, length, 2 * length]))
    secret, guess = rng.choices(pool, k=length), rng.choices(pool, k=length)
    document = {"secretCode": secret, "guessedCode": guess, "symbolCount": count}
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2])):
        odd = rng.choice([*ODD_VALUES, count, count + 1])
        code, field = rng.choice([secret, guess]), rng.choice([*document, "other"])
        match rng.randrange(10):
            case 0:
                return odd
            case 1:
                document.pop(field, None)
            case 2 | 3:
                document[field] = odd
            case 4:
                code[:] = (code * 3)[: rng.randrange(2 * length + 2)]
            case _ if code:
                code[rng.randrange(len(code))] = odd
    return document


@cache
def differential() -> list[tuple[Any, Any]]:
    def right(document: Any) -> Any:
        try:
            return answer("feedback", document)
        except InvalidInput:
            return {"error": True}

    rng = random.Random(0)
    return [(d := random_input(rng), right(d)) for _ in range(DIFFERENTIAL_INPUTS)]


def counterexample(source: str, pairs: list[tuple[Any, Any]]) -> str | None:
    allow(60)
    scorer = loaded(source)
    for document, right in pairs:
        try:
            if scorer(document) != right:
                return json.dumps(document)
        except Exception as error:
            return f"{error!r} on {json.dumps(document)}"
    return None


def main() -> int:
    harmless, survivors, wrong = listed(HERE / "suite_mutants.txt"), set(), 0
    for path in sorted((HERE / "scorers").glob("*.py")):
        if caught_by(path.read_text(encoding="utf-8")):  # This also warms the cache of verdicts.
            sys.exit(f"{path.name} fails as it is")
        ends = Counter[str]()
        for name, _, source in mutants(path, [classic, slips]):
            end = in_child(partial(caught_by, source))
            ends[{None: "survived", "died": "hung"}.get(end, end)] += 1
            if end:
                continue
            survivors.add(name)
            is_in_doubt = name not in harmless or "--recheck" in sys.argv
            if is_in_doubt and (found := in_child(partial(counterexample, source, differential()))):
                wrong += 1
                print(f"WRONG {name}\n    {found[:200]}", flush=True)
        print(f"{path.stem}: {ends.total()} mutants, {dict(ends.most_common())}", flush=True)
    print(f"{len(DEFAULT):,} cases; {len(survivors)} survivors, {wrong} of them shown to be wrong")
    return settle(survivors, harmless) or int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
