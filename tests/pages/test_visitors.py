import gc
import os
import subprocess
import sys
import threading
import time
import weakref

import pytest

from core.writers import download
from pages.server import visitors
from tests.pages.conftest import STOCK, Convert


@pytest.fixture(autouse=True)
def no_other_visitors(monkeypatch):
    monkeypatch.setattr(visitors, "_kept", {})


def test_work_is_kept_over_lunch_and_then_let_go(convert):
    convert.upload({"stock.csv": STOCK})
    convert.press("step-header")
    visit, sheet = convert.visit, weakref.ref(convert.table.original)
    assert not visitors.let_go(time.monotonic() + 2 * 3600)
    assert visitors.visit_of(visit.secret) is visit

    assert visitors.let_go(time.monotonic() + visitors.absent_seconds())
    visit.worker.is_ready()
    gc.collect()
    assert not sheet(), "Streamlit's session lives on, and must not hold the file"
    assert not visitors.visit_of(visit.secret)
    convert.press("step-find")
    assert convert.visit is not visit and not convert.visit.workspace


def test_a_duplicated_tab_goes_its_own_way(convert):
    convert.upload({"stock.csv": STOCK})
    convert.choose_in_menu("Rename", column=0, text="Goods")
    other = Convert()
    other.visit.resume(convert.visit, had_files=True)
    other.run()
    assert other.table.names[0] == "Goods"
    other.press("undo")
    assert (convert.table.names[0], other.table.names[0]) == ("Goods", "Item")


def test_a_long_download_tells_its_progress_and_outlasts_the_next_click(stock):
    halfway, go_on = threading.Event(), threading.Event()

    def slowly(workspace, progress):
        progress(0.5)
        halfway.set()
        go_on.wait()
        return download([workspace.result], "csv")

    stock.visit.write(slowly)
    halfway.wait()
    stock.visit.set(find_header=False)
    seen = stock.visit.worker.progress
    go_on.set()
    stock.run()
    assert seen == ("Writing your file", 0.5)
    [file] = stock.visit.written.values()
    assert file.data.decode("utf-8-sig").startswith("Item,Count")


def test_the_app_takes_memory_where_it_can_be_given_back():
    code = "import app, pyarrow; print(pyarrow.default_memory_pool().backend_name)"
    env = {name: value for name, value in os.environ.items() if not name.startswith("ARROW")}
    ran = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert ran.stdout == "system\n"
