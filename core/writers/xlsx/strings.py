"""Text as Excel's XML wants it, and the part that holds all of a workbook's texts."""

import re
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from ...model.arrays import utf8_bytes
from ..format import CHUNK_CELLS

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
STRING = pa.large_string()

_SIGNS = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_NOT_IN_XML = "\x00-\x08\x0b-\x1f\ufffe\uffff"  # and a carriage return, which a parser would change
_SPECIAL = re.compile(f'[&<>"{_NOT_IN_XML}]|_(?=x[0-9A-Fa-f]{{4}})')


def escaped(text: str) -> str:
    """Excel writes what XML can't hold as _x000D_, so text that looks like that is escaped too."""
    return _SPECIAL.sub(lambda sign: _SIGNS.get(sign[0]) or f"_x{ord(sign[0]):04X}_", text)


def side_by_side(*pieces: pa.Array | str) -> pa.Array:
    given = (pa.scalar(one, STRING) if isinstance(one, str) else one for one in (*pieces, ""))
    return pc.binary_join_element_wise(*given)


def end_to_end(texts: pa.Array) -> bytes:
    data, starts = utf8_bytes(texts)
    return data[starts[0] :].tobytes()


class SharedStrings:
    def __init__(self) -> None:
        self._batches: list[pa.Array] = []
        self.count = self.size = 0

    def add(self, texts: pa.Array) -> int:
        """Returns the number that the first of them goes by."""
        self._batches.append(texts)
        self.count += len(texts)
        self.size += texts.nbytes
        return self.count - len(texts)

    def markup(self) -> Iterator[bytes]:
        yield f'{DECLARATION}<sst xmlns="{MAIN}" uniqueCount="{self.count}">'.encode()
        every = pa.chunked_array(self._batches, STRING)
        for start in range(0, self.count, CHUNK_CELLS):
            texts = every[start : start + CHUNK_CELLS].combine_chunks()
            special = pc.match_substring_regex(texts, f"[&<>{_NOT_IN_XML}]|_x")
            if special.true_count:
                safe = pa.array(map(escaped, texts.filter(special).to_pylist()), STRING)
                texts = pc.replace_with_mask(texts, special, safe)
            yield end_to_end(side_by_side('<si><t xml:space="preserve">', texts, "</t></si>"))
        yield b"</sst>"
