"""A time for a wrong result is worth nothing, so each result is set against what was written."""

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import python_calamine

from core import read_tables
from core.writers.remarks import REMARKS


class WrongResult(Exception):
    pass


def check_frames(source, answers):
    """Every header and every value, as a typed value."""
    tables = read_tables(source)
    if len(tables) != len(answers):
        raise WrongResult(f"{len(tables)} tables, not {len(answers)}")
    for table, answer in zip(tables, answers, strict=True):
        if table.header_paths != answer.paths:
            raise WrongResult(f"the header is {table.header_paths[:5]}, not {answer.paths[:5]}")
        frame = table.to_pandas()
        for name, wanted in zip(frame, zip(*answer.rows, strict=True), strict=True):
            column = frame[name].dt.date if frame[name].dtype.kind == "M" else frame[name]
            if tuple(column.astype(object).where(column.notna(), None)) != wanted:
                raise WrongResult(f"the column {name} has other values")


def check_written(result, answers):
    """Every number of an Excel or Parquet file, in reading order, whatever the table's shape."""
    if result.suffix == ".xlsx":
        book = python_calamine.load_workbook(result)
        sheets = (book.get_sheet_by_name(name) for name in book.sheet_names if name != REMARKS)
        found = numbers_in(row for sheet in sheets for row in sheet.to_python())
    else:
        names = [one.name for one in pq.read_schema(result) if pa.types.is_integer(one.type)]
        slots = pq.read_table(result, columns=names).to_pandas().to_numpy(float, na_value=np.nan)
        found = slots[~np.isnan(slots)].tolist()
    if found != numbers_in(row for answer in answers for row in answer.rows):
        raise WrongResult(f"{result} has other values")


def numbers_in(rows):
    return [value for row in rows for value in row if type(value) in (int, float)]
