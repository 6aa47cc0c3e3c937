"""Small untidy tables, each with the finished one that at most three suggestions must reach."""

import csv
import io

import pytest
import xlsxwriter

from core import combine_tables, read_tables
from core.cli import main


def rows_of(text):
    return [[cell.strip() for cell in line.split("|")] for line in text.strip("\n").split("\n")]


def workbook(*sheets, fills=()):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_numbers": True}) as book:
        for text in sheets:
            sheet = book.add_worksheet()
            for row, cells in enumerate(rows_of(text)):
                sheet.write_row(row, 0, [cell.replace("\\", "\n") for cell in cells])
            for row, column, value, colour in fills:
                sheet.write(row, column, value, book.add_format({"bg_color": colour}))
    return file.getvalue()


def as_csv(text):
    file = io.StringIO()
    csv.writer(file).writerows([c.replace("\\", "\n") for c in row] for row in rows_of(text))
    return file.getvalue().encode()


def shown(table):
    return [table.names, *map(table.untyped.sheet.shown, table.untyped.ids)]


def reached(table, steps=3):
    yield table
    for one in table.suggestions if steps else ():
        yield from reached(one.table, steps - 1)


FIRST = {  # the first suggestion gives it
    "pairs": (
        "Order|Item1|Qty1|Item2|Qty2|Item3|Qty3\nA7|Tea|2|Jam|1||\nB2|Oats|5||||"
        "\nC9|Jam|4|Tea|3|Rye|8",
        "Order|Item number|Item|Qty\nA7|1|Tea|2\nA7|2|Jam|1\nB2|1|Oats|5\nC9|1|Jam|4"
        "\nC9|2|Tea|3\nC9|3|Rye|8",
    ),
    "pairs with equal names": (
        "Pupil|Subject|Mark|Subject|Mark\nIvo|Latin|71|Music|64\nUna|Art|58|Latin|90",
        "Pupil|Subject number|Subject|Mark\nIvo|1|Latin|71\nIvo|2|Music|64\nUna|1|Art|58"
        "\nUna|2|Latin|90",
    ),
    "numbers inside names": (
        "Family|Child 1 name|Child 1 age|Child 2 name|Child 2 age\nVoss|Ida|9|Max|4\nOrr|Tom|12||",
        "Family|Child|name|age\nVoss|Child 1|Ida|9\nVoss|Child 2|Max|4\nOrr|Child 1|Tom|12",
    ),
    "measures by year": (
        "Farm|Yield 2023|Rain 2023|Yield 2024|Rain 2024\nHolt|7.1|640|6.4|810\nLea|8.2|590|7.7|705",
        "Farm|Year|Yield|Rain\nHolt|2023|7.1|640\nHolt|2024|6.4|810\nLea|2023|8.2|590"
        "\nLea|2024|7.7|705",
    ),
    "a rota": (
        "Ward|Mon|Tue|Wed\nEast|Ivo||Una\nWest||Una|Eli",
        "Ward|Day|Value\nEast|Mon|Ivo\nEast|Wed|Una\nWest|Tue|Una\nWest|Wed|Eli",
    ),
    "a list": (
        "Film|Genres\nKite|Drama; War\nEmber|Comedy\nTide|War; Comedy; Crime",
        "Film|Genres\nKite|Drama\nKite|War\nEmber|Comedy\nTide|War\nTide|Comedy\nTide|Crime",
    ),
    "lists in step, line by line": (
        "Bill|Goods|Count\nB1|Tea\\Jam|2\\5\nB2|Rye|7\nB3|Jam\\Rye\\Tea|1\\3\\4",
        "Bill|Goods|Count\nB1|Tea|2\nB1|Jam|5\nB2|Rye|7\nB3|Jam|1\nB3|Rye|3\nB3|Tea|4",
    ),
    "a header of two things": (
        "Town / Trade|Staff\nLeek / Baker|3\nYork / Smith|8\nLeek / Smith|2",
        "Town|Trade|Staff\nLeek|Baker|3\nYork|Smith|8\nLeek|Smith|2",
    ),
    "a route": (
        "Route|Fare\nLeek to York|9\nBath to Ely|14\nYork to Bath|21",
        "From|To|Fare\nLeek|York|9\nBath|Ely|14\nYork|Bath|21",
    ),
    "labels in a text": (
        "No|Details\n1|Size: L Colour: deep red\n2|Size: XS Colour: blue\n3|Colour: sand",
        "No|Size|Colour\n1|L|deep red\n2|XS|blue\n3||sand",
    ),
    "names and values": (
        "Pump|Property|Reading\nP1|Maker|Orbit\nP1|Flow|410\nP2|Maker|Vale\nP2|Flow|95\nP3|Flow|60",
        "Pump|Maker|Flow\nP1|Orbit|410\nP2|Vale|95\nP3||60",
    ),
    "labels that come round": (
        "Title|Kite\nYear|1994\nPages|210\nTitle|Ember\nPages|96\nTitle|Tide\nYear|2011\nPages|340",
        "Title|Year|Pages\nKite|1994|210\nEmber||96\nTide|2011|340",
    ),
    "every third row": (
        "Ida Voss\nida@mail.test\n31\nMax Orr\nmax@mail.test\n45\nUna Bell\nub@mail.test\n28",
        "Line 1|Email|Line 3\nIda Voss|ida@mail.test|31\nMax Orr|max@mail.test|45"
        "\nUna Bell|ub@mail.test|28",
    ),
    "on its side": (
        "Model|Kite|Lark|Wren\nWatts|900|1200|750\nMaker|Orbit|Vale|Orbit"
        "\nLaunched|2021-03-01|2022-06-15|2024-01-09",
        "Model|Watts|Maker|Launched\nKite|900|Orbit|2021-03-01\nLark|1200|Vale|2022-06-15"
        "\nWren|750|Orbit|2024-01-09",
    ),
    "typed once": (
        "Hall|Talk|Speaker\nEast|Bees|Ivo\n|Moss|Una\nWest|Tides|Eli\n|Kelp|Ivo",
        "Hall|Talk|Speaker\nEast|Bees|Ivo\nEast|Moss|Una\nWest|Tides|Eli\nWest|Kelp|Ivo",
    ),
    "named below": (
        "Van|Stop|Parcels\n|Leek|4\n|York|9\nBlue|Ely|2\n|Bath|7\nRed|Deal|1",
        "Van|Stop|Parcels\nBlue|Leek|4\nBlue|York|9\nBlue|Ely|2\nRed|Bath|7\nRed|Deal|1",
    ),
    "wrapped": (
        "Date|Text|Paid\n2025-05-03|Rent for|400\n|the yard|\n2025-05-04|Seed|35"
        "\n2025-05-09|Repair of|80\n|the gate|\n2025-05-11|Oil|12",
        "Date|Text|Paid\n2025-05-03|Rent for the yard|400\n2025-05-04|Seed|35"
        "\n2025-05-09|Repair of the gate|80\n2025-05-11|Oil|12",
    ),
    "copies": (
        "Ticket|Holder\nT1|Ivo\nT2|Una\nT2|Una\nT3|Ivo",
        "Ticket|Holder\nT1|Ivo\nT2|Una\nT3|Ivo",
    ),
    "footnotes": (
        "Port|Ships\nHull*|12\nDeal|7\nLeith†|31\nArea in m²|4",
        "Port|Port note|Ships\nHull|*|12\nDeal||7\nLeith|†|31\nArea in m²||4",
    ),
    "slips": (
        "Sale|Fruit\n1|Cherry\n2|Cherry\n3|Chery\n4|Lemon\n5|cherry\n6|Cherry",
        "Sale|Fruit\n1|Cherry\n2|Cherry\n3|Cherry\n4|Lemon\n5|Cherry\n6|Cherry",
    ),
    "a date in parts": (
        "Day|Month|Year|Guest\n3|May|2025|Ivo\n14|June|2025|Una",
        "Date|Guest\n3 May 2025|Ivo\n14 June 2025|Una",
    ),
}
LATER = {
    "days as headings": (
        "Task|Hours\n2025-05-03|\nWeeding|2\nMowing|3\n2025-05-04|\nPruning|4\nWeeding|1",
        "Section|Task|Hours\n2025-05-03|Weeding|2\n2025-05-03|Mowing|3\n2025-05-04|Pruning|4"
        "\n2025-05-04|Weeding|1",
    ),
    "settings in a text": (
        "No|Spec\n1|size=L;colour=red\n2|size=XS;colour=blue\n3|size=M;colour=red",
        "No|size|colour\n1|L|red\n2|XS|blue\n3|M|red",
    ),
    "a code before a name": (
        "Account|Sum\n4010 Office rent|40\n4200 Post|12\n6100 Fuel and oil|77",
        "Account|Account name|Sum\n4010|Office rent|40\n4200|Post|12\n6100|Fuel and oil|77",
    ),
    "sizes": (
        "Tray|Size\nSmall|20x15\nDeep|30x22\nWide|45x31",
        "Tray|Size|Size 2\nSmall|20|15\nDeep|30|22\nWide|45|31",
    ),
    "a head row for each buyer": (
        "Buyer|Town|Item|Qty\nIda|Ely||\n||Tea|2\n||Jam|5\nMax|Deal||\n||Rye|7\n||Tea|1",
        "Buyer|Town|Item|Qty\nIda|Ely|Tea|2\nIda|Ely|Jam|5\nMax|Deal|Rye|7\nMax|Deal|Tea|1",
    ),
    "two lines under one": (
        "Tool|Price\nSaw|80\nK551|2024-02-14\nAxe|17\nK560|2024-03-14\nHoe|54\nK569|2024-04-14",
        "Tool|Price|Tool 2|Price 2\nSaw|80|K551|2024-02-14\nAxe|17|K560|2024-03-14"
        "\nHoe|54|K569|2024-04-14",
    ),
    "two things in each name": (
        "Week|North_Tea|North_Jam|South_Tea|South_Jam\nW1|4|9|7|3\nW2|6|2|8|5",
        "Week|Category|Category 2|Value\nW1|North|Tea|4\nW1|North|Jam|9\nW1|South|Tea|7"
        "\nW1|South|Jam|3"
        "\nW2|North|Tea|6\nW2|North|Jam|2\nW2|South|Tea|8\nW2|South|Jam|5",
    ),
    "a list of pairs": (
        "Bill|Goods\nB1|Tea: 2, Jam: 5\nB2|Rye: 7\nB3|Jam: 1, Rye: 3, Tea: 4",
        "Bill|Goods|Goods 2\nB1|Tea|2\nB1|Jam|5\nB2|Rye|7\nB3|Jam|1\nB3|Rye|3\nB3|Tea|4",
    ),
    "remarks among dates": (
        "Date|Guests\n2025-05-03|4\n2025-05-04|9\nclosed for repairs|0\n2025-05-09|2\n2025-05-10|6",
        "Date|Guests\n2025-05-03|4\n2025-05-04|9\n2025-05-09|2\n2025-05-10|6",
    ),
    "a code in brackets": (
        "Buyer|Sum\nIda Voss (C17)|40\nMax Orr (C204)|12\nUna Bell (C9)|77",
        "Buyer|Buyer 2|Sum\nIda Voss|C17|40\nMax Orr|C204|12\nUna Bell|C9|77",
    ),
    "ticks": (
        "Member|Chess|Choir|Darts|Judo\nIvo|x||x|\nUna||x||\nEli|x|x||x",
        "Member|Category|Value\nIvo|Chess|x\nIvo|Darts|x\nUna|Choir|x\nEli|Chess|x"
        "\nEli|Choir|x\nEli|Judo|x",
    ),
    "three shops": (
        "Product|Leek|York|Bath\nTea|14|9|22\nJam|3|41|8\nRye|17|6|30",
        "Product|Category|Value\nTea|Leek|14\nTea|York|9\nTea|Bath|22\nJam|Leek|3\nJam|York|41"
        "\nJam|Bath|8\nRye|Leek|17\nRye|York|6\nRye|Bath|30",
    ),
}
FINISHED = [
    "Nurse|Base\nIda|North - Room 1\nMax|North - Room 2\nUna|North - Room 6",
    "Date|Item|Qty|Price|Amount\n2025-01-02|Tea|2|3.5|7\n2025-01-03|Jam|4|2.25|9"
    "\n2025-01-03|Rye|3|4|12",
    "Box|Length|Width|Height\nS|20|15|10\nM|30|22|18\nL|45|31|25",
    "Code|Name|Born\nT-410|Ida Voss|May 3, 1990\nT-411|Max Orr|June 14, 1985"
    "\nT-502|Una Bell|May 9, 2001",
    "Part|Description|Stock\nP1|Bolt, zinc plated, for outdoor use|4\nP2|Pipe 3/4 inch|9"
    "\nP3|Nut, brass|2",
    "Shop|Month|Sales\nLeek|Jan|4\nLeek|Feb|9\nYork|Jan|7\nYork|Feb|3",
    "Name|Phone|Note\nIda|555 0101|on leave\nMax||\nUna|555 0144|",
]


@pytest.mark.parametrize("saved", [workbook, as_csv])
@pytest.mark.parametrize("case", FIRST)
def test_the_first_suggestion_is_the_finished_table(case, saved):
    untidy, tidy = FIRST[case]
    first = read_tables(saved(untidy))[0].suggestions[0]
    assert shown(first.table) == rows_of(tidy)
    assert [first.preview.names, *map(first.preview.sheet.shown, first.preview.ids[:6])] == rows_of(
        tidy
    )[:7]


@pytest.mark.parametrize("case", LATER)
def test_a_few_suggestions_lead_to_the_finished_table(case):
    untidy, tidy = LATER[case]
    assert rows_of(tidy) in map(shown, reached(read_tables(workbook(untidy))[0]))


@pytest.mark.parametrize("text", FINISHED)
def test_a_finished_list_gets_none(text):
    assert read_tables(workbook(text))[0].suggestions == []


def test_a_large_table_is_judged_by_its_top_and_changed_throughout():
    tags = ["b", "a\\b", "b\\c"]
    lines = [f"{n}|{'Ketle' if n == 9000 else 'Kettle'}|{tags[n % 3]}" for n in range(9001)]
    (table,) = read_tables(as_csv("\n".join(["No|Product|Tags", *lines])))
    split, fix = table.suggestions
    assert list(map(split.preview.sheet.shown, split.preview.ids[1:3])) == [
        ["1", "Kettle", "a"],
        ["1", "Kettle", "b"],
    ]
    assert split.table.shape == (15_001, 3)
    assert fix.label == "Change “Ketle” to “Kettle”"
    assert fix.table.rows()[-1][1] == "Kettle"


def test_a_fill_is_offered_in_the_legends_words():
    text = "Day|Litres\nMon|40\nTue|\nWed|38\nThu|41\n\n\n|Estimated"
    fills = [(2, 1, 55, "#FFFF00"), (7, 0, None, "#FFFF00"), (4, 1, 41, "#99CCFF")]
    (offer,) = read_tables(workbook(text, fills=fills))[0].suggestions
    assert [row[-1] for row in shown(offer.table)] == ["Colour", "", "Estimated", "", "Blue"]
    assert not offer.table.suggestions


@pytest.mark.parametrize(
    "text",
    [
        "Sack|Weight\nOats|12 kg\nRye|7 kg\nSpelt|31 kg\nMillet|9 kg\nCorn|5 kg\nRice|4oo",
        "Account|Amount\nIncome|\nFees|410\nSales|19\nShop|233\nWeb|157\nTotal for Sales|409\n"
        "Grants|75\nTotal for Income|894\nCosts|\nRent|320\nPost|41\nTotal for Costs|361",
    ],
)
def test_what_has_been_taken_is_not_offered_again(text):
    offer, *_ = read_tables(as_csv(text))[0].suggestions
    assert offer.label not in [one.label for one in offer.table.suggestions]


def test_stripes_say_nothing():
    fills = [(row, 0, f"Bed {row}", "#EEEEEE") for row in (1, 3, 5)]
    text = "Bed|Crop\n|Kale\nBed 2|Leek\n|Peas\nBed 4|Corn\n|Dill"
    assert read_tables(workbook(text, fills=fills))[0].suggestions == []


def test_forms_become_one_row_each():
    forms = [
        f"Guest:|{a}|Room:|{b}\nNights:|{c}|Board:|Half\nCar:|No|Paid:|Yes"
        for a, b, c in ("A12", "B34")
    ]
    first = combine_tables(read_tables(workbook(*forms))).suggestions[0]
    assert shown(first.table) == rows_of(
        "Source|Guest|Room|Nights|Board|Car|Paid\nSheet1|A|1|2|Half|No|Yes"
        "\nSheet2|B|3|4|Half|No|Yes"
    )


def test_blocks_that_their_corners_name_get_a_column_for_it():
    blocks = [
        f"{town}|Plan|Actual\nRent|{n}|7\nFuel|4|{n}" for n, town in enumerate(["Leek", "Ely"])
    ]
    first = combine_tables(read_tables(workbook(*blocks))).suggestions[0]
    assert [row[1:3] for row in shown(first.table)] == rows_of(
        "Group|Item\nLeek|Rent\nLeek|Fuel\nEly|Rent\nEly|Fuel"
    )


@pytest.mark.parametrize("case", FIRST)
def test_a_recipe_does_the_same_again(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.xlsx").write_bytes(workbook(FIRST[case][0]))
    assert not main(["convert", "in.xlsx", "--take", "1", "--save-recipe", "r.json", "-o", "a.csv"])
    assert not main(["convert", "in.xlsx", "--recipe", "r.json", "-o", "b.csv"])
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()


def test_a_slip_that_comes_again_is_still_found():
    lines = [f"{n}|{'Ketle' if n in (0, 5) else 'Kettle'}" for n in range(30)]
    (fix,) = read_tables(as_csv("\n".join(["No|Product", *lines])))[0].suggestions
    assert {row[1] for row in fix.table.rows()} == {"Kettle"}


def test_a_lone_letter_is_a_slip_beside_other_slips():
    counts = ["40", "12", "3oo", "O", "75", "18", "90"]
    lines = [f"Part {n}|{count}" for n, count in enumerate(counts)]
    fix = read_tables(workbook("\n".join(["Part|Stock", *lines])))[0].suggestions[0]
    assert fix.table.to_arrow()["Stock"].to_pylist() == [40, 12, 300, 0, 75, 18, 90]


def test_blocks_of_labels_and_values_become_one_row_each():
    people = ["Ida|Ely|31", "Max|Deal|45", "Una|Leek|28"]
    blocks = "\n\n".join("Name|{}\nTown|{}\nAge|{}".format(*one.split("|")) for one in people)
    first = combine_tables(read_tables(workbook(blocks))).suggestions[0]
    assert [row[1:] for row in shown(first.table)] == rows_of(
        "Name|Town|Age\nIda|Ely|31\nMax|Deal|45\nUna|Leek|28"
    )


def test_no_suggested_unpivot_puts_a_column_of_totals_among_its_parts():
    text = "Trade,Firms,Staff men,Staff women,Staff total,Wages\n"
    rows = [
        ("Farming", 31, 412, 187, 9150),
        ("Mining", 7, 958, 64, 31200),
        ("Retail", 240, 1311, 2096, 47800),
    ]
    text += "".join(f"{a},{b},{c},{d},{c + d},{e}\n" for a, b, c, d, e in rows)
    first = read_tables(text.encode())[0].suggestions[0]
    assert first.label == "One row for each of Staff men and Staff women"
    assert sum(first.table.to_arrow()["Value"].to_pylist()) == 599 + 1022 + 3407
