"""What every download format declares, and the few things that their writers share."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Protocol

from ..model.phrases import listed, quoted
from ..model.sheet import Value, as_text
from ..model.strings import decoded_bytes, longest_encoded
from .dataset import Dataset

CHUNK_CELLS = 100_000  # written at a time, so that a long table is never all Python objects
CHUNK_BYTES = 16_000_000  # and so that a repeated text is never there for all its rows
QUICK_PACKING = 2  # zlib's level: three times as quick as its usual one, for a fifth more bytes

Check = Callable[[Dataset], Iterable[str]]
Tick = Callable[[int], None]  # is told how many more rows have been written


class CannotHold(ValueError):
    """The format has no room for the table. The message says why, and what to choose."""


def _nothing(_: Dataset) -> Iterable[str]:
    return ()


def unwatched(_: int) -> None:
    """The Tick for when nobody follows the progress."""


class Writer(Protocol):
    def __call__(
        self, datasets: Sequence[Dataset], file: IO[bytes], tick: Tick = unwatched
    ) -> None: ...


@dataclass(frozen=True)
class Format:
    key: str
    label: str
    extension: str  # without the dot
    mime: str
    write: Writer
    holds_several: bool = False  # if not, `write` is given one table at a time
    is_text: bool = False
    stores_text_once: bool = False  # however many rows repeat it
    has_cell_formats: bool = False
    warnings: Check = _nothing  # what it would change or leave out, found without writing
    joint_warnings: Callable[[Sequence[Dataset]], Iterable[str]] = lambda _: ()  # of all together
    refusals: Check = _nothing  # what it can't hold at all
    preamble: Callable[[Dataset], bytes] = lambda _: b""  # starts a file, but not a pipe


def chunks(dataset: Dataset, tick: Tick, cells: int = 0) -> Iterator[tuple[int, int]]:
    """Stretches of rows, as start and stop."""
    height, width = dataset.shape
    row_bytes = sum(longest_encoded(column.values) for column in dataset.columns)
    step = max(1, min((cells or CHUNK_CELLS) // max(1, width), CHUNK_BYTES // max(1, row_bytes)))
    for start in range(0, height, step):
        stop = min(start + step, height)
        yield start, stop
        tick(stop - start)


def text_bytes(dataset: Dataset) -> int:
    """With a repeated text counted in each of its rows."""
    return sum(decoded_bytes(column.values) for column in dataset.columns)


def columns_named(dataset: Dataset, flags: Iterable[object]) -> str:
    """The flagged columns, for a sentence; "" when there is none."""
    return listed([quoted(name) for name, flag in zip(dataset.names, flags, strict=True) if flag])


def iso(value: Value) -> str:
    """A date, time or duration for a format that has only numbers and text."""
    if isinstance(value, dt.datetime | dt.time):
        return value.isoformat(timespec="milliseconds").removesuffix(".000")
    return as_text(value)


def plain(value: Value) -> Value:
    """A number or text as it is, and anything else as `iso` writes it."""
    return value if value is None or isinstance(value, str | int | float) else iso(value)
