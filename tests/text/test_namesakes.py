import pytest

from spurv.text.namesakes import told_apart


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Anna", "Ben", "Anna", "ANNA"], ["Anna", "Ben", "Anna (2)", "ANNA (3)"]),
        (["Anna", "Anna", "Anna (2)"], ["Anna", "Anna (3)", "Anna (2)"]),
        (["Åsa", "A\u030asa", "Asa"], ["Åsa", "A\u030asa (2)", "Asa"]),
        (["", "", "Anna"], ["", "", "Anna"]),
    ],
)
def test_no_two_names_look_alike(names, shown):
    assert told_apart(names) == shown
