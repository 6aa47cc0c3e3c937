"""Fonts such as Wingdings draw a tick where the file has a letter."""

_PRIVATE_USE = 0xF000  # Word also writes such a letter's code with this added


def _table(codes: str, drawn: str) -> dict[int, str]:
    pairs = list(zip(map(ord, codes), drawn, strict=True))
    return {code + offset: mark for code, mark in pairs for offset in (0, _PRIVATE_USE)}


SYMBOL_FONTS = {
    "wingdings": _table("üûþýxo¨qrnl§ŸJLàß", "✓✗☑☒☒☐☐☐☐■●▪•☺☹→←"),
    "wingdings 2": _table("POR£STQ", "✓✗☑☐☒☒☒"),
    "webdings": _table("arc", "✓✗☐"),
    "marlett": _table("abr", "✓✓✗"),
    "symbol": _table("·±°³£¹´¸»®¬Ö¥-<>=+abgdDemlpsSW", "•±°≥≤≠×÷≈→←√∞−<>=+αβγδΔεμλπσΣΩ"),
}


def from_symbol_font(text: str, font: str) -> str:
    table = SYMBOL_FONTS.get(font.lower())
    return text.translate(table) if table else text
