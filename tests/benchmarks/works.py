"""What is timed, one run a process: python -m tests.benchmarks.works WORK SOURCE TARGET [WARM_UP]

Each work imports what it needs, so that the time and memory are its own.
"""

import json
import resource
import sys
import time
from pathlib import Path

REFUSED = 2


def frames(source, target):
    from core import read_tables

    return [table.to_pandas() for table in read_tables(source)]


def looked_over(source, target):
    """With all that the app asks of a table."""
    from core import read_tables

    return [
        (one.doubts, one.check, one.suggestions, one.to_pandas()) for one in read_tables(source)
    ]


def suggested(source, target):
    """Timed from when the table is on the screen."""
    from core import read_tables

    (table,) = read_tables(source)
    table.doubts  # noqa: B018
    start = spent()
    assert [one.preview for one in table.suggestions]
    return start


def command(source, target, *options):
    from core.cli import main

    files = sorted(source.iterdir()) if source.is_dir() else [source]
    sys.argv = [str(one) for one in ("unmerge", "convert", *files, "-o", target, *options)]
    return main()


def converted(source, target, *options):
    assert not command(source, target, *options)


def combined(source, target):
    converted(source, target, "--combine-all")


def refused(source, target):
    assert command(source, target, "--combine-all") == REFUSED


def unpivoted(source, target):
    converted(source, target, "--do", "unpivot")


def all_unpivoted(source, target):
    converted(source, target, "--combine-all", "--do", "unpivot")


def sheets_of(source, **options):
    import pandas as pd

    return pd.read_excel(source, sheet_name=None, engine="calamine", **options)


def save(frames, target):
    import pandas as pd

    frame = pd.concat(frames)
    if target.suffix == ".xlsx":
        frame.to_excel(target, engine="xlsxwriter", index=False)
    else:
        frame.to_parquet(target)


def pandas_frames(source, target):
    import pandas as pd

    return pd.read_html(source, flavor="lxml") if source.suffix == ".html" else sheets_of(source)


def pandas_sheets(source, target):
    save(sheets_of(source).values(), target)


def pandas_files(source, target, header=0):
    paths = sorted(source.iterdir())
    save([one for path in paths for one in sheets_of(path, header=header).values()], target)


def pandas_reports(source, target):
    pandas_files(source, target, header=2)


def pandas_blocks(source, target):
    (frame,) = sheets_of(source, header=1).values()
    save([frame[frame["Order"].str.startswith("SO-", na=False)]], target)


def pandas_melted(source, target):
    save([frame.melt("Customer") for frame in sheets_of(source).values()], target)


def pandas_scores(source, target):
    import pandas as pd

    frame = pd.read_csv(source, engine="pyarrow").astype({"Comment": "category"})
    save([frame.melt(["Person", "Comment"])], target)


def pandas_terms(source, target):
    (frame,) = sheets_of(source).values()
    save([frame.assign(Terms=frame["Terms"].astype("category").ffill())], target)


def spent():
    """CPU seconds, with those of any processes that were started; and the clock."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime, time.perf_counter()


def measure(name, source, target, warm_up=None):
    work = globals()[name]
    if warm_up:
        work(Path(warm_up), Path(target))
    before = spent()
    if isinstance(start := work(Path(source), Path(target)), tuple):
        before = start
    seconds = [after - start for start, after in zip(before, spent(), strict=True)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(json.dumps([*seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6]))


if __name__ == "__main__":
    measure(*sys.argv[1:])
