"""Which of the user's files an import names, as bundlers and TypeScript find it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from pegcheck._languages.analysis.syntax import child, descendants, parts
from pegcheck._languages.analysis.walk import read_source
from pegcheck._languages.javascript.parsing import string_of, tree_of

TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
ENDINGS = (".js", ".jsx", ".mjs", ".cjs", *TYPESCRIPT)
_MOST_PARENTS = 6


def resolve(name: str, importer: Path) -> Path | None:
    """An ending may be left out, and so may `/index`."""
    for base in _bases(name.partition("?")[0], importer):
        stem = re.sub(r"\.[cm]?jsx?$", "", str(base))  # TypeScript imports x.mts as x.mjs.
        tried = [str(base), *(f"{s}{end}" for s in (stem, base / "index") for end in ENDINGS)]
        if found := next(filter(os.path.isfile, [*tried, f"{base}.json"]), None):
            return Path(found).resolve()
    return None


def _bases(name: str, importer: Path) -> Iterator[Path]:
    if name.startswith("."):
        yield importer.parent / name
        return
    folders = importer.parents[:_MOST_PARENTS]
    for config in (file for folder in folders for file in sorted(folder.glob("[tj]sconfig*.json"))):
        yield from _aliased(name, config)
    if "/" in name and not name.startswith("node:"):  # The aliases of Vite, Next and SvelteKit.
        rest = re.sub(r"^([@~]/|/|\$(?=lib/))", "", name)
        yield from (root / rest for folder in folders for root in (folder, folder / "src"))


def _aliased(name: str, config: Path) -> Iterator[Path]:
    """By `paths` and `baseUrl`. The file may have comments, so it is read as JavaScript."""
    pairs = (n for n in descendants(tree_of(f"({read_source(config)}\n)")) if n.type == "pair")
    options = _members(list(pairs))
    base = config.parent / (string_of(options.get("baseUrl")) or "")
    for pattern, targets in _members(parts(options.get("paths"))).items():
        if found := re.fullmatch(re.escape(pattern).replace(r"\*", "(.*)"), name):
            for target in filter(None, map(string_of, parts(targets))):
                yield base / target.replace("*", "".join(found.groups()))
    if "baseUrl" in options:
        yield base / name


def _members(pairs: list[Node]) -> dict[str, Node | None]:
    return {string_of(child(pair, "key")) or "": child(pair, "value") for pair in pairs}
