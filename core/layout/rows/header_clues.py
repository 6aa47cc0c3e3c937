"""What makes a row part of the header, and what ties it to the header row above."""

import numpy as np

from ...model.sheet import Flags
from ...settings import Settings
from ...words.headings import COLUMN_NAME
from ...words.notes import UNIT
from ..evidence.body import MOST
from ..evidence.clues import Clue, share
from ..evidence.shapes import Shape
from ..evidence.wording import starting
from .form import Form
from .top_rows import TopRows

LABELS_OVER_FIGURES = "has labels where the rows below have numbers or dates"
_NAMED_COLUMNS = 8
_PHRASE = 25  # characters


def header_clues(top: TopRows, form: Form, settings: Settings) -> list[Clue]:
    body, cells, lone, like = top.body, top.block.cells, top.lone, top.like
    tagged, bold, filled = top.stress
    th = cells.looks(top.ids)["th"]
    row_label = th[:, body.left] & (share(th, top.own) <= 0.5) & (tagged < 0.3)
    recurring, strange = body.recurring(top.at)
    strange = strange * ~lone * (1 - top.unlike) * (like < 0.3)
    texts = top.texts[:, :_NAMED_COLUMNS].tolist()
    usual_words = np.array([any(map(COLUMN_NAME.match, row)) for row in texts]) & ~lone
    labelled = body.fullness[: body.labels].max() > 0.9
    corner = (top.ids[:, : body.labels] < 0).all(axis=1) & labelled & (like < 0.3)
    sides = top.borders[2]
    boxed_below = np.maximum.accumulate(sides[::-1])[::-1] > MOST
    unboxed = (sides == 0) & boxed_below & (filled == 0) & (top.count <= body.width / 2)
    at_both_ends = top.caption_like & (top.ids[:, -1] >= 0) & ((top.ids < 0).mean(axis=1) > 0.3)
    with_unit = (
        (top.count == 2) & (body.width > 3) & (starting(UNIT, top.last_texts) | at_both_ends)
    )
    long = top.across & (top.length >= settings.title_length)
    caption = ~lone & (long | with_unit & top.at_left) | form.field
    wordy_columns = np.median(cells.length(body.ids), axis=0) > _PHRASE
    prose = (cells.length(top.ids) > _PHRASE) & wordy_columns & top.own
    only_like = (like >= 0.5) & (top.unlike == 0) & (tagged + bold == 0)
    return [
        Clue(LABELS_OVER_FIGURES, 3.5, top.unlike * ~form.among),
        Clue("is marked as a header in the page", 4.0, tagged),
        Clue("is bold", 1.5, bold * (1 - like)),
        Clue("has a fill of its own", 1.0, filled * (1 - like)),
        Clue("leaves the corner over the labels empty", 1.0, corner & ~form.among),
        Clue("has words that are usual in headers", 1.0, usual_words & (not body.is_pairs)),
        Clue("has words found nowhere below, where words repeat", 1.5, strange),
        Clue("gives units", 2.5, _gives_units(top)),
        Clue("names every column", 1.0, (top.at == top.complete_header) & (top.at > 0)),
        Clue("has the same kinds of value as the rows below", -4.0, like + 0.2 * only_like),
        Clue("has words that come again further down", -3.0, recurring * ~lone),
        Clue(
            "has long texts, as the rows below do", -1.0, prose.any(axis=1) & (tagged + bold == 0)
        ),
        Clue("has a label and values, as all rows do", -2.5, row_label),
        Clue("holds only a label", -3.0, lone & top.at_left),
        Clue("is numbered as the rows below are", -4.0, top.outlined),
        Clue("is added up with the rows below", -5.0, top.added_up),
        Clue("holds only a number and a label", -4.0, top.numbered),
        Clue("is merged across the table", -5.0, lone & top.across),
        Clue("reads like a caption", -3.5, caption),
        Clue("has an empty row between it and the table", -1.5, top.apart),
        Clue("lies outside the borders", -1.5 * settings.border_weight, unboxed),
    ]


def _gives_units(top: TopRows) -> Flags:
    """Two or more of "(kg)" and "%" over the values, right under the row that names them."""
    found = np.zeros(top.size, bool)
    may = ~top.at_left & (top.count > 1) & (top.block.figures[: top.size] == 0)
    for at in np.flatnonzero(may & (top.at > 0) & (top.at < top.body.sample[0])).tolist():
        texts = top.texts[at, top.own[at]]
        found[at] = starting(UNIT, texts).all() and (top.ids[at - 1, top.own[at]] >= 0).all()
    return found


def link_clues(top: TopRows, form: Form, settings: Settings) -> list[Clue]:
    """The first row has no row above: its entries are never used."""
    own, ratio = top.own, settings.group_repeat_ratio
    upper, repeats = np.roll(top.ids, 1, axis=0), np.roll(top.repeats, 1)
    wordy = (top.like < 0.5) & ~np.roll(top.apart, 1)
    merged = (upper[:, 1:] == upper[:, :-1]) & (upper[:, 1:] >= 0)
    divides = (merged & own[:, 1:] & own[:, :-1]).any(axis=1) & wordy
    values = own & (np.arange(own.shape[1]) > top.body.left)
    unnamed = np.minimum(2 * share(upper < 0, values), 1)
    completes = unnamed * wordy * np.roll(wordy & ~top.caption_like & ~form.among, 1)
    tagged, stress = top.stress[0], np.minimum(np.sum(top.stress, axis=0), 1)
    plain = np.maximum(np.roll(stress, 1) - stress, 0) * (1 - top.unlike)
    plain += np.roll(tagged, 1) > tagged + MOST
    complete = np.roll(top.count >= own.shape[1], 1) & (repeats == 0)
    # Under a title, such a row is more often a translation of the header than odd data.
    plain_or_numeric = (top.at == 1) | (top.block.figures[: top.size] > 0)
    labelled = complete & own[:, 0] & (stress < 0.5) & plain_or_numeric
    if top.body.holds[0] == Shape.NUMBER:  # there are no labels, so a word is a unit
        labelled &= top.block.shape[: top.size, 0] >= Shape.DATE
    all_unlike = (top.unlike > 0.75) | (top.like == 0) & (
        top.unlike >= top.count / (top.count + 1) - 0.01
    ) & (top.count > 1)
    groups = f"lies under a row of which {{:.2f}} repeats, above {ratio:g}"
    return [
        # A further level needs a reason, unless the row is plainly no data.
        Clue("", -2.0, np.where(all_unlike, 0.5, 1.0)),
        Clue(groups, 1.5, (repeats > ratio) & wordy, repeats),
        Clue("divides a merged cell above it", 0.75, divides),
        Clue("names columns that have no name above", 1.5, completes),
        Clue("is plainer than the row above", -1.0, plain),
        Clue("has its own label, under a complete header", -1.5, labelled & (top.unlike <= 0.75)),
        Clue("has an empty row above it", -2.5, top.block.gaps[: top.size] > 0),
    ]
