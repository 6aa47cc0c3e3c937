"""Several values in one cell: a list of like things, or parts that are different things."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...model.draft import Draft
from ...words.totals import total_labels
from ..cells import fills_of, texts_with_breaks
from ..parts import (
    AT_LABELS,
    AT_LINES,
    AT_NUMBER,
    AT_TEXT,
    after_labels,
    header_parts,
    items_of,
    number_and_word,
    without_footnote,
)
from .headers import header_of
from .profile import Sort, per_draft, profile_of, sort_of

_OF_LISTS = {  # and how plainly each is a list's
    **dict.fromkeys(";|", 1.15),
    **dict.fromkeys("\n,、，/", 1.0),
    **dict.fromkeys((" + ", " & "), 0.55),
}
_AND = re.compile(r"(?:^| )(?:and|&|und|et|y) ")
_PLURAL = re.compile(r"(?:\(s\)|[^\Wsui]s)$", re.I)
_LOOSE = ("\n", "//", " | ", "|", " - ", " – ", " — ", " / ", " → ", "->", " > ", ": ", "; ", ";")
_LESS_LOOSE = (", ", " to ", " x ", " @ ", " (", "=", " × ")
_TIGHT = ("_", "-", "/", ":", ",")  # these also stand inside codes and names
_WORD = re.compile(r"(?=.{3})[^\W\d_]+(?:[ .'’]+[^\W\d_]+)*\.?")
_CODE_AND_NAME = re.compile(r"(\d{3,}) [^\W\d_]\D+")  # 4010 Office rent
_SIZES = re.compile(r"[1-9][\d.]*(?:x[\d.]+){1,2}")
_LABEL = re.compile(r"(?<![^\s;,|])(?:[^\W\d_]+[:=]|[^\W\d_]{2,}(?!\S))")
_PROSE = re.compile(r"descri|beschreib|address|adresse|comment|remark|\bnotes?\b|level \d", re.I)
_MOST_PARTS = 8
_MOST_COLUMNS = 40  # that are looked at


class Separator(NamedTuple):
    column: int
    strength: float
    at: str = ""
    how: str = AT_TEXT
    labels: tuple[str, ...] = ()


@per_draft
def _text_columns(draft: Draft) -> dict[int, list[str]]:
    """The filled cells of each, with their line breaks."""
    profile, found = profile_of(draft), {}
    for at in profile.own[:_MOST_COLUMNS]:
        if (profile.sorts[:, at] == Sort.TEXT).sum() * 10 >= (profile.sorts[:, at] > 0).sum() > 1:
            ids = draft.ids[profile.sorts[:, at] > 0, at]
            ids = ids[np.sort(np.unique(ids, return_index=True)[1])]
            texts, which = texts_with_breaks(draft, ids)
            found[at] = [texts[code] for code in which.tolist()]
    return found


@per_draft
def lists_in_cells(draft: Draft) -> list[Separator]:
    """The likeliest first, and one a column."""
    found = []
    for at, texts in _text_columns(draft).items():
        whole = "".join(texts)
        cuts = [Separator(at, _as_list(texts, mark), mark) for mark in _OF_LISTS if mark in whole]
        best = max(cuts, key=lambda cut: cut.strength, default=Separator(at, 0))
        # Where a list is set off by semicolons, its items may have commas of their own.
        outer = (cut.at for cut in cuts if cut.at in ";|\n" and _share_with(texts, cut.at) > 0.7)
        if (mark := next(outer, best.at)) != best.at:
            best = Separator(at, 1.5 * best.strength, mark)
        if len(header_parts(header_of(draft, at), best.at, 2)) == 2 and best.at in header_of(
            draft, at
        ):
            best = best._replace(strength=best.strength * 0.6)
        if _PROSE.search(header_of(draft, at)):
            best = best._replace(strength=best.strength * 0.5)
        elif _PLURAL.search(header_of(draft, at)):
            best = best._replace(strength=best.strength * 1.3)
        if best.strength >= 0.3:
            found.append(best)
    return sorted(found, key=lambda cut: -cut.strength)


def _share_with(texts: Sequence[str], mark: str) -> float:
    return sum(mark in text for text in texts) / len(texts)


def _as_list(texts: Sequence[str], mark: str) -> float:
    """Lists differ in length, and their items are short and come again in other places."""
    cut = {text: items_of(text, mark) for text in dict.fromkeys(texts)}
    share = sum(len(cut[text]) > 1 for text in texts) / len(texts)
    if sum(len(items) > 1 for items in cut.values()) < 2 or share < 0.04:
        return 0
    if sum(sort_of(text) == Sort.DATE for text in cut) * 2 > len(cut):
        return 0
    cells = [[*own[:-1], *filter(None, _AND.split(own[-1]))] for own in cut.values()]
    lists = [own for own, before in zip(cells, cut.values(), strict=True) if len(before) > 1]
    items = [item for own in lists for item in own]
    places: dict[str, list[tuple[bool, bool]]] = {}
    for own in cells:
        for nth, item in enumerate(own):
            places.setdefault(item, []).append((nth == 0, nth == len(own) - 1))
    again = np.mean([len(places[item]) > 1 for item in items])
    moves = np.mean([len(set(places[item])) > 1 for item in items])
    lengths = Counter(map(len, cells))
    varies = 1 - max(lengths.values()) / len(cells)
    long = np.mean([len(own) > 2 for own in lists])
    even = np.mean([len(set(map(_look, own))) == 1 for own in lists])
    words = np.median([item.count(" ") + 1 for item in items])
    strength = (
        0.9 * min(float(moves), 0.6) + 0.1 * again + 0.6 * min(varies, 0.4) + 0.35 * long * even
    )
    strength *= (0.5 + 0.5 * even) * np.clip((7 - words) / 3.5, 0, 1) * min(1, 0.65 + 2 * share)
    if len(lengths) == 1 and max(lengths) < 4:
        strength *= 0.4  # From/To, or Surname, Name
    if mark == "/" and any(_look(item)[0] for item in items):
        strength *= 0.6  # as in codes and sizes
    return min(1.0, 0.1 + float(strength) * _OF_LISTS[mark])


def _look(item: str) -> tuple[bool, bool]:
    return any(map(str.isdigit, item)), item[:1].islower()


@per_draft
def parts_in_cells(draft: Draft) -> list[Separator]:
    """The likeliest first, and one a column."""
    lists, found = {cut.column for cut in lists_in_cells(draft) if cut.strength > 0.5}, []
    for at, texts in _text_columns(draft).items():
        if at not in lists and len(set(texts)) > 1 and "://" not in texts[0]:
            cuts = _cuts(at, texts, header_of(draft, at))
            found.append(max(cuts, key=lambda cut: cut.strength, default=Separator(at, 0)))
    return sorted((cut for cut in found if cut.strength >= 0.3), key=lambda cut: -cut.strength)


def _cuts(at: int, texts: list[str], header: str) -> Iterator[Separator]:
    if labels := recurring_labels(texts):
        yield Separator(at, 1.0, how=AT_LABELS, labels=labels)
    pairs = [number_and_word(text) for text in texts]
    if all(len(pair) == 2 and " " not in "".join(pair) for pair in pairs):
        words = {part for pair in pairs for part in pair if not part[0].isdigit()}
        if (
            len(words) > 1
            and not any(map(str.isdigit, "".join(words)))
            and np.mean([len(word) for word in words]) >= 2.5
        ):
            is_code = all(map(str.isupper, words))
            yield Separator(at, 0.3 if is_code else 0.55, how=AT_NUMBER)
    coded = [_CODE_AND_NAME.fullmatch(text) for text in texts]
    if all(coded) and len({len(found[1]) for found in coded if found}) == 1:
        yield Separator(at, 0.4, how=AT_NUMBER)
    if all(map(_SIZES.fullmatch, texts)):
        yield Separator(at, 0.5, "x")
    for mark in (*_LOOSE, *_LESS_LOOSE, *_TIGHT, " "):
        cut = [text.split(mark) for text in texts if mark in text]
        if len(cut) < 0.85 * len(texts) or sum(sort_of(t) == Sort.TEXT for t in texts) < len(cut):
            continue
        count, often = Counter(map(len, cut)).most_common(1)[0]
        if often < 0.85 * len(cut) or count > _MOST_PARTS:
            continue
        parts = list(zip(*(own for own in cut if len(own) == count), strict=True))
        varying = [own for own in parts if len(set(own)) > 1]
        has_words = any(all(map(_WORD.fullmatch, own)) for own in varying)
        is_named = len(header_parts(header, mark, count)) == count
        if len(varying) < 2 and not is_named:
            continue
        strength = 0.7 if mark in _LOOSE else 0.45 if mark in _LESS_LOOSE else 0.5 * has_words
        if mark == " ":
            strength = 0.0
        strength += 0.3 * is_named + 0.01 * count
        how = AT_LINES if mark == "\n" else AT_TEXT
        yield Separator(at, strength, "" if mark == "\n" else mark, how)


def recurring_labels(texts: Sequence[str]) -> tuple[str, ...]:
    """Words that stand once in nearly every text, in one order, with something new after each."""
    found = [_LABEL.findall(text) for text in texts]
    counts = Counter(word for own in found for word, n in Counter(own).items() if n == 1)
    least = {True: max(2, 0.4 * len(texts)), False: max(3, 0.95 * len(texts))}
    usual = {word for word, count in counts.items() if count >= least[word[-1] in ":="]}
    marked = sorted(word for word in usual if word[-1] in ":=")
    bare = sorted(word for word in usual.difference(marked) if marked or not word.islower())
    if len(marked or bare) < 2 or len(set(texts)) * 2 <= len(texts):
        return ()
    # A label may have several words. Where some end in a colon, only those end one.
    phrase = re.compile(
        rf"(?<![^\s;,|])(?:(?:{'|'.join(bare) or '(?!)'}) )*(?:{'|'.join(marked or bare)})"
    )
    longest_first = sorted(texts, key=len, reverse=True)
    counts = Counter(label for text in longest_first for label in phrase.findall(text))
    labels = [label.rstrip(":=") for label, count in counts.items() if count >= least[bool(marked)]]
    values = zip(*(after_labels(text, labels)[1:] for text in texts[:20]), strict=True)
    have_values = all(any(map(str.isalnum, "".join(own))) for own in values)
    return tuple(labels) if len(labels) > 1 and have_values else ()


@per_draft
def footnoted(draft: Draft) -> list[int]:
    """The columns in which some labels, and not all, end in a footnote's mark."""
    marked = {
        at: np.mean([bool(without_footnote(text)[1]) for text in texts])
        for at, texts in _text_columns(draft).items()
        if profile_of(draft).sort(at) == Sort.TEXT
    }
    return [at for at, share in marked.items() if 0 < share < 0.9]


@per_draft
def coloured_column(draft: Draft) -> int | None:
    """One in which colour marks some rows out: no stripes, and no totals or headings."""
    if not any(style.fill for style in draft.sheet.styles) or len(draft.rows) < 3:
        return None
    profile = profile_of(draft)
    filled = profile.filled[:, profile.own].sum(axis=1)
    is_record = ~total_labels(draft.sheet, draft.ids).any(axis=1) & (filled * 2 > np.median(filled))
    for at in profile.own[:_MOST_COLUMNS]:
        ids = draft.ids[is_record, at]
        ids = ids[ids >= 0]
        fills, which = fills_of(draft.sheet, ids)
        is_striped = len(fills) == 2 and np.mean(np.diff(which) != 0) > 0.8
        if 1 < len(fills) <= 8 and not is_striped and len(set(ids.tolist())) == len(ids):
            return at
    return None
