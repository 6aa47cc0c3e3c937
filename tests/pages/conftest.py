"""The Convert page without a browser."""

import io
from pathlib import Path

import openpyxl
import pytest
from selectolax.lexbor import LexborHTMLParser
from streamlit.testing.v1 import AppTest

from core.views.compare import BEFORE
from pages.state.gestures import menu_at, on_grid_event
from pages.state.opening import Upload

SHELL = Path(__file__).parents[2] / "pages" / "shell.py"
STOCK = b"Item,Count,Shelf\nTea,1,a\nJam,2,b\nOat,3,c\nRye,4,d\nFig,5,e\n"


class Convert:
    def __init__(self):
        self.app = AppTest.from_file(SHELL, default_timeout=60)
        self.run()

    @property
    def visit(self):
        return self.app.session_state["visit"]

    @property
    def table(self):
        return self.visit.loaded.table

    def run(self):
        self.app.run()
        assert not self.app.exception
        assert not any("fault of ours" in problem for problem in self.texts("problem"))

    def texts(self, looks="plain"):
        page = LexborHTMLParser("".join(one.proto.body for one in self.app.get("html")))
        return [node.text() for node in page.css(f"p.{looks}")]

    def upload(self, files, add=False):
        self.visit.open([Upload(*file) for file in files.items()], add)
        self.run()

    def sample(self, title):
        self.press(f"sample-{title}")

    def button(self, name):
        """By its words or its key. The key of a button in a list goes on after what is given."""
        named = (one for one in self.app.button if name in (one.key, one.label))
        listed = (one for one in self.app.button if one.key and one.key.startswith(f"{name}-"))
        return next(named, None) or next(listed)

    def press(self, name):
        self.button(name).click()
        self.run()

    def add_step(self, name):
        self.press("more-steps")
        self.press(f"step-add-{name}")

    def type_range(self, text):
        opened = {f"readings-{self.visit.worker.asked}": True}
        self.show(**opened)
        self.app.text_input(key="range").set_value(text)
        self.show(**opened)

    def set(self, name, value):
        self.app.get_by_key(f"setting-{name}").set_value(value)
        self.run()

    def show(self, **state):
        """Opens a tab or a menu."""
        for key, value in state.items():
            self.app.session_state[key] = value
        self.run()

    def download(self, button):
        self.press(button)
        return self.visit.written.popitem()[1]

    def workbook(self, button="once-excel"):
        return openpyxl.load_workbook(io.BytesIO(self.download(button).data))

    def excel_rows(self):
        return list(self.workbook().worksheets[0].values)

    def menu(self, row=-1, column=-1, side=BEFORE):
        return menu_at(self.visit, self._place(row, column, side))

    def choose_in_menu(self, label, row=-1, column=-1, text="", side=BEFORE, similar=False):
        """As the grid reports it. Rows and columns count from 0, and -1 is the edge."""
        menu = self.menu(row, column, side)
        assert label in [item["label"] for item in (*menu["first"], *menu["more"])]
        choice = {"kind": "menu", "label": label, "text": text, "similar": similar}
        on_grid_event(self.visit, self._place(row, column, side) | choice)
        self.run()

    def _place(self, row, column, side):
        place = {"side": side, "row": row, "column": column, "box": None}
        return place | {"version": self.visit.version}


@pytest.fixture(autouse=True)
def no_search_for_components(monkeypatch):
    """Each AppTest would read through every installed package, and we use none of theirs."""
    monkeypatch.setattr(
        "streamlit.components.v2.manifest_scanner.scan_component_manifests", lambda: []
    )


@pytest.fixture
def convert():
    return Convert()


@pytest.fixture
def stock(convert):
    convert.upload({"stock.csv": STOCK})
    return convert
