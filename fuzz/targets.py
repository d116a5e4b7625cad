"""What must hold for any input: it is refused with an `Error`, or it survives a round trip."""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final, NamedTuple

from starlette.responses import JSONResponse

import spurv
from spurv.files import decode
from spurv.present import replays as jobs
from spurv.rules.link import link_of_rules, rules_from_link
from spurv.sheets.files.reading import examine, read_sheet
from spurv.sheets.files.report import report
from spurv.sheets.files.writing import to_csv, to_xlsx
from spurv.sheets.sheet import Sheet
from spurv.text.words import LANGUAGES, Words

SAMPLES: Final = Path(__file__).parents[1] / "tests" / "samples"
_BETWEEN_PARTS: Final = b"\n--part--\n"


@contextmanager
def may_refuse() -> Iterator[None]:
    try:
        yield
    except spurv.Error as error:
        for language in LANGUAGES:
            assert Words(language).error(error).replace("\xa0", " ").isprintable()


@contextmanager
def must_accept() -> Iterator[None]:
    try:
        yield
    except spurv.Error as error:
        raise AssertionError(f"refused what it wrote itself: {error}") from error


def notation(data: bytes) -> None:
    text = data.decode(errors="surrogateescape")  # as a command line gives it
    for parse in spurv.Tile.parse, spurv.Action.parse, spurv.Hand.parse:
        with may_refuse():
            read = parse(text)
            with must_accept():
                assert parse(str(read)) == read
    with may_refuse():
        hand = spurv.Hand.parse(text)
        for use in spurv.shanten, spurv.waits, spurv.score:
            with may_refuse():
                use(hand)
        for tile in hand.concealed[:1]:
            spurv.score(hand, win=spurv.Win(tile, "wall"))


def rules(data: bytes) -> None:
    for read in spurv.Rules.from_toml, rules_from_link:
        with may_refuse():
            house = read(decode(data))
            with must_accept():
                assert spurv.Rules.from_toml(house.to_toml()) == house
                assert spurv.Rules.from_json(house.to_json()) == house
                assert rules_from_link(link_of_rules(house)) == house


def record(data: bytes) -> None:
    with may_refuse():
        read = spurv.Record.parse(decode(data))
        with must_accept():
            assert str(spurv.Record.parse(str(read))) == str(read)
        with may_refuse():
            for result in read.results:
                result.to_json()
        with may_refuse():
            JSONResponse(jobs.scenes(data, 1))
        with may_refuse():
            jobs.position(data, 1, 9, 0)
        read.verify()


def csv(data: bytes) -> None:
    _sheet(data, to_csv)


def xlsx(data: bytes) -> None:
    """It takes the parts unpacked, since no mutation of a zip gets past its checksums."""
    _sheet(packed(data), to_xlsx)


def _sheet(data: bytes, write: Callable[[Sheet], bytes]) -> None:
    with may_refuse():
        account = examine(data)
        with must_accept():
            json.dumps(report(account, Words("fi")))
        sheet = account.sheet
        with must_accept():
            assert Sheet.from_json(sheet.to_json()) == sheet
            assert to_csv(read_sheet(write(sheet)).sheet) == to_csv(sheet)


def unpacked(workbook: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        names = [name for name in archive.namelist() if "theme" not in name]
        return _BETWEEN_PARTS.join(b"%s\n%s" % (n.encode(), archive.read(n)) for n in names)


def packed(parts: bytes) -> bytes:
    named = dict(part.partition(b"\n")[::2] for part in parts.split(_BETWEEN_PARTS))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for number, (name, content) in enumerate(named.items()):
            usable = name.isascii() and name.decode().isprintable() and 0 < len(name) < 100
            archive.writestr(name.decode() if usable else str(number), content)
    return file.getvalue()


def _short_records() -> list[bytes]:
    """A hand of a few turns under several rules: each input is played through."""
    records = []
    for seed, link in enumerate(["classical,mistakes=true", "national,players=2", "xmj"]):
        game = spurv.Game(rules_from_link(f"{link},hands=1,ruin=32"), seed)
        written, bot = spurv.Record(game.rules), spurv.bots.load("steady")
        game.deal()
        while game.to_act:
            player = game.to_act[0]
            game.act(player, bot(game.view(player)))
        written.add(game)
        records.append(str(written).encode())
    return records


def _sample(name: str) -> bytes:
    return (SAMPLES / name).read_bytes()


class Target(NamedTuple):
    check: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]


_NOTATION: Final = "789s3456p6p [888m] [444z]|(1111z) 26f|1, 2, 3m EEE 🀄🀄|discard 5p|chow 123m|3z"
_PLAIN_SHEETS: Final = [
    b"hand,winner,A,B,C,D\n1,A,40,8,0,4\n2,-,,,,\n3,C,2,2,500,16\ntotal,,42,10,500,20\n",
    "Ilta\r\nkäsi;voittaja;Åsa;Bo\r\n1;Åsa;1 000;4\r\n2;Bo;0;22,0\r\n".encode("cp1252"),
    b"Date,Ann,Ben,Cai\n9.1.,-8,-4,12\n9.1.,6,-6,\nTotal,-2,-10,12\n",
    b"player,1,2\nAnn,18,120\nBen,28,4\nwinner,Ben,Ann\ndealer,Ben,Ben\n",
    b"winner,Ann,,,Ben\n,points,doubles,total,points,doubles,total\nBen,4,1,8,20,2,80\n,-5,,,5\n",
]

TARGETS: Final = {
    "notation": Target(notation, lambda: _NOTATION.encode().split(b"|")),
    "rules": Target(rules, lambda: [_sample("house-rules-v1.toml"), b"xmj,limit=none,hands=2"]),
    "record": Target(record, lambda: [_sample("record-v1.jsonl"), *_short_records()]),
    "csv": Target(csv, lambda: [_sample("sheet-v1.csv"), *_PLAIN_SHEETS]),
    "xlsx": Target(xlsx, lambda: [unpacked(_sample("sheet-v1.xlsx"))]),
}
