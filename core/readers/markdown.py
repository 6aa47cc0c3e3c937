"""Reads Markdown's tables, by writing them out as HTML for the page reader.

A full Markdown parser would lose data: it drops the cells of a row that is longer than its header,
and reads 2*3*4 as 234 with the 3 in italics. Here a mark counts only where it can't be a value.
"""

import re
from collections.abc import Iterator
from html import escape
from itertools import pairwise

from ..model.sheet import Sheet
from .html import read_html
from .room import check_tag_count

_RULE = re.compile(r"\|?\s*:?-+:?\s*(?:[|+]\s*:?-+:?\s*)*\|?")  # "+" as consoles draw it
_HEADING = re.compile(r"#{1,6} +(.*)")
# What starts another block: a heading, quote, fence, line, list or tag; or a console's "(3 rows)".
_ENDS_A_TABLE = re.compile(
    r"$|#{1,6}(?:\s+[^|\s]|$)|>(?:\s[^|]*)?$|```|~~~|([-*_])(?:\s*\1){2,}$|(?:[-*+]|\d+[.)])\s[^|]*$"
    r"|<(?:!--|/?(?:div|p|details|table|h[1-6r]|ul|ol|pre)\b)|\(\d+ \w+\)$"
)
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
    r"|~~(?P<s>[^\s~](?:[^~]*[^\s~])?)~~"
    rf"|!\[(?P<picture>[^\[\]]*)\]\({_ADDRESS}{_TOOLTIP}\)"
    rf"|\[(?P<label>(?:[^\[\]]|\[[^\[\]]*\])+)\]\((?P<address>{_ADDRESS}){_TOOLTIP}\)"
    r"|<(?P<bare>https?://[^\s<>]+)>"
    r"|(?P<tag>(?i:</?(?:br|sup|sub) ?/?>|</?span\b[^<>]*>)|<!--[^<>]*-->)"
    r"|<(?P<name>b|i|s|del|ins|strike|em|strong|code|kbd|small)>(?P<paired>[^<]*)</(?P=name)>"
    r"|(?P<entity>&#?\w{1,32};)"
    r"|(?P<special>[<&])"
)
_CHARACTERS_TO_SEARCH = 200_000  # a table that starts later is in a file of some other kind


def is_markdown_table(text: str) -> bool:
    """Whether it has a header over a rule of as many cells."""
    if _OPENS_AS_A_PAGE.match(text):
        return False
    opening = text[:_CHARACTERS_TO_SEARCH]
    if "|" not in opening:
        return False
    lines = _lines(_QUOTED_VALUE.sub("", opening))
    return any(
        _opens_a_table(*pair) and _may_stand_over(above, pair[0])
        for above, pair in zip(["", *lines], pairwise(lines), strict=False)
    )


def read_markdown(text: str) -> list[Sheet]:
    """Markdown has no merged cells, so a document may hold tables in HTML too."""
    check_tag_count(text.count("|"))
    return read_html("\n".join(_as_page(_lines(text))))


def _lines(text: str) -> list[str]:
    """A quoted table is a table all the same."""
    return [_QUOTE_MARKS.sub("", line.strip()) for line in _LINE_END.split(text)]


def _as_page(lines: list[str]) -> Iterator[str]:
    at = depth = 0
    in_comment = False
    while at < len(lines):
        line, following = lines[at], at + 1
        if not depth and (line.startswith("<!--") or (in_comment and "-->" in line)):
            in_comment = "-->" not in line
            yield line
        elif depth or (line.startswith("<") and _TABLE_TAG.search(line)):
            depth = max(0, depth + sum(-1 if end else 1 for end in _TABLE_TAG.findall(line)))
            yield line
        elif following < len(lines) and "|" in line and _is_rule(lines[following]):
            table, following = _table(lines, rule=following)
            yield table
        elif heading := _HEADING.fullmatch(line):
            yield f"<h1>{_inline(heading[1])}</h1>"
        at = following


def _table(lines: list[str], rule: int) -> tuple[str, int]:
    """The table, and the line after it. As on GitHub, it runs on until another block starts.

    Only its first rule is one: further down, "| - | - |" is a row of dashes.
    """
    start, end = rule - 1, rule + 1
    while start and lines[start - 1].startswith("|"):  # some writers draw a header of two rows
        start -= 1
    while end < len(lines) and not _ENDS_A_TABLE.match(lines[end]):
        end += 1
    header = "".join(_row(line, "th") for line in lines[start:rule])
    body = "".join(_row(line, "td") for line in lines[rule + 1 : end])
    return f"<table><thead>{header}<tbody>{body}</table>", end


def _is_rule(line: str) -> bool:
    return ("|" in line or "+" in line) and bool(_RULE.fullmatch(line))


def _opens_a_table(header: str, rule: str) -> bool:
    return _is_rule(rule) and _are_alike(header, rule.replace("+", "|"))


def _may_stand_over(above: str, header: str) -> bool:
    """A row like it makes it one of several, and dashes of its length the top of a printed list."""
    if above == "-" * len(header):
        return False
    return bool(_ENDS_A_TABLE.match(above)) or not _are_alike(above, header)


def _are_alike(line: str, other: str) -> bool:
    return "|" in line and len(_cells(line)) == len(_cells(other))


def _cells(line: str) -> list[str]:
    cells: list[str] = _CELL.findall(line.removeprefix("|") + " |")
    return cells[:-1] if cells[-1] == " " else cells  # nothing follows a closing bar


def _row(line: str, tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{_inline(cell)}" for cell in _cells(line))


def _inline(text: str) -> str:
    return _INLINE.sub(_as_html, text)


def _as_html(match: re.Match[str]) -> str:
    kind = match.lastgroup or ""
    if kind in ("b", "i", "s"):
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
