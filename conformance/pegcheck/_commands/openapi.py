"""The HTTP protocol as an OpenAPI 3.1 description, made from the schemas."""

from typing import Any

import pegcheck_schemas
from pegcheck._cases import generate
from pegcheck._config.config import parse_options
from pegcheck._core.case import Document
from pegcheck._core.version import VERSION
from pegcheck_schemas import CONTRACTS

_COMPONENTS = "#/components/schemas/"
_ABOUT = (
    "Each path is one contract: POST its input, and get its output or a rejection. A server need"
    " implement only one, at any path. pegcheck run --url takes 400, 413 and 422 as rejections,"
    " whatever their bodies."
)
_REJECTIONS = {
    "400": "The input is not JSON, or breaks a rule.",
    "411": "The request has no Content-Length.",
    "413": "The input is longer than 1 MiB.",
}


def description() -> Document:
    names = [f"{contract}/{part}" for contract in CONTRACTS for part in ("input", "output")]
    schemas: Document = {}
    for name in (*names, "rejection"):
        schemas |= _components(name)
    server = {
        "url": "http://127.0.0.1:{port}",
        "description": "pegcheck serve --port PORT",
        "variables": {"port": {"default": "8000"}},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "pegcheck's HTTP protocol", "version": VERSION, "description": _ABOUT},
        "servers": [server],
        "security": [],
        "paths": {f"/{contract}": {"post": _operation(contract)} for contract in CONTRACTS},
        "components": {"schemas": schemas},
    }


def _operation(contract: str) -> Document:
    config = parse_options({"contract": contract})
    example = {"codeLength": 4, "symbolCount": 6, "allowRepetition": True}
    answer = {}
    if config.contract.repeatable:
        case = next(case for case in generate.cases(config) if case.valid)
        example, answer = case.input, {"example": case.output}
    responses = {"200": {"description": "The answer.", **_body(f"{contract}/output", **answer)}}
    for status, meaning in _REJECTIONS.items():
        responses[status] = {"description": meaning, **_body("rejection")}
    return {
        "operationId": contract,
        "summary": f"Answer one input of the {contract} contract.",
        "requestBody": {"required": True, **_body(f"{contract}/input", example=example)},
        "responses": responses,
    }


def _body(schema: str, **members: Any) -> Document:
    reference = {"$ref": _COMPONENTS + _component_name(schema)}
    return {"content": {"application/json": {"schema": reference, **members}}}


def _components(name: str) -> Document:
    """Each of a schema's `$defs` becomes a component, since code generators look only there."""

    def moved(node: Any) -> Any:
        if isinstance(node, dict):
            return {key: moved(value) for key, value in node.items()}
        if isinstance(node, str) and node.startswith("#/$defs/"):
            return _COMPONENTS + _component_name(name, node.removeprefix("#/$defs/"))
        return list(map(moved, node)) if isinstance(node, list) else node

    schema = moved(pegcheck_schemas.load(name))
    del schema["$schema"]
    parts = {_component_name(name, key): part for key, part in schema.pop("$defs", {}).items()}
    return {_component_name(name): schema, **parts}


def _component_name(schema: str, part: str = "") -> str:
    return "".join(word[:1].upper() + word[1:] for word in (*schema.split("/"), part))
