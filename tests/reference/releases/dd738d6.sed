# Today's names for the internal ones that the tests of dd738d6 use.
s/solver\.programs\.study/solver.tracing.study/
s/solver\.programs\.source import ProgramSource/solver.tracing.source import ProgramSource/
s/^from solver\.programs import study/from solver.tracing import study/
s/^    from solver\.programs import study/    from solver.problems.queens import drawing as study/
s/solver\.judging\.mending/solver.judging.repair/
s/solver\.problems\.queens\.launch/solver.tracing.launch/
s/^from solver\.programs\.diagnosis import diagnose/from solver.judging.diagnosis import diagnose\nfrom solver.programs.judges import judge_for/
s/diagnose(\([a-z]*\), options, /diagnose(judge_for(\1, options), /
s/^    verdict = wait_for(lambda: program\.verdict(""))/    from solver.messages import OfSource\n    verdict = wait_for(lambda: program.verdict(OfSource()))/
s/"problem\.\(full\|unbuilt\)/"error.\1/

# Unpacking has a file of its own.
s/from solver\.programs import submissions/from solver.grading import submissions, unpacking/
s/submissions\.Unpacker(\([a-z_]*\))\.submissions(file)/submissions.submissions_in(file, unpacking.Unpacker(\1), ())/
s/setattr(submissions, "MOST_/setattr(unpacking, "MOST_/

# The catalog is an object, and its first nine problems are those of the release.
s/^from solver\.problems import catalog/from solver.problems.catalog import Catalog\ncatalog = Catalog()/
s/catalog\.problems()/{name: catalog.find(name) for name in folder_texts()}/
s/\ncatalog = /\nfrom solver.problems.folders import folder_texts&/
s/catalog\.texts()/catalog.texts/
s/\(entry\|catalog\.find([a-z"]*)\)\.problem\b/\1/g

# A Chinese lesson names a line of code in the usual way.
s/r"第 (\\d+) 行"/r"第 (\\d+) 行(?!代码)"/
s/r"代码行 (\\d+)"/r"第 (\\d+) 行代码"/

# A program with nothing to judge has its verdict's attribute, but shows no box for it.
s/\("#verdict\[data-verdict\]")\.wait_for(\)/\1state="attached", /

# The pane for output is not one that a lesson's `panes` names.
s/"\.panes \.pane:visible"/".panes [data-pane]:visible"/
