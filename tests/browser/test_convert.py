import csv
import io
import json
import os
import zipfile
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

from core.limits import MAX_FILE_BYTES

STOCK = "Item,Count,Shelf\nTea,1,a\nJam,2,b\nOat,3,c\nRye,4,d\n"
CLUBS = """<table><tr><th>Day<th>Club<th>Pupils
<tr><td rowspan=2>Monday<td>Chess<td>12<tr><td>Art<td>9<tr><td>Friday<td>Choir<td>30</table>"""


def button(page, name):
    return page.get_by_role("button", name=name)


def grid(page, name):
    return page.get_by_role("grid", name=name)


def cell(page, name, text):
    return grid(page, name).get_by_text(text, exact=True)


def give(field, files):
    field.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in files.items()]
    )


def upload(page, files):
    settle(page)
    give(page.locator(".st-key-opener"), files)


def settle(page):
    expect(page.locator(".st-key-opener input")).to_be_attached()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def downloaded(page, name):
    settle(page)
    with page.expect_download() as started:
        button(page, name).first.click()
    return Path(started.value.path()).read_bytes()


def excel_rows(page, name="Download Excel"):
    return list(openpyxl.load_workbook(io.BytesIO(downloaded(page, name))).worksheets[0].values)


def copy(page, flavours):
    page.evaluate(
        """flavours => navigator.clipboard.write([new ClipboardItem(Object.fromEntries(
            Object.entries(flavours).map(([type, text]) => [type, new Blob([text], {type})])))])""",
        flavours,
    )


def test_an_upload_opens_on_its_result_with_the_download_in_view(page):
    upload(page, {"clubs.html": CLUBS})
    expect(cell(page, "After", "Choir")).to_be_in_viewport(ratio=1)
    expect(button(page, "Download Excel")).to_be_in_viewport(ratio=1)
    expect(grid(page, "Before").locator("td[rowspan='2']")).to_have_text("Monday")
    cell(page, "After", "Monday").last.hover()
    expect(grid(page, "Before").locator(".lit")).to_have_text("Monday")
    assert excel_rows(page)[:3] == [
        ("Day", "Club", "Pupils"),
        ("Monday", "Chess", 12),
        ("Monday", "Art", 9),
    ]


def test_a_paste_keeps_its_merges_and_a_bad_one_keeps_the_table(page):
    settle(page)
    copy(page, {"text/html": CLUBS, "text/plain": "Day\tClub\tPupils\nMonday\tChess\t12\nArt\t9"})
    page.keyboard.press("Control+V")
    expect(cell(page, "After", "Monday")).to_have_count(2)
    for text, said in [("https://example.org/", "web address"), ("x\t" * 6_000_000, "10 MB")]:
        copy(page, {"text/plain": text})
        page.keyboard.press("Control+V")
        expect(page.get_by_role("alert")).to_contain_text(said)
    assert excel_rows(page)[2] == ("Monday", "Art", 9)


def test_the_download_follows_a_slider(page):
    button(page, "Regional sales").click()
    expect(cell(page, "After", "2024 > Jan–Jun")).to_be_visible()
    assert "2024 > Jan–Jun" in excel_rows(page)[0]
    page.locator(".st-key-step-header button").click()
    page.get_by_role("slider", name="Rows to search for the header").press("Home")
    expect(page.get_by_text("Rows to search for the header: 1")).to_be_visible()
    assert "2024 > Jan–Jun" not in excel_rows(page)[0]
    page.locator(".st-key-reset button").click()
    expect(cell(page, "After", "2024 > Jan–Jun")).to_be_visible()
    button(page, "Other formats").click()
    rows = csv.reader(io.StringIO(downloaded(page, "CSV").decode("utf-8-sig")))
    assert "2024 > Jan–Jun" in next(rows)


def test_a_click_corrects_and_undo_takes_it_back(page):
    upload(page, {"stock.csv": STOCK})
    cell(page, "Before", "Jam").click()
    button(page, "Leave out this row").click()
    expect(page.get_by_text("Row 3 is left out")).to_be_visible()
    assert [row[0] for row in excel_rows(page)] == ["Item", "Tea", "Oat", "Rye"]
    button(page, "Undo").click()
    expect(cell(page, "After", "Jam")).to_be_visible()
    assert [row[0] for row in excel_rows(page)] == ["Item", "Tea", "Jam", "Oat", "Rye"]


def test_leaving_asks_first_while_changes_are_not_downloaded(page):
    def asks():
        settle(page)
        return page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")

    upload(page, {"stock.csv": STOCK})
    cell(page, "Before", "Jam").click()
    assert not asks()
    button(page, "Leave out this row").click()
    expect(page.get_by_text("Row 3 is left out")).to_be_visible()
    assert asks()
    excel_rows(page)
    assert not asks()


def test_the_keyboard_corrects_too(page):
    upload(page, {"stock.csv": STOCK})
    grid(page, "Before").focus()
    for key in ("ArrowRight", "ArrowUp", "Enter", "ArrowDown"):
        page.keyboard.press(key)
    page.keyboard.type("Jars\n")
    expect(cell(page, "After", "Jars")).to_be_visible()
    expect(grid(page, "Before")).to_be_focused()


def test_dragging_chooses_the_table(page):
    upload(page, {"stock.csv": STOCK})
    cell(page, "Before", "Item").drag_to(cell(page, "Before", "Jam"))
    button(page, "This is the table").click()
    expect(page.get_by_text("The table is A1:A3")).to_be_visible()
    assert excel_rows(page) == [("Item",), ("Tea",), ("Jam",)]


def test_a_recipe_is_saved_and_replayed_on_a_changed_file(page):
    upload(page, {"may.csv": STOCK})
    cell(page, "Before", "Jam").click()
    button(page, "Leave out this row").click()
    expect(page.get_by_text("Row 3 is left out")).to_be_visible()
    cell(page, "Before", "Shelf").click()
    button(page, "Leave out this column").click()
    expect(page.get_by_text("Column C is left out")).to_be_visible()
    button(page, "Recipe").click()
    recipe = downloaded(page, "Save recipe").decode()
    page.keyboard.press("Escape")

    june = "Stock in June\n\nItem,Shelf,Count\nAle,e,5\nTea,a,6\nJam,b,7\nOat,c,8\n"
    upload(page, {"june.csv": june})
    expect(cell(page, "After", "Ale")).to_be_visible()
    button(page, "Recipe").click()
    give(page.locator(".st-key-recipe-opener"), {"may.recipe.json": recipe})
    expect(page.get_by_text("Row 6 is left out")).to_be_visible()
    assert excel_rows(page) == [("Item", "Count"), ("Ale", 5), ("Tea", 6), ("Oat", 8)]


def test_several_files_are_downloaded_together_or_combined(page):
    upload(page, {"may.csv": STOCK, "scan.pdf": "%PDF-1.7\n", "june.csv": STOCK})
    expect(page.get_by_role("alert")).to_contain_text("scan.pdf")
    page.get_by_role("tab", name="Combine tables").click()
    rows = excel_rows(page, "Download combined")
    assert [row[0] for row in rows] == ["Source"] + ["may.csv"] * 4 + ["june.csv"] * 4
    button(page, "Both tables").click()
    expect(page.get_by_text("in one zip")).to_be_visible()
    archive = zipfile.ZipFile(io.BytesIO(downloaded(page, "JSON")))
    assert archive.namelist() == ["may.json", "june.json"]
    leave_out = page.get_by_role("dialog").get_by_role("combobox", name="Tables to leave out")
    leave_out.click()
    page.get_by_role("option", name="may.csv").click()
    page.get_by_role("dialog").get_by_role("combobox").blur()
    expect(page.get_by_text("in one zip")).to_be_hidden()
    assert json.loads(downloaded(page, "JSON"))["metadata"]["source"] == "june.csv"


def test_a_long_table_is_paged_and_jumps_to_its_next_change(page):
    rows = "".join(f"item{'  ' if n == 700 else ' '}{n},{n}\n" for n in range(1000))
    upload(page, {"long.csv": "Item,Count\n" + rows})
    button(page, "Next rows").last.click()
    expect(cell(page, "Before", "item 200")).to_be_in_viewport()
    page.locator(".st-key-step-clean button").click()
    button(page, "Next change").click()
    expect(grid(page, "After").locator(".changed")).to_be_in_viewport()


def test_a_file_past_the_limit_is_named_and_the_others_open(page, tmp_path):
    files = [tmp_path / name for name in ("huge.csv", "empty.csv", "stock.csv")]
    for path, text in zip(files, ["", "", STOCK], strict=True):
        path.write_text(text)
    os.truncate(files[0], MAX_FILE_BYTES + 1)
    settle(page)
    page.locator(".st-key-opener input").set_input_files(files)
    expect(page.get_by_role("alert")).to_contain_text(["larger than 200 MB", "empty.csv"])
    expect(cell(page, "After", "Jam")).to_be_visible()


def test_a_file_is_dropped_anywhere(page):
    settle(page)
    dragged = page.evaluate_handle(
        """text => {
            const dragged = new DataTransfer();
            dragged.items.add(new File([text], "stock.csv"));
            return dragged;
        }""",
        STOCK,
    )
    page.get_by_role("heading").dispatch_event("drop", {"dataTransfer": dragged})
    expect(cell(page, "After", "Jam")).to_be_visible()


def test_a_click_while_a_file_is_being_read_does_not_stop_it(page):
    upload(page, {"stock.csv": STOCK})
    expect(cell(page, "After", "Jam")).to_be_visible()
    upload(page, {"many.html": CLUBS * 300})
    page.wait_for_selector("[data-test-script-state=running]")
    page.locator(".st-key-step-header button").click()
    expect(cell(page, "After", "Choir")).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_markup_in_cells_and_names_stays_text_and_fetches_nothing(page, app_url):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    markup = "![a](trap.png) <img src=trap.png> [b](trap)"
    text = f"Item,{markup}\n{markup},01/02/2025\nJam,03/04/2025\n"
    upload(page, {f"{markup}.csv": text, f"{markup} 2.csv": text, f"{markup}.pdf": "%PDF-1.7\n"})
    expect(page.get_by_role("alert")).to_contain_text(markup)
    expect(cell(page, "After", markup)).to_have_count(2)
    for name, said in [
        ("Columns at a glance", "different values"),
        ("Where every cell went", "Nothing was set aside"),
        ("Combine tables", "from 2 tables"),
    ]:
        page.get_by_role("tab", name=name).click()
        expect(page.get_by_text(said).first).to_be_visible()
    page.locator(".st-key-take-0-0 button").click()
    expect(page.get_by_text("Your changes")).to_be_visible()
    settle(page)
    expect(page.locator("[src*=trap], [href*=trap]")).to_have_count(0)
    local = (app_url, "data:", "blob:")
    assert not [url for url in requests if "trap" in url or not url.startswith(local)]


def test_five_visitors_at_once_each_get_their_own_result(visit):
    pages = [visit() for _ in range(5)]
    for number, page in enumerate(pages):
        upload(page, {"same.csv": f"Visitor,Count\nguest {number},{number}\nother,9\n"})
    cell(pages[0], "Before", "other").click()
    button(pages[0], "Leave out this row").click()
    expect(pages[0].get_by_text("Row 3 is left out")).to_be_visible()
    for number, page in enumerate(pages):
        others = [("other", 9)] if number else []
        assert excel_rows(page)[1:] == [(f"guest {number}", number), *others]
