"""`site DIR`: writes the static site into a folder, in the place of an earlier one."""

import contextlib
from pathlib import Path

import click

from solver import libraries

from .serving import course_with
from .site import Export

LIST = "queenstep-files.txt"  # of the export, by which the next one knows what it may replace


def publish(folder: Path, lessons: Path | None) -> None:
    try:
        old = _earlier_export(folder)
        libraries.build()
        course = course_with(lessons)
        files = Export(course).files
        files["licences.txt"] = (libraries.BUILT / "licences.txt").read_bytes()
        _replace(folder, old, files)
    except libraries.Unavailable as error:
        raise click.ClickException(f"the site needs Write's libraries, and {error}") from None
    except OSError as error:
        raise click.ClickException(f"cannot write {error.filename}: {error.strerror}") from None
    megabytes = sum(map(len, files.values())) / 1e6
    place = click.format_filename(folder)
    click.echo(f"Wrote {len(files)} files, {megabytes:.1f} MB, to {place}. To look at it:")
    click.echo(f'  python -m http.server --bind 127.0.0.1 --directory "{place}"')


def _earlier_export(folder: Path) -> set[str]:
    """Its files. Refuses a folder that has any other, but for dotfiles and CNAME."""
    listed = (folder / LIST).read_text("utf-8").splitlines() if (folder / LIST).is_file() else []
    entries = (one for one in folder.rglob("*") if one.is_symlink() or not one.is_dir())
    paths = (one.relative_to(folder) for one in entries)
    visible = (one for one in paths if not any(part[0] == "." for part in one.parts))
    found = {one.as_posix() for one in visible} - {"CNAME"}
    if others := sorted(found - {LIST, *listed}):
        more = f" and {len(others) - 1} more" if others[1:] else ""
        raise click.BadParameter(
            f"it holds {others[0]}{more}, which no export wrote. Name an empty folder.",
            param_hint="DIR",
        )
    return found


def _replace(folder: Path, old: set[str], files: dict[str, bytes]) -> None:
    """In an order that leaves a site that works, and can be replaced, wherever it is cut short."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / LIST).write_text("\n".join(sorted(old | files.keys())), "utf-8")
    for path in sorted(files, key=lambda path: path.endswith("index.html")):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(files[path])
    for path in old - files.keys() - {LIST}:
        (folder / path).unlink()
        with contextlib.suppress(OSError):
            (folder / path).parent.rmdir()
    (folder / LIST).write_text("\n".join(sorted(files)), "utf-8")
