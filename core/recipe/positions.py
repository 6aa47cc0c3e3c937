"""Two settings count columns from the left, where other columns may stand by now."""

from ..model.corrections import Correction, Decision
from ..model.doubt import Doubt
from ..model.fate import Fate
from .doubts import moved_labels
from .format import SavedTable
from .site import Site


def labels_kept(saved: SavedTable, site: Site) -> tuple[list[Correction], list[Doubt]]:
    """The corrections that keep the same columns as labels or, where none can, a doubt."""
    table, settings = site.table, site.table.settings
    if not (settings.transpose or (settings.unpivot and settings.unpivot_keep)):
        return [], []
    before = next(stage.before for stage in table.stages if stage.step.key == "transpose")
    count = 1 if settings.transpose else settings.unpivot_keep
    count -= sum(column.fate == Fate.SECTION for column in before.columns[:count])
    spelled = site.headers_as(saved)
    gone = {c.column.casefold() for c in saved.corrections if c.action == Decision.LEAVE_OUT_COLUMN}
    then, now = (
        [header for header in headers if header.casefold() not in gone][:count]
        for headers in (saved.columns, spelled)
    )
    labels, headers = set(map(str.casefold, then)), list(map(str.casefold, spelled))
    if labels == set(map(str.casefold, now)) or not labels.issubset(headers):
        return [], []  # a column that is missing has its own doubt
    reshaped = any(not one.sources and one.fate != Fate.SECTION for one in before.columns)
    if settings.transpose or reshaped or len(set(headers)) < len(headers):
        return [], [moved_labels(then, now)]
    return [
        table.found.correct_column(
            Decision.LABEL_COLUMN if label else Decision.VALUE_COLUMN, column
        )
        for column, header in zip(site.columns, spelled, strict=True)
        if (label := header.casefold() in labels) != (header in now)
    ], []
