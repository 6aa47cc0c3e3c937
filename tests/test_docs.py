"""The docs say what the code does."""

import re
import subprocess
import sys
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

import core
from core.pipeline import STEPS
from core.settings import DEFAULTS, SPECS, allowed

ROOT = Path(__file__).parent.parent
PAGES = {page: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
EXAMPLES = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page, text in PAGES.items()
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", text, re.DOTALL), 1)
]
CHORES = re.findall(
    r"\n\nPress \*\*([^*]+)\*\*[^`]*?\n\n```text\n(.*?)```",
    PAGES[ROOT / "docs/guide.md"],
    re.DOTALL,
)


def settings_table():
    lines = ["| setting | in the app | default | takes | means |", "|---|---|---|---|---|"]
    for name, spec in SPECS.items():
        cells = [f"`{name}`", spec.label, f"`{DEFAULTS[name]!r}`", allowed(name), spec.help]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def test_the_settings_table_is_current():
    assert PAGES[ROOT / "docs/steps.md"].endswith(settings_table() + "\n"), settings_table()


def test_every_step_is_described():
    table = PAGES[ROOT / "docs/steps.md"].split("## ")[0]
    assert [step.title for step in STEPS if step.title not in table] == []


@pytest.mark.parametrize("code", EXAMPLES)
def test_examples_run(code, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(code, {})


def drawn_rows(lines):
    """A column begins where the first line has a word after two spaces."""
    starts = [word.start() for word in re.finditer(r"(?:^|(?<=  ))\S", lines[0])]
    rows = [[line[a:b].strip() for a, b in pairwise([*starts, None])] for line in lines]
    return [row for row in rows if any(row)]


@pytest.mark.parametrize(("label", "drawing"), CHORES, ids=[label for label, _ in CHORES])
def test_a_chore_ends_as_it_is_drawn(label, drawing):
    lines = drawing.splitlines()
    arrow = next(line.index("→") for line in lines if "→" in line)
    before = drawn_rows([line[:arrow] for line in lines])
    (table,) = core.read_tables("\n".join(map(",".join, before)).encode())
    first = table.suggestions[0]
    assert first.label == label
    assert [first.table.names, *first.table.rows()] == drawn_rows(
        [line[arrow + 4 :] for line in lines]
    )


def test_the_public_names_are_those_in_the_docs():
    names, table, sheet = (
        set(re.findall(r"`(\w+)", " ".join(re.findall(r"^\| (`.*?) \|", part, re.MULTILINE))))
        for part in PAGES[ROOT / "docs/library.md"].split("\n## ")
    )
    assert names == set(core.__all__)
    (found,) = core.read_tables(b"a,b\n1,2")
    assert all(hasattr(found, member) for member in table)
    assert all(hasattr(core.read_sheets(b"a,b")[0], member) for member in sheet)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / name).resolve() if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
            assert anchor in slugs


def test_the_readme_lists_every_page():
    assert [p.name for p in ROOT.glob("docs/*.md") if p.name not in PAGES[ROOT / "README.md"]] == []


def test_the_library_never_imports_streamlit():
    code = "import core, core.cli, sys; core.read_tables(b'a,b'); print('streamlit' in sys.modules)"
    ran = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout == "False\n"


def test_an_install_has_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {path.parent for top in ("core", "pages") for path in (ROOT / top).rglob("*.py")}
    names = {".".join(("unmerge", *folder.relative_to(ROOT).parts)) for folder in folders}
    assert names == set(listed) - {"unmerge"}
