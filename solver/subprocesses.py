"""Start a fresh Python process on one module of this package."""

import sys
from pathlib import Path

_ROOT = Path(__file__).resolve().parent.parent


def command(module: str) -> list[str]:
    """Return a command that runs `solver.<module>.main()`, with no user's folder on its path."""
    start = (
        f"import sys; sys.path.insert(0, {str(_ROOT)!r}); "
        f"from solver.{module} import main; del sys.path[0]; main()"
    )
    return [sys.executable, "-P", "-c", start]
