"""What the API of clubs takes."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from spurv.clubs.seating import MOST_PLAYERS
from spurv.clubs.things import MOST_MEMBERS, MOST_ROUNDS, MOST_SHEETS

Id = Annotated[int, Field(ge=1, le=10**6)]
SheetId = Annotated[str, Field(max_length=32)]
Text = Annotated[str, Field(max_length=1000)]
Amount = Annotated[int, Field(ge=0, le=10**7)]
People = Annotated[list[Id], Field(max_length=MOST_PLAYERS)]
Sheets = Annotated[list[SheetId], Field(max_length=MOST_SHEETS)]
Date = Annotated[Text, Field(description="As in `2031-01-31`.")]
Sure = Annotated[bool, Field(description="Answers yes to the question that it was refused with.")]
By = Literal["total", "mean", "points"]
Role = Literal["organise", "score", "read"]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewClub(_Strict):
    name: Text
    rules: str = Field("classical", description="A rulebook, as in `classical,limit=1000`.")
    options: dict[str, Any] = {}


class ClubLinks(BaseModel):
    id: str
    tokens: dict[Role, str]
    links: dict[Role, str]


class ReplaceClubLink(_Strict):
    key: str = Field(min_length=16, max_length=100, description="Random. A repeat acts once.")
    role: Role


class OfferedSheet(_Strict):
    link: Text = Field(description="A sheet's, or a finished game's.")


class ClubRanking(_Strict):
    by: By = "total"
    tie_breaks: list[Literal[By, "firsts", "wins"]] = Field([], max_length=5)
    points: list[Annotated[int, Field(ge=-10_000, le=10_000)]] = Field([4, 2, 1, 0], max_length=4)
    least_games: int = Field(0, ge=0, le=10_000)


class _Change(_Strict):
    key: str = Field(min_length=1, max_length=100, description="Random. A repeat acts once.")
    seen: int | None = Field(
        None, ge=0, description="The club's `number`. 409 if the same thing has changed since."
    )

    def for_club(self) -> dict[str, Any]:
        return self.model_dump(exclude={"key"}, exclude_unset=True)


class RenameClub(_Change):
    action: Literal["rename_club"]
    name: Text


class StartSeason(_Change):
    action: Literal["start_season"]
    name: Text = ""
    ranking: ClubRanking | None = None


class EditSeason(_Change):
    action: Literal["edit_season"]
    season: Id
    name: Text | None = None
    ranking: ClubRanking | None = None


class AddMembers(_Change):
    action: Literal["add_members"]
    names: list[Text] = Field(min_length=1, max_length=MOST_MEMBERS)
    guest: bool = False
    sure: Sure = False


class EditMember(_Change):
    action: Literal["edit_member"]
    member: Id
    name: Text | None = None
    guest: bool | None = None
    retired: bool | None = None
    sure: Sure = False


class MergeMembers(_Change):
    action: Literal["merge"]
    member: Id
    into: Id


class SeparateMember(_Change):
    action: Literal["separate"]
    member: Id


class _EveningFields(_Change):
    name: Text | None = None
    season: Id | None = None
    in_season: bool | None = None
    minutes: int | None = Field(None, ge=0, le=1440, description="Of a round; 0 for no clock.")
    ranking: ClubRanking | None = Field(None, description="Makes it a tournament.")


class OpenEvening(_EveningFields):
    action: Literal["open_evening"]
    date: Date


class EditEvening(_EveningFields):
    action: Literal["edit_evening"]
    evening: Id
    date: Date | None = None


class RemoveEvening(_Change):
    action: Literal["remove_evening"]
    evening: Id


class SeatRounds(_Change):
    """More rounds, after the evening's last."""

    action: Literal["seat"]
    evening: Id
    present: People
    threes: bool = Field(False, description="Tables of three, in place of resting.")
    rounds: int = Field(1, ge=1, le=MOST_ROUNDS)
    by_standing: bool = False
    sure: Sure = False


class SeatAgain(_Change):
    """A round and those after it. Tables that have hands stay as they are."""

    action: Literal["seat_again"]
    evening: Id
    round: Id
    present: People
    threes: bool = False
    keep: Sheets | None = Field(None, description="By default, the tables that nobody has left.")


class SeatByHand(_Change):
    action: Literal["seat_by_hand"]
    evening: Id
    round: Id
    tables: list[People] = Field(min_length=1, max_length=MOST_PLAYERS)
    resting: People = []


class ChangeRound(_Change):
    action: Literal["go_to_round", "remove_round"]
    evening: Id
    round: Id


class PressClock(_Change):
    action: Literal["clock"]
    evening: Id
    press: Literal["start", "pause", "extend", "reset"]


class Penalise(_Change):
    action: Literal["penalise"]
    evening: Id
    member: Id
    total: Amount = 0
    points: Amount = 0
    reason: Text


class LiftPenalty(_Change):
    action: Literal["lift_penalty"]
    penalty: Id


class NewMember(_Strict):
    name: Text
    guest: bool = False


class AddSheet(_Change):
    """It joins an `evening`, or opens one on a `date`."""

    action: Literal["add_sheet"]
    link: Text
    players: dict[Text, Id | NewMember | None] = Field(
        description="For each name on the sheet: a member, a new member, or null for nobody."
    )
    evening: Id | None = None
    date: Date | None = None
    season: Id | None = None
    sure: Sure = False


class MatchPlayers(_Change):
    action: Literal["match"]
    sheet: SheetId
    members: list[Id | None] = Field(max_length=4, description="By the sheet's player numbers.")


class CloseSheets(_Change):
    """Their results count as they are now. Closing one again takes in what has come since."""

    action: Literal["close"]
    sheets: Sheets = Field(min_length=1)


class ChangeClubSheet(_Change):
    action: Literal["reopen", "leave_out"]
    sheet: SheetId


class UndoClubChange(_Change):
    action: Literal["undo"]
    number: int = Field(description="From the club's `undo`.")


ClubChange = (
    RenameClub
    | StartSeason
    | EditSeason
    | AddMembers
    | EditMember
    | MergeMembers
    | SeparateMember
    | OpenEvening
    | EditEvening
    | RemoveEvening
    | SeatRounds
    | SeatAgain
    | SeatByHand
    | ChangeRound
    | PressClock
    | Penalise
    | LiftPenalty
    | AddSheet
    | MatchPlayers
    | CloseSheets
    | ChangeClubSheet
    | UndoClubChange
)
