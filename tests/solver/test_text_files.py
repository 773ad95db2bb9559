"""A user's file gives the same text, however her editor saved it."""

import pytest

from solver.text_files import NotText, TooLarge, decoded, read_text
from tests.support.reference import ROOT

CODE = "def total(items):\n    return items[0] + total(items[1:]) if items else 0\n"


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("élève à côté", "utf-8"),
        ("和", "utf-8"),
        ("Größe 二倍", "utf-8-sig"),
        ("Größe 二倍", "utf-16"),
        ("第三题：计算列表的和", "gbk"),
        ("José Núñez – “Größe”", "cp1252"),
        ("-*- coding: cp1251 -*- сумма списка", "cp1251"),
        ("-*- coding: gbk -*- 求和", "utf-8"),
        ("-*- coding: utf-8 -*- 递归求和", "gbk"),
        ("coding: klingon", "utf-8"),
    ],
)
def test_a_file_gives_its_text(tmp_path, comment, encoding):
    text = f"# {comment}\n{CODE}"
    (tmp_path / "a.py").write_text(text, encoding, newline="\r\n")
    assert read_text(tmp_path / "a.py", 1000) == text


def test_valid_utf_8_is_never_taken_for_anything_else():
    files = [*(ROOT / "solver").rglob("*.py"), *(ROOT / "static").rglob("*.js")]
    assert [file for file in files if decoded(file.read_bytes()) != file.read_text("utf-8")] == []


def test_what_is_too_large_or_no_text_is_refused(tmp_path):
    (file := tmp_path / "a.py").write_bytes(bytes(range(256)))
    with pytest.raises(TooLarge, match="255 bytes"):
        read_text(file, 255)
    with pytest.raises(NotText):
        read_text(file, 256)
