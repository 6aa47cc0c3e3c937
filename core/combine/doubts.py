"""What to check in a combined table: the matches, the twins, and the doubts of every table."""

import hashlib
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ..actions.action import Action
from ..actions.totals import LeaveOutTotals, has_totals
from ..model.doubt import Answer, Doubt
from ..model.draft import Draft, Typed
from ..model.phrases import counted, listed, quoted
from ..table import Table
from ..values.parts import MIXED
from .choices import Combining
from .columns import TypesRead
from .joining import sign_of, signs_clash
from .labels import labels_from
from .matching import ColumnMatch
from .named import NamedColumn

_FIRST_ROWS = 20  # tell most tables apart
_NO_SIGN = "without a sign"
_KINDS = {"number": "numbers", "date": "dates", "date and time": "dates", "time": "times"}


@dataclass(frozen=True)
class CombinedAnswer(Answer):
    """An answer that also changes how the tables are put together, or changes some of them."""

    of_parts: tuple[tuple[Table, Answer], ...] = ()
    combining: Combining | None = None  # taking it makes these the choices,
    leave_out: tuple[Table, ...] = ()  # and leaves these out


def about_matches(
    matches: Sequence[ColumnMatch], combining: Combining, noun: str
) -> Iterator[Doubt]:
    def named(column: NamedColumn) -> str:
        return f"{quoted(column.name)} ({counted(len(column.at), noun)})"

    for match in matches:
        if not match.asked:
            both = f"{named(match.first)} and {named(match.second)}"
            verdict = "were taken as one column" if match.taken else "were kept apart, though"
            other = CombinedAnswer(
                "Keep apart" if match.taken else "Make them one column",
                combining=combining.matching(match.first.name, match.second.name, not match.taken),
            )
            message = f"{both} {verdict}{':' * match.taken} {listed(match.why)}."
            yield Doubt(message, answers=(other,))


def about_twins(sources: Mapping[Table, str]) -> Iterator[Doubt]:
    """Tables with the same header and values, as when a file was downloaded twice."""
    groups: list[list[Table]] = [[table for table in sources if table.shape[0]]]
    for rows in (_FIRST_ROWS, None):
        alike: dict[bytes, list[Table]] = {}
        for table in (table for group in groups for table in group):
            alike.setdefault(_digest(table, rows), []).append(table)
        groups = [group for group in alike.values() if len(group) > 1]
    for first, *twins in groups:
        names = listed([quoted(sources[twin]) for twin in twins])
        copies = "copy" if len(twins) == 1 else "copies"
        yield Doubt(
            f"{names} {'has' if len(twins) == 1 else 'have'} the same rows as "
            f"{quoted(sources[first])}, so these are counted "
            f"{'twice' if len(twins) == 1 else f'{len(twins) + 1} times'}.",
            answers=(CombinedAnswer(f"Leave out the {copies}", leave_out=tuple(twins)),),
        )


def about_unrelated(
    columns: Sequence[Mapping[Table, int]], sources: Mapping[Table, str]
) -> Iterator[Doubt]:
    """Tables that no column links to the largest lot, as the address blocks of invoices."""
    lots: list[set[Table]] = []
    for column in columns:
        linked = [lot for lot in lots if not lot.isdisjoint(column)]
        lots = [lot for lot in lots if lot not in linked] + [set(column).union(*linked)]
    main = max(lots, key=lambda lot: sum(math.prod(table.shape) for table in lot), default=set())
    if unrelated := [table for table in sources if table not in main]:
        names, one = listed([quoted(sources[table]) for table in unrelated]), len(unrelated) == 1
        yield Doubt(
            f"{names} {'shares' if one else 'share'} no column with the other tables.",
            answers=(
                CombinedAnswer(f"Leave {'it' if one else 'them'} out", leave_out=tuple(unrelated)),
            ),
        )


def about_labels(combining: Combining, sources: Mapping[Table, str]) -> Iterator[Doubt]:
    for label in combining.labels:
        values = labels_from(label.origin, list(sources), label.name).values
        if bare := [name for name, own in zip(sources.values(), values, strict=True) if not own]:
            what = "title" if label.origin == "title" else f"{label.origin} name"
            has = "has" if len(bare) == 1 else "have"
            yield Doubt(f"{listed(bare)} {has} no {what}, so its column is blank there.")


def about_totals(draft: Draft, noun: str) -> Iterator[Doubt]:
    """At the foot of its own table a total is plain to see; among other tables' rows it is not."""
    if len(draft.parts) > 1 and has_totals(draft):
        count = sum(has_totals(part.draft) for part in draft.parts)
        whose = f"The totals of {counted(count, noun)}" if count else "Totals"
        answer = Answer(
            "Leave out totals",
            actions=(LeaveOutTotals(),),
            file_settings={"leave_out_totals": True},
        )
        message = f"{whose} stand among the other values, so a sum would count twice."
        yield Doubt(message, answers=(answer,))


def about_kinds(read: TypesRead, sources: Sequence[str]) -> Iterator[Doubt]:
    for name, pieces in zip(read.draft.names, read.columns, strict=True):
        yield from _about_kinds(name, pieces, read, sources)


def _about_kinds(
    name: str, pieces: Mapping[int, Typed], read: TypesRead, sources: Sequence[str]
) -> Iterator[Doubt]:
    """Each table is right in itself, so none of them has a doubt about this."""
    units: dict[str, list[str]] = {}
    types: dict[str, list[str]] = {}
    for at, piece in pieces.items():
        part, outcome = read.outcomes[at]
        units.setdefault(sign_of(piece) or _NO_SIGN, []).append(sources[part])
        if not outcome.doubts and piece.type != MIXED:
            types.setdefault(_KINDS.get(piece.type, piece.type), []).append(sources[part])
    if signs_clash(pieces.values()) or len(units.keys() - {_NO_SIGN}) > 1:
        differing, end = units, "so each value stays as it was written, and a sum would mix them"
    elif len(types) > 1:
        differing, end = types, "so each value keeps its own kind"
    else:
        return
    parts = listed([f"{kind} in {listed(names, most=2)}" for kind, names in differing.items()])
    yield Doubt(f"{quoted(name)} is {parts}, {end}.")


def of_tables(
    doubts: Mapping[Table, Sequence[Doubt]], sources: Mapping[Table, str], in_each: Sequence[Action]
) -> Iterator[Doubt]:
    """What several tables say in the same words is said once."""
    by_message: dict[str, list[tuple[Table, Doubt]]] = {}
    for table, own in doubts.items():
        for doubt in own:
            by_message.setdefault(doubt.message, []).append((table, doubt))
    position = {table: at for at, table in enumerate(sources)}
    for message, raised in by_message.items():
        names = listed(list(dict.fromkeys(sources[table] for table, _ in raised)), most=2)
        first = raised[0][1]
        if first.of_job:
            yield first
            continue
        answers = tuple(_for_all(at, raised, in_each) for at in range(len(first.answers)))
        parts = tuple(position[table] for table, _ in raised)
        yield replace(first, message=f"{names}: {message}", answers=answers, parts=parts)


def _for_all(at: int, raised: Sequence[tuple[Table, Doubt]], in_each: Sequence[Action]) -> Answer:
    """A new action is the combined table's. So is one that it has done in each of its tables."""
    own = [(table, one) for table, doubt in raised for one in doubt.answers[at : at + 1]]
    first = own[0][1]
    if first.instead_of in in_each or (first.actions and first.instead_of is None):
        return first
    return CombinedAnswer(
        first.label, settings=first.settings, file_settings=first.file_settings, of_parts=tuple(own)
    )


def _digest(table: Table, rows: int | None) -> bytes:
    """Two invoices may have the same lines; their numbers and titles tell them apart."""
    draft = table.untyped
    around = (draft.names, table.shape, table.fields, table.titles)
    said = draft.sheet.shown(draft.ids[:rows].ravel())
    return hashlib.blake2b(repr((around, said)).encode()).digest()
