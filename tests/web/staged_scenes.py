"""One table's page that is fed scenes, in place of a game played up to them."""

import json
from itertools import count, cycle, islice

from playwright.sync_api import expect

import spurv
from spurv.present.scene import open_scene, own_scene
from spurv.tiles.notation import NAMES
from tests.game.staging import wall_of
from tests.server.staged import staged_table
from tests.web.test_table_pages import sit

CLAIMS = ["chow 234m", "chow 345m", "chow 456m", "pung 4m", "pass"]


class Stage:
    def __init__(self, visit, server, **options):
        seat = staged_table(server, wall_of(), humans=[0])[0]
        self.dealt = seat.view() | {"hints": True, "wall_hash": None}
        self.sent = []
        self.page = sit(visit, seat, **options)
        self.page.route_web_socket("**/live*", self._connect)
        self._numbers, self._scene = count(2), self.dealt
        self.reload()

    def _connect(self, socket):
        self._socket = socket
        socket.on_message(self._hear)

    def _hear(self, text):
        if text.startswith("{"):
            self.sent.append(json.loads(text))
        else:
            self._socket.send(json.dumps({"pong": True} if text == "ping" else self._scene))

    def reload(self):
        self.page.reload()
        expect(self.page.locator("#seat-0")).to_be_visible()

    def show(self, scene, new_hand=True):
        if new_hand:
            scene = scene | {"hand_number": next(self._numbers)}
        self._scene = scene
        self._socket.send(json.dumps(scene))
        expect(self.page.locator("#title")).to_contain_text(f" {scene['hand_number']} ")
        expect(self.page.locator(".left-count strong")).to_have_text(str(scene["tiles_left"]))
        return scene

    def of_view(self, game, player):
        scene = self.dealt | open_scene(game.view(None)) | own_scene(game.view(player))
        people = zip(self.dealt["players"], scene["players"], strict=False)
        stage = "playing" if game.result is None else "between"
        return scene | {"players": [person | seat for person, seat in people], "stage": stage}

    def played(self, until, seed=0, player=0, **rules):
        """The first scene of bots' play that `until` accepts."""
        for each in count(seed):
            game = spurv.Game(spurv.Rules.load(**rules), seed=each)
            bot = spurv.bots.load("steady", seed=each)
            game.deal()
            while not until(scene := self.of_view(game, player)) and game.to_act:
                game.act(game.to_act[0], bot(game.view(game.to_act[0])))
            if until(scene):
                return scene

    def crowded(self, rivers, kongs, own_melds, player=0):
        """Four melds at each seat, all eight flowers at one, and the most claims on one discard."""
        scene = self.played(lambda _: True, player=player, players=len(rivers))
        tiles, claimed_from = cycle(NAMES[:34]), (player + 1) % len(rivers)
        for at, seat in enumerate(scene["players"]):
            sets = enumerate(islice(tiles, own_melds if at == player else 4))
            seat["melds"] = [f"[{tile[0] * (3 + (n < kongs))}{tile[1]}]" for n, tile in sets]
            seat["held"] = 13 - 3 * len(seat["melds"])
            seat["discards"] = list(islice(tiles, rivers[at]))
            seat["bonus"] = "12345678f" if at == claimed_from else ""
            seat["ready"] = at == claimed_from
            seat |= {"name": "Maximiliana Wolfeschlegel", "bot": None}
        own = scene["players"][player]
        return scene | {
            "hand": "2344567891235"[: own["held"]] + "m " + " ".join(own["melds"]),
            "drawn": None,
            "actions": CLAIMS,
            "offer": {"event": "discard", "player": claimed_from, "tile": "4m"},
            "last_discard": claimed_from,
            "totals": [-12345] * len(rivers),
            "waits": ["1m", "4m", "7m"],
            "seconds_left": 600,
            "clock": 600,
        }
