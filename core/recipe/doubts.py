"""What a recipe says where it doesn't fit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..actions.action import Action
from ..actions.from_settings import with_asked
from ..actions.unpivot import Unpivot
from ..model.corrections import Anchor, Correction, Decision, Scope
from ..model.doubt import Answer, Doubt
from ..model.phrases import counted, listed, quoted
from ..values.likeness import header_words, periods
from .format import OlderRow, SavedCorrection, SavedTable
from .lookup import Lookup


def changed_columns(
    saved: SavedTable, lookup: Lookup, actions: Sequence[Action]
) -> Iterator[Doubt]:
    table, columns, headers = lookup.table, lookup.columns, lookup.headers_as(saved)

    is_long = any(isinstance(action, Unpivot) for action in with_asked(actions, table.settings))

    def matters(header: str) -> bool:
        """New months or years across the top change nothing in a long table."""
        return not (is_long and periods(header_words(header)))

    if missing := [at for at in _beyond(saved.columns, headers) if matters(saved.columns[at])]:
        names = _named([saved.columns[at] for at in missing])
        yield Doubt(f"The recipe expects {names}, which this table doesn't have.")
    if new := [at for at in _beyond(headers, saved.columns) if matters(headers[at])]:
        names, box = _named([headers[at] for at in new]), table.found.box
        source = columns[new[0]].sources[0]
        message = f"This table has {names}, which the recipe doesn't know."
        yield Doubt(message, box._replace(left=source, right=source))


def moved_labels(then: Sequence[str], now: Sequence[str]) -> Doubt:
    return Doubt(
        f"The recipe takes its labels from the left. There stood {_named(then)}, "
        f"but here it is {_named(now)}."
    )


def _beyond(headers: Sequence[str], others: Sequence[str]) -> list[int]:
    """The positions of those headers that have no partner among the others."""
    spare = Counter(other.casefold() for other in others)
    beyond = []
    for at, header in enumerate(headers):
        spare[header.casefold()] -= 1
        if spare[header.casefold()] < 0:
            beyond.append(at)
    return beyond


def _named(headers: Sequence[str]) -> str:
    names = [quoted(header) for header in headers if header]
    parts = [f"the column{'s' * (len(names) > 1)} {listed(names)}"] if names else []
    if unnamed := len(headers) - len(names):
        parts.append(f"{counted(unnamed, 'column')} without a header")
    return " and ".join(parts)


def not_made(one: SavedCorrection) -> Doubt:
    if one.action.anchor is Anchor.COLUMN:
        return change_not_made(one.action, _named([one.column]))
    subject = "its place" if one.action.scope is Scope.TABLES else its_row(one.older_row)
    return change_not_made(one.action, subject)


def its_row(mark: OlderRow | None) -> str:
    return f"the row {quoted(mark.quote)}" if mark and mark.quote else "its row"


def change_not_made(change: str, subject: str) -> Doubt:
    return Doubt(
        f"The recipe's change {quoted(change)} was not made: "
        f"{subject} is gone, or can't be told from another."
    )


def offered(lookup: Lookup, corrections: Sequence[Correction]) -> Doubt:
    first, more = corrections[0], len(corrections) - 1
    rows = _row(lookup, first) + (f" and {more} more are" if more else " is")
    return Doubt(
        f"The recipe's change {quoted(first.decision)} was not made. "
        f"{rows} like the row that it was made for, but may be another.",
        lookup.table.found.row_place(first.row),
        (Answer(first.decision.label, tuple(corrections)),),
    )


def made_unsurely(lookup: Lookup, correction: Correction) -> Doubt:
    keep = replace(correction, decision=Decision.KEEP_ROW)
    leaves_out = correction.decision == Decision.LEAVE_OUT_ROW
    done = "was left out" if leaves_out else f"got the change {quoted(correction.decision)}"
    return Doubt(
        (
            f"{_row(lookup, correction)} {done}, since it has the words that the recipe knows: "
            "check that it is the row you meant."
        ),
        lookup.table.found.row_place(correction.row),
        (Answer(keep.decision.label, (keep,)),) if leaves_out else (),
    )


def _row(lookup: Lookup, correction: Correction) -> str:
    cells = dict.fromkeys(filter(None, lookup.area.texts(lookup.area.filled_line(correction.row))))
    return f"Row {correction.row + 1}, {quoted(', '.join(cells))},"


def missing_tables(gone: Sequence[SavedTable]) -> Doubt:
    words = (one.sheet or ", ".join(filter(None, one.columns)) for one in gone)
    names = listed([quoted(one) if one else "a table without a header" for one in words])
    lost = sum(len(one.changes) for one in gone)
    skipped = f", so it skipped {counted(lost, 'change')}" if lost else ""
    return Doubt(
        f"The recipe finds no table here with the columns that it saw in {names}{skipped}."
    )


def missing_files(names: Sequence[str]) -> Doubt:
    return Doubt(
        f"The recipe has changes for {listed([quoted(name) for name in names])} alone. "
        "No file here has that name, so they were not made.",
        of_job=True,
    )
