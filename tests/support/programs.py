from solver.tracing import script
from solver.tracing.launch import plan
from solver.tracing.study import Options, judge, run_once

from .reference import ROOT

PROGRAMS = ROOT / "tests/programs"
GOOD = (PROGRAMS / "correct/growing_list.py").read_text()


def verdict_on(file, **options):
    return judge(script.read(file), Options(**options))


def run_of(file, n=5, seconds=60):
    program = script.read(file)
    launch = plan(program.tree)
    return run_once(program, launch, launch.size(n, n), seconds)
