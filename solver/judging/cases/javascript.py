"""Puts an example into JavaScript, where it is made of plain data and calls alone."""

import ast
import json
from collections.abc import Mapping

LARGEST = 2**53


class NotPlain(Exception):
    """Reports that an example needs something that only Python has."""


def in_javascript(source: str, functions: Mapping[str, str], to_run: bool = False) -> str:
    """Return a statement as a student would write it, or with `to_run`, as cases.js runs it."""

    def listed(nodes: list[ast.expr]) -> str:
        return ", ".join(map(text_of, nodes))

    def text_of(node: ast.AST | None) -> str:
        match node:
            case ast.Constant(int(value)) if abs(value) > LARGEST:
                raise NotPlain
            case ast.Constant(None | int() | float() | str() as value):
                return json.dumps(value, ensure_ascii=to_run)
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float()) as operand):
                return f"-{text_of(operand)}"
            case ast.List(entries) | ast.Tuple(entries):
                return f"[{listed(entries)}]"
            case ast.Dict(keys, values) if all(map(_is_text, keys)):
                pairs = zip(keys, values, strict=True)
                return (
                    f"{{{', '.join(f'{text_of(key)}: {text_of(entry)}' for key, entry in pairs)}}}"
                )
            case ast.Name(name) if name not in functions:
                return f"$v.{name}" if to_run else name
            case ast.Call(ast.Name(name), arguments, []) if name in functions:
                return f"{functions[name]}({listed(arguments)})"
            case ast.Call(ast.Name("len"), [ast.Call(ast.Name(name)) as call], []):
                return f"{text_of(call)}.length"
        raise NotPlain

    match ast.parse(source).body:
        case [ast.Assign([ast.Name() as name], value)]:
            assignment = f"{text_of(name)} = {text_of(value)}"
            return f"void ({assignment})" if to_run else assignment
        case [ast.Expr(ast.Call(ast.Name("print"), [value], []))]:
            return f"{'$print' if to_run else 'console.log'}({text_of(value)})"
        case [ast.Expr(value)]:
            return text_of(value)
    raise NotPlain


def _is_text(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)
