import numpy as np
import pytest

from core.ledger import LostCell, account_for
from tests.layout.drawn import only


def test_a_row_dropped_without_a_fate_is_caught():
    table = only("Boat,Berth\nTern,4\nSkua,7\n")
    careless = table.result.without_rows(np.array([False, True]))
    with pytest.raises(LostCell, match="2 cells have no fate, the first at A3"):
        account_for(table.original, careless)
