import random
import string

import pytest

from core.values.fixes import NEAR_NUMBER, SPELLING, TYPO, Fix, propose_fixes


def fixes(counts, **more):
    return {fix.text: fix.replacement for fix in propose_fixes(counts, **more)}


def test_other_spellings_and_typos_go_to_the_usual_one():
    assert propose_fixes({"kettle ": 1, "Kettle": 1, "Ketle": 1, "Toaster": 4}) == [
        Fix("kettle ", "Kettle", SPELLING),
        Fix("Ketle", "Kettle", TYPO),
    ]


@pytest.mark.parametrize(
    ("slip", "usual"),
    [
        ("ACME Ltd.", "Acme Ltd"),
        ("Zurich", "Zürich"),
        ("e mail", "E-mail"),
        ("Room12", "Room 12"),
        ("Recieved", "Received"),
        ("Seperate bill", "Separate bill"),
        ("Mancjester", "Manchester"),
        ("Warehose 3", "Warehouse 3"),
        ("Моссква", "Москва"),
    ],
)
def test_a_rare_slip_is_mended(slip, usual):
    assert fixes({slip: 1, usual: 8, "Other": 3}) == {slip: usual}


@pytest.mark.parametrize(
    "pair",
    [
        ("Type A", "Type B"),
        ("Phase II", "Phase III"),
        ("INV-10023", "INV-10024"),
        ("ABCDE12", "ABCDF12"),
        ("Size 1.5", "Size 15"),
        ("Floor -1", "Floor 1"),
        ("A-", "A"),
        ("C#", "C++"),
        ("Iran", "Iraq"),
        ("Gambia", "Zambia"),
        ("Iceland", "Ireland"),
        ("Mario", "Maria"),
        ("Male", "Female"),
    ],
)
def test_different_things_stay_apart(pair):
    assert fixes(dict(zip(pair, (1, 50), strict=True))) == {}


def test_two_common_words_are_no_typos():
    assert fixes({"Philips": 20, "Phillips": 60}) == {}


def test_near_numbers_among_numbers():
    counts = dict.fromkeys(["41oo", "l2", "1..5", "'7", "1,2O0.50", "2l", "oil", "n/a"], 1)
    expected = {"41oo": "4100", "l2": "12", "1..5": "1.5", "'7": "7", "1,2O0.50": "1,200.50"}
    assert fixes(counts | {"3900": 5, "12.5": 6}) == expected
    assert propose_fixes({"41oo": 1}, other_numbers=9) == [Fix("41oo", "4100", NEAR_NUMBER)]
    assert fixes({"I2": 1, "A1": 1, "B7": 1}) == {}


def test_one_typo_is_found_among_many_texts():
    chance = random.Random(1)
    counts = {"".join(chance.choices(string.ascii_lowercase, k=14)): n % 3 + 1 for n in range(5000)}
    assert fixes(counts | {"Kettle": 9, "Ketle": 1}) == {"Ketle": "Kettle"}
