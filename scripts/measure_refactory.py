"""Measures how many of Refactory's wrong student programs get a fix.

    scripts/measure_refactory.py FOLDER [--sample N] [QUESTION...]

FOLDER is the unpacked data.zip of github.com/githubhuyang/refactory. Its programs are run with your
rights, as `check` runs any.
"""

import ast
import random
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

sys.path.insert(0, str(Path(__file__).parents[1]))

from solver.commands.programs import options_of
from solver.judging.diagnosis import diagnose
from solver.judging.judges import judge_for
from solver.judging.options import Options
from solver.tracing import script

SECONDS = 5


def problem_of(question: Path) -> str:
    """Return a problem file with the question's reference solution, and its tests as examples."""
    tree = ast.parse(next((question / "code/reference").glob("*.py")).read_text("utf-8"))
    functions = {
        statement.name: statement
        for statement in tree.body
        if isinstance(statement, ast.FunctionDef)
    }
    examples: dict[str, str] = {}
    for given in sorted((question / "ans").glob("input_*")):
        call, answer = (
            given.read_text().strip(),
            given.with_name(given.name.replace("input", "output")),
        )
        name = call.partition("(")[0]
        examples[name] = examples.get(name, "") + f"\n>>> {call}\n{answer.read_text().strip()}"
    for name, text in examples.items():
        functions[name].body.insert(0, ast.Expr(ast.Constant(text + "\n")))
    shared = question / "code/global.py"
    return (shared.read_text("utf-8") if shared.exists() else "") + "\n" + ast.unparse(tree)


def outcome(options: Options, file: Path) -> tuple[str, float, str]:
    """Return `fixed`, `unfixed`, or `correct` for one that passes here; the time; and the fix."""
    start = time.perf_counter()
    judge = judge_for(script.read(file), options)
    verdict = judge.verdict()
    found = diagnose(judge, verdict)
    seconds = time.perf_counter() - start
    changes = "\n".join(f"{sign} {text}" for sign, _, text in found.changes) if found else ""
    is_fixed = changes and seconds <= SECONDS
    return (
        "correct" if verdict.verdict == "correct" else "fixed" if is_fixed else "unfixed",
        seconds,
        changes,
    )


def measured(
    question: Path, sample: int, jobs: int
) -> Iterator[tuple[Path, tuple[str, float, str]]]:
    files = sorted((question / "code/wrong").glob("*.py"))
    files = random.Random(1).sample(files, min(sample or len(files), len(files)))
    with TemporaryDirectory() as folder, ProcessPoolExecutor(jobs) as pool:
        problem = Path(folder, "question.py")
        problem.write_text(problem_of(question), "utf-8")
        options = options_of(None, None, 1, str(problem))
        yield from zip(files, pool.map(partial(outcome, options), files), strict=True)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("questions", nargs=-1, type=click.IntRange(1, 5))
@click.option("--sample", default=0, help="Take only so many programs of each question, at random.")
@click.option("--jobs", default=1, help="How many programs are tried at once.")
@click.option("--show", is_flag=True, help="Print each program's result and fix.")
def main(folder: Path, questions: tuple[int, ...], sample: int, jobs: int, show: bool) -> None:
    for number in questions or range(1, 6):
        results = dict(measured(next(folder.rglob(f"question_{number}")), sample, jobs))
        for file, (kind, seconds, changes) in results.items() if show else ():
            click.echo(f"{file} {kind} {seconds:.1f} s\n{changes}".strip())
        wrong = [result for result in results.values() if result[0] != "correct"]
        fixed = sum(kind == "fixed" for kind, _, _ in wrong)
        late = sum(kind == "unfixed" and bool(changes) for kind, _, changes in wrong)
        share = f"{fixed} of {len(wrong)} ({fixed / len(wrong):.0%})"
        click.echo(f"Question {number}: {share} within {SECONDS} s, and {late} later")


if __name__ == "__main__":
    main()
