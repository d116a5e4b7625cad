"""From a tapped example to a special hand."""

from random import Random

import pytest

from spurv import Rules, Win, score
from spurv.present.hand_editor import edit_hand, listed_hands
from spurv.rules.link import rules_from_link
from spurv.text.words import LANGUAGES, Words
from spurv.tiles.notation import NAMES, read_kinds

ENGLISH = Words("en")
FIELDS = {"name": "Ours", "melds": "any", "limit_percent": 100}
RUN = "123p 456p 789p 111z 55z"


def edit(groups="", vary="", switches="suits", words=ENGLISH, fields=(), **asked):
    example = {"groups": groups.split(), "vary": vary.split(), "switches": switches.split()}
    return edit_hand({"action": "save", "fields": FIELDS | dict(fields), **example, **asked}, words)


def singly(notation):
    return " ".join(NAMES[kind] for kind in read_kinds(notation))


def counts(hand, tile, link):
    rules = rules_from_link(link)
    rivals = [name for name in rules.settings if name.startswith("winner.limit_percent")]
    rules = rules.replace(limit=1_000_000, **dict.fromkeys(rivals, 0))
    return "Ours" in [
        line.pattern for line in score(hand, win=Win(tile, "wall"), rules=rules).lines
    ]


@pytest.mark.parametrize(
    ("groups", "vary", "switches", "tiles"),
    [
        (RUN, "", "", "123p 456p 789p EEE PP"),
        (
            RUN,
            "- - - honours honours",
            "suits",
            "123a 456a 789a, pung of honours, pair of honours",
        ),
        (
            "333m 333p 333s 567s 11z",
            "- - - set any",
            "suits numbers",
            "333a 333b 333c in any number, set, pair",
        ),
        (
            singly("22334455667788s"),
            "",
            "suits numbers",
            "22a 33a 44a 55a 66a 77a 88a in any number",
        ),
        (
            "11m 22p 33m 55m 66p 88p 99p",
            "suit suit" + " two_suits" * 5,
            "suits",
            "different pair of a, different pair of b, 5 different pairs of a and b",
        ),
        (singly("1245789m1245789s"), "number " * 7, "suits", "7 x 1a 1b in any number"),
        (singly("1123456789s1234z"), "", "suits", "11a 23456789a ESWN"),
        (singly("1123456789s1234z"), "", "suits apart", "1123456789a ESWN"),
        (
            singly("11123455678999m"),
            "- " * 6 + "suit",
            "suits apart",
            "1112345678999a, tile of a",
        ),
        (
            "5555p 7777z 123m 789m 11s",
            "- dragons",
            "",
            "123m 789m 11s, kong of 5p, kong of dragons",
        ),
    ],
)
def test_an_example_and_what_may_vary_give_the_definition(groups, vary, switches, tiles):
    answer = edit(groups, vary, switches)
    assert answer["tiles"] == tiles
    assert rules_from_link(answer["rules"]).changes["special.hand_1.tiles"] == tiles


def random_example(chance):
    sizes = chance.choice([[3, 3, 3, 3, 2], [2] * 7, [1] * 14, [3, 3, 2, 2, 2, 1, 1]])
    kinds = chance.sample(range(34), len(sizes))
    groups = [NAMES[kind] * size for kind, size in zip(kinds, sizes, strict=True)]
    if sizes[0] == 3 and kinds[0] < 27 and kinds[0] % 9 < 7:
        groups[0] = "".join(NAMES[kinds[0] : kinds[0] + 3])
    return groups


@pytest.mark.parametrize("seed", range(40))
def test_the_example_and_those_shown_count_whatever_may_vary(seed):
    chance = Random(seed)
    groups = random_example(chance)
    parts = edit(" ".join(groups), words=Words(chance.choice(list(LANGUAGES))))["parts"]
    vary = ["-"] * len(parts)
    for at in chance.sample(range(len(parts)), 3):
        vary[at] = chance.choice(parts[at]["choices"])[0]
    switches = chance.sample(["suits", "numbers", "four_alike"], 2)
    answer = edit(" ".join(groups), " ".join(vary), " ".join(switches))
    assert counts("".join(groups), groups[-1][-2:], answer["rules"])
    assert answer["examples"]
    assert all(counts(shown["hand"], shown["win"], answer["rules"]) for shown in answer["examples"])


@pytest.mark.parametrize(
    ("asked", "problem"),
    [
        ({"groups": "123p 55z"}, "needs 14 tiles, and has 5"),
        ({}, "tap in an example"),
        ({"groups": RUN, "fields": {"name": " "}}, "give the hand a name"),
        ({"groups": RUN, "fields": {"name": "a" * 61}}, "Name must be"),
        ({"groups": RUN, "fields": {"name": "seven PAIRS"}}, "another hand is called"),
        ({"groups": RUN, "fields": {"doubles": "2,5"}}, "Extra doubles: use a whole number"),
        ({"groups": RUN, "fields": {"fishing_percent": 101}}, "from 0 to 100"),
        (
            {"groups": "111p 111p 789p 111z 55z"},
            "needs a fifth 1p",
        ),
        ({"groups": "1111p 123s 789p 111z 55z", "fields": {"melds": "none"}}, "a kong is a meld"),
        ({"groups": singly("1123456789s1234z"), "vary": "any " * 14}, "too many hands"),
        ({"fields": {"tiles": "7 apples"}}, "cannot be read"),
        ({"groups": "1f"}, '"groups" cannot be read'),
    ],
)
def test_a_fault_is_named(asked, problem):
    answer = edit(switches="", **asked)
    assert problem in answer["problem"] and "rules" not in answer


def test_hands_are_added_changed_and_removed_one_at_a_time():
    first = edit(RUN, rules="classical,limit=1000")["rules"]
    both = edit(RUN, rules=first, fields={"name": "Theirs"})["rules"]
    fields = {"tiles": "7 pairs of a", "name": "New", "limit_percent": "", "doubles": 2}
    changed = rules_from_link(edit(rules=both, key="hand_1", fields=fields)["rules"])
    assert [(hand["title"], hand["worth"]) for hand in listed_hands(changed, ENGLISH)] == [
        ("New", "Won: 2 doubles · fishing: –"),
        ("Theirs", "Won: 1000 · fishing: –"),
    ]
    assert edit(rules=both, key="hand_2", action="remove") == {"rules": first}


def test_a_books_hand_is_changed_removed_and_restored():
    listed = {hand["key"]: hand for hand in listed_hands(Rules.load("british"), ENGLISH)}
    for key, hand in listed.items():
        assert edit(rules="british", key=key, fields=hand["fields"])["rules"] == "british"
    fields = listed["knitting"]["fields"] | {"fishing_percent": ""}
    changed = edit(rules="british", key="knitting", fields=fields)["rules"]
    assert changed == "british,special.knitting.fishing_percent=0"
    removed = edit(rules=changed, key="knitting", action="remove")["rules"]
    origins = {
        hand["key"]: hand["origin"] for hand in listed_hands(rules_from_link(removed), ENGLISH)
    }
    assert origins == dict.fromkeys(listed, "book") | {"knitting": "removed"}
    assert edit(rules=removed, key="knitting", action="restore") == {"rules": "british"}


def test_a_pair_among_tiles_that_make_no_sets_can_vary():
    answer = edit(singly("123456789s12344z"), "- - - - - - - - - - - - any")
    assert answer["tiles"] == "123456789a ESW, pair"


def test_the_value_is_told_before_saving_with_what_it_is_a_share_of():
    assert edit(RUN, action="try")["worth"] == "Won: 500 · fishing: –"
    told = edit(RUN, action="try", rules="national", fields={"fishing_percent": 40})["worth"]
    assert told.startswith("Won: 500 · losers do not score") and "no limit" in told
