"""The work on a record, a hand at a time. It runs in the server's worker process."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from spurv import bots
from spurv.analysis.progress import USUAL_RIVAL, hand_figures, rules_of_a_hand
from spurv.analysis.review import Decision, judge_decision
from spurv.errors import Error
from spurv.files import decode
from spurv.game import events
from spurv.game.actions import Action
from spurv.game.deals import Deal, first_deal
from spurv.game.game import Game
from spurv.game.hosting import paced_game, resume_at
from spurv.present.advice import pictured
from spurv.present.puzzles import packed
from spurv.present.scene import open_scene, own_scene
from spurv.records.entries import RecordLine, event_of
from spurv.records.record import Record, transcript_of
from spurv.records.replay import Replay
from spurv.records.seals import sealed_walls
from spurv.records.verify import play_again
from spurv.rules.rules import Rules
from spurv.tables.setup import Person, Setup
from spurv.tables.table import STAND_IN, Table
from spurv.text.namesakes import told_apart
from spurv.text.words import LANGUAGES, Words
from spurv.tiles.winds import WIND_LETTERS
from spurv.tokens import hashed, new_id, new_token

_UNSHOWN = (events.DEAL, events.WALL, events.CHOICE, events.TURN)
_PRACTICE_PACE = 0.8


class RecordedHand(NamedTuple):
    deal: Deal
    entries: list[RecordLine]
    numbers: list[int]


class Position(NamedTuple):
    """The start of a game of one hand, in which the dealer is player 0."""

    rules: Rules
    entries: list[RecordLine]
    player: int


@lru_cache(maxsize=2)
def _read(data: bytes) -> tuple[Record, list[RecordedHand]]:
    record = Record.parse(decode(data))
    sum(1 for _ in record.steps())  # refuses one that cannot be shown
    deal, hands = first_deal(record.rules), []
    for entry, number in transcript_of(record).numbered():
        if entry["event"] == events.DEAL:
            hands.append(RecordedHand(deal, [], []))
        hands[-1].entries.append(entry)
        hands[-1].numbers.append(number)
        if entry["event"] == events.END and (result := event_of(entry, record.rules).result):
            deal = deal.following(result)
    return record, [hand for hand in hands if len(hand.entries) >= 2 + record.rules.players]


def _hand(data: bytes, number: int) -> RecordedHand:
    hands = _read(data)[1]
    if not 1 <= number <= len(hands):
        raise Error("no_such_hand", hand=number, hands=len(hands))
    return hands[number - 1]


def scenes(data: bytes, number: int) -> dict[str, Any]:
    """Each moment of a hand, with what each player saw. `step` counts the entries before it."""
    (record, hands), hand = _read(data), _hand(data, number)
    players = range(record.rules.players)
    replay = Replay(hand.deal)
    moments: list[dict[str, Any]] = []
    for step, entry in enumerate(hand.entries, 1):
        replay.follow(event_of(entry, record.rules))
        if entry["event"] not in _UNSHOWN and step >= 2 + len(players):
            own = [own_scene(replay.view(player)) for player in players]
            moments.append({"step": step, "open": open_scene(replay.view(None)), "own": own})
    if wall := sealed_walls(transcript_of(record)).get(number):
        proof = {"salt": wall.seal.salt, "tiles": wall.tiles, "fits": wall.seal.fits(wall.tiles)}
        moments[-1]["open"] |= {"wall_hash": wall.seal.hash, "wall_proof": proof}
    totals = [later.deal.totals for later in hands[1:number]]
    return {
        "names": told_apart(record.names),
        "first_person": _first_person(record.names),
        "hands": len(hands),
        "cut_off": record.cut_off,
        "history": [*totals, replay.view(None).totals],
        "moments": moments,
    }


def _first_person(names: Sequence[str]) -> int:
    """Whose seat to show first. A record knows its bots only by names such as "Steady 2"."""
    levels = {Words(code)(f"names.bot.{bot}") for code in LANGUAGES for bot in bots.NAMES}
    return next((at for at, name in enumerate(names) if name.rstrip("1234 ") not in levels), 0)


def mistakes(data: bytes, number: int, player: int, language: str) -> dict[str, Any]:
    """The decisions of one hand that cost more than the coach's own noise, and its figures."""
    hand, words = _hand(data, number), Words(language)
    game = paced_game(hand.deal.rules)
    resume_at(game, hand.deal)
    game.view(player)  # refuses one who does not play
    found: list[Decision] = []

    def judge(game: Game, decider: int, action: Action) -> None:
        if decider == player:
            decision = judge_decision(game.view(player), len(game.events), action)
            if decision is not None and decision.mistake:
                found.append(decision)

    def shown(mistake: Decision) -> dict[str, Any]:
        advice = pictured((mistake.advice[0], mistake.advice_for_played), mistake.view, words)
        start = position(data, number, mistake.step, player)
        puzzle = {"record": packed(start.rules, start.entries), "player": start.player}
        return mistake.to_json() | {"advice": advice, "puzzle": puzzle}

    play_again(game, hand.entries, hand.numbers, judge)
    rivals = [name for at, name in enumerate(_read(data)[0].names) if at != player]
    usual = {Words(code)(f"names.bot.{USUAL_RIVAL}") for code in LANGUAGES}
    return {
        "mistakes": list(map(shown, found)),
        "figures": game.result and hand_figures(game.result, player, found)._asdict(),
        "rules": rules_of_a_hand(game.rules),
        "usual_rivals": all(name.rstrip("1234 ") in usual for name in rivals),
    }


def position(data: bytes, number: int, step: int, player: int) -> Position:
    hand = _hand(data, number)
    deal, players = hand.deal, hand.deal.rules.players

    def renumbered(entry: RecordLine) -> RecordLine:
        if "player" not in entry:
            return entry
        now = (entry["player"] - deal.dealer) % players
        changes = {"player": now, "seen_by": [now], "hand": 1}
        return {name: changes.get(name, value) for name, value in entry.items()}

    rules = deal.rules.replace(hands=1, first_round=WIND_LETTERS[deal.round])
    start = Position(
        rules, list(map(renumbered, hand.entries[:step])), (player - deal.dealer) % players
    )
    game = paced_game(rules)
    play_again(game, start.entries, hand.numbers)
    if player >= players or start.player not in game.to_act:
        raise Error("no_such_decision", player=player)
    return start


def practice_table(start: Position, token: str, words: Words, now: float) -> Table:
    """A table against bots that starts at a recorded decision, on the same wall."""
    people = [Person(chair, STAND_IN) for chair in range(start.rules.players)]
    name = words("start.player")
    people[start.player] = Person(start.player, None, name, hashed(token), decisions=1)
    setup = Setup(start.rules, _PRACTICE_PACE, 0, True, hashed(token), new_token())
    table = Table(new_id(), setup, people)
    play_again(table.game, start.entries, range(len(start.entries)))
    table.note_step(now, new_question=True)
    return table
