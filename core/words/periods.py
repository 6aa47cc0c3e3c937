"""Months, weekdays, eras, and the labels and headers that name a stretch of time."""

import re
from datetime import date

MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "januari februari maart april mei juni juli augustus september oktober november december",
    "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
)
MONTHS = (
    {  # in lower case, written out or cut short
        name[:length]: number
        for names in MONTH_NAMES
        for number, name in enumerate(names.split(), 1)
        for length in (3, 4, len(name))
        if name[:length] != "jui"  # juin or juillet
    }
    | {"mrz": 3, "mrt": 3}
)
THAI_MONTHS = {
    name: number
    for names in (
        "ม.ค ก.พ มี.ค เม.ย พ.ค มิ.ย ก.ค ส.ค ก.ย ต.ค พ.ย ธ.ค",
        "มกราคม กุมภาพันธ์ มีนาคม เมษายน พฤษภาคม มิถุนายน กรกฎาคม สิงหาคม กันยายน ตุลาคม พฤศจิกายน ธันวาคม",
    )
    for number, name in enumerate(names.split(), 1)
}
ERAS = {  # the first day of each
    "明治": date(1868, 1, 1),
    "大正": date(1912, 7, 30),
    "昭和": date(1926, 12, 25),
    "平成": date(1989, 1, 8),
    "令和": date(2019, 5, 1),
}
BUDDHIST_YEARS = 543  # Thailand's calendar is this far ahead

WEEKDAYS = """
    monday tuesday wednesday thursday friday saturday sunday weds
    montag dienstag mittwoch donnerstag freitag samstag sonntag
    lundi mardi mercredi jeudi vendredi samedi dimanche
    lunes martes miércoles miercoles jueves viernes sábado sabado domingo
    segunda terça quarta quinta sexta lunedì martedì mercoledì giovedì venerdì sabato domenica
    maandag dinsdag woensdag donderdag vrijdag zaterdag zondag
    måndag tisdag tirsdag onsdag torsdag fredag lördag lørdag söndag søndag
    maanantai tiistai keskiviikko torstai perjantai lauantai sunnuntai
    poniedziałek wtorek środa czwartek piątek sobota niedziela pondělí úterý středa čtvrtek pátek
    pazartesi salı çarşamba perşembe cuma cumartesi senin selasa rabu kamis jumat sabtu minggu
    понедельник вторник среда четверг пятница суббота воскресенье пн вт чт пт сб вс
    понеділок вівторок середа четвер субота неділя
    الأحد الاثنين الثلاثاء الأربعاء الخميس الجمعة السبت
""".split()  # noqa: SIM905
# A name counts written out or cut short, so "Wed" and "Mi" are found by "wednesday" and "mittwoch".
CALENDAR_NAMES = frozenset(
    [name[:length] for name in (*WEEKDAYS, *MONTHS) for length in range(2, len(name) + 1)]
    + [f"{day}{end}" for day in "月火水木金土日" for end in ("", "曜", "曜日")]
    + [f"{day}{end}" for day in "월화수목금토일" for end in ("", "요일")]
    + [f"{week}{day}" for week in ("", "周", "週", "星期") for day in "一二三四五六日"]
    + [f"{month}月" for month in "一二三四五六七八九十"]
)
WEEK_INITIALS = re.compile("MTWTF|MTWRF|MDMDF|LMMJV|LMXJV|LMMGV|STQQS|MDWDV|MTOTF|SSRKJ|ПВСЧП")

_YEAR = r"(?:1[6-9]|2[01])\d\d"
_QUARTER = r"(?:Q|Qtr|Quarter) ?[1-4]|[1-4]Q|第[1-4１-４]四半期"
_MONTH = rf"(?:{'|'.join(MONTHS)})\.?|\d\d?月"
_PERIODS = {
    "Year": re.compile(rf"(?:FY ?)?{_YEAR}(?:[-/–]\d\d(?:\d\d)?)?(?:年度?)?", re.I),
    "Quarter": re.compile(rf"(?:{_YEAR}\D)?(?:{_QUARTER})(?:\D{_YEAR})?", re.I),
    "Month": re.compile(rf"(?:{_YEAR}\D)?(?:{_MONTH})(?:\D{_YEAR}|[- ]\d\d)?", re.I),
}
_YEAR_AND_MONTH = re.compile(rf"({_YEAR})\D(0[1-9]|1[0-2])")

_YEAR_WORDS = "year|yr|fy|jahr|ann[ée]e|a[ñn]o|anno|jaar|år|rok|год"
_PART_WORDS = "month|week|quarter|day|period|monat|woche|kw|quartal|mois|semaine|mes"
YEAR_HEADER = re.compile(rf"\b(?:{_YEAR_WORDS})\b|年", re.I)  # for `search`
PART_OF_YEAR_HEADER = re.compile(rf"{_PART_WORDS}|月|週", re.I)  # for `fullmatch`
TIME_HEADER = re.compile(  # for `search`
    rf"\b(?!kw)(?:{_YEAR_WORDS}|{_PART_WORDS}|date|time|datum|fecha)s?\b|[年月日期]", re.I
)
DATE_HEADER = re.compile(
    r"(?:\b(?:date[ds]?|day|dt|dob|born|fecha|dato|дата|yyyymmdd)|datum|stag|^data)\b"
    r"(?!.*\b(?:id|key|no|nr|number|code)\b)|日付|日期|日$|날짜|일자",
    re.IGNORECASE,
)
# Not Hour, Heure or Hora, which head times of day.
HOURS_HEADER = re.compile(
    r"^(?!.*\b(?:start|end|from|to\b|open|clos|von\b|bis\b|beginn))"
    r".*(?:\b(?:hours|hrs|overtime|h+:mm|heures|horas|uren|timmar)\b|stunden)",
    re.IGNORECASE,
)
BIRTH_HEADER = re.compile(
    r"birth|\b(?:born|d\.?o\.?b|died|death|née?|nat[oa])\b|geb(?:urt|oren|oorte|\.)|naissance"
    r"|nacimiento|nascimento|nascita|föd|fød|рожд|生年|出生|생년",
    re.IGNORECASE,
)


def period_kind(label: str) -> str:
    """Which of "Year", "Quarter" and "Month" the whole label names, or ""."""
    found = _YEAR_AND_MONTH.fullmatch(label)
    if found and (int(found[1]) + 1) % 100 != int(found[2]):  # 2011-12 is a financial year
        return "Month"
    return next((kind for kind, pattern in _PERIODS.items() if pattern.fullmatch(label)), "")
