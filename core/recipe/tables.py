"""How a recipe knows a table again: by its header, and among twins by sheet, title and order."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ..actions.action import Action
from ..model.draft import Column
from ..model.grid import cells_in
from ..model.lineage import fingerprint, hashes_of
from ..model.sheet import Sheet
from ..settings import DEFAULT_SETTINGS
from ..steps.clean import cleaned
from ..table import Table
from .format import SavedTable

LEVELS = " > "  # between the levels of a header, whatever the settings say
_TOP_ROWS = 60  # the titles and the header lie within these

Slot = tuple[int, int, int]  # sheet, row and column: names a table, however tables are found


def slot_of(table: Table) -> Slot:
    return table.found.sheet_index, table.found.box.top, table.found.box.left


def own_columns(table: Table) -> list[Column]:
    """Those from the source, before any action."""
    return [column for column in table.made_out[-1].after.columns if column.sources]


def header_of(column: Column) -> str:
    return LEVELS.join(column.path)


def as_saved(headers: Sequence[str], saved: Sequence[str]) -> list[str]:
    """The headers, spelled as the recipe has them where only their reading has changed.

    A title that was taken for a header level may be a title by now, or a header be found at last.
    """
    if not any(saved) and len(saved) == len(headers):
        return list(saved)
    now, then = ({at: _levels(one) for at, one in enumerate(own)} for own in (headers, saved))
    new, gone = set(now.values()) - set(then.values()), set(then.values()) - set(now.values())
    pairs = [
        (at, was)
        for at, levels in now.items()
        if levels and levels in new
        for was, old in then.items()
        if old and old in gone and (set(old) < set(levels) or set(levels) < set(old))
    ]
    counts = Counter(side for at, was in pairs for side in (("now", at), ("then", was)))
    spelled = {at: saved[was] for at, was in pairs if counts["now", at] == counts["then", was] == 1}
    same = {levels: saved[was] for was, levels in then.items()}
    return [spelled.get(at, same.get(now[at], header)) for at, header in enumerate(headers)]


def _levels(header: str) -> tuple[str, ...]:
    return tuple(map(fingerprint, filter(None, header.split(LEVELS))))


def has_title(table: Table, saved: SavedTable) -> bool:
    """Versions 1 and 2 took a page's heading, or else the table's first text, for its title."""
    if not saved.title or saved.title == fingerprint(table.title):
        return True
    return has_page_title(table.original, saved) or saved.title in _top_words(table, rows=0)


def has_page_title(sheet: Sheet, saved: SavedTable) -> bool:
    return saved.title == (sheet.page_title and fingerprint(sheet.page_title))


def nearest(tables: Sequence[Table], sheet: int, row: int, column: int) -> Table:
    """The table that holds this slot or, failing that, lies closest to it."""

    def distance(table: Table) -> tuple[bool, int]:
        found = table.found
        top, left, bottom, right = found.region
        steps = max(top - row, row - bottom, 0) + max(left - column, column - right, 0)
        return found.sheet_index != sheet, steps

    return min(tables, key=distance)


def by_table(
    lists: Mapping[Slot, tuple[Action, ...]], tables: Sequence[Table]
) -> dict[Table, tuple[Action, ...]]:
    """Where tables have been joined, so are their lists."""
    at = {slot_of(table): table for table in tables}
    found: dict[Table, tuple[Action, ...]] = {}
    for slot, actions in lists.items():
        table = at.get(slot) or nearest(tables, *slot)
        had = found.get(table, ())
        if table.found.sheet_index == slot[0]:
            found[table] = (*had, *(one for one in actions if one not in had))
    return found


def words_of(texts: Iterable[str]) -> set[str]:
    """The fingerprints of the headers' levels."""
    words = (word for text in texts for word in text.split(LEVELS) if word)
    return {f"{one:016x}" for one in hashes_of(words).tolist()}


def pair_tables(saved: Sequence[SavedTable], tables: Sequence[Table]) -> dict[int, Table]:
    """The table for each saved one that has one. No table is given twice."""
    wanted = [words_of(one.columns) for one in saved]
    as_many = len(saved) == sum(table.is_data for table in tables)
    alone = as_many and len(saved) == 1
    ranked = []
    for position, table in enumerate(tables):
        found, words = table.found, _top_words(table)
        for at, one in enumerate(saved):
            on_sheet = one.sheet == (table.sheet or "")
            if wanted[at]:
                share = len(wanted[at] & words) / len(wanted[at])
                fits = share >= 0.5 or (share > 0 and alone and table.is_data)
            else:  # without a header, there is only the width and the title to go by
                share, width = 0, int(found.filled.any(axis=0).sum())
                as_wide = len(one.columns) in (width, len(own_columns(table)))
                if as_many and at == position and not found.layout.header_rows:
                    # A row that is yet to be left out may be all that fills a column.
                    as_wide |= len(one.columns) < width and any(c.row for c in one.corrections)
                fits = (on_sheet or alone) and (
                    as_wide or bool(one.title and has_title(table, one))
                )
            if fits:
                rank = on_sheet, share > 0.5, has_title(table, one), share, -abs(at - position)
                ranked.append((rank, at, position))
    pairs: dict[int, Table] = {}
    taken = set()
    for _, at, position in sorted(ranked, key=lambda entry: entry[0], reverse=True):
        if at not in pairs and position not in taken:
            pairs[at] = tables[position]
            taken.add(position)
    return pairs


def tables_like(saved: SavedTable, tables: Sequence[Table]) -> list[Table]:
    """The data tables with at least half of its header or, if it has none, of its width."""
    wanted = words_of(saved.columns)
    return [
        table
        for table in tables
        if table.is_data
        and (
            len(wanted & _top_words(table)) * 2 >= len(wanted)
            if wanted
            else len(saved.columns) == len(own_columns(table))
        )
    ]


def _top_words(table: Table, rows: int = _TOP_ROWS) -> set[str]:
    found, sheet = table.found, table.original
    top = found.region._replace(bottom=min(found.region.bottom, found.box.top + rows))
    return words_of(set(cleaned(sheet, DEFAULT_SETTINGS)[0].shown(cells_in(sheet, top))))
