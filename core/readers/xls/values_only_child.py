"""Run as a program by values_only.py: a workbook on standard input, a line of JSON for each row.

It imports nothing of ours, so that it starts quickly.
"""

import datetime as dt
import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

# calamine fills the whole box around a sheet's cells. One far-off cell must end this process,
# and not use up the computer's memory.
MOST_MEMORY_BYTES = 2 * 1024**3


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        print(json.dumps({"name": about.name, "hidden": about.visible != SheetVisibleEnum.Visible}))
        for row in book.get_sheet_by_name(about.name).to_python(skip_empty_area=False):
            cells = [(column, value) for column, value in enumerate(row) if value != ""]
            print(json.dumps(cells, default=_moment))


def _moment(value: dt.date | dt.time | dt.timedelta) -> dict[str, object]:
    if isinstance(value, dt.timedelta):
        return {"seconds": value.total_seconds()}
    return {"iso": value.isoformat()}


if __name__ == "__main__":
    main()
