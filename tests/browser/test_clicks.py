"""A click changes what the person sees, and nothing else."""

import pytest
from playwright.sync_api import expect

from tests.browser import job_files
from tests.browser.hands import button, cell, choose, downloaded, excel_rows, give, settle, upload

FRUIT = """Region,Product,Jan,Feb,Total
North,Apples,120,135,255
,Pears,80,95,175
North Total,,200,230,430
South,Apples,210,190,400
,Figs,66,72,138
South Total,,276,262,538
"""
STAFF = """Department,Name,Pay
Sales,Ann Lee,310
,Bo Kim,280
Stores,Cy Fox,255
,Ed Poe,240
,Di Ray,262
Works,Flo Day,301
,Gus Orr,299
"""
ACCOUNTS = """Account,Text,Amount
4000 - Sales,Tea,31
,Jam,47
5000 - Rent,May,112
,June,118
"""


def step(page, said):
    expect(page.locator(".st-key-steps").get_by_text(said)).to_be_visible()
    settle(page)


def ready(page, text):
    upload(page, {"report.csv": text})
    button(page, "Make it ready for a pivot table").click()
    step(page, "Your steps")


def test_a_filled_label_is_replaced_and_one_unpivoted_row_is_left_out(page):
    ready(page, FRUIT)
    choose(page, cell(page, "After", "North").nth(2), "Replace it throughout", "Northern")
    step(page, "Replaced “North”")
    choose(page, cell(page, "After", "95"), "Leave out this row")
    step(page, "Left out 1 row")
    rows = excel_rows(page)[1:]
    assert [row[0] for row in rows] == ["Northern"] * 3 + ["South"] * 4
    assert [row[-1] for row in rows] == [120, 135, 80, 210, 190, 66, 72]


@pytest.mark.parametrize(
    ("label", "typed", "said", "departments"),
    [
        ("Leave out all rows like", None, "Left out 3 rows", "Sales Sales Works Works"),
        ("Change this value", "Yard", "in one cell", "Sales Sales Stores Yard Stores Works Works"),
    ],
)
def test_a_click_on_a_filled_label_means_what_it_says(page, label, typed, said, departments):
    ready(page, STAFF)
    choose(page, cell(page, "After", "Stores").nth(1), label, typed)
    step(page, said)
    assert [row[0] for row in excel_rows(page)[1:]] == departments.split()


def test_a_filled_column_is_split_in_every_row(page):
    ready(page, ACCOUNTS)
    choose(page, cell(page, "After", "Account"), "Split this column", " - ")
    step(page, "into 2 columns")
    assert [(str(row[0]), row[1]) for row in excel_rows(page)[1:]] == [
        *[("4000", "Sales")] * 2,
        *[("5000", "Rent")] * 2,
    ]


@pytest.mark.parametrize("side", ["Before", "After"])
def test_one_of_two_lists_side_by_side_loses_only_the_row_clicked(page, side):
    upload(
        page, {"lockers.csv": "Locker,Name,Locker,Name\n1,Ada,4,Dov\n2,Ben,5,Elin\n3,Cai,6,Fay\n"}
    )
    choose(page, cell(page, side, "Elin"), "Leave out this row")
    step(page, "Left out 1 row")
    assert [row[1] for row in excel_rows(page)[1:]] == ["Ada", "Ben", "Cai", "Dov", "Fay"]


def test_what_would_do_nothing_says_why_and_is_not_listed(page):
    upload(page, {"staff.csv": STAFF})
    choose(page, cell(page, "After", "Name"), "Read as")
    page.get_by_role("dialog").get_by_role("button", name="number", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("nothing in “Name” can be read as a number")
    settle(page)
    button(page, "Not right?").click()
    page.get_by_label("Table range").fill("Z50:Z60")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("There is nothing in Z50:Z60")
    expect(button(page, "✕")).to_have_count(0)


def test_a_recipes_split_gives_the_same_columns_and_asks_about_a_longer_name(page):
    upload(page, {"may.csv": "Name,Pay\nAnn Lee,31\nBo Kim,28\n"})
    choose(page, cell(page, "After", "Name"), "Split this column", " ")
    step(page, "into 2 columns")
    button(page, "Recipe").click()
    recipe = downloaded(page, "Save recipe")
    give(page, {"june.csv": "Name,Pay\nMary Jo Day,40\nBo Kim,29\n", "may.recipe.json": recipe})
    expect(page.locator(".doubt")).to_contain_text("more parts in “Mary Jo Day”")
    settle(page)
    assert excel_rows(page)[1] == ("Mary", "Jo Day", 40)


def test_a_misspelt_value_is_mended_from_the_list_of_values(page):
    goods = ["Kettle"] * 4 + ["Toaster"] * 4 + ["Ketle"]
    upload(
        page,
        {"a.csv": "Goods,Sold\n" + "".join(f"{one},{n * 7 + 3}\n" for n, one in enumerate(goods))},
    )
    choose(page, cell(page, "After", "Goods"), "Filter or edit its values")
    button(page, "Change it").click()
    step(page, "Replaced “Ketle” with “Kettle”")
    assert excel_rows(page)[-1][0] == "Kettle"


def test_a_long_table_is_searched(page):
    upload(page, {"a.csv": "Item,Count\n" + "".join(f"Part {n},{n * n}\n" for n in range(900))})
    page.get_by_label("Find in After").fill("part 777")
    page.keyboard.press("Enter")
    expect(cell(page, "After", "Part 777")).to_be_in_viewport()
    expect(page.get_by_text("1 of 1", exact=True)).to_be_visible()


def test_closing_and_reopening_the_list_of_tables_at_once_keeps_the_ticks(page):
    sheets = {
        f"List {n}": [[f"Name {n}", f"Kind {n}{n}"], ["Tea", n], ["Jam", 9]] for n in range(5)
    }
    upload(page, {"five.xlsx": job_files.workbook(sheets)})
    page.get_by_text("Each on its own").click()
    button(page, "All tables").click()
    page.locator(".st-key-ticks").get_by_text("List 1").click()
    for _ in range(3):
        button(page, "All tables").dblclick(delay=60)
    page.wait_for_timeout(500)
    settle(page)
    if not page.locator(".st-key-ticks").is_visible():
        button(page, "All tables").click()
    boxes = page.locator(".st-key-ticks").get_by_role("checkbox")
    for at in range(5):
        expect(boxes.nth(at)).to_be_checked(checked=at != 1)
