"""The suite as files, for a project that will not install Python."""

import json
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import pegcheck_schemas
from pegcheck._cases import generate
from pegcheck._commands.openapi import description
from pegcheck._config.config import parse_options
from pegcheck._contracts import contract_named
from pegcheck._core import jsontext
from pegcheck._core.case import SUITES_VERSION
from pegcheck._core.errors import UsageError
from pegcheck._core.version import VERSION
from pegcheck._files.text import FORMAT_VERSION, make_folder_for, writing
from pegcheck_schemas import CONTRACTS

MANIFEST = "manifest.json"
_SCHEMAS = (
    *(f"{contract}/{part}" for contract in CONTRACTS for part in ("input", "output")),
    *("rejection", "case", "transcript"),
)


def export(folder: Path) -> int:
    """Write the files, and count them. Nothing but an earlier export's is replaced."""
    earlier, files = _earlier_digests(folder), {}
    _require_ours(folder / MANIFEST, earlier.get(MANIFEST))
    for name, content in _files():
        _require_ours(folder / name, earlier.get(name), _digest(content))
        files[name] = content
    files[MANIFEST] = _manifest(files)
    for name, content in files.items():
        make_folder_for(folder / name)
        with writing(folder / name) as file:
            file.write(content)
    return len(files)


def _require_ours(path: Path, *digests: str | None) -> None:
    with suppress(OSError):  # It is not there; or else writing it will say what is wrong.
        if _digest(path.read_bytes()) not in digests:
            raise UsageError(
                f"{path} is not as pegcheck exported it, so nothing was written; move it, or name"
                " another folder"
            )


def _files() -> Iterator[tuple[str, bytes]]:
    yield "openapi.json", _pretty(description())
    # Git for Windows would change the line ends, and with them the digests.
    yield ".gitattributes", b"* -text\n"
    for name in _SCHEMAS:
        schema = pegcheck_schemas.load(name)
        urn = f"urn:pegcheck:{VERSION}:{name.replace('/', ':')}"
        yield f"schemas/{name}.json", _pretty({"$schema": schema["$schema"], "$id": urn} | schema)
    for name in CONTRACTS:
        config = parse_options({"contract": name})
        cases = generate.cases(config)
        records = (generate.record_of(case, config.contract, config.profile) for case in cases)
        yield f"cases/{name}.jsonl", b"".join(jsontext.encode(each) + b"\n" for each in records)


def _manifest(files: dict[str, bytes]) -> bytes:
    caveats = {name: contract_named(name).caveat for name in CONTRACTS}
    return _pretty(
        {
            "formatVersion": FORMAT_VERSION,
            "pegcheckVersion": VERSION,
            "suitesVersion": SUITES_VERSION,
            "caveats": {name: caveat for name, caveat in caveats.items() if caveat},
            "files": [{"path": name, "sha256": _digest(files[name])} for name in sorted(files)],
        }
    )


def _earlier_digests(folder: Path) -> dict[str, str]:
    """Empty unless the folder has a manifest of ours."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        content = (folder / MANIFEST).read_bytes()
        manifest = json.loads(content)
        if manifest["pegcheckVersion"]:
            digests = {file["path"]: file["sha256"] for file in manifest["files"]}
            return digests | {MANIFEST: _digest(content)}
    return {}


def _pretty(document: object) -> bytes:
    return jsontext.pretty(document).encode()


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
