"""What the scorer's one request makes of an entry."""

import json

import pytest

from tests.helpers import ROOT
from tests.web.tapping import hands_of_bots

MELDED = "789s3456p [888m] [444z]"


@pytest.fixture
def appraise(server):
    def post(hand, lang="en", **entry):
        response = server.http.post(f"/api/score?lang={lang}", json={"hand": hand, **entry})
        assert response.status_code == 200
        return response.json()

    return post


def test_a_winner_is_given_with_or_without_the_winning_tile(appraise):
    answer = appraise(MELDED, tile="3p", seat="n", source="Wall")
    assert (answer["stage"], answer["score"]["score"]) == ("won", 56)
    assert appraise(f"3P, {MELDED}", tile="3p", seat="N", source="wall") == answer


@pytest.mark.parametrize(
    ("hand", "entry", "stage", "total"),
    [
        ("", {}, "lost", 0),
        ("[888m] 777z", {}, "lost", 20),
        ("[888m] 777z", {"winner": True}, "unfinished", None),
        ("[888m] 777z", {"tile": "3p"}, "unfinished", None),
        (f"{MELDED} 3p", {}, "which_tile", None),
        (f"{MELDED} 3p", {"rules": "national"}, "won", 6),
    ],
)
def test_a_half_entered_hand_is_no_fault(appraise, hand, entry, stage, total):
    answer = appraise(hand, **entry)
    assert (answer["stage"], answer["message"]) == (stage, None)
    assert (answer["score"] or {}).get("score") == total


@pytest.mark.parametrize(
    ("hand", "entry", "cause"),
    [
        ("789", {}, "has no suit"),
        ("44555555m123p678s", {}, "6 of 5m"),
        ("123456789m1111p", {"tile": "1p"}, "5 of 1p"),
        (MELDED, {"tile": "1f"}, "cannot be the winning tile"),
        (MELDED, {"tile": "1m"}, "does not complete"),
        (f"{MELDED} 1m", {}, "do not make a Mah-Jong"),
        (f"{MELDED} 3p", {"winner": False}, "a loser has at most 13"),
        (f"{MELDED} 333p", {}, "a winner has 14"),
        ("1f", {"rules": "classical,bonus_tiles=false"}, "play without them"),
        ("", {"seat": "X"}, '"X" is no wind'),
        ("", {"seat": "N", "known": ["seat"], "rules": "classical,players=3"}, "nobody sits at N"),
    ],
)
def test_a_fault_is_named_and_gets_no_score(appraise, hand, entry, cause):
    answer = appraise(hand, **entry)
    assert (answer["stage"], answer["score"]) == ("refused", None)
    assert cause in answer["message"]


def test_an_unfinished_hand_tells_its_waits_or_how_far_it_has_to_go(appraise):
    assert appraise(MELDED)["waits"] == [
        {"tile": "3p", "discard": 26, "wall": 28},
        {"tile": "6p", "discard": 26, "wall": 28},
    ]
    assert appraise(MELDED, winner=False)["waits"] == []
    fifth_copy = appraise("123456789m1111p")
    assert (fifth_copy["waits"], fifth_copy["shanten"], fifth_copy["score"]["score"]) == ([], 1, 8)


def test_an_answer_that_cannot_be_true_is_set_aside_openly(appraise):
    answer = appraise(MELDED, tile="3p", source="loose", lang="fi")
    assert (answer["situation"]["source"], answer["score"]["score"]) == ("discard", 26)
    assert answer["message"].startswith("Yhtä vastausta muutettiin: irtokivi")


@pytest.mark.parametrize(
    ("hand", "entry", "total", "assumed"),
    [
        ("999p22z [666z] 26f", {}, 40, ["seat", "round"]),
        ("999p22z [666z] 26f", {"seat": "S", "round": "E"}, 88, []),
        ("[888m] 777z", {}, 20, []),
        ("123m567p999s22p78s", {"tile": "6s"}, 28, ["source"]),
        ("123m567p999s22p78s", {"tile": "6s", "source": "loose"}, 28, ["source"]),
        ("123m567p999s22p78s", {"tile": "6s", "source": "wall"}, 60, []),
        ("🀣🀧", {"seat": "S", "rules": "xmj"}, 16, []),
    ],
)
def test_the_defaults_that_a_score_depends_on_are_named(appraise, hand, entry, total, assumed):
    answer = appraise(hand, **entry)
    assert (answer["score"]["score"], answer["assumed"]) == (total, assumed)


def test_the_source_can_be_asked_for_where_only_the_payment_depends_on_it(appraise):
    (question,) = appraise(MELDED, tile="3p", rules="national", always=["source"])["questions"]
    assert [each["answer"] for each in question["answers"]] == ["discard", "wall"]


def test_rules_are_never_read_from_a_file(server, tmp_path):
    (tmp_path / "ours.toml").write_text("limit = 1000")
    response = server.http.post("/api/score", json={"hand": "", "rules": f"{tmp_path}/ours.toml"})
    assert (response.status_code, response.json()["code"]) == (422, "unknown_rulebook")


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classical", "national"])
def test_the_reference_hands_get_their_scores(appraise, rules):
    cases = ROOT.parent / "shared" / "cases" / f"{rules}.jsonl"
    if not cases.exists():
        pytest.skip("the reference cases are absent")
    for case in map(json.loads, cases.read_text().splitlines()[::100]):
        win = dict(case["win"] or {"from": "discard"})
        entry = {"source": win.pop("from"), "seat": case["seat"], "round": case["round"], **win}
        answer = appraise(case["hand"], rules=rules, **entry)
        assert (answer["score"]["score"], answer["message"]) == (case["score"], None), case


@pytest.mark.slow
@pytest.mark.parametrize(("won", "most"), [(True, 20), (False, 8)], ids=["winner", "loser"])
def test_nine_hands_in_ten_take_few_taps(won, most):
    counts = sorted(len(hand.taps) for hand in hands_of_bots(100) if hand.won == won)
    share = sum(count <= most for count in counts) / len(counts)
    print(f"median {counts[len(counts) // 2]}, most {counts[-1]}, {share:.1%} within {most}")
    assert share >= 0.9
