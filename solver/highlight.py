"""Source code as coloured pieces of text. No markup is made here, so code stays text."""

from pygments.lexer import Lexer, RegexLexer, words
from pygments.lexers import get_lexer_by_name
from pygments.token import Token, is_token_subtype

from .replies import Code

_KINDS = {
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.Comment: "comment",
    Token.String: "string",
    Token.Number: "number",
    Token.Name.Function: "name",
    Token.Name.Class: "name",
}


_KEYWORDS = (
    "bool boolean class const continue false final for function if import int let namespace new of "
    "public return static true using void"
)


class _ListingLexer(RegexLexer):
    """Knows just enough JavaScript, Java and C++ for the queens' listings.

    Pygments' own three lexers take longer to load than all the rest of a first board.
    """

    tokens = {  # noqa: RUF012
        "root": [
            (r"//.*", Token.Comment),
            (words(_KEYWORDS.split(), suffix=r"\b"), Token.Keyword),
            (r"#include", Token.Keyword),
            (r"(?<= )\w+(?=\([^()\n]*\) \{)", Token.Name.Function),
            (r"\d+", Token.Number),
            (r"\w+|\s+|.", Token.Text),
        ]
    }


def highlight(source: str, language: str = "python") -> Code:
    """Return each line's pieces as (kind, text). Plain text has the kind ""."""
    return _pieces(get_lexer_by_name(language, stripnl=False, tabsize=4), source)


def highlight_listing(source: str) -> Code:
    """Return the pieces of one of the queens' listings in JavaScript, Java or C++."""
    return _pieces(_ListingLexer(), source)


def _pieces(lexer: Lexer, source: str) -> Code:
    lines: Code = [[]]
    for token, text in lexer.get_tokens(source):
        kinds = (name for family, name in _KINDS.items() if is_token_subtype(token, family))
        kind = next(kinds, "")
        for index, piece in enumerate(text.split("\n")):
            if index:
                lines.append([])
            if lines[-1] and lines[-1][-1][0] == kind:
                lines[-1][-1] = (kind, lines[-1][-1][1] + piece)
            elif piece:
                lines[-1].append((kind, piece))
    return lines[:-1]
