import io
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace

import pyarrow.parquet as pq
import pytest

from core import CannotHold, read_tables, write_tables
from core.combine.joining import joined
from core.model.strings import decoded
from core.writers import FORMATS, download
from core.writers import format as formats
from core.writers.dataset import Dataset

NOTES = ['=Ünder "review", ' + "so far " * 300 + "*", "plain " * 400 + "end"]
ROWS = 200


@pytest.fixture(scope="module")
def table():
    body = "".join(
        f"<tr>{f'<td rowspan={ROWS}>{note}' if not n else ''}<td>Part {n}<td>{n}"
        for note in NOTES
        for n in range(ROWS)
    )
    page = f"<meta charset=utf-8><table><tr><th>Note<th>Part<th>Count{body}<tr><td><td>Last<td>7"
    return read_tables(page.encode())[0]


def test_a_text_merged_down_is_stored_once(table):
    notes = table.typed[0].values
    assert notes.nbytes < 2 * len("".join(NOTES))
    assert notes.to_pylist() == [NOTES[0]] * ROWS + [NOTES[1]] * ROWS + [None]


def test_it_stays_so_when_joined_with_other_columns(table):
    notes, parts, counts = table.typed
    for other, kind in ((parts, "text"), (None, "text"), (counts, "mixed")):
        height = len(notes.values)
        column = joined({0: notes} | ({height: other} if other else {}), 2 * height)
        assert column.type == kind and column.values.nbytes < 30_000
        assert column.values[ROWS].as_py() == NOTES[1]


@pytest.mark.parametrize("key", FORMATS)
def test_every_format_writes_what_it_would_of_plain_text(table, key, monkeypatch):
    monkeypatch.setattr(formats, "CHUNK_BYTES", 100_000)
    encoded = Dataset.of(table)
    columns = tuple(replace(one, values=decoded(one.values)) for one in encoded.columns)
    got, wanted = (download([one], key) for one in (encoded, replace(encoded, columns=columns)))
    assert got.warnings == wanted.warnings
    assert content(got.data, key) == content(wanted.data, key)


def content(data, key):
    if key == "xlsx":
        book = zipfile.ZipFile(io.BytesIO(data))
        return [book.read(name) for name in book.namelist()]
    return pq.read_table(io.BytesIO(data)) if key == "parquet" else data


def test_arrow_and_pandas_get_plain_text_until_that_is_too_much(table, monkeypatch):
    assert table.to_arrow()["Note"].type == table.to_arrow()["Part"].type
    assert table.to_pandas()["Note"].dtype == table.to_pandas()["Part"].dtype
    monkeypatch.setattr("core.model.frames.MAX_DECODED_BYTES", 1000)
    assert table.to_arrow().nbytes < 30_000
    frame = table.to_pandas()
    assert frame["Note"][0] is frame["Note"][1] and frame["Note"].str.endswith("end").sum() == ROWS
    frame.loc[0, "Note"] = "Another"
    assert table.rows()[0][0] == NOTES[0]


def test_too_much_text_is_refused_for_a_download_but_saved_to_disk(table, monkeypatch, tmp_path):
    for module in ("core.writers", "core.writers.sqlite"):
        monkeypatch.setattr(f"{module}.MAX_DOWNLOAD_TEXT_BYTES", 1000)
    with pytest.raises(CannotHold, match="too large to download"):
        download([table], "csv")
    assert download([table], "xlsx").data
    write_tables(table, tmp_path / "notes.sqlite")
    with closing(sqlite3.connect(tmp_path / "notes.sqlite")) as database:
        assert database.execute('SELECT count(DISTINCT Note) FROM "Table"').fetchone() == (2,)
