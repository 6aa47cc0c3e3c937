"""Clean text: what a reader doesn't see, or doesn't take for part of a value, goes."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..model.corrections import Corrections
from ..model.doubt import Answer, Doubt
from ..model.draft import Draft, Outcome
from ..model.phrases import counted, quoted
from ..model.places import Box, cell_name
from ..model.sheet import Ints, Sheet, Style, per_sheet
from ..settings import Settings

# RE2 patterns. Its \s is ASCII only.
_SPACE = r"[\s\pZ\x0b\x1c-\x1f\x{85}]"
# The last is a console's colour code.
_INVISIBLE = r"[\x{ad}\x{200b}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2060}\x{feff}\x00]|\x1b\[[\d;]*m"
# Joiners shape Persian and Indic words and emoji, so they go only where they join nothing.
_JOINER = r"[\x{200c}\x{200d}]+"
_IDLE_JOINER = rf"(^|[\x00-\x7f]){_JOINER}|{_JOINER}($|[\x00-\x7f])"
_BREAK_IN_DIGITS = rf"\pN{_SPACE}*[\n\r\t\x0b]{_SPACE}*\pN"
_SUSPECT = r"^ | $|  |[^\PZ ]|[\p{Cc}\p{Cf}]"
_FEW_BYTES = 3000  # of text, which Python looks through before Arrow has compiled that

_REASONS = {
    "citations": "Citation marks were taken out of {}.",
    "struck": "Struck-out text was taken out of {}.",
    "ticks": "A letter was shown as its tick mark in {}.",
    "invisible": "Invisible characters were taken out of {}.",
    "spaces": "Spaces and line breaks were tidied in {}.",
    "pictures": "A picture's description was put in {}.",
}


def clean_text(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    if not settings.clean_text:
        return Outcome(draft)
    sheet, changes = cleaned(draft.sheet, settings)
    here = {name: _within(draft, cells) for name, cells in changes.items() if len(cells)}
    here = {name: cells for name, cells in here.items() if len(cells)}
    doubts = () if settings.read_ticks else _tick_doubts(draft)
    if not here:
        return Outcome(replace(draft, sheet=sheet), "", ("The text is clean as it is.",), doubts)
    why = tuple(_REASONS[name].format(counted(len(cells), "cell")) for name, cells in here.items())
    count = len(np.unique(np.concatenate(list(here.values()))))
    did = f"tidied the text of {counted(count, 'cell')}"
    doubts += (_struck_doubt(draft.sheet, sheet, here["struck"]),) if "struck" in here else ()
    return Outcome(replace(draft, sheet=sheet), did, why, doubts)


def _struck_doubt(before: Sheet, after: Sheet, cells: Ints) -> Doubt:
    first = np.sort(cells)[:1]
    slot = int(before.row[first[0]]), int(before.column[first[0]])
    whole, kept = (quoted(sheet.shown(first)[0]) for sheet in (before, after))
    more = f"; the same in {counted(len(cells) - 1, 'more cell')}" if len(cells) > 1 else ""
    message = f"{cell_name(*slot)} reads {whole} with a part struck out, so {kept} was kept{more}."
    box = Box(*slot, *slot)
    return Doubt(message, box, (Answer("Keep struck-out text", settings={"remove_struck": False}),))


def _tick_doubts(draft: Draft) -> tuple[Doubt, ...]:
    sheet = draft.sheet
    if not sheet.ticks or not len(cells := _within(draft, np.array(list(sheet.ticks), np.int32))):
        return ()
    slot = int(sheet.row[cells[0]]), int(sheet.column[cells[0]])
    message = (
        f"{quoted(sheet.shown(cells[:1])[0])} in {cell_name(*slot)} is drawn as "
        f"{sheet.ticks[int(cells[0])]} by its font, and was kept as a letter."
    )
    return (
        Doubt(
            message, Box(*slot, *slot), (Answer("Show tick marks", settings={"read_ticks": True}),)
        ),
    )


def _within(draft: Draft, cells: Ints) -> Ints:
    top, left, bottom, right = draft.region
    row, column = draft.sheet.row[cells], draft.sheet.column[cells]
    return cells[
        np.flatnonzero((row >= top) & (row <= bottom) & (column >= left) & (column <= right))
    ]


def cleaned(sheet: Sheet, settings: Settings) -> tuple[Sheet, dict[str, Ints]]:
    """The sheet with clean text under the same ids, and the cells that each cleaning changed."""
    return _cleaned(
        sheet,
        settings.remove_citations,
        settings.remove_struck,
        settings.remove_invisible,
        settings.tidy_spaces,
        settings.image_text,
        settings.read_ticks,
    )


@per_sheet
def _cleaned(
    sheet: Sheet,
    citations: bool,
    struck: bool,
    invisible: bool,
    spaces: bool,
    pictures: bool,
    ticks: bool,
) -> tuple[Sheet, dict[str, Ints]]:
    changes = {}
    if citations:
        sheet, changes["citations"] = _swapped(sheet, dict(sheet.uncited))
    if struck:
        sheet, changes["struck"] = _swapped(sheet, dict(sheet.unstruck))
    if ticks:
        sheet, changes["ticks"] = _swapped(sheet, dict(sheet.ticks))
    if pictures:
        sheet, changes["pictures"] = _swapped(sheet, dict(sheet.image_texts))
    if sheet.texts.nbytes < _FEW_BYTES and _are_tidy(sheet.texts.to_pylist()):
        return sheet, changes
    # One quick pass finds the few texts that are worth the slower ones.
    suspect = pc.match_substring_regex(sheet.texts, _SUSPECT).to_numpy(zero_copy_only=False)
    if not suspect.any():
        return sheet, changes
    cells = np.flatnonzero(suspect.take(sheet.text_id)).astype(np.int32)
    distinct, which = np.unique(sheet.text_id[cells], return_inverse=True)
    texts = sheet.texts.take(distinct)
    if invisible:
        visible = pc.replace_substring_regex(texts, _INVISIBLE, "")
        visible = pc.replace_substring_regex(visible, _IDLE_JOINER, r"\1\2")
        changes["invisible"] = cells[np.asarray(pc.not_equal(texts, visible))[which]]
        texts = visible
    if spaces:
        tidy = pc.utf8_trim(pc.replace_substring_regex(texts, _SPACE + "+", " "), " ")
        changes["spaces"] = cells[np.asarray(pc.not_equal(texts, tidy))[which]]
        broken = np.asarray(pc.match_substring_regex(texts, _BREAK_IN_DIGITS))[which]
        if broken.any():
            sheet = replace(sheet, broken_digits=tuple(cells[broken].tolist()))
        leading = np.asarray(pc.utf8_length(texts)) - pc.utf8_length(
            pc.utf8_ltrim(texts, " \xa0　")
        )
        sheet, texts = _indented(sheet, cells, leading[which]), tidy
    return sheet.with_texts(cells, texts, which.astype(np.int32)), changes


def _swapped(sheet: Sheet, texts: dict[int, str]) -> tuple[Sheet, Ints]:
    cells = np.array(list(texts), np.int32)
    if not texts:
        return sheet, cells
    return sheet.with_texts(cells, pa.array(texts.values(), pa.large_string())), cells


def _indented(sheet: Sheet, cells: Ints, spaces: Ints) -> Sheet:
    """Leading spaces say how deep a label stands, so they live on as an indent."""
    # One space after a text file's separator is a habit of writing, and no indent.
    meant = spaces > ((sheet.column[cells] > 0) & (not sheet.stores_types))
    cells, spaces = cells[meant], spaces[meant]
    if not len(cells):
        return sheet
    pairs, which = np.unique([sheet.style_id[cells], spaces], axis=1, return_inverse=True)
    added: list[Style] = [
        replace(sheet.styles[style], indent=sheet.styles[style].indent + count)
        for style, count in pairs.T.tolist()
    ]
    style_id = sheet.style_id.copy()
    style_id[cells] = len(sheet.styles) + which
    return replace(sheet, style_id=style_id, styles=(*sheet.styles, *added))


def _are_tidy(texts: list[str]) -> bool:
    spaced = f" {' '.join(filter(None, texts))} "
    return spaced.isprintable() and "  " not in spaced
