"""Rows that belong to a form: labels, each with its value."""

import numpy as np

from ...model.sheet import Flags
from ...words.labels import asks_for_a_value, is_usual_label, label_and_value
from .block import Block, Positions
from .shapes import Shape

_WIDEST = 8  # cells


def field_rows(block: Block, at: Positions, likely: Flags | None = None) -> Flags:
    """Rows of which half or more is fields. Where that is `likely`, a label needs no colon."""
    found = np.zeros(len(at), bool)
    for n in np.flatnonzero(block.count[at] <= _WIDEST).tolist():
        ids = block.ids[at[n], block.own[at[n]]]
        texts, shapes = block.cells.texts(ids).tolist(), block.cells.shape[ids].tolist()
        is_likely = likely is not None and likely[n]
        is_full = len(texts) > 1 and len(texts) >= 0.75 * len(block.columns)
        covered = _in_fields(texts, shapes, block.cells.stressed(ids).tolist(), is_likely, is_full)
        found[n] = 2 * covered >= len(texts)
    return found


def is_in_turns(block: Block) -> bool:
    """Label, value, label, value in each row, where the first row is no header for the others."""
    rows = np.flatnonzero(~block.lone)
    if len(rows) > 1 and block.count[rows[1]] == 2 * block.count[rows[0]]:
        rows = rows[1:]  # each box may have a caption
    if not len(rows) or (block.count[rows] % 2).any():
        return False
    cells, in_first = block.cells, block.count[rows[0]] // 2
    labels, values = block.ids[rows][block.own[rows]].reshape(-1, 2).T
    worded = np.isin(cells.shape[labels], (Shape.WORDS, Shape.MIXED)).all()
    if not worded or cells.stressed(values[:in_first]).any():
        return False
    usual = [is_usual_label(text) for text in cells.texts(labels[in_first:])]
    opens_with_a_figure = np.isin(cells.shape[values[:in_first]], (Shape.DATE, Shape.NUMBER)).any()
    as_on_forms = 2 * sum(usual) > len(usual) and (cells.shape[values[1:]] != Shape.NUMBER).any()
    return bool(cells.stressed(labels).all() or opens_with_a_figure or as_on_forms)


def is_in_layers(block: Block) -> bool:
    """Labels that stand out over their values, and further down other labels over theirs."""
    stressed = block.cells.stressed(block.ids) & block.own
    heads = stressed[:-1] & (block.shape[:-1] == Shape.WORDS) & block.own[1:] & ~stressed[1:]
    # In the first column alone, they are sections.
    return bool(heads[0].any() and heads[2:, 1:].any() and heads[2:].sum() > 1)


def _in_fields(
    texts: list[str], shapes: list[int], stressed: list[bool], likely: bool, is_full: bool
) -> int:
    asks = [asks_for_a_value(text) for text in texts]
    if all(asks) or (is_full and len(texts) > 4 and max(shapes) < Shape.DATE and not likely):
        return len(texts) * likely  # or it is a header with colons
    covered: set[int] = set()
    inline = likely or not is_full  # a survey's header has "Q1: How old are you?" in each column
    for at, text in enumerate(texts):
        has_next = at + 1 < len(texts) and not asks[at + 1]
        opens = has_next and texts[at + 1].startswith((":", "："))
        usual = likely and has_next and shapes[at] == Shape.WORDS
        usual = usual and (
            is_usual_label(text) or (stressed[at] > stressed[at + 1] and len(texts) < 5)
        )
        if (has_next and asks[at]) or opens or (usual and not is_usual_label(texts[at + 1])):
            covered.update((at, at + 1))
        elif (asks[at] and likely) or (
            inline and (":" in text or "：" in text) and all(label_and_value(text) or [""])
        ):
            covered.add(at)
    return len(covered)
