"""Every student has one submission, and every file belongs to one student or to the class."""

import random

import pytest

from solver.gradebook.inputs import Inputs
from tests.support.marking import laid_out, zipped

ANSWER = "def total(items):\n    return 0\n"
FIRST = ("ann", "bo", "cy", "di", "li", "wei", "josé", "mary-jane", "sol", "tess", "a", "c")
LAST = ("smith", "wang", "newman", "old", "o'neil", "van_der_berg", "张", "mainz")
EXTRAS = {
    "report.pdf": "%PDF",
    "notes.txt": "It works.",
    "test_hw.py": "from hw import total\n",
    "utils.py": "def helper(): ...\n",
    "hw_old.py": ANSWER,
    "hw (1).py": ANSWER,
}


def found(tmp_path, files, as_zip=True, functions=("total",)):
    place = zipped(tmp_path / "class.zip", files) if as_zip else laid_out(tmp_path / "in", files)
    submissions, unowned = Inputs([place], tmp_path / "scratch").as_class(functions, "total")

    def inside(path):
        return path.removeprefix(f"{place}/")

    owned = [(one.student, {inside(own.path) for own in one.files}) for one in submissions]
    return owned, [*map(inside, unowned)]


def own_files(chance):
    main = {"hw.py": ANSWER} if chance.random() < 0.9 else {"hw.docx": "words"}
    return main | dict(chance.sample([*EXTRAS.items()], chance.randrange(4)))


def loose_files(name, chance):
    if chance.random() < 0.15:
        return {chance.choice([f"{name}.docx", f"{name}.py"]): "from elsewhere import total\n"}
    extras = {f"{name}_report.pdf": "%PDF", f"{name}_old.py": ANSWER, f"{name} (1).py": ANSWER}
    return {f"{name}.py": ANSWER} | dict(chance.sample([*extras.items()], chance.randrange(3)))


def files_of(layout, name, number, chance):
    """The files of one student, as a course site or a teacher would lay them out."""
    if layout in ("loose", "sections of files"):
        section = f"sec{min(number, 6) // 3}/" if layout != "loose" else ""
        return {section + path: text for path, text in loose_files(name, chance).items()}
    late = chance.choice(["", "LATE_"])
    starts = {
        "folders": f"{name}/",
        "sections of folders": f"{chance.choice(['monday', 'tuesday'])}/{name}/",
        "canvas": f"{name}_{late}{100 + number}_{{}}_",
        "anonymous": f"anon_x{number}Qz_{{}}_",
        "moodle": f"{name}_{100 + number}_assignsubmission_file/",
        "blackboard": f"Week_3_{name}_attempt_2026-10-0{1 + number % 9}-10-00-00_",
    }
    own = enumerate(own_files(chance).items(), 9000 + 10 * number)
    return {starts[layout].format(at) + path: text for at, (path, text) in own}


@pytest.mark.parametrize(
    "layout",
    ["loose", "folders", "sections of files", "sections of folders", "canvas", "anonymous", "moodle", "blackboard"],
)  # fmt: skip
def test_a_generated_class_has_one_submission_for_each_student(tmp_path, layout):
    for seed in range(40):
        chance, everyone = random.Random(seed), [f"{a}_{b}" for a in FIRST for b in LAST]
        names = chance.sample(everyone, chance.randint(4, 12))
        around = chance.choice(["", "hw_3_2026_fall/", "Downloads/submissions/"])
        students = [
            {around + path: text for path, text in files_of(layout, name, at, chance).items()}
            for at, name in enumerate(names)
        ]
        files = {path: text for own in students for path, text in own.items()}
        files |= {f"{around}index.html": "", f"{around}.DS_Store": ""}
        (place := tmp_path / str(seed)).mkdir()
        owned, unowned = found(place, files, as_zip=seed % 2)
        assert sorted(sorted(own) for _, own in owned) == sorted(map(sorted, students)), seed
        assert len({student for student, _ in owned}) == len(names), seed
        assert unowned == [f"{around}index.html"]


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        (["hw_3_2026_fall/alice/hw.py", "hw_3_2026_fall/bob/hw.py"], ["alice", "bob"]),
        (["hw_3_2026_alice.py", "hw_3_2026_bob.py"], ["hw_3_2026_alice", "hw_3_2026_bob"]),
        (["cs_101_1001_al.py", "cs_101_1002_bo.py"], ["cs_101_1001_al", "cs_101_1002_bo"]),
        (["li_1_2026_a.py", "li_1_2027_b.py", "bo.py"], ["bo", "li_1_2026_a", "li_1_2027_b"]),
        (["anon_Ab3dE_901_hw.py", "anon_LATE_77_902_hw.py"], ["anon_Ab3dE", "anon_77"]),
        ([f"HW_{name}_attempt_2026-01-02-03-04-05_hw.py" for name in ("a_smith", "c_smith")], ["a_smith", "c_smith"]),
        (["x/ann.py", "x/bo.py", "y/ann.py", "y/cy.docx"], ["x/ann", "bo", "y/ann", "cy"]),
        (["ann/hw.py", "bo/sums.py", "bo/plot.pdf", "late/cy.py", "late/di.py"], ["ann", "bo", "cy", "di"]),
        (["x/total_1.py", "x/total_2.py", "tue/total_3.py", "tue/total_4.pdf", "x/a.py", "x/b.py"], ["a", "b", "total_1", "total_2", "total_3", "total_4"]),
        (["ann/hw.py", "bo/hw.py", "flo/sums.py", "flo/trials.py"], ["ann", "bo", "flo"]),
        (["ann_1_901_hw.py", "ann_1_902_b.py", "bo_2_903_hw.py", "by_mail_zoe.py"], ["ann", "bo", "by_mail_zoe"]),
        (["ann/hw.py", "bo/a.py", "bo/b.py"], ["ann", "bo"]),
        (["ann/total.py", "ann/total_old.py"], ["ann"]),
        (["hw.py", "hw (1).py"], ["hw (1)", "hw"]),
        (["a.smith.py", "a.jones.py"], ["a.jones", "a.smith"]),
        (["ann/pyvenv.cfg", "ann/lib/six.py", "ann/hw.py", "bo/hw.py"], ["ann", "bo"]),
    ],
)  # fmt: skip
def test_people_are_not_merged_on_a_guess(tmp_path, paths, students):
    owned, _ = found(tmp_path, dict.fromkeys(paths, ANSWER))
    assert sorted(student.name for student, _ in owned) == sorted(students)


@pytest.mark.parametrize("functions", [("total",), ()])
def test_one_who_only_imports_a_neighbour_and_that_neighbour_both_count(tmp_path, functions):
    files = {"ann.py": ANSWER, "bo.py": "from ann import total\n"}
    owned, _ = found(tmp_path, files, functions=functions)
    assert [own for _, own in owned] == [{"ann.py"}, {"bo.py"}]


def test_files_that_are_named_in_several_folders_are_those_folders_students(tmp_path):
    files = {"ann/hw.py": "import tools\n" + ANSWER, "ann/tools.py": "", "bo/hw.py": ANSWER}
    named = sorted(laid_out(tmp_path, files).glob("*/hw.py"))
    submissions, _ = Inputs(named, tmp_path / "scratch").as_class(["total"], "total")
    assert [(one.student.name, len(one.files)) for one in submissions] == [("ann", 2), ("bo", 1)]
