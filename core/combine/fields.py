"""The fields around many tables: which of them differ, and which only changed their label."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..model.layout import Field
from ..model.sheet import Value
from ..table import Table
from ..values.likeness import ALIKE, Likeness, header_words, likeness

_MOST_LABELS = 60


class _Seen(NamedTuple):
    tables: set[int]
    places: set[tuple[int, int]]  # of its label: rows from the table's top, and the column
    kinds: set[type]  # of its values


def differing_fields(tables: Sequence[Table], renamed: Mapping[str, str]) -> list[str]:
    """The labels of the fields that most tables have; the more values, the earlier."""
    values: dict[str, list[Value]] = {}
    for table in tables:
        for label, value in table.fields.items():
            values.setdefault(renamed.get(label, label), []).append(value)
    counts = {label: len(set(own)) for label, own in values.items() if len(own) * 2 > len(tables)}
    return sorted((label for label in counts if counts[label] > 1), key=lambda one: -counts[one])


def renamed_fields(tables: Sequence[Table]) -> dict[str, str]:
    """From a label to the commoner one that it stands in for.

    No table has both, their values are of one kind, and they are alike or stand in one place.
    """
    seen: dict[str, _Seen] = {}
    for number, table in enumerate(tables):
        for field in table.found.layout.fields:
            own = seen.setdefault(field.label, _Seen(set(), set(), set()))
            own.tables.add(number)
            own.places.add(_place(table, field))
            own.kinds.add(float if isinstance(field.value, int) else type(field.value))
    counts = Counter({label: len(own.tables) for label, own in seen.items()})
    labels = [label for label, count in counts.most_common(_MOST_LABELS) if count < len(tables)]
    renamed: dict[str, str] = {}
    for at, label in enumerate(labels):
        own = seen[label]
        free = [
            other
            for other in labels[:at]
            if other not in renamed and own.tables.isdisjoint(seen[other].tables)
            if own.kinds & seen[other].kinds
        ]
        alike = {other: likeness(header_words(label), header_words(other)) for other in free}
        by_name = [other for other in free if alike[other] in ALIKE[:2]]
        by_place = [
            other
            for other in free
            if own.places & seen[other].places
            if alike[other] not in (Likeness.CONTRAST, Likeness.PERIOD)
        ]
        if len(found := by_name or by_place) == 1:
            renamed[label] = found[0]
            seen[found[0]].tables.update(own.tables)
    return renamed


def _place(table: Table, field: Field) -> tuple[int, int]:
    sheet = table.original
    return int(sheet.row[field.label_cell]) - table.found.box.top, int(
        sheet.column[field.label_cell]
    )
