"""Where the command's tables go: standard output, a file, a zip or a folder."""

import os
import sys
from argparse import ArgumentTypeError
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ..writers import FORMATS, CannotHold, Format, preview, write
from ..writers.dataset import Dataset
from ..writers.names import distinct
from .terminal import progress_bar, say

_ALSO_CALLED = {"db": "sqlite", "sqlite3": "sqlite", "markdown": "md"}


@dataclass(frozen=True)
class Output:
    form: Format
    path: Path | None  # None: standard output for text, else a new file in the current folder
    is_folder: bool
    inputs: Sequence[Path]  # never to be written over

    @classmethod
    def of(cls, name: str | None, format_key: str | None, inputs: Sequence[Path]) -> "Output":
        if not name:
            return cls(FORMATS[format_key or "csv"], None, False, inputs)
        path = Path(name)
        is_folder = name.endswith(("/", os.sep)) or path.is_dir()
        ending = "" if is_folder else path.suffix[1:].lower()
        key = format_key or ("csv" if ending in ("", "zip") else _ALSO_CALLED.get(ending, ending))
        if key not in FORMATS:
            raise ArgumentTypeError(
                f"No format ends in .{ending}: add --to and one of {', '.join(FORMATS)}."
            )
        return cls(FORMATS[key], path, is_folder, inputs)

    @property
    def is_zip(self) -> bool:
        return bool(self.path and not self.is_folder and self.path.suffix.lower() == ".zip")

    @property
    def holds_several(self) -> bool:
        return self.is_folder or self.is_zip or self.form.holds_several

    def write(self, files: Sequence[Sequence[Dataset]]) -> None:
        """`files` has the tables of each input."""
        datasets = [dataset for own in files for dataset in own]
        seen = preview(datasets, self.form.key)
        if seen.refusal:
            raise CannotHold(seen.refusal)
        for warning in seen.warnings:
            say(warning)
        if self.path and self.is_folder:
            self._fill(self.path, files if self.form.holds_several else [[one] for one in datasets])
        elif self.path:
            self._save(datasets, self.path)
        elif self.form.is_text:
            self.form.write(datasets, sys.stdout.buffer)
            sys.stdout.flush()
        elif Path(seen.file_name).exists():
            raise ArgumentTypeError(f"{seen.file_name} exists: to replace it, name it after -o.")
        else:
            self._save(datasets, Path(seen.file_name))
            say(f"Wrote {seen.file_name}")

    def _fill(self, folder: Path, batches: Sequence[Sequence[Dataset]]) -> None:
        stems = distinct(Path(preview(batch, self.form.key).file_name).stem for batch in batches)
        for stem, batch in zip(stems, batches, strict=True):
            path = folder / f"{stem}.{self.form.extension}"
            self._save(batch, path)
            say(f"Wrote {path}")

    def _save(self, datasets: Sequence[Dataset], path: Path) -> None:
        with replacing(path, self.inputs) as file, progress_bar(f"Writing {path}"):
            write(datasets, self.form, file, self.is_zip)


@contextmanager
def replacing(path: Path, inputs: Sequence[Path]) -> Iterator[IO[bytes]]:
    """A file to write. What was at the path stays until the new content is complete."""
    try:
        if path.exists() and any(one.exists() and path.samefile(one) for one in inputs):
            raise ArgumentTypeError(f"{path} is one of the files being read: choose another name.")
        if path.exists() and not path.is_file():  # a device or a pipe can't be swapped
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".unmerge-{os.getpid()}.part")
        try:
            with partial.open("wb") as file:
                if target.exists():
                    partial.chmod(target.stat().st_mode)
                yield file
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise ArgumentTypeError(f"{path} can't be written: {error.strerror}.") from None
