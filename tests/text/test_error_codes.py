"""Each refusal in the source has a sentence, and each sentence a refusal."""

import ast
import re
from collections import Counter
from functools import cache
from string import Formatter

from spurv.text.words import read_templates
from tests.helpers import ROOT

SOURCE = ROOT / "src/spurv"
SENTENCES = [
    item
    for path in sorted((SOURCE / "text/en").glob("errors*.toml"))
    for item in read_templates("en", path.stem).items()
]


@cache
def nodes():
    trees = (ast.parse(path.read_text("utf-8")) for path in SOURCE.rglob("*.py"))
    return [node for tree in trees for node in ast.walk(tree)]


def refusals():
    """Each call of `Error`, or of a class that derives from it."""
    classes = [node for node in nodes() if isinstance(node, ast.ClassDef)]
    names = {"Error"}
    while more := {c.name for c in classes if names & set(map(ast.unparse, c.bases))} - names:
        names |= more
    calls = (node for node in nodes() if isinstance(node, ast.Call) and node.args)
    return [call for call in calls if getattr(call.func, "id", None) in names]


def codes_in(expression):
    """Regular expressions for the codes that an expression can give, as far as it shows them."""
    match expression:
        case ast.Constant(str(code)):
            return [re.escape(code)]
        case ast.IfExp(_, one, other):
            return codes_in(one) + codes_in(other)
        case ast.JoinedStr(parts):
            return ["".join((codes_in(part) or [r"\w+"])[0] for part in parts)]
    return []


def test_no_code_has_two_sentences():
    assert [code for code, n in Counter(code for code, _ in SENTENCES).items() if n > 1] == []


def test_every_refusal_has_a_sentence_and_gives_it_its_values():
    for call in refusals():
        given = {keyword.arg for keyword in call.keywords}
        for pattern in codes_in(call.args[0]):
            sentences = [text for code, text in SENTENCES if re.fullmatch(pattern, code)]
            wanted = [
                {name for _, name, _, _ in Formatter().parse(text) if name} for text in sentences
            ]
            assert any(None in given or names <= given for names in wanted), ast.unparse(call)


def test_a_code_that_is_chosen_beforehand_has_a_sentence_too():
    assignments = (node for node in nodes() if isinstance(node, ast.Assign))
    chosen = [node.value for node in assignments if getattr(node.targets[0], "id", "") == "code"]
    patterns = [pattern for value in chosen for pattern in codes_in(value)]
    assert "illegal_action" in patterns
    assert [p for p in patterns if not any(re.fullmatch(p, code) for code, _ in SENTENCES)] == []


def test_every_sentence_is_used():
    written = {node.value for node in nodes() if isinstance(node, ast.Constant)}
    built = [pattern for call in refusals() for pattern in codes_in(call.args[-1])]
    used = re.compile("|".join([*built, r"at_\w+"]))
    assert [code for code, _ in SENTENCES if code not in written and not used.fullmatch(code)] == []
