"""Every command, flag, public name, signature and configuration key of a release still holds."""

import json
from pathlib import Path

import pytest

from pegcheck import UsageError
from pegcheck._cli import config_file
from support import ROOT, interface

RELEASES = sorted((ROOT / "tests" / "data" / "stored").glob("interface-*.json"))
NOW = interface.interface()


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text())


def test_every_command_keeps_its_flags(released):
    for command, flags in released["commands"].items():
        for flag, facts in flags.items():
            now = NOW["commands"][command][flag]
            is_free_text = not any(fact.startswith("choice") for fact in now)
            kept = [f for f in facts if f in now or (is_free_text and f.startswith("choice"))]
            assert kept == facts, (command, flag)
        for flag in set(NOW["commands"][command]) - set(flags):
            assert "optional" in NOW["commands"][command][flag], (command, flag)


def test_every_public_name_keeps_its_members_and_parameters(released):
    for name, before in released["names"].items():
        now = NOW["names"][name]
        assert set(before.get("members", ())) <= set(now.get("members", ())), name
        old, new = before.get("parameters", []), now.get("parameters", [])
        positional = [parameter for parameter in old if not parameter.startswith("*")]
        assert new[: len(positional)] == positional, name
        assert set(old) <= set(new), name
        assert all(parameter.endswith("?") for parameter in set(new) - set(old)), name


def test_every_configuration_key_is_still_known(released):
    def problem_with(key):
        Path("pegcheck.toml").write_text(f"{key} = {{a = [1]}}")
        with pytest.raises(UsageError) as caught:
            config_file.load("pegcheck.toml")
        return str(caught.value)

    assert "there is no key" in problem_with("no-such-key")
    for key in released["configuration"]:
        assert f"{key}: expected" in problem_with(key)
