"""What is a total, a figure derived from others, or a detail."""

import pytest

from core.actions import FillDown
from core.model.corrections import Correction, Decision
from tests.layout.drawn import at_row, column_of, only, workbook
from tests.outline.helpers import CROSS, ready, records


def details(data, *corrections):
    return column_of(only(data, *corrections, leave_out_totals=True))


def test_a_profit_is_a_difference_and_revenue_is_no_total():
    data = "Item,EUR\nRevenue,12500\nCosts,7300\nGross profit,5200\nRent,480\nNet profit,4720\n"
    assert details(data) == ["Revenue", "Costs", "Rent"]
    gross = only(data).sums[0]
    assert (gross.cell, gross.parts, gross.subtracted) == ("B4", ("B2", "B3"), ("B3",))


def test_a_tax_on_profit_is_a_cost():
    rows = "Sales,8412,7950\nCosts,-6412,-6090\nProfit before tax,2000,1860\nTax,-500,-465\n"
    assert details(f"Item,2024,2023\n{rows}Profit,1500,1395\n") == ["Sales", "Costs", "Tax"]


def test_a_result_may_be_nothing_less_the_costs():
    data = "Item,Jan,Feb\nFees,317,280\nFines,42,95\nTotal costs,359,375\nNet other,-359,-375\n"
    assert details(data) == ["Fees", "Fines"]


INVOICE = """Item,Qty,Price,Amount
Lamp,4,115.5,462
Toner,3,120.25,360.75
,,Subtotal,822.75
,,VAT 20%,164.55
,,Total due,987.30
"""


def test_tax_and_the_amount_due_are_no_items():
    assert details(INVOICE) == ["Lamp", "Toner"]
    assert details(INVOICE, at_row(Decision.LEAVE_OUT_ROW, 5)) == ["Lamp", "Toner"]


def test_shares_and_averages_are_no_details():
    data = "Shop,Jan,Feb\nQuay,71,64\nMill,55,80\nFord,93,47\nAverage,73,63.7\n"
    assert details(data) == ["Quay", "Mill", "Ford"]
    data = "Shop,Jan,Feb,Mean\nQuay,71,64,67.5\nMill,55,80,67.5\nFord,93,47,70\n"
    assert {row[1] for row in records(ready(data))} == {"Jan", "Feb"}
    data = "Item,2023,2024\nSales,8412,7950\nRefunds,640,233\nRefund rate,7.6%,2.9%\n"
    assert details(data) == ["Sales", "Refunds"]


def test_a_rate_that_nothing_in_the_table_gives_is_a_detail():
    data = "Item,2023,2024\nLoans,8412,7950\nDeposits,640,233\nInterest rate,4.25,5.5\n"
    assert len(details(data)) == 3


def test_of_which_is_counted_in_the_row_above():
    data = "Item,2022,2023\nFood,812,901\nof which fruit,120,133\nFuel,455,430\nTotal,1267,1331\n"
    assert details(data) == ["Food", "Fuel"]


def test_a_firm_called_total_stays():
    data = "Firm,2022,2023\nAlder,381,316\nTotal,263,219\nBirch,241,210\nCedar,139,101\n"
    assert len(details(data)) == 4


def test_a_total_needs_no_label_and_may_be_rounded():
    data = "Area,Kind,Jan,Feb\nN,a,12,20\n,b,13,21\n,c,14,22\n,,40,63\nS,a,5,6\n,b,7,9\n,,12,15\n"
    assert [row[1] for row in only(data, leave_out_totals=True).rows()] == list("abcab")


def test_totals_across_groups_are_found_by_their_labels():
    data = """Sex,Age,2020,2021
Both,All,1810,1875
,Young,410,402
,Old,1400,1473
Men,All,910,946
,Young,212,207
,Old,698,739
Women,All,900,929
,Young,198,195
,Old,702,734
"""
    assert [row for row in records(ready(data)) if row[2] == 2020] == [
        ("Men", "Young", 2020, 212),
        ("Men", "Old", 2020, 698),
        ("Women", "Young", 2020, 198),
        ("Women", "Old", 2020, 702),
    ]


def test_quarters_among_months_are_totals_but_march_is_none():
    data = "Shop,Jan,Feb,Mar,Q1\nQuay,113,207,320,640\nMill,58,391,449,898\nFord,77,12,89,178\n"
    assert {row[1] for row in records(ready(data))} == {"Jan", "Feb", "Mar"}


def test_a_total_column_stays_beside_its_parts_until_they_become_rows():
    assert only(CROSS, leave_out_totals=True).names[-1] == "Total"
    assert sum(row[-1] for row in records(ready(CROSS))) == 258
    assert column_of(only(CROSS, leave_out_totals=True, transpose=True)) == [
        "Product",
        "Jan",
        "Feb",
    ]


def test_a_parent_keeps_its_own_amounts():
    book = workbook("""
        *Account|*Jan|*Feb
        Car|140|310
        >Fuel|130|150
        Total Car|270|460
        Rent|900|900
        Total|1170|1360
    """)
    assert records(ready(book))[::2] == [
        ("Car", None, "Jan", 140),
        ("Car", "Fuel", "Jan", 130),
        ("Rent", None, "Jan", 900),
    ]


def test_a_section_without_indents_ends_at_its_total():
    rows = "*Debts\nBank|50|55\nBills|21|23\nTotal debts|71|78\nCapital|10|12\nTotal|81|90"
    table = ready(workbook(f"*Item|*2023|*2024\n{rows}"))
    assert [row[:2] for row in records(table)[::2]] == [
        ("Debts", "Bank"),
        ("Debts", "Bills"),
        (None, "Capital"),
    ]


@pytest.mark.parametrize("action", [Decision.NOT_TOTAL_ROW, Decision.KEEP_ROW])
def test_a_person_says_that_a_row_is_no_total(action):
    assert details(CROSS, at_row(action, 8))[-1] == "Grand Total"


def test_a_person_says_that_a_row_or_column_is_a_total():
    data = "Shop,Cash,Card,Both\nQuay,1,2,9\nMill,3,4,9\nRest,9,9,9\n"
    said = (at_row(Decision.TOTAL_ROW, 4), Correction(Decision.TOTAL_COLUMN, 0, 0, 3))
    assert records(only(data, *said, leave_out_totals=True)) == [("Quay", 1, 2), ("Mill", 3, 4)]


def test_a_person_says_that_a_column_is_no_total():
    said = Correction(Decision.NOT_TOTAL_COLUMN, 0, 0, 4)
    assert {row[2] for row in records(ready(CROSS, said))} == {"Jan", "Feb", "Total"}


def test_a_long_table_has_its_totals_found_too():
    rows = [f"Item {n},{n * 37 % 101},{n * 53 % 89}" for n in range(600)]
    sums = [sum(int(row.split(",")[at]) for row in rows) for at in (1, 2)]
    table = only("\n".join(["Item,Cash,Card", *rows, "Total,{},{}".format(*sums)]))
    assert [(one.cell, len(one.parts), one.agrees) for one in table.sums] == [
        ("B602", 600, True),
        ("C602", 600, True),
    ]


def test_a_percentage_does_not_hide_in_a_sum():
    rows = "Sales,12000,11250,750,93.8%\nIT,8000,9100,-1100,113.8%\nHR,4500,4100,400,91.1%\n"
    table = only(f"Team,Budget,Actual,Variance,% used\n{rows}", leave_out_totals=True, unpivot=True)
    assert set(column_of(table, 1)) == {"Budget", "Actual"}


def test_a_deposit_and_a_sum_carried_forward_are_no_items():
    assert details(f"{INVOICE},,Paid,-300\n,,Balance due,687.30\n") == ["Lamp", "Toner"]
    data = "Item,Cost\nPens,20.5\nPost,4.2\nCarried forward,24.7\nTea,9.9\nTotal,34.6\n"
    assert records(ready(data)) == [("Pens", 20.5), ("Post", 4.2), ("Tea", 9.9)]


def test_a_last_row_called_total_is_one_in_hours_and_minutes_too():
    assert details("Name,Hours\nAnn,7:30\nBo,12:15\nTotal,19:45\n") == ["Ann", "Bo"]


def test_a_rough_fit_of_small_numbers_in_one_column_is_no_total():
    assert len(details("Text,Amount\nTotal refund,50\nPaper,20\nPens,31\nInk,12\nTea,9\n")) == 5


def test_the_grand_total_gives_away_subtotals_that_lost_their_indents():
    rows = "East,600\nApples,100\nPears,200\nPlums,300\nWest,700\nApples,300\nPears,400\n"
    assert records(ready(f"Row Labels,Sales\n{rows}Grand Total,1300\n")) == [
        ("East", "Apples", 100),
        ("East", "Pears", 200),
        ("East", "Plums", 300),
        ("West", "Apples", 300),
        ("West", "Pears", 400),
    ]


def test_a_quarter_after_its_months_is_a_total_however_small_the_numbers():
    data = "Name,Jan,Feb,Mar,Q1,Apr,May,Jun,Q2\nAnn,1,0,2,3,1,1,0,2\nBo,0,1,1,2,2,0,1,3\n"
    assert column_of(ready(data), 1)[:7] == ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jan"]


def test_each_measure_may_have_a_total_which_is_no_parent():
    rows = "North,Units,12,15\n,Revenue,1200,1530\nSouth,Units,7,9\n,Revenue,710,905\n"
    totals = "Total Units,,19,24\nTotal Revenue,,1910,2435\n"
    table = ready(f"Region,Measure,Jan,Feb\n{rows}{totals}")
    assert table.names == ["Region", "Month", "Units", "Revenue"]
    assert records(table)[:2] == [("North", "Jan", 12, 1200), ("North", "Feb", 15, 1530)]
    assert (
        table.check.sentence == "“Units” adds up to 43 and “Revenue” to 4,345, as the totals say."
    )


def test_hours_and_minutes_are_added_up():
    rows = "Name,Mon,Tue,Total\nAnn,7:30,8:00,15:30\nBo,8:15,7:50,16:05\n"
    table = ready(f"{rows}Total,15:45,15:50,31:35\n")
    assert column_of(table, 2) == ["7:30", "8:00", "8:15", "7:50"]
    assert [one.stated for one in table.sums if one.cell == "D4"] == [31 * 60 + 35] * 2


def test_a_payee_called_total_stays():
    rows = "2024-01-03,Bakery,12.50\n2024-01-06,Total Fitness,39.00\n2024-01-09,Total,61.10\n"
    table = ready(f"Date,Payee,Amount\n{rows}2024-01-10,Pharmacy,8.30\n")
    assert column_of(table, 1) == ["Bakery", "Total Fitness", "Total", "Pharmacy"]


def test_a_total_of_sections_adds_no_empty_level():
    sheet = workbook("""
        *Account|*2024|*2023
        *Assets
        >Cash|510|420
        >Stock|390|330
        *Total assets|900|750
        *Liabilities
        >Loans|310|290
        >Creditors|140|110
        *Total liabilities|450|400
        *Equity
        >Capital|200|210
        >Reserves|250|140
        *Total equity|450|350
        *Total liabilities and equity|900|750
    """)
    assert records(ready(sheet))[-3:] == [
        ("Equity", "Capital", 2023, 210),
        ("Equity", "Reserves", 2024, 250),
        ("Equity", "Reserves", 2023, 140),
    ]


def test_columns_of_another_kind_than_the_periods_stay_as_labels():
    budget = "Item,Jan,Feb,Mar,Total,Last year\nTea,110,215,37,362,340\nJam,17,29,301,347,355\n"
    assert ready(budget).names == ["Item", "Last year", "Month", "Value"]
    roster = "Name,2024-03-01,2024-03-02,Hours\nAnn,Early,Late,24\nBo,Late,Night,26\n"
    assert only(roster, unpivot=True).names == ["Name", "Hours", "Date", "Value"]


def test_remarks_with_a_few_figures_are_not_unpivoted():
    rows = "Dawn,60,10,Live\nNoon,35,58,1976 (UK)\nDusk,73,12,Reissued\nNight,9,41,1979 (US)\n"
    assert only(f"Title,UK,US,Remarks\n{rows}", unpivot=True).names[:2] == ["Title", "Remarks"]


def test_two_variances_may_share_their_actual():
    rows = "Quay,4120,3900,3555,220,565\nMill,2875,3010,2790,-135,85\nFord,990,875,1201,115,-211\n"
    table = only(f"Shop,Actual,Plan,Last year,Variance to plan,Change on year\n{rows}")
    assert {one.cell for one in table.sums} >= {"E2", "F2"}


def test_a_first_column_that_a_total_takes_in_holds_values():
    table = only("Volume,Losses,Total\n50,0.56,50.56\n100,1.13,101.13\n98,1.11,99.11\n")
    assert [one.parts for one in table.sums] == [("A2", "B2"), ("A3", "B3"), ("A4", "B4")]


def test_subtotals_without_a_label_are_found_under_a_result_that_takes_in_their_parts():
    sheet = workbook("""
        *Item|*2024|*2023
        >Wages|-1922|-1941
        >Power|-142|-115
        |-2064|-2056
        >Rates|3941|3723
        >Fees|1018|564
        |4959|4287
        Net cash|2895|2231
    """)
    assert details(sheet) == ["Wages", "Power", "Rates", "Fees"]


@pytest.mark.parametrize("name", ["Shampoo Total Care 12ml", "Sum Fresh powder", ""])
def test_a_product_priced_like_its_neighbour_is_no_total(name):
    goods = zip(
        ["Soap", "Brush", "Comb", "Towel", "Sponge", "Razor", "Lotion", "Gel"],
        (31, 47, 12, 95, 18, 77, 64, 29),
        strict=True,
    )
    lines = [f"{one},{price}.75" for one, price in goods]
    lines.insert(4, f"{name},95.75")
    table = only("Product,Price\n" + "\n".join(lines), leave_out_totals=True)
    assert table.shape[0] == 9


def test_an_empty_total_goes_with_the_others():
    groups = {"Bank": (861, 154), "Reserves": (), "Rent": (348, 803, 77)}
    lines = ["Account,Text,Amount"]
    for name, amounts in groups.items():
        lines += [
            f"{name},,",
            *(f",Entry,{one}" for one in amounts),
            f"Total for {name},,{sum(amounts) or ''}",
        ]
    table = only("\n".join(lines), leave_out_totals=True)
    assert not any("Total" in str(value) for row in table.rows() for value in row)


@pytest.mark.filterwarnings("error")
def test_a_table_whose_only_row_is_said_to_be_a_total_has_nothing_to_fill_down():
    table = only("Region,Shop,Item,Sales\nNorth,Quay,Tea,41\n", at_row(Decision.TOTAL_ROW, 2))
    assert not list(FillDown.propose(table.untyped))
