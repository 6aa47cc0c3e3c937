"""What a recipe says where it doesn't fit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..actions.action import Action
from ..actions.from_settings import with_asked
from ..actions.unpivot import Unpivot
from ..model.corrections import Correction, Decision, Scope
from ..model.doubt import Answer, Doubt
from ..model.phrases import counted, listed, quoted
from ..values.likeness import header_words, periods
from .format import SavedCorrection, SavedTable
from .site import Site


def changed_columns(saved: SavedTable, site: Site, actions: Sequence[Action]) -> Iterator[Doubt]:
    table, columns, headers = site.table, site.columns, site.headers_as(saved)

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
    if one.row:
        noun = "place" if one.action.scope is Scope.TABLES else "row"
        subject = f"the {noun} {quoted(', '.join(one.row.labels))}"
    else:
        subject = _named([one.column])
    return change_not_made(one.action, subject)


def change_not_made(change: str, subject: str) -> Doubt:
    return Doubt(
        f"The recipe's change {quoted(change)} was not made: "
        f"{subject} is gone, or can't be told from another."
    )


def offered(one: SavedCorrection, site: Site, correction: Correction) -> Doubt:
    known = ", ".join((*one.row.lead, *one.row.labels, *one.row.also)) if one.row else ""
    return Doubt(
        (
            f"The recipe's change {quoted(one.action)} was not made: the row {quoted(known)} seems "
            f"to be gone. {_row(site, correction)} is like it, but may be another."
        ),
        site.table.found.row_place(correction.row),
        (Answer(one.action.label, (correction,)),),
    )


def made_unsurely(site: Site, correction: Correction) -> Doubt:
    keep = replace(correction, action=Decision.KEEP_ROW)
    leaves_out = correction.action == Decision.LEAVE_OUT_ROW
    done = "was left out" if leaves_out else f"got the change {quoted(correction.action)}"
    return Doubt(
        (
            f"{_row(site, correction)} {done}, since it has the words that the recipe knows: "
            "check that it is the row you meant."
        ),
        site.table.found.row_place(correction.row),
        (Answer(keep.action.label, (keep,)),) if leaves_out else (),
    )


def _row(site: Site, correction: Correction) -> str:
    cells = site.area.cells(site.area.filled_line(correction.row))
    return f"Row {correction.row + 1}, {quoted(', '.join(cells))},"


def missing_tables(gone: Sequence[SavedTable]) -> Doubt:
    names = listed([quoted(one.sheet or one.title or ", ".join(one.columns)) for one in gone])
    lost = sum(len(one.corrections) + len(one.actions) for one in gone)
    skipped = f", so it skipped {counted(lost, 'change')}" if lost else ""
    return Doubt(
        f"The recipe finds no table here with the columns that it saw in {names}{skipped}."
    )


def missing_files(names: Sequence[str]) -> Doubt:
    return Doubt(
        f"The recipe has changes for {listed([quoted(name) for name in names])} alone. "
        "No file here has that name, so they were not made."
    )
