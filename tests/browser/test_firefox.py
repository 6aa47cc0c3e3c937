"""One short visit in Firefox, which goes by the words on the screen alone."""

import zipfile

import openpyxl

from tests.browser.firefox import CONTROL, firefox_at, until
from tests.browser.hands import CLUBS, STOCK
from tests.browser.server import running_app

DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "stock.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
PUT = """html => navigator.clipboard.write([
    new ClipboardItem({ "text/html": new Blob([html], { type: "text/html" }) })])"""


def test_drop_paste_click_copy_and_download(tmp_path):
    with running_app(tmp_path / "log.txt") as address, firefox_at(address, tmp_path) as tab:
        tab.find("Choose files")
        tab.run(DROP, STOCK)
        tab.find("Jam")

        tab.run(PUT, CLUBS)
        tab.press(CONTROL, "v")
        tab.click("Choir")
        tab.click("Leave out this row")

        def copied():
            tab.click("Copy")
            tab.find("Copied.")
            return tab.run("() => navigator.clipboard.readText()")["value"].splitlines()

        until(lambda: copied()[1:] == ["Monday\tChess\t12", "Monday\tArt\t9"])

        tab.click("Download Excel")
        (path,) = until(lambda: list(filter(zipfile.is_zipfile, tmp_path.glob("*.xlsx"))))
        rows = list(openpyxl.load_workbook(path).active.values)
        assert rows[1:] == [("Monday", "Chess", 12), ("Monday", "Art", 9)]
