"""Sets a table for a question to the referee.

game = dealt(east="4m ...", south="23m ...", west="44m ...")
play(game, east="discard 4m", south="chow 234m", west="pung 4m")
"""

from collections import Counter

from spurv import Game, Rules, Tile
from spurv.game.wall import full_set
from spurv.tiles.kinds import FIRST_BONUS, FIRST_WIND
from spurv.tiles.notation import NAMES, read_kinds

EAST, SOUTH, WEST, NORTH = range(4)
"""The players' numbers in the first hand of four."""

_LETTERS = {"east": "E", "south": "S", "west": "W", "north": "N"}


def dealt(east="", south="", west="", north="", *, draws="", loose="", last="", **options):
    """A new game, dealt as `wall_of` says. `rules` and any option of the rules may be given."""
    rules = options.pop("rules", "classical")
    rules = (rules if isinstance(rules, Rules) else Rules.load(rules)).replace(**options)
    game = Game(rules, seed=0)
    game.deal(wall_of(east, south, west, north, draws=draws, loose=loose, last=last, rules=rules))
    return game


def wall_of(east="", south="", west="", north="", *, draws="", loose="", last="", rules=None):
    """A wall that deals these hands, each filled up with single tiles that lie far apart.

    `draws` are the first ordinary draws, `loose` the first replacements, and `last` the end of
    the live wall. Bonus tiles that are not named lie in the ruin, behind six replacements.
    """
    rules = rules or Rules.load()
    texts = {4: [east, south, west, north], 3: [east, south, west], 2: [east, west]}[rules.players]
    hands = [read_kinds(text.replace("...", "")) for text in texts]
    front, back, end = read_kinds(draws), read_kinds(loose), read_kinds(last)
    named = Counter(kind for tiles in (*hands, front, back, end) for kind in tiles)
    tiles = Counter(full_set(rules))
    assert not named - tiles, f"too many of {[NAMES[kind] for kind in named - tiles]}"
    spare = tiles - named
    for place, hand in enumerate(hands):
        _fill(hand, 14 if place == 0 else 13, spare, named)

    row = [kind for at in (0, 4, 8) for hand in hands for kind in hand[at : at + 4]]
    row += [hand[12] for hand in hands] + [hands[0][13]] + front
    size = tiles.total()
    places = dict(enumerate(row))
    places |= dict(enumerate(end, size - rules.ruin - len(end)))
    places |= dict(enumerate(reversed(back), size - len(back)))
    free = [at for at in range(size) if at not in places]
    deep = [at for at in free if at >= size - 14] + [at for at in free[::-1] if at < size - 14]
    places |= dict(zip(deep, [kind for kind in +spare if kind >= FIRST_BONUS], strict=False))
    rest = (kind for copy in range(4) for kind in range(FIRST_BONUS) if spare[kind] > copy)
    return [NAMES[places[at] if at in places else next(rest)] for at in range(size)]


def _fill(hand, size, spare, named):
    def use(kind):
        suited = [held for held in hand if max(held, kind) < FIRST_WIND and held // 9 == kind // 9]
        near = sum(abs(held - kind) <= 2 for held in suited)
        return hand.count(kind), near, kind in named, kind % 3 != 1, -spare[kind]

    assert len(hand) <= size, "too many tiles for a dealt hand"
    while len(hand) < size:
        kind = min((kind for kind in range(FIRST_BONUS) if spare[kind]), key=use)
        spare[kind] -= 1
        hand.append(kind)


def play(game, **moves):
    """Plays one action for each seat that is named, in the order written."""
    for seat, action in moves.items():
        game.act(game.view(None).seats.index(_LETTERS[seat]), action)


def offered(game, player):
    """A player's actions, as text."""
    return [str(action) for action in game.view(player).actions]


def holds(game, player, tile):
    """How many of a tile the player has concealed."""
    return game.view(player).hand.concealed.count(Tile.parse(tile))


def let_pass(game):
    """Nobody who has yet to answer claims the open tile."""
    offer = len(game.view(None).events)
    while game.to_act and len(game.view(None).events) == offer:
        if "pass" not in offered(game, game.to_act[0]):
            return
        game.act(game.to_act[0], "pass")


def idle(game, until=lambda view: False):
    """Everybody passes and throws what they draw, until a view to act on is the awaited one."""
    while game.to_act and not until(view := game.view(game.to_act[0])):
        if view.offer is not None:
            game.act(view.player, "pass")
        elif view.drawn is None and view.hand.size == 13:
            game.act(view.player, "draw")
        else:
            tile = view.hand.concealed[-1] if view.drawn is None else view.drawn
            game.act(view.player, f"discard {tile}")


def turn_of(player):
    """For `idle`: the player has a tile to discard."""
    return lambda view: view.player == player and view.offer is None and view.hand.size % 3 == 2
