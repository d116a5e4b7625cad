"""Checks what the coach says of a move against the library, without the code that chose it.

Shapes and scores come from `spurv.shanten`, `waits` and `score`. The expert's estimates cannot be
counted, so those are read from a judge of its own.
"""

from functools import cached_property

import spurv
from spurv import Hand, Tile, Win
from spurv.bots.expert.judge import Judge
from spurv.bots.expert.network import shipped_model
from spurv.bots.expert.prices import PLANS, RARE

KINDS = [Tile.parse(f"{n}{suit}") for suit in "mpsz" for n in range(1, 8 if suit == "z" else 10)]


def spelled(notation):
    return Hand.parse(notation).concealed


def hand_after(view, action, then):
    """Worked out on the hand's text. `then` is the discard that follows a chow or a pung."""
    tiles, melds = list(view.hand.concealed), [str(meld) for meld in view.hand.melds]
    if action.type in ("chow", "pung", "kong"):
        tiles += [view.offer.tile] if view.offer else []
        used = list(action.tiles) * {"chow": 1, "pung": 3, "kong": 4}[action.type]
        laid = "".join(map(str, used))
        added = tiles.count(action.tile) == 1 and action.type == "kong"
        if added:
            used = used[:1]
            melds = [str(m) for m in view.hand.melds if list(m.tiles) != used * 3]
        melds.append(f"[{laid}]" if view.offer or added else f"({laid})")
        for tile in used:
            tiles.remove(tile)
    if action.type in ("discard", "chow", "pung"):
        tiles.remove(then)
    return Hand.parse(" ".join([*map(str, tiles), *melds, *map(str, view.hand.bonus)]))


class Move:
    """The facts of one move."""

    def __init__(self, view, action, judge, option):
        self.view, self.action, self.judge, self.option = view, action, judge, option
        self.thrown = KINDS[option.thrown] if option.thrown >= 0 else None
        assert action.type != "discard" or self.thrown is action.tile
        self.chance = option.win_chance * (1 - option.risk)

    @cached_property
    def hand(self):
        return hand_after(self.view, self.action, self.thrown)

    @cached_property
    def short(self):
        return spurv.shanten(self.hand, self.view.rules)

    @cached_property
    def useful(self):
        hand, rules = self.hand, self.view.rules
        if self.short == 0:
            return list(spurv.waits(hand, rules))
        unseen = [tile for tile in KINDS if self.left([tile])]
        return [tile for tile in unseen if spurv.shanten(hand.plus(tile), rules) < self.short]

    @property
    def live(self):
        return self.left(self.useful)

    def left(self, tiles):
        return sum(self.view.unseen[tile.kind] for tile in tiles)

    def score(self, hand, win=None):
        view = self.view
        return spurv.score(hand, seat=view.seat, round=view.round, win=win, rules=view.rules)

    @property
    def wins(self):
        waits = [tile for tile in self.useful if self.left([tile])] if self.short == 0 else []
        return [self.score(self.hand, Win(tile, "discard")) for tile in waits]

    def lines_of_set(self, tile, size=3, brackets="[]"):
        """What such a set scores this seat, in a plain winning hand."""
        meld = f"{brackets[0]}{str(tile) * size}{brackets[1]}"
        one, other, *_ = [suit for suit in "mps" if suit != tile.suit]
        win = Win(Tile.parse(f"6{other}"), "discard")
        lines = self.score(f"234678{one}2346{other} {meld}", win).lines
        return [line for line in lines if tile in line.tiles]

    def doubles_of(self, tile):
        return sum(line.doubles for line in self.lines_of_set(tile))

    @property
    def points_laid(self):
        if self.action.type not in ("pung", "kong"):
            return 0
        hidden = self.view.hand.concealed.count(self.action.tile) == 4
        size = 4 if self.action.type == "kong" else 3
        lines = self.lines_of_set(self.action.tile, size, "()" if hidden else "[]")
        return sum(line.points for line in lines)

    def share(self, said):
        plan = RARE if said.get("rare") else PLANS.index(tuple(said["patterns"]))
        return self.option.takings[plan] / (sum(self.option.takings) or 1)

    def aims_for(self, said):
        """It brings most of the takings, and a ready hand really waits for it."""
        earned = [{n.pattern.removesuffix("_claimed") for n in score.lines} for score in self.wins]
        limit_hand = any(score.total == self.view.rules.limit for score in self.wins)
        awaited = limit_hand or any(set(said["patterns"]) <= names for names in earned)
        return self.share(said) > 0.5 and (self.short > 0 or awaited)

    def readiness(self):
        kinds = sum(1 << tile.kind for tile in self.useful)
        return self.judge.flow.coming(kinds, len(self.view.seats) - 1 if self.short == 0 else 1)

    def company(self, tile):
        near = [t for t in KINDS if t.suit == tile.suit and abs(t.number - tile.number) <= 2]
        near = [tile] if tile.suit == "z" else near
        assert [held for held in self.view.hand.concealed if held in near] == [tile]
        return self.left(near)

    def gain(self):
        return sum(self.option.takings) / self.option.win_chance

    def loss(self):
        option = self.option
        rest = option.expected - option.giving - (1 - option.risk) * sum(option.takings)
        return -rest / ((1 - option.risk) * (1 - option.win_chance))


def moves_of(view):
    judge = Judge(view, shipped_model())
    return {str(each.action): Move(view, each.action, judge, each) for each in judge.ranked()}


def near(said, value):
    return abs(said - value) <= 0.55


def sign_holds(said, view):
    player = view.seats.index(said["seat"])
    suits = [meld.tiles[0].suit for meld in view.melds[player]]
    match said["code"]:
        case "rival_ready":
            return view.ready[player]
        case "shows_suit":
            return suits.count(said["suit"]) == said["count"]
    return said["code"] == "shows_sets" and len(suits) == said["count"]


def difference_holds(said, ours, theirs, noise):
    """Every figure is right, and the two moves differ in the way that is claimed."""
    view, gap = ours.view, ours.option.expected - theirs.option.expected
    counts = said.get("count"), said.get("other_count")
    scores = said.get("score"), said.get("other_score")
    nets = said.get("net"), said.get("other_net")
    percents = said.get("percent"), said.get("other_percent")

    def both(figures, value):
        return near(figures[0], value(ours)) and near(figures[1], value(theirs))

    match said["code"]:
        case "only_move":
            return ours is theirs
        case "as_good":
            return gap <= noise + 0.1
        case "worth_more":
            return gap > noise - 0.1 and abs(counts[0] - gap) < 1
        case "wins_now" | "plays_on":
            winning = ours if said["code"] == "wins_now" else theirs
            right = both(nets, lambda move: move.option.expected)
            return winning.action.type == "win" and right and nets[0] > nets[1]
        case "ready":
            waits = list(spelled(said["tiles"]))
            return ours.short == 0 < theirs.short and waits == ours.useful and ours.live > 0
        case "dead_wait":
            dead = theirs.short == 0 == theirs.live < ours.live
            return dead and list(spelled(said["tiles"])) == theirs.useful
        case "nearer":
            return counts == (ours.short, theirs.short) and 0 < counts[0] < counts[1]
        case "more_waits" | "more_to_ready" | "more_useful":
            short = ["more_waits", "more_to_ready", "more_useful"].index(said["code"])
            level = ours.short == theirs.short and min(2, ours.short) == short
            waits = short > 0 or list(spelled(said["tiles"])) == ours.useful
            return level and waits and counts == (ours.live, theirs.live) and counts[0] > counts[1]
        case "more_company":
            named = (said["tile"], said["thrown"]) == (str(theirs.thrown), str(ours.thrown))
            company = ours.company(theirs.thrown), ours.company(ours.thrown)
            return named and counts == company and counts[0] > counts[1]
        case "extra_draw":
            return ours.action.type == "kong" != theirs.action.type
        case "comes_readily":
            return ours.readiness() / ours.live > theirs.readiness() / theirs.live
        case "wins_more_often":
            return both(percents, lambda move: 100 * move.chance) and percents[0] > percents[1]
        case "richer_wait":
            best = tuple(max(score.total for score in move.wins) for move in (ours, theirs))
            return scores == best and scores[0] > scores[1]
        case "set_doubles":
            doubles = [sum(n.doubles for n in m.score(m.hand).lines) for m in (ours, theirs)]
            return ours.doubles_of(ours.action.tile) > 0 and doubles[0] > doubles[1]
        case "set_scores":
            return counts[0] == ours.points_laid > theirs.points_laid
        case "plan":
            shares = both(percents, lambda move: 100 * move.share(said))
            return ours.aims_for(said) and shares and percents[0] > percents[1]
        case "keeps_double":
            tile = Tile.parse(said["tile"])
            held = ours.hand.concealed.count(tile)
            kept = tile is theirs.thrown and held > theirs.hand.concealed.count(tile)
            return kept and ours.doubles_of(tile) > 0 and held + ours.left([tile]) >= 3
        case "gains_more":
            return both(nets, Move.gain) and nets[0] > nets[1]
        case "keeps_score":
            totals = tuple(move.score(move.hand).total for move in (ours, theirs))
            return view.rules.losers_score and scores == totals and scores[0] > scores[1]
        case "feeds_less":
            right = both(percents, lambda move: 100 * move.option.doubling_risk)
            return right and percents[0] < percents[1] and theirs.left([theirs.thrown]) >= 2
        case "loses_less":
            return both(nets, Move.loss) and nets[0] < nets[1]
        case "safer" | "safer_as":
            right = 100 * ours.option.risk <= percents[0] < percents[1]
            right = right and near(percents[1], 100 * theirs.option.risk)
            return right and ("sign" not in said or sign_holds(said["sign"], view))
    raise AssertionError(f"no check for {said}")


def reason_holds(said, move, moves):
    view, tile = move.view, Tile.parse(said["tile"]) if "tile" in said else None
    playing = [each for each in moves.values() if each.action.type != "win"]
    match said["code"]:
        case "wins" | "declines_win":
            won = view.offer.tile if view.offer else view.drawn
            hand = view.hand if view.offer else view.hand.minus(won)
            least = move.score(hand, Win(won, "discard" if view.offer else "wall")).total
            return "win" in moves and said["score"] >= least  # a last or a loose tile adds to it
        case "set_doubles":
            return said["count"] == move.doubles_of(tile)
        case "set_scores":
            return said["count"] == move.points_laid
        case "then_discard":
            return tile is move.thrown
        case "cannot_win":
            return view.tiles_left == 0
        case "gives_up_ready":
            return move.short > 0 == min(each.short for each in playing)
        case "steps_back":
            return move.short == 1 + min(each.short for each in playing)
        case "ready" | "dead_wait":
            waits = move.short == 0 and list(spelled(said["tiles"])) == move.useful
            return waits and said["count"] == move.live
        case "makes_ready" | "brings_nearer":
            return (said.get("short", 1), said["count"]) == (move.short, move.live)
        case "comes_readily":
            other = list(moves.values())[1]
            return move.readiness() / move.live > other.readiness() / other.live
        case "aims_for":
            return move.aims_for(said) and said["score"] <= (view.rules.limit or said["score"])
        case "waits_for_special":
            made = [w.total for w in move.wins if said["special"] in [n.pattern for n in w.lines]]
            return said["score"] == max(made)
        case "for_the_place":
            with_place = max(moves.values(), key=lambda m: m.option.expected + m.option.for_place)
            return move is with_place is not next(iter(moves.values()))
        case "keeps_double":
            return tile in move.hand.concealed and move.doubles_of(tile) > 0
        case "gives_up_double":
            return tile is move.thrown and move.doubles_of(tile) > 0
        case "loses_score":
            kept = [
                each.score(each.hand).total for each in playing if each.action.type == "discard"
            ]
            return move.score(move.hand).total == said["score"] < said["before"] == max(kept)
        case "risky":
            return tile is move.thrown and near(said["percent"], 100 * move.option.risk)
        case "safe":
            return tile is move.thrown and 100 * move.option.risk <= said["percent"]
        case "let_go":
            return any(event.type == "discard" and event.tile is tile for event in view.events)
        case "feeds_double":
            return near(said["percent"], 100 * move.option.doubling_risk) and move.left([tile]) >= 2
        case "shows_doubles":
            player = view.seats.index(said["seat"])
            return bool(view.melds[player] or view.bonus[player])
        case "east_doubles":
            return view.rules.east_doubles
        case "outlook":
            percent = min(99, max(1, 100 * move.chance))
            return near(said["percent"], percent) and near(said["net"], move.gain())
    return sign_holds(said, view)
