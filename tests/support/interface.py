"""Describes pegcheck's public interface. Run it to write the description of a new release."""

import dataclasses
import inspect
import json
import typing
from importlib import import_module

MODULES = ("pegcheck", "pegcheck.strategies", "pegcheck_oracle", "pegcheck_schemas")


def commands():
    """For each command, its flags and arguments: how many values each takes, and its choices."""
    described = {}
    for name, command in import_module("pegcheck._cli").pegcheck.commands.items():
        own = described[name] = {}
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        for parameter in command.params:
            facts = [f"choice {choice}" for choice in getattr(parameter.type, "choices", ())]
            facts.append("switch" if getattr(parameter, "is_flag", False) else "value")
            if parameter.multiple or parameter.nargs == -1:
                facts.append("repeatable")
            if not parameter.required:
                facts.append("optional")
            spellings = [*parameter.opts, *parameter.secondary_opts]
            if parameter in arguments:
                spellings = [f"argument {arguments.index(parameter) + 1}"]
            own |= dict.fromkeys(spellings, facts)
    return described


def parameters(function):
    """Their names in order. A `?` marks one with a default, and `*` one given by keyword."""
    found = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind == parameter.VAR_KEYWORD:
            (options,) = typing.get_args(parameter.annotation)
            found += [f"*{name}?" for name in sorted(options.__annotations__)]
        else:
            keyword = "*" if parameter.kind == parameter.KEYWORD_ONLY else ""
            default = "" if parameter.default is parameter.empty else "?"
            found.append(f"{keyword}{parameter.name}{default}")
    return found


def name(value):
    if isinstance(value, tuple):
        return {"members": list(value)}
    if not inspect.isclass(value):
        return {"parameters": parameters(value)}
    fields = [f.name for f in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    members = {member for member in [*vars(value), *fields] if not member.startswith("_")}
    bases = [
        f"a kind of {base.__name__}" for base in value.__bases__ if base.__module__ == "builtins"
    ]
    is_plain_error = issubclass(value, Exception) and "__init__" not in vars(value)
    return {
        "parameters": [] if is_plain_error else parameters(value),
        "members": sorted(members) + bases,
    }


def names():
    modules = {module: import_module(module) for module in MODULES}
    return {
        f"{m}.{n}": name(getattr(module, n))
        for m, module in modules.items()
        for n in module.__all__
    }


def interface():
    keys = [flag[2:] for flag in commands()["run"] if flag.startswith("--")]
    keys = [key for key in keys if key not in ("config", "target")]
    return {"commands": commands(), "names": names(), "configuration": ["command", *keys]}


if __name__ == "__main__":
    print(json.dumps(interface(), indent=1))
