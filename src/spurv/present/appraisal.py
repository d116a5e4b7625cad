"""All that the scorer's page shows of an entry, however far it has got."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from spurv.analysis.near_misses import near_misses
from spurv.analysis.questions import (
    Situation,
    ask,
    assumptions,
    scored_waits,
    ways_to_win,
    winning_tile_matters,
)
from spurv.errors import Error
from spurv.rules.link import rules_from_link
from spurv.rules.rules import Rules
from spurv.scoring.scorer import hand_under, without_winning_tile
from spurv.scoring.win import ALL_FLAGS, DISCARD, Win
from spurv.shapes.shanten import can_win, shanten, waits
from spurv.text.words import Words
from spurv.tiles.hand import HAND_SIZE, Hand
from spurv.tiles.notation import read_kinds, spell
from spurv.tiles.tile import Tile
from spurv.tiles.winds import WIND_LETTERS, read_wind

_RARE = ("twofold", "claimed_kongs")
"""Only some rules ask these, so an appraisal names them only once they are asked or answered."""


@dataclass(kw_only=True)
class EnteredHand:
    """A hand as far as it has been entered. The notes on fields go into `/openapi.json`."""

    rules: Annotated[str, "As in a link: classical,limit=1000"] = "classical"
    hand: Annotated[str, "Notation, with or without the winning tile"]
    tile: Annotated[str | None, "The winning tile"] = None
    winner: Annotated[bool | None, "If left out, 14 tiles are a winner's"] = None
    known: Annotated[list[Literal["seat", "round"]], "What is not to be asked"] = field(
        default_factory=list
    )
    always: Annotated[list[Literal["source"]], "Asked even if the score is the same"] = field(
        default_factory=list
    )
    seat: str = "E"
    round: str = "E"
    source: str = DISCARD
    heavenly: bool = False
    earthly: bool = False
    dealt_ready: bool = False
    last: bool = False
    twofold: bool = False
    claimed_kongs: Annotated[str, "A tile of each exposed kong that was claimed"] = ""


@dataclass(kw_only=True)
class Appraisal:
    stage: Literal["refused", "unfinished", "which_tile", "lost", "won"] = "refused"
    message: Annotated[str | None, "What is wrong, or which answer was set aside"] = None
    hand: Annotated[str | None, "Without the winning tile; null if unreadable"] = None
    tile: str | None = None
    any_tile: Annotated[bool, "No winning tile was named, and all score alike"] = False
    situation: Annotated[dict[str, str | bool] | None, "The answers that count"] = None
    score: dict[str, Any] | None = None
    questions: list[dict[str, Any]] = field(default_factory=list)
    assumed: Annotated[
        list[str], "Of seat, round, source and claimed_kongs: it matters, and was not given"
    ] = field(default_factory=list)
    near_misses: list[dict[str, Any]] = field(default_factory=list)
    waits: list[dict[str, Any]] = field(default_factory=list)
    shanten: int | None = None
    bonus_tiles: Annotated[bool, "Whether these rules have flowers and seasons"]


def appraise(fields: Mapping[str, Any], words: Words) -> dict[str, Any]:
    """An `Appraisal` from the fields of an `EnteredHand`.

    Only unknown rules are refused outright: a hand with a fault is an everyday state.
    """
    entry = EnteredHand(**fields)
    rules = rules_from_link(entry.rules)
    appraisal = Appraisal(bonus_tiles=rules.bonus_tiles)
    try:
        _fill_in(appraisal, entry, fields, rules, words)
    except Error as error:
        appraisal.stage, appraisal.message = "refused", words.error(error)
    return vars(appraisal)


def _fill_in(
    appraisal: Appraisal, entry: EnteredHand, answered: Collection[str], rules: Rules, words: Words
) -> None:
    hand, tile = _read_tiles(entry, rules)
    appraisal.hand, appraisal.tile = str(hand), None if tile is None else str(tile)
    try:
        given = _read_situation(entry, rules)
    except Error:
        appraisal.situation = _answers(Situation())  # to go on from
        raise
    size = hand.size + (tile is not None)
    if hand.bonus and not rules.bonus_tiles:
        raise Error("no_bonus_tiles", tile=hand.bonus[0])
    if entry.winner is False and size > HAND_SIZE:
        raise Error("too_many_for_a_loser", count=size)
    if size > HAND_SIZE + 1:
        raise Error("too_many_for_a_winner", count=size)
    if tile is not None and size <= HAND_SIZE:
        appraisal.stage = "unfinished"
        return

    if size > HAND_SIZE and tile is None:
        ways = ways_to_win(hand, rules)
        if not ways:
            raise Error("no_mah_jong")
        if winning_tile_matters(ways, rules):
            appraisal.stage = "which_tile"
            return
        hand, tile = ways[0]
        appraisal.hand, appraisal.tile, appraisal.any_tile = str(hand), str(tile), True
    may_win = entry.winner is not False
    if tile is not None and tile not in waits(hand, rules):
        appraisal.waits = _waits(hand, given, rules)
        raise Error("tile_does_not_win" if appraisal.waits else "no_mah_jong")

    situation, questions = ask(
        hand,
        tile,
        given,
        rules,
        known=entry.known,
        always=entry.always,
        may_win=may_win,
    )
    appraisal.situation = _answers(
        situation if tile else _with_winds(given, situation), [each.name for each in questions]
    )
    appraisal.questions = [
        {"name": name, "answers": [{"answer": it, "score": total} for it, total in totals.items()]}
        for name, totals in questions
    ]
    try:
        given.score(hand, tile, rules)
    except Error as contradiction:
        appraisal.message = words("scorer.set_aside", reason=words.error(contradiction))

    appraisal.stage = "won" if tile else "unfinished" if entry.winner else "lost"
    if appraisal.stage != "unfinished":
        appraisal.score = situation.score(hand, tile, rules).to_json()
        unanswered = _unanswered(answered, given, situation)
        appraisal.assumed = assumptions(hand, tile, situation, rules, unanswered)
    if tile is not None and not situation.claimed_kongs:  # near misses take each kong as added
        misses = near_misses(hand, situation.seat, situation.round, situation.win(tile), rules)
        appraisal.near_misses = [miss.to_json() for miss in misses]
    elif may_win and size == HAND_SIZE and can_win(hand, rules):
        appraisal.waits, appraisal.shanten = _waits(hand, situation, rules), shanten(hand, rules)


def _answers(situation: Situation, asked: Collection[str] = ()) -> dict[str, str | bool]:
    answers = situation._asdict().items()
    return {name: it for name, it in answers if it or name in asked or name not in _RARE}


def _read_tiles(entry: EnteredHand, rules: Rules) -> tuple[Hand, Tile | None]:
    hand = hand_under(entry.hand, rules)
    if entry.tile is None or not entry.tile.strip():
        return hand, None
    win = Win(entry.tile, DISCARD)
    if hand.size == HAND_SIZE + 1:
        hand = without_winning_tile(hand, win)
    whole = hand.plus(win.tile)  # refuses a fifth copy
    return (whole, None) if entry.winner is False else (hand, win.tile)


def _read_situation(entry: EnteredHand, rules: Rules) -> Situation:
    seat, round = (WIND_LETTERS[read_wind(wind)] for wind in (entry.seat, entry.round))
    source = Win("1m", entry.source).source  # any tile will do for checking the word
    claimed = set(read_kinds(entry.claimed_kongs)) if rules.claimed_kong_concealed else ()
    flags = {flag: getattr(entry, flag) for flag in ALL_FLAGS}
    return Situation(seat, round, source, claimed_kongs=spell(sorted(claimed)), **flags)


def _unanswered(answered: Collection[str], given: Situation, settled: Situation) -> list[str]:
    """What was left out, or set aside as impossible."""
    return [
        name
        for name in ("seat", "round", "source", "claimed_kongs")
        if name not in answered or getattr(given, name) != getattr(settled, name)
    ]


def _with_winds(given: Situation, winds: Situation) -> Situation:
    """How the hand was won is kept for when it is whole again."""
    return given._replace(seat=winds.seat, round=winds.round, claimed_kongs=winds.claimed_kongs)


def _waits(hand: Hand, situation: Situation, rules: Rules) -> list[dict[str, Any]]:
    return [
        {"tile": str(tile), "discard": claimed, "wall": drawn}
        for tile, claimed, drawn in scored_waits(hand, situation, rules)
    ]
