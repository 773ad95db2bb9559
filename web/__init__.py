"""The web app: the only package that knows both `solver` and `server`."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# A checkout has the packages at the top level; an installation has them inside `queenstep`.
INSTALLED = __name__ != "web"
