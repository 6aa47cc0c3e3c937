"""How to tell a table among the many of a file. Nothing here runs a table's steps."""

from collections import Counter
from collections.abc import Sequence

from ..model.grid import filled_in
from ..model.phrases import quoted
from ..table import Table

FULL_SIZE = 100  # values; an infobox or a cover sheet has fewer


def caption(table: Table) -> str:
    """Its sheet, title and place as it was found."""
    sheet = table.original
    words = table.title
    parts = [
        sheet.name,
        words and quoted(words),
        str(table.found.box),
        "hidden" if sheet.hidden else "",
        "" if table.is_data else "probably not data",
    ]
    return " · ".join(filter(None, parts))


def short_names(tables: Sequence[Table]) -> dict[Table, str]:
    """As much of file, sheet and place as it takes to tell them apart."""
    in_file = Counter(table.source for table in tables)
    on_sheet = Counter((table.source, table.sheet) for table in tables)
    names = {}
    for table in tables:
        sheet = table.sheet if in_file[table.source] > 1 else ""
        shares_sheet = on_sheet[table.source, table.sheet] > 1
        parts = [
            table.source if len(in_file) > 1 else "",
            f"{sheet} (hidden)" if sheet and table.original.hidden else sheet,
            (quoted(table.title) if table.title else str(table.found.box)) * shares_sheet,
        ]
        names[table] = ", ".join(filter(None, parts)) or table.source
    return names


def main_table(tables: Sequence[Table]) -> Table:
    """The first of a file's tables that is not a small one beside much larger ones."""
    in_view = [one for one in tables if one.is_data and not one.original.hidden] or tables[:1]
    sizes = []
    for table in in_view:
        sizes.append(len(filled_in(table.original, table.found.box)))
        if sizes[-1] >= 2 * FULL_SIZE:  # no later table can raise the bar
            break
    enough = min(FULL_SIZE, max(sizes) / 2)
    return next(table for table, size in zip(in_view, sizes, strict=False) if size >= enough)
