from solver.problems.queens.launch import plan
from solver.programs.source import ProgramSource
from solver.programs.study import Options, judge, run_once
from solver.tracing import script

from .reference import ROOT

PROGRAMS = ROOT / "tests/programs"
GOOD = (PROGRAMS / "correct/growing_list.py").read_text()


def verdict_on(file, **options):
    return judge(script.read(file), Options(**options))


def run_of(file, n=5, seconds=60):
    program = script.read(file)
    launch = plan(program.tree)
    return run_once(program, launch, launch.size(n, n), seconds)


def source_of(file, n=None, drawn=None):
    """As `watch` runs it."""
    program = script.read(file)
    launch = plan(program.tree, None, program.text)
    run = run_once(program, launch, launch.size(n, 4), 60)
    return ProgramSource(run.history, run.boards, drawn)


def write(folder, text, name="program.py"):
    file = folder / name
    file.write_text(text, "utf-8")
    return file
