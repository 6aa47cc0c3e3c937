"""The Convert page without a browser."""

from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser
from streamlit.testing.v1 import AppTest

from pages.gestures import on_grid_event
from pages.workspace import Upload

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

    def upload(self, files):
        self.visit.open([Upload(*file) for file in files.items()])
        self.run()

    def sample(self, title):
        self.press(f"sample-{title}")

    def press(self, key):
        """The key of a button in a list goes on after what is given here."""
        keys = [one.key for one in self.app.button if f"{one.key}-".startswith(f"{key}-")]
        self.app.button(key=key if key in keys else keys[0]).click()
        self.run()

    def set(self, name, value):
        self.app.get_by_key(f"setting-{name}").set_value(value)
        self.run()

    def tab(self, name):
        self.app.session_state["tab"] = name
        self.run()

    def choose_in_menu(self, action, row=None, column=None, text="", box=None):
        """As the grid reports it. Rows and columns count from 0."""
        lines = {"row": row, "column": column}
        event = {key: None if at is None else {"source": at} for key, at in lines.items()}
        on_grid_event(self.visit, dict(event, kind="menu", action=action, text=text, box=box))
        self.run()


@pytest.fixture
def convert():
    return Convert()
