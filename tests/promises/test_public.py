from tests.promises.surface import PROMISED, surface


def test_what_is_public_is_exactly_what_was_promised():
    promised, found = set(PROMISED.read_text("utf-8").splitlines()), surface()
    assert not promised - found, "a program written against a release may use these"
    assert not found - promised, "once released these must stay: if you mean that, list them"
