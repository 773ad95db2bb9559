"""The exported site, under a prefix, from `python -m http.server`."""

import re
import subprocess
import sys

from .running import run

PREFIX = "/cs101/queens"


class Site:
    has_stopped = False

    def __init__(self, top, *options):
        """`top` is the folder that is served."""
        self.folder = top / PREFIX[1:]
        if not self.folder.exists():
            done = run("site", self.folder, *options)
            assert done.returncode == 0, done.stderr
        command = [sys.executable, "-u", "-m", "http.server", "0", "-b", "127.0.0.1", "-d", top]
        self.log = top / "log"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        port = re.search(r"port (\d+)", self.process.stdout.readline())[1]
        self.url = f"http://127.0.0.1:{port}{PREFIX}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()
