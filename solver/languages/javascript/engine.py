"""Reaches static/js/runner/javascript/: through Deno, or in the page through its worker."""

import json
import os
import subprocess
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ... import libraries
from ...ending import MOST_MEGABYTES

ENTRY = Path(__file__).resolve().parents[3] / "static/js/runner/deno.js"
# The seed gives equal steps on each run.
FLAGS = ("--no-prompt", "--no-config", "--no-lock", "--no-remote", "--no-npm", "--seed=1")
SETTINGS = {"DENO_NO_UPDATE_CHECK": "1", "DENO_NO_PACKAGE_JSON": "1", "NO_COLOR": "1"}


def command() -> list[str]:
    """Return the command that runs Deno with no permissions. It may raise libraries.Unavailable."""
    heap = f"--v8-flags=--max-old-space-size={MOST_MEGABYTES}"
    parser = {"imports": {"queenstep-parser": (libraries.BUILT / "parser.js").as_uri()}}
    imports = f"--import-map=data:application/json,{quote(json.dumps(parser))}"
    return [libraries.deno(), "run", *FLAGS, heap, imports, str(ENTRY)]


@lru_cache(maxsize=4)  # a watched file is read again and again
def syntax_of(text: str) -> Any:
    """Return the `tree` in ESTree's form, a `problem`, or both. Raises libraries.Unavailable."""
    if sys.platform == "emscripten":
        import queenstep_host

        return json.loads(queenstep_host.syntax(text))
    reading = [*command(), "syntax"]
    libraries.build()
    job = json.dumps({"text": text}).encode() + b"\n"
    done = subprocess.run(reading, input=job, capture_output=True, env=os.environ | SETTINGS)
    if done.returncode:
        raise libraries.Unavailable(done.stderr.decode(errors="replace")[-200:])
    return json.loads(done.stdout)
