"""A job's decisions as a list, each with the way to take it back."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ..combine.labels import sources_of
from ..model.corrections import Correction
from ..model.phrases import counted, quoted
from ..recipe.format import SavedTable
from ..recipe.tables import Slot, nearest
from .file import JobFile
from .job import Job

_TAKEN_FROM = {"title": "titles", "sheet": "sheet names", "file": "file names"}


class JobChange(NamedTuple):
    sentence: str
    take_back: Callable[[Job], Job]  # does nothing the second time
    file: int | None = None  # the one file that it is about
    sheet: int | None = None  # and a correction's sheet there


def changes_of(job: Job) -> list[JobChange]:
    """All but the settings and the actions. A change for all similar tables is one entry."""
    return [*_shared(job), *_of_files(job), *_of_combining(job)]


def _shared(job: Job) -> Iterator[JobChange]:
    for rule in (one for one in job.shared if one.corrections):
        made = [one for file in job.files for one, own in file.copies.items() if own == rule]
        first = made[0] if made else rule.corrections[0].action.label
        sentence = f"{first}, and likewise in similar tables ({counted(len(made), 'place')} in all)"
        yield JobChange(sentence, partial(_without_shared, rule))


def _without_shared(rule: SavedTable, job: Job) -> Job:
    files = [file.without_shared(rule) for file in job.files]
    return replace(job, files=tuple(files), shared=tuple(one for one in job.shared if one != rule))


def _of_files(job: Job) -> Iterator[JobChange]:
    for at, file in enumerate(job.files):
        for one in file.corrections:
            if one not in file.copies:
                yield JobChange(
                    str(one), partial(_in_file, at, partial(_without, one)), at, one.sheet
                )
        for slot, included in dict(file.included).items():
            name = sources_of(job.tables)[job.tables.index(nearest(file.tables, *slot))]
            sentence = (
                f"{quoted(name)} is {'put into' if included else 'left out of'} the one table"
            )
            yield JobChange(sentence, partial(_in_file, at, partial(_unsaid, slot)), at)


def _in_file(at: int, change: Callable[[JobFile], JobFile], job: Job) -> Job:
    return job.with_file(at, change(job.files[at]))


def _without(one: Correction, file: JobFile) -> JobFile:
    return file.without(one)


def _unsaid(slot: Slot, file: JobFile) -> JobFile:
    return replace(file, included=tuple(said for said in file.included if said[0] != slot))


def _of_combining(job: Job) -> Iterator[JobChange]:
    sentences: dict[str, Callable[[Any], str]] = {
        "together": lambda pair: f"{quoted(pair[0])} and {quoted(pair[1])} are one column",
        "apart": lambda pair: f"{quoted(pair[0])} and {quoted(pair[1])} are kept apart",
        "labels": lambda label: (
            f"{quoted(label.name) if label.name else 'A column'} is taken from the "
            f"{_TAKEN_FROM[label.origin]}"
        ),
    }
    for field, sentence in sentences.items():
        for entry in getattr(job.combining, field):
            yield JobChange(sentence(entry), partial(_without_entry, field, entry))


def _without_entry(field: str, entry: object, job: Job) -> Job:
    kept: Any = tuple(other for other in getattr(job.combining, field) if other != entry)
    return replace(job, combining=replace(job.combining, **{field: kept}))
