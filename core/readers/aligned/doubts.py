"""The row breaks that were close calls."""

from collections.abc import Iterator, Sequence

from ...model.doubt import Answer, Doubt
from ...model.phrases import quoted
from ...model.places import Box, cell_name
from .cells import PrintedTable


def row_break_doubts(table: PrintedTable, rows: Sequence[int]) -> Iterator[Doubt]:
    """One for all of them. `rows` are the sheet's, for each of the table's."""
    for phrase, is_joined in table.close_calls[:1]:
        cell = next(one for one in table.cells if phrase in (*one.phrases, *one.run_on))
        place, others = (rows[cell.row], cell.column), len(table.close_calls) - 1
        taken, other = "the end of that cell", "a row of its own"
        answer = Answer("Make it a row", settings={"wrapped_lines": "apart"})
        if not is_joined:
            taken, other = other, "the end of the cell above"
            answer = Answer("Join it to the row above", settings={"wrapped_lines": "join"})
        more = f" So for {others:,} more." if others else ""
        yield Doubt(
            f"{quoted(phrase.text)} in {cell_name(*place)} was read as {taken}, but may be "
            f"{other}.{more}",
            Box(*place, *place),
            (answer,),
        )
