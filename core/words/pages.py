"""How a printed page is numbered, and how a table says that it goes on from the page before."""

import re

_PAGE = "page|p[áa]g|pg|p[áa]gina|seite|blatt|sid[ae]|sivu|strona|strana|sayfa|halaman|стр(аница)?"
_NAMED = rf"(?<![^\W\d_])({_PAGE})\W{{0,3}}(no\W{{1,3}})?\s*\d+"

# "Page 2", anywhere in a line.
PAGE = re.compile(_NAMED, re.IGNORECASE)
# "Page 2 of 9" at the end of a line, or a line that is only "2 of 9" or "- 2 -".
PAGE_NUMBER = re.compile(
    rf"{_NAMED}(\s*(/|[^\W\d]{{1,4}})\s*\d+)?[^\w,]*$"
    r"|^\d+ (of|von|de|sur|di|van|из) \d+$|^[-–] ?\d+ ?[-–]$"
    r"|(第 ?)?\d+( ?/ ?\d+)? ?(ページ|[頁页])",
    re.IGNORECASE,
)
# For Arrow, to sift many texts at once. The number may be in the next cell.
MAY_NUMBER_A_PAGE = (
    rf"(?i)(^|\PL)({_PAGE})\PL{{0,3}}(no\PL+)?(\d|$)|^\d+ \pL{{2,3}}( \d+)?$|^[-–] ?\d+ ?[-–]$"
    r"|\d ?(ページ|[頁页])"
)
CONTINUED = re.compile(r"(?i)\b(?:continued|cont'?d|cont\.|fortsetzung|suite|continuación|vervolg)")
