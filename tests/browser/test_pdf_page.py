"""Column edges, drawn on the picture of a PDF's page."""

from playwright.sync_api import expect

from tests.browser.hands import button, excel_rows, settle, upload
from tests.readers.pdf_helpers import pdf, rows

STOCK = [["Code Item", "Qty"], *([f"K{n} Trowel", f"{n}.50"] for n in range(1, 6))]


def test_an_edge_is_added_moved_and_reset(page):
    upload(page, {"stock.pdf": pdf(rows(STOCK, [50, -300], bold_first=True))})
    page.get_by_role("tab", name="The PDF's page").click()
    edges = page.get_by_role("slider", name="Edge after column")
    expect(edges).to_have_count(1)
    picture = page.get_by_alt_text("Page 1 of the PDF")

    def point(x):
        box = picture.bounding_box()
        return box["x"] + x / 595 * box["width"], box["y"] + 130 / 595 * box["width"]

    edges.scroll_into_view_if_needed()
    page.mouse.click(*point(160))
    expect(edges).to_have_count(2)
    settle(page)
    page.mouse.move(*point(160))
    page.mouse.down()
    page.mouse.move(*point(72), steps=3)
    page.mouse.up()
    expect(page.get_by_text("Trowel", exact=True).first).to_be_visible()
    settle(page)
    assert [list(row) for row in excel_rows(page)][:2] == [
        ["Code", "Item", "Qty"],
        ["K1", "Trowel", 1.5],
    ]
    button(page, "Reset the edges").click()
    expect(edges).to_have_count(1)
