"""The hands and payments that the guides show. The scorer says what they are worth."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, NamedTuple

from spurv.rules.rules import Rules
from spurv.scoring.lines import Score
from spurv.scoring.scorer import score
from spurv.scoring.win import ALL_FLAGS, Win
from spurv.text.words import Words
from spurv.tiles.hand import Hand


@dataclass(frozen=True)
class FinishedHand:
    """All that a score depends on, but the rules. A winner's `hand` lacks its winning tile."""

    hand: Hand
    win: Win | None
    seat: str = "S"
    round: str = "E"

    def score(self, rules: Rules) -> Score:
        return score(self.hand, self.seat, self.round, self.win, rules)

    def circumstances(self, words: Words) -> str:
        """What the tiles do not show, in a few short sentences."""
        seat, round = words.wind(self.seat), words(f"names.round.{self.round}")
        win = self.win
        if win is None:
            facts = ["lost"]
        elif win.heavenly:
            facts = ["heavenly"]
        else:
            facts = [win.source, *(flag for flag in ALL_FLAGS if getattr(win, flag))]
        told = [words(f"guide.hand.{fact}") for fact in facts]
        return " ".join([words("guide.hand.seat", seat=seat, round=round), *told])


class Settlement(NamedTuple):
    scores: dict[str, int]
    winner: str
    giver: str | None = None


def _won(hand: str, tile: str, source: str, seat: str = "S", **flags: bool) -> FinishedHand:
    return FinishedHand(Hand.parse(hand), Win(tile, source, **flags), seat)


HANDS: Final = {
    "best_reading": _won("12333m456p55789s", "3m", "discard"),
    "all_chows": _won("12m456p55789s [234s]", "3m", "wall"),
    "loser": FinishedHand(Hand.parse("999p22z [666z] 26f"), None),
    "doubles": _won("444p99p33z [222p] [777z]", "9p", "discard"),
    "long_row": _won("2345688s [123s] [777s]", "7s", "discard"),
    "capped": _won("345m78p77z [555z] [666z]", "9p", "wall"),
    "original_three": _won("789s3456p [888m] [444z]", "3p", "discard", "W"),
    "original_six": _won("789s3456p [888m] [444z]", "6p", "discard", "W"),
    "simple": _won("23m55p789s [999p] [6666z] 2f", "4m", "discard"),
    "three_concealed": FinishedHand(Hand.parse("222m555p999s"), None),
    "own_flower": FinishedHand(Hand.parse("999p [444s] 2f"), None),
    "fishing": FinishedHand(Hand.parse("1245789m124578s 3f"), None),
    "worthless": _won("12m456p55789s [234s]", "3m", "wall"),
}

LIMIT_HANDS: Final = {
    "nine_stones": _won("2345567p [1111p] [999p]", "8p", "discard"),
    "heads_and_tails": _won("111m99p11s [999m] [999s]", "9p", "discard"),
    "three_great_masters": _won("34m88p555z [666z] [777z]", "5m", "discard"),
    "four_blessings": _won("5s111222z [333z] [444z]", "5s", "discard"),
    "winds_and_dragons": _won("1114466z [333z] [777z]", "6z", "discard"),
    "thirteen_wonders": _won("19m19p19s1234566z", "7z", "discard"),
    "hidden_treasure": _won("222m555p33888s44z", "3s", "wall"),
    "seven_pairs": _won("2277m4499p33s557z", "7z", "wall"),
    "seven_pairs_claimed": _won("1155m2288p6699s3z", "3z", "discard"),
    "heavenly_harmony": _won("234m55599p333s66z", "6z", "wall", "E", heavenly=True),
    "earthly_harmony": _won("888m111p44456s33z", "7s", "discard", earthly=True),
    "plum_blossom": _won("111m46p77799s [2222s]", "5p", "loose"),
    "moon_from_the_sea": _won("444m23p55888s [333z]", "1p", "wall", last=True),
    "carrying_pole": _won("789m44p13567s [888p]", "2s", "robbed"),
    "four_kongs": _won("5z [2222m] [7777p] (4444s) [3333z]", "5z", "discard"),
    "three_great_scholars": _won("44m88p555z [666z] [777z]", "4m", "discard"),
    "imperial_jade": _won("2346688s [333s] [666z]", "8s", "discard"),
    "nine_gates": _won("1112345678999m", "4m", "discard"),
    "wriggling_snake": _won("2345567s [111s] [999s]", "8s", "discard"),
    "concealed_long_row": _won("1233455567789p", "8p", "wall"),
    "twofold_fortune": _won("456m4777p (3333s) [8888m]", "4p", "loose", twofold=True),
}

SPECIAL_HANDS: Final = {
    "purity": _won("2288p [444p] [666p] [999p]", "2p", "discard"),
    "all_pair_honours": _won("1199m11p99s11557z", "7z", "discard"),
    "knitting": _won("1245789m124578s", "9s", "discard"),
    "triple_knitting": _won("13578m13578p135s", "7s", "discard"),
    "buried_treasure": _won("222555888p333z4z", "4z", "wall"),
    "imperial_jade": _won("2224488s [333s] [666z]", "8s", "discard"),
    "gates_of_heaven": _won("1112345678999m", "4m", "discard"),
    "wriggling_snake": _won("1123456789s123z", "4z", "discard"),
    **{
        key: LIMIT_HANDS[key]
        for key in (
            "three_great_scholars",
            "heads_and_tails",
            "four_blessings",
            "winds_and_dragons",
            "four_kongs",
            "thirteen_wonders",
        )
    },
}
"""For the hands that a rulebook defines by their tiles."""

SETTLEMENTS: Final = {
    "original": Settlement({"E": 18, "S": 28, "W": 42, "N": 10}, "W"),
    "on_a_discard": Settlement({"S": 22}, "S", "W"),
    "on_a_draw": Settlement({"S": 22}, "S"),
}
