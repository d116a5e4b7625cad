"""Whole games against xmj's real server and robots."""

import json
import re
import select
import socket
from collections import Counter
from functools import partial

import pytest

from benchmarks.xmj import play_game
from spurv import Error, Rules
from spurv.bots import load
from spurv.xmj.client import Client
from spurv.xmj.protocol import CODES
from tests.analysis.arena_helpers import running
from tests.helpers import spurv_command

pytestmark = pytest.mark.slow


def seated(table, bot, player=0):
    return table.join(partial(Client, bot=bot, bot_name="mine", name="Spurv"), player)


def options_file(folder, **options):
    kinds = {"ScoreLimit": "nat", "NumRounds": "nat"}
    lines = [f"GameOption 0 {k} {kinds.get(k, 'bool')} 0 1 {v} -\n" for k, v in options.items()]
    (folder / "options").write_text("".join(lines))
    return "--option-file", folder / "options"


def test_the_command_plays_a_game_over_a_unix_socket_and_its_sums_are_the_servers(table_with):
    with table_with("--seed", 1, "--exit-on-disconnect", "--random-seats") as table:
        table.add_robots(3)
        options = "--server", table.address, "--bot", "steady", "--name", "Pikku Varpunen", "--json"
        game = json.loads(spurv_command("xmj", *options).stdout)
        final = re.findall(r"\((.*?) *\) +(-?\d+)", table.server.communicate(timeout=60)[0])
    assert dict(zip(game["names"], map(str, game["totals"]), strict=True)) == dict(final)
    me, hands = game["player"], game["hands"]
    assert game["names"][me] == "Pikku Varpunen"
    assert [sum(hand["net"][player] for hand in hands) for player in range(4)] == game["totals"]
    assert (hands[0]["round"], hands[-1]["round"]) == ("E", "N")
    assert game["figures"]["net_per_hand"] == game["totals"][me] / len(hands)
    assert game["figures"]["win_share"] == sum(hand["winner"] == me for hand in hands) / len(hands)


def test_the_command_plays_over_tcp_and_tells_each_hand(table_with, tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as door,
        table_with(*options_file(tmp_path, NumRounds=1)) as table,
    ):
        # mj-server would listen on every interface, so a relay on loopback stands in front of it.
        table.add_robots(3)
        address = f"127.0.0.1:{door.getsockname()[1]}"
        with running("-m", "spurv", "xmj", "--server", address, "--bot", "casual") as command:
            relay(door, table.address)
            output, _ = command.communicate(timeout=60)
    assert command.returncode == 0
    assert re.search(r"Hand 4: .*\nSpurv +[+-]?\d+\n.*\ncasual ", output, re.DOTALL)


def test_expert_expects_slow_rivals_there(table_with, tmp_path):
    def first_hands(bot):
        with table_with("--seed", 3, *options_file(tmp_path, NumRounds=1)) as table:
            return list(seated(table, bot).play())

    usual = load("expert")
    patient = usual.among_slow_rivals()
    played = first_hands(usual)
    assert played == first_hands(lambda view: patient(view))
    assert played != first_hands(lambda view: usual(view))


def relay(door, address):
    door.settimeout(60)
    with door.accept()[0] as near, socket.socket(socket.AF_UNIX) as far:
        near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        far.connect(address)
        while ready := select.select([near, far], [], [], 60)[0]:
            try:
                data = ready[0].recv(65536)
                (far if ready[0] is near else near).sendall(data)
            except ConnectionError:
                return
            if not data:
                return


class Truth:
    """The table as the server's log tells it, in xmj's own codes, and by id."""

    def __init__(self):
        self.round, self.totals, self.washed_out_at = "E", Counter(), set()

    def follow(self, verb, id=None, tile=None, *rest):
        if verb == "NewRound":
            self.round = id
        elif verb == "NewHand":
            self.east, self.drawn, self.loose, self.ended = int(id), 0, 0, False
            self.held, self.laid, self.thrown = ({n: [] for n in "1234"} for _ in range(3))
        elif verb == "Settlement":
            for wind, net in enumerate((id, tile, *rest[:2])):
                self.totals[(self.east - 1 + wind) % 4] += int(net)
        elif verb == "WashOut":
            self.washed_out_at.add(self.tiles_left)
        elif verb in ("PlayerMahJongs", "PlayerRobsKong"):
            self.ended = True
        elif verb.startswith("PlayerDraws"):
            self.held[id].append(tile)
            self.drawn += 1
            self.loose += verb.endswith("Loose")
        elif verb == "PlayerDiscards":
            self.held[id].remove(tile)
            self.thrown[id].append(tile)
            self.giver = id
        elif verb in ("PlayerDeclaresSpecial", "PlayerAddsToPung") and tile != "--":
            self.lay(id, [tile])
        elif verb == "PlayerDeclaresClosedKong":
            self.lay(id, [tile] * 4)
        elif verb in ("PlayerChows", "PlayerPungs", "PlayerKongs") and not self.ended:
            self.held[id].append(self.thrown[self.giver].pop())
            if verb == "PlayerChows":
                first = int(tile[0]) - ["Lower", "Middle", "Upper"].index(rest[0])
                self.lay(id, [f"{first + step}{tile[1]}" for step in range(3)])
            else:
                self.lay(id, [tile] * (3 if verb == "PlayerPungs" else 4))

    def lay(self, id, tiles):
        for tile in tiles:
            self.held[id].remove(tile)
            self.laid[id].append(tile)

    @property
    def tiles_left(self):
        return 144 - 14 - self.drawn + self.loose % 2

    def check(self, view):
        def codes(tiles):
            return [CODES[tile.kind] for tile in tiles]

        assert view.rules == Rules.load("xmj")
        assert (view.round, view.dealer) == (self.round, self.east - 1)
        assert view.totals == tuple(self.totals[player] for player in range(4))
        assert view.tiles_left == self.tiles_left
        assert Counter(codes(view.hand.concealed)) == Counter(self.held[str(view.player + 1)])
        assert view.turn == (view.player if view.offer is None else view.offer.player)
        for player, id in enumerate("1234"):
            laid = [tile for meld in view.melds[player] for tile in meld.tiles]
            if view.offer and (view.offer.type, view.offer.player) == ("add", player):
                laid.append(view.offer.tile)
            assert Counter(codes([*laid, *view.bonus[player]])) == Counter(self.laid[id])
            assert codes(view.discards[player]) == self.thrown[id]
            assert view.held[player] == len(self.held[id])


@pytest.mark.parametrize(("name", "player"), [("steady", 0), ("random", 1)])
def test_every_view_is_the_truth_of_the_servers_log(name, player, table_with):
    bot, truth, views = load(name, 1), Truth(), []

    def checking(view):
        # The server waits for us, so its log ends with what we were last told.
        read_log()
        truth.check(view)
        views.append(view)
        return bot(view)

    def read_log():
        for line in log:
            if line.startswith(">cnx"):
                truth.follow(*line.split()[1:])

    with table_with("--seed", 1 + player) as table, table.log.open() as log:
        outcomes = list(seated(table, checking, player).play())
        read_log()
        assert f">cnx{player + 1} Error" not in table.log.read_text()
    assert len(views) > 10 * len(outcomes) > 150
    assert truth.washed_out_at <= {0}


def test_the_benchmark_plays_the_same_game_from_the_same_seed(table_with):
    first, second = (play_game("casual", 1, 2) for _ in range(2))
    assert (first.net, first.wins) == (second.net, second.wins)
    assert first.net.samples == 1 and first.hands >= 16


def test_the_tables_options_reach_the_bot(table_with, tmp_path):
    bot, seen = load("steady"), set()

    def noting(view):
        seen.add(view.rules)
        return bot(view)

    with table_with(*options_file(tmp_path, NumRounds=1, ScoreLimit=500, Flowers=0)) as table:
        list(seated(table, noting).play())
    assert seen == {Rules.load("xmj", rounds=1, limit=500, bonus_tiles=False)}


def test_a_claim_that_comes_after_the_servers_clock_costs_only_that_claim(table_with):
    bot, late = load("steady"), []

    def dawdling(view):
        if view.offer and not late:
            late.append(view.actions[0])
            table.wait_for(f"PlayerDoesntClaim 1 {serial_now()} 1")
            return late[0]
        return bot(view)

    def serial_now():
        return re.findall(r"PlayerDiscards \d \w+ (\d+)", table.log.read_text())[-1]

    with table_with("--seed", 1, "--timeout", 1) as table:
        assert next(seated(table, dawdling).play()).number == 1
        assert late and ">cnx1 Error" in table.log.read_text()


def test_a_server_that_goes_away_is_reported(table_with):
    with table_with("--seed", 1) as table:
        table.add_robots(2)
        with running("-m", "spurv", "xmj", "--server", table.address, "--json") as command:
            table.wait_for("ConnectReply", 3)
            table.server.kill()
            output, errors = command.communicate(timeout=60)
    assert (command.returncode, output) == (2, "")
    assert (
        errors == f'spurv: the xmj server at "{table.address}" went away before the game\'s end\n'
    )


def test_the_game_goes_on_when_a_player_who_left_comes_back(table_with):
    with table_with() as table:
        hands = seated(table, load("steady")).play()
        next(hands)
        table.robots.pop().kill()
        table.wait_for("StopPlay")
        table.add_robots(1)
        assert next(hands).number == 2


def test_a_game_that_ends_because_another_player_left_says_so(table_with):
    with table_with("--exit-on-disconnect") as table:
        hands = seated(table, load("steady")).play()
        next(hands)
        table.robots[0].kill()
        with pytest.raises(Error, match="stopped the game: Lost connection to player"):
            list(hands)


@pytest.mark.parametrize(
    ("bot", "reason"), [(lambda view: 1 / 0, "ZeroDivisionError"), (lambda view: "pass", "cannot")]
)
def test_a_bot_that_fails_is_named(bot, reason, table_with):
    with table_with() as table, pytest.raises(Error, match=f'"mine" failed in hand 1.*{reason}'):
        list(seated(table, bot).play())
