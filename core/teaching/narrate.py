"""The sentences that tell a move: why the cell went where it did, and why not elsewhere."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from ..model.phrases import listed, quoted
from ..readers.placement import TO_THE_END
from .written import Placed, Slot, Written, WrittenCell, slots_of


class Rule(StrEnum):
    """The whole method, in the order in which it is applied to a cell."""

    START = "Start each row at column 1."
    SKIP = "Skip the slots that cells above still hold."
    PLACE = "Put the cell in the first free slot."
    HOLD = "Let it hold every slot that it spans."


def rules_used(one: Placed) -> list[Rule]:
    used = {
        Rule.START: one.move.cursor == 0,
        Rule.SKIP: one.move.column > one.move.cursor,
        Rule.PLACE: True,
        Rule.HOLD: one.is_merged,
    }
    return [rule for rule in Rule if used[rule]]


class Verdict(NamedTuple):
    right: bool
    why: str


def named(cell: WrittenCell) -> str:
    if cell.text:
        return quoted(cell.text)
    return "a cell with a table in it" if cell.inner else "an empty cell"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def why_there(table: Written, number: int) -> str:
    """Why the cell of that number, counted from 0, lands in its column."""
    cell, move = table.placed[number]
    lands = f"column {table.column_number(move.column)}"
    if move.column > move.cursor:
        skipped = _skipped(table, number, range(move.cursor, move.column))
        return sentence(f"{skipped}, so {named(cell)} moves to {lands}")
    if move.cursor == 0:
        row = table.row_number(move.row)
        return sentence(f"row {row} begins and {lands} is free, so {named(cell)} goes there")
    left = table.placed[number - 1]
    if left.move.given.columns > 1:
        covers = _columns(table, left.box.left, left.box.right)
        return sentence(f"{named(left.cell)} covers {covers}, so {named(cell)} goes to {lands}")
    return sentence(f"{lands} is free, so {named(cell)} goes there")


def what_follows(table: Written, number: int) -> str:
    """What else placing that cell does; "" for an ordinary one."""
    return " ".join(map(sentence, _consequences(table, number)))


def _consequences(table: Written, number: int) -> Iterator[str]:
    one = table.placed[number]
    asked, given, box = one.move.asked, one.move.given, one.box
    across = _columns(table, box.left, box.right)
    if asked.columns > 1:
        yield f"with colspan {asked.columns} it covers {across}"
    last_row = table.row_number(box.bottom)
    end = "its row group" if len(table.groups) > 1 else "the table"
    if asked.rows == TO_THE_END:
        yield f"rowspan 0 means “to the end of {end}”, which is row {last_row}"
    elif asked.rows > given.rows:
        yield (
            f"it asks for {asked.rows:,} rows, but {end} ends at row {last_row}, "
            f"so it gets {given.rows}"
        )
    elif given.rows > 1:
        below = _stretch("row", table.row_number(box.top + 1), table.row_number(box.bottom))
        yield f"with rowspan {given.rows} it also holds {across} in {below}"
    holders = table.holders(number)
    if clash := next((slot for slot in slots_of(box) if slot in holders), None):
        yield (
            f"{named(holders[clash].cell)} already holds column {table.column_number(clash[1])}, "
            "but only a cell's first slot has to be free: the two overlap, and the later one shows"
        )
    if one.cell.inner:
        yield "the table inside it takes no slots here: it gets a grid of its own"


def judge(table: Written, number: int, guess: Slot) -> Verdict:
    """Whether the cell of that number lands in the guessed slot. A wrong guess isn't given away."""
    (row, column), move = guess, table.placed[number].move
    if guess == (move.row, move.column):
        return Verdict(True, why_there(table, number))
    holders = table.holders(number)
    holder, there = holders.get(guess), _columns(table, column, column)
    if row != move.row:
        why = (
            "a cell always starts in the row that lists it, "
            f"and row {table.row_number(move.row)} lists this one"
        )
    elif holder is None:
        why = f"{there} is free, but a cell takes the first free slot of its row"
    elif holder.move.row < row:
        on_its_way = move.cursor <= column < move.column
        so = "the cursor steps over it" if on_its_way else "no other cell can start there"
        why = f"{_skipped(table, number, range(column, column + 1))}, so {so}"
    elif holder.move.column < column:
        colspan = holder.move.given.columns
        why = f"{named(holder.cell)} has colspan {colspan}, so it covers {there} too"
    else:
        why = f"{named(holder.cell)} is already in {there}"
    return Verdict(False, sentence(why))


def misreading(table: Written, number: int, column: int) -> str:
    """What is wrong with putting the cell of that number in this column."""
    one = table.placed[number]
    wrong, right = _under(table, one, column), _under(table, one, one.move.column)
    if wrong == right:
        wrong, right = (f"in column {table.column_number(at)}" for at in (column, one.move.column))
    return sentence(f"{named(one.cell)} lands {wrong}, but belongs {right}")


def _under(table: Written, one: Placed, column: int) -> str:
    headers = [
        above.cell
        for above in table.placed
        if above.box.bottom < one.move.row
        and above.box.left <= column <= above.box.right
        and all(cell.th for cell in table.rows[above.move.row])
    ]
    return (
        f"under {quoted(headers[-1].text)}"
        if headers
        else f"in column {table.column_number(column)}"
    )


def _skipped(table: Written, number: int, columns: range) -> str:
    row, holders = table.placed[number].move.row, table.holders(number)
    parts: list[str] = []
    for start, held in groupby(columns, lambda column: holders[row, column].move.row):
        taken = list(held)
        verb = "" if parts else " are taken" if len(taken) > 1 else " is taken"
        cells = dict.fromkeys(holders[row, column].cell for column in taken)
        origin = "the row above" if start == row - 1 else f"row {table.row_number(start)}"
        stretch = _columns(table, taken[0], taken[-1])
        parts.append(f"{stretch}{verb} by {listed(list(map(named, cells)))} from {origin}")
    return listed(parts)


def _columns(table: Written, first: int, last: int) -> str:
    return _stretch("column", table.column_number(first), table.column_number(last))


def _stretch(noun: str, first: int, last: int) -> str:
    if first == last:
        return f"{noun} {first}"
    return f"{noun}s {first} {'and' if last == first + 1 else 'to'} {last}"
