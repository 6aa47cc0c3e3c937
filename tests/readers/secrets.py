"""Everything that Unmerge hands on from a file, to search for what must not be in it."""

import io
import zipfile

from core import Settings, combine_tables, read_tables
from core.writers import FORMATS, download
from core.writers.clipboard import copied


def outputs(data, **settings):
    """All download formats, Copy, the combined table and what `read_tables` says, as one text."""
    tables = read_tables(data, Settings(**settings))
    said = []
    for table in tables:
        said += [
            table.sheet,
            table.names,
            table.header_paths,
            table.rows(),
            table.to_arrow().to_pylist(),
        ]
        said += [table.titles, table.notes, table.fields, table.summary, table.doubts]
        said += [table.original.heading, copied(table), [one.outcome.why for one in table.stages]]
    for given in (tables, [combine_tables(tables, labels=["title", "sheet"])]):
        for key in FORMATS:
            file = download(given, key)
            said += [file.file_name, file.warnings, *_unpacked(file.data)]
    return " ".join(map(str, said))


def _unpacked(data):
    if data.startswith(b"PAR1"):
        import pyarrow.parquet

        table = pyarrow.parquet.read_table(io.BytesIO(data))
        return [table.to_pylist(), table.schema.metadata]
    if not data.startswith(b"PK"):
        return [data]
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return [
            part for name in archive.namelist() for part in (name, *_unpacked(archive.read(name)))
        ]
