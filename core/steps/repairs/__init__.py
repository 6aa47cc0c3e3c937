"""Repairs: the few edits that a person can make to values, each in the order it was made."""

from collections import Counter
from dataclasses import replace

import numpy as np

from ...errors import UnreadableInput
from ...model.corrections import Anchor, Correction, Corrections, Decision, Scope, row_decisions
from ...model.doubt import Doubt
from ...model.draft import Draft, Outcome
from ...model.phrases import counted
from ...settings import Settings
from .bench import Bench
from .edits import (
    ANY_NUMBER,
    join_above,
    leave_out_like,
    replace_value,
    saying,
    set_value,
    split_column,
    without_numbers,
)

_EDITS = {
    Decision.SET_VALUE: (set_value, "changed {}", "value"),
    Decision.REPLACE: (replace_value, "changed {}", "value"),
    Decision.LEAVE_OUT_LIKE: (leave_out_like, "left out {}", "row"),
    Decision.JOIN_ABOVE: (join_above, "joined {} to the row above", "row"),
    Decision.SPLIT_COLUMN: (split_column, "split {}", "column"),
}
_AT_A_ROW = (Decision.SET_VALUE, Decision.JOIN_ABOVE)
_MOST_SAID = 20


def make_repairs(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    gone = {
        row for row, said in row_decisions(corrections).items() if said == Decision.LEAVE_OUT_ROW
    }
    repairs = [
        one
        for one in corrections
        if one.action.scope is Scope.CONTENT and not (one.action in _AT_A_ROW and one.row in gone)
    ]
    if not (repairs and draft.ids.size):
        return Outcome(draft, why=("Click a cell to change its value, or to split its column.",))
    bench, why, doubts = Bench(draft), [], []
    counts: Counter[tuple[str, str]] = Counter()
    for one in repairs:
        edit, words, noun = _EDITS[one.action]
        count = edit(bench, one, corrections)
        counts[words, noun] += count
        why.append(f"{one}: {counted(count, noun)}.")
        # A value that is to be replaced, or a row that is to go, need not occur.
        if not count and one.action in _AT_A_ROW:
            message = f"Not done, since its place is gone or says something else by now: {one}."
            doubts.append(Doubt(message, draft.row_place(one.row)))
    if len(why) > _MOST_SAID:
        why[_MOST_SAID:] = [f"And {counted(len(why) - _MOST_SAID, 'more repair')}."]
    did = (words.format(counted(count, noun)) for (words, noun), count in counts.items() if count)
    return Outcome(bench.done(), ", ".join(did), tuple(why), tuple(doubts))


def repair_at(
    repaired: Draft, action: Decision, row: int, column: int, text: str = "", added: str = ""
) -> Correction:
    """The correction for a click on a source slot or, with `added`, in a column of that name.

    `repaired` is the table after this step, so that repairs build on one another.
    """
    one = Correction(action, repaired.sheet_index, row, column, text, added=added)
    if action.anchor is Anchor.ROW:
        return repaired.correct_row(action, row)
    if action.anchor is Anchor.COLUMN:
        return replace(one, row=repaired.box.top)
    bench = Bench(repaired)
    at, lines = bench.slots_at(one)
    if not lines:
        raise UnreadableInput("This cell is not among the table's values: choose one that is.")
    line, old = lines[0], bench.texts(at)[lines[0]]
    if not (added or bench.columns[at].sources) and action.anchor is Anchor.VALUE:
        one = replace(one, added=bench.columns[at].key)
    if action == Decision.LEAVE_OUT_LIKE and _numbers_vary(
        repaired, bench.texts(at).tolist(), line
    ):
        old, one = without_numbers(old), replace(one, text=ANY_NUMBER)
    return replace(one, old=old, row=row if action.anchor is Anchor.CELL else repaired.box.top)


def _numbers_vary(draft: Draft, texts: list[str], line: int) -> bool:
    """ "Page 2 of 5" is like "Page 3 of 5", for both are odd rows; one SKU-786 is no SKU-406."""
    pattern = without_numbers(texts[line])
    if pattern == texts[line] or not any(map(str.isalpha, pattern)):
        return False
    alike = saying(texts, pattern, any_number=True)
    own = draft.filled & (np.diff(draft.ids, axis=1, prepend=-1) != 0)
    counts = own.sum(axis=1)
    return bool((own[alike] == own[line]).all() and counts[line] < np.median(counts))
