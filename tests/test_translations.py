import re

from solver.algorithms import ALGORITHMS
from solver.phrases import texts
from tests.support.reference import EN, ROOT, ZH


def values(text):
    return set(re.findall(r"\{(\w+)\}", text))


def test_both_languages_have_the_same_texts():
    assert EN.keys() == ZH.keys()


def test_both_languages_fill_in_the_same_values():
    assert [key for key in EN if values(EN[key]) != values(ZH[key])] == []


def test_no_sentence_is_left_in_english():
    assert [key for key in EN if len(EN[key]) > 30 and not re.search("[一-鿿]", ZH[key])] == []


def test_every_key_that_the_code_names_has_a_text():
    groups = "|".join({key.split(".")[0] for key in EN} - {"solver"})
    files = [*ROOT.glob("static/js/**/*.js"), *ROOT.glob("templates/**/*.html")]
    named = {
        key
        for file in files
        for key in re.findall(rf'"((?:{groups})\.[\w.-]*\w)"', file.read_text("utf-8"))
    }
    assert len(named) > 100
    assert {key for key in named if not key.endswith((".js", ".html"))} - EN.keys() == set()


def test_what_is_said_about_programs_is_in_both_languages():
    for text in texts().values():
        assert values(text["en"]) == values(text["zh"])
        assert re.search("[一-鿿。]", text["zh"])


def test_every_algorithm_has_its_texts():
    patterns = ["algorithm.{}"]
    patterns += [f"say.{{}}.{kind}" for kind in ("safe", "blocked", "place", "backtrack")]
    patterns += [f"cost.{{}}.{kind}" for kind in ("stores", "try", "place", "undo")]
    wanted = {pattern.format(name) for pattern in patterns for name in ALGORITHMS}
    assert wanted - EN.keys() == set()
