"""Pages and what they are sent, from plain values alone."""

import json
import random

import pytest

import spurv
from spurv.present import replays
from spurv.present.appraisal import appraise
from spurv.present.pages import guides, house, playing, scoring
from spurv.present.pages.page import Redirect, refusal_page
from spurv.present.scene import open_scene
from spurv.text.narration import narrate
from spurv.text.words import LANGUAGES, Words
from spurv.web.rendering import render
from tests.helpers import ROOT


@pytest.mark.parametrize("language", LANGUAGES)
def test_pages_render_in_each_language_and_keep_their_query(language):
    words = Words(language)
    for page in (
        playing.start_page("national"),
        playing.table_page("id", spurv.Rules.load(), "link"),
        playing.replay_page(),
        scoring.scorer_page("", "link"),
        scoring.sheets_page(""),
        house.house_page("", "link", words),
        guides.index_page(),
        guides.first_hand_page("1", "", words),
        guides.guide_page("national", words),
        guides.card_page("xmj", "", "", words),
        refusal_page(spurv.Error("no_such_page"), words),
    ):
        html = render(page, words, "/", [("lang", language), ("a", "b c")])
        assert f'<html lang="{language}">' in html
        assert 'href="?a=b+c&amp;lang=fi"' in html


def test_a_card_of_another_books_rules_is_a_redirect():
    found = guides.card_page("classical", "xmj", "rules=xmj", Words())
    assert found == Redirect("/rules/xmj/card?rules=xmj")


def test_an_appraisal_is_plain_json_and_names_only_what_was_left_out():
    appraisal = appraise({"hand": "111z123m456p789s5s", "tile": "5s", "seat": "E"}, Words())
    assert json.loads(json.dumps(appraisal))["stage"] == "won"
    assert "round" in appraisal["assumed"]
    assert "seat" not in appraisal["assumed"]


def test_a_practice_table_starts_at_the_recorded_decision():
    record = (ROOT / "tests/samples/record-v1.jsonl").read_bytes()
    mistake = replays.mistakes(record, 1, 0, "en")["mistakes"][0]
    start = replays.position(record, 1, mistake["step"], 0)
    table = replays.practice_table(start, "token", Words(), now=0)
    assert table.player_of("token") == start.player
    assert mistake["advice"][0]["action"] in map(str, table.game.view(start.player).actions)


@pytest.mark.parametrize("seed", range(6))
def test_a_scene_names_the_sentences_that_the_terminal_prints(seed):
    game, chance = (
        spurv.Game(spurv.Rules.load(hands=1, mistakes=seed > 2), seed=seed),
        random.Random(seed),
    )
    game.deal()
    while game.to_act:
        player = game.to_act[0]
        game.act(player, chance.choice(game.view(player).actions))
    view = game.view(None)
    scene = open_scene(view)
    *events, end = view.events[-len(scene["events"]) - 1 :]

    def key_of(event, reader):
        return narrate(event, "ABCD", reader, lambda key, **values: key, str)

    assert [event.to_json() for event in events] == scene["events"]
    keys = [told and f"events.other.{told}" for told in scene["told"]]
    assert keys == [key_of(event, None) for event in events]
    assert scene["result"]["told"] == key_of(end, None)
    assert scene["result"]["told_to"] == [key_of(end, player) for player in range(4)]
