"""A scripted server on a Unix socket says what a real one seldom does."""

import socket
import tempfile
from contextlib import closing
from random import Random

import pytest

from spurv import Error
from spurv.bots import load
from spurv.xmj.client import Client
from spurv.xmj.link import Link
from spurv.xmj.session import check_name

HAND = ["1C", "2C", "3C", "4D", "5D", "6D", "7B", "8B", "9B", "EW", "EW", "RD", "GD", "WD"]
SEATED = ["ConnectReply 1110 1", "Game 1 2 3 4 E 0 1 0 0 0 0 1110 1", "StartPlay 0"]
OUR_TURN = [
    *SEATED,
    "NewHand 1 0 0",
    *(f"PlayerDraws {id} --" for id in [2, 3, 4] * 13),
    *(f"PlayerDraws 1 {tile}" for tile in HAND),
    *(f"PlayerDeclaresSpecial {id} --" for id in (1, 2, 3, 4)),
    "Pause 1 0 to start play",
    *(f"PlayerReady {id}" for id in (2, 3, 4)),
]


def talk(lines, hang_up=True):
    """The client's last word on such a server, and what it sent."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as door:
        door.bind(f"{folder}/table")
        door.listen()
        with closing(Link(f"{folder}/table", 0.05)) as link, door.accept()[0] as server:
            server.sendall("".join(f"{line}\r\n" for line in lines).encode("latin-1"))
            if hang_up:
                server.shutdown(socket.SHUT_WR)
            with pytest.raises(Error) as refusal:
                list(Client(link, load("steady"), "steady", "Spurv").play())
            return str(refusal.value), server.recv(65536).decode().splitlines()


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["ConnectReply 1110 0 Already have players"], "gave no seat: Already have players"),
        (["AuthReqd basic"], "wants a password"),
        ([*SEATED[:2], "NewHand 1 0 0"], "in the middle of a hand"),
        (["HTTP/1.1 400 Bad Request"], 'no sense in a game of xmj: "HTTP/1.1 400 Bad Request"'),
        (["\x1b[2J\xff"], r'"\x1b[2J'),
        (["x" * 100_001], "no sense"),
        (["GameOver"], "no sense"),
        ([*SEATED, "PlayerDiscards 2 1C 1 0"], "no sense"),
        ([*OUR_TURN, "PlayerDiscards 1 9C 1 0"], "no sense"),
        ([*OUR_TURN, "PlayerPungs 2 1C"], "no sense"),
        ([*OUR_TURN, "PlayerMahJongs 1 WD"], "no sense"),
        ([*OUR_TURN, "Error 3 Can't discard now"], 'refused "Discard '),
        (OUR_TURN, "went away before the game's end"),
    ],
)
def test_each_fault_of_a_server_gets_its_own_error(lines, message):
    assert message in talk(lines)[0]


def test_a_silent_server_is_left():
    assert "has said nothing for 0.05 s" in talk(SEATED, hang_up=False)[0]


def test_a_move_that_crosses_a_pause_is_made_again_after_it():
    pause = ["Pause 0 2 for tea", "Error 3 Can't discard until everybody's ready"]
    _, sent = talk([*OUR_TURN, *pause, *(f"PlayerReady {id}" for id in (1, 2, 3, 4))])
    assert sent[2].startswith("Discard")
    assert sent[3:] == ["Ready", sent[2]]


def test_garbled_messages_never_give_more_than_an_error():
    chance = Random(1)
    game = [*OUR_TURN, "PlayerDiscards 1 WD 1 0", "PlayerPungs 2 WD", "PlayerAddsToPung 2 WD 2"]
    game += ["PlayerDrawsLoose 2 --", "PlayerDiscards 2 EW 3 0", "PlayerMahJongs 3 --"]
    game += ["HandScore 3 20 why", "Settlement -40 -20 80 -20 why"]
    words = [*" ".join(game[-12:]).split(), "", "1F", "-1", "9" * 5000]
    for _ in range(300):
        lines, at = game[:], chance.choice([*range(4), *range(-16, 0)])
        garbled = lines[at].split()
        garbled[chance.randrange(len(garbled))] = chance.choice(words)
        lines[at] = " ".join(garbled)
        assert "server" in talk(lines)[0]


@pytest.mark.parametrize("address", ["", "127.0.0.1:", "127.0.0.1:http", "127.0.0.1:70000"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(Error, match="give host:port"):
        Link(address, 1)


def test_a_missing_socket_is_reported(tmp_path):
    with pytest.raises(Error, match="no xmj server answers"):
        Link(str(tmp_path / "table"), 1)


@pytest.mark.parametrize("name", ["", " ", "two\nlines", "goes on\\", "x" * 41])
def test_a_name_that_the_protocol_cannot_carry_is_refused(name):
    with pytest.raises(Error, match="cannot be a name"):
        check_name(name)
