"""What makes a row above the header a title."""

import numpy as np

from ...model.sheet import Flags
from ...settings import Settings
from ...words.labels import FIELD
from ...words.notes import UNIT
from ..evidence.clues import Clue
from ..evidence.wording import is_navigation, starting
from .form import Form
from .top_rows import TopRows


def navigation_rows(top: TopRows, settings: Settings) -> Flags:
    found = np.zeros(top.size, bool)
    for at in np.flatnonzero(top.few | (top.count <= 3) & (top.count < top.body.width)).tolist():
        texts = top.texts[at, top.own[at]]
        found[at] = any(is_navigation(text, settings.navigation_patterns) for text in texts)
    return found


def title_clues(top: TopRows, form: Form, settings: Settings, navigation: Flags) -> list[Clue]:
    lone, few = top.lone, top.few
    early = lone & (top.at < settings.title_rows)
    long = few & (lone | top.at_left) & (top.length >= settings.title_length)
    apart = top.apart & (top.count <= top.body.width)
    field = few & starting(FIELD, top.first_texts) | form.field
    after_full = np.logical_or.accumulate(~few & ~top.apart & ~form.over_header)
    above_declared = np.cumsum(top.declared[::-1])[::-1] > top.declared
    over_data = (top.like > 0.4) | top.added_up
    opens_data = np.append((over_data & (top.block.gaps[: top.size] == 0))[1:], False)
    opens_data &= top.like_sections & ~form.over_header & ~np.logical_or.accumulate(~lone)
    return [
        Clue("", -2.5, np.ones(top.size)),  # taking a row out needs a reason
        Clue("holds one value alone", 2.0, lone),
        Clue("has far fewer values than the rows below", 1.0, few & ~lone & top.at_left),
        Clue(f"is among the first {settings.title_rows} rows", 1.5, early),
        Clue(f"has {{}} characters, at least {settings.title_length}", 1.0, long, top.length),
        Clue("is merged across the table", 2.0, top.across & (top.count <= 3)),
        Clue("has an empty row between it and the table", 2.0, apart),
        Clue("is unlike the data", 1.5, top.unlike * (top.caption_like | top.apart)),
        Clue("lies above one of Excel's tables", 3.5, above_declared * (1 - top.like)),
        Clue("names a unit", 2.0, few & starting(UNIT, top.last_texts)),
        Clue("reads like “Name: value”", 2.75, field),
        Clue("has a number or a date, above a complete header", 3.0, form.figure),
        Clue("goes on in the columns of a form", 2.75, form.among & ~form.field & ~form.figure),
        Clue("lies above a header that names every column", 1.5, form.over_header & top.at_left),
        Clue("has a page number", 6.0, top.numbers_a_page),
        Clue("matches a navigation pattern", 3.0, navigation),
        Clue("comes after a full row, as a section does", -2.5, lone & after_full & ~top.apart),
        Clue("heads data, as the sections below do", -3.5, opens_data),
        Clue(
            "looks like the data below",
            -3.0,
            top.like * ~(few & top.apart | form.among & form.over_header),
        ),
    ]
