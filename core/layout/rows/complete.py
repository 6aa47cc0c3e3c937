"""A header row that names every column and needs nothing more, so that all above it is suspect."""

import numpy as np

from ...model.sheet import Flags
from ...words.labels import asks_for_a_value
from ..evidence.body import Body
from ..evidence.clues import share
from ..evidence.forms import field_rows
from ..evidence.shapes import Shape


def find_complete_header(body: Body, marked: Flags, like_data: Flags) -> int:
    """Its position, or 0. `marked` are the first rows that could be a header, by their looks."""
    block, size = body.block, min(len(marked), int(body.sample[0]))
    ids = block.ids[:size]
    wanted = np.broadcast_to(body.holds > 0, ids.shape).copy()
    wanted[(ids[:, : body.labels] < 0).all(axis=1), : body.labels] = (
        False  # the corner may be empty
    )
    enough = block.count[:size] >= np.maximum(2, np.minimum(body.width, wanted.sum(axis=1)))
    full = (share(ids >= 0, wanted) >= 0.85) & enough & marked[:size]
    found = [at for at in np.flatnonzero(full).tolist() if _names_each(body, at)]
    if len(found) < 2:
        return found[0] if found else 0
    # A box on a form has a row of labels too, but only one row of values. Data ends the search.
    fields = field_rows(block, np.arange(size), likely=np.ones(size, bool))
    data = np.cumsum(like_data[:size] & ~full & ~fields)
    labels = block.cells.texts(block.first_ids[found]).tolist()
    dated = (block.shape[:size] == Shape.DATE).any(axis=1)
    return max(
        at
        for n, at in enumerate(found)
        if data[at] - data[found[0]] <= 1
        and labels[n] not in labels[:n]
        and (at - 1 not in found or block.gaps[at] or (dated[at - 1] and not block.figures[at]))
    )


def _names_each(body: Body, at: int) -> bool:
    block = body.block
    words = block.row_texts(at)
    distinct = len(set(words)) >= max(0.75 * len(words), len(words) - 1) and not block.numbers[at]
    is_form = len(words) <= 4 and any(map(asks_for_a_value, words[:-1:2]))
    return (distinct or at in body.calendar) and not (is_form and not asks_for_a_value(words[-1]))
