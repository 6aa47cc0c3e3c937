"""Reads Markdown's tables, by writing them out as HTML for the page reader.

A full Markdown parser would lose data: it drops the cells of a row that is longer than its header,
and reads 2*3*4 as 234 with the 3 in italics. Here a mark counts only where it can't be a value.
"""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby, islice
from operator import itemgetter

from ..model.sheet import Sheet
from .html import read_html

_RULE = re.compile(r"\|? *:?-+:? *(?:[|+] *:?-+:? *)*\|?")  # "+" as database consoles draw it
_HEADING = re.compile(r"#{1,6} +(.*)")
_CELL = re.compile(r"((?:\\.|[^\\|])*+)\|")
_ADDRESS = r"(?:[^\s()]|\([^\s()]*\))+"
_TOOLTIP = r'(?: "[^"]*")?'
# A CSV file's value, which may hold a whole Markdown text.
_QUOTED_VALUE = re.compile(
    r'(?:^|(?<=[,;\t]))"(?:[^"]|"")*+(?:"(?=[,;\t\r\n]|\Z)|\Z)', re.MULTILINE
)
_QUOTE_MARKS = re.compile(r"^(?:> *)+(?=\|)")
_LINE_END = re.compile(r"\r\n?|\n")
_OPENS_AS_A_PAGE = re.compile(r"\s*<(?:!doctype|\?xml|html|head|body|meta|table)\b", re.IGNORECASE)
_TABLE_TAG = re.compile(r"<(/?)table[\s>]", re.IGNORECASE)
_INLINE = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|`(?P<code>[^`]+)`"
    r"|(?<![\w*])\*{3}(?P<both>[^\s*](?:[^*]*[^\s*\\])?)\*{3}(?![\w*])"
    r"|(?<![\w*])\*\*(?P<b>[^\s*](?:[^*]*[^\s*\\])?)\*\*(?![\w*])"
    r"|(?<![\w*])\*(?P<i>[^\s*](?:[^*]*[^\s*\\])?)\*(?![\w*])"
    rf"|!\[(?P<picture>[^\[\]]*)\]\({_ADDRESS}{_TOOLTIP}\)"
    rf"|\[(?P<label>(?:[^\[\]]|\[[^\[\]]*\])+)\]\((?P<address>{_ADDRESS}){_TOOLTIP}\)"
    r"|<(?P<bare>https?://[^\s<>]+)>"
    r"|(?P<tag>(?i:</?(?:br|sup|sub) ?/?>))"
    r"|<(?P<name>b|i|em|strong|code|kbd|small)>(?P<paired>[^<]*)</(?P=name)>"
    r"|(?P<entity>&#?\w{1,32};)"
    r"|(?P<special>[<&])"
)
_CHARACTERS_TO_SEARCH = 200_000  # a table that starts later is in a file of some other kind


def is_markdown_table(text: str) -> bool:
    """Whether some run of lines with bars opens with a header and a rule of as many cells."""
    if _OPENS_AS_A_PAGE.match(text):
        return False
    opening = text[:_CHARACTERS_TO_SEARCH]
    if "|" not in opening:
        return False
    lines = _lines(_QUOTED_VALUE.sub("", opening))
    runs = (list(islice(run, 2)) for has_bars, run in groupby(lines, _is_table_line) if has_bars)
    return any(
        _is_rule(rule) and len(_cells(header)) == len(_cells(rule.replace("+", "|")))
        for header, rule in (run for run in runs if len(run) == 2)
    )


def read_markdown(text: str) -> list[Sheet]:
    """Markdown has no merged cells, so a document may hold tables in HTML too."""
    page = []
    for kind, run in groupby(_told_apart(_lines(text)), itemgetter(0)):
        lines = [line for _, line in run]
        if kind == "html":
            page.append("\n".join(lines))
        elif kind == "table":
            page.append(_table(lines))
        else:
            headings = filter(None, map(_HEADING.fullmatch, lines))
            page += [f"<h1>{_inline(heading[1])}</h1>" for heading in headings]
    return read_html("".join(page))


def _lines(text: str) -> list[str]:
    """A quoted table is a table all the same."""
    return [_QUOTE_MARKS.sub("", line.strip()) for line in _LINE_END.split(text)]


def _told_apart(lines: list[str]) -> Iterator[tuple[str, str]]:
    depth = 0
    for line in lines:
        if depth or (line.startswith("<") and _TABLE_TAG.search(line)):
            depth = max(0, depth + sum(-1 if end else 1 for end in _TABLE_TAG.findall(line)))
            yield "html", line
        else:
            yield "table" if _is_table_line(line) else "prose", line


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
    if kind == "both":
        return f"<b><i>{_inline(match[kind])}</i></b>"
    if kind == "paired":
        return f"<{match['name']}>{_inline(match[kind])}</{match['name']}>"
    if kind == "picture":
        return f'<img alt="{escape(match[kind])}">'
    if kind == "bare":
        return f'<a href="{escape(match[kind])}">{escape(match[kind])}</a>'
    if kind == "address":
        return f'<a href="{escape(match[kind])}">{_inline(match["label"])}</a>'
    if kind == "code":
        return escape(match[kind].replace("\\|", "|"))
    return match[0] if kind in ("tag", "entity") else escape(match[kind])
