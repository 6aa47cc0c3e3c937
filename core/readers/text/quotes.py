"""Quoted values in CSV text.

Python's csv module lets an unclosed quote swallow the rest of the file. Here a quote counts only
where it opens a value and its partner closes one; any other is an ordinary character.
"""

import re

STAND_IN = '""'  # no unquoted value can be this


def lift_quoted(text: str, separators: str) -> tuple[str, list[str]]:
    """The text with a stand-in for each quoted value, and what stood between those quotes."""
    inside = f"[^{re.escape(separators)}\\r\\n]"
    opening = f'(?:"(?<!{inside}")| (?<!{inside} ) *+")'  # spaces may come first
    pieces = re.split(f'{opening}([^"]*+(?:""[^"]*+)*+)" *?(?!{inside})', text)
    return STAND_IN.join(pieces[::2]), pieces[1::2]
