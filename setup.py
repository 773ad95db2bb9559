"""Building the package builds Write's libraries, so that a wheel holds them."""

import runpy
import sys

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithLibraries(build_py):
    def run(self) -> None:
        libraries = runpy.run_path("solver/libraries.py")
        try:
            libraries["build"]()
        except libraries["Unavailable"] as error:
            print(f"Write's libraries were not built: {error}", file=sys.stderr)
        super().run()


setup(cmdclass={"build_py": BuildWithLibraries})
