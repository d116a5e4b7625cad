"""Bytes become text in one place, for sheets, records, house rules and batches."""

import io
from random import Random

import pytest

import spurv
from spurv.files import decode, stream_lines

ROW = "Three,18,28,42,10\n"
NAMES = ["Päivi", "å", "Ø", "Ã©", "東", "Łukasz", "Ольга", "🀄", "<meta charset=cp1252>é"]


def streamed(data):
    return [line for _, line in stream_lines(io.BufferedReader(io.BytesIO(data)))]


@pytest.mark.parametrize("rows", [0, 1, 50, 100_000])
def test_utf_8_is_never_misread_however_late_its_first_letter_comes(rows):
    for name in NAMES:
        for text in ROW * rows + name, name + ROW * rows:
            assert decode(text.encode()) == decode(text.encode("utf-8-sig")) == text


def test_any_names_in_utf_8_are_read_as_written():
    random = Random(1)
    for _ in range(2000):
        top = random.choice([0x17F, 0x7FF, 0xD7FF])
        name = "".join(chr(random.randint(0xA0, top)) for _ in range(random.randint(1, 3)))
        text = f"hand,winner,{name},Ben\n"
        assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"])
def test_the_encodings_of_spreadsheets(encoding):
    text = "jako;voittaja;Päivi;Yrjö;väärä\n1;Yrjö;18;28;\n"
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text
    assert [line[:4] for line in streamed(text.encode(encoding))] == ["jako", "1;Yr"]


def test_a_last_letter_is_not_taken_for_half_a_character():
    assert decode("winner,Ann,Ben,note\nAnn,20,4,se på".encode("cp1252")).endswith("se på")


def test_padding_at_the_end_is_no_part_of_the_text():
    assert decode(ROW.encode() + b"\x1a") == decode(ROW.encode() + bytes(4096)) == ROW


def test_a_stream_may_be_cut_in_the_middle_of_its_first_letter():
    for before in range(io.DEFAULT_BUFFER_SIZE - 6, io.DEFAULT_BUFFER_SIZE):
        assert streamed(f"{'x' * before}\n🀄\n".encode())[1] == "🀄"


def test_what_is_no_text_is_refused_with_its_name(tmp_path):
    (path := tmp_path / "photo").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    with pytest.raises(spurv.Error, match="photo: this is no text file"):
        spurv.Record.load(path)
