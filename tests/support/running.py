"""The real command as a process, and a client for its socket. The benchmark uses these too."""

import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from functools import partial

import psutil
from playwright.sync_api import Error
from websockets.sync.client import connect

from .reference import ROOT

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process compiles the source again
COMMAND = [sys.executable, str(ROOT / "app.py")]


def run(*arguments, **options):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120} | options
    return subprocess.run([*COMMAND, *map(str, arguments)], **options)


def _prepare(open_files):
    import resource

    # A shell's background job ignores Ctrl-C, and so would the server.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if open_files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (open_files, open_files))


class Server:
    def __init__(self, *arguments, env=None, open_files=None):
        self._command = COMMAND
        self._prepare = partial(_prepare, open_files)
        self._arguments = [*map(str, arguments)]
        self._env = os.environ | (env or {})
        self.port = 0
        self.has_stopped = False  # at some time, so its pages may have logged lost connections
        self.start()

    def start(self):
        """After `stop`, starts again on the same port."""
        self.process = subprocess.Popen(
            [*self._command, *self._arguments, "--port", str(self.port), "--no-browser"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=self._env,
            preexec_fn=None if sys.platform == "win32" else self._prepare,
        )
        self.printed = ""
        while "Ctrl-C" not in self.printed:
            line = self.process.stdout.readline()
            assert line, self.process.stderr.read()
            self.printed += line
        self.port = int(re.search(r"Queenstep is at \S+:(\d+)/", self.printed)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    @property
    def python(self):
        """On Windows, a virtual environment's Python is a launcher that starts the real one."""
        started = psutil.Process(self.process.pid)
        is_launcher = sys.platform == "win32" and sys.prefix != sys.base_prefix
        return started.children()[0] if is_launcher else started

    @property
    def teacher_url(self):
        return re.search(r"^Teacher: (\S+)$", self.printed, re.M)[1]

    def teacher(self):
        client = self.socket(subprotocols=["queenstep", self.teacher_url.partition("#")[2]])
        assert client.ask("join")["teacher"]
        return client

    def student(self, voter, **options):
        client = self.socket(**options)
        client.ask("join", voter=voter)
        return client

    def stop(self):
        """Gives what it wrote to standard error."""
        self.has_stopped = True
        self.process.terminate()
        return self.process.communicate(timeout=20)[1]

    def socket(self, path="/ws", **options):
        return Client(f"ws://127.0.0.1:{self.port}{path}", **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        errors = self.stop()
        assert "Traceback" not in errors, errors


class Client:
    def __init__(self, url, **options):
        options = {"max_size": None, "max_queue": None, "proxy": None} | options
        self.ws = connect(url, **options).__enter__()
        self._ids = itertools.count(1)
        self.progress = []
        self.pushed = []

    def send(self, op, **fields):
        """`start` is sent as `from`."""
        if "start" in fields:
            fields["from"] = fields.pop("start")
        id = next(self._ids)
        self.ws.send(json.dumps({"id": id, "op": op, **fields}))
        return id

    def receive(self):
        return json.loads(self.ws.recv(timeout=90))

    def reply(self, id):
        while True:
            message = self.receive()
            if "id" not in message:
                self.pushed.append(message)
            elif "progress" in message:
                self.progress.append(message["progress"])
            elif message["id"] == id:
                return message

    def ask(self, op, **fields):
        return self.reply(self.send(op, **fields))

    def latest(self, name):
        """The last push with this field, among all that were sent before now."""
        self.ask("ping")
        return next(message[name] for message in reversed(self.pushed) if name in message)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.ws.close()


def launch_browser(playwright, light=False):
    """QUEENSTEP_BROWSER, else Chromium or Chrome on the PATH, else Playwright's own.

    `light` prefers Chromium's headless shell, which opens a page in half the time.
    """
    names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
    names = ["chromium-headless-shell"] * light + names
    path = os.environ.get("QUEENSTEP_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    try:
        return playwright.chromium.launch(executable_path=path)
    except Error:
        if path:
            raise
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return playwright.chromium.launch()
