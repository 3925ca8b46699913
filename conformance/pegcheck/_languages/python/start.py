"""Starts the bridge for Python. Any Python can read this file, so that an old one is told so."""

import sys

if sys.version_info < (3, 8):  # noqa: UP036
    ERROR = '{"classes": [], "message": "--interpreter needs Python 3.8 or later"}'
    for _ in iter(sys.stdin.readline, ""):
        sys.stdout.write('{"is": "problem", "error": ' + ERROR + "}\n")
        sys.stdout.flush()
elif __name__ == "__main__":
    import importlib
    import os
    import types

    # Under a name of its own, since the user's interpreter need not have pegcheck installed.
    package = sys.modules["pegcheck_bridge"] = types.ModuleType("pegcheck_bridge")
    package.__path__ = [os.path.join(os.path.dirname(__file__), "bridge")]  # noqa: PTH118, PTH120
    del sys.path[0]
    importlib.import_module("pegcheck_bridge.main").main(sys.argv[1])
