"""Reads the texts of an xlsx file in bulk. Only those with fonts or escapes go through lxml."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...model.arrays import cast_to, utf8_bytes
from ...model.sheet import Flags
from ..progress import Source
from ..safe_xml import Element, parse
from .strings import rich_text, unescaped
from .tags import Positions, Tags, Unfamiliar, pieces

_TEXT, _SPACED_TEXT = b"<t>", b'<t xml:space="preserve">'
_FURIGANA = (b"<rPh ", b"<phoneticPr ")  # Japanese Excel ends most typed texts with these
_ESCAPES = (b"&", b"\r", b"_x")  # XML also turns a CR into an LF


def scan_strings(source: Source) -> pa.Array:
    """The shared strings. Raises Unfamiliar."""
    found = []
    for piece in pieces(source, b"si>"):
        tags = Tags(piece)
        opens, closes = (np.flatnonzero(tags.starting(tag)) for tag in (b"<si>", b"</si>"))
        if np.count_nonzero(tags.starting(b"<si")) != len(opens):
            raise Unfamiliar
        found.append(item_texts(tags, opens, closes))
    return pa.concat_arrays(found)


def item_texts(tags: Tags, opens: Positions, closes: Positions) -> pa.Array:
    """The text of each <si> or <is>, given its opening and its closing tag."""
    if len(opens) != len(closes):
        raise Unfamiliar
    # In a plain item the first tag is <t>, the second </t>, and the third ends the text.
    first, second, third = (np.minimum(opens + nth, closes) for nth in (1, 2, 3))
    spaced = tags.are(first, _SPACED_TEXT)
    plain = (spaced | tags.are(first, _TEXT)) & ((third == closes) | tags.are(third, *_FURIGANA))
    starts = tags.starts[first] + np.where(spaced, len(_SPACED_TEXT), len(_TEXT))
    ends = tags.starts[second]
    texts = texts_between(tags, np.where(plain, starts, ends), ends)
    if plain.all():
        return texts
    others = tags.slices(tags.starts[opens[~plain]], tags.starts[closes[~plain] + 1])
    return _with_parsed(texts, ~plain, b"".join(others.to_pylist()), rich_text)


def texts_between(tags: Tags, starts: Positions, ends: Positions) -> pa.Array:
    """The texts that stand at these positions of the markup, with their escapes undone."""
    written = tags.slices(starts, ends)
    texts = cast_to(written, pa.large_string())
    together = utf8_bytes(texts)[0].tobytes()
    if not any(sign in together for sign in _ESCAPES):
        return texts
    escaped = np.asarray(pc.match_substring_regex(written, b"|".join(_ESCAPES)))
    markup = b"".join(b"<t>%b</t>" % text for text in written.filter(escaped).to_pylist())
    return _with_parsed(texts, escaped, markup, lambda element: unescaped(element.text or ""))


def _with_parsed(
    texts: pa.Array, which: Flags, elements: bytes, text_of: Callable[[Element], str]
) -> pa.Array:
    parsed = pa.array(map(text_of, parse(b"<all>%b</all>" % elements)), pa.large_string())
    return pc.replace_with_mask(texts, pa.array(which), parsed)
