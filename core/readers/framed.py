"""Reads tables in a frame of +--+ or ┌──┐, as consoles draw them, and printed lists in bars."""

import re
from dataclasses import replace
from html import escape
from itertools import groupby, pairwise
from typing import NamedTuple

from ..model.sheet import Sheet
from .html import read_html
from .room import check_tag_count

_FRAME = re.compile(r"\+(?:[-=:]+\+)+|[┌├└┏┡┣┗╭╰╔╠╚╞╒╘][─-╿]+")
_RULE = re.compile(rf"{_FRAME.pattern}|\|?[-=]{{5,}}\|?|\|(?:[-=]{{3,}}[+|])+[-=]+\|")
_BARS = "|│┃║"
_OPENING = 4096

_Blocks = list[list[list[str]]]  # the cells of each row, between one rule and the next


class _Row(NamedTuple):
    tag: str  # "" for a line outside the frame
    cells: list[str]


def is_framed_table(text: str) -> bool:
    """Whether it is mostly frames: a framed title over other values makes no such table."""
    lines = list(filter(None, map(str.strip, text[:_OPENING].splitlines())))
    framed = list(filter(_is_table_line, lines))
    has_rows = not all(map(_RULE.fullmatch, framed))
    is_ruled = any(map(_RULE.fullmatch, framed[:2]))
    return len(framed) > max(2, len(lines) / 2) and has_rows and is_ruled


def read_framed(text: str) -> list[Sheet]:
    """Lines outside a frame, such as "2 rows in set" or a page's heading, are text around it."""
    check_tag_count(sum(map(text.count, _BARS)))
    tables: list[list[_Row]] = []
    outside: list[_Row] = []
    header: list[list[str]] = []
    for framed, run in groupby(map(str.strip, text.splitlines()), _is_table_line):
        lines = list(run)
        if not framed:
            outside += (_Row("", [line]) for line in lines if line)
        elif blocks := _blocks(lines):
            if blocks[0] == header and not any(map(_FRAME.fullmatch, lines)):  # a list's next page
                tables[-1] += [*outside, *_rows(blocks[1:], has_header=False)]
            else:
                # A console answers under its table, and the next command stands over the next one.
                notes = outside[:-1] if tables else []
                tables[-1:] = [table + notes for table in tables[-1:]]
                tables.append(outside[len(notes) :] + _rows(blocks, has_header=len(blocks) > 1))
            outside, header = [], blocks[0]
    tables[-1:] = [table + outside for table in tables[-1:]]
    return [
        replace(sheet, around_rows=frozenset(at for at, row in enumerate(rows) if not row.tag))
        for rows in tables
        for sheet in read_html(_table(rows))
    ]


def _is_table_line(line: str) -> bool:
    return line.startswith(tuple(_BARS)) or bool(_RULE.fullmatch(line))


def _blocks(lines: list[str]) -> _Blocks:
    runs = groupby(lines, lambda line: bool(_RULE.fullmatch(line)))
    blocks = [list(rows) for is_rule, rows in runs if not is_rule]
    if not blocks:
        return []
    if guide := next(filter(_FRAME.fullmatch, lines), ""):
        joints = [at for at, mark in enumerate(guide) if mark not in "-=:─━═"]
    else:
        guide = blocks[0][0]
        joints = [at for at, mark in enumerate(guide) if mark in _BARS]
    return [[_cells(line, joints) for line in block] for block in blocks]


def _rows(blocks: _Blocks, has_header: bool) -> list[_Row]:
    tags = ["th" if has_header and not at else "td" for at in range(len(blocks))]
    return [_Row(tag, row) for tag, block in zip(tags, blocks, strict=True) for row in block]


def _table(rows: list[_Row]) -> str:
    lines = (
        "<tr>" + "".join(f"<{tag or 'td'}>{escape(one)}" for one in cells) for tag, cells in rows
    )
    return f"<table>{''.join(lines)}</table>"


def _cells(line: str, joints: list[int]) -> list[str]:
    """A bar that lines up with no joint of the frame belongs to a value."""
    bar = line[0]
    if len(line) == joints[-1] + 1 and all(line[at] == bar for at in joints):
        cells = [line[left + 1 : right] for left, right in pairwise(joints)]
    else:  # wide characters put the bars out of line
        cells = line[1:].removesuffix(bar).split(bar)
    return [cell.strip(" ") for cell in cells]
