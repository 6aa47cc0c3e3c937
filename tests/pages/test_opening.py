import gc
import io
import threading
import weakref

import openpyxl
import pytest

from core.document import open_document
from core.limits import MAX_PASTE_BYTES
from pages.state import opening
from pages.state.samples import FOLDER, SAMPLES
from pages.state.visit import Visit

STOCK = b"Item,Count\nTea,1\nJam,2\n"
PDF = b"%PDF-1.7\n\x00\x01"


def test_every_sample_file_is_offered():
    offered = {upload.name for sample in SAMPLES for upload in sample.uploads()}
    assert offered == {path.name for path in FOLDER.iterdir()}


def test_the_sample_for_unmerging_shows_its_merged_cells_and_the_dialog_counts_them(convert):
    convert.sample(next(one.title for one in SAMPLES if one.job == "Only unmerge"))
    assert convert.table.summary.startswith("Filled 6 merged cells")
    convert.show(unmerging=True)
    assert "It has 6 merged cells, on “Sales”." in convert.texts()


def test_a_sample_opens_on_its_result(convert):
    convert.sample("Moons of Uranus")
    assert convert.table.source == "moons_of_uranus.html"
    assert convert.texts("summary") == [convert.table.summary]
    assert convert.button("once-excel").label == "Download Excel"


@pytest.mark.parametrize(("data", "cause"), [(PDF, "PDF"), (b"", "empty")])
def test_bad_input_names_its_cause_and_keeps_the_table(convert, data, cause):
    convert.upload({"stock.csv": STOCK})
    convert.upload({"bad.xlsx": data})
    [problem] = convert.texts("problem")
    assert problem.startswith("bad.xlsx: ") and cause in problem
    assert convert.table.source == "stock.csv"
    convert.upload({"more.csv": STOCK})
    assert not convert.texts("problem")


def test_one_bad_file_does_not_stop_the_others(convert):
    convert.upload({"may.csv": STOCK, "scan.pdf": PDF, "june.csv": STOCK + b"Oat,3\n"})
    assert len(convert.texts("problem")) == 1
    assert [row[0] for row in convert.excel_rows()[1:]] == ["may.csv"] * 2 + ["june.csv"] * 3


def test_data_in_json_is_not_told_that_it_is_no_recipe(convert):
    convert.upload({"data.json": b'[{"Item": "Tea", "Count": 1}]'})
    [problem] = convert.texts("problem")
    assert "JSON" in problem and "not a recipe" not in problem


def test_a_page_opens_on_its_main_table(convert):
    facts = "<table><tr><th>Founded<td>1901<tr><th>Ground<td>Mill Lane<tr><th>Seats<td>90</table>"
    games = f"<table><tr><th>Rival<th>Goals{'<tr><td>Bath<td>2' * 12}</table>"
    convert.upload({"club.html": (facts + games).encode()})
    assert len(convert.visit.loaded.job.data_tables) == 2
    assert convert.table.names == ["Rival", "Goals"]


def test_a_fault_of_ours_is_a_sentence_and_keeps_the_table(convert, monkeypatch):
    convert.upload({"stock.csv": STOCK})
    monkeypatch.setattr("core.job.file.open_document", lambda *_: 1 / 0)
    convert.visit.open([opening.Upload("next.csv", STOCK)])
    convert.app.run()
    assert "fault of ours" in convert.texts("problem")[0]
    assert convert.table.source == "stock.csv"


def test_a_pasted_address_gets_a_hint(convert):
    convert.visit.paste("", "https://example.org/tables")
    convert.run()
    assert "select the table itself" in convert.texts("problem")[0]


def test_a_table_that_is_not_data_can_still_be_chosen(convert):
    links = "<nav><table><tr><td><a href=a>Home</a><td><a href=b>Shop</a></table></nav>"
    data = "<table><tr><th>Item<th>Count<tr><td>Tea<td>1<tr><td>Jam<td>2</table>"
    convert.upload({"page.html": (links + data).encode()})
    assert convert.table.names == ["Item", "Count"]
    chooser = convert.app.selectbox(key="table")
    assert "probably not data" in chooser.options[1]
    chooser.select_index(1)
    convert.run()
    assert "Shop" in [*convert.table.names, *(cell for row in convert.table.rows() for cell in row)]


def test_a_file_is_read_again_only_for_a_new_way_to_read_it(convert):
    convert.upload({"stock.csv": b"Item;Count\nTea;1\nJam;2\n"})
    document = convert.visit.loaded.file.document
    convert.press("step-header")
    convert.set("group_repeat_ratio", 0.5)
    assert convert.visit.loaded.file.document is document
    convert.press("step-read")
    convert.set("csv_separator", "comma")
    assert convert.table.shape[1] == 1


def test_a_replaced_file_is_let_go(convert):
    convert.upload({"stock.csv": STOCK})
    sheet = weakref.ref(convert.table.original)
    for name in ("more.csv", "last.csv"):  # the one just before is kept for Undo
        convert.upload({name: STOCK})
    gc.collect()
    assert sheet() is None


def test_long_work_tells_its_progress_and_a_click_waits_its_turn(monkeypatch):
    halfway, go_on = threading.Event(), threading.Event()

    def slowly(data, settings, name, progress):
        progress(0.5)
        halfway.set()
        go_on.wait()
        return open_document(data, settings, name)

    monkeypatch.setattr("core.job.file.open_document", slowly)
    visit = Visit()
    visit.open([opening.Upload("stock.csv", STOCK)])
    halfway.wait()
    visit.set(find_header=False)
    seen = visit.worker.is_ready(0), visit.worker.progress
    go_on.set()
    assert seen == (False, ("Reading stock.csv", 0.5))
    assert visit.worker.is_ready() and visit.loaded.table.shape == (3, 2)


def test_a_stray_pasted_word_leaves_the_table_open(convert):
    convert.upload({"stock.csv": STOCK})
    convert.visit.paste("<span>hello</span>", "hello\n")
    convert.run()
    assert "no table" in convert.texts("problem")[0]
    assert convert.table.source == "stock.csv"


def test_a_pdf_shows_its_page(convert):
    convert.sample("Statement (PDF)")
    convert.app.session_state["tab"] = "The PDF's page"
    convert.run()
    assert convert.app.selectbox[0].options == ["Page 1", "Page 2", "Page 3"]


def test_a_paste_past_the_limit_names_it(convert):
    convert.visit.paste("", "x" * (MAX_PASTE_BYTES + 1))
    convert.run()
    assert "10 MB" in convert.texts("problem")[0]


def test_undo_brings_back_what_was_just_replaced_and_then_the_work_before_it(stock):
    stock.choose_in_menu("Rename", column=0, text="Goods")
    for name in ("first slip.csv", "second slip.csv"):
        stock.upload({name: b"Name,Town\nAnn,Bath\nBob,York\n"})
    assert stock.texts("remark") == ["Undo brings back first slip.csv."]
    stock.press("undo")
    assert stock.table.source == "first slip.csv"
    stock.press("undo")
    assert stock.table.names[0] == "Goods"


def test_what_a_file_hides_is_named_and_one_click_brings_it_in(convert):
    book = openpyxl.Workbook()
    for row in [["Item", "Cost", "Price"], ["Tea", 1, 3], ["Jam", 2, 5]]:
        book.active.append(row)
    book.active.column_dimensions["B"].hidden = True
    book.save(file := io.BytesIO())
    convert.upload({"a.xlsx": file.getvalue()})
    assert convert.texts("remark") == ["Left out, as your file hides it: column Cost."]
    assert convert.excel_rows()[1] == ("Tea", 3)
    convert.press("Bring it in")
    assert convert.excel_rows()[1] == ("Tea", 1, 3)


def test_a_page_whose_only_table_is_hidden_opens_on_request(convert):
    convert.upload(
        {"a.html": b"<p>Hi<!-- <table><tr><th>A<th>B<tr><td>x<td>1<tr><td>y<td>2</table> -->"}
    )
    assert not convert.visit.workspace
    convert.press("Bring it in")
    assert convert.excel_rows()[1:] == [("x", 1), ("y", 2)]
