"""Which part of a recipe for several files holds for one of them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ..document import Document
from .format import Recipe, SavedFile, SavedTable
from .tables import header_of, own_columns, words_of


def tables_for(recipe: Recipe, document: Document, nth: int = 0) -> Sequence[SavedTable]:
    """Those saved under its name. A new file takes what all files with its columns agreed on."""
    if not recipe.files:
        return recipe.tables
    named = [file for file in recipe.files if file.name == document.name]
    if nth < len(named):
        return named[nth].tables
    tables = (table for table in document.tables(recipe.settings) if table.is_data)
    words = words_of(header_of(column) for table in tables for column in own_columns(table))

    def difference(file: SavedFile) -> int:
        return len(words ^ words_of(header for table in file.tables for header in table.columns))

    return _agreed(min(recipe.files, key=difference), recipe)


def files_missed(recipe: Recipe, names: Collection[str]) -> list[str]:
    """Those that are not here, and whose changes no other file takes."""
    return [
        file.name
        for file in recipe.files
        if file.name not in names
        and any(table.changes for table in file.tables)
        and [one.changes for one in _agreed(file, recipe)] != [one.changes for one in file.tables]
    ]


def _agreed(file: SavedFile, recipe: Recipe) -> list[SavedTable]:
    columns = [table.columns for table in file.tables]
    peers = [other for other in recipe.files if [t.columns for t in other.tables] == columns]
    agreed = []
    for table, *twins in zip(file.tables, *(peer.tables for peer in peers), strict=True):
        common = set(table.changes).intersection(*(twin.changes for twin in twins))
        unanimous = all(twin.included == table.included for twin in twins)
        agreed.append(
            replace(
                table,
                corrections=tuple(one for one in table.corrections if one in common),
                actions=tuple(one for one in table.actions if one in common),
                older_actions=tuple(one for one in table.older_actions if one in common),
                has_shared=table.has_shared and all(t.actions == table.actions for t in twins),
                included=table.included if unanimous else None,
            )
        )
    return agreed
