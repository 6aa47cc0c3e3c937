"""Reads the tables that consoles draw in a frame of +--+ or ┌──┐, such as a database's answers."""

import re
from html import escape
from itertools import groupby, pairwise

from ..model.sheet import Sheet
from .html import read_html

_RULE = re.compile(r"\+(?:[-=:]+\+)+|[┌├└┏┡┣┗╭╰╔╠╚╞╒╘][─-╿]+")
_BARS = "|│┃║"
_OPENING = 4096


def is_framed_table(text: str) -> bool:
    """Whether it is mostly frames: a framed title over other values makes no such table."""
    lines = list(filter(None, map(str.strip, text[:_OPENING].splitlines())))
    framed = list(filter(_is_table_line, lines))
    return len(framed) > max(2, len(lines) / 2) and bool(_RULE.fullmatch(framed[0]))


def read_framed(text: str) -> list[Sheet]:
    """Lines outside a frame, such as "2 rows in set", are no part of a table."""
    runs = groupby(map(str.strip, text.splitlines()), _is_table_line)
    return read_html("".join(_table(list(lines)) for framed, lines in runs if framed))


def _is_table_line(line: str) -> bool:
    return line.startswith(tuple(_BARS)) or bool(_RULE.fullmatch(line))


def _table(lines: list[str]) -> str:
    rule = next(filter(_RULE.fullmatch, lines), "")
    runs = groupby(lines, lambda line: bool(_RULE.fullmatch(line)))
    blocks = [list(rows) for is_rule, rows in runs if not is_rule]
    rows = (
        _row(line, rule, "th" if at == 0 and len(blocks) > 1 else "td")
        for at, block in enumerate(blocks)
        for line in block
    )
    return f"<table>{''.join(rows)}</table>"


def _row(line: str, rule: str, tag: str) -> str:
    """A bar that lines up with no joint of the frame belongs to a value."""
    bar = line[0]
    joints = [at for at, mark in enumerate(rule) if mark not in "-=:─━═"]
    if len(line) == len(rule) and all(line[at] == bar for at in joints):
        cells = [line[left + 1 : right] for left, right in pairwise(joints)]
    else:  # wide characters put the bars out of line
        cells = line[1:].removesuffix(bar).split(bar)
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}" for cell in cells)
