"""`spurv xmj`: a bot at an xmj server."""

from __future__ import annotations

import sys
from contextlib import closing, redirect_stdout
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from spurv.bots import NAMES, load
from spurv.cli.arena import INTERRUPTED, bot_names, print_standings
from spurv.cli.common import (
    JsonOption,
    LanguageOption,
    columns,
    complain,
    console,
    language,
    print_json,
    signed,
)
from spurv.errors import printable

if TYPE_CHECKING:
    from spurv.xmj.client import Client, Outcome


def xmj(
    server: Annotated[
        str, typer.Option(metavar="ADDRESS", help="host:port, or the path of a Unix socket.")
    ],
    bot: Annotated[
        str, typer.Option(metavar="NAME", help="A bot's name, or module:function.")
    ] = NAMES[-1],
    name: Annotated[str, typer.Option(metavar="TEXT", help="Its name at the table.")] = "Spurv",
    seed: Annotated[int | None, typer.Option(help="The bot's seed.")] = None,
    timeout: Annotated[
        int,
        typer.Option(
            min=0, max=10**6, metavar="SECONDS", help="Leave after so long a silence. 0: never."
        ),
    ] = 600,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
) -> None:
    """Seat a bot at an xmj server, and play to the game's end."""
    from spurv.xmj.client import Client
    from spurv.xmj.link import Link
    from spurv.xmj.session import check_name

    words, bot, result = language(), ",".join(bot_names(bot)), sys.stdout
    check_name(name)
    outcomes = []
    with redirect_stdout(sys.stderr):  # what a bot prints is no part of the result
        player = load(bot, seed)
        with closing(Link(server, timeout or None)) as link:
            client = Client(link, player, bot, name)
            try:
                if not as_json:
                    print(words("arena.xmj.waiting", address=printable(server)))
                for outcome in client.play():
                    outcomes.append(outcome)
                    if not as_json:
                        print(_told(outcome, client), file=result, flush=True)
            except KeyboardInterrupt:
                complain(words("arena.xmj.left"))
                raise typer.Exit(INTERRUPTED) from None

    if as_json:
        print_json(
            {
                "names": client.names,
                "player": client.player,
                "hands": [asdict(outcome) for outcome in outcomes],
                "totals": client.totals,
                "figures": client.standing.to_json(),
            }
        )
        return
    rows = zip(map(printable, client.names), map(signed, client.totals), strict=True)
    print()
    console().print(columns(rows, "lr", [words("arena.xmj.player"), words("arena.xmj.total")]))
    print(f"\n{words('arena.hands', count=len(outcomes))}")
    print_standings([client.standing])


def _told(outcome: Outcome, client: Client) -> str:
    if outcome.winner is None:
        return language()("arena.xmj.dead", hand=outcome.number)
    return language()(
        "arena.xmj.won",
        hand=outcome.number,
        winner=printable(client.names[outcome.winner]),
        score=outcome.scores[outcome.winner],
        name=client.names[client.player],
        net=signed(outcome.net[client.player]),
        total=signed(client.totals[client.player]),
    )
