"""Where the command's tables go: standard output, a new file here, or the place after -o."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..writers import FORMATS, CannotHold, Format, preview
from ..writers.dataset import Dataset
from ..writers.saving import CannotWrite, Destination
from .terminal import discard, progress_bar, say


@dataclass(frozen=True)
class Output:
    form: Format
    destination: Destination | None  # None: standard output for text, else a new file here

    @classmethod
    def of(cls, name: str | None, format_key: str | None, inputs: Sequence[Path]) -> "Output":
        if not name:
            return cls(FORMATS[format_key or "csv"], None)
        try:
            destination = Destination.of(name, format_key, inputs)
        except CannotWrite as error:
            raise CannotWrite(str(error).replace("choose one", "add --to and one")) from None
        return cls(destination.form, destination)

    @property
    def holds_several(self) -> bool:
        return (self.destination or self.form).holds_several

    def write(self, files: Sequence[Sequence[Dataset]]) -> None:
        """`files` has the tables of each input."""
        datasets = [dataset for own in files for dataset in own]
        seen = preview(datasets, self.form.key)
        if seen.refusal:
            raise CannotHold(seen.refusal)
        for warning in seen.warnings:
            say(warning)
        if not self.destination and self.form.is_text:
            self._print(datasets)
            return
        destination = self.destination or Destination.of(new_file(seen.file_name), self.form.key)
        with progress_bar(f"Writing {destination.path}") as progress:
            paths = destination.save(files, progress)
        for path in paths if destination.is_folder or not self.destination else ():
            say(f"Wrote {path}")

    def _print(self, datasets: Sequence[Dataset]) -> None:
        try:
            self.form.write(datasets, sys.stdout.buffer)
            sys.stdout.flush()
        except OSError as error:
            discard(sys.stdout)
            if not isinstance(error, BrokenPipeError):  # as after `| head`, which has what it wants
                raise CannotWrite(f"The output can't be written: {error.strerror}.") from None


def new_file(name: str) -> Path:
    """A file that nobody named is never replaced."""
    if Path(name).exists():
        raise ArgumentTypeError(f"{name} exists: to replace it, name it after -o.")
    return Path(name)
