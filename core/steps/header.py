from dataclasses import replace

from ..corrections import Corrections
from ..draft import Draft, Outcome
from ..settings import Settings


def find_header(draft: Draft, settings: Settings, corrections: Corrections) -> Outcome:
    cols = tuple(
        replace(c, header=(int(i),), path=tuple(filter(None, [t])))
        for c, i, t in zip(draft.columns, draft.ids[0], draft.sheet.shown(draft.ids[0]))
    )
    return Outcome(
        replace(
            draft,
            columns=cols,
            ids=draft.ids[1:],
            rows=draft.rows[1:],
            header_rows=(int(draft.rows[0]),),
        )
    )
