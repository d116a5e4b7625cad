"""Links as people paste them."""

import pytest

from spurv import Error
from spurv.remote.link import read_link

ID = "abcdefghjkmnpq"


@pytest.mark.parametrize(
    ("pasted", "site"),
    [
        (f"https://example.org/t/{ID}", "https://example.org"),
        (f" <HTTPS://Example.org/T/{ID.upper()}/>.\n", "https://example.org"),
        (f"“https://example.org/club/mj/t/{ID}?lang=fi”", "https://example.org/club/mj"),
        (f"https://example.org/t/t/{ID}#seats1.1-{ID}.1.{'0' * 40}", "https://example.org/t"),
        (f"https://example.org//t/{ID}", "https://example.org"),
        (f"https://bücher.example/mäjong/t/{ID}", "https://xn--bcher-kva.example/m%C3%A4jong"),
        (f"http://[::1]:8484/api/tables/{ID}/view", "http://[::1]:8484"),
        (f"example.org/t/{ID}?from=https://chat.example", "https://example.org"),
        (f"example.org:8484/t/{ID}", "http://example.org:8484"),
        (f"192.0.2.7/t/{ID}", "http://192.0.2.7"),
        (f"[::1]:8484/t/{ID}", "http://[::1]:8484"),
        (f"localhost:8484/t/{ID}", "http://localhost:8484"),
        (f"laptop.local/t/{ID}", "http://laptop.local"),
    ],
)
def test_the_site_and_the_table_are_found(pasted, site):
    assert str(read_link(pasted)) == f"{site}/t/{ID}"


@pytest.mark.parametrize(
    "pasted",
    [
        *("", ID, f"/t/{ID}", "https://example.org", f"https://example.org/sheets/{ID}#secret"),
        *(f"https://example.org/t/{ID[:-1]}", f"file://here/t/{ID}", f"http://a b/t/{ID}"),
        *(f"http://example.org:99999/t/{ID}", f"http://me@example.org/t/{ID}", f"http://[/t/{ID}"),
        *(f"http://a..b/t/{ID}", f"http://example.org/\udcff/t/{ID}", "http://a/" + "t/" * 10**5),
    ],
    ids=lambda pasted: ascii(pasted[:40]),
)
def test_anything_else_is_refused_without_its_secrets(pasted):
    with pytest.raises(Error, match="is no link to a table") as refusal:
        read_link(pasted)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("path", [f"t/my-{ID}", f"site/t/?id=my-{ID}"])
def test_a_game_in_a_browser_is_told_apart(path):
    with pytest.raises(Error, match="played in one browser"):
        read_link(f"https://example.org/{path}")
