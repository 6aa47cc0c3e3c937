"""Tables to files. A format is one module here and one entry in FORMATS."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO

from ..limits import MAX_DOWNLOAD_TEXT_BYTES, MEGABYTE
from ..model.phrases import quoted
from ..readers import Progress
from ..result import Result
from ..values.formats.codes import currencies_shown
from ..values.number_forms import names_unit
from ..values.parts import parts_of
from .csv import CSV, CSV_SEMICOLON
from .dataset import Dataset, told_apart
from .format import CannotHold, Check, Format, Tick, columns_named, text_bytes, unwatched
from .json import JSON
from .markdown import MARKDOWN
from .names import distinct, stem_for
from .parquet import PARQUET
from .sqlite import SQLITE
from .xlsx import XLSX

__all__ = ["FORMATS", "CannotHold", "Download", "Format", "Preview", "download", "preview", "write"]

FORMATS: dict[str, Format] = {
    one.key: one for one in (XLSX, CSV, CSV_SEMICOLON, JSON, MARKDOWN, PARQUET, SQLITE)
}

Tables = Sequence[Result | Dataset]


@dataclass(frozen=True)
class Preview:
    """What a download would be. Its texts may quote the person's cells."""

    file_name: str
    mime: str
    warnings: tuple[str, ...]  # what the format would change or leave out
    refusal: str  # why it can't hold the tables; "" when it can


@dataclass(frozen=True)
class Download:
    data: bytes
    file_name: str
    mime: str
    warnings: tuple[str, ...]


def preview(tables: Tables, format_key: str, in_memory: bool = True) -> Preview:
    """Quick, since nothing is written. A file that goes straight to disk may be larger."""
    form, datasets = FORMATS[format_key], [Dataset.of(table) for table in tables]
    zipped = _needs_zip(datasets, form)
    refusals = _said(_no_columns, datasets) or _said(form.refusals, datasets)
    if in_memory and not (refusals or form.stores_text_once):
        refusals = _too_large(datasets)
    unformatted = () if form.has_cell_formats else _said(_currencies_lost, datasets)
    return Preview(
        f"{stem_for(datasets)}-clean.{'zip' if zipped else form.extension}",
        "application/zip" if zipped else form.mime,
        (*_said(form.warnings, datasets), *form.joint_warnings(datasets), *unformatted),
        next(iter(refusals), ""),
    )


def download(tables: Tables, format_key: str, progress: Progress | None = None) -> Download:
    """One file: several tables share a workbook or database, or else a zip. Raises CannotHold."""
    datasets = [Dataset.of(table) for table in tables]
    seen = preview(datasets, format_key)
    if seen.refusal:
        raise CannotHold(seen.refusal)
    file = io.BytesIO()
    write(datasets, FORMATS[format_key], file, progress=progress)
    return Download(file.getvalue(), seen.file_name, seen.mime, seen.warnings)


def write(
    datasets: Sequence[Dataset],
    form: Format,
    file: IO[bytes],
    zipped: bool = False,
    progress: Progress | None = None,
) -> None:
    """Write in chunks what `preview` did not refuse."""
    tick = _ticking(progress, sum(one.shape[0] for one in datasets)) if progress else unwatched
    if not (zipped or _needs_zip(datasets, form)):
        file.write(form.preamble(datasets[0]))
        form.write(datasets, file, tick)
        return
    stems = distinct(stem_for([dataset]) for dataset in told_apart(datasets))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for stem, dataset in zip(stems, datasets, strict=True):
            with archive.open(f"{stem}.{form.extension}", "w", force_zip64=True) as member:
                member.write(form.preamble(dataset))
                form.write([dataset], member, tick)


def _ticking(progress: Progress, rows: int) -> Tick:
    done = 0

    def tick(more: int) -> None:
        nonlocal done
        done += more
        progress(done / max(rows, 1))

    return tick


def _needs_zip(datasets: Sequence[Dataset], form: Format) -> bool:
    return len(datasets) > 1 and not form.holds_several


def _no_columns(dataset: Dataset) -> list[str]:
    return [] if dataset.columns else ["Every column is left out: keep at least one."]


def _too_large(datasets: Sequence[Dataset]) -> tuple[str, ...]:
    size = sum(text_bytes(dataset) for dataset in datasets)
    sentence = (
        f"This file would be over {size // MEGABYTE:,} MB, too large to download: "
        "choose Excel or Parquet, or leave out the column of long texts."
    )
    return (sentence,) if size > MAX_DOWNLOAD_TEXT_BYTES else ()


def _currencies_lost(dataset: Dataset) -> Iterator[str]:
    unnamed = (
        any(
            not names_unit(name, currency)
            for part in parts_of(column)
            for currency in currencies_shown(part.number_format)
        )
        for name, column in zip(dataset.names, dataset.columns, strict=True)
    )
    if names := columns_named(dataset, unnamed):
        yield f"The currency in {names} is a cell format, which only an Excel file keeps."


def _said(check: Check, datasets: Sequence[Dataset]) -> tuple[str, ...]:
    """Each sentence once. Among several tables, one that holds for a single table names it."""
    tables: dict[str, list[str]] = {}
    for dataset in datasets:
        for sentence in check(dataset):
            tables.setdefault(sentence, []).append(dataset.label)
    return tuple(
        f"{quoted(labels[0])}: {sentence}" if len(labels) == 1 < len(datasets) else sentence
        for sentence, labels in tables.items()
    )
