"""A statement's running balance proves that no row is missing, or shows where one is."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...model.doubt import Doubt
from ...model.places import Box
from ...words.currencies import HAS_DECIMALS
from ..aligned.cells import PrintedTable
from ..aligned.wording import digits_of

_FEWEST_STEPS = 4
_MOST_ENTRIES = 10  # between two balances, whose signs are tried in every way
_MOSTLY = 0.75  # of the steps from one balance to the next must add up, for it to be one

Cents = dict[int, int]  # by row, without their signs, which each bank writes in its own way


def skipped_balances(table: PrintedTable, rows: Sequence[int]) -> Iterator[Doubt]:
    """`rows` are the sheet's, for each of the table's."""
    columns: dict[int, Cents] = {}
    for cell in table.cells:
        own = cell.phrases or cell.run_on
        if len(own) == 1 and own[0].is_figure and HAS_DECIMALS.search(cell.text):
            columns.setdefault(cell.column, {})[cell.row] = digits_of(cell.text)
    for column in sorted(columns)[-2:] if 1 < len(columns) < 6 else ():
        amounts = [cents for at, cents in columns.items() if at != column]
        steps = list(_steps(columns[column], amounts))
        skips = [(upper, lower, lack) for upper, lower, lack in steps if lack]
        if len(steps) >= _FEWEST_STEPS and len(skips) <= (1 - _MOSTLY) * len(steps):
            for upper, lower, lack in skips[:3]:
                yield Doubt(
                    f"The balance skips by {lack / 100:,.2f} between rows {rows[upper] + 1} and "
                    f"{rows[lower] + 1}, so a row is missing there or an amount is misread.",
                    Box(rows[upper], column, rows[lower], column),
                )
            return


def _steps(balances: Cents, amounts: Sequence[Cents]) -> Iterator[tuple[int, int, int]]:
    """The rows of each two balances, and what the amounts between leave unexplained."""
    for upper, lower in pairwise(sorted(balances)):
        moves = {abs(balances[lower] - balances[upper]), balances[lower] + balances[upper]}
        lacks = []
        for own in (range(upper + 1, lower + 1), range(upper, lower)):  # oldest or newest first
            entries = [cents[row] for row in own for cents in amounts if cents.get(row)]
            sums = {0}
            for entry in entries[:_MOST_ENTRIES]:
                sums = {total + sign * entry for total in sums for sign in (1, -1)}
            lack = min(abs(abs(total) - move) for total in sums for move in moves)
            lacks.append(0 if len(entries) > _MOST_ENTRIES else lack)
        if min(moves) and any(lower in cents for cents in amounts):  # it is not only restated
            yield upper, lower, lacks[0] * bool(lacks[1])
