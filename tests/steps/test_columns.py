from core.model.corrections import Correction, Decision
from core.model.fate import Fate
from tests.layout.drawn import only

TEXT = "Boat,Port,Berth\nTern,Looe,4\nSkua,Oban,7\n"


def at_column(action, column, text=""):
    return Correction(action, 0, 0, column, text)


def test_a_column_left_out_is_in_the_ledger_with_its_header():
    table = only(TEXT, at_column(Decision.LEAVE_OUT_COLUMN, 1))
    assert (table.names, table.ledger.counts()[Fate.LEFT_OUT]) == (["Boat", "Berth"], 3)


def test_the_last_columns_cannot_be_left_out():
    assert only(TEXT, *(at_column(Decision.LEAVE_OUT_COLUMN, at) for at in range(3))).shape == (
        2,
        3,
    )


def test_a_new_name_never_overwrites_another_column():
    assert only(TEXT, at_column(Decision.RENAME, 1, "boat")).names == ["Boat", "boat (2)", "Berth"]
