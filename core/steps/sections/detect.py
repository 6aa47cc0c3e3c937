"""Which rows are sections: the clues weighed, put into words, and doubted where close."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...layout.evidence.clues import CLOSE_CALL, explain, total
from ...layout.explain.alternatives import Alternative
from ...model.corrections import Corrections, Decision, row_decisions
from ...model.doubt import Answer, Doubt
from ...model.draft import Draft
from ...model.grid import among
from ...model.phrases import quoted, rows_named
from ...model.sheet import Flags
from .clues import label_rows, section_clues

_MANY = 4  # sections
_MOST_REASONS = 4


def detect_sections(
    draft: Draft, corrections: Corrections
) -> tuple[Flags, tuple[str, ...], tuple[Doubt, ...]]:
    decided = row_decisions(corrections)
    is_section = among(draft.rows, [r for r in decided if decided[r] == Decision.SECTION_ROW])
    why = (
        [f"You made {rows_named(draft.rows[is_section].tolist())} a section."]
        if is_section.any()
        else []
    )
    is_plain = draft.layout.is_plain and draft.header_rows
    rows = None if is_plain else label_rows(draft, _weighed(draft, corrections))
    if rows is None:
        return is_section, tuple(why), ()
    at, clues = rows.at, section_clues(rows)
    points = total(clues)
    is_section[at[points > 0]] = True
    texts = draft.sheet.shown(rows.ids)
    why += [
        f"Row {draft.rows[at[n]] + 1} ({quoted(texts[n])}) is a section: it {explain(clues, n)}."
        for n in np.flatnonzero(points > 0)[:_MOST_REASONS].tolist()
    ]
    close = np.abs(points) < CLOSE_CALL / 2
    close &= (points >= 0) | (close.sum() > 1)  # one item without a value is nothing to ask about
    doubts = [
        _doubt(draft, draft.rows[at[close & side]].tolist(), taken)
        for taken, side in ((True, points > 0), (False, points <= 0))
        if (close & side).any()
    ]
    taken = draft.rows[at[points > 0]].tolist()
    if not doubts and len(taken) >= _MANY and len(taken) >= len(rows.data):
        doubt = _doubt(draft, taken, True)
        doubts = [replace(doubt, message=f"There are as many sections as rows. {doubt.message}")]
    return is_section, tuple(why), tuple(doubts)


def section_alternatives(draft: Draft, corrections: Corrections) -> Iterator[Alternative]:
    """Sections as plain rows, and lone labels as sections: all of them, or the least sure."""
    if not draft.ids.size or not (rows := label_rows(draft, _weighed(draft, corrections))):
        return
    points = total(section_clues(rows))
    for taken, side in ((True, points > 0), (False, (points <= 0) & (rows.at < rows.data[-1]))):
        margins = abs(points[side])
        for margin in {margins.min(), margins.max()} if side.any() else ():
            these = draft.rows[rows.at[side][margins <= margin]].tolist()
            behind = min(margin / 2, 1.25 + 0.5 * (len(these) < side.sum()))
            yield Alternative(behind, _doubt(draft, these, taken).answers[0], (taken, len(these)))


def _weighed(draft: Draft, corrections: Corrections) -> Flags:
    """A title that was kept on purpose lies above the table's range, and stays as it is."""
    return ~among(draft.rows, row_decisions(corrections)) & (draft.rows >= draft.box.top)


def _doubt(draft: Draft, rows: list[int], taken_as_section: bool) -> Doubt:
    named, place = rows_named(rows), draft.row_place(rows[0])
    if taken_as_section:
        kept = tuple(draft.correct_row(Decision.KEEP_ROW, row) for row in rows)
        return Doubt(
            f"The section label in {named} may be data.",
            place,
            (Answer(f"Keep {named} as data", kept),),
        )
    made = tuple(draft.correct_row(Decision.SECTION_ROW, row) for row in rows)
    message = f"The lone value in {named} may be a label for the rows below."
    return Doubt(
        message, place, (Answer(f"Make {named} {'sections' if rows[1:] else 'a section'}", made),)
    )
