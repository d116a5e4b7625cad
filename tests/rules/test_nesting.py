"""Deep TOML is refused before it is parsed, however it is spelled."""

import subprocess
import sys
import tomllib
from random import Random

import pytest

from spurv import Error, Rules
from spurv.rules.link import rules_from_link
from spurv.rules.nesting import DEEPEST, check_nesting

KEY = "a." * 16_000 + "b"
DEEP = {
    "key": f"{KEY}=1",
    "spaced": "a . " * 8000 + "b = 1",
    "header": f"[{KEY}]",
    "array of tables": f"[[{KEY}]]",
    "inline key": f"points = {{ chow = 1, {KEY} = 1 }}",
    "quoted": """"#".'='.",]\\"".""" * 2000 + "b = 1",
    "curly quotes": "“=”." * 4000 + "b = 1",
    "inline tables": "a = " + "{a=" * 5000 + "1" + "}" * 5000,
    "arrays": "a = " + '["]", # ]\n' * 9 + "]" * 9,
    "after a long string": 'a = {b = """x"""", ' + KEY + " = 1}",
}


@pytest.mark.parametrize("kind", DEEP)
def test_a_deep_file_is_refused_with_the_limit_and_the_line(kind):
    with pytest.raises(Error, match="nested too deeply: the limit is 8 ") as refusal:
        Rules.from_toml(f"limit = 1000\n{DEEP[kind]}\n")
    assert refusal.value.place == {"line": 10 if kind == "arrays" else 2}


def test_a_deep_name_in_a_link_is_refused_likewise():
    with pytest.raises(Error, match="nested too deeply: the limit is 8 "):
        rules_from_link(f"classical,{KEY}=1")


def test_dots_and_brackets_in_comments_do_not_count():
    text = f"# Ann's {KEY} {'[' * 99}\nwinner.points.mah_jong = 10 # {'. ' * 99}"
    assert Rules.from_toml(text).changes == {"winner.points.mah_jong": 10}


def test_strings_end_where_the_parser_ends_them():
    chance, parsed = Random(1), 0
    pieces = ['"', "'", '"""', "'''", "\\", "#", "\n", "[[[[[", "a.b.c.d.e.", "]"]
    for _ in range(20_000):
        quote = chance.choice(pieces[:4])
        value = quote + "".join(chance.choices(pieces, k=chance.randint(0, 5))) + quote
        shallow, deep = (f"a = {{b = {value}, {'c.' * n}d = 1}}" for n in (DEEPEST - 1, DEEPEST))
        try:
            tomllib.loads(deep)
        except tomllib.TOMLDecodeError:
            continue
        parsed += 1
        check_nesting(shallow)
        with pytest.raises(Error):
            check_nesting(deep)
    assert parsed > 1000


def test_the_command_refuses_a_deep_file(tmp_path):
    (tmp_path / "deep.toml").write_text(DEEP["key"])
    command = [sys.executable, "-m", "spurv", "rules", "deep.toml", "--lang", "en"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode != 0
    assert ran.stderr.startswith("spurv: deep.toml, line 1: nested too deeply")
