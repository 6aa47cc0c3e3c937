"""Reads tables in a frame of +--+ or ┌──┐, as consoles draw them, and printed lists in bars."""

import re
from html import escape
from itertools import groupby, pairwise

from ..model.sheet import Sheet
from .html import read_html
from .room import check_tag_count

_FRAME = re.compile(r"\+(?:[-=:]+\+)+|[┌├└┏┡┣┗╭╰╔╠╚╞╒╘][─-╿]+")
_RULE = re.compile(rf"{_FRAME.pattern}|\|?[-=]{{5,}}\|?|\|(?:[-=]{{3,}}[+|])+[-=]+\|")
_BARS = "|│┃║"
_OPENING = 4096

_Blocks = list[list[list[str]]]  # the cells of each row, between one rule and the next


def is_framed_table(text: str) -> bool:
    """Whether it is mostly frames: a framed title over other values makes no such table."""
    lines = list(filter(None, map(str.strip, text[:_OPENING].splitlines())))
    framed = list(filter(_is_table_line, lines))
    has_rows = not all(map(_RULE.fullmatch, framed))
    is_ruled = any(map(_RULE.fullmatch, framed[:2]))
    return len(framed) > max(2, len(lines) / 2) and has_rows and is_ruled


def read_framed(text: str) -> list[Sheet]:
    """Lines outside a frame, such as "2 rows in set" or a page's heading, are left out."""
    check_tag_count(sum(map(text.count, _BARS)))
    tables: list[_Blocks] = []
    for framed, run in groupby(map(str.strip, text.splitlines()), _is_table_line):
        lines = list(run)
        if not framed or not (blocks := _blocks(lines)):
            continue
        is_printed = not any(map(_FRAME.fullmatch, lines))
        if is_printed and tables and blocks[0] == tables[-1][0]:  # the list's next page
            tables[-1] += blocks[1:]
        else:
            tables.append(blocks)
    return read_html("".join(map(_table, tables)))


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


def _table(blocks: _Blocks) -> str:
    rows = (
        "<tr>" + "".join(f"<{tag}>{escape(cell)}" for cell in row)
        for at, block in enumerate(blocks)
        for tag in ["th" if at == 0 and len(blocks) > 1 else "td"]
        for row in block
    )
    return f"<table>{''.join(rows)}</table>"


def _cells(line: str, joints: list[int]) -> list[str]:
    """A bar that lines up with no joint of the frame belongs to a value."""
    bar = line[0]
    if len(line) == joints[-1] + 1 and all(line[at] == bar for at in joints):
        cells = [line[left + 1 : right] for left, right in pairwise(joints)]
    else:  # wide characters put the bars out of line
        cells = line[1:].removesuffix(bar).split(bar)
    return [cell.strip(" ") for cell in cells]
