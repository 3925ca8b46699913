"""The variables that a target gets, and the tools that it finds in its scratch home."""

import os
import re
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from pegcheck._config.launch import names_a_secret

# All that a folder of --each gets, besides LC_* and --env. docs/safety.md has the same list.
PASSED = (
    *("PATH", "HOME", "TMPDIR", "USER", "LOGNAME", "SHELL", "TERM", "LANG", "LANGUAGE", "TZ"),
    *("VIRTUAL_ENV", "CONDA_PREFIX", "PYENV_ROOT", "PYENV_VERSION", "PYTHONPATH", "NODE_PATH"),
    *("RBENV_ROOT", "RBENV_VERSION", "GEM_HOME", "GEM_PATH", "RUBYLIB", "JAVA_HOME", "CLASSPATH"),
    *("GOROOT", "GOPATH", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "DOTNET_ROOT"),
    *("LD_LIBRARY_PATH", "SDKROOT", "SSL_CERT_FILE", "SSL_CERT_DIR"),
    *("SYSTEMROOT", "COMSPEC", "PATHEXT", "USERPROFILE", "TEMP", "TMP"),
)
# These may name the project's own folders, and then name those of the copy.
LEAD_TO_THE_PROJECT = {"PYTHONPATH", "NODE_PATH", "RUBYLIB", "CLASSPATH"}
# Each would lead a program back to the real home. Without it, a program looks under HOME.
_INTO_THE_HOME = ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")

# What toolchains and their packages keep under the home folder.
TOOLS_IN_HOME = (
    *(".pyenv", ".local/lib", ".local/bin", "Library/Python", "AppData/Roaming/Python"),
    *(".conda", ".virtualenvs", ".local/share/virtualenvs", ".local/share/uv", ".config/uv"),
    *(".cache/pypoetry", ".config/pypoetry", ".config/pip", ".pip"),
    *(".rbenv", ".rvm", ".gem", ".local/share/gem", ".bundle", "perl5"),
    *(".nvm", ".volta", ".bun", ".deno", ".cache/deno", ".node_modules", ".npmrc"),
    *(".cache/node", ".local/share/pnpm", "AppData/Roaming/npm"),
    *(".cargo", ".rustup", "go", ".config/go", ".m2", ".gradle", ".sdkman", ".dotnet", ".nuget"),
    *(".asdf", ".tool-versions", ".local/share/mise", ".local/state/mise", ".config/mise"),
)

_LOOKS_LIKE_A_SECRET = re.compile(r"(?=.*\d)(?=.*[^\W\d]).{12,}", re.S)
_SHORTEST_SECRET = 6


def inherited(only_listed: bool) -> dict[str, str]:
    return {
        name: value
        for name, value in os.environ.items()
        if not only_listed or name in PASSED or name.startswith("LC_")
    }


def hidden(text: str, withheld: Mapping[str, str]) -> str:
    """A short value could be any word or code, so it is hidden only after its name."""
    for name, value in sorted(withheld.items(), key=lambda variable: -len(variable[1])):
        if len(value) >= _SHORTEST_SECRET:
            text = text.replace(value, "[withheld]")
        else:
            text = text.replace(f"{name}={value}", f"{name}=[withheld]")
    return text


def withheld(given: Mapping[str, str]) -> dict[str, str]:
    """The variables that a target did not get, though it may find them in a file or in /proc.

    A path may stand in a report by its own right.
    """
    return {
        name: value
        for name, value in os.environ.items()
        if not (os.path.exists(value) or any(value in passed for passed in given.values()))
    }


def looks_secret(name: str, value: str) -> bool:
    return names_a_secret(name) or bool(_LOOKS_LIKE_A_SECRET.fullmatch(value))


def of_scratch(folder: Path, home: Path, temporary: Path) -> dict[str, str | None]:
    """None unsets a variable."""
    variables: dict[str, str | None] = dict.fromkeys([*_INTO_THE_HOME, "OLDPWD"])
    variables |= {"PWD": str(folder), "HOME": str(home)}
    variables |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temporary))
    if sys.platform == "win32":
        variables |= {"USERPROFILE": str(home), "APPDATA": str(home / "AppData" / "Roaming")}
        variables["LOCALAPPDATA"] = str(home / "AppData" / "Local")
    return variables


def scratch_parent() -> Path:
    """The temporary folder, unless its file system runs no programs, as on hardened machines."""
    usual = tempfile.gettempdir()
    if sys.platform == "linux":
        for folder in (usual, "/var/tmp", os.path.expanduser("~/.cache")):
            if os.access(folder, os.W_OK) and not os.statvfs(folder).f_flag & os.ST_NOEXEC:
                return Path(folder).resolve()
    return Path(usual).resolve()


def go_cache() -> Path | None:
    """The user's own, if there is one. With an empty one, Go first compiles its whole library."""
    caches = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    default = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(caches), "go-build")
    cache = Path(os.environ.get("GOCACHE") or default)
    return cache.resolve() if os.path.isfile(cache / "trim.txt") else None
