"""Gives each column its role. `players.py` tells the players' own from other numbers."""

from __future__ import annotations

from spurv.errors import Error
from spurv.sheets.files import cells
from spurv.sheets.files.account import PLAYERS_ROLES, Account, Choices, Column
from spurv.sheets.files.cells import TILES_OF, number_in, says
from spurv.sheets.files.grid import SAMPLE
from spurv.sheets.files.penalty_cells import PENALTIES
from spurv.sheets.files.players import Seats
from spurv.sheets.files.titles import titles_of
from spurv.sheets.sheet import Sheet, checked_name, folded, tidied

_SINGLE = ("winner", "giver", "false", "dealer", "first-east", "points", "penalties")


def read_columns(account: Account, choices: Choices) -> None:
    """Fills in the account's columns, names and rules. There are no names if they are unclear."""
    account.columns = [Column(at, title) for at, title in enumerate(titles_of(account.grid))]
    _apply(account, choices)
    try:
        _find_winner(account)
        _find_our_own(account)
        _part_players_columns(account)
        Seats(account).fill()
    except Error as error:
        account.ask(error)
    for column in account.with_role(""):
        column.role = _role_by_title(account, column)
    for role in _SINGLE:
        for column in account.with_role(role)[1:]:
            account.ask(Error("repeated_column", title=role), account.grid.headers[0], column.at)
    try:
        if not account.questions:
            _name_players(account)
    except Error as error:
        account.ask(error, account.grid.headers[0])


def _apply(account: Account, choices: Choices) -> None:
    grid = account.grid
    for label, role in choices.columns.items():
        found = [each for each in account.columns if folded(grid.column_label(each.at)) == label]
        found = found or [each for each in account.columns if folded(grid.title(each.at)) == label]
        if len(found) != 1:
            raise Error("no_such_column", text=label)
        found[0].role, found[0].chosen = role, True


def _texts(account: Account, column: Column) -> list[str]:
    return [text for row in account.grid.body[:SAMPLE] if (text := row.at(column.at))]


def _find_winner(account: Account) -> None:
    """A player may be called Winner too, but has numbers below."""
    titled = [each for each in account.with_role("") if each.title.meaning == "winner"]
    if titled and not account.with_role("winner"):
        keys = {each.title.key for each in account.columns}
        naming = (each for each in titled if keys & set(map(folded, _texts(account, each))))
        next(naming, titled[0]).role = "winner"


def _find_our_own(account: Account) -> None:
    """The rules, the tiles and the penalties, as an export has them."""
    keys = {column.title.key for column in account.columns}
    for column in account.with_role(""):
        title, header = column.title, account.grid.headers[0]
        try:
            if cells.is_stamp(title.name) and not account.carries_rules:
                column.role = "rules"
                account.rules, account.carries_rules = cells.rules_in(title.name), True
            elif folded(account.grid.title(column.at)) == PENALTIES:
                column.role, column.title = "penalties", title._replace(meaning=None)
            elif title.key.startswith(TILES_OF) and title.key.removeprefix(TILES_OF) in keys:
                name = tidied(title.name).split(" ", 2)[-1]
                column.role, column.title = "tiles", title._replace(name=name, meaning=None)
            elif title.key.startswith(TILES_OF) and _texts(account, column):
                raise Error("tiles_of_nobody")
        except Error as error:
            raise account.grid.place(error, header, column.at) from None


def _part_players_columns(account: Account) -> None:
    """Of a player's several columns one is left open, and the others get their roles."""
    groups: dict[str, list[Column]] = {}
    for column in account.with_role("", *PLAYERS_ROLES):
        if column.title.name and not column.title.meaning:
            groups.setdefault(column.title.key, []).append(column)
    repeats = sum(len(group) > 1 for group in groups.values())
    for group in groups.values():
        bare = [each for each in group if not each.title.aspect and not each.role]
        if len(bare) > 1 and repeats < 2:
            error = Error("repeated_name", name=bare[1].title.key)
            raise account.grid.place(error, account.grid.headers[0], bare[1].at)
        main = min(group, key=lambda each: _rank(account, each, group))
        for column in group:
            if column is not main and not column.role:
                column.role = _role_beside(account, column, main)


def _rank(account: Account, column: Column, group: list[Column]) -> int:
    """Lowest for the column that the totals are best worked out from."""
    numbers = [number_in(text) or 0 for text in _texts(account, column)]
    aspect = column.title.aspect
    if column.chosen:
        return -1
    if not numbers and any(_texts(account, each) for each in group):
        return 9
    if aspect in ("totals", "net") and _is_doubled(account, column, group):
        column.title = column.title._replace(aspect="score")
        return 0
    if aspect in (None, "score", "points") and min(numbers, default=0) < 0:
        return 3
    return {"score": 0, None: 1, "points": 2, "net": 3, "totals": 4}.get(aspect, 5)


def _is_doubled(account: Account, column: Column, group: list[Column]) -> bool:
    """As `total` is in `points, doubles, total`."""
    at = {each.title.aspect: each.at for each in group}
    if "points" not in at or "doubles" not in at:
        return False
    agree = []
    for row in account.grid.body[:SAMPLE]:
        points, doubles = (number_in(row.at(at[each])) or 0 for each in ("points", "doubles"))
        if points and 0 <= doubles < 30:
            full = points * 2 ** int(doubles)
            agree.append(number_in(row.at(column.at)) in (full, account.rules.limit))
    return sum(agree) * 2 > len(agree)


def _role_beside(account: Account, column: Column, main: Column) -> str:
    aspect, holds = column.title.aspect, main.title.aspect
    has_numbers = any(map(number_in, _texts(account, column)))
    if aspect == "doubles" and holds == "points":
        return "doubles"
    if aspect == "doubles" and has_numbers and main.at < column.at:
        account.ask(Error("doubles_or_not"), account.grid.headers[-1], column.at)
    if aspect == "other" and has_numbers and holds == "points" and not main.chosen:
        account.ask(Error("player_or_not"), account.grid.headers[-1], column.at)
    if aspect == "doubles" or (aspect == "points" and holds in ("score", None)):
        return "ignore"
    return {"seat": "seat", "other": "note"}.get(aspect or "", "check")


def _role_by_title(account: Account, column: Column) -> str:
    meaning = column.title.meaning
    if meaning in ("hand", "dealer") and account.with_role(meaning, "first-east"):
        return "hand" if meaning == "hand" and not account.with_role("hand") else "note"
    if meaning in ("winner", "hand", "giver", "false", "dealer"):
        return meaning
    heads_hands = bool(account.grid.turned_from) and column.at == 0
    if heads_hands and _texts(account, column)[:2] == ["1", "2"]:
        return "hand"
    return "note" if column.title.name or _texts(account, column) else "ignore"


def _name_players(account: Account) -> None:
    players, rules, header = (
        account.with_role(*PLAYERS_ROLES),
        account.rules,
        account.grid.headers[0],
    )
    names: list[str] = []
    for column in players:
        try:
            names.append(checked_name(column.title.name))
            if column.title.key in map(folded, names[:-1]):
                raise Error("repeated_name", name=names[-1])
            if column.role != players[0].role:
                raise Error("mixed_roles")
        except Error as error:
            raise account.grid.place(error, header, column.at) from None
    named_only = not players and bool(account.with_role("points"))
    if named_only:
        _ask_beside_points(account)
        names = _names_in_cells(account)
    count_is_known = account.carries_rules or "players" in rules.changes
    if named_only and not count_is_known and 1 < len(names) < rules.players:
        raise Error("players_unnamed", names=tuple(names), count=len(names))
    if count_is_known and len(names) != rules.players:
        raise Error("names_for_players", count=len(names), players=rules.players)
    sheet = Sheet.start(names, rules)
    account.names, account.rules = sheet.names, sheet.rules
    keys = set(map(folded, names))
    for column in account.with_role("check", "doubles", "seat"):
        if column.title.key not in keys:
            column.role = "note"


def _ask_beside_points(account: Account) -> None:
    """With no column for each player, another column may hold the rest of the names or score."""
    winners = {folded(row.at(account.column("winner"))) for row in account.grid.body[:SAMPLE]}
    for column in account.with_role("note"):
        texts = [] if column.chosen else _texts(account, column)
        is_unknown = not column.title.meaning and account.column("giver") is None
        is_names = winners & set(map(folded, texts)) or all(map(str.istitle, texts))
        if column.title.meaning == "doubles" and any(map(number_in, texts)):
            raise account.grid.place(Error("doubles_or_not"), account.grid.headers[0], column.at)
        if is_unknown and texts and is_names:
            raise account.grid.place(Error("names_in_column"), account.grid.headers[0], column.at)


def _names_in_cells(account: Account) -> list[str]:
    """Where the players have no columns, in the order that they come up."""
    columns = account.with_role("winner", "giver", "false", "dealer")
    names: dict[str, str] = {}
    for row in account.grid.body:
        if not any(says(text, "totals") or says(text, "winner") for text in row.texts[:3]):
            for text in (row.at(column.at) for column in columns):
                if not cells.is_nobody(text) and not says(text, "dead"):
                    names.setdefault(folded(text), text)
    if len(names) > account.rules.players:
        raise Error("too_many_names", names=tuple(names.values()), players=account.rules.players)
    return list(names.values())
