import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Settings, UnreadableInput, read_tables
from core.document import open_document
from core.recipe import is_recipe, load_recipe, save_recipe

# Recipes that people saved must keep working: never edit this file, or defaults_1.json.
VERSION_1 = Path(__file__).with_name("version_1.json").read_text(encoding="utf-8")
SHOPS = b"""Shop report;;;;
Region;Shop;Code;Sales;Checked by
North;Mill Lane;11;1.200;AB
;Test shop;99;1;
;Quay;12;2.500;AB
Subtotal;;;3.700;
South;Market;21;900;CD
Subtotal;;;900;
Carried forward;;;4.600;
"""


def replay(text, data=SHOPS):
    return read_tables(data, recipe=text.encode())


def test_a_version_1_recipe_works():
    table = replay(VERSION_1)[0]
    assert table.to_arrow().to_pydict() == {
        "Region": ["North", "North", "South"],
        "Shop": ["Mill Lane", "Quay", "Market"],
        "Code": ["11", "12", "21"],
        "Turnover": [1200, 2500, 900],
    }
    assert not table.recipe_doubts


def test_only_what_differs_from_the_defaults_is_saved():
    changed = Settings(title_length=40, fill_down=("Größe",))
    text = save_recipe(open_document(b"Item,Units\nPen,1\n"), changed)
    assert json.loads(text) == {
        "unmerge_recipe": 3,
        "settings": {"title_length": 40, "keep_hidden": False, "fill_down": ["Größe"]},
        "tables": [{"columns": ["Item", "Units"]}],
    }
    assert "Größe" in text
    assert load_recipe(text).settings == changed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_recipe_saved_again_by_notepad(encoding):
    assert load_recipe(VERSION_1.replace("\n", "\r\n").encode(encoding)) == load_recipe(VERSION_1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"PK\x03\x04\xff\xfe\xfd", "not a recipe"),
        ('{"data": []}', "not a recipe"),
        ("[" * 100_000, "not a recipe"),
        (VERSION_1[:200], "damaged at line"),
        ('{"unmerge_recipe": 4}', "update Unmerge"),
        ('{"unmerge_recipe": "one"}', "no version"),
        ('{"unmerge_recipe": 1, "settings": {"colour": 1}}', "no setting “colour”"),
        ('{"unmerge_recipe": 1, "settings": {"title_rows": 99}}', "from 0 to 10"),
        (VERSION_1.replace('"rename"', '"paint"'), "paint"),
        (VERSION_1.replace('"text"}', '"colour"}'), "not 'colour'"),
        (VERSION_1.replace("Turnover", r"\ud800"), "damaged"),
        (VERSION_1.replace('["Test shop"]', "[]"), "names no row"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_recipe_gets_a_clear_message(text, message):
    with pytest.raises(UnreadableInput, match=message):
        load_recipe(text)


def test_a_pattern_cannot_hang_the_app():
    patterns = ["*a" * 40 + "*b", "(a+)+$"]
    text = json.dumps({"unmerge_recipe": 1, "settings": {"navigation_patterns": patterns}})
    table = replay(text, b"a" * 200 + b"!,\nItem,Units\nPen,1\nInk,2\n")[0]
    assert table.rows()[-1] == ["Ink", "2"]


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from([None, -1, 10**30, "", "x", True, [], [""], {}, 1.5]))
def test_damage_ends_in_a_table_or_a_message(data, junk):
    content = json.loads(VERSION_1)
    ranged = content["tables"][0]["corrections"][0]
    ranged["row"] |= {"offset": 0, "nth": 1, "of": 1}
    ranged["edges"]["right"] |= {"nth": 1, "of": 1, "beyond": 0}
    places = list(slots(content))
    node, key = places[data.draw(st.integers(0, len(places) - 1))]
    node[key] = junk
    try:
        assert replay(json.dumps(content))[0].summary
    except UnreadableInput as error:
        assert "recipe" in str(error)


def test_what_a_recipe_leaves_out_is_frozen():
    first = json.loads(Path(__file__).with_name("defaults_1.json").read_text("utf-8"))
    meant = load_recipe('{"unmerge_recipe": 1}').settings
    assert json.loads(json.dumps({name: getattr(meant, name) for name in first})) == first


def test_a_changed_default_changes_no_recipe(monkeypatch):
    monkeypatch.setitem(Settings.__init__.__kwdefaults__, "title_length", 60)
    assert Settings().title_length == 60
    assert load_recipe(VERSION_1).settings.title_length == 25
    assert load_recipe(save_recipe(open_document(SHOPS), Settings())).settings.title_length == 60


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"combining": {"apart": [["Qty"]]}}, "two names"),
        ({"combining": {"labels": [{"origin": "moon"}]}}, "title, sheet, file"),
        ({"shared": [{}]}, "exactly one change"),
        ({"files": [{"name": "a", "tables": [{"corrections": [{"action": "split"}]}]}]}, "no row"),
    ],
)
def test_damage_to_a_whole_job(more, cause):
    with pytest.raises(UnreadableInput, match=cause):
        load_recipe(json.dumps({"unmerge_recipe": 2, **more}))


def test_a_recipe_is_told_from_other_json():
    assert all(is_recipe(VERSION_1[:90].encode(code)) for code in ("utf-8-sig", "utf-16"))
    assert not any(map(is_recipe, [b'{"data": []}', b'"unmerge_recipe",1', b""]))


def version_1_renaming(added, settings, columns):
    correction = {"action": "rename", "added": added, "text": "Mine"}
    table = {"columns": columns, "corrections": [correction]}
    return json.dumps({"unmerge_recipe": 1, "settings": settings, "tables": [table]})


def test_a_version_1_name_for_an_added_column_finds_it_under_todays():
    recipe = version_1_renaming("Category", {"unpivot": True}, ["Town", "2022p", "2023p"])
    (table,) = replay(recipe, b"Town,2022p,2023p\nAsh,10,12\nElm,7,9\n")
    assert table.names == ["Town", "Mine", "Year mark", "Value"]
    assert not table.recipe_doubts
