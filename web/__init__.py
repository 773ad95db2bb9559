"""The web app: the only package that knows both `solver` and `server`."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
