"""Most tables are plain, and weighing every clue for them would only cost time."""

import numpy as np

from ...settings import Settings
from ...words.totals import Says, says_of
from ..evidence.block import Block
from ..evidence.series import counting_rows
from ..evidence.shapes import Shape
from ..evidence.wording import is_navigation

_MOST_TITLES = 2
_WORDS, _FIGURE = np.uint8(Shape.WORDS), np.uint8(Shape.DATE)


def plain_header(block: Block, settings: Settings) -> int | None:
    """The position of the header of a plain table; None for any other.

    That is a title or two, a different label for each column, and then well-filled rows with no
    gap and no merge, in which one column at least is numbers or dates from top to bottom; and
    perhaps a total. The clues come to the same reading.
    """
    height, width = block.ids.shape
    top = int((block.count[: _MOST_TITLES + 1] == width).argmax())
    if width < 2 or height < top + 3 or block.count[top] < width or top > settings.title_rows:
        return None
    rows, sheet = block.rows, block.cells.sheet
    if rows[-1] - rows[top] != height - 1 - top:
        return None
    end = height - (height > top + 4 and _ends_in_total(block))
    if block.count[top:end].min() < max(2, 0.75 * width):
        return None
    if sheet.declared_tables or (len(sheet.spans) and _has_merges(block, top)):
        return None
    is_plain = _has_plain_data(block, top, end) and _has_plain_labels(block, top, settings)
    return top if is_plain else None


def _has_merges(block: Block, top: int) -> bool:
    row, column, height, _ = block.cells.sheet.spans.T
    box = block.box
    return bool(
        ((row + height > block.rows[top]) & (row <= box.bottom) & (column <= box.right)).any()
    )


def _ends_in_total(block: Block) -> bool:
    """The bare word, and then only numbers, each under a number."""
    if says_of(block.cells.texts(block.ids[-1, :1])[0]) != Says.TOTAL:
        return False
    numbers = block.shape[-2:, 1:][:, block.own[-1, 1:]]
    return bool(numbers.size and (numbers == Shape.NUMBER).all())


def _has_plain_data(block: Block, top: int, end: int) -> bool:
    shape = block.shape[top + 1 : end]
    figures = shape >= _FIGURE
    always = np.asarray(figures.all(axis=0))
    if not always.any() or figures[:, 0].any() != always[0]:
        return False
    # Years, counting numbers, units or bold in the first row may be a further level of the header.
    first, last = shape[0], shape[-1]
    if (figures[0] != figures[1]).any() or np.count_nonzero((first != last) & always) > 0:
        return False
    stressed = block.cells.stressed(block.ids[top + 1 : top + 3, -1])
    return not (stressed[0] > stressed[1] or counting_rows(block, np.array([top + 1]))[0])


def _has_plain_labels(block: Block, top: int, settings: Settings) -> bool:
    shape = block.shape[top]
    if shape.min() < _WORDS or shape.max() >= _FIGURE:
        return False
    labels = block.cells.texts(block.ids[top]).tolist()
    if len(set(labels)) < len(labels) or any(":" in text or "：" in text for text in labels):
        return False
    if (shape[block.shape[top + 1] >= _FIGURE] != _WORDS).all():
        return False  # codes such as A1 may be data
    if not top:
        return True
    titles = block.cells.texts(block.ids[:top, 0]).tolist()
    alone = (block.count[:top] == 1).all() and block.own[:top, 0].all()
    is_menu = any(is_navigation(text, settings.navigation_patterns) for text in titles)
    return bool(alone and not is_menu and not settings.keep_banner_rows)
