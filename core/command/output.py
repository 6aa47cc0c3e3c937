"""Where the command's tables go: standard output, a new file here, or the place after -o."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..writers import FORMATS, CannotHold, Format, preview
from ..writers.dataset import Dataset
from ..writers.saving import CannotWrite, Destination, check_targets, replacing, writing_to
from .terminal import STANDARD_INPUT, discard, progress_bar, say


@dataclass(frozen=True)
class Output:
    form: Format
    destination: Destination | None  # None: standard output for text, else a new file here
    protected: Sequence[Path]  # the inputs and recipes

    @classmethod
    def of(cls, name: str | None, format_key: str | None, protected: Sequence[Path]) -> "Output":
        if not name:
            return cls(FORMATS[format_key or "csv"], None, protected)
        try:
            destination = Destination.of(name, format_key, protected)
        except CannotWrite as error:
            raise CannotWrite(str(error).replace("choose one", "add --to and one")) from None
        if not destination.is_folder:  # before the work, which may be long
            check_targets([destination.path], protected)
        return cls(destination.form, destination, protected)

    @property
    def holds_several(self) -> bool:
        return (self.destination or self.form).holds_several

    def write(self, files: Sequence[Sequence[Dataset]]) -> None:
        """`files` has the tables of each input."""
        destination = self.destination
        if not destination:
            datasets = [dataset for own in files for dataset in own]
            seen = preview(datasets, self.form.key, in_memory=False)
            if seen.refusal:
                raise CannotHold(seen.refusal)
            if self.form.is_text:
                for warning in seen.warnings:
                    say(warning)
                self._print(datasets)
                return
            destination = Destination.of(new_file(seen.file_name), self.form.key, self.protected)
        with progress_bar(f"Writing {destination.path}") as progress:
            saved = destination.save(files, progress)
        for warning in saved.warnings:
            say(warning)
        replaced, is_named = set(saved.replaced), self.destination and not destination.is_folder
        for path in saved.paths:
            _say_saved(path, path in replaced, bool(is_named))

    def _print(self, datasets: Sequence[Dataset]) -> None:
        try:
            self.form.write(datasets, sys.stdout.buffer)
            sys.stdout.flush()
        except OSError as error:
            discard(sys.stdout)
            if not isinstance(error, BrokenPipeError):  # as after `| head`, which has what it wants
                raise CannotWrite(f"The output can't be written: {error.strerror}.") from None


def inputs_of(names: Sequence[str]) -> list[Path]:
    """Standard input may be a file too, as in `- -o a.csv < a.csv`."""
    return [Path("/dev/stdin" if name == STANDARD_INPUT else name) for name in names]


def save_file(path: Path, data: bytes, protected: Sequence[Path], is_named: bool = True) -> None:
    replaced = check_targets([path], protected)
    with replacing(path) as file:
        file.write(data)
    _say_saved(path, bool(replaced), is_named)


def _say_saved(path: Path, is_replaced: bool, is_named: bool) -> None:
    if is_replaced or not is_named:
        say(f"{'Replaced' if is_replaced else 'Wrote'} {path}")


def new_file(name: str) -> Path:
    """A file that nobody named is never replaced."""
    with writing_to(path := Path(name)):
        if path.exists():
            raise ArgumentTypeError(f"{name} exists: to replace it, name it after -o.")
    return path
