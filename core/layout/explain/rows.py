"""A reading in words: its reasons, and a doubt for each close call."""

from dataclasses import replace
from itertools import compress

import numpy as np

from ...model.corrections import Corrections, Scope, row_decisions
from ...model.doubt import Doubt
from ...model.fate import Fate
from ...model.grid import among
from ...model.layout import Layout
from ...model.phrases import counted, quoted, rows_named
from ...model.places import Box
from ...model.sheet import Ints
from ..evidence.block import Block, block_of
from ..evidence.clues import CLOSE_CALL, explain, share, total
from ..evidence.shapes import Shape
from ..rows.head import Head
from ..rows.header_clues import LABELS_OVER_FIGURES
from ..rows.reading import Reading
from ..rows.rules import UNLIKE_A_LEVEL, overruled
from .answers import ending_at, with_header
from .second_look import odd_header

_MOST_REASONS = 4


def layout_of(
    reading: Reading, region: Box, rows: Ints, sheet: int, corrections: Corrections
) -> Layout:
    """`rows` are those of `region`: the table and all that lies around it."""
    block, box = reading.block, reading.box
    outside = rows[(rows < box.top) | (rows > box.bottom)]
    outside = outside[~among(outside, block.rows[reading.kept].tolist())].tolist()
    margins = {row: Fate.TITLE if row < box.top else Fate.NOTE for row in outside}
    if not (head := reading.head):
        return _plain_layout(reading, margins)
    for row in block.rows[: reading.top][head.navigation[: reading.top]].tolist():
        if row in margins:
            margins[row] = Fate.NAVIGATION
    if reading.whole:  # what a person's range cuts off is not for that reason a note
        around = block_of(block.cells.sheet).within(region)
        cut_off = np.intersect1d(outside, around.rows[~around.lone]).tolist()
        margins |= dict.fromkeys(cut_off, Fate.LEFT_OUT)
    layout = Layout(
        _header_rows(reading),
        margins,
        Fate.LEFT_OUT if reading.whole else Fate.NOTE,
        like_headers=_like_headers(reading),
        margins_doubts=_note_doubts(reading, sheet),
    )
    if any(one.decision.scope is Scope.HEADER for one in corrections):
        header = layout.header_rows
        said = f"the header is {rows_named(header)}" if header else "there is no header"
        return replace(layout, header_why=(f"As you decided, {said}.",))
    return replace(
        layout,
        header_why=_header_why(reading, head),
        header_doubts=_header_doubts(reading, head, sheet),
    )


def _plain_layout(reading: Reading, margins: dict[int, Fate]) -> Layout:
    row = reading.box.top
    return Layout(
        (row,),
        margins,
        is_plain=True,
        header_why=(
            f"Row {row + 1} is in the header: it {LABELS_OVER_FIGURES}.",
            f"Row {row + 2} is data: it has the same kinds of value as the rows below.",
            _repeats(0, reading),
        ),
    )


def with_lines_between(
    layout: Layout, between: dict[int, Fate], rows: Ints, corrections: Corrections
) -> Layout:
    """Comments, rules and page breaks leave the table, unless a person says otherwise."""
    decided = row_decisions(corrections)
    here = [row for row in rows[among(rows, between)].tolist() if row not in decided]
    margins = {row: fate for row, fate in layout.margins.items() if row not in between}
    margins |= {row: between[row] for row in here}
    margins |= {row: Fate.TITLE for row in here if layout.margins.get(row) == Fate.TITLE}
    inside = [row for row in here if row not in layout.margins]
    why = f"A comment, a rule, or a printed page's heading or foot stands in {rows_named(inside)}."
    return replace(layout, margins=margins, margins_why=layout.margins_why + (why,) * bool(inside))


def _header_rows(reading: Reading) -> tuple[int, ...]:
    """With the rows that hold nothing but the lower part of the header's merged cells."""
    block = reading.block
    rows: set[int] = set()
    for at in range(reading.top, reading.data):
        rows.update(range(block.rows[at], block.rows[at] + 1 + _covered_below(block, at)))
    return tuple(sorted(rows))


def _covered_below(block: Block, at: int) -> int:
    if at + 1 == len(block):
        return 0
    ids = block.ids[at, block.ids[at] >= 0]
    after = (block.cells.sheet.row[ids] + block.cells.height(ids)).max()
    return int(min(after, block.rows[at + 1]) - block.rows[at] - 1)


def _like_headers(reading: Reading) -> tuple[int, ...]:
    """Full rows of th among td, or of words in several columns that otherwise hold numbers."""
    block, body = reading.block, reading.body
    rows = np.arange(reading.data + 1, reading.end - 1)
    rows = rows[(block.numbers[rows] == 0) & (block.count[rows] >= max(2, 0.6 * body.width))]
    words = (block.shape[rows] == Shape.WORDS) & block.own[rows] & (body.holds >= Shape.DATE)
    found = words.sum(axis=1) >= max(3, 0.6 * (body.holds >= Shape.DATE).sum())
    if block.cells.sheet.is_one_table and body.usual("th").mean() < 0.5:
        found |= share(block.cells.looks(block.ids[rows])["th"], block.own[rows]) == 1
    # One word all the way across, such as "n.a.", is a value.
    varied = (
        len({*block.cells.texts(block.ids[at, -4:])}) > 1 for at in rows[found][:_MOST_REASONS]
    )
    return tuple(compress(block.rows[rows[found]].tolist(), varied))


def _named(block: Block, at: int) -> str:
    text = block.cells.texts(block.first_ids[[at]])[0]
    return f"Row {block.rows[at] + 1} ({quoted(text)})"


def margins_why(reading: Reading, field_cells: tuple[int, ...]) -> tuple[str, ...]:
    """Why rows are titles or notes. Those that hold only fields are neither."""
    block, head = reading.block, reading.head

    def with_text(rows: list[int]) -> list[int]:
        return [at for at in rows if {*block.ids[at, block.own[at]].tolist()} - {*field_cells}]

    if not head:
        title = "is a title: it holds one value alone, above a header that names every column."
        return tuple(f"{_named(block, at)} {title}" for at in with_text([*range(reading.top)]))
    titles = np.flatnonzero(~reading.inside[: reading.top])[-_MOST_REASONS:].tolist()
    notes = range(reading.end, min(len(block), reading.end + _MOST_REASONS))
    why = [
        f"{_named(block, at)} is {'navigation' if head.navigation[at] else 'a title'}: "
        f"it {head.ruled.get(at) or explain(head.title_clues, at) or 'lies above the header'}."
        for at in with_text(titles)
    ]
    why += [
        f"{_named(block, at)} is a note: "
        f"it {explain(reading.note_clues, at - reading.foot) or 'lies among notes'}."
        for at in with_text([*notes])
    ]
    return tuple(why)


def _header_why(reading: Reading, head: Head) -> tuple[str, ...]:
    rows, why = reading.block.rows, []
    for at in range(reading.top, reading.data):
        clues = head.header_clues + (head.link_clues if at > reading.top else [])
        place = "is the table's first" if at == reading.top else "lies between header rows"
        reason = head.ruled.get(at) or explain(clues, at) or place
        why.append(f"Row {rows[at] + 1} is in the header: it {reason}.")
    most = reading.settings.header_search_rows
    if reading.data < head.rows.size:
        clues = head.header_clues + (head.link_clues if why else [])
        marks = "too little" if explain(clues, reading.data) else "nothing"
        reason = explain(clues, reading.data, -1) or f"has {marks} that marks it as a header"
        if len(why) >= most and total(clues)[reading.data] > 0:
            limit = f"the header may have {counted(most, 'row')} at most"
            return (*why, f"Row {rows[reading.data] + 1} looks like more of it, but {limit}.")
        why.append(
            f"Row {rows[reading.data] + 1} is data: it {head.ruled.get(reading.data, reason)}."
        )
    if reading.data == reading.top + 1:
        why.append(_repeats(head.rows.repeats[reading.top], reading))
    return tuple(why)


def _repeats(share: float, reading: Reading) -> str:
    ratio = reading.settings.group_repeat_ratio
    side = "above {:g}, but the rest outweighs that" if share > ratio else "not above {:g}"
    return f"{share:.2f} of the header row repeats, {side.format(ratio)}."


def _header_doubts(reading: Reading, head: Head, sheet: int) -> tuple[Doubt, ...]:
    if reading.data == len(reading.block):
        doubt = _other_header(reading, reading.top, reading.top, sheet)
        return (replace(doubt, message="There is a header, and no row of data under it."),)
    if unsure := [at for at, why in head.ruled.items() if why == UNLIKE_A_LEVEL]:
        return (_other_header(reading, min(unsure), reading.data, sheet),)
    if head.ruled:
        return ()
    chosen = reading.top, reading.data
    close = np.argwhere(head.points > head.points[chosen] - CLOSE_CALL).tolist()
    for top, data in sorted(close, key=lambda one: -head.points[*one]):
        if chosen not in ((top, data), overruled(head.rows, top, data)[:2]):
            return (_other_header(reading, top, data, sheet),)
    if odd := odd_header(reading, head.points):
        doubt = _other_header(reading, *odd[1], sheet)
        return (replace(doubt, message=f"{odd[0]}. {doubt.message}"),)
    return ()


def _other_header(reading: Reading, top: int, data: int, sheet: int) -> Doubt:
    block, box = reading.block, reading.box

    changed = [
        at for pair in ((top, reading.top), (data, reading.data)) for at in range(*sorted(pair))
    ]
    place = Box(int(block.rows[min(changed)]), box.left, int(block.rows[max(changed)]), box.right)
    ours = block.rows[reading.top : reading.data].tolist()
    instead = f"not {rows_named(ours)}" if ours else "though it looks like data"
    if top == data:
        message = f"{_named(block, min(top, reading.top))} may be data, with no header above it."
    else:
        message = f"The header may be {rows_named(block.rows[top:data].tolist())}, {instead}."
    return Doubt(message, place, (with_header(reading, top, data, sheet),))


def _note_doubts(reading: Reading, sheet: int) -> tuple[Doubt, ...]:
    others = reading.end_points.copy()
    others[reading.end - reading.foot] = -np.inf
    if reading.end_points.max() - others.max() >= CLOSE_CALL / 2:
        return ()
    block, box = reading.block, reading.box
    end = reading.foot + int(others.argmax())
    first, stop = sorted((end, reading.end))
    rows = block.rows[first:stop].tolist()
    place = Box(rows[0], box.left, rows[-1], box.right)
    taken = (
        "taken for a note, but may be data"
        if end > reading.end
        else "kept as data, but may be a note"
    )
    return (
        Doubt(f"{_named(block, first)} was {taken}.", place, (ending_at(reading, end, sheet),)),
    )
