import pytest

from core import Settings
from core.settings import with_assignments


@pytest.mark.parametrize(
    "wrong",
    [
        {"title_length": 0},
        {"title_length": 2.5},
        {"title_rows": True},
        {"unmerge": "yes"},
        {"sections": "drop"},
        {"fill_down": "Region"},
    ],
)
def test_a_value_that_does_not_fit_is_refused_by_name(wrong):
    with pytest.raises(ValueError, match=f"^{next(iter(wrong))} takes"):
        Settings(**wrong)


def test_assignments_are_read_by_the_settings_type():
    texts = ["title_length=40", "border_weight=0.5", "stack=off", "fill_down=A|B"]
    expected = Settings(title_length=40, border_weight=0.5, stack=False, fill_down=("A", "B"))
    assert with_assignments(Settings(), texts) == expected


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="title_length"):
        with_assignments(Settings(), ["title_lenght=40"])


def test_saying_not_to_keep_hidden_things_asks_for_only_what_is_on_view():
    assert (
        Settings().keep_filtered and Settings(keep_hidden=False, keep_filtered=True).keep_filtered
    )
    assert not Settings(keep_hidden=False).keep_filtered
    assert not with_assignments(Settings(), ["keep_hidden=false"]).keep_filtered
