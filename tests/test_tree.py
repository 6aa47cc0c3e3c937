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


# A room imports only from those above it here. Those on one line may import one another.
ROOMS = [
    "core.errors core.limits core.settings",
    "core.model",
    "core.words",
    "core.values",
    "core.readers",
    "core.outline",
    "core.layout",
    "core.steps core.actions",
    "core.pipeline core.readings core.result core.table core.naming core.document",
    "core.combine",
    "core.recipe",
    "core.job",
    "core.writers",
    "core.views core.teaching",
    "core.library core.command core.cli core",
    "pages.state",
    "pages.server",
    "pages.ui",
    "pages",
]
FLOOR = {room: floor for floor, line in enumerate(ROOMS) for room in line.split()}


def floor_of(name):
    room = ".".join(name.split(".")[:2])
    return FLOOR[room] if room in FLOOR or room.startswith("core") else FLOOR["pages"]


def test_packages_import_one_way():
    upwards = [
        (module(path), name)
        for path in SOURCES
        for name in MODULES.intersection(imported(path))
        if floor_of(name) > floor_of(module(path))
    ]
    assert upwards == []
