"""A view that went through JSON is the view that it was."""

import json
from itertools import islice
from random import Random

import pytest

import spurv
from spurv import Error, Game, Record, Rules, View
from spurv.env import observe
from spurv.game.deals import Deal
from spurv.game.hosting import resume_at
from spurv.game.view import deal_of
from spurv.present.frames import open_frame, own_frame
from spurv.rules.books import BOOKS
from spurv.tables.starting import new_table
from tests.game.test_properties import STEADY, positions
from tests.records.games import SAMPLE
from tests.web.booklets import booklet

WITHOUT_A_HAND = Rules.load("british", special={"knitting": {"tiles": "none"}}, limit=None)
QUICK = [
    Rules.load("classical", players=2, mistakes=True),
    Rules.load("german", players=3),
    booklet(3),
    WITHOUT_A_HAND,
]
EVERY_KIND = QUICK + [
    pytest.param(Rules.load(book, players=players, mistakes=mistakes), marks=pytest.mark.slow)
    for book in BOOKS
    for players in (2, 3, 4)
    for mistakes in (False, True)
]


def sent(fields):
    return json.loads(json.dumps(fields))


def standing(view):
    deal = deal_of(view)
    return deal.rules, deal.number, deal.passes, deal.totals, deal.east_wins


def read_alike(fields, view):
    read = View.from_json(sent(fields))
    assert read == view and hash(read) == hash(view) and standing(read) == standing(view)
    assert (read.events, read.actions, read.hand) == (view.events, view.actions, view.hand)
    seen, expected = observe(read), observe(view)
    assert all((seen[name] == expected[name]).all() for name in expected)
    return read


def played_out(view):
    game = spurv.sample_game(view, seed=1)
    while game.to_act:
        game.act(game.to_act[0], STEADY(game.view(game.to_act[0])))
    return game.events, game.totals, standing(game.view(None))


@pytest.mark.parametrize("rules", EVERY_KIND, ids=lambda rules: repr(rules)[:70])
def test_bots_and_samples_cannot_tell_it_from_the_first(rules):
    chance, decided = Random(1), 0
    for game in positions(rules.replace(hands=3), seed=1):
        if game.to_act and chance.random() > 0.1:
            continue
        view = game.view(chance.choice([*game.to_act * 3, *range(rules.players), None]))
        read = read_alike(view.to_json(), view)
        if view.player in game.to_act and decided < 2 * view.hand_number:
            decided += 1
            for name in spurv.bots.NAMES:
                assert spurv.bots.load(name, 1)(read) is spurv.bots.load(name, 1)(view)
            assert played_out(read) == played_out(view)
    assert decided


def test_easts_run_and_the_lap_of_the_winds_are_kept_though_no_tile_shows_them():
    rules = Rules.load("german", rounds=8)
    views = []
    for passes, east_wins in (1, 0), (17, 0), (17, 2):
        game = Game(rules, seed=1)
        resume_at(game, Deal(rules, 30, passes, (5, -5, 0, 0), east_wins))
        read_alike(game.view(0).to_json(), game.view(0))  # before the deal
        game.deal()
        views.append(read_alike(game.view(0).to_json(), game.view(0)))
    assert views[0] != views[1] != views[2]


def test_a_replays_views_are_read_too():
    for _, views in Record.load(SAMPLE).steps():
        read_alike(views[1].to_json(), views[1])


def hosted_frames(mistakes):
    wish = {"options": {"hands": 2, "mistakes": mistakes}, "seats": ["human", "steady", "steady"]}
    table = new_table("host", 0, rules="classical", pace=0, clock=0, hints=False, **wish)
    player = table.join("One", "token", 0)
    while True:
        table.run(0)
        view, own = table.game.view(player), own_frame(table, player)
        yield view, own | open_frame(table), own | open_frame(table, all_events=True)
        if table.over:
            return
        if own["decision"] is not None:
            action = str(STEADY(view)) if table.in_hand else "continue"
            table.act(player, own["decision"], action, 0)


@pytest.mark.parametrize("mistakes", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_hosted_view_is_read_whole_or_refused_with_the_way_to_ask(mistakes):
    between = 0
    for view, latest, whole in hosted_frames(mistakes):
        read_alike(whole, view)
        between += whole["actions"] == ["continue"]
        if len(view.events) <= 24:
            read_alike(latest, view)
        else:
            with pytest.raises(Error, match=r"^events: .*\?events=all"):
                View.from_json(sent(latest))
    assert between == 1


def test_a_servers_refusal_is_passed_on():
    with pytest.raises(Error, match="the server's refusal: no such table"):
        View.from_json({"code": "no_table", "message": "no such table"})


def in_mid_hand():
    game = Game(seed=1)
    game.deal()
    for _ in range(12):
        game.act(game.to_act[0], STEADY(game.view(game.to_act[0])))
    while game.view(None).offer is not None:
        game.act(game.to_act[0], "pass")
    return sent(game.view(game.to_act[0]).to_json())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda it: it.pop("deal"), '"deal" is missing'),
        (lambda it: it["deal"].update(passes=-1), 'deal: "passes" is missing, or'),
        (lambda it: it["rules"].update(limit="high"), "rules: limit cannot be"),
        (lambda it: it.update(totals=[0, 0]), '"totals" is missing, or'),
        (lambda it: it.update(hand="123x"), "hand: "),
        (lambda it: it.update(hand="123m"), "hand: this is not possible"),
        (lambda it: it.update(player=4), "player: there is no player 4"),
        (lambda it: it.update(drawn="1f"), "drawn: this is not possible"),
        (lambda it: it["actions"].append("fold"), 'actions: "fold" is no action'),
        (lambda it: it["actions"].append("declare"), "actions: this is not possible"),
        (lambda it: it["actions"].append("pass"), "actions: this is not possible"),
        (lambda it: it["events"].pop(0), "events[0]: the event"),
        (lambda it: it["events"][3].update(event="shuffle"), "events[3]: unknown event"),
        (lambda it: it["events"].extend([{}] * 10**6), '"events" is missing, or'),
        (lambda it: it.update(tiles_left=3), "tiles_left: this is 3, but the rest"),
        (lambda it: it["players"][2].update(held=1), "players[2].held: this is 1"),
        (lambda it: it.update(result={"winner": 1}), 'result: "win" is missing'),
    ],
)
def test_a_fault_is_refused_with_its_field(change, message):
    fields = in_mid_hand()
    change(fields)
    with pytest.raises(Error) as refusal:
        View.from_json(fields)
    assert str(refusal.value).startswith(message)


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def test_a_damaged_view_is_refused_or_fit_for_use():
    chance, refused = Random(1), 0
    games = positions(Rules.load("german", mistakes=True, hands=2), seed=2)
    views = [game.view((*game.to_act, 0)[0]) for game in islice(games, 400)]
    for view in chance.choices(views[:60] + [view for view in views if view.result] * 20, k=300):
        fields = sent(view.to_json())
        places = list(places_in(fields))
        (holder, key), (other, other_key) = chance.choices(places, k=2)
        if chance.random() < 0.3:
            del holder[key]
        else:
            holder[key] = chance.choice([sent(other[other_key]), None, -1, 2**600, [], {}, "claim"])
        try:
            read = View.from_json(fields)
        except Error as error:
            refused += bool(str(error))
        else:
            assert observe(read)["observation"].min() >= min(0, *read.totals)
            assert not read.actions or STEADY(read) in read.actions
    assert refused > 200
