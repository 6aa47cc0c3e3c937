"""What Chromium copies of a selection made with the mouse, which is not the table as written."""

import pytest

from core import read_tables
from core.readers.paste import pasted_bytes

STYLE = "<style>td, th { border: 1px solid; padding: 6px }</style>"
CATCHER = """<div contenteditable>here</div><script>document.onpaste = event => {
  window.pasted = ["text/html", "text/plain"].map(type => event.clipboardData.getData(type)) }
</script>"""
YEARS = "<th colspan=2>North<th colspan=2>South<tr><th>In<th>Out<th>In<th>Out"
GROUPED = ["North > In", "North > Out", "South > In", "South > Out"]


def dragged(page, rows, start):
    page.set_content(f"{STYLE}<p>Before</p><table>{rows}</table>{CATCHER}")
    cells = page.locator("td, th")
    first, last = cells.nth(start).bounding_box(), cells.last.bounding_box()
    page.mouse.move(first["x"] + 3, first["y"] + first["height"] / 2)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"] - 2, last["y"] + last["height"] / 2, steps=2)
    page.mouse.up()
    page.keyboard.press("Control+C")
    page.click("[contenteditable]")
    page.keyboard.press("Control+V")
    return read_tables(pasted_bytes(*page.evaluate("pasted")))[0]


@pytest.mark.parametrize(
    ("rows", "start", "names"),
    [
        (
            f"<thead><tr><td rowspan=2>{YEARS}<tbody>"
            "<tr><th>Bus<td>1<td>2<td>3<td>4<tr><th>Tram<td>5<td>6<td>7<td>9",
            start,
            ["Column A", *GROUPED],
        )
        for start in (0, 1)
    ]
    + [
        (
            f"<tr><th rowspan=2 colspan=2>{YEARS}<tr><td rowspan=2>Bus<td>day<td>1<td>2<td>3<td>4"
            "<tr><td>night<td>5<td>6<td>7<td>9",
            0,
            ["Column A", "Column B", *GROUPED],
        ),
        (
            "<tr><th>Film<th>Hall<tr><td>Heat<td>Blue<td><a href=#>Tickets</a>"
            "<tr><td>Up<td>Red<td><button>Sold out</button>",
            0,
            ["Film", "Hall", "Column C"],
        ),
        (
            "<tr><th><th>Town<th>Site<tr><td>Ann<td>Leeds<td><a href=#>ann.example</a>"
            "<tr><td>Bo<td>York<td><a href=#>bo.example</a>",
            0,
            ["Column A", "Town", "Site"],
        ),
    ],
)
def test_each_value_stays_under_its_heading(window, rows, start, names):
    with window.new_page() as page:
        assert dragged(page, rows, start).names == names
