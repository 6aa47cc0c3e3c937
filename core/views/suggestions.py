"""The few things that are worth offering for the result on show, each one change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..combine import Combined
from ..job import Job
from ..job.job import Report
from ..model.phrases import counted, listed
from ..steps.reshape.pivot_ready import pivot_settings
from ..steps.split_values import columns_to_split
from ..table import Table

MOST_SUGGESTIONS = 3
_MOST_FIELDS = 4  # more than a button can name; the others are a click away
_TABLES_ASKED = 5  # of a combined table's


@dataclass(frozen=True)
class Suggestion:
    label: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    origin: str = ""  # of a column that tells a combined table's parts apart,
    name: str = ""  # and its name, by which a recipe finds the month of a single file

    def taken(self, job: Job, report: Report) -> Job:
        job = job.with_settings(replace(job.settings, **self.settings), report)
        if self.origin:
            return replace(job, combining=job.combining.labelling(self.origin, self.name))
        return job


def suggestions_for(result: Table | Combined) -> list[Suggestion]:
    tables = result.tables[:_TABLES_ASKED] if isinstance(result, Combined) else (result,)
    found = [
        *_ready_for_a_pivot_table(tables),
        *(_telling_apart(result) if isinstance(result, Combined) else ()),
        *_numbers_out_of_text(tables),
    ]
    return found[:MOST_SUGGESTIONS]


def _ready_for_a_pivot_table(tables: Sequence[Table]) -> Iterator[Suggestion]:
    """What any one of the parts needs."""
    settings: dict[str, Any] = {}
    for table in reversed(tables):
        settings |= pivot_settings(table.result, table.settings)
    if settings:
        yield Suggestion("Make it ready for a pivot table", settings)


def _telling_apart(combined: Combined) -> Iterator[Suggestion]:
    if fields := combined.field_offers[:_MOST_FIELDS]:
        words = f"Add {listed(fields)} as {'a column' if len(fields) == 1 else 'columns'}"
        had = combined.tables[0].settings.field_columns
        yield Suggestion(words, {"field_columns": (*had, *fields)})
    if not combined.combining.labels:
        for offer in [one for one in combined.offers if one.telling][:1]:
            yield Suggestion(f"Add {offer.name} as a column", origin=offer.origin, name=offer.name)


def _numbers_out_of_text(tables: Sequence[Table]) -> Iterator[Suggestion]:
    if not tables[0].settings.split_values:
        count = max(len(columns_to_split(one.result, one.corrections)) for one in tables)
        if count:
            yield Suggestion(f"Read {counted(count, 'column')} as numbers", {"split_values": True})
