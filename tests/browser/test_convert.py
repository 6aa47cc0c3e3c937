import csv
import io

from playwright.sync_api import expect

from tests.browser.hands import (
    CLUBS,
    STOCK,
    button,
    cell,
    downloaded,
    excel_rows,
    grid,
    leave_out_jam,
    opened,
    paste,
    settle,
    upload,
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
    paste(page, {"text/html": CLUBS, "text/plain": "Day\tClub\tPupils\nMonday\tChess\t12\nArt\t9"})
    expect(cell(page, "After", "Monday")).to_have_count(2)
    paste(page, {"text/plain": "https://example.org/"})
    expect(page.get_by_role("alert")).to_contain_text("web address")
    assert excel_rows(page)[2] == ("Monday", "Art", 9)


def test_the_download_follows_a_slider(page):
    button(page, "A report for a pivot table").click()
    opened(page)
    assert "2024 > Jan–Jun" in excel_rows(page)[0]
    page.locator(".st-key-step-header button").click()
    page.get_by_role("slider", name="Rows to search for the header").press("Home")
    expect(page.get_by_text("Rows to search for the header: 1")).to_be_visible()
    assert "2024 > Jan–Jun" not in excel_rows(page)[0]
    page.locator(".st-key-reset button").click()
    expect(cell(page, "After", "2024 > Jan–Jun")).to_be_visible()
    settle(page)
    button(page, "Other formats").click()
    rows = csv.reader(io.StringIO(downloaded(page, "CSV").decode("utf-8-sig")))
    assert "2024 > Jan–Jun" in next(rows)


def test_a_title_can_be_clicked_where_it_runs_on_over_the_next_cell(page):
    upload(page, {"stock.csv": f"What the stores held at the end of last month,,\n{STOCK}"})
    first = grid(page, "Before").locator("td").first.bounding_box()
    page.mouse.click(first["x"] + first["width"] + 10, first["y"] + first["height"] / 2)
    expect(button(page, "Add this title as a column")).to_be_visible()


def test_a_click_corrects_and_leaving_asks_first_until_that_is_downloaded(page):
    leaves_unasked = "dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    upload(page, {"stock.csv": STOCK})
    leave_out_jam(page)
    assert not page.evaluate(leaves_unasked)
    assert [row[0] for row in excel_rows(page)] == ["Item", "Tea", "Oat", "Rye"]
    assert page.evaluate(leaves_unasked)
    button(page, "Undo").click()
    expect(cell(page, "After", "Jam")).to_be_visible()
    expect(grid(page, "Before")).to_be_focused()


def test_the_keyboard_reaches_the_table_corrects_and_undoes(page):
    upload(page, {"stock.csv": STOCK})
    for key in ("Tab", "Enter", "ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(button(page, "Rename…")).to_be_focused()
    page.keyboard.type("\nJars\n")
    expect(cell(page, "After", "Jars")).to_be_visible()
    expect(grid(page, "Before")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(cell(page, "After", "Count")).to_be_visible()


def test_a_double_click_acts_once(page):
    upload(page, {"stock.csv": STOCK})
    leave_out_jam(page)
    cell(page, "Before", "Oat").click()
    button(page, "Leave out this row").click()
    expect(button(page, "✕")).to_have_count(2)
    settle(page)
    button(page, "✕").first.hover()
    for count in (1, 2):  # the second lands after the next change has moved into its place
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(button(page, "✕")).to_have_count(1)
        settle(page)
    assert [row[0] for row in excel_rows(page)] == ["Item", "Tea", "Jam", "Rye"]


def test_pointing_lights_a_totals_parts_and_dragging_chooses_the_table(page):
    upload(page, {"a.csv": "Shop,May,June\nYork,11,40\nBath,23,52\nEly,7,19\nTotal,41,111\n"})
    cell(page, "Before", "111").hover()
    expect(grid(page, "After").locator(".part")).to_have_text(["40", "52", "19"])
    cell(page, "Before", "Shop").drag_to(cell(page, "Before", "Bath"))
    button(page, "This is the table").click()
    expect(page.get_by_text("The table is A1:A3")).to_be_visible()
    assert excel_rows(page) == [("Shop",), ("York",), ("Bath",)]


def test_a_long_table_is_paged_and_jumps_to_its_next_change(page):
    rows = "".join(f"item{'  ' if n == 700 else ' '}{n},{n}\n" for n in range(1000))
    upload(page, {"long.csv": "Item,Count\n" + rows})
    button(page, "Next rows").last.click()
    expect(cell(page, "Before", "item 200")).to_be_in_viewport()
    settle(page)
    page.locator(".st-key-step-clean button").click()
    button(page, "Next change").click()
    expect(grid(page, "After").locator(".changed")).to_be_in_viewport()


def test_markup_in_cells_and_names_stays_text_and_fetches_nothing(page, app_url):
    requests = []

    def note(request):
        requests.append(request.url)

    page.on("request", note)
    markup = "![a](trap.png) <img src=trap.png> [b](trap)"
    text = f"Item,{markup}\n{markup},01/02/2025\nJam,03/04/2025\n"
    upload(page, {f"{markup}.csv": text, f"{markup} 2.csv": text, f"{markup}.pdf": "%PDF-1.7\n"})
    expect(page.get_by_role("alert")).to_contain_text(markup)
    expect(cell(page, "After", markup)).to_have_count(3)
    for name, said in [
        ("Columns at a glance", "different values"),
        ("Where every cell went", "Every cell is in the table"),
    ]:
        page.get_by_role("tab", name=name).click()
        expect(page.get_by_text(said).first).to_be_visible()
        settle(page)  # Streamlit switches tabs off for a moment while it draws them
    button(page, "It is 1 February").click()
    expect(page.get_by_text("Your steps")).to_be_visible()
    settle(page)
    button(page, "of 2 tables").click()
    expect(page.get_by_role("checkbox")).to_have_count(2)
    expect(page.locator("[src*=trap], [href*=trap]")).to_have_count(0)
    page.remove_listener("request", note)
    local = (app_url, "data:", "blob:")
    assert not [url for url in requests if "trap" in url or not url.startswith(local)]
