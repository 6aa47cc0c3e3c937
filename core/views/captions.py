"""A line to tell a table by, among the many of a file. It runs none of the table's steps."""

from ..grid import cells_in
from ..table import Table
from ..words import quoted


def caption(table: Table) -> str:
    """Its sheet, first words, place and size as it was found."""
    found, sheet = table.find.outcome.draft, table.original
    box = found.box
    words = sheet.markup and (sheet.markup.caption or sheet.markup.heading)
    if not words:
        cells = cells_in(sheet, found.region._replace(bottom=box.top))
        words = "".join(sheet.shown(cells[sheet.kind[cells] > 0][:1]))
    parts = [
        sheet.name,
        words and quoted(words),
        f"{box} ({box.bottom - box.top + 1:,} × {box.right - box.left + 1:,})",
        "hidden" if sheet.hidden else "",
        "" if table.is_data else "probably not data",
    ]
    return " · ".join(filter(None, parts))
