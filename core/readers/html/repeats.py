"""The fast path for long tables, whose rows repeat the same tags around new text.

Visiting a cell from Python costs several times more than parsing it. So a row is written back out
by the parser, in whose spelling "<" and ">" only ever mark tags, and cut up in one go. If its tags
are those of a plain row that was read cell by cell before, only its texts are new.
"""

from html import unescape

from selectolax.lexbor import LexborNode

from .looks import Surround
from .text import collapsed

_PIECES_PER_CELL = 4  # start tag, text, end tag, and the white space after it
_FIRST_TEXT = 2  # after the white space and the start tag that open a row


class CutRow:
    """A row as its tags and the texts between them, in turn."""

    def __init__(self, row: LexborNode, surround: Surround) -> None:
        self._pieces = (row.inner_html or "").replace(">", "<").split("<")
        self.pattern = (surround, "<".join(self._pieces[1::2]))

    def is_plain(self, cells: int) -> bool:
        """Whether it has no tags besides those of that many cells."""
        return len(self._pieces) == 1 + cells * _PIECES_PER_CELL

    def texts(self) -> list[str]:
        """Of a plain row, the text of each cell."""
        texts = self._pieces[_FIRST_TEXT::_PIECES_PER_CELL]
        # With a space between each two, a space at either end of a text shows up as a double one.
        spaced = f" {' '.join(filter(None, texts))} "
        if spaced.isprintable() and "  " not in spaced and "&" not in spaced:
            return texts
        return [collapsed(unescape(text)) for text in texts]
