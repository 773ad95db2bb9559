"""Reads the doctests of a docstring, and groups each with the statements that set it up."""

import ast
import re
from collections.abc import Collection

from msgspec.structs import replace

from ...tracing.recursion import linked_names
from ...tracing.syntax import bound_names, used_names
from .record import Example, FileMistake, Statement

Documented = ast.Module | ast.FunctionDef | ast.ClassDef


def docstring_of(node: ast.AST) -> ast.Constant | None:
    match getattr(node, "body", None):
        case [ast.Expr(ast.Constant(str()) as text), *_] if isinstance(node, Documented):
            return text
    return None


def has_examples(node: ast.AST) -> bool:
    text = docstring_of(node)
    return bool(text and re.search(r"^\s*>>>", str(text.value), re.M))


def examples_of(node: ast.AST, owner: str, tested: Collection[str], first: int) -> list[Example]:
    """Return a docstring's examples. `first` is the number that the first of them will have."""
    statements = _statements(node)
    trees = {one: _parsed(one) for one in statements}
    variables = {name for tree in trees.values() for name in bound_names(tree)} | {"_"}
    uses = {one: used_names(tree) | bound_names(tree) for one, tree in trees.items()}
    examples: list[Example] = []
    waiting: list[Statement] = []
    for at, statement in enumerate(statements):
        waiting.append(statement)
        later = {name for one in statements[at + 1 :] for name in uses[one]}
        is_check = isinstance(trees[statement].body[-1], ast.Expr | ast.Assert)
        stands_alone = uses[statement] & {*tested} and not uses[statement] & variables & later
        if statement.want or (is_check and stands_alone) or at + 1 == len(statements):
            earlier = [{name for one in old.statements for name in uses[one]} for old in examples]
            needs = _needs([trees[one] for one in waiting], earlier, variables, tested)
            examples.append(Example(owner, tuple(waiting), tuple(first + one for one in needs)))
            waiting = []
    return examples


def fields_read_of(tree: ast.AST) -> set[str]:
    """Return the names of which a field is read, as `fib` in `fib.calls`."""
    owners = (one.value for one in ast.walk(tree) if isinstance(one, ast.Attribute))
    return {one.id for one in owners if isinstance(one, ast.Name)}


def unprinted(example: Example, function: str) -> Example:
    """Return `print(f(x))` as `f(x)`, where it shows a collection, so that its value is judged."""
    *before, last = example.statements
    match ast.parse(last.source).body:
        case [ast.Expr(ast.Call(ast.Name("print"), [ast.Call(ast.Name(name)) as call], []))]:
            if name == function and last.want.startswith(("[", "(", "{")):
                last = replace(last, source=ast.unparse(call))
    return replace(example, statements=(*before, last))


def _needs(
    trees: list[ast.Module], earlier: list[set[str]], variables: set[str], tested: Collection[str]
) -> list[int]:
    """Return the earlier examples that must run before these statements mean what they say."""
    read, own, mentioned = set[str](), set[str](), set[str]()
    for tree in trees:
        read |= used_names(tree) & variables - own
        own |= bound_names(tree)
        mentioned |= used_names(tree) - fields_read_of(tree)
    if "_" in read or not (read or mentioned & {*tested}):  # it may show a given global
        return [*range(len(earlier))]
    read = linked_names(read, ((one, one & variables) for one in earlier))
    return [at for at, one in enumerate(earlier) if one & read]


def _statements(node: ast.AST) -> list[Statement]:
    import doctest  # slow to import, and most programs have no examples

    text = docstring_of(node)
    assert text
    try:
        found = doctest.DocTestParser().get_examples(str(text.value), "")
    except ValueError as error:
        said = re.match(r"line (\d+) of the doc\w+ for  (.*)", str(error), re.S)
        line, cause = (text.lineno + int(said[1]) - 1, said[2]) if said else (text.lineno, error)
        raise FileMistake(line, f"this example {cause}") from None
    return [
        Statement(
            re.sub(r"\s*#\s*doctest:.*", "", one.source).strip(),
            text.lineno + one.lineno,
            one.want,
            one.exc_msg,
            sum(flag for flag, is_on in one.options.items() if is_on),
        )
        for one in found
        if not one.options.get(doctest.SKIP)
    ]


def _parsed(statement: Statement) -> ast.Module:
    try:
        tree = ast.parse(statement.source)
        compile(tree, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        cause = getattr(error, "msg", error)
        raise FileMistake(statement.line, f"this example is not Python: {cause}") from None
    return tree if tree.body else ast.parse("pass")
