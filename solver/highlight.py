"""Source code as coloured pieces of text. No markup is made here, so code stays text."""

from pygments.lexers import get_lexer_by_name
from pygments.token import Token, is_token_subtype

_KINDS = {
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.Comment: "comment",
    Token.String: "string",
    Token.Number: "number",
    Token.Name.Function: "name",
    Token.Name.Class: "name",
}


def highlight(source: str, language: str = "python") -> list[list[list[str]]]:
    """For each line, its pieces as [kind, text]. Plain text has the kind ""."""
    lines: list[list[list[str]]] = [[]]
    for token, text in get_lexer_by_name(language, stripnl=False, tabsize=4).get_tokens(source):
        kinds = (name for family, name in _KINDS.items() if is_token_subtype(token, family))
        kind = next(kinds, "")
        for index, piece in enumerate(text.split("\n")):
            if index:
                lines.append([])
            if lines[-1] and lines[-1][-1][0] == kind:
                lines[-1][-1][1] += piece
            elif piece:
                lines[-1].append([kind, piece])
    return lines[:-1]
