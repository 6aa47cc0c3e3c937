"""Names, columns and labels that change from one file to the next."""

import pytest

from core import combine_tables, read_tables
from core.actions import AddFields


def combined(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return combine_tables([read_tables(tmp_path / name)[0] for name in files])


@pytest.mark.parametrize(
    ("names", "column", "values"),
    [
        (["till_2024_11", "till_2024_02"], "Month", ["2024-02", "2024-11"]),
        (["stock202501", "stock202412 (2)"], "Month", ["2024-12", "2025-01"]),
        (["Rent Dec 2024", "Rent March 2024 final"], "Month", ["March", "Dec"]),
        (["Umsatz Mai 2025 neu", "Umsatz Dezember 2024"], "Month", ["Dezember 2024", "Mai 2025"]),
        (["log_20250302_a", "log_20250228"], "Date", ["2025-02-28", "2025-03-02"]),
    ],
)
def test_the_period_in_a_name_is_offered_in_order(tmp_path, names, column, values):
    files = {f"{name}.csv": f"Item,Sum\nTea,{at}\n" for at, name in enumerate(names)}
    (offer,) = combined(tmp_path, files).suggestions
    assert offer.label == f"Add {column} as a column"
    assert [row[1] for row in offer.table.rows()] == values


def test_matched_columns_show_where_the_others_stand(tmp_path):
    both = combined(
        tmp_path,
        {
            "a.csv": "Customer,Town,Qty,Paid\nIda,Ely,1,4.5\nMax,Deal,2,7.5\nUna,Leek,3,1.5\n",
            "b.csv": "Client,Place,Units,Takings\nIda,Leek,4,3.5\nMax,Ely,5,2.5\nUna,Deal,6,8.5\n",
        },
    )
    assert both.names == ["Source", "Customer", "Town", "Qty", "Paid", "Takings"]
    one_click = both.taking(both.doubts[-1].answers[0])
    assert one_click.names == ["Source", "Customer", "Town", "Qty", "Paid"]


def notes(tmp_path):
    lines = "\n\nItem,Qty,Price\nTea,2,3.5\nJam,1,4\n"
    heads = ["Carrier:,Vale\nOrder no:,A1", "Carrier:,Orbit\nOrder no:,A2"]
    heads.append("Sent with:,Brook\nOrder number:,A3")
    return combined(tmp_path, {f"{at}.csv": head + lines for at, head in enumerate(heads)})


def test_a_field_is_followed_when_its_label_changes(tmp_path):
    (offer,) = notes(tmp_path).suggestions
    assert offer.table.rows()[-1][1:3] == ["Brook", "A3"]
    assert "“Sent with” as “Carrier”" in offer.table.tables[-1].summary


def test_a_field_that_was_added_by_hand_is_matched_in_one_click(tmp_path):
    table = notes(tmp_path).apply(AddFields("Carrier"))
    assert table.rows()[-1][1] is None
    assert table.suggestions[0].table.rows()[-1][1] == "Brook"
    assert table.doubts[-1].answers[0].label == "“Carrier” is “Sent with” here"
