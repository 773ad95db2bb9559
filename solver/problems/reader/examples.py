"""Reads the doctests of a docstring, and groups each with the statements that set it up."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...languages.reachability import linked_names
from ...languages.syntax import bound_names, names_in, used_names
from ..record import Example, FileMistake, Statement

Documented = ast.Module | ast.FunctionDef | ast.ClassDef
_PROMPT = re.compile(r"^\s*>>>", re.M)


def docstring_of(node: ast.AST) -> ast.Constant | None:
    match getattr(node, "body", None):
        case [ast.Expr(ast.Constant(str()) as text), *_] if isinstance(node, Documented):
            return text
    return None


def has_examples(node: ast.AST) -> bool:
    text = docstring_of(node)
    return bool(text and _PROMPT.search(str(text.value)))


class Docstring(NamedTuple):
    """Holds a text in which doctest looks for examples."""

    name: str  # as doctest has it, without the module's; the module's own has none
    text: ast.Constant


def docstrings_in(tree: ast.Module) -> list[Docstring]:
    """Return the texts with examples that doctest would run. A nested function's are not."""

    def inside(block: ast.AST, prefix: str) -> Iterator[Docstring]:
        for node in ast.iter_child_nodes(block):
            match node:
                case ast.FunctionDef(name) | ast.ClassDef(name):
                    if text := docstring_of(node):
                        yield Docstring(prefix + name, text)
                    if isinstance(node, ast.ClassDef):
                        yield from inside(node, f"{prefix}{name}.")
                case ast.Assign([ast.Name("__test__")], ast.Dict(_, values)):
                    texts = (value for value in values if isinstance(value, ast.Constant))
                    yield from (Docstring(f"__test__.{at}", text) for at, text in enumerate(texts))
                case ast.If(test) if "__name__" in names_in(test):
                    pass
                case ast.If() | ast.Try():
                    yield from inside(node, prefix)

    own = [Docstring("", text)] if (text := docstring_of(tree)) else []
    return [found for found in (*own, *inside(tree, "")) if _PROMPT.search(str(found.text.value))]


def flags_of(tree: ast.Module) -> int:
    """Return the options that a file gives to doctest, as in `testmod(optionflags=ELLIPSIS)`."""
    keywords = (node for node in ast.walk(tree) if isinstance(node, ast.keyword))
    names = {name for node in keywords if node.arg == "optionflags" for name in names_in(node)}
    if not names:
        return 0
    import doctest  # slow to import, and most programs have no examples

    return sum(doctest.OPTIONFLAGS_BY_NAME.get(name, 0) for name in names)


def names_read_by(examples: Iterable[Example]) -> set[str]:
    """Return the names that examples take from their file, and do not set themselves first."""
    read, own = set[str](), defaultdict[str, set[str]](set)
    for example in examples:
        for tree in map(ast.parse, example.sources):
            is_assignment = all(isinstance(node, ast.Assign | ast.AugAssign) for node in tree.body)
            read |= (
                used_names(tree)
                - own[example.group]
                - (set() if is_assignment else bound_names(tree))
            )
            own[example.group] |= bound_names(tree)
    return read


def examples_of(
    docstring: Docstring, tested: Sequence[str], first: int, flags: int = 0
) -> list[Example]:
    """Return a docstring's examples, which are numbered from `first`."""
    statements = _statements(docstring.text, flags)
    trees = {statement: _parsed(statement) for statement in statements}
    variables = {name for tree in trees.values() for name in bound_names(tree)} | {"_"}
    uses = {statement: used_names(tree) | bound_names(tree) for statement, tree in trees.items()}
    examples: list[Example] = []
    waiting: list[Statement] = []
    for at, statement in enumerate(statements):
        waiting.append(statement)
        later = {name for statement in statements[at + 1 :] for name in uses[statement]}
        is_check = isinstance(trees[statement].body[-1], ast.Expr | ast.Assert)
        stands_alone = uses[statement] & {*tested} and not uses[statement] & variables & later
        if statement.want or (is_check and stands_alone) or at + 1 == len(statements):
            earlier = [
                {name for statement in old.statements for name in uses[statement]}
                for old in examples
            ]
            needs = _needs([trees[statement] for statement in waiting], earlier, variables, tested)
            called = [
                name for name in tested if any(name in uses[statement] for statement in waiting)
            ]
            owner = docstring.name if docstring.name in tested else ["", *tested, *called][-1]
            numbers = tuple(first + need for need in needs)
            examples.append(Example(owner, tuple(waiting), numbers, docstring.name))
            waiting = []
    return examples


def fields_read_of(tree: ast.AST) -> set[str]:
    """Return the names of which a field is read, as `fib` in `fib.calls`."""
    owners = (node.value for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    return {owner.id for owner in owners if isinstance(owner, ast.Name)}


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
    read = linked_names(read, ((names, names & variables) for names in earlier))
    return [at for at, names in enumerate(earlier) if names & read]


def _statements(text: ast.Constant, flags: int) -> list[Statement]:
    import doctest  # slow to import, and most programs have no examples

    try:
        found = doctest.DocTestParser().get_examples(str(text.value), "")
    except ValueError as error:
        said = re.match(r"line (\d+) of the doc\w+ for  (.*)", str(error), re.S)
        line, cause = (text.lineno + int(said[1]) - 1, said[2]) if said else (text.lineno, error)
        raise FileMistake(line, f"this example {cause}") from None
    return [
        Statement(
            re.sub(r"\s*#\s*doctest:.*", "", example.source).strip(),
            text.lineno + example.lineno,
            example.want,
            example.exc_msg,
            flags & ~sum(example.options)
            | sum(flag for flag, is_on in example.options.items() if is_on),
        )
        for example in found
        if not example.options.get(doctest.SKIP)
    ]


def _parsed(statement: Statement) -> ast.Module:
    try:
        tree = ast.parse(statement.source)
        compile(tree, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        cause = getattr(error, "msg", error)
        raise FileMistake(statement.line, f"this example is not Python: {cause}") from None
    return tree if tree.body else ast.parse("pass")
