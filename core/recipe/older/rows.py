"""Finding a row of which an older recipe may have saved only the words."""

from ...actions.finding import is_label, is_summary
from ...model.corrections import Decision
from ...values.likeness import header_words, periods
from ..area import Area
from ..format import OlderRow, SavedCorrection, SavedTable
from ..lookup import Lookup
from ..rows import Matches
from ..tables import has_title


def find_older_rows(lookup: Lookup, saved: SavedTable, one: SavedCorrection) -> Matches:
    """Where only a row's words were saved, its sheet and title must say which file this is."""
    area, sheet, mark = lookup.area, lookup.table.sheet or "", one.older_row
    assert mark
    sure, likely, alike = map(list, _by_labels(area, mark, one.every))
    is_other_file = saved.sheet not in ("", sheet) or not has_title(lookup.table, saved)
    is_dated = _names_month(saved.sheet) or (saved.title and _names_month(lookup.table.title))
    named: list[int] = []
    for line in likely:
        texts, is_full = area.texts(line), area.is_full(line)
        knows_words = len(area.labels(line)) <= len(mark.labels) + len(mark.also)
        knows_all = knows_words and len({is_label(text) for text in texts if text}) == 1
        record = lookup.is_record(line)
        stays = one.action != Decision.LEAVE_OUT_ROW and not (record and is_full)
        if one.offset or knows_all or stays or is_summary(texts, is_full):
            sure.append(line)
        elif is_other_file or (record and not is_dated):
            alike.append(line)
        else:
            (named if record or not knows_words else sure).append(line)
    return lookup.as_rows(Matches(sure, named, alike), one)


def _by_labels(area: Area, mark: OlderRow, every: bool) -> Matches:
    """A row whose figures were not saved is never more than likely."""
    if mark.cells:
        equal = [line for line in area.holding(mark.cells) if area.cells(line) == mark.cells]
        if len(equal) == 1:
            return Matches(equal)
    # The labels must come first: "Kim" as someone's manager is not Kim's row.
    holding = area.holding(mark.labels)
    alike = [line for line in holding if area.labels(line)[: len(mark.labels)] == mark.labels]
    if every:
        return Matches(likely=alike)
    if mark.also and mark.of == 1:
        whole = area.holding((*mark.labels, *mark.also))
        if not (whole := [line for line in whole if area.labels(line)[0] == mark.labels[0]]):
            return Matches(alike=alike if len(alike) == 1 else ())
        alike = whole
    if len(alike) != mark.of:
        return Matches()
    line = alike[mark.nth - 1]
    if mark.of > 1 and mark.above != _label_above(area, line):
        return Matches()
    # Of several rows with the same labels, only one with an exact copy had no figures saved.
    copies = sum(area.cells(other) == area.cells(line) for other in alike)
    if mark.cells or (mark.of > 1 and copies == 1):
        return Matches(alike=[line])
    return Matches(likely=[line])


def _label_above(area: Area, line: int) -> str:
    above = area.filled_line(int(area.rows[line]) - 1, upwards=True)
    return area.labels(above)[0] if any(map(is_label, area.texts(above))) else ""


def _names_month(text: str) -> bool:
    """As "May" and "2024-05" do. Next month's sheet may be "Sheet1" or "2024" again."""
    found = periods(header_words(text))
    return len(found) > 1 or not all(map(str.isdigit, found))
