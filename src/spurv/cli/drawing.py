"""Tiles, scores and tables as terminal text. Nothing depends on colour alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.text import Text

from spurv.cli.common import columns, signed
from spurv.errors import printable
from spurv.game.actions import KEEP
from spurv.game.deals import places_of
from spurv.game.dice import break_in_wall
from spurv.game.ending import debts_behind, doubles_east, payment_rule
from spurv.game.result import Result
from spurv.game.view import View, public_state
from spurv.present.warnings import call_of, liable_to
from spurv.rules.rules import Rules, cite
from spurv.scoring.lines import Score
from spurv.scoring.payment import Payment
from spurv.text.namesakes import told_apart
from spurv.text.words import Words
from spurv.tiles.hand import Hand
from spurv.tiles.meld import KONG, Meld
from spurv.tiles.notation import spell
from spurv.tiles.tile import Tile
from spurv.tiles.winds import WIND_LETTERS

_HONOUR_LETTERS = "ESWNPFC"
_STYLES = {"m": "red", "p": "cyan", "s": "green", "z": "bold", "f": "magenta"}
_DRAGON_STYLES = {"6z": "bold green", "7z": "bold red"}
_LONGEST_NAME = 24


def shown_names(names: Iterable[str]) -> list[str]:
    """Names from a record, safe for a terminal, short enough for its tables, and no two alike."""
    # A no-break space and the joiner inside an emoji are unprintable, but no danger.
    safe = (printable(" ".join(name.replace("\u200d", "").split())) for name in names)
    short = [n if len(n) <= _LONGEST_NAME else f"{n[: _LONGEST_NAME - 3]}..." for n in safe]
    return told_apart(short)


def face(tile: Tile) -> str:
    """At a table, honours go by the letters on the tiles. The notation reads those too."""
    return _HONOUR_LETTERS[tile.number - 1] if tile.suit == "z" else str(tile)


def faces(tiles: Iterable[Tile]) -> str:
    return " ".join(map(face, tiles))


def notation(tiles: Iterable[Tile]) -> str:
    return spell(tile.kind for tile in tiles)


def coloured(tiles: Iterable[Tile]) -> Text:
    styled = (Text(face(t), _DRAGON_STYLES.get(str(t), _STYLES[t.suit])) for t in tiles)
    return Text(" ").join(styled)


def _group(meld: Meld) -> Text:
    opening, closing = "[]" if not meld.concealed else "()" if meld.type == KONG else ("", "")
    return Text.assemble(opening, coloured(meld.tiles), closing)


def _spaced(parts: Iterable[Text]) -> Text:
    return Text("  ").join(part for part in parts if part)


def _by_suit(tiles: Sequence[Tile]) -> Text:
    return _spaced(coloured(tile for tile in tiles if tile.suit == suit) for suit in "mpsz")


def hand_text(hand: Hand, groups: Sequence[Meld] | None = None) -> Text:
    """A hand in the groups that it was scored as, or else with only its melds apart."""
    loose = list(hand.concealed)
    if groups:
        for group in groups[len(hand.melds) :]:
            for tile in filter(loose.__contains__, group.tiles):
                loose.remove(tile)
    return _spaced([_by_suit(loose), *map(_group, groups or hand.melds), coloured(hand.bonus)])


def score_lines(
    score: Score, rules: Rules, words: Words, tiles: Callable[[Sequence[Tile]], str]
) -> RenderableType:
    if not score.lines:
        return Text(words("commands.score.nothing"))
    rows: list[Sequence[str | Text]] = [
        (
            words.pattern(line.pattern),
            tiles(line.tiles),
            str(line.points) if line.points else f"x{2**line.doubles}",
            Text(words.rule(line.rule), "dim"),
        )
        for line in score.lines
    ]
    doubled = score.points << score.doubles
    if score.doubles:
        working = words("commands.score.sum", points=score.points, count=score.doubles)
        rows.append((working, "", str(doubled), ""))
    if score.uncapped != doubled:
        rows.append((words("names.option.rounding"), "", str(score.uncapped), ""))
    if score.uncapped > score.total:
        rule = Text(words.rule(cite(rules, "limit")), "dim")
        rows.append((words("commands.score.capped"), "", str(score.total), rule))
    total = Text(words("commands.score.total"), "bold"), "", Text(str(score.total), "bold"), ""
    return columns([*rows, total], "llrl")


def payment_lines(
    payments: Sequence[Payment], names: Sequence[str], words: Words
) -> RenderableType:
    rows = [(names[payer], "->", names[payee], str(amount)) for payer, payee, amount in payments]
    return columns(rows, "lllr") if rows else Text(words("commands.settle.nobody"))


def indented(content: RenderableType) -> RenderableType:
    return Padding(content, (0, 0, 0, 2), expand=False)


def heading(view: View, words: Words, *more: str) -> Rule:
    parts = (
        words("commands.table.hand", number=view.hand_number),
        words(f"names.round.{view.round}"),
    )
    return Rule(Text(", ".join([*parts, *more]), "bold"), characters="-", align="left", style="dim")


def dice_text(view: View, words: Words) -> str:
    side, stack = break_in_wall(view.dice, view.rules)
    dice = ", ".join(f"{first}+{second}" for first, second in view.dice)
    side_name = words.wind(WIND_LETTERS[side])
    return words(f"commands.table.{view.rules.wall_break}", dice=dice, stack=stack, side=side_name)


def table_text(view: View, names: Sequence[str], words: Words) -> RenderableType:
    """Each seat in the order of play, ending with the player's own."""
    players = view.rules.players
    order = [(view.player + step) % players for step in range(1, players + 1)]
    left = words("commands.table.tiles_left", count=view.tiles_left)
    seats = (line for player in order for line in _seat(view, player, names, words))
    return Group(heading(view, words, left), *seats)


def before_the_draw(view: View) -> Hand:
    """The player's hand without the tile just drawn. One drawn too early is not in it yet."""
    if view.drawn is None or KEEP in view.actions:
        return view.hand
    return view.hand.minus(view.drawn)


def own_tiles(view: View) -> RenderableType:
    tiles = _by_suit(before_the_draw(view).concealed)
    if view.drawn is not None:
        tiles = Text.assemble(tiles, "  +  ", coloured([view.drawn]))
    return indented(tiles)


def seat_titles(view: View, names: Sequence[str], words: Words) -> list[str]:
    """Each player's wind and name, all of one width."""
    return [
        f"{wind}  {name}"
        for wind, name in zip(_padded(map(words.wind, view.seats)), _padded(names), strict=True)
    ]


def _padded(texts: Iterable[str]) -> list[str]:
    cells = list(texts)
    width = max(map(cell_len, cells))
    return [set_cell_size(cell, width) for cell in cells]


def _seat(view: View, player: int, names: Sequence[str], words: Words) -> Iterator[RenderableType]:
    fault = public_state(view).faults[player]
    notes = [words("commands.table.ready")] if view.ready[player] else []
    notes += [words(f"commands.table.{fault}")] if fault else []
    notes += [words(f"table.{call}")] if (call := call_of(view, player)) else []
    notes += [words("table.liable", name=names[winner]) for winner in liable_to(view, player)]
    title = f"{seat_titles(view, names, words)[player]} {signed(view.totals[player]):>6}"
    yield _spaced([Text(title, "bold"), Text(", ".join(notes), "bold yellow")])
    labels = _padded([words("commands.table.shown"), words("commands.table.discards")])
    shown = _spaced([*map(_group, view.melds[player]), coloured(view.bonus[player])])
    for label, tiles in zip(labels, (shown, coloured(view.discards[player])), strict=True):
        if tiles:
            yield indented(columns([(Text(label, "dim"), tiles)], "ll"))


def result_text(view: View, result: Result, names: Sequence[str], words: Words) -> RenderableType:
    parts: list[RenderableType] = []
    scored = result.winner is not None
    for player in sorted(range(len(names)), key=lambda player: player != result.winner):
        hand, score = result.hands[player], result.details[player]
        parts += ["", Text(f"{words.wind(view.seats[player])}: {names[player]}", "bold")]
        parts.append(indented(hand_text(hand, score.groups)))
        if scored and public_state(view).faults[player] == "long":
            parts.append(
                indented(
                    words("commands.score.too_long", rule=words.rule(cite(view.rules, "long_hand")))
                )
            )
        elif scored and (player == result.winner or view.rules.losers_score):
            parts.append(indented(score_lines(score, view.rules, words, faces)))
    if result.ended_by is not None:
        parts += _payments(view, result, names, words)
    rows = zip(names, map(signed, result.net), map(signed, view.totals), strict=True)
    header = "", words("commands.table.this_hand"), words("commands.table.total")
    return Group(*parts, "", columns(rows, "lrr", header), "")


def _payments(
    view: View, result: Result, names: Sequence[str], words: Words
) -> Iterator[RenderableType]:
    """The rule's own payments, and then the fewest that come to the same, if those differ."""
    debts = debts_behind(result, view.dealer, view.rules)
    if debts is not None:
        rule = payment_rule(result, view.rules)
        yield from ("", Text(words("commands.settle.debts", rule=words.rule(rule)), "bold"))
        yield indented(payment_lines(debts, names, words))
        if result.pays_for_all is not None:
            yield indented(Text(words("table.pays_for_all", name=names[result.pays_for_all])))
        elif result.giver is not None and view.rules.discard_paid_by == "giver_double":
            yield indented(Text(words("table.giver_doubles", name=names[result.giver]), "dim"))
        if doubles_east(result, view.rules) and any(view.dealer in debt[:2] for debt in debts):
            yield indented(Text(words("table.east_doubles", name=names[view.dealer]), "dim"))
    if debts is None or sorted(debts) != sorted(result.payments):
        yield from ("", Text(words("commands.settle.transfers"), "bold"))
        yield indented(payment_lines(result.payments, names, words))


def places_text(totals: Sequence[int], names: Sequence[str], words: Words) -> RenderableType:
    ranked = sorted(zip(places_of(totals), names, totals, strict=True))
    rows = [(f"{place}.", name, signed(total)) for place, name, total in ranked]
    return Group(Text(words("commands.table.game_over"), "bold"), indented(columns(rows, "rlr")))
