"""Files that a language's own tools accept are loaded, whatever stands around the function."""

import io
import json
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from textwrap import dedent

import pytest

from pegcheck._core.errors import TargetError
from pegcheck._languages.calling.in_process import FunctionAdapter
from pegcheck._languages.calling.object_game import ObjectGames
from pegcheck._languages.language import CallEntry
from pegcheck._languages.registry import language_of
from pegcheck._targets.adapter import Budget, Settings
from pegcheck._targets.game import GameBroke
from pegcheck._targets.launching.launcher import Launcher
from support import need
from support.bridge_calls import adapter_for

SUM = "secret[0] + guess[0]"
# Each entry gives 3 for the codes [1] and [2].
PROJECTS = {
    "a.js:new Game(secret).add(guess)": {
        "a.js": "module.exports = class Game { constructor(s) { this.s = s }"
        " add(g) { return this.s[0] + g[0] } }"
    },
    "a.mjs:banner = document; add(secret, guess)": {
        "a.mjs": f"export function add(secret, guess) {{ banner.show(); return {SUM} }}"
    },
    "a.ts:new Service().add(secret, guess)": {
        "a.ts": f"""
            import {{ Injectable }} from "absent";
            @Injectable() export class Service {{ add(secret, guess) {{ return {SUM} }} }}
        """
    },
    "stores.js:add": {
        "stores.js": f"""
            const add = (secret, guess) => JSON.parse(localStorage.getItem("won")) ?? {SUM};
        """
    },
    "returns.cjs:add": {
        "returns.cjs": f"""
            #!/usr/bin/env node
            let add = (secret, guess) => {SUM} // No semicolon.
            if (require.main !== module) return;
            add = null;
        """
    },
    "dynamic.cjs:add": {
        "dynamic.cjs": "exports.add = async (s, g) => (await import('./b.mjs')).default(s, g);",
        "b.mjs": f"await 0; export default (secret, guess) => {SUM};",
    },
    "live.js:set(secret); add(guess)": {
        "live.js": """
            import chalk from "chalk";
            import { kept as secret, set } from "./lib";
            import "./style.css";
            export const add = (guess) => chalk.red.bold("sum") && secret[0] + guess[0];
        """,
        "lib/index.js": "export * from './state'; export { set } from './state.js';",
        "lib/state.js": "export let kept; export const set = (code) => { kept = code; };",
    },
    "src/a.mts:add": {
        "tsconfig.json": '{"compilerOptions": {"paths": {"#sums/*": ["lib/*"],}}} // Aliases.',
        "src/a.mts": """
            import { plus } from "#sums/plus.mjs";
            import zero from "./zero.txt?raw";
            export const add = async (a: number[], b: number[]) => {
              await new Promise((resolve) => setTimeout(resolve, 9000));
              return plus(a[0], b[0]) + Number(zero);
            };
        """,
        "src/zero.txt": "0",
        "lib/plus.mts": "export const plus = (a: number, b: number) => a + b;",
    },
    "Board.vue:add": {
        "Board.vue": """
            <script setup lang="ts">
            import { ref } from "vue";
            const zero = ref<number>(0);
            function add(a: number[], b: number[]) { return a[0] + b[0] + zero.value; }
            </script>
            <template><b /></template>
        """
    },
    "Board.svelte:add": {
        "Board.svelte": """
            <script>
            export let zero = 0;
            $: twice = 2 * zero;
            function add(a, b) { return a[0] + b[0] + zero; }
            </script>
            <button on:click={() => add([1], [2])}>{twice}</button>
        """
    },
    "src/core/a.py:add": {
        "src/__init__.py": "",
        "src/core/__init__.py": "",
        "src/core/sums.py": "def plus(a, b): return a + b",
        "src/core/a.py": "from core.sums import plus\ndef add(a, b): return plus(a[0], b[0])",
    },
    "a.js:const g = new Game(); g.#code = secret; g.add(guess)": {
        "a.js": "class Game { #code; add(guess) { return this.#code[0] + guess[0]; } }"
    },
    "a.js:show(secret, guess); locals.total": {
        "a.js": f"function show(secret, guess) {{ let total = 0; total += {SUM}; alert(total); }}"
    },
    "src/App.tsx:code = secret; add(guess)": {
        "src/App.tsx": """
            import React, { useState } from "react";
            import { Button } from "@mui/material";
            import type { Code } from "./types";
            import { Step } from "@/rules/steps";
            export default function App({ title }: { title: string }) {
              const [code, setCode] = useState<Code>([]);
              if (!code.length) return <p>{title}</p>;
              const add = (guess: Code): number => code[0] + guess[0] * Step.One;
              return <><Button onClick={() => setCode([])} /></>;
            }
        """,
        "src/rules/steps.ts": "export const enum Step { None, One }",
    },
    "page.html:add": {
        "page.html": """
            <script src="https://example.com/library.js"></script>
            <script src="js/one.js?v=2"></script>
            <script type="text/template"><b>{{ x }}</b></script>
            <script>(function () { function add(s, g) { return s[0] + g[0] * ONE } })()</script>
        """,
        "js/one.js": "for (var i = 0; i < 1; i++) { var { ONE } = { ONE: 1 }; }",
    },
    "js/add.js:add": {
        "index.html": "<script src='js/one.js'></script><script src='js/add.js'></script>",
        "js/one.js": "const ONE = 1;",
        "js/add.js": "function add(s, g) { return s[0] + g[0] * ONE; }",
    },
    "pack/levels/one/env.py:add": {
        "pack/__init__.py": "ONE = 1\nimport a_package_that_is_missing",
        "pack/levels/one/env.py": "import pack\nadd = lambda s, g: s[0] + g[0] * pack.ONE",
    },
    "lazy.py:add": {
        "lazy.py": "import sys\nif sys.version_info < (3, 14): Code = list\n"
        f"def add(secret: Code, guess: Code): return {SUM}"
    },
}


def connected(call, files, interpreter=None):
    need(language_of(call.split(":")[0]).program)
    for name, source in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(dedent(source).lstrip(), "utf-8")
    return closing(adapter_for(call, interpreter, Settings("feedback", 30, 1, list)))


def reply(call, files):
    with connected(call, files) as adapter:
        return adapter.send([b"[[1],[2]]"], Budget(1))[0]


@pytest.mark.slow
@pytest.mark.parametrize("call", PROJECTS)
def test_a_project_is_loaded(call):
    assert reply(call, PROJECTS[call]) == b"3"


@pytest.mark.slow
def test_assigning_to_a_constant_still_fails():
    source = "const total = 0; function add(secret, guess) { total += 3; return total; }"
    assert reply("a.js:add", {"a.js": source}).error.classes[0] == "TypeError"


@pytest.mark.slow
def test_a_missing_package_cannot_stand_in_for_a_part_of_the_scorer():
    source = "const _ = require('absent'); const add = (secret, guess) => _.sum(secret, guess);"
    error = reply("a.js:add", {"a.js": source}).error
    assert (error.kind, error.name) == ("missing-package", "absent")


@pytest.mark.slow
def test_a_crash_in_compiled_code_has_the_line_of_its_source():
    source = """
        interface Pegs {
          black: number;
        }

        function add(secret: number[], guess: number[]): number {
          const pegs: Pegs[] = [];

          return pegs[secret[0]].black;
        }
        export = { add };
    """
    assert reply("a.cts:add", {"a.cts": source}).error.place == "a.cts:8"


@pytest.mark.slow
def test_the_compiler_s_complaint_is_shown():
    with pytest.raises(TargetError, match=r"a\.ts:2: .*expected"):
        reply("a.ts:add", {"a.ts": "const a = 1;\nfunction add(s: number[] {}"})


def test_a_missing_tool_is_named(monkeypatch):
    Path("a.js").touch()
    monkeypatch.setenv("PATH", "")
    with pytest.raises(TargetError, match=r"needs node.*install Node\.js"):
        adapter_for("a.js:add", None, Settings("feedback", 30, 1, list))


def test_an_old_python_is_told_so():
    need("sh")
    starter = "import runpy, sys; sys.version_info = (3, 7); runpy.run_path(sys.argv[1])"
    Path("old").write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{starter}" "$@"\n')
    Path("old").chmod(0o755)
    with (
        connected("a.py:add", {"a.py": ""}, "./old") as adapter,
        pytest.raises(TargetError, match=r"needs Python 3\.8"),
    ):
        adapter.signature()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("call", "source"),
    [
        ("src/a.py:_add", f"def _add(secret, guess): return {SUM}"),
        ("a.py:CODE = secret; add(guess)", "def add(guess): return CODE[0] + guess[0]"),
        ("a.js:add", f"function add(secret, guess) {{ return {SUM} }} // No line end"),
        ("a.js:add(guess, secret)", f"export const add = (secret, guess) => {SUM};"),
    ],
)
def test_the_command_that_reproduces_a_call_needs_only_the_language(call, source):
    need("sh")
    with connected(call, {call.split(":")[0]: source}) as adapter:
        adapter.signature()
        command = adapter.reproduce([b"[[1],[2]]"])
    assert "pegcheck" not in command
    command = command.replace("python ", f'"{sys.executable}" ')
    assert subprocess.check_output(["sh", "-c", command]) == b"3\n"


def test_a_file_that_plays_on_loading_gets_no_command():
    with connected("a.py:add", {"a.py": "def add(secret, guess): pass\ninput()"}) as adapter:
        adapter.signature()
        assert adapter.reproduce([b'["RG",[2]]']) == ""


@pytest.mark.slow
def test_an_object_s_process_is_replaced_after_it_dies():
    Path("a.py").write_text("import os\nstep = lambda guess: guess[0] or os._exit(1)")
    entry = CallEntry("a.py", "step(guess)", "'Welcome'")
    with closing(ObjectGames(entry, None, 30, Launcher())) as games:
        with closing(games.start(None)) as game, pytest.raises(GameBroke, match="without a reply"):
            game.guess([0])
        game = games.start(None)
        assert (games.sets_secret, game.opening.text) == (False, "Welcome")
        assert game.guess([7]).text == "7"


def test_calls_in_two_threads_keep_their_printing_apart_and_restore_the_streams(monkeypatch):
    stdout, stdin = io.StringIO(), io.StringIO()
    monkeypatch.setattr(sys, "stdout", stdout)
    monkeypatch.setattr(sys, "stdin", stdin)
    all_inside, first_done, replies = threading.Barrier(3, timeout=30), threading.Event(), {}

    def shout(secret, guess):
        all_inside.wait()
        all_inside.wait()
        if secret == "second":
            first_done.wait(30)
        print(secret)

    def check(name):
        adapter = FunctionAdapter(shout, Settings("feedback", 30, 1, list))
        (replies[name],) = adapter.send([json.dumps([name, 0]).encode()], Budget(1))
        first_done.set()

    threads = [threading.Thread(target=check, args=(name,)) for name in ("first", "second")]
    for thread in threads:
        thread.start()
    all_inside.wait()
    print("host")
    all_inside.wait()
    for thread in threads:
        thread.join()
    assert {name: json.loads(text)["printed"] for name, text in replies.items()} == {
        "first": "first",
        "second": "second",
    }
    assert (sys.stdout, sys.stdin, stdout.getvalue()) == (stdout, stdin, "host\n")
