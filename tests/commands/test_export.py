"""`pegcheck export`: files that stand by themselves."""

import json
import subprocess
from hashlib import sha256
from http.client import HTTPConnection
from pathlib import Path
from shutil import copytree
from urllib.parse import urlsplit

import openapi_spec_validator
import pytest
from jsonschema import Draft202012Validator

from pegcheck._commands.export import export
from pegcheck_schemas import CONTRACTS
from support import EXAMPLES, SERVE, cli, need, served

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "suite"
    export(folder)
    return folder


def _json(path):
    return json.loads(path.read_bytes())


def _digests(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {p.relative_to(folder).as_posix(): sha256(p.read_bytes()).hexdigest() for p in files}


def test_the_manifest_lists_every_file_and_each_schema_has_a_versioned_id(suite):
    manifest, digests = _json(suite / "manifest.json"), _digests(suite)
    del digests["manifest.json"]
    assert {file["path"]: file["sha256"] for file in manifest["files"]} == digests
    assert {f"cases/{contract}.jsonl" for contract in CONTRACTS} < set(digests)
    schemas = [_json(path) for path in (suite / "schemas").rglob("*.json")]
    assert len({schema["$id"] for schema in schemas}) == len(schemas) > 12
    for schema in schemas:
        Draft202012Validator.check_schema(schema)
        assert schema["$id"].startswith(f"urn:pegcheck:{manifest['pegcheckVersion']}:")


def test_another_process_replaces_an_earlier_export_with_the_same_bytes(suite):
    manifest = _json(copytree(suite, Path("old")) / "manifest.json")
    Path("old/openapi.json").write_bytes(b"{}")
    manifest["files"] = [{"path": "openapi.json", "sha256": sha256(b"{}").hexdigest()}]
    Path("old/manifest.json").write_text(json.dumps(manifest))
    assert cli("export", "old", env={"PYTHONHASHSEED": "7"}).returncode == 0
    assert _digests(Path("old")) == _digests(suite)


@pytest.mark.parametrize("name", ["manifest.json", "openapi.json"])
def test_a_file_of_the_users_is_never_replaced(name):
    Path(name).write_text('{"files": []}')
    done = cli("export", ".")
    assert (done.returncode, name in done.stderr) == (2, True)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(name, '{"files": []}')]


def test_the_openapi_file_is_valid_and_describes_pegcheck_serve(suite):
    api = _json(suite / "openapi.json")
    openapi_spec_validator.OpenAPIV31SpecValidator(api).validate()
    assert list(api["paths"]) == [f"/{contract}" for contract in CONTRACTS]
    with served() as url:
        connection = HTTPConnection(urlsplit(url).netloc)
        for path, methods in api["paths"].items():
            request = methods["post"]["requestBody"]["content"]["application/json"]
            Draft202012Validator(api | request["schema"]).validate(request["example"])
            for status, document in ((200, request["example"]), (400, {})):
                connection.request("POST", path, json.dumps(document))
                response = connection.getresponse()
                reply = json.loads(response.read())
                assert response.status == status, path
                content = methods["post"]["responses"][str(status)]["content"]
                described = content[response.getheader("Content-Type")]
                Draft202012Validator(api | described["schema"]).validate(reply)
                assert reply == described.get("example", reply)
        connection.close()


def test_node_alone_fails_scorers(suite):
    """The manual's example shows it passing a right one."""
    need("node")

    def status(folder, *command):
        check = ["node", EXAMPLES / "exported" / "check.js", folder, *command]
        return subprocess.run(check, capture_output=True).returncode

    right = ("node", EXAMPLES / "javascript" / "score.js")
    assert status(suite, *SERVE, "--fault", "right-to-left") == 1
    assert status(suite, "node", "-e", "") != 0
    (copytree(suite, Path("cut")) / "cases" / "feedback.jsonl").write_text("")
    assert status("cut", *right) == 2
