"""Tables to a place on disk: a file, a zip or a folder. No file is ever left half written."""

import os
import secrets
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import IO

from ..readers import Progress
from ..result import Result
from . import FORMATS, preview, write
from .dataset import Dataset, told_apart
from .format import CannotHold, Format
from .names import distinct, stem_for

_ALSO_CALLED = {"": "csv", "zip": "csv", "db": "sqlite", "sqlite3": "sqlite", "markdown": "md"}
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


class CannotWrite(ValueError):
    """Nothing can be saved under that name. The message says why."""


@dataclass(frozen=True)
class Saved:
    paths: tuple[Path, ...]
    warnings: tuple[str, ...]  # what the format changed or left out
    replaced: tuple[Path, ...]  # those of the paths that held a file before


def write_tables(
    tables: Result | Dataset | Iterable[Result | Dataset],
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    progress: Progress | None = None,
) -> Saved:
    """Save in the format that the name ends in, or as a .zip, or into a folder ending in /.

    Raises CannotHold or CannotWrite, and then whatever was at the path is as it was.
    """
    given = [tables] if isinstance(tables, Result | Dataset) else tables
    datasets = [Dataset.of(table) for table in given]
    if not datasets:
        raise CannotHold("There is no table to write.")
    destination = Destination.of(path, format)
    files = [list(own) for _, own in groupby(datasets, lambda dataset: dataset.source)]
    return destination.save(files, progress)


@dataclass(frozen=True)
class Destination:
    form: Format
    path: Path
    is_folder: bool
    protected: Sequence[Path]  # never to be written over

    @classmethod
    def of(
        cls,
        name: str | os.PathLike[str],
        format_key: str | None = None,
        protected: Sequence[Path] = (),
    ) -> "Destination":
        path, is_folder = Path(name), names_folder(name)
        ending = "" if is_folder else path.suffix[1:].lower()
        key = format_key or _ALSO_CALLED.get(ending, ending)
        if key not in FORMATS:
            cause = f"No format is called {key}" if format_key else f"No format ends in .{ending}"
            raise CannotWrite(f"{cause}: choose one of {', '.join(FORMATS)}.")
        return cls(FORMATS[key], path, is_folder, protected)

    @property
    def is_zip(self) -> bool:
        return not self.is_folder and self.path.suffix.lower() == ".zip"

    @property
    def holds_several(self) -> bool:
        return self.is_folder or self.is_zip or self.form.holds_several

    def save(self, files: Sequence[Sequence[Dataset]], progress: Progress | None = None) -> Saved:
        """`files` has the tables of each input, which in a folder share a workbook or database."""
        datasets = [dataset for own in files for dataset in own]
        if len(datasets) > 1 and not self.holds_several:
            raise CannotHold(
                f"A {self.form.label} file holds one table, and there are {len(datasets):,}: "
                "choose one, combine them, or end the name in .xlsx, .zip or /."
            )
        seen = preview(datasets, self.form.key, in_memory=False)
        if seen.refusal:
            raise CannotHold(seen.refusal)
        batches = self._in_folder(files) if self.is_folder else {self.path: datasets}
        replaced = check_targets(batches, self.protected)
        for done, (path, batch) in enumerate(batches.items()):
            with replacing(path) as file:
                write(batch, self.form, file, self.is_zip, _step(progress, done, len(batches)))
        return Saved(tuple(batches), seen.warnings, replaced)

    def _in_folder(self, files: Sequence[Sequence[Dataset]]) -> dict[Path, Sequence[Dataset]]:
        batches: list[Sequence[Dataset]] = [own for own in files if own]
        if not self.form.holds_several:
            batches = [[dataset] for own in files for dataset in told_apart(own)]
        stems = distinct(f"{stem_for(batch)}-clean" for batch in batches)
        paths = (self.path / f"{stem}.{self.form.extension}" for stem in stems)
        return dict(zip(paths, batches, strict=True))


def _step(progress: Progress | None, done: int, steps: int) -> Progress | None:
    return progress and (lambda share: progress((done + share) / steps))


def names_folder(name: str | os.PathLike[str]) -> bool:
    with writing_to(Path(name)):
        return os.fspath(name).endswith(("/", os.sep)) or Path(name).is_dir()


def check_targets(paths: Iterable[Path], protected: Sequence[Path]) -> tuple[Path, ...]:
    """Those that hold a file already. Raises CannotWrite if any may not be written."""
    taken = set(map(_identity, protected))
    replaced = []
    for path in paths:
        with writing_to(path):
            if path.exists() and not path.is_file():  # a device or a pipe has nothing to lose
                continue
            if _identity(path) in taken:
                raise CannotWrite(
                    f"{path} is one of the files being read, or their recipe: choose another name."
                )
            if path.exists():
                # Swapping a file asks only the folder's leave, and an administrator has any file's.
                if not (path.stat().st_mode & _WRITABLE and os.access(path, os.W_OK)):
                    raise CannotWrite(f"{path} is write-protected: choose another name.")
                replaced.append(path)
    return tuple(replaced)


def _identity(path: Path) -> object:
    """The same for every name of one file, be it there yet or not."""
    with suppress(OSError):
        found = path.stat()
        return found.st_dev, found.st_ino
    return os.path.realpath(path).casefold()


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Even asking whether a file exists fails in a folder that can't be entered."""
    try:
        yield
    except OSError as error:
        raise CannotWrite(f"{path} can't be written: {error.strerror}.") from None


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file to write. What was at the path stays until the new content is complete."""
    with writing_to(path):
        if path.exists() and not path.is_file():  # a device or a pipe can't be swapped
            with path.open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".unmerge-{secrets.token_hex(8)}.part")
        try:
            with partial.open("xb") as file:
                if target.exists():
                    partial.chmod(target.stat().st_mode)
                yield file
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
