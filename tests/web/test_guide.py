"""The rule pages, as a reader meets them."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from spurv import Rules, Win, score
from spurv.rules.books import BOOKS
from spurv.rules.options import OPTIONS, SETTINGS
from spurv.teaching.drill import drill_hand
from spurv.teaching.first_hand import STEPS
from spurv.teaching.guide import Example, read_guide
from spurv.text.words import LANGUAGES
from spurv.web.figures import stacks
from tests.web.browsing import PHONE, check_page


def links(page):
    return [html.unescape(link) for link in re.findall(r'<a [^>]*href="([^"]+)"', page)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_link_between_the_rule_pages_leads_somewhere(server, language):
    pages, waiting = {}, ["/rules"]
    while waiting:
        path, _, anchor = waiting.pop().partition("#")
        if path not in pages:
            headers = {"accept-language": language}
            answer = server.http.get(path, headers=headers, follow_redirects=True)
            pages[path] = answer.raise_for_status().text
            own = [path + link if link[0] == "#" else link for link in links(answer.text)]
            waiting += [link for link in own if link.startswith("/rules")]
        assert not anchor or f'id="{anchor}"' in pages[path], (path, anchor)
    wanted = {f"/rules/{book}{card}" for book in BOOKS for card in ("", "/card")}
    assert wanted | {"/rules/first-hand", "/rules/drill"} <= pages.keys()
    assert "National Mah Jongg League" in " ".join(pages["/rules/national"].split())


@pytest.mark.parametrize("book", BOOKS)
def test_an_examples_link_gives_the_scorer_the_same_hand(server, book):
    found = [link for link in links(server.http.get(f"/rules/{book}").text) if "/score?" in link]
    examples = [block for block in read_guide(book, "en") if isinstance(block, Example)]
    for link, example in zip(found, examples, strict=True):
        query = dict(parse_qsl(urlsplit(link).query))
        hand, seat, round, rules = map(query.pop, ("hand", "seat", "round", "rules"))
        flags = {name: value == "1" for name, value in query.items() if name not in ("win", "from")}
        win = Win(query["win"], query["from"], **flags) if query else None
        assert score(hand, seat, round, win, rules) == example.score


def test_the_diagrams_break_the_wall_where_their_captions_say():
    wall = stacks("two_throws", Rules.load())
    assert wall[0] == (3, 11, "gap")
    assert [stack[:2] for stack in wall if stack.role == "ruin"] == [(3, n) for n in range(5, 11)]
    wall = stacks("one_throw", Rules.load("national"))
    assert (wall[0], wall[9], wall[-1]) == (
        (0, 10, "start"),
        (3, 1, "live"),
        (0, 9, "replacements"),
    )


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/rules/riichi", 404, "unknown_rulebook"),
        ("/rules/riichi/card", 404, "unknown_rulebook"),
        ("/rules/classical/card?rules=classical,limit=7", 422, "not_an_even_number"),
        ("/rules/first-hand?step=0", 404, "no_such_step"),
        ("/rules/first-hand?step=99", 404, "no_such_step"),
        ("/rules/first-hand?step=²", 404, "no_such_step"),
        ("/rules/first-hand?step=5&action=dance", 422, "not_an_action"),
        ("/rules/drill?seed=abc", 422, "drill_seed"),
        ("/rules/drill?seed=" + "9" * 50, 422, "drill_seed"),
        ("/rules/drill?rules=house.toml", 422, "unknown_rulebook"),
    ],
)
def test_a_wrong_address_is_refused_by_name(server, path, status, code):
    answer = server.http.get(path)
    assert (answer.status_code, answer.json()["code"]) == (status, code)


def test_an_answer_that_is_no_number_is_asked_for_again(server):
    answer = server.http.get("/rules/drill", params={"seed": 1, "answer": "<b>many"})
    assert answer.status_code == 422
    assert "&lt;b&gt;many&#34; is not a score" in answer.text and "<b>many" not in answer.text
    assert 'id="verdict"' not in answer.text


def test_a_card_asked_for_with_another_books_rules_is_that_books(server):
    answer = server.http.get("/rules/classical/card?rules=national,hands=8", follow_redirects=True)
    assert answer.url.path == "/rules/national/card"
    assert "Simple Norwegian, 1 house rule" in answer.text


def test_a_card_prints_on_one_a4_page(visit):
    everything = ",".join(f"{name}=2" for name in SETTINGS if name not in OPTIONS)
    cards = [f"classical/card?lang={language}" for language in LANGUAGES]
    page = visit("/rules", PHONE)
    for card in [*cards, f"classical/card?lang=fi&rules=classical,hands=8,{everything}"]:
        page.goto(f"/rules/{card}")
        sheets = re.findall(
            rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", page.pdf(prefer_css_page_size=True)
        )
        assert [(round(float(w)), round(float(h))) for w, h in sheets] == [(595, 842)], card


def test_no_rule_page_scrolls_sideways_on_the_narrowest_phone(visit):
    page = visit("/rules", {"width": 320, "height": 568})
    cards = [f"/rules/{book}/card?" for book in ("british", "german")]
    cards.append("/rules/classical/card?rules=classical,limit=1000000")
    for path in ["/rules/xmj?", "/rules/british?", "/house?", "/house?rules=british", *cards]:
        page.goto(f"{path}&lang=fi")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path


@pytest.mark.parametrize("typed", ["64 000", "64\xa0000", "64,000"])
def test_an_answer_may_be_grouped_as_the_pages_group_it(server, typed):
    answer = server.http.get("/rules/drill", params={"seed": 1, "answer": typed})
    assert "not 64,000." in answer.text


@pytest.mark.parametrize("path", ["/national", "/national/card"])
def test_the_pages_suit_a_phone_in_finnish(visit, path):
    check_page(visit(f"/rules{path}?lang=fi", PHONE))


@pytest.mark.sample
def test_a_newcomer_is_coached_through_a_hand(visit):
    page = visit("/rules/first-hand", PHONE)
    for number, step in enumerate(STEPS[:-1], 1):
        expect(page.get_by_text(f"Step {number} of")).to_be_visible()
        if step.name == "draw":
            page.get_by_role("button", name="Discard the one of characters").click()
            expect(page.locator(".coach")).to_contain_text("marked tile: the north wind")
            check_page(page)
        if step.name == "score":
            expect(page.locator("tfoot")).to_contain_text("52")
        control = f'[data-action="{step.move}"]' if step.move else ".moves .primary"
        page.locator(control).press("Enter")
    expect(page.get_by_role("row", name="East 4")).to_contain_text("104 to South")
    expect(page.get_by_role("link", name="Play a real game")).to_have_attribute("href", "/")


def test_the_drill_shows_the_lines_and_keeps_a_tally(visit):
    rules = Rules.load(limit=1000)
    page = visit("/rules/drill?rules=classical,limit=1000&seed=3", PHONE)

    def answer(error):
        seed = int(dict(parse_qsl(urlsplit(page.url).query))["seed"])
        right = drill_hand(rules, seed).score(rules)
        expect(page.locator(".score-lines")).to_have_count(0)
        page.get_by_label("What does this hand score?").fill(f" {right.total + error} ")
        page.keyboard.press("Enter")
        expect(page.locator("tfoot td")).to_have_text(str(right.total))
        expect(page.locator(".score-lines .rule")).to_have_count(len(right.lines))

    answer(error=0)
    page.reload()
    expect(page.locator("#tally")).to_have_text("1 of 1 right · 1 in a row")
    check_page(page)
    page.get_by_role("link", name="Next hand").click()
    page.wait_for_url(re.compile(r"limit%3D1000&seed=\d+$"))
    answer(error=2)
    expect(page.locator("#verdict")).to_contain_text("not")
    expect(page.locator("#tally")).to_have_text("1 of 2 right · 0 in a row")
    page.get_by_role("button", name="Reset the tally").click()
    expect(page.locator("#tally")).to_be_empty()


@pytest.mark.parametrize(
    ("header", "language"),
    [("sv,en;q=0.5,no;q=0.8", "nb"), ("fi;q=0", "en"), ("fi-FI,nb", "fi"), ("*,;q=x", "en")],
)
def test_a_page_is_in_the_language_that_the_browser_likes_best(server, header, language):
    html = server.http.get("/rules", headers={"Accept-Language": header}).text
    assert f'<html lang="{language}"' in html
