"""A date, time or duration as one section of a format code draws it."""

import datetime as dt

from ...model.sheet import EPOCH
from ...words.periods import BUDDHIST_YEARS, ERAS, MONTH_NAMES, WEEKDAYS
from .codes import Section

_JAPANESE_WEEKDAYS = "月火水木金土日"
_ERA_LETTERS = dict(zip(ERAS, "MTSHR", strict=True))
_JAPANESE = 0x11
# Windows' numbers for the languages of MONTH_NAMES. The first two give months a capital.
_LANGUAGES = (0x09, 0x07, 0x0C, 0x0A, 0x10, 0x16, 0x13)
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_HALVES = ("am/pm", "a/p")


def drawn_moment(section: Section, seconds: float) -> str:
    """`seconds` as a Sheet stores them."""
    codes = _with_minutes(section.codes)
    decimals = min(codes.count("0"), 3)
    seconds = round(seconds, decimals or 3)
    elapsed = any(code.startswith("[") for code in codes)
    sign = "-" if elapsed and seconds < 0 else ""
    seconds = abs(seconds) if elapsed else seconds
    moment = EPOCH + dt.timedelta(seconds=seconds)
    fraction = iter(f"{moment.microsecond:06}")
    twelve = any(code in _HALVES for code in codes)
    drawn = []
    for code, token in zip(codes, section.tokens, strict=True):
        if code.startswith("["):
            drawn.append(f"{int(seconds // _SECONDS_IN[code[1]]):0{len(code) - 2}}")
        elif code in _HALVES:
            drawn.append(token.text.split("/")[moment.hour >= 12])
        elif code == "0":
            drawn.append(next(fraction, "0"))
        elif code.isalpha():
            drawn.append(_field(code, moment, twelve, section.language))
        else:
            drawn.append(token.text)
    return sign + "".join(drawn)


def _with_minutes(codes: list[str]) -> list[str]:
    """An m after hours or before seconds means minutes, and is written n here."""
    fields = [
        (at, code.strip("[]")[0]) for at, code in enumerate(codes) if code.strip("[]").isalpha()
    ]
    letters = " " + "".join(letter for _, letter in fields) + " "
    for place, (at, _) in enumerate(fields, 1):
        if codes[at] in ("m", "mm") and (letters[place - 1] == "h" or letters[place + 1] == "s"):
            codes[at] = codes[at].replace("m", "n")
    return codes


def _field(code: str, moment: dt.datetime, twelve: bool, language: int) -> str:
    letter, length = code[0], len(code)
    if letter == "m" and length > 2:
        which = _LANGUAGES.index(language) if language in _LANGUAGES else 0
        name = MONTH_NAMES[which].split()[moment.month - 1]
        return (name.title() if which < 2 else name)[: {3: 3, 5: 1}.get(length)]
    if letter == "d" and length > 2:
        return WEEKDAYS[moment.weekday()].title()[: 3 if length == 3 else None]
    if letter == "a":
        return _JAPANESE_WEEKDAYS[moment.weekday()] + ("曜日" if length > 3 else "")
    era = next((name for name in reversed(ERAS) if ERAS[name] <= moment.date()), "")
    if letter == "g":
        return era and (_ERA_LETTERS[era], era[0], era)[min(length, 3) - 1]
    if letter == "e":
        year = moment.year - (ERAS[era].year - 1 if era and language == _JAPANESE else 0)
        return f"{year:0{min(length, 2)}}"
    if letter in "yb":
        year = moment.year + (BUDDHIST_YEARS if letter == "b" else 0)
        return f"{year:04}"[0 if length > 2 else 2 :]
    hour = (moment.hour % 12 or 12) if twelve else moment.hour
    fields = {"m": moment.month, "d": moment.day, "h": hour, "n": moment.minute, "s": moment.second}
    return f"{fields[letter]:0{min(length, 2)}}"
