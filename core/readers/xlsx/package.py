"""Finds the parts of an xlsx file by their relationships, since their paths are not fixed."""

import posixpath
from typing import NamedTuple
from urllib.parse import unquote

from ..archive import Archive
from ..safe_xml import attributes, parse, remembering

_USUAL_WORKBOOK = "xl/workbook.xml"


class Relation(NamedTuple):
    role: str  # such as "worksheet" or "styles"
    target: str  # a path in the archive, or an address outside it


def relations(archive: Archive, part: str) -> dict[str, Relation]:
    """What a part points at, by id. The part "" is the file as a whole."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    if listing not in archive:
        return {}
    found = {}
    for entry in _entries(archive.read(listing)):
        target = entry.get("Target", "")
        if entry.get("TargetMode") != "External":
            target = posixpath.normpath(posixpath.join(folder, target.replace("\\", "/")))
            target = target if target in archive else unquote(target)
        found[entry.get("Id", "")] = Relation(entry.get("Type", "").rpartition("/")[2], target)
    return found


@remembering
def _entries(markup: bytes) -> list[dict[str, str]]:
    return [attributes(entry) for entry in parse(markup).iterfind("{*}Relationship")]


def parts(archive: Archive, related: dict[str, Relation], role: str) -> list[str]:
    return [path for its_role, path in related.values() if its_role == role and path in archive]


def main_part(archive: Archive) -> str:
    """The path of an Office file's main part; "" in any other zip file."""
    if archive.main_part is None:
        found = parts(archive, relations(archive, ""), "officeDocument")
        archive.main_part = found[0] if found else _USUAL_WORKBOOK * (_USUAL_WORKBOOK in archive)
    return archive.main_part
