"""docs/hosting.md, as it is written: gunicorn behind nginx, under a prefix and HTTPS."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.reference import ROOT
from tests.support.waiting import until

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
HOST = "queens.localhost"  # Chromium takes every such name for loopback


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def hosted(tmp_path):
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("needs nginx and openssl")
    inner, outer = free_port(), free_port()
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    for old, new in {
        "cs.example.edu": HOST,
        "8008": str(inner),
        "listen 443": f"listen 127.0.0.1:{outer}",
        "/etc/ssl": str(tmp_path),
        "queenstep.app": "app",
        "  gunicorn": f"{sys.executable} -m gunicorn",
    }.items():
        manual = manual.replace(old, new)
    command = re.search(r"SCRIPT_NAME=/.*?(?=```)", manual, re.S)[0].replace("\\\n", "")
    block = re.search(r"```nginx(.*?)```", manual, re.S)[1]
    folders = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} "
        f"http {{ access_log off; {folders} {block} }}"
    )
    certificate = (
        f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -keyout queens.key -out queens.crt"
    )
    subprocess.run(["openssl", *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    log = tmp_path / "log"
    with ExitStack() as running:
        errors = running.enter_context(log.open("w"))
        for arguments in (
            ["env", *shlex.split(command)],
            [NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"],
        ):
            process = running.enter_context(subprocess.Popen(arguments, cwd=ROOT, stderr=errors))
            running.callback(process.terminate)
        until(lambda: listens(inner) and listens(outer))
        yield SimpleNamespace(url=f"https://{HOST}:{outer}/queens", has_stopped=False)
    assert "Traceback" not in log.read_text(), log.read_text()


def test_it_works_under_a_prefix_behind_https(hosted, visit):
    tab = visit("/?n=13&step=5000000", on=hosted, ignore_https_errors=True)
    tab.reaches(5_000_000)
    tab.agrees_with_solver("marking", 13)
    tab.menu("share")
    tab.click("Page that plays offline…")
    with tab.page.expect_download() as saved:
        tab.click("Download")
    assert saved.value.path().stat().st_size > 100_000
    tab.page.get_by_role("link", name="Learn").click()
    tab.page.get_by_role("heading", name="The queens", exact=True).click()
    tab.page.get_by_role("link", name="The first dead end").click()
    tab.reaches(11)
    assert tab.page.url == f"{hosted.url}/lessons/dead-end"
    expect(tab.open("/bugs/1")("#code")).to_contain_text("def solve")
    tab.page.close()
