import numpy as np
import pytest

from core.model.ledger import LostCell, ledger_of
from tests.layout.drawn import only


def test_a_row_dropped_without_a_fate_is_caught():
    table = only("Boat,Berth\nTern,4\nSkua,7\n")
    careless = table.result.without_rows(np.array([False, True]))
    with pytest.raises(LostCell, match="2 cells have no fate, the first at A3"):
        ledger_of(table.original, careless)
