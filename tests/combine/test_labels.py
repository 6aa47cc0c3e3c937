import datetime as dt

import pytest

from core import combine_tables
from core.actions import LeaveOutRows
from core.document import open_document


def tables(titles=None, names=None):
    page = "<table><caption>{}</caption><tr><th>Item<th>Units<tr><td>Pen<td>{}</table>"
    titles, names = titles or [""] * len(names), names or ["a.html"] * len(titles)
    return [
        open_document(page.format(title, at).encode("utf-8-sig"), name=name).tables()[0]
        for at, (title, name) in enumerate(zip(titles, names, strict=True))
    ]


def added(given, origin):
    arrow = combine_tables(given, labels=[origin]).to_arrow()
    return arrow.column_names[1], arrow[1].to_pylist()


@pytest.mark.parametrize(
    ("titles", "name", "values"),
    [
        (["Table 1: By sex, North", "Table 2: By sex, South"], "Region", ["North", "South"]),
        (["Jobs, North East", "Jobs, North West"], "Region", ["North East", "North West"]),
        (["Sales in Leeds for May", "Sales in New York for May"], "Title", ["Leeds", "New York"]),
        (["Budget 2023 (final)", "Budget 2024 (final)"], "Year", [2023, 2024]),
        (["Store 7 takings", "Store 12 takings"], "Store", [7, 12]),
        (["Q1 report", "Q2 report"], "Quarter", ["Q1", "Q2"]),
        (["Sales", "Sales revised"], "Title", ["Sales", "Sales revised"]),
        (["Sales", "Sales"], "Title", ["Sales", "Sales"]),
    ],
)  # fmt: skip
def test_the_part_of_the_titles_that_differs(titles, name, values):
    assert added(tables(titles), "title") == (name, values)


@pytest.mark.parametrize(
    ("titles", "values"),
    [
        (["Sales, July 2024"], ["July"]),
        (["North, July 2024", "South, July 2024"], ["July", "July"]),
        (["Sales, Dec 2024", "Sales, Jan 2025"], ["Dec 2024", "Jan 2025"]),
        (["From May to July"], ["From May to July"]),
    ],
)
def test_a_column_called_month_takes_the_month_though_it_does_not_differ(titles, values):
    combined = combine_tables(tables(titles), labels={"title": "Month"})
    assert combined.to_arrow()["Month"].to_pylist() == values


def test_file_names_give_dates_and_months_in_order():
    days = tables(names=["stock_2024-01-05.html", "stock_2024-02-01.html"])
    assert added(days, "file") == ("Date", [dt.date(2024, 1, 5), dt.date(2024, 2, 1)])
    months = tables(names=["Sales Feb 2025.html", "Sales Jan 2025.html", "Sales Nov 2024.html"])
    assert added(months, "file") == ("Month", ["Nov 2024", "Jan 2025", "Feb 2025"])


def test_only_what_tells_something_is_suggested_and_only_once():
    offers = combine_tables(tables(["In May", "In June"], ["scan_01.html", "scan_02.html"])).offers
    assert [(one.name, one.telling) for one in offers] == [("Month", True), ("Scan", False)]
    offers = combine_tables(tables(["In May", "In June"], ["may.html", "jun.html"])).offers
    assert [one.origin for one in offers] == ["title"]


def test_the_picture_of_a_label_is_the_top_of_its_table():
    (offer,) = combine_tables(tables(["Sales in May", "Sales in March"])).suggestions
    shown, whole = offer.preview, offer.table.untyped
    assert shown.names == whole.names == ["Source", "Month", "Item", "Units"]
    assert shown.sheet.shown(shown.ids[0]) == whole.sheet.shown(whole.ids[0])


def test_large_tables_are_stacked_as_small_ones_are(monkeypatch):
    text = "Item,Units,Note\n" + "".join(f"Pen {n},{n * n},{'x' * (n % 2)}\n" for n in range(40))
    given = [open_document(text.encode(), name=name).tables()[0] for name in "ab"]
    given = [table.apply(LeaveOutRows(3)) for table in given]
    small = combine_tables(given).apply(LeaveOutRows(5))
    monkeypatch.setattr("core.combine.stacking._LARGE", 0)
    large = combine_tables(given).apply(LeaveOutRows(5))
    assert len(large.untyped.sheet.kind) > len(small.untyped.sheet.kind)
    assert large.to_arrow() == small.to_arrow()
    assert large.ledger_of(1).counts() == small.ledger_of(1).counts()
