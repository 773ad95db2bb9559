"""A class's files as a zip or a folder, and its rows from the real `check`."""

import csv
import io
import zipfile

from .running import run


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def laid_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def rows_of(*arguments, **options):
    """The rows of the CSV, by student. No student may have two."""
    result = run("check", *arguments, "--csv", **options)
    assert "Traceback" not in result.stderr, result.stderr
    rows = [*csv.DictReader(io.StringIO(result.stdout[1:]))]
    assert len({row["student"] for row in rows}) == len(rows) > 0, result.stderr
    return {row["student"]: row for row in rows}


def column(rows, name):
    return {student: row[name] for student, row in rows.items()}
