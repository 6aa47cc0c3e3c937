"""What a person does on the Convert page."""

import io
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

STOCK = "Item,Count,Shelf\nTea,1,a\nJam,2,b\nOat,3,c\nRye,4,d\n"
CLUBS = """<table><tr><th>Day<th>Club<th>Pupils
<tr><td rowspan=2>Monday<td>Chess<td>12<tr><td>Art<td>9<tr><td>Friday<td>Choir<td>30</table>"""
PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def button(page, name):
    return page.get_by_role("button", name=name)


def grid(page, name):
    return page.get_by_role("grid", name=name)


def cell(page, name, text):
    return grid(page, name).get_by_text(text, exact=True)


def as_files(files):
    as_bytes = {name: d if isinstance(d, bytes) else d.encode() for name, d in files.items()}
    return [{"name": name, "mimeType": "", "buffer": data} for name, data in as_bytes.items()]


def give(page, files):
    page.locator("#file-chooser").set_input_files(as_files(files))


def upload(page, files):
    """A visitor's first files."""
    give(page, files)
    opened(page)


def opened(page):
    """Until then the first page is there, and its buttons have words in common with the next."""
    expect(grid(page, "After")).to_be_visible()
    settle(page)


def drop(page, paths):
    """As from the desktop, so that a folder is one."""
    page.evaluate(PAINTED)  # until then there is nothing to drop on
    browser = page.context.new_cdp_session(page)
    dragged = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 300, "data": dragged})


def settle(page):
    """Waits for the end of a drawing, so first wait for something that shows it has begun."""
    expect(page.locator("#file-chooser")).to_be_attached()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def downloaded(page, name):
    with page.expect_download() as started:
        button(page, name).first.click()
    return Path(started.value.path()).read_bytes()


def excel_rows(page, name="Download Excel"):
    return list(openpyxl.load_workbook(io.BytesIO(downloaded(page, name))).worksheets[0].values)


def paste(page, flavours):
    page.evaluate(
        """flavours => navigator.clipboard.write([new ClipboardItem(Object.fromEntries(
            Object.entries(flavours).map(([type, text]) => [type, new Blob([text], {type})])))])""",
        flavours,
    )
    page.keyboard.press("Control+V")


def choose(page, target, label, typed=None):
    """Clicks a cell, and a line of its menu."""
    target.click()
    page.get_by_role("dialog").get_by_role("button", name=label).click()
    if typed is not None:
        page.keyboard.type(typed + "\n")


def leave_out_jam(page):
    cell(page, "Before", "Jam").click()
    button(page, "Leave out this row").click()
    expect(page.get_by_text("Left out 1 row")).to_be_visible()
    settle(page)
