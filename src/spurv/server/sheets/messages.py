"""What the API of sheets takes."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

HandId = Annotated[str, Field(max_length=16, description="The `id` of a hand of the sheet.")]
Names = Annotated[list[str], Field(description="At the start, in the order of play from East.")]
Seating = Annotated[list[int], Field(description="Players, in the order of play from East.")]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewSheet(_Strict):
    names: Names
    rules: str = Field("classical", description="A rulebook, as in `classical,limit=1000`.")
    options: dict[str, Any] = {}


class SheetMade(BaseModel):
    id: str
    token: str = Field(description="Lets its bearer write.")
    link: str = Field(description="For those who write.")
    read_link: str


class SheetEntry(_Strict):
    """A typed `score`, or a `hand` in notation and, for the winner, the `win`."""

    score: int | None = None
    hand: str | None = None
    win: dict[str, Any] | None = None
    size: Literal["short", "long"] | None = None
    claimed_kongs: str | None = Field(None, description="A tile of each kong made by a claim.")
    dealt_ready: bool | None = Field(None, description="A loser's original call.")


class SheetMisnaming(_Strict):
    by: int
    to: int
    claim: Literal["chow", "pung"]


class SheetOutcome(_Strict):
    kind: Literal["won", "dead", "false"]
    player: int | None = None


class HandFields(_Strict):
    """Any of the parts of a hand. Null is a part that is not filled in."""

    outcome: SheetOutcome | None = None
    giver: int | None = None
    drawn: bool | None = Field(None, description="Somebody has said that there is no giver.")
    note: str | None = None
    net: list[int] | None = Field(None, description="What each won or lost, in place of scores.")
    pays_for_all: int | None = None
    fellow_offenders: list[int] | None = Field(None, description="Who else called falsely.")
    misnamed: list[SheetMisnaming] | None = None
    entry0: SheetEntry | None = None
    entry1: SheetEntry | None = None
    entry2: SheetEntry | None = None
    entry3: SheetEntry | None = None


class _Change(_Strict):
    key: str = Field(min_length=1, max_length=100, description="Random. A repeat acts once.")

    def for_pad(self) -> dict[str, Any]:
        return self.model_dump(exclude={"key"}, exclude_unset=True)


class FillHand(_Change):
    """The open hand, whole. It merges with others' boxes, but is saved only as it is `now`."""

    action: Literal["fill"]
    hand: HandId
    were: HandFields
    now: HandFields
    save: bool = False


class CorrectHand(_Change):
    """Replaces a saved hand whole, unless any of it is no longer as it was."""

    action: Literal["correct"]
    hand: HandId
    were: HandFields
    now: HandFields


class AddHand(_Change):
    """A new hand, after those that are saved. The open hand stays as it is."""

    action: Literal["add"]
    now: HandFields


class WriteHand(_Change):
    """Fills in the next hand, or corrects a saved one, unless a part is no longer as it was."""

    action: Literal["write"]
    hand: HandId
    were: HandFields
    now: HandFields


class SaveHand(_Change):
    action: Literal["save"]
    hand: HandId


class InsertHand(_Change):
    """A new hand, before `hand`."""

    action: Literal["insert"]
    hand: HandId
    now: HandFields


class RemoveHand(_Change):
    action: Literal["remove"]
    hand: HandId
    were: HandFields


class UndoChange(_Change):
    action: Literal["undo"]
    number: int = Field(description="From the sheet's `undo`.")


class RedoChange(_Change):
    action: Literal["redo"]
    number: int = Field(description="From the sheet's `redo`.")


class ReseatPlayers(_Change):
    """Each player keeps their number and their entries. Winds and payments follow."""

    action: Literal["reseat"]
    old_seating: Seating
    seating: Seating


class RenamePlayers(_Change):
    action: Literal["rename"]
    old_names: Names
    names: Names


SheetChange = (
    FillHand
    | CorrectHand
    | AddHand
    | WriteHand
    | SaveHand
    | InsertHand
    | RemoveHand
    | UndoChange
    | RedoChange
    | RenamePlayers
    | ReseatPlayers
)
