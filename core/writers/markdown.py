"""Markdown: a heading, a line of summary, the table and its notes. No cell becomes markup."""

import re
from collections.abc import Iterable, Sequence
from typing import IO

import pyarrow as pa

from ..model.phrases import counted
from ..model.sheet import as_text
from ..model.strings import decoded
from ..values.parts import NUMBER
from ..values.texts import shown
from .dataset import Dataset
from .format import Format, Tick, chunks, unwatched

_ADDRESS = r"https?://(?:[^\s<>|()\x00-\x1f]|\([^\s<>|()\x00-\x1f]*\))+(?<![.,;:!?'\"])"
# Within a word _ and # mean nothing, and a backslash there would spoil an address such as www.….
_SIGNS = r"[\\`*\[\]<|~$]|(?<![^\W_])_|_(?![^\W_])|(?<!\S)#|&(?=#?\w+;)"
_MARKUP = re.compile(f"({_ADDRESS})|{_SIGNS}")
_LINE_END = re.compile(r"\r\n?|\n")
_BLOCK_START = re.compile(r"^(\d*)([-+>=.)])")  # a list, a quotation or a rule


def _inline(text: str | None) -> str:
    return _LINE_END.sub("<br>", _MARKUP.sub(_disarmed, text)) if text else ""


def _disarmed(found: re.Match[str]) -> str:
    """Between < and > nothing is markup, so an address keeps every character."""
    return f"<{found[0]}>" if found[1] else f"\\{found[0]}"


def _paragraph(text: str) -> str:
    return _BLOCK_START.sub(r"\1\\\2", _inline(text.strip()))


def _cells(texts: pa.Array) -> Iterable[str]:
    cells = decoded(texts).to_pylist()
    return map({text: _inline(text) for text in set(cells)}.__getitem__, cells)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def _summary(dataset: Dataset) -> str:
    height, width = dataset.shape
    place = ", ".join(filter(None, [dataset.source, dataset.sheet, dataset.range]))
    size = f"{counted(height, 'row')} and {counted(width, 'column')}"
    return f"{size}, from {place}." if place else f"{size}."


def _write(datasets: Sequence[Dataset], file: IO[bytes], tick: Tick = unwatched) -> None:
    (dataset,) = datasets
    title, subtitles = dataset.title or dataset.label, dataset.subtitles
    fields = [f"{name}: {as_text(value)}" for name, value in dataset.fields]
    head = [f"# {_inline(title)}", *map(_paragraph, [*subtitles, *fields, _summary(dataset)])]
    rule = ["---:" if column.type == NUMBER else "---" for column in dataset.columns]
    file.write("\n\n".join([*head, _row(map(_inline, dataset.names)) + _row(rule)]).encode())
    columns = [shown(column) for column in dataset.columns]
    for start, stop in chunks(dataset, tick):
        rows = zip(*(_cells(texts[start:stop]) for texts in columns), strict=True)
        file.write("".join(map(_row, rows)).encode())
    file.write("".join(f"\n{_paragraph(note)}\n" for note in dataset.notes).encode())


MARKDOWN = Format("md", "Markdown", "md", "text/markdown", _write, is_text=True)
