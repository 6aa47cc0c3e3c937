from datetime import timedelta

import pytest

from tests.values.tables import page, table_of, values


@pytest.mark.parametrize(
    ("name", "texts", "minutes"),
    [
        ("Hours worked", ["7:30", "8:15", "37:30"], [450, 495, 2250]),
        ("Überstunden", ["-0:45", "1:05", "0:00"], [-45, 65, 0]),
        ("Uptime", ["101:00:00", "8:30:00", "0:01:00"], [6060, 510, 1]),
    ],
)
def test_hours_are_durations(name, texts, minutes):
    assert values(table_of(page(**{name: texts}))) == [timedelta(minutes=one) for one in minutes]


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("Opening hours", ["9:00", "8:30", "10:00"]),
        ("Length", ["3:30", "4:15", "37:30"]),
        ("Hours", ["7:30", "8:75", "1:00"]),
    ],
)
def test_what_may_be_something_else_stays_text(name, texts):
    assert values(table_of(page(**{name: texts}))) == texts
