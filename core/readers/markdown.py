"""Reads Markdown's tables, by writing them out as HTML for the page reader.

A full Markdown parser would lose data: it drops the cells of a row that is longer than its header,
and reads 2*3*4 as 234 with the 3 in italics. Here a mark counts only where it can't be a value.
"""

import re
from html import escape
from itertools import groupby, islice

from ..sheet import Sheet
from .html import read_html

_RULE = re.compile(r"\|? *:?-+:? *(?:[|+] *:?-+:? *)*\|?")  # "+" as database consoles draw it
_HEADING = re.compile(r"#{1,6} +(.*)")
_CELL = re.compile(r"((?:\\.|[^\\|])*+)\|")
_INLINE = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|`(?P<code>[^`]+)`"
    r"|(?<![\w*])\*\*(?P<b>[^\s*](?:[^*]*[^\s*\\])?)\*\*(?![\w*])"
    r"|(?<![\w*])\*(?P<i>[^\s*](?:[^*]*[^\s*\\])?)\*(?![\w*])"
    r"|\[(?P<label>[^\[\]]+)\]\((?P<address>(?:[^\s()]|\([^\s()]*\))+)\)"
    r"|(?P<tag></?(?:br|sup|sub) ?/?>)"
    r"|(?P<entity>&#?\w{1,32};)"
    r"|(?P<special>[<&])"
)
_LINES_TO_SEARCH = 2_000  # a table that starts later than this is in a file of some other kind


def is_markdown_table(text: str) -> bool:
    """Whether some run of lines with bars opens with a header and a rule of as many cells."""
    lines = map(str.strip, text.split("\n", _LINES_TO_SEARCH)[:_LINES_TO_SEARCH])
    openings = (
        list(islice(run, 2)) for has_bars, run in groupby(lines, _is_table_line) if has_bars
    )
    return any(
        _is_rule(rule) and len(_cells(header)) == len(_cells(rule.replace("+", "|")))
        for header, rule in (opening for opening in openings if len(opening) == 2)
    )


def read_markdown(text: str) -> list[Sheet]:
    page = []
    for has_bars, lines in groupby(map(str.strip, text.split("\n")), _is_table_line):
        if has_bars:
            page.append(_table(list(lines)))
        else:
            headings = filter(None, map(_HEADING.fullmatch, lines))
            page += [f"<h1>{_inline(heading[1])}</h1>" for heading in headings]
    return read_html("".join(page))


def _is_rule(line: str) -> bool:
    return ("|" in line or "+" in line) and bool(_RULE.fullmatch(line))


def _is_table_line(line: str) -> bool:
    return "|" in line or _is_rule(line)


def _table(lines: list[str]) -> str:
    """Only the first rule is one: further down, "| - | - |" is a row of dashes."""
    rule = next((at for at, line in enumerate(lines) if _is_rule(line)), None)
    if rule is None:
        return ""
    header = "".join(_row(line, "th") for line in lines[:rule])
    body = "".join(_row(line, "td") for line in lines[rule + 1 :])
    return f"<table><thead>{header}<tbody>{body}</table>"


def _cells(line: str) -> list[str]:
    cells: list[str] = _CELL.findall(line.removeprefix("|") + " |")
    return cells[:-1] if cells[-1] == " " else cells  # nothing follows a closing bar


def _row(line: str, tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{_inline(cell)}" for cell in _cells(line))


def _inline(text: str) -> str:
    return _INLINE.sub(_as_html, text)


def _as_html(match: re.Match[str]) -> str:
    kind = match.lastgroup or ""
    if kind in ("b", "i"):
        return f"<{kind}>{_inline(match[kind])}</{kind}>"
    if kind == "address":
        return f'<a href="{escape(match[kind])}">{_inline(match["label"])}</a>'
    if kind == "code":
        return escape(match[kind].replace("\\|", "|"))
    return match[0] if kind in ("tag", "entity") else escape(match[kind])
