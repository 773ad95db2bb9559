"""The languages in which a program can be written. Each is one `Language` record."""

from .javascript.language import JAVASCRIPT
from .language import Language
from .python import PYTHON

LANGUAGES = {language.name: language for language in (PYTHON, JAVASCRIPT)}


def language_of(path: str) -> Language:
    """Return a file's language, going by its suffix. Any unknown suffix is taken for Python."""
    return next(
        (language for language in LANGUAGES.values() if path.lower().endswith(language.suffixes)),
        PYTHON,
    )
