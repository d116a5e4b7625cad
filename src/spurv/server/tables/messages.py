"""The bodies of requests and answers, as `/openapi.json` describes them."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Seconds = Annotated[float, Field(ge=0, le=3600, allow_inf_nan=False)]
WhichEvents = Literal["latest", "all"]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class NewTable(Strict):
    rules: str = Field("classical", max_length=100_000, description="A rulebook's name.")
    options: dict[str, Any] = Field({}, description="House rules, by option or dotted name.")
    seats: list[str] | None = Field(
        None,
        max_length=16,
        description="`human` or a built-in bot for each. Default: you and bots.",
    )
    pace: Seconds = Field(1, description="Seconds between bots' moves.")
    clock: Seconds = Field(0, description="Seconds for a decision; 0 is no limit.")
    hints: bool = Field(False, description="Allow hints although several people play.")


class MadeTable(BaseModel):
    id: str
    link: str
    host_token: str


class Join(Strict):
    name: str = Field(max_length=1000)
    key: str | None = Field(
        None, min_length=1, max_length=200, description="Random. A repeat regains the same seat."
    )


class Joined(BaseModel):
    token: str
    player: int


class SeatBots(Strict):
    bot: str = "steady"


class Move(Strict):
    decision: int = Field(ge=0, lt=2**31)
    action: str = Field(max_length=100)


class WordedAdvice(BaseModel):
    action: str
    expected: float
    reasons: list[str]


class Hints(BaseModel):
    moves: list[WordedAdvice]


class Done(BaseModel):
    ok: bool = True


class Rematch(BaseModel):
    id: str
    link: str


class Tokens(Strict):
    tokens: list[Annotated[str, Field(max_length=200)]] = Field(max_length=200)


class Recognised(BaseModel):
    token: str | None = None
    player: int | None = None


class TableView(BaseModel):
    """The main fields. The manual's page on HTTP has them all."""

    model_config = ConfigDict(extra="allow")
    decision: int | None
    actions: list[str]
    hand: str | None
    totals: list[int]
    over: bool
