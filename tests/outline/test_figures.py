"""The usual figures of bills, statements and reports, known by their arithmetic."""

import random

import pytest

from core.model.corrections import Decision
from tests.layout.drawn import at_row, column_of, only, workbook
from tests.outline.helpers import ready, records


def details(data, *corrections, at=0):
    return column_of(only(data, *corrections, leave_out_totals=True), at)


ITEMS = "Item,Qty,Price,Amount\nDelivery crate,2,15,30\nHinge,2,20,40\n"


@pytest.mark.parametrize(
    "foot",
    [
        ",,VAT 20%,14\n,,Total due,84",
        ",,Subtotal,70\n,,Shipping,10\n,,Tax,14\n,,Total,94",
        ",,Netto,70\n,,MwSt 10%,7\n,,Brutto,77",
        "Versand,,,5\nMwSt,,,15\nGesamt,,,90",
        ",,Discount,7\n,,Eco levy,2\n,,Total,65",
    ],
)
def test_the_charges_under_a_bill_are_no_items(foot):
    assert details(ITEMS + foot) == ["Delivery crate", "Hinge"]


def test_a_tax_in_a_list_of_costs_is_a_cost():
    assert len(details("Item,Cost\nRent,1200\nFood,455\nCouncil tax,131\nTotal,1786\n")) == 3


KPI = """Team,Measure,Jan,Feb,Mar,Apr
Sales,Calls,694,531,388,572
Sales,Visits,12,31,8,17
LessonTable,Received,125,116,131,128
LessonTable,Solved,111,102,108,114
LessonTable,Open,14,14,23,14
"""


def test_a_sum_that_nothing_marks_stays_until_a_person_says():
    assert len(details(KPI)) == 5
    assert "Received" not in details(KPI, at_row(Decision.TOTAL_ROW, 4), at=1)


def test_a_measure_at_the_top_of_each_group_stays():
    rows = "{0},Received,{1}25,{1}16,{1}31\n{0},Solved,{1}11,{1}02,{1}08\n{0},Open,14,14,23\n"
    data = "Team,Measure,Jan,Feb,Mar\n" + rows.format("North", 7) + rows.format("South", 4)
    assert len(details(data)) == 6


def test_a_month_is_no_total_of_the_other_months():
    sheet = workbook("""
        *Shop|*Jan|*Jan|*Feb|*Feb|*Mar|*Mar|*Apr|*Apr
        *Shop|*Sales|*Profit|*Sales|*Profit|*Sales|*Profit|*Sales|*Profit
        Quay|4100|-35|3650|48|5230|122|2980|135
    """)
    assert only(sheet).sums == []


def test_an_entry_that_repeats_the_one_before_is_no_total():
    rows = "A1,Ann,Minor,Some loss,20,50\nA2,Bo,Major,Some loss,20,50\nA3,Cy,Minor,None,31,7\n"
    assert details(f"Id,Owner,Class,Effect,Cost,Days\n{rows}") == ["A1", "A2", "A3"]


STATEMENT = [
    ",Balance brought forward,,,500.00",
    "2025-03-01,Rent,120.50,,379.50",
    "2025-03-02,Shop,30.25,,349.25",
    "2025-03-03,Pay,,900.00,1249.25",
    ",Balance carried forward,,,1249.25",
    "2025-03-04,Bus,2.80,,1246.45",
    "2025-03-05,Gas,61.00,,1185.45",
]


@pytest.mark.parametrize("way", [1, -1])
def test_a_running_balance_is_no_total_and_is_no_entry_when_carried_forward(way):
    data = "\n".join(["Date,Text,Out,In,Stand", *STATEMENT[::way]])
    entries = ["Balance brought forward", "Rent", "Shop", "Pay", "Bus", "Gas"]
    assert details(data, at=1) == entries[::way]
    assert only(data).sums == []


def test_a_sum_to_date_is_no_detail():
    rows = "Sales,410,385,502,447\nSo far,410,795,1297,1744\nCosts,90,71,88,64\n"
    assert details(f"Line,Jan,Feb,Mar,Apr\n{rows}") == ["Sales", "Costs"]
    rows = "Jan,410,90,410\nFeb,385,71,795\nMar,502,88,1297\nApr,447,64,1744\n"
    table = only(f"Month,Sales,Costs,So far\n{rows}", leave_out_totals=True, unpivot=True)
    assert set(column_of(table, 1)) == {"Sales", "Costs"}


def test_a_level_is_kept_beside_its_change():
    rows = "2020,5100,\n2021,5230,130\n2022,5190,-40\n2023,5305,115\n2024,5377,72\n"
    assert len(details(f"Year,People,Move\n{rows}")) == 5


def test_closing_stock_is_opening_and_in_less_out():
    rng, rows = random.Random(1), []
    for at in range(30):
        start, added, gone = rng.randint(200, 999), rng.randint(9, 99) * (at % 9 == 4), at * 3 + 7
        rows.append(f"Part {at},{start},{added or ''},{gone},{start + added - gone}")
    table = only("\n".join(["Part,Alku,Tulo,Meno,Loppu", *rows]))
    assert table.doubts == []
    assert {(one.cell[0], one.subtracted[0][0]) for one in table.sums} == {("E", "D")}


@pytest.mark.parametrize("header", ["Phone", "Code", "Account"])
def test_amounts_under_a_header_for_codes_are_values(header):
    data = f"Area,Web,{header},Total\nNorth,120,150,270\nSouth,80,71,151\nWest,43,57,100\n"
    assert sum(row[-1] for row in records(ready(data))) == 521


def test_total_for_gives_the_nesting():
    data = """Account,Jan,Feb
Income,,
Design,1825,2239
Garden,421,834
Materials,,
Lights,2775,3213
Soil,8419,7453
Total for Materials,11194,10666
Total for Garden,11615,11500
Pests,3440,1345
Total for Income,16880,15084
"""
    paths = [tuple(filter(None, row[:-2])) for row in records(ready(data))[::2]]
    assert paths == [
        ("Income", "Design"),
        ("Income", "Garden", "Garden"),
        ("Income", "Garden", "Materials", "Lights"),
        ("Income", "Garden", "Materials", "Soil"),
        ("Income", "Pests"),
    ]


@pytest.mark.parametrize(("groups", "on_top"), [(1, False), (1, True), (3, False), (3, True)])
def test_an_unmarked_total_is_found_however_long_the_table(groups, on_top):
    rng, rows = random.Random(groups), []
    for group in range(groups):
        cents = [rng.randint(100, 99999) for _ in range(700)]
        own = [f"Item {group}-{at},{one / 100}" for at, one in enumerate(cents)]
        total = [f"Branch {group},{sum(cents) / 100}"]
        rows += total + own if on_top else own + total
    assert len(details("\n".join(["Name,Amount", *rows]))) == 700 * groups


def test_a_merged_value_counts_once_where_its_total_does():
    rows = "<tr><td>A<td>420<tr><td>B<td rowspan=2>505<tr><td>C<tr><td>Total<td>925"
    (total,) = only(f"<table><tr><th>Team<th>Budget{rows}</table>").sums
    assert (total.agrees, total.parts) == (True, ("B2", "B3"))


@pytest.mark.parametrize("mark", ['""""', "〃", "ditto"])
def test_ready_for_a_pivot_table_fills_ditto_marks(mark):
    rows = f"North,Figs,10,25\n{mark},Nuts,11,21\nSouth,Figs,40,53\n{mark},Nuts,7,9\n"
    assert column_of(ready(f"Area,Item,Jan,Feb\n{rows}"))[::2] == ["North"] * 2 + ["South"] * 2


@pytest.mark.parametrize(
    "data",
    [
        "Area,Shop,Jan,Feb\nNorth,101,10,25\n,107,11,21\nSouth,101,40,53\n,104,7,9\n",
        "Area,Floor,Cash,Card,Total\nNorth,101,10,25,35\n,107,11,21,32\nNorth total,,21,46,67\n"
        "South,101,40,53,93\n,104,7,9,16\nSouth total,,47,62,109\n",
    ],
)
def test_blank_labels_are_filled_beside_numeric_ones(data):
    assert [row[:2] for row in records(ready(data))[::2]] == [
        ("North", 101),
        ("North", 107),
        ("South", 101),
        ("South", 104),
    ]


@pytest.mark.parametrize(
    "header",
    [
        "Jan|<|Feb|<\n*Shop|*Units|*Revenue|*Units|*Revenue",
        "2023|<|2024|<\n*Shop|*Menge|*Preis|*Menge|*Preis",
        "Staff|<|*Budget (£)|<\n*Shop|*2024|*2025|*2024|*2025",
    ],
)
def test_units_and_money_never_go_into_one_column(header):
    table = ready(workbook(f"|*{header}\nQuay|12|1450|15|1800\nMill|7|910|9|1130"))
    assert "Value" not in table.names


def test_a_figure_beside_the_blocks_is_no_value():
    rows = "a,32,49,81,\nb,51,24,75,\nAnn,,,So far:,22745\nc,93,4,97,\nd,45,12,57,\ne,8,9,17,\n"
    table = ready(f"Day,Home,Motor,Total,\n{rows}")
    assert (sum(row[-1] or 0 for row in records(table)), table.adds_up) == (327, True)


def test_a_closing_balance_is_opening_and_receipts_less_payments():
    rows = "Opening,1000,1310,1190,1555\nReceipts,810,400,965,320\nPayments,500,520,600,710\n"
    data = f"Line,Jan,Feb,Mar,Apr\n{rows}Closing,1310,1190,1555,1165\n"
    assert [one.subtracted for one in only(data).sums] == [("B4",), ("C4",), ("D4",), ("E4",)]
    assert details(data) == ["Opening", "Receipts", "Payments"]


@pytest.mark.parametrize("between", ["", "Ash,fox,south,1200,930,41\n"])
def test_an_entry_with_a_blank_label_is_no_total_of_its_twin(between):
    rows = "Oak,hare,north,7,8,9\nFir,owl,east,5,1,77\nYew,deer,west,51809,78554,13732\n"
    table = f"Tree,Animal,Side,A,B,C\n{rows}{between}Elm,deer,,51809,78554,13732\n"
    assert details(table)[-1] == "Elm"
