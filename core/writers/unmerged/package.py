"""Packs the workbook again: its changed sheets and styles, and a copy of every other part."""

import io
import shutil
import zipfile
from itertools import islice

from lxml import etree

from ...limits import MAX_UNPACKED_BYTES
from ...readers import Progress
from ...readers.progress import Meter
from ...readers.safe_xml import parse
from ..format import QUICK_PACKING
from .fill import unmerged_sheet
from .markup import WorksheetMarkup
from .merges import BookMerges, part_key
from .plan import Unmerging
from .styles import BookStyles

CONTENT_TYPES = "[Content_Types].xml"
_PIECES_A_WRITE = 64


def repacked(book: BookMerges, plan: Unmerging, progress: Progress) -> bytes:
    archive, changed = book.archive, {part_key(sheet.path): sheet for sheet in plan.sheets}
    styles = BookStyles(book.styles_markup)  # its own, since it adds to them
    paths = [path for path in archive.members if path not in book.signatures]
    if book.styles_path in paths:  # the sheets say which styles are needed, so they come first
        at = max(map(paths.index, [book.styles_path, *changed]))
        paths.insert(at, paths.pop(paths.index(book.styles_path)))
    unsigned = _unsigned_lists(book) if book.signatures else {}
    meter = Meter(sum(member.file_size for member in archive.members.values()), progress)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=QUICK_PACKING) as new:
        for path in paths:
            member, source = archive.members[path], meter.watch(archive.open(path))
            large = path in changed and member.file_size > MAX_UNPACKED_BYTES // 2
            with new.open(member.filename, "w", force_zip64=large) as part:
                if sheet := changed.get(path):
                    pieces = unmerged_sheet(WorksheetMarkup(source.read()), sheet, plan, styles)
                    while some := list(islice(pieces, _PIECES_A_WRITE)):
                        part.write(b"".join(some))
                elif markup := styles.markup() if path == book.styles_path else unsigned.get(path):
                    part.write(markup)
                else:
                    shutil.copyfileobj(source, part)
    progress(1.0)
    return packed.getvalue()


def _unsigned_lists(book: BookMerges) -> dict[str, bytes]:
    """The two lists of a file's parts, without its signatures."""
    lists = {}
    for path in (path for path in (CONTENT_TYPES, "_rels/.rels") if path in book.archive):
        root = parse(book.archive.read(path))
        for entry in list(root):
            if "digital-signature" in entry.get("Type", "") + entry.get("ContentType", ""):
                root.remove(entry)
        lists[part_key(path)] = etree.tostring(root, encoding="UTF-8", xml_declaration=True)
    return lists
