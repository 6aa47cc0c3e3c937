"""Every setting, declared once. Sliders, `--set`, recipes and the docs derive from this file."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any


@dataclass(frozen=True)
class Spec:
    step: str  # the key of the step that shows it; "read" and "actions" are none
    label: str
    help: str
    range: tuple[float, float, float] | None = None  # least, greatest, increment
    choices: tuple[str, ...] = ()


def _setting(default: Any, step: str, label: str, help: str, **limits: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(step, label, help, **limits)})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How tables are found and cleaned. A value that doesn't fit raises ValueError."""

    encoding: str = _setting(
        "", "read", "Encoding", "Of a text or HTML file, such as cp932. Empty means detect it."
    )
    csv_separator: str = _setting(
        "auto", "read", "Separator", "What stands between the values of a text file.",
        choices=("auto", "comma", "semicolon", "tab", "bar"),
    )  # fmt: skip
    wrapped_lines: str = _setting(
        "auto", "read", "Lines that may have wrapped",
        "In a PDF or lined-up text, a line that may be a row or the end of the one above.",
        choices=("auto", "join", "apart"),
    )  # fmt: skip
    column_edges: tuple[str, ...] = _setting(
        (), "read", "Column edges",
        "Of a PDF's tables, in points from the page's left: 1: 120 300 is for the first table.",
    )  # fmt: skip

    find_tables: bool = _setting(
        True, "find", "Find tables", "When off, everything on a sheet is one table."
    )
    blank_rows: int = _setting(
        10, "find", "Blank rows that end a table",
        "A shorter gap needs a new header after it. From 10 on, rows like those above go on.",
        range=(1, 30, 1),
    )  # fmt: skip
    border_weight: float = _setting(
        1.0, "find", "How much borders count",
        "How much drawn borders say about where a table lies. At 0 only the contents count.",
        range=(0.0, 2.0, 0.25),
    )  # fmt: skip

    unmerge: bool = _setting(
        True, "unmerge", "Unmerge cells", "Repeat a merged cell's value in every place it covers."
    )

    clean_text: bool = _setting(True, "clean", "Tidy the text", "When off, text stays as it is.")
    tidy_spaces: bool = _setting(
        True, "clean", "Tidy spaces", "Trim text, and turn line breaks and runs of spaces into one."
    )
    remove_invisible: bool = _setting(
        True, "clean", "Remove invisible characters", "Zero-width spaces and soft hyphens."
    )
    remove_citations: bool = _setting(
        True, "clean", "Remove citation marks", "Raised marks in brackets, such as [1]."
    )
    remove_struck: bool = _setting(
        True, "clean", "Remove struck-out text",
        "Of a cell with an old value struck out beside the new one, keep the new.",
    )  # fmt: skip
    image_text: bool = _setting(
        False, "clean", "Use text of pictures", "A cell with only a picture takes its description."
    )
    read_ticks: bool = _setting(
        False, "clean", "Show tick marks",
        "A letter that a font such as Wingdings draws as ✓ becomes that sign.",
    )  # fmt: skip

    set_aside: bool = _setting(
        True,
        "aside",
        "Take out titles and notes",
        "Take titles, notes, repeated headers and empty rows out.",
    )
    title_length: int = _setting(
        25, "aside", "Title length",
        "A text alone in its row looks more like a title from this many characters on.",
        range=(5, 100, 5),
    )  # fmt: skip
    title_rows: int = _setting(
        3, "aside", "Rows to search for a title",
        "How many rows at the top may be titles without a gap, border or header to prove it.",
        range=(0, 10, 1),
    )  # fmt: skip
    navigation_patterns: tuple[str, ...] = _setting(
        ("←*", "*→", "«*", "*»", "previous", "next", "v t e", "back to *", "return to *",
         "contents"),
        "aside", "Words that mark a row of links",
        "A row above the header with a cell like these is navigation. * stands for any text.",
    )  # fmt: skip
    keep_banner_rows: bool = _setting(
        False,
        "aside",
        "Keep merged titles as rows",
        "Keep a title merged across the table as a data row.",
    )
    keep_hidden: bool = _setting(
        False, "aside", "Keep what the file hides",
        "Hidden sheets, rows, columns and text. Blacked-out text never comes.",
    )  # fmt: skip
    keep_filtered: bool = _setting(
        True, "aside", "Keep filtered and folded rows",
        "Rows that a filter takes out of view, and rows and columns in a closed group.",
    )  # fmt: skip

    find_header: bool = _setting(
        True, "header", "Find the header", "When off, every row is data."
    )  # fmt: skip
    group_repeat_ratio: float = _setting(
        0.35, "header", "Repeats that make a group row",
        "A row of which more than this share repeats looks like group labels over a second row.",
        range=(0.0, 1.0, 0.05),
    )  # fmt: skip
    header_search_rows: int = _setting(
        10, "header", "Rows to search for the header", "The most rows a header may have.",
        range=(1, 30, 1),
    )  # fmt: skip
    header_separator: str = _setting(
        " > ", "header", "Between header levels", "Joins a group and the label under it."
    )

    sections: str = _setting(
        "column", "sections", "Section headings",
        "What becomes of a label that heads the rows below.",
        choices=("column", "keep", "leave out"),
    )  # fmt: skip

    stack: bool = _setting(
        True,
        "stack",
        "Put the lists one under another",
        "Put side-by-side blocks with the same header one under another.",
    )
    stack_order: str = _setting(
        "block after block", "stack", "Order", "The order in which the blocks are read.",
        choices=("block after block", "row by row"),
    )  # fmt: skip

    keep_links: bool = _setting(
        False, "actions", "Keep link addresses", "Add a column of addresses beside linked text."
    )

    field_columns: tuple[str, ...] = _setting(
        (), "actions", "Fields as columns",
        "These labelled values from around the table, such as Invoice no, stand in every row.",
    )  # fmt: skip

    fill_down: tuple[str, ...] = _setting(
        (), "actions", "Fill blanks down in", "A blank in these columns takes the value above."
    )
    indent_levels: bool = _setting(
        False,
        "actions",
        "Indents to columns",
        "Give each level of the labels a column, whether indents, numbering or totals show it.",
    )
    leave_out_totals: bool = _setting(
        False,
        "actions",
        "Leave out totals",
        "Take out totals, differences, shares and averages, in rows and in unpivoted columns.",
    )
    transpose: bool = _setting(
        False, "actions", "Swap rows and columns", "The first column becomes the header."
    )
    unpivot: bool = _setting(
        False,
        "actions",
        "Unpivot",
        "Make a long table: one value in each row, as a pivot table needs.",
    )
    unpivot_keep: int = _setting(
        0, "actions", "Label columns to keep (0 detects them)",
        "How many columns on the left stay as they are.",
        range=(0, 20, 1),
    )  # fmt: skip

    split_values: bool = _setting(
        False, "actions", "Numbers out of text",
        "Turn texts such as 828 m or 10–20 into numbers; units and marks get their own place.",
    )  # fmt: skip

    convert_types: bool = _setting(
        True,
        "types",
        "Read numbers and dates",
        "Turn text into numbers and dates where that is safe.",
    )
    decimal_mark: str = _setting(
        "auto", "types", "Decimal mark", "Whether 1.234 has decimals (point) or 1,234 has (comma).",
        choices=("auto", "point", "comma"),
    )  # fmt: skip
    date_order: str = _setting(
        "auto", "types", "Date order", "How a date such as 01/02/2024 is read.",
        choices=("auto", "day first", "month first"),
    )  # fmt: skip
    keep_padded_numbers: bool = _setting(
        True, "types", "Keep zeros in front", "A number that a workbook shows as 00123 stays so."
    )

    def __new__(cls, **given: Any) -> "Settings":
        settings = super().__new__(cls)
        object.__setattr__(settings, "_given", given)
        return settings

    def over(self, saved: "Settings") -> "Settings":
        """What differs from the defaults overrules a recipe. So does `keep_hidden=False`."""
        said = {name for name in SPECS if getattr(self, name) != DEFAULTS[name]}
        said |= {"keep_hidden"} if "keep_hidden" in vars(self)["_given"] else set()
        return replace(saved, **{name: getattr(self, name) for name in said})

    def __post_init__(self) -> None:
        vars(self).update(_implied(vars(self)["_given"]))
        for setting in fields(self):
            value = getattr(self, setting.name)
            if isinstance(value, list):
                value = tuple(value)
                object.__setattr__(self, setting.name, value)
            if not _fits(value, setting.default, SPECS[setting.name]):
                raise ValueError(f"{setting.name} takes {allowed(setting.name)}, not {value!r}.")
        for entry in self.column_edges:
            if not re.fullmatch(r"[1-9]\d*:( +\d+(\.\d+)?)* *", entry):
                raise ValueError(f"column_edges takes items such as '1: 120 300', not {entry!r}.")
        try:
            codecs.lookup(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise ValueError(f"No encoding is called {self.encoding!r}; try utf-8.") from None


SPECS: dict[str, Spec] = {setting.name: setting.metadata["spec"] for setting in fields(Settings)}
DEFAULTS: dict[str, Any] = {setting.name: setting.default for setting in fields(Settings)}
_TRUTH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def _implied(given: dict[str, Any]) -> dict[str, Any]:
    """Whoever says `keep_hidden=False` outright asks for only what is on view."""
    only_on_view = given.get("keep_hidden") is False and "keep_filtered" not in given
    return {"keep_filtered": False} if only_on_view else {}


def _fits(value: object, default: object, spec: Spec) -> bool:
    if spec.range:
        types = (int, float) if isinstance(default, float) else (int,)
        is_number = isinstance(value, types) and not isinstance(value, bool)
        return is_number and spec.range[0] <= value <= spec.range[1]  # type: ignore[operator]
    if spec.choices:
        return value in spec.choices
    if isinstance(default, tuple):
        return isinstance(value, tuple) and all(isinstance(item, str) for item in value)
    return type(value) is type(default)


DEFAULT_SETTINGS = Settings()


def allowed(name: str) -> str:
    """The values that a setting takes, in words."""
    spec, default = SPECS[name], DEFAULTS[name]
    if spec.range:
        noun = "a number" if isinstance(default, float) else "a whole number"
        return f"{noun} from {spec.range[0]:g} to {spec.range[1]:g}"
    if spec.choices:
        return "one of " + ", ".join(spec.choices)
    return {bool: "true or false", tuple: "a list of texts", str: "a text"}[type(default)]


def with_assignments(settings: Settings, assignments: Iterable[str]) -> Settings:
    """Apply texts such as "title_length=40". A list is written with | between its items."""
    changes: dict[str, Any] = {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        if name not in SPECS or not equals:
            raise ValueError(f"{assignment!r} is not NAME=VALUE with one of: {', '.join(SPECS)}.")
        changes[name] = parsed_like(text, DEFAULTS[name])
    return replace(settings, **changes, **_implied(changes))


def parsed_like(text: str, default: object) -> object:
    """Text that doesn't parse is passed on as it is, for Settings to refuse by name."""
    if isinstance(default, bool):
        return _TRUTH.get(text.lower(), text)
    if isinstance(default, tuple):
        return tuple(item for item in text.split("|") if item)
    if isinstance(default, int | float):
        try:
            return type(default)(text)
        except ValueError:
            return text
    return text
