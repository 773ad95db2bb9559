"""Builds the package. This is the one place that knows an installation from a checkout.

A checkout has `solver`, `server` and `web` at the top level. An installation has them inside
`queenstep`, so that their plain names clash with nothing in site-packages.
"""

import re
import runpy
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

PACKAGES = ("solver", "server", "web")
ABSOLUTE_IMPORT = re.compile(rf"^(\s*from )(?=({'|'.join(PACKAGES)})\b)", re.M)


class Build(build_py):
    """Adds Write's libraries to the package, and points its absolute imports at `queenstep`."""

    def run(self) -> None:
        libraries = runpy.run_path("solver/libraries.py")
        try:
            libraries["build"]()
        except libraries["Unavailable"] as error:
            print(f"Write's libraries were not built: {error}", file=sys.stderr)
        super().run()
        package = Path(self.build_lib, "queenstep")
        for file in [*package.glob("app.py"), *package.glob("web/*.py")]:
            file.write_text(ABSOLUTE_IMPORT.sub(r"\1queenstep.", file.read_text("utf-8")), "utf-8")


# An editable installation runs the checkout's own files, which import the plain names.
folders = {"queenstep": "."} | {name: name for name in PACKAGES if "editable_wheel" in sys.argv}
setup(cmdclass={"build_py": Build}, package_dir=folders, packages=[*folders])
