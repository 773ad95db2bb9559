"""How Write's runtime is served, and what happens without it."""

import gzip
import json
import re

import pytest
from click.testing import CliRunner

import app
from solver import libraries


def test_only_write_names_the_runtime_which_is_compressed_and_kept_for_good():
    client = app.create_app().test_client()
    page = client.get("/write")
    manifest = json.loads(re.search(r'id="runtime"[^>]*>(.*?)</script>', page.text)[1])
    file = manifest["files"]["pyodide.asm.wasm"]
    got = client.get(file["path"], headers={"Accept-Encoding": "gzip"})
    assert len(gzip.decompress(got.data)) == file["bytes"] > 2 * len(got.data)
    assert "immutable" in got.headers["Cache-Control"]
    assert "sandbox allow-scripts;" in client.get("/sandbox").headers["Content-Security-Policy"]
    for other in map(client.get, ("/", "/learn", "/lessons/copy")):
        assert "/runtime/" not in other.text
        assert not re.search("unsafe|nonce", other.headers["Content-Security-Policy"])


def test_the_socket_takes_no_program(client):
    assert "unknown op" in client.ask("load", text="print(1)")["error"]["message"]


@pytest.fixture
def offline(tmp_path, monkeypatch):
    monkeypatch.setattr(libraries, "BUILT", tmp_path / "built")
    monkeypatch.setenv("DENO_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", (tmp_path / "nowhere").as_uri())


def test_a_build_that_cannot_reach_its_packages_warns_and_all_else_works(offline):
    done = CliRunner().invoke(app.main, ["setup"])
    assert (done.exit_code, "could not be built" in done.output) == (1, True)
    client = app.create_app().test_client()
    assert "error.unbuilt.help" in client.get("/write").text
    assert client.get("/").status_code == client.get("/assets/watch.js").status_code == 200
