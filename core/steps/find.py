from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..corrections import Corrections
from ..draft import Column, Draft, Outcome
from ..grid import lines, slots, used_box
from ..settings import Settings
from ..sheet import Ints, Sheet


@dataclass(frozen=True, eq=False)
class Find:
    outcome: Outcome
    is_data: bool
    outside: Ints  # ids of the sheet's non-empty cells that no data table answers for


def find_tables(
    sheets: Sequence[Sheet], settings: Settings, corrections: Corrections
) -> list[Find]:
    finds = []
    for index, sheet in enumerate(sheets):
        if box := used_box(sheet):
            rows, columns = lines(sheet, box)
            draft = Draft(
                sheet,
                index,
                box,
                box,
                slots(sheet, rows, columns),
                rows,
                tuple(Column((c,)) for c in columns.tolist()),
            )
            finds.append(
                Find(Outcome(draft, f"found a table at {box}"), True, np.zeros(0, np.int32))
            )
    return finds
