"""Numbers as each language writes them."""

import subprocess
import sys

import pytest

from spurv import Error, Rules
from spurv.text.words import LANGUAGES, Words

SPACED = "64\N{NO-BREAK SPACE}000"


@pytest.mark.parametrize(("language", "shown"), [("en", "64,000"), ("fi", SPACED), ("nb", SPACED)])
def test_a_quantity_is_grouped_in_the_readers_way(language, shown):
    words = Words(language)
    assert words.number(64_000) == shown
    assert shown in words("guide.card.limit", limit=64_000)
    assert shown in words.error(Error("file_too_large", limit=64_000))
    assert words.number(9999) == "9999"


def test_a_range_is_grouped_but_not_the_value_that_was_typed():
    with pytest.raises(Error) as refusal:
        Rules.load(rounds=2_000_000)
    assert str(refusal.value).endswith("be 2000000: use a whole number from 1 to 1,000,000")
    assert "1\xa0000\xa0000" in Words("fi").error(refusal.value)


@pytest.mark.parametrize("language", LANGUAGES)
def test_labels_and_places_are_never_grouped(language):
    words = Words(language)
    assert "54321" in words.error(Error("port_in_use", port=54321))
    assert "54321" in words.error(Error("endless_game").at(line=54321))
    assert words.filled("{seed} {id}", {"seed": 12345678, "id": 54321}) == "12345678 54321"
    assert "…" in words.error(Error("file_too_large", limit=10**5000))


def test_a_sentence_agrees_with_its_count():
    counted = [Words("fi")("house.count", count=count) for count in (0, 1, 2, 64_000)]
    assert counted == ["0 eroa", "1 ero", "2 eroa", f"{SPACED} eroa"]


def test_babel_is_loaded_only_when_a_number_needs_it():
    program = "import sys, spurv.text.words as w; w.Words('fi').wind('E'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "spurv.text.cldr" in loaded
    assert "babel" not in loaded
