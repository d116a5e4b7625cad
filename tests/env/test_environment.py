"""The environment keeps PettingZoo's contract, and shows an agent its own view and no more."""

import hashlib
import re
import subprocess
import sys
from random import Random

import numpy as np
import pytest

import spurv
from spurv import Game, Rules, Tile, sample_game
from spurv.env import ACTIONS, OBSERVATION, action_number, env, observe
from tests.game.staging import dealt, play, wall_of
from tests.game.test_properties import EVERY_KIND, STEADY, some_positions
from tests.test_manual import rows

pytestmark = pytest.mark.filterwarnings(
    "ignore:Action mask numpy array is all zeros",  # as it is for an agent that is done
    "ignore:Observation space for each agent probably",
    "ignore:The old environment creation API",
)


@pytest.mark.parametrize("rules", EVERY_KIND, ids=repr)
def test_it_passes_pettingzoos_own_tests(rules):
    from pettingzoo.test import api_test, seed_test

    api_test(env(rules), num_cycles=100)
    seed_test(lambda: env(rules), num_cycles=25)


def test_a_whole_game_passes_them_too():
    from pettingzoo.test import api_test, seed_test

    rules = Rules.load("national", hands=2)
    api_test(env(rules, whole_game=True))
    seed_test(lambda: env(rules, whole_game=True))


def steady_episode(table, seed):
    """What each agent was paid, as `last` told it."""
    table.reset(seed=seed)
    paid = dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        _, reward, done, cut, info = table.last()
        assert info == {} and not cut
        paid[agent] += reward
        table.step(None if done else action_number(STEADY(table.view(agent))))
    return tuple(paid.values())


def test_an_episode_is_the_first_hand_of_the_seeds_game_and_pays_its_net():
    game = Game(seed=3)
    game.deal()
    while game.to_act:
        game.act(game.to_act[0], STEADY(game.view(game.to_act[0])))
    assert steady_episode(env(), 3) == game.result.net != (0, 0, 0, 0)


def test_a_whole_game_pays_every_hand():
    table = env(Rules.load(hands=3, players=3), whole_game=True)
    assert steady_episode(table, 1) == table.game.totals != table.game.result.net
    assert table.game.over and not table.agents


def test_one_seed_decides_the_resets_that_follow_and_each_deals_anew():
    def hands(seed):
        table = env()
        return [table.reset(seed=s) or table.view("player_0").hand for s in (seed, None, None)]

    assert hands(0) == hands(0) and len({*hands(0), *hands(1), *hands(None)}) == 9


def all_told(table, agent):
    seen = table.observe(agent)
    arrays = seen["observation"].tolist(), seen["action_mask"].tolist()
    return arrays, table.rewards[agent], table.infos[agent], table.view(agent).to_json()


def after_east_discards(south, answer=None, **options):
    table = env(Rules.load(**options))
    hands = {"east": "4m19p19s1234567z88s", "west": "44m258p258s12345z"}
    table.reset(options={"wall": wall_of(south=south, **hands), "dice": [7, 7]})
    table.step("discard 4m")
    if answer:
        assert table.agent_selection == "player_1"
        table.step(answer)
    assert table.agent_selection == "player_2"
    return table


def test_claims_are_asked_in_turn_and_an_earlier_answer_does_not_show():
    tables = [after_east_discards("2356m ...", a) for a in ("pass", "chow 234m", "chow 456m")]
    tables.append(after_east_discards("99m ..."))  # South cannot claim, and is not asked
    for agent in "player_0", "player_2":
        assert all(all_told(table, agent) == all_told(tables[0], agent) for table in tables)
    tables[1].step("pass")
    assert str(tables[1].view("player_2").melds[1][0]) == "[234m]"


def test_nor_does_an_earlier_false_mah_jong_or_claim_where_mistakes_can_be_made():
    tables = [
        after_east_discards("23m ...", answer, mistakes=True)
        for answer in ("pass", "chow 234m", "win")
    ]
    for agent in "player_0", "player_2", "player_3":
        assert all(all_told(table, agent) == all_told(tables[0], agent) for table in tables)


@pytest.mark.parametrize("rules", EVERY_KIND[4:6], ids=repr)
def test_other_hidden_tiles_give_the_same_observation_and_it_is_within_its_bounds(rules):
    table, chance = env(rules), Random(1)
    table.reset()
    for game in some_positions(rules, seed=1, share=0.2):
        agent = chance.choice(table.agents)
        table.unwrapped.game = game
        told, view = all_told(table, agent), table.view(agent)
        assert table.observation_space(agent).contains(table.observe(agent))
        assert {ACTIONS[at] for at in np.flatnonzero(told[0][1])} == set(view.actions)
        table.unwrapped.game = sample_game(view, 1)
        assert all_told(table, agent) == told


def parts(view):
    """The numbers that are not 0, by part and place."""
    array = observe(view)["observation"]
    found = {name: array[where] for name, where in OBSERVATION.items()}
    return {
        name: {int(at): part[at] for at in np.flatnonzero(part)} for name, part in found.items()
    }


def at(tile, place=0):
    return 34 * place + Tile.parse(tile).kind


def test_each_part_holds_what_the_manual_says():
    game = dealt(
        east="1111s4m9p ...",
        south="23m7z ...",
        west="777z9p2f ...",
        north="123456789p1122z",
        loose="5s6s8s",
    )
    play(game, east="kong 1s")
    play(game, east="discard 4m", south="chow 234m")
    play(game, south="discard 7z", west="kong 7z")
    assert parts(game.view(2))["drawn"] == {at("8s"): 1}
    play(game, west="discard 9p")
    view = game.view(3)  # North: East is at place 1, South at 2, West at 3
    found = parts(view)
    assert found.pop("unseen") == {kind: n for kind, n in enumerate(view.unseen) if n}
    assert {name: part for name, part in found.items() if part} == {
        "hand": {at(f"{n}p"): 1 for n in range(1, 10)} | {at("1z"): 2, at("2z"): 2},
        "offer": {at("9p"): 1},
        "chows": {at("2m", 2): 1},
        "kongs": {at("7z", 3): 1},
        "concealed_kongs": {at("1s", 1): 1},
        "discards": {at("9p", 3): 1},
        "discard_order": {at("9p", 3): 1},
        "bonus": {8 * 3 + 1: 1},
        "seats": {3: 1, 4 + 0: 1, 8 + 1: 1, 12 + 2: 1},
        "held": {0: 13, 1: 10, 2: 10, 3: 10},
        "ready": {0: 1},
        "turn": {3: 1},
        "giver": {3: 1},
        "round": {0: 1},
        "offer_type": {0: 1},
        "dealt_ready": {0: 1},
        "tiles_left": {0: 74},
        "hand_number": {0: 1},
    }


def test_the_parts_for_pungs_mistakes_and_totals():
    game = dealt(east="7z ...", west="77z1m ...", mistakes=True)
    play(game, east="discard 7z", south="draw")
    assert parts(game.view(0))["early"] == {1: 1}
    play(game, west="pung 7z", north="pass")
    play(game, west="discard 1m", north="win", east="pass", south="pass")
    assert parts(game.view(1))["pungs"] == {at("7z", 1): 1}
    assert parts(game.view(1))["caller"] == {2: 1}
    play(game, east="accept")
    assert parts(game.view(1))["totals"] == {0: 500, 1: 500, 2: -2000, 3: 1000}


@pytest.mark.parametrize(
    ("book", "released"),
    [
        ("classical", "3979fc9432d38aa2"),
        ("national", "a4520a4dc707d152"),
        ("xmj", "a5e594085712bc1b"),
    ],
)
def test_observations_and_masks_are_as_released(book, released):
    digest, bots = hashlib.sha256(), [STEADY, STEADY, spurv.bots.load("random", 1)]
    for players, mistakes in (4, False), (3, True):
        game = Game(Rules.load(book, players=players, mistakes=mistakes, hands=2), seed=1)
        while not game.over:
            game.deal()
            while game.to_act:
                view = game.view(game.to_act[0])
                seen = observe(view)
                digest.update(seen["observation"].tobytes() + seen["action_mask"].tobytes())
                game.act(view.player, bots[view.player % 3](view))
    assert digest.hexdigest()[:16] == released


def span(text):
    first, _, last = text.partition("-")
    return slice(int(first), int(last or first) + 1)


def test_the_manual_lists_the_parts_with_their_places_and_bounds():
    space = env().observation_space("player_0")["observation"]
    listed = {row[0].strip("`"): row[1:3] for row in rows("environment.md", "The observation")}
    assert {name: span(row[0]) for name, row in listed.items()} == dict(OBSERVATION)
    for name, (_, most) in listed.items():
        assert set(space.high[OBSERVATION[name]]) == {int(most.strip("±").replace(",", ""))}


def test_the_manual_numbers_the_actions():
    numbered, every = [], (*ACTIONS, spurv.Action.parse("declare"))
    for names, numbers, *_ in rows("environment.md", "Actions"):
        texts, some = re.findall("`(.*?)`", names), every[span(numbers)]
        assert texts == list(map(str, (some[0], some[-1]) if " to " in names else some))
        numbered += some
    assert numbered == list(every)
    assert [action_number(str(action)) for action in ACTIONS] == list(range(len(ACTIONS)))


@pytest.mark.parametrize(
    "action",
    [-1, len(ACTIONS), 1.0, None, True, "fold", "pass", 10**5000],
    ids=lambda action: type(action).__name__,
)
def test_an_action_that_is_none_or_is_illegal_is_refused_and_changes_nothing(action):
    table = env()
    table.reset(seed=1)
    before = all_told(table, "player_0")
    with pytest.raises(spurv.Error):
        table.step(action)
    assert (table.agent_selection, all_told(table, "player_0")) == ("player_0", before)


def test_a_wrong_agent_mode_or_view_is_named():
    with pytest.raises(spurv.Error, match=r"the agents are player_0, player_1$"):
        env(Rules.load(players=2)).action_space("player_2")
    with pytest.raises(spurv.Error, match="one of ansi, human"):
        env(render_mode="rgb_array")
    with pytest.raises(spurv.Error, match="not a dict"):
        observe({})


def test_the_rendered_table_has_only_the_selected_agents_tiles(capsys):
    shown, printed = env(render_mode="ansi"), env(render_mode="human")
    shown.reset(seed=1)
    printed.reset(seed=1)
    assert capsys.readouterr().out == shown.render() + "\n\n"
    assert str(shown.view("player_0").hand) in shown.render()
    assert shown.render().count("#" * 13) == 3


def test_without_the_extra_the_import_says_what_to_install():
    script = "import sys; sys.modules['pettingzoo'] = None; import spurv.env"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert 'run pip install ".[rl]"' in done.stderr.splitlines()[-1]


def test_only_rules_with_the_original_call_have_a_number_for_it():
    assert env("british").action_space("player_0").n == len(ACTIONS) == action_number("declare")
    table = env("german")
    table.reset(options={"wall": wall_of(east="123456789m46p88s1z", rules=Rules.load("german"))})
    assert table.observe("player_0")["action_mask"][len(ACTIONS)]
    table.step(len(ACTIONS))
    assert table.observe("player_0")["action_mask"].sum() == 1
