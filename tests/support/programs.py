from solver.judging.judge import ViewOptions
from solver.judging.judges import judge, judge_for
from solver.judging.options import ProgramOptions
from solver.service.program_source import ProgramSource
from solver.tracing import script

from .reference import ROOT

PROGRAMS = ROOT / "tests/programs"
GOOD = (PROGRAMS / "correct/growing_list.py").read_text()


def verdict_on(file, **options):
    return judge(script.read(file), ProgramOptions(**options))


def source_of(file, n=None, drawn=None, **options):
    """As `watch` runs it."""
    judge = judge_for(script.read(file), ProgramOptions(n=n, seconds=60, **options))
    return ProgramSource(judge.show(ViewOptions()), drawn)


def write(folder, text, name="program.py"):
    file = folder / name
    file.write_text(text, "utf-8")
    return file
