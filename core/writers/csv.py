"""CSV that Excel opens right and that other programs read as it is."""

import codecs
from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from ..model.draft import Typed
from ..model.strings import decoded, stored_texts
from ..values.parts import MIXED, TEXT
from ..values.texts import shown
from .dataset import Dataset
from .format import Format, Tick, chunks, columns_named, unwatched

_STRING = pa.large_string()
_FORMULA = r"^\s*[=+\-@＝＋－＠]|^[\t\r]"
# A signed amount, or a dash that stands for none, can't run as a formula.
_HARMLESS = r"^\s*(?:[+\-]?[$€£¥]?[0-9.,' ]*(?:[eE][+\-]?[0-9]+)? ?[%$€£¥]?|[\-－]+)$"
_MANGLED_BY_EXCEL = r"^(?:0[0-9]+|\+[0-9]{7,}|[0-9]{16,})$"


def write_separated(
    datasets: Sequence[Dataset],
    file: IO[bytes],
    tick: Tick = unwatched,
    separator: str = ",",
    decimal: str = ".",
) -> None:
    (dataset,) = datasets
    header = _fields(pa.array(dataset.names, _STRING), separator, guard=True).to_pylist()
    if header[0].startswith("ID") and separator != "\t":  # Excel would take the file for SYLK
        header[0] = f'"{header[0]}"'
    file.write(separator.join(header).encode() + b"\n")
    columns = [shown(column, decimal) for column in dataset.columns]
    for start, stop in chunks(dataset, tick):
        fields = [
            _fields(decoded(texts[start:stop]), separator, _has_text(column))
            for texts, column in zip(columns, dataset.columns, strict=True)
        ]
        lines = pc.binary_join_element_wise(*fields, pa.scalar(separator, _STRING))
        # A row of one blank cell would be an empty line, which readers skip.
        file.write("".join((line or '""') + "\n" for line in lines.to_pylist()).encode())


def _fields(texts: pa.Array, separator: str, guard: bool) -> pa.Array:
    texts = texts.fill_null("")
    if not guard:
        return texts
    if (formulas := _formulas(texts)).true_count:
        texts = pc.if_else(formulas, pc.utf8_replace_slice(texts, 0, 0, "'"), texts)
    if (special := pc.match_substring_regex(texts, f'["\r\n{separator}]')).true_count:
        quote, nothing = pa.scalar('"', _STRING), pa.scalar("", _STRING)
        doubled = pc.replace_substring(texts, '"', '""')
        texts = pc.if_else(
            special, pc.binary_join_element_wise(quote, doubled, quote, nothing), texts
        )
    return texts


def _formulas(texts: pa.Array) -> pa.Array:
    suspect = pc.match_substring_regex(texts, _FORMULA)
    if not suspect.true_count:
        return suspect
    return pc.and_not(suspect, pc.match_substring_regex(texts, _HARMLESS))


def _has_text(column: Typed) -> bool:
    return column.type in (TEXT, MIXED)


def _byte_order_mark(dataset: Dataset) -> bytes:
    """Excel needs one to read UTF-8. Other programs trip on it, so plain ASCII goes without."""
    texts = [stored_texts(column.values) for column in dataset.columns if _has_text(column)]
    plain = not any(pc.string_is_ascii(values).false_count for values in texts)
    return b"" if plain and "".join(dataset.names).isascii() else codecs.BOM_UTF8


def _warnings(dataset: Dataset) -> Iterator[str]:
    texts = [
        stored_texts(c.values) if _has_text(c) else pa.array([], _STRING) for c in dataset.columns
    ]
    in_header = _formulas(pa.array(dataset.names, _STRING)).to_pylist()
    guarded = (
        head or _formulas(own).true_count for head, own in zip(in_header, texts, strict=True)
    )
    if names := columns_named(dataset, guarded):
        yield f"Text in {names} that Excel would run as a formula gets an apostrophe in front."
    codes = (pc.match_substring_regex(own, _MANGLED_BY_EXCEL).true_count for own in texts)
    if names := columns_named(dataset, codes):
        yield (
            f"Excel changes codes such as those in {names} when it opens a CSV file; "
            "an Excel file keeps them."
        )
    if dataset.remarks:
        yield "A CSV file has no place for titles and notes; the other formats keep them."


def _format(key: str, label: str, separator: str, decimal: str) -> Format:
    write = partial(write_separated, separator=separator, decimal=decimal)
    return Format(
        key,
        label,
        "csv",
        "text/csv",
        write,
        is_text=True,
        warnings=_warnings,
        preamble=_byte_order_mark,
    )


CSV = _format("csv", "CSV", ",", ".")
# Where Excel expects semicolons, it also expects decimal commas.
CSV_SEMICOLON = _format("csv-semicolon", "CSV with semicolons", ";", ",")
