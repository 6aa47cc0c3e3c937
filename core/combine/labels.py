"""What tells tables apart: the part of their titles, sheet names or file names that differs."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from ..model.draft import unique_names
from ..model.sheet import as_text
from ..table import Table
from ..words.periods import MONTHS
from .choices import ORIGINS
from .periods import periods_in

_WORD = re.compile(r"[A-Za-z]{1,2}\d+|[^\W\d_]+(?:['’&-][^\W\d_]+)*|\d+(?:[-./]\d+)*")
_PHRASE = re.compile(r"(?:(?! [-–—|] )[^,:;()])+")
_YEAR = r"(?:19|20)\d\d"
_COMPASS = r"(?:(?:north|south|east|west)(?:ern)?[- ]?|central)+"
_NAMED_FOR = {
    "Year": re.compile(rf"(?:FY ?)?{_YEAR}(?:[-/](?:[2-9]\d|1[3-9]))?", re.I),
    "Quarter": re.compile(rf"(?:{_YEAR}.)?Q[1-4](?:.{_YEAR})?", re.I),
    "Month": re.compile(rf"(?:{_YEAR}.)?(?:{'|'.join(MONTHS)})(?:.{_YEAR})?|{_YEAR}.[01]\d", re.I),
    "Date": re.compile(r"\d+[-./]\d+[-./]\d+"),
    "Region": re.compile(_COMPASS, re.I),
}
_SORTS_BY_TIME = re.compile(rf"{_YEAR}-\d\d(?:-\d\d)?")
_RUNNING_NUMBER = re.compile(r"[A-Za-z]{0,2}[\W\d_]+")
_LONGEST_LABEL = 40  # characters
_MOST_TITLES = 4
_SHORT_PHRASE = 3  # words


@dataclass(frozen=True)
class TableLabels:
    """A column that could be added."""

    origin: str
    name: str
    values: tuple[str, ...]  # one for each table
    telling: bool  # more than a running number and less than a sentence, so worth suggesting

    @property
    def read_as(self) -> str:
        """Whole numbers and full dates are read; "March 2024" and "007" stay as written."""
        given = [value for value in self.values if value]
        are_numbers = all(re.fullmatch(r"[1-9][0-9]{0,8}", value) for value in given)
        return "" if are_numbers or all(map(_date, given)) else "text"


def sources_of(tables: Sequence[Table]) -> list[str]:
    """As much of file, sheet and place as it takes to tell the tables apart."""
    files = Counter(table.source for table in tables)
    sheets = Counter((table.source, table.sheet) for table in tables)
    sources = []
    for table in tables:
        parts = [table.source if len(files) > 1 else ""]
        if files[table.source] > 1:
            parts.append(table.sheet or "")
        if sheets[table.source, table.sheet] > 1:
            parts.append(table.title or "".join(_lines_above(table)[-1:]) or table.range)
        sources.append(", ".join(filter(None, parts)) or table.source or "Table")
    return unique_names(sources)


def label_offers(tables: Sequence[Table]) -> list[TableLabels]:
    """The best first, and none that only repeats a better one."""
    every = (labels_from(origin, tables) for origin in ORIGINS)
    offers: dict[object, TableLabels] = {}
    for one in sorted(every, key=_merit, reverse=True):
        if len(set(one.values)) > 1 and all(one.values):
            offers.setdefault(one.name if one.name in _NAMED_FOR else one.values, one)
    return list(offers.values())


def labels_from(origin: str, tables: Sequence[Table], name: str = "") -> TableLabels:
    """Where no part differs, it is the whole text."""
    if origin == "title":
        titles = [table.plain_titles or _page_heading(table) for table in tables]
        lines = [["".join(own[at : at + 1]) for own in titles] for at in range(_MOST_TITLES)]
        lines.insert(1, ["".join(own[-1:]) for own in titles])
        if len({bool(table.fields) for table in tables}) > 1:  # a block's label, read both ways
            lines.insert(0, ["".join(table.titles[-1:]) for table in tables])
    elif origin == "sheet":
        lines = [[table.sheet or "" for table in tables]]
    else:
        lines = [[PurePath(table.source).stem for table in tables]]
    found = [_labels(origin, *part) for texts in lines for part in _differing(texts)]
    if not any(one.name in _NAMED_FOR for one in found):
        periods = [_labels(origin, periods_in(texts), "") for texts in lines]
        if named := [one for one in periods if one.name == name or len(set(one.values)) > 1]:
            return named[0]
    best = max(found, key=_merit, default=_labels(origin, lines[0], ""))
    # A recipe's Month is the month, also of one file, or of files that differ in their region.
    if name in _NAMED_FOR and (not found or best.name in _NAMED_FOR.keys() - {name}):
        parts = ([_only_part(_NAMED_FOR[name], text) for text in texts] for texts in lines)
        return next((_labels(origin, values, "") for values in parts if all(values)), best)
    return best


def in_calendar_order(labels: TableLabels) -> list[int]:
    """The tables' positions. Files named for their months come in the order of the alphabet."""
    if all(_SORTS_BY_TIME.fullmatch(value) for value in labels.values):
        return sorted(range(len(labels.values)), key=labels.values.__getitem__)
    keys = []
    for value in labels.values:
        words = re.findall(r"[^\W\d_]+|\d+", value.casefold())
        months = [MONTHS[word] for word in words if word in MONTHS]
        keys.append(([word for word in words if word.isdecimal()], months))
    order = list(range(len(keys)))
    return sorted(order, key=keys.__getitem__) if all(months for _, months in keys) else order


def _lines_above(table: Table) -> list[str]:
    top, sheet = table.found.box.top, table.original
    fields = (one for one in table.found.layout.fields if sheet.row[one.label_cell] < top)
    return table.plain_titles or [f"{one.label}: {as_text(one.value)}" for one in fields]


def _page_heading(table: Table) -> list[str]:
    return [table.original.heading] if table.original.is_one_table else []


def _merit(labels: TableLabels) -> tuple[bool, bool, int, bool]:
    return all(labels.values), labels.telling, len(set(labels.values)), labels.name in _NAMED_FOR


def _labels(origin: str, values: Sequence[str], word_before: str) -> TableLabels:
    known = (name for name, form in _NAMED_FOR.items() if all(map(form.fullmatch, values)))
    name = next(known, "")
    counting = not name and all(map(_RUNNING_NUMBER.fullmatch, values))
    name = name or word_before.capitalize() or origin.capitalize()
    return TableLabels(
        origin,
        name,
        tuple(values),
        telling=not counting and max(map(len, values)) <= _LONGEST_LABEL,
    )


def _differing(texts: Sequence[str]) -> Iterator[tuple[list[str], str]]:
    """Each stretch of words that differs, with the word before it if that says what it is."""
    words = [list(_WORD.finditer(text)) for text in texts]
    common = set.intersection(*({word[0].casefold() for word in own} for own in words))
    runs = [_runs(own, common) for own in words]
    if not any(runs):
        return
    if len({len(own) for own in runs}) > 1:  # as in East, West and North East
        runs = [[(own[0][0], own[-1][1])] if own else [] for own in runs]
    if not all(runs):
        yield list(texts), ""
        return
    for spans in zip(*runs, strict=True):
        parts = [text[start:end] for text, (start, end) in zip(texts, spans, strict=True)]
        before = re.search(r"([^\W\d_]+)(:?)[ _]*$", texts[0][: spans[0][0]])
        naming = before[1] if before and (before[2] or parts[0].isdecimal()) else ""
        yield _whole_phrases(texts, spans) or parts, naming


def _only_part(form: re.Pattern[str], text: str) -> str:
    """The one stretch of words of this form; nothing where there are two."""
    words = list(_WORD.finditer(text))
    runs = _runs(words, {word[0].casefold() for word in words if not form.fullmatch(word[0])})
    return text[slice(*runs[0])] if len(runs) == 1 else ""


def _runs(words: Sequence[re.Match[str]], common: set[str]) -> list[tuple[int, int]]:
    runs: list[tuple[int, int]] = []
    within = False
    for word in words:
        differs = word[0].casefold() not in common
        if differs:
            runs.append((runs.pop()[0] if within else word.start(), word.end()))
        within = differs
    return runs


def _whole_phrases(texts: Sequence[str], spans: Sequence[tuple[int, int]]) -> list[str]:
    """In "Sales, North East" and "Sales, North West", North is part of what differs."""
    phrases = []
    for text, (start, end) in zip(texts, spans, strict=True):
        around = (one for one in _PHRASE.finditer(text) if one.start() <= start < end <= one.end())
        phrase = next((one[0].strip(" -–—|") for one in around), text)
        is_short = phrase != text and len(phrase.split()) <= _SHORT_PHRASE
        if not (is_short or re.fullmatch(_COMPASS, phrase, re.I)) or text[start:end].isdecimal():
            return []
        phrases.append(phrase)
    return phrases


def _date(text: str) -> dt.date | None:
    try:
        return dt.date.fromisoformat(text) if len(text) == len("2024-01-31") else None
    except ValueError:
        return None
