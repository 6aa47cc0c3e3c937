"""Quoted values in CSV text, in each of the ways that programs write them.

Python's csv module lets an unclosed quote swallow the rest of the file. Here a quote counts only
where it opens a value and its partner closes one; any other is an ordinary character.
"""

import re
from collections import Counter
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

STAND_IN = "\ufdd0"  # for a quoted value; Unicode keeps it for a program's own use
LINE_END = re.compile(r"\r*\n|\r")  # two CRs come from a program that converted the ends twice


class Quoting(NamedTuple):
    quote: str = '"'
    backslash: bool = False  # it comes before a quote or separator that is part of a value

    def cut(self, text: str, separators: str) -> list[str]:
        """What lies between the quoted values, and each of those as it is written, in turn."""
        quote, inside = self.quote, f"[^{re.escape(separators)}\\r\\n]"
        opening = f"(?:{quote}(?<!{inside}{quote})| (?<!{inside} ) *+{quote})"  # spaces may lead
        plain, escape = (f"[^{quote}\\\\]", r"|\\[\s\S]") if self.backslash else (f"[^{quote}]", "")
        value = f"{opening}{plain}*+(?:(?:{quote * 2}{escape}){plain}*+)*+{quote} *?(?!{inside})"
        if self.backslash:  # a value with an escape in it needs no quotes
            bare = f"[^{re.escape(separators)}\\r\\n\\\\]*+"
            value += rf"|(?<!{inside}){bare}(?:\\(?:\r\n|[\s\S]){bare})++"
        return re.split(f"({value})", text)

    def values(self, written: list[str], separator: str) -> pa.Array:
        """Those that `cut` found, without their quotes and escapes."""
        whole = pa.array(written, pa.large_string())
        trimmed = pc.ascii_trim(whole, " ")
        values = pc.utf8_slice_codeunits(trimmed, 1, -1)
        values = pc.replace_substring(values, self.quote * 2, self.quote)
        if not self.backslash:
            return values
        is_quoted = pc.and_(pc.starts_with(trimmed, self.quote), pc.ends_with(trimmed, self.quote))
        inner = pc.if_else(is_quoted, pc.utf8_slice_codeunits(trimmed, 1, -1), whole)
        escaped = rf"\\([\\\"'\r\n\x{{{ord(separator):x}}}])|{self.quote}({self.quote})"
        return pc.replace_substring_regex(inner, escaped, r"\1\2")


def lifted(pieces: list[str]) -> str:
    """The text that was cut into these, with a stand-in for each quoted value."""
    return STAND_IN.join(pieces[::2])


def choose_quoting(text: str, separator: str) -> Quoting:
    """Excel's way, unless the rows agree better with one another in a different one."""
    ways = [Quoting()]
    if "\\" in text and ('\\"' in text or f"\\{separator}" in text):
        ways.append(Quoting(backslash=True))
    if "'" in text and (text.startswith("'") or f"{separator}'" in text or "\n'" in text):
        ways += [Quoting("'"), *([Quoting("'", backslash=True)] if "\\'" in text else [])]
    if len(ways) == 1:
        return ways[0]
    # An apostrophe is more often part of a value, so only a quoted heading speaks for it.
    heading = re.search(rf"(?m)^(?!#).*?{re.escape(separator)}[^\r\n]*", text)
    opened = re.findall(f"(?:^|{re.escape(separator)}) *'(.)", heading[0] if heading else "")
    is_quoted = bool(opened) and not opened[0].isdigit()
    return min(ways, key=lambda way: _misfit(way, text, separator, "\"'" if is_quoted else '"'))


def _misfit(way: Quoting, text: str, separator: str, quotes: str) -> tuple[int, int]:
    """Lines that are lost or of an odd width; and then quotes that are left over."""
    rest = lifted(way.cut(text, separator))
    widths = Counter(line.count(separator) for line in LINE_END.split(rest) if separator in line)
    return widths.total() - 2 * max(widths.values(), default=0), sum(map(rest.count, quotes))
