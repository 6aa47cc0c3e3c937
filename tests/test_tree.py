"""The rules of the tree that docs/architecture.md states."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCES = {
    path.relative_to(ROOT): ast.parse(path.read_text("utf-8"))
    for top in ("core", "pages")
    for path in (ROOT / top).rglob("*.py")
}


def module(path):
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def imported(path):
    for node in ast.walk(SOURCES[path]):
        if isinstance(node, ast.ImportFrom):
            package = path.parts[: len(path.parts) - node.level] if node.level else ()
            name = ".".join(filter(None, [*package, node.module]))
            for alias in node.names:
                inner = f"{name}.{alias.name}"
                yield inner if inner in MODULES else name


MODULES = set(map(module, SOURCES))


def test_each_class_name_stands_once():
    names = Counter(
        node.name
        for tree in SOURCES.values()
        for node in tree.body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_no_imports_go_in_a_circle():
    graph = {module(path): MODULES.intersection(imported(path)) for path in SOURCES}
    assert set(TopologicalSorter(graph).static_order()) == MODULES
