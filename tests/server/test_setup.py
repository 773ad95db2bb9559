"""The first start and the export, where they are interrupted or lack something."""

import errno
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import app
from solver import libraries
from tests.support.reference import ROOT
from web import publishing


@pytest.fixture
def checkout(tmp_path):
    """A checkout that needs no package. It gives the command that prepares its .venv."""
    (tmp_path / "scripts").mkdir()
    for name in ("environment.py", "tools.txt"):
        shutil.copy(ROOT / "scripts" / name, tmp_path / "scripts")
    (tmp_path / "requirements.txt").write_text("pip\n")
    return [sys.executable, tmp_path / "scripts/environment.py", "run"]


@pytest.mark.slow
def test_two_first_starts_wait_for_each_other_and_mend_one_that_was_cut_short(checkout, tmp_path):
    (tmp_path / ".venv").mkdir()
    for name in ("unfinished", "half"):
        (tmp_path / ".venv" / name).touch()
    starts = [subprocess.Popen(checkout, stderr=subprocess.PIPE, text=True) for _ in "ab"]
    said = "".join(start.communicate()[1] for start in starts)
    assert [start.returncode for start in starts] == [0, 0], said
    assert said.count("Installing") == 1
    assert not {"half", "unfinished"} & {one.name for one in (tmp_path / ".venv").iterdir()}


def test_ctrl_c_while_pip_is_put_in_leaves_a_sign_for_the_next_start(checkout, monkeypatch):
    script = runpy.run_path(str(checkout[1]))

    def interrupted(builder, context):
        raise KeyboardInterrupt

    monkeypatch.setattr("venv.EnvBuilder._setup_pip", interrupted)
    with pytest.raises(KeyboardInterrupt):
        script["install"]("run")
    assert script["UNFINISHED"].exists()


@pytest.mark.parametrize(
    ("libc", "has_deno"), [(("glibc", "2.36"), True), (("glibc", "2.17"), False), (("", ""), False)]
)
def test_an_installation_depends_on_deno_only_where_it_has_a_wheel(monkeypatch, libc, has_deno):
    settings = {}
    monkeypatch.setitem(sys.modules, "setuptools", SimpleNamespace(setup=settings.update))
    monkeypatch.setitem(
        sys.modules, "setuptools.command.build_py", SimpleNamespace(build_py=object)
    )
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr("platform.libc_ver", lambda: libc)
    runpy.run_path(str(ROOT / "setup.py"))
    assert any(name.startswith("deno") for name in settings["install_requires"]) == has_deno


def test_without_a_wheel_of_deno_only_the_build_fails(tmp_path, monkeypatch):
    monkeypatch.setattr(libraries, "FETCHED_DENO", tmp_path / "deno")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(libraries.Unavailable, match="deno"):
        libraries._fetched_deno()


def test_the_build_trusts_the_systems_certificates(tmp_path, monkeypatch):
    monkeypatch.delenv("DENO_TLS_CA_STORE", raising=False)
    note = "import os; open('seen', 'w').write(os.environ['DENO_TLS_CA_STORE'])"
    libraries._run(tmp_path, sys.executable, "-c", note)
    assert (tmp_path / "seen").read_text() == "system,mozilla"


def test_the_licences_are_all_there():
    text = app.create_app().test_client().get("/licences.txt").text
    owed = [
        "PYTHON SOFTWARE FOUNDATION",
        "Mozilla Public License",
        "github.com/pyodide/pyodide/tree/",
    ]
    owed += ["Jim Crist-Harif", "pygments 2", (ROOT / "LICENSE").read_text()]
    assert [one for one in owed if one not in text] == []


def contents(folder):
    return {one: one.read_bytes() for one in folder.rglob("*") if one.is_file()}


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Exports a tiny site whose files all hold the given text."""

    def run(text, *options):
        names = ("index.html", "learn/index.html", f"assets/{text}.js", "assets/runtime.bin")
        made = type("Export", (), {"files": dict.fromkeys(names, text.encode())})
        monkeypatch.setattr(publishing, "Export", lambda course: made)
        return CliRunner().invoke(app.main, ["site", str(tmp_path / "site"), *options])

    assert run("old").exit_code == 0
    return run


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("written", [0, 3])
def test_the_old_site_stays_whole_until_the_new_one_is(
    export, tmp_path, monkeypatch, error, written
):
    before, write, allowed = contents(tmp_path), Path.write_bytes, iter(range(written))

    def failing(file, content):
        write(file, content[:1])
        if next(allowed, None) is None:
            raise error

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", failing)
        done = export("new")
    assert (done.exit_code, contents(tmp_path), "None" in done.output) == (1, before, False)
    assert export("new").exit_code == 0
    assert (b"old" in contents(tmp_path).values(), len(contents(tmp_path))) == (False, len(before))


def test_a_broken_lesson_stops_the_export(export, tmp_path):
    (tmp_path / "bad.toml").write_text("title =")
    before, done = contents(tmp_path), export("new", "--lessons", str(tmp_path))
    assert (done.exit_code, "bad.toml" in done.output, contents(tmp_path)) == (1, True, before)
