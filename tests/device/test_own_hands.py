"""A club's hands, with no server."""

import pytest

import spurv
from spurv.rules.link import link_of_rules, rules_from_link
from tests.device.devices import Documents, Tab
from tests.device.test_router import Game
from tests.web.booklets import NAME, booklet


def test_a_hand_is_made_from_an_example():
    asked = {
        "action": "save",
        "groups": ["123p", "456p", "789p", "111z", "55z"],
        "switches": ["suits"],
        "fields": {"name": NAME, "melds": "any", "doubles": 2},
    }
    made = rules_from_link(Tab(Documents()).ask("POST", "/house/hand", asked)["rules"]).changes
    assert made["special.hand_1.name"] == NAME
    assert made["special.hand_1.tiles"] == "123a 456a 789a EEE PP"


@pytest.mark.parametrize("count", [1, 100])
def test_a_tables_record_carries_the_hands(count):
    rules = booklet(count).replace(hands=1)
    game = Game(Documents(), rules=link_of_rules(rules), options={})
    game.finish()
    assert spurv.Record.parse(game.record()).rules == rules
