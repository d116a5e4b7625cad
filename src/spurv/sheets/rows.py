"""What people write down about one hand. Winds and totals are never written."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, NamedTuple

from spurv.errors import Error
from spurv.rules.rules import Rules
from spurv.scoring.payment import LARGEST_SCORE, checked_score
from spurv.scoring.scorer import hand_under
from spurv.scoring.win import Win, read_flag
from spurv.sheets.penalties import (
    Misnaming,
    checked_fellows,
    checked_liable,
    checked_misnamings,
    checked_player,
)
from spurv.tiles.hand import Hand
from spurv.tiles.notation import read_kinds, spell

LONGEST_NOTE: Final = 1000
WON: Final = "won"
DEAD: Final = "dead"
FALSE: Final = "false"
SHORT: Final = "short"
LONG: Final = "long"
ENTRY_FIELDS: Final = ("entry0", "entry1", "entry2", "entry3")

NOT_TEXT: Final = re.compile(
    "[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
"""Control characters, and whatever else a file or a page cannot hold safely."""

Fields = Mapping[str, Any]
"""Parts of a row as JSON, by the names of `Row`'s fields. The entries are `entry0` to `entry3`."""


class Outcome(NamedTuple):
    kind: str
    """`won`, `dead` or `false`."""
    player: int | None = None
    """Who won, or who called the false Mah-Jong."""


@dataclass(frozen=True, slots=True)
class PlayerScore:
    """One player's part of a hand: a typed score or tiles, and whether it was `short` or `long`."""

    score: int | None = None
    hand: Hand | None = None
    win: Win | None = None
    size: str | None = None
    claimed_kongs: str | None = None
    """A tile of each exposed kong that was claimed from a discard. None if nobody has said."""
    dealt_ready: bool = False
    """A loser's original call. A winner's is in the `win`."""

    @staticmethod
    def from_json(fields: Fields | None, whose: str, rules: Rules) -> PlayerScore:
        score, hand, win, size = map((fields or {}).get, ("score", "hand", "win", "size"))
        if size not in (None, SHORT, LONG):
            raise Error("bad_field", field="size")
        if score is not None and hand is not None:
            raise Error("score_and_tiles", name=whose)
        if win is not None and hand is None:
            raise Error("bad_field", field="hand")
        if hand is None:
            return PlayerScore(None if score is None else checked_score(score, whose), size=size)
        held = hand_under(hand, rules)
        if not str(held) and win is None:
            return PlayerScore(0, size=size)  # a loser with nothing that scores
        claimed, called = map((fields or {}).get, ("claimed_kongs", "dealt_ready"))
        return PlayerScore(
            None,
            held,
            None if win is None else Win.from_json(win),
            size,
            None if claimed is None else spell(sorted(set(read_kinds(claimed)))),
            called is not None and read_flag("dealt_ready", called),
        )

    def to_json(self) -> dict[str, Any] | None:
        fields = {
            "score": self.score,
            "hand": None if self.hand is None else str(self.hand),
            "win": None if self.win is None else self.win.to_json(),
            "size": self.size,
            "claimed_kongs": self.claimed_kongs,
            "dealt_ready": self.dealt_ready or None,
        }
        return {name: value for name, value in fields.items() if value is not None} or None


NO_ENTRY: Final = PlayerScore()


@dataclass(frozen=True, slots=True)
class Row:
    """One hand. It has no outcome while it is still being filled in."""

    entries: tuple[PlayerScore, ...]
    outcome: Outcome | None = None
    giver: int | None = None
    note: str = ""
    net: tuple[int, ...] | None = None
    """What each player won or lost, in place of scores. With no outcome the winds stay."""
    drawn: bool = False
    """Somebody has said that nobody gave the winning tile. A saved hand needs no such mark."""
    pays_for_all: int | None = None
    fellow_offenders: tuple[int, ...] = ()
    """Who else called falsely, beside the outcome's player."""
    misnamed: tuple[Misnaming, ...] = ()

    @staticmethod
    def blank(players: int) -> Row:
        return Row((NO_ENTRY,) * players)

    @property
    def winner(self) -> int | None:
        return self.outcome.player if self.outcome and self.outcome.kind == WON else None

    @property
    def offender(self) -> int | None:
        return self.outcome.player if self.outcome and self.outcome.kind == FALSE else None

    @property
    def offenders(self) -> list[int]:
        return [] if self.offender is None else sorted({self.offender, *self.fellow_offenders})

    def without_leftovers(self) -> Row:
        """Without the scores that were typed before a hand proved dead, false or long."""
        blank = Row((NO_ENTRY,) * len(self.entries), self.outcome, None, self.note, self.net)
        if self.net is not None:
            return blank
        if self.winner is None:
            fellows = tuple(player for player in self.offenders if player != self.offender)
            return replace(blank, fellow_offenders=fellows, misnamed=self.misnamed)
        kept = (replace(each, score=None) if each.size == LONG else each for each in self.entries)
        return replace(self, entries=tuple(kept), drawn=False, fellow_offenders=())

    def reordered(self, order: Sequence[int]) -> Row:
        """The same hand, with the player who was number `order[0]` first, and so on."""
        outcome = self.outcome
        if outcome and outcome.player is not None:
            outcome = Outcome(outcome.kind, order.index(outcome.player))
        return replace(
            self,
            entries=tuple(self.entries[player] for player in order),
            outcome=outcome,
            giver=None if self.giver is None else order.index(self.giver),
            net=self.net and tuple(self.net[player] for player in order),
            pays_for_all=None if self.pays_for_all is None else order.index(self.pays_for_all),
            fellow_offenders=tuple(sorted(map(order.index, self.fellow_offenders))),
            misnamed=tuple(
                Misnaming(order.index(by), order.index(to), claim)
                for by, to, claim in self.misnamed
            ),
        )

    def with_fields(self, fields: Fields, names: tuple[str, ...], rules: Rules) -> Row:
        """This row with some of its parts replaced."""
        entries, outcome, giver, note = list(self.entries), self.outcome, self.giver, self.note
        net, drawn = self.net, self.drawn
        liable, fellows, misnamed = self.pays_for_all, self.fellow_offenders, self.misnamed
        for field, value in fields.items():
            if field == "outcome":
                outcome = None if value is None else _outcome(value, len(names))
            elif field == "giver":
                giver = None if value is None else checked_player(value, len(names))
            elif field == "drawn":
                drawn = bool(value)
            elif field == "note":
                note = checked_note(value or "")
            elif field == "net":
                net = None if value is None else checked_net(value, len(names))
            elif field == "pays_for_all":
                liable = None if value is None else checked_liable(value, rules)
            elif field == "fellow_offenders":
                fellows = checked_fellows(value or (), rules)
            elif field == "misnamed":
                misnamed = checked_misnamings(value or (), rules)
            elif field in ENTRY_FIELDS:
                player = checked_player(ENTRY_FIELDS.index(field), len(names))
                entries[player] = PlayerScore.from_json(value, names[player], rules)
            else:
                raise Error("unknown_field", field=field, fields=tuple(self.to_json()))
        drawn = drawn and giver is None
        return Row(tuple(entries), outcome, giver, note, net, drawn, liable, fellows, misnamed)

    def to_json(self) -> dict[str, Any]:
        entries = zip(ENTRY_FIELDS, self.entries, strict=False)
        return {
            "outcome": self.outcome._asdict() if self.outcome else None,
            "giver": self.giver,
            "note": self.note,
            **{field: entry.to_json() for field, entry in entries},
            **({} if self.net is None else {"net": list(self.net)}),
            **({"drawn": True} if self.drawn else {}),
            **({} if self.pays_for_all is None else {"pays_for_all": self.pays_for_all}),
            **({"fellow_offenders": list(self.fellow_offenders)} if self.fellow_offenders else {}),
            **({"misnamed": [each._asdict() for each in self.misnamed]} if self.misnamed else {}),
        }


def checked_note(text: str) -> str:
    note = NOT_TEXT.sub(" ", text.replace("\r\n", "\n")).strip()
    if len(note) > LONGEST_NOTE:
        raise Error("note_too_long", limit=LONGEST_NOTE)
    return note


def checked_net(amounts: Sequence[int], players: int) -> tuple[int, ...]:
    whole = all(type(each) is int and abs(each) <= LARGEST_SCORE for each in amounts)
    if not whole or len(amounts) != players:
        raise Error("bad_field", field="net")
    if sum(amounts):
        raise Error("net_unbalanced", sum=sum(amounts))
    return tuple(amounts)


def _outcome(fields: Fields, players: int) -> Outcome:
    kind, player = fields.get("kind"), fields.get("player")
    if kind not in (WON, DEAD, FALSE) or (kind == DEAD) != (player is None):
        raise Error("bad_field", field="outcome")
    return Outcome(kind, None if player is None else checked_player(player, players))
