"""Turns the paths that `check` was given into a class, and keeps the teacher's own files out."""

import filecmp
from collections.abc import Iterator, Sequence
from pathlib import Path

from click import format_filename

from ..errors import BadRequest
from ..tracing import script
from .students import Class, class_in
from .unpacking import Item, Unpacker


class Inputs:
    """Holds the files, folders and zips of one `check`."""

    def __init__(self, paths: Sequence[Path], scratch: Path) -> None:
        """Read the paths and unpack their zips. Raise BadRequest if they are too large."""
        unpacker, homes = Unpacker(scratch), dict[Path, Item]()
        self._paths = [*{path.resolve(): path for path in paths}.values()]
        for path in self._paths:
            home = (path.resolve() if path.is_dir() else path.absolute()).parent
            item = unpacker.item_at(path)
            if item.trouble and item.trouble.cause == "nothing" and not paths[1:]:
                raise BadRequest(f"{path} has no programs in it")
            homes.setdefault(
                home, Item(format_filename(home.name), format_filename(path.parent))
            ).children.append(item)
        self._homes = [*homes.values()]
        self._teachers: list[str] = []

    def holds(self, file: Path) -> bool:
        """Return whether a file on the disk is one of the inputs, or inside an input folder."""
        known = [*self._paths, *(leaf.file for leaf in self._leaves() if leaf.file)]
        known += (Path(item.path) for item in self._folders() if Path(item.path).is_file())  # zips
        return any(file.samefile(other) for other in known)

    def leave_out(self, files: Sequence[Path]) -> None:
        """Leave out the teacher's files, and their copies outside the students' folders."""
        for folder in [*self._folders()]:
            is_outermost = folder in self._homes or any(
                folder in home.children for home in self._homes
            )
            own = [
                child
                for child in folder.children
                if any(_is_same(child, file, is_outermost) for file in files)
            ]
            self._teachers += (child.path for child in own)
            folder.children[:] = [child for child in folder.children if child not in own]
        for folder in reversed([*self._folders(), *self._homes]):
            folder.children[:] = filter(_is_left, folder.children)

    def as_class(self, functions: Sequence[str], problem: str) -> Class:
        """Return the students. Raise BadRequest if there are none."""
        homes = [home for home in self._homes if home.children]
        for home in homes if homes[1:] else ():
            _add_helpers(home)
        found = class_in(homes, functions, problem) if homes else Class([], [])
        if not found.submissions:
            but = f" but {self._teachers[0]}, which is the teacher's" if self._teachers else ""
            raise BadRequest(f"{self._paths[0]} has no programs in it{but}")
        return found._replace(unowned=self._teachers + found.unowned)

    def _folders(self) -> Iterator[Item]:
        waiting = [*self._homes]
        for item in waiting:
            yield item
            waiting += (child for child in item.children if child.children)

    def _leaves(self) -> Iterator[Item]:
        return (child for folder in self._folders() for child in folder.children if child.file)


def _is_same(item: Item, file: Path, or_copy: bool) -> bool:
    if not item.file:
        return False
    is_copy = or_copy and item.name == file.name and filecmp.cmp(item.file, file, shallow=False)
    return is_copy or item.file.samefile(file)


def _is_left(item: Item) -> bool:
    """Return whether a file or folder remains, once the teacher's files have been left out."""
    return bool(item.children or item.file or item.trouble)


def _add_helpers(home: Item) -> None:
    """Add the modules that a file imports from its folder, if no other file there is named."""
    if len(home.children) > 1 or not (file := home.children[0].file):
        return
    for helper in (Path(path) for path, _, _ in script.read(file).helpers):
        if not helper.is_symlink():
            item = Item(helper.name, f"{home.path}/{helper.name}", helper)
            for name in reversed(helper.relative_to(file.absolute().parent).parts[:-1]):
                item = Item(name, f"{home.path}/{name}", children=[item])
            home.children.append(item)
