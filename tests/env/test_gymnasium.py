"""`single` and `vector` keep Gymnasium's contract, and tell a learner what `env` would."""

import copy
import pickle
from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import spurv
from spurv import Rules, sample_game
from spurv.env import OBSERVATION, action_number, env, observe, single, vector
from tests.game.staging import wall_of
from tests.game.test_properties import EVERY_KIND, STEADY

pytestmark = pytest.mark.filterwarnings("ignore:.*(mask forbids|not having a spec)")
OPPONENTS = ["steady", "casual", "random"]


def same(first, second):
    return data_equivalence(first, second, exact=True)


def row_of(seen, row):
    return {name: array[row] for name, array in seen.items()}


def mostly_steady(many, chance):
    """So that some hands are won."""
    return [
        action_number(STEADY(view) if chance.random() < 0.8 else chance.choice(view.actions))
        for view in many.views()
    ]


@pytest.mark.parametrize("book", ["classical", "german"])
@pytest.mark.parametrize("opponents", [None, OPPONENTS])
def test_single_passes_gymnasiums_own_check(book, opponents):
    check_env(single(book, opponents=opponents))


@pytest.mark.parametrize("rules", EVERY_KIND, ids=repr)
def test_each_row_is_what_env_shows_with_that_rows_seed(rules):
    many, tables, chance = vector(rules, num_envs=2), [env(rules), env(rules)], Random(1)
    seen, info = many.reset(seed=7)
    for row, table in enumerate(tables):
        table.reset(seed=7 + row)
    steps_after_an_end = 0
    while steps_after_an_end < 5:
        for row, table in enumerate(tables):
            assert table.agent_selection == f"player_{info['player'][row]}"
            assert same(row_of(seen, row), table.observe(table.agent_selection))
        actions = mostly_steady(many, chance)
        seen, reward, ended, cut, info = many.step(np.array(actions))
        for row, table in enumerate(tables):
            agent = table.agent_selection
            table.step(actions[row])
            assert (ended[row], cut[row]) == (table.terminations[agent], False)
            assert info["net"][row].tolist() == list(table.rewards.values())
            assert reward[row] == table.rewards[agent]
            if ended[row]:
                assert same(info["final_obs"][row], table.observe(agent))
                table.reset()
        steps_after_an_end += bool(steps_after_an_end or ended.any())
    assert seen in many.observation_space


@pytest.mark.parametrize("opponents", [None, OPPONENTS])
def test_it_is_gymnasiums_own_vector_of_singles_that_reset_in_the_same_step(opponents):
    many, chance, hands = vector(num_envs=3, opponents=opponents), Random(2), 0
    mode = many.metadata["autoreset_mode"]
    assert mode is AutoresetMode.SAME_STEP
    theirs = SyncVectorEnv([lambda: single(opponents=opponents)] * 3, autoreset_mode=mode)
    assert same(many.reset(seed=5), theirs.reset(seed=5))
    assert (many.observation_space, many.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    while hands < 3:
        actions = mostly_steady(many, chance)
        ours, expected = many.step(actions), theirs.step(np.array(actions))
        if ours[2].any():  # after a reset they have the ended hand's net only in `final_info`
            expected[4]["net"] = expected[4]["final_info"]["net"]
        assert same(ours, expected)
        hands += ours[2].sum()
    assert same(many.reset(), theirs.reset())


def test_gymnasiums_wrappers_see_each_episode():
    many, chance = vector(num_envs=2, opponents=OPPONENTS), Random(3)
    wrapped = DictInfoToList(RecordEpisodeStatistics(many))
    wrapped.reset(seed=1)
    ended = np.zeros(2, bool)
    while not ended.any():
        _, reward, ended, _, infos = wrapped.step(mostly_steady(many, chance))
    info = infos[ended.argmax()]
    assert (
        info["episode"]["r"] == reward[ended][0] == info["net"][info["final_info"]["player"]] != 0
    )


def test_the_learner_gets_every_seat_and_the_opponents_follow_it_in_turn():
    asked = []

    def opponent(place):
        return lambda view: asked.append((place, view.player)) or STEADY(view)

    one, seats = single(Rules.load(players=3), opponents=[opponent(1), opponent(2)]), set()
    for seed in range(8):
        asked.clear()
        seat = one.reset(seed=seed)[1]["player"]
        for _ in range(3):
            seen, *_, info = one.step(STEADY(one.view()))
            assert info["player"] == seat and same(seen, observe(one.game.view(seat)))
            assert same(one.action_masks(), seen["action_mask"].astype(bool))
        assert set(asked) == {(1, (seat + 1) % 3), (2, (seat + 2) % 3)}
        seats.add(seat)
    assert seats == {0, 1, 2}


def test_a_hand_that_ends_before_the_learner_has_a_say_is_dealt_again():
    many = vector(num_envs=8, opponents=["steady"] * 3)
    seen, _ = many.reset(seed=1, options={"wall": wall_of(east="123456789m11122p")})
    can_win = seen["action_mask"][:, action_number("win")]
    assert 0 < can_win.sum() < 8 and seen["action_mask"].any(axis=1).all()


def test_a_row_is_the_same_whatever_the_hidden_tiles_are():
    many, chance = vector(num_envs=3), Random(4)
    many.reset(seed=1)
    for _ in range(30):
        seen, *_ = many.step(mostly_steady(many, chance))
    for row, view in enumerate(many.views()):
        assert same(row_of(seen, row), observe(sample_game(view, 1).view(view.player)))


WRONG = [-1, 131, 132, 10**30, 1.5, None, True, "fold", "pass", 124, [0]]


@pytest.mark.parametrize("wrong", WRONG, ids=repr)
def test_a_wrong_action_is_refused_by_its_row_and_no_row_changes(wrong):
    many, twin = vector(num_envs=3), vector(num_envs=3)
    seen, _ = many.reset(seed=1)
    twin.reset(seed=1)
    actions = seen["action_mask"].argmax(axis=1).tolist()
    seen["action_mask"][:] = 1  # the learner's copy decides nothing
    with pytest.raises(spurv.Error, match=r"^row 2: ") as refusal:
        many.step([*actions[:2], wrong])
    assert isinstance(refusal.value, spurv.IllegalAction) == (wrong in ("pass", 124))
    assert same(many.step(actions), twin.step(actions))


@pytest.mark.parametrize("wrong", [0, "win", None, [0], np.zeros(3, int), np.zeros((1, 2), int)])
def test_too_few_or_too_many_actions_are_refused(wrong):
    many = vector(num_envs=2)
    many.reset()
    with pytest.raises(spurv.Error, match="an action for each table: 2 in all"):
        many.step(wrong)


def test_single_warns_of_a_forbidden_action_and_stays_as_it_was():
    one = single(opponents=OPPONENTS)
    seen, info = one.reset(seed=1)
    with pytest.warns(UserWarning, match="mask forbids"):
        *told, after = one.step("end")
    assert "cannot end now" in after.pop("refused")
    assert same((*told, after), (seen, 0.0, False, False, info))
    with pytest.raises(spurv.Error, match="there is no action 131"):
        one.step(131)


@pytest.mark.slow
def test_a_policy_that_is_stuck_on_a_forbidden_action_is_stopped():
    one = single()
    one.reset()
    with pytest.raises(spurv.IllegalAction, match="cannot end now"):
        for _ in range(5000):
            one.step("end")


def test_a_reset_that_is_refused_leaves_the_hands_in_play():
    many = vector(num_envs=2)
    many.reset(seed=1)
    before = many.views()
    for wrong in {"options": {"wall": "1m"}}, {"options": {"dice": [0, 0]}}, {"seed": [1, 1.5]}:
        with pytest.raises(spurv.Error):
            many.reset(**wrong)
    assert many.views() == before


def test_more_tables_than_are_fetched_at_once_can_all_end_in_one_step():
    many = vector(num_envs=70)
    many.reset(seed=1, options={"wall": wall_of(east="123456789m11122p")})
    seen, reward, ended, _, info = many.step(["win"] * 70)
    assert ended.all() and (reward == 3000).all() and seen in many.observation_space
    totals = [last["observation"][OBSERVATION["totals"]].tolist() for last in info["final_obs"]]
    assert totals == info["net"].tolist() == [[3000, -1000, -1000, -1000]] * 70


def test_what_a_step_returns_is_never_written_to_again():
    many, chance = vector(num_envs=2), Random(5)
    many.reset(seed=1)
    told = many.step(mostly_steady(many, chance))
    kept = copy.deepcopy(told)
    many.step(mostly_steady(many, chance))
    many.reset()
    assert same(told, kept)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (np.zeros((2, 1), int), "^step takes a flat"),
        (np.zeros((2, 131)), "^step takes a flat"),
        (np.zeros(2), r"^row 0: there is no action 0\.0.* one whole number"),
    ],
)
def test_a_wrong_shape_or_type_is_told_as_such(wrong, message):
    many = vector(num_envs=2)
    seen, _ = many.reset(seed=1)
    with pytest.raises(spurv.Error, match=message):
        many.step(wrong)
    many.step(many.action_space.sample(tuple(seen["action_mask"])))


def test_single_renders_as_env_does(capsys):
    table, texts = env(render_mode="ansi"), []
    one, printing = single(render_mode="ansi"), single(render_mode="human")
    for each in table, one, printing:
        each.reset(seed=1)
    texts.append(table.render())
    action = one.view().actions[0]
    for each in table, one, printing:
        each.step(action)
    texts.append(table.render())
    assert one.render() == texts[1] != texts[0]
    assert capsys.readouterr().out == "".join(f"{text}\n\n" for text in texts)
    check_env(one)


def test_a_pickled_copy_plays_on_alike():
    many, chance = vector(num_envs=2, opponents=OPPONENTS), Random(6)
    many.reset(seed=[3, 3])
    twin = pickle.loads(pickle.dumps(many))
    for _ in range(30):
        actions = mostly_steady(many, chance)
        assert same(many.step(actions), twin.step(actions))


def test_an_opponent_that_fails_is_named_and_play_stops_until_a_reset():
    answers = [STEADY]
    many = vector(Rules.load(players=2), 2, opponents=[lambda view: answers[0](view)])
    many.reset(seed=1)
    answers[0] = lambda view: "end"
    with pytest.raises(spurv.Error, match=r"^row 0: opponents\[0\] failed.* cannot end now"):
        many.step([view.actions[-1] for view in many.views()])
    with pytest.raises(spurv.Error, match="call reset first"):
        many.step([0, 0])
    answers[0] = STEADY
    assert many.reset()[0]["action_mask"].any(axis=1).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: vector(num_envs=0), "from 1 to 65,536, not 0"),
        (lambda: vector(num_envs=10**9), "from 1 to 65,536"),
        (lambda: vector(num_envs=2).reset(seed=[1]), "one for each table: 2 in all"),
        (lambda: vector().reset(options={"reset_mask": [True]}), 'no option "reset_mask"'),
        (lambda: vector().step([0]), "call reset first"),
        (lambda: single().step(0), "call reset first"),
        (lambda: single().reset(options={"wall": "1m"}), "144"),
        (lambda: vector(num_envs="2"), "not '2'"),
        (lambda: single(render_mode="rgb_array"), "None or one of ansi, human"),
        (lambda: single(opponents=set(OPPONENTS)), "must be a list"),
        (lambda: single(opponents=dict.fromkeys(OPPONENTS, STEADY)), "must be a list"),
        (lambda: single(opponents="abc"), "for each other seat: 3 in all"),
        (lambda: single(opponents=["steady"] * 4), "for each other seat: 3 in all"),
        (lambda: single(opponents=["steady", "steady", None]), "for each other seat"),
        (lambda: single(opponents=["steady", "steady", "stedy"]), "stedy"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(spurv.Error, match=message):
        call()
