"""A list's parts and indexes, a memo's cells, and JavaScript's own containers."""

import pytest

from tests.support.pictures import picture_where, pictures_of, source_for

BY_INDEX = """
def total(numbers, i):
    return 0 if i == len(numbers) else numbers[i] + total(numbers, i + 1)
total([4, 5, 6], 0)
"""
FROM_THE_END = """
def total(numbers, n):
    return 0 if n == 0 else numbers[n - 1] + total(numbers, n - 1)
total([4, 5, 6], 3)
"""
HALF_OPEN = """
data = [3, 1, 4, 1]
def largest(lo, hi):
    if hi - lo == 1:
        return data[lo]
    mid = (lo + hi) // 2
    return max(largest(lo, mid), largest(mid, hi))
largest(0, 4)
"""
ALIKE = """
def count(s):
    if len(s) < 2:
        return 1
    rest = s[1:]
    return count(rest) + count(s[:-2])
count("aaa")
"""
IN_JAVASCRIPT = """
const isMirror = (s) => s.length < 2 || (s[0] === s[s.length - 1] && isMirror(s.slice(1, -1)));
isMirror("aaaa");
"""


def parts_of(source):
    """Return the part of each call, as it begins."""
    calls = (one for event, one in pictures_of(source) if event.get("caption"))
    return [tuple(one["marks"][0]["rows"][-1][:2]) for one in calls]


@pytest.mark.parametrize(
    ("code", "parts"),
    [
        (BY_INDEX, [(0, 3), (1, 3), (2, 3), (3, 3)]),
        (FROM_THE_END, [(0, 3), (0, 2), (0, 1), (0, 0)]),
        (HALF_OPEN, [(0, 4), (0, 2), (0, 1), (1, 2), (2, 4), (2, 3), (3, 4)]),
        (ALIKE, [(0, 3), (1, 3), (2, 3), (1, 1), (0, 1)]),
        (IN_JAVASCRIPT, [(0, 4), (1, 3), (2, 2)]),
    ],
    ids=["index", "from the end", "half open", "equal slices", "javascript"],
)
def test_each_call_has_its_part(code, parts, tmp_path):
    assert parts_of(source_for(code, tmp_path, ".js" if "=>" in code else ".py")) == parts


def test_binary_search_has_its_bounds_its_index_and_the_entry_that_it_reads():
    source = source_for("range_not_marked")
    assert parts_of(source) == [(0, 8), (0, 3), (2, 3)]
    _, picture = picture_where(source, lambda event: event.get("line") == 3)
    assert picture["marks"][0]["pointers"] == [("middle", 3, 0)]
    assert picture["marks"][0]["lit"] == [(3, "read")]
    assert picture["lists"][0]["cells"][3] == (3, "11")
    assert pictures_of(source)[-1][1]["lists"] == picture["lists"]


def test_a_sort_in_place_shows_its_sorted_part_on_each_finished_call():
    source = source_for("../recursive/quicksort")
    (root,) = source.describe()["calls"]["whole"]
    assert root["gave"] == "[0, 1, 2, 3, 4, 5, 6, 7]"
    assert [one["gave"] for one in root["children"]] == ["[0, 1, 2, 3]", "[5, 6, 7]"]
    swaps = [one["marks"][0]["changed"] for _, one in pictures_of(source) if one["marks"]]
    assert {len(one) for one in swaps} == {0, 2}


def test_a_long_list_shows_the_entries_in_use(tmp_path):
    code = HALF_OPEN.replace("[3, 1, 4, 1]", "list(range(200))").replace("0, 4", "0, 200")
    for _, picture in pictures_of(source_for(code, tmp_path)):
        for cells, marks in zip(picture["lists"], picture["marks"], strict=True):
            shown = dict(cells["cells"])
            assert len(shown) <= 24
            assert all(shown[at] == str(at) for at, _ in marks["lit"])


def lit_cells(source):
    for _, picture in pictures_of(source):
        for row, column, how in picture["lit"]:
            table = picture["table"]
            yield dict(table["rows"])[row], dict(table["columns"])[column], how


def test_a_wide_memo_shows_the_columns_that_fill():
    source = source_for("wide_memo")
    table = pictures_of(source)[-1][1]["table"]
    assert [key for _, key in table["columns"]] == ["20", "30", "50"]
    assert [[text for text, *_ in row] for row in table["cells"]] == [
        ["-1", "-1", "-1"],
        ["1", "1", "1"],
        ["2", "-1", "3"],
        ["-1", "-1", "5"],
    ]
    assert {("3", "50", "write"), ("3", "50", "filled")} <= {*lit_cells(source)}


@pytest.mark.needs_deno
def test_a_map_is_a_memo_and_is_written_as_a_map():
    source = source_for("memo_map")
    assert [*dict.fromkeys(one for one in lit_cells(source) if one[1] == "2")] == [
        ("", "2", "read"),
        ("", "2", "write"),
        ("", "2", "filled"),
    ]
    state = source.steps(source.overview()["steps"], 0, True)["state"]
    assert state["stack"][0]["vars"] == {
        "memo": "Map {2 => 2, 3 => 3, 4 => 5, 5 => 8, 6 => 13}",
        "seen": "Set {6, 5, 4, 3, 2, 1, 0}",
    }
    assert [text for text, _ in state["data"]["seen"]["tiles"]] == [*"6543210"]


@pytest.mark.needs_deno
def test_taking_from_a_set_and_putting_back_is_still_an_undo(tmp_path):
    code = """const free = new Set([1, 2, 3]);
function go() {
  for (const one of [...free]) {
    free.delete(one);
    go();
    free.add(one);
  }
}
go();"""
    roles = source_for(code, tmp_path, ".js").describe()["roles"]
    assert roles == {4: "choose", 5: "explore", 6: "unchoose"}


def test_a_table_that_loops_fill_lights_what_a_cell_is_made_from(tmp_path):
    code = """
def paths(n):
    dp = [[1] * n for _ in range(n)]
    for i in range(1, n):
        for j in range(1, n):
            dp[i][j] = dp[i - 1][j] + dp[i][j - 1]
    return dp[-1][-1]
paths(3)
"""
    _, picture = picture_where(source_for(code, tmp_path), lambda event: event.get("line") == 6)
    assert sorted(picture["lit"]) == [(0, 1, "read"), (1, 0, "read"), (1, 1, "write")]
