"""The top of a table: which rows are titles, which the header, and where the data begins.

Each row gets points as a title and as a header row; as data it gets none. A reading is a run of
titles and then a run of header rows, and the one with the most points wins.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..settings import Settings
from ..sheet import Flags
from .block import Block, Scores
from .body import MOST, Body
from .clues import Clue, share, total
from .wording import COLUMN_NAME, FIELD, PIVOT_CAPTION, UNIT, is_navigation, starting

CUTS_A_MERGE = 2.0  # points lost by a header that begins or ends inside a merged cell
PREAMBLE_ROWS = 30  # rows with several values that are searched for the header's start
_MOST_ROWS = 200
_NAMED_COLUMNS = 8
_FULL_LINE = 0.7


@dataclass(frozen=True, eq=False)
class Head:
    """The evidence for the first rows of a block."""

    body: Body
    settings: Settings
    size: int

    @property
    def block(self) -> Block:
        return self.body.block

    @cached_property
    def lone(self) -> Flags:
        """In a table of one column, a value alone in its row means nothing."""
        return self.block.lone[: self.size] & (self.body.width > 1 or not self.block.lone.all())

    @cached_property
    def _contrast(self) -> tuple[Scores, Scores]:
        unlike, like = self.body.contrast(np.arange(self.size))
        return unlike / (unlike + like + 1), like / (unlike + like + 1)

    @cached_property
    def _lines(self) -> tuple[Flags, Flags]:
        """Rows with a line right across above them, and below them."""
        above, below, _ = self.block.borders(0, self.size)
        return above >= _FULL_LINE, below >= _FULL_LINE

    @cached_property
    def _from_labels(self) -> Flags:
        """The row's first cell is merged from the labels' columns on into the values'."""
        block, body = self.block, self.body
        reach = (block.ids[: self.size] == block.first_ids[: self.size, None]).sum(axis=1)
        first = block.first[: self.size]
        return (first <= body.left) & (first + reach > body.labels)  # type: ignore[no-any-return]

    @cached_property
    def navigation(self) -> Flags:
        block, patterns = self.block, self.settings.navigation_patterns
        found = np.zeros(self.size, bool)
        for at in np.flatnonzero(block.count[: self.size] <= 3).tolist():
            texts = block.cells.texts(block.ids[at, block.own[at]])
            found[at] = any(is_navigation(text, patterns) for text in texts)
        return found

    @cached_property
    def _end_texts(self) -> tuple[list[str], list[str]]:
        """The first and the last value of each row."""
        block, size = self.block, self.size
        last = block.own.shape[1] - 1 - block.own[:size, ::-1].argmax(axis=1)
        shown = block.cells.sheet.shown
        return shown(block.first_ids[:size]), shown(block.ids[np.arange(size), last])

    @cached_property
    def _caption_and_unit(self) -> Flags:
        """A label on the left and a unit on the right, with nothing over the other columns."""
        block, size = self.block, self.size
        ends = (block.first[:size] <= self.body.left) & starting(UNIT, self._end_texts[1])
        return ends & (block.count[:size] == 2) & (self.body.width > 3)

    @cached_property
    def title_clues(self) -> list[Clue]:
        block, size, settings = self.block, self.size, self.settings
        lone, count = self.lone, block.count[:size]
        first, last = self._end_texts
        length = block.cells.length(block.first_ids[:size])
        gap_below = self._above_the_data
        few = self._few
        wide = count > self.body.width
        at_left = block.first[:size] < self.body.labels
        long = f"has {{}} characters, at least {settings.title_length}"
        early = np.arange(size) < settings.title_rows
        return [
            Clue("", -2.5, np.ones(size)),
            Clue("holds one value alone", 2.0, lone),
            Clue("has far fewer values than the rows below", 1.0, few & ~lone & at_left),
            Clue(f"is among the first {settings.title_rows} rows", 1.5, lone & early),
            Clue(long, 1.0, (few & (lone | at_left)) & (length >= settings.title_length), length),
            Clue("is merged across the table", 2.0, self._from_labels & (count <= 3)),
            Clue("has an empty row between it and the table", 2.0, gap_below & ~wide),
            Clue("is unlike the data", 1.5, self._contrast[0] * (self._caption_like | gap_below)),
            Clue(
                "lies above one of Excel's tables",
                2.0,
                np.cumsum(self._declared[::-1])[::-1] > self._declared,
            ),
            Clue("names a unit", 2.0, few & starting(UNIT, last)),
            Clue("reads like “Name: value”", 2.0, few & starting(FIELD, first)),
            Clue("is a name and its value", 3.0, self._field & ~few),
            Clue("is a pivot table's caption", 4.0, starting(PIVOT_CAPTION, last)),
            Clue("matches a navigation pattern", 3.0, self.navigation & few),
            Clue("looks like the data below", -3.0, self._contrast[1] * ~(few & gap_below)),
        ]

    @cached_property
    def _declared(self) -> Flags:
        block = self.block
        tops = [box.top for box in block.cells.sheet.declared_tables if box.overlaps(block.box)]
        return np.isin(block.rows[: self.size], tops)

    @cached_property
    def _few(self) -> Flags:
        count, width = self.block.count[: self.size], self.body.width
        return self.lone | (count <= max(2, width / 2)) & (count < width)

    @cached_property
    def _caption_like(self) -> Flags:
        """A few values that start over the labels, and are not merged down into the header."""
        at_left = self.block.first[: self.size] < self.body.labels
        return self._few & at_left & ~np.append(self._reached[1:], False)

    @cached_property
    def _field(self) -> Flags:
        first, last = self._end_texts
        named = [a.endswith(":") and not b.endswith(":") for a, b in zip(first, last, strict=True)]
        labels = self.block.cells.sheet.shown(self.block.first_ids[self.body.sample])
        all_are = 2 * sum(label.endswith(":") for label in labels) > len(labels)
        return np.array(named) & (self.block.count[: self.size] <= 4) & (not all_are)

    @cached_property
    def _above_the_data(self) -> Flags:
        """Rows before the last gap that comes ahead of any two well-filled rows in a run."""
        block, size = self.block, self.size
        full = (block.count[:size] > 0.6 * self.body.width) & ~self.lone
        runs = np.flatnonzero(full[1:] & full[:-1] & (block.gaps[1:size] == 0))
        fulls = np.flatnonzero(full & (block.count[:size] > 2))
        start = fulls[0] if len(fulls) else runs[0] if len(runs) else size
        gaps = np.flatnonzero(block.gaps[: min(start + 1, size)])
        return np.arange(size) < (gaps[-1] if len(gaps) else 0)

    @cached_property
    def _stress(self) -> tuple[Scores, Scores, Scores]:
        """How much of each row is th, bold or filled where the data below is not."""
        body, own = self.body, self.block.own[: self.size]
        looks = self.block.cells.looks(self.block.ids[: self.size])
        tagged = np.maximum(*(looks[tag] * (body.usual(tag) < MOST) for tag in ("th", "thead")))
        bold = looks["bold"] * ~looks["th"] * (1 - body.usual("bold"))
        same_fill = (looks["fill"][:, None] == body.looks["fill"][None]).mean(axis=1)
        filled = (looks["fill"] > 0) & (same_fill < 0.2)
        return share(tagged, own), share(bold, own), share(filled, own)

    @cached_property
    def header_clues(self) -> list[Clue]:
        block, body, size, lone = self.block, self.body, self.size, self.lone
        unlike, like = self._contrast
        tagged, bold, filled = self._stress
        first = block.first[:size]
        labelled = body.fullness[: body.labels].max() > 0.9
        looks = block.cells.looks(block.ids[:size])
        row_labels = looks["th"][:, body.left] & (share(looks["th"], block.own[:size]) <= 0.5)
        recurring, strange = body.recurring(np.arange(size))
        texts = block.cells.texts(block.ids[:size, :_NAMED_COLUMNS])
        usual_words = np.array([min(starting(COLUMN_NAME, row).sum(), 1) for row in texts]) * ~lone
        long = block.cells.length(block.first_ids[:size]) >= self.settings.title_length
        sides = block.borders(0, size)[2]
        boxed_below = np.maximum.accumulate(sides[::-1])[::-1] > _FULL_LINE
        unboxed = (
            (sides == 0) & boxed_below & (filled == 0) & (block.count[:size] <= body.width / 2)
        )
        cornered = (block.ids[:size, : body.labels] < 0).all(axis=1)
        return [
            Clue("has labels where the rows below have numbers or dates", 3.5, unlike),
            Clue("is marked as a header in the page", 4.0, tagged),
            Clue("is bold", 1.5, bold * (1 - like)),
            Clue("has a fill of its own", 1.0, filled * (1 - like)),
            Clue(
                "leaves the corner over the labels empty", 1.0, (labelled & cornered) * (like < 0.3)
            ),
            Clue("has the same kinds of value as the rows below", -4.0, like),
            Clue("has words that come again further down", -3.0, recurring * ~lone),
            Clue("has a label and values, as all rows do", -2.5, row_labels & (tagged < 0.3)),
            Clue("has words that are usual in headers", 1.0, usual_words),
            Clue(
                "has words found nowhere below, where words repeat",
                1.5,
                strange * ~lone * (1 - unlike) * (like < 0.3),
            ),
            Clue("heads one of Excel's tables", 1.0, self._declared),
            Clue("holds only a label", -3.0, lone & (first < body.labels)),
            Clue("has an empty row between it and the table", -1.5, self._above_the_data),
            Clue("is a caption and a unit", -4.0, self._caption_and_unit),
            Clue("is a name and its value", -2.0, self._field),
            Clue("starts with a long merged text", -3.0, ~lone & self._from_labels & long),
            Clue("lies outside the borders", -1.5 * self.settings.border_weight, unboxed),
            Clue("is merged across the table", -5.0, lone & self._from_labels),
        ]

    @cached_property
    def repeats(self) -> Scores:
        """For each row, the share of its slots that repeat the one to the left."""
        ids = self.block.ids[: self.size]
        wordy = np.flatnonzero(self.block.numbers[: self.size] == 0)
        texts = np.array(ids, object)
        texts[wordy] = self.block.cells.texts(ids[wordy])
        same = (texts[:, 1:] == texts[:, :-1]) & (ids[:, 1:] >= 0)
        return same.sum(axis=1) / ids.shape[1]  # type: ignore[no-any-return]

    @cached_property
    def _reached(self) -> Flags:
        """Rows that a merged cell reaches into from above."""
        ids = self.block.ids[: self.size]
        return np.append(False, ((ids[1:] == ids[:-1]) & (ids[1:] >= 0)).any(axis=1))

    @cached_property
    def link_clues(self) -> list[Clue]:
        """For each row, what ties it to the row above as a further level of one header."""
        block, size, ratio = self.block, self.size, self.settings.group_repeat_ratio
        ids, own = block.ids[:size], block.own[:size]
        upper = np.roll(ids, 1, axis=0)
        repeats = np.roll(self.repeats, 1)
        divides = (upper[:, 1:] == upper[:, :-1]) & (upper[:, 1:] >= 0) & own[:, 1:] & own[:, :-1]
        stress = np.minimum(np.sum(self._stress, axis=0), 1)
        values = own & (np.arange(own.shape[1]) >= self.body.labels)
        unnamed = np.minimum(2 * share(upper < 0, values), 1)
        plain = np.maximum(np.roll(stress, 1) - stress, 0)
        wordy = self._contrast[1] < 0.5
        groups = f"lies under a row of which {{:.2f}} repeats, above {ratio:g}"
        return [
            Clue("", -2.0, np.ones(size)),
            Clue(groups, 1.5, (repeats > ratio) & wordy, repeats),
            Clue("divides a merged cell above it", 0.75, divides.any(axis=1) & wordy),
            Clue("shares a merged cell with the row above", 1.0, self._reached),
            Clue("", 1.0, self._contrast[0] > 0.75),
            Clue(
                "names columns that have no name above",
                1.5,
                unnamed * wordy * np.roll(wordy & ~self._caption_like, 1),
            ),
            Clue("is plainer than the row above", -1.0, plain * (1 - self._contrast[0])),
            Clue(
                "is not marked as a header, as the row above is",
                -1.0,
                np.roll(self._stress[0], 1) > self._stress[0] + 0.7,
            ),
            Clue("has an empty row above it", -2.5, block.gaps[:size] > 0),
        ]

    @cached_property
    def points(self) -> Scores:
        """For each reading, at [first header row, first data row]; -inf where there is none."""
        size, weight = self.size, self.settings.border_weight
        titles, heads, links = (
            np.append(0, np.cumsum(total(clues)))
            for clues in (self.title_clues, self.header_clues, self.link_clues)
        )
        above, below = self._lines
        opens = weight * (above & ~np.append(False, above[:-1] & (self.block.gaps[1:size] == 0)))
        rule = below & ~np.append(below[1:], True)
        closes = np.append(0, 0.75 * weight * rule) - CUTS_A_MERGE * np.append(self._reached, 0)
        opens = opens + 3.0 * self._declared - CUTS_A_MERGE * self._reached
        closes[1:] -= 4.0 * self._like_sections
        start, end = np.arange(size)[:, None], np.arange(size + 1)[None]
        header = heads[end] - heads[start] + links[end] - links[start + 1] + closes[end]
        points = titles[start] + opens[start] + np.where(end > start, header + self._expected, 0)
        return np.where(end >= start, points, -np.inf)

    @cached_property
    def _like_sections(self) -> Flags:
        """Lone rows that have their like among the data, and so don't end a header."""
        block = self.block
        lone = np.flatnonzero(block.lone[: np.flatnonzero(~block.lone).max(initial=0)])
        last_in_column = np.full(len(block.columns), -1)
        last_in_column[block.first[lone]] = lone
        return self.lone & (last_in_column[block.first[: self.size]] > np.arange(self.size) + 2)

    @property
    def _expected(self) -> float:
        """Most tables have a header. A page can mark one, so less is assumed there."""
        if self.block.cells.sheet.markup is None:
            return 1.5
        return -0.25 if self.body.width == 2 else 1.0


def head_of(body: Body, settings: Settings, reach: int = 0) -> Head:
    """`reach` is the position of a row that a correction names, which must be among the rows."""
    block = body.block
    full = np.flatnonzero(block.count[:_MOST_ROWS] > 0.6 * body.width)
    first_full = int(full[:PREAMBLE_ROWS].max(initial=0))
    size = max(min(first_full + settings.header_search_rows, _MOST_ROWS), reach + 2)
    return Head(body, settings, min(size, len(block)))
