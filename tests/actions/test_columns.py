from core.actions import LeaveOutColumns, ReadAs, Rename, Replace
from core.model.fate import Fate
from tests.layout.drawn import only

BOATS = only("Boat,Port,Berth\nTern,Looe,4\nSkua,Oban,7\n")


def test_a_column_left_out_is_in_the_ledger_with_its_header():
    table = BOATS.apply(LeaveOutColumns("Port"))
    assert (table.names, table.ledger.counts()[Fate.LEFT_OUT]) == (["Boat", "Berth"], 3)


def test_the_last_columns_cannot_be_left_out():
    table = BOATS.apply(LeaveOutColumns(BOATS.names))
    assert (table.shape, "at least one column" in str(table.doubts[0])) == ((2, 3), True)


def test_a_new_name_never_overwrites_another_column():
    assert BOATS.apply(Rename("Port", "boat")).names == ["Boat", "boat (2)", "Berth"]


def test_a_column_is_still_found_when_an_earlier_step_is_removed():
    twins = only("Town,Share,Share,Share\nAyr,1,2,3\nEly,4,5,6\n")
    table = twins.apply(LeaveOutColumns("Share"), Rename("Share", "Mine"), ReadAs("Mine", "text"))
    assert table.to_arrow()["Mine"].to_pylist() == ["2", "5"]
    assert table.with_actions(table.actions[2:]).to_arrow()["Share (2)"].to_pylist() == ["2", "5"]


def test_an_action_whose_column_is_gone_changes_nothing_and_says_so():
    table = BOATS.apply(LeaveOutColumns("Port"), Replace("Port", "Looe", "Lee"))
    (doubt,) = table.doubts
    assert str(doubt) == "“Replace values” was not done: the table has no column “Port”."
    assert table.taking(doubt.answers[0]).actions == table.actions[:1]


def test_words_are_not_read_as_numbers():
    assert "nothing in “Port” can be read as a number" in BOATS.apply(
        ReadAs("Port", "number")
    ).why_idle(0)
