"""Whole jobs, from the drop to the values in the file, each in five clicks at most."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser import job_files
from tests.browser.hands import (
    CLUBS,
    button,
    cell,
    downloaded,
    drop,
    excel_rows,
    give,
    opened,
    settle,
    upload,
)

MOST_CLICKS = 5


@pytest.fixture
def job(page, tmp_path):
    """Drops the files, presses these buttons and then the green one, and gives the file's rows."""

    def do(files, *buttons):
        assert len(buttons) < MOST_CLICKS
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        settle(page)
        drop(page, [tmp_path / name for name in files])
        opened(page)
        for name in buttons:
            button(page, name).first.click()
            expect(button(page, name)).to_have_count(0)
            settle(page)
        header, *rows = excel_rows(page)
        return [dict(zip(header, row, strict=True)) for row in rows]

    return do


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_twenty_invoices_become_one_list_of_their_lines(job):
    files, wanted = job_files.invoices(20)
    rows = job(files, "Bill to as columns", "Make it ready for a pivot table")
    assert columns(rows, "Invoice no", "Date", "Bill to", "Item", "Amount") == wanted


def test_twelve_months_become_one_table(job, page):
    files, wanted = job_files.months()
    rows = job(files, "Add Month as a column", "Make it ready for a pivot table")
    assert columns(rows, "Month", "Qty", "Amount", "Discount") == wanted
    expect(page.get_by_text("the totals of the 12 tables")).to_be_visible()


def test_three_sheets_become_one_long_table_with_their_region(job):
    files, wanted = job_files.statistics()
    rows = job(files, "Make it ready for a pivot table", "Add Region as a column")
    names = ("Region", "Means level 2", "Means level 3", "Year", "Category", "Value")
    assert columns(rows, *names) == wanted


def test_the_list_of_tables_stays_open_while_they_are_unticked(page):
    upload(page, {f"{n}.csv": f"Item,Count\nTea,{n}\nJam,{n + 500}\n" for n in range(3)})
    button(page, "3 of 3 tables").click()
    for left in (2, 1):
        page.locator(".st-key-ticks").get_by_text(f"{left}.csv").click()
        expect(button(page, f"{left} of 3 tables")).to_be_visible()
        settle(page)
    assert excel_rows(page)[1:] == [("0.csv", "Tea", 0), ("0.csv", "Jam", 500)]


def test_a_wiki_table_gives_numbers_to_chart(job):
    rows = job({"towers.html": job_files.WIKI.encode()}, "Read 4 columns as numbers")
    numbers = [[one for one in row.values() if isinstance(one, int | float)] for row in rows]
    assert {310, 41.5, 1.4, 1_200_000_000, 1_204_000} <= set(numbers[0])
    assert {244, 30.2, 0.8, 850_000_000, 86_100} <= set(numbers[1])


def test_two_hundred_files_combine_with_progress_shown(page):
    page.evaluate(
        """new MutationObserver(() => {
            globalThis.said += document.querySelector(".st-key-progress")?.innerText;
        }).observe(document.body, {subtree: true, childList: true, characterData: true})"""
    )
    upload(page, {f"{n}.csv": f"Item,Count\nTea,{n}\nJam,{n + 500}\n" for n in range(200)})
    rows = excel_rows(page)[1:]
    assert [row[-1] for row in rows] == [n + more for n in range(200) for more in (0, 500)]
    assert ".csv" in page.evaluate("globalThis.said")


def test_the_same_workbook_comes_back_unmerged(page):
    def dress(sheet):
        for merged in ("A1:C1", "A3:A4", "C3:C4"):
            sheet.merge_cells(merged)

    rows = [["Clubs this term"], ["Day", "Club", "Fee"], ["Monday", "Chess", 12], [None, "Art"]]
    rows += [["Friday", "Choir", 30], ["Total", None, "=SUM(C3:C5)"]]
    upload(page, {"clubs.xlsx": job_files.workbook({"Autumn": rows, "Spring": rows}, dress)})
    button(page, "Other formats").click()
    button(page, "Same workbook, unmerged").click()
    dialog = page.get_by_role("dialog", name="Same workbook, unmerged")
    expect(dialog).to_contain_text("SUM(C3:C5)")
    dialog.get_by_role("combobox").press("Backspace")
    expect(dialog.get_by_text("Spring (3")).to_have_count(0)
    dialog.get_by_text("Same workbook, unmerged").click()
    dialog.get_by_text("Leave titles and notes merged").click()
    expect(dialog).to_contain_text("stays in its first cell")
    dialog.get_by_text("Fill the numbers").click()
    expect(dialog).to_contain_text("may change")
    book = openpyxl.load_workbook(io.BytesIO(downloaded(page, "Download the workbook")))
    assert [str(merged) for merged in book["Autumn"].merged_cells] == ["A1:C1"]
    assert [book["Autumn"][name].value for name in ("A4", "C4", "C6")] == [
        "Monday",
        12,
        rows[-1][2],
    ]
    assert len(book["Spring"].merged_cells.ranges) == 3


def test_the_result_is_copied_with_and_without_tls(page):
    read = """async type => (await (await held.read())[0].getType(type)).text()"""
    page.evaluate("globalThis.held = navigator.clipboard")
    upload(page, {"clubs.html": CLUBS})
    button(page, "Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate(read, "text/plain").splitlines()[2] == "Monday\tArt\t9"

    # A page that is served without TLS has no navigator.clipboard.
    page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    give(page, {"codes.csv": "Code,Item\n007,Tea\n012,=1+1\n"})
    expect(cell(page, "After", "007")).to_be_visible()
    settle(page)
    with page.expect_response("**/visit/copy"):
        button(page, "Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    html = page.evaluate(read, "text/html")
    assert "<table" in html and ">007<" in html
