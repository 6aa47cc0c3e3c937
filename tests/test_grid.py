import random

import numpy as np
import pytest

from core import read_sheets
from core.model.grid import cells_at, slots


@pytest.mark.parametrize("seed", range(40))
def test_lookups_agree_with_a_dictionary(seed):
    rng = random.Random(seed)
    fullness = rng.choice([0.2, 0.9, 1])
    rows = [["x" if rng.random() < fullness else "" for _ in range(6)] for _ in range(9)]
    (sheet,) = read_sheets(("a,b\n" + "\n".join(map(",".join, rows))).encode())
    ids = {slot: at for at, slot in enumerate(zip(sheet.row, sheet.column, strict=True))}
    down, across = (np.int32(sorted(rng.sample(range(n), rng.randint(1, n)))) for n in (11, 6))
    expected = [[ids.get((row, column), -1) for column in across] for row in down]
    assert slots(sheet, down, across).tolist() == expected
    assert cells_at(sheet, down, np.full(len(down), across[0])).tolist() == [r[0] for r in expected]
