"""A club's hand is made on a site that has no server."""

import pytest
from playwright.sync_api import expect

from tests.web.booklets import NAME
from tests.web.keeping import host_of, phone


@pytest.mark.slow
def test_a_hand_is_made_and_put_on_a_card_among_plain_files(playwright, tmp_path):
    with host_of("files", tmp_path) as host, phone(playwright, tmp_path / "profile", host) as page:
        page.goto("house/")
        page.click("#add-hand")
        page.click("[data-mode=concealed_pair]")
        for number in range(2, 9):
            page.click(f"[data-add='{number}s']")
        page.get_by_label("The numbers may move").check()
        page.get_by_label("Name", exact=True).fill(NAME)
        page.get_by_role("button", name="Save the hand").click()
        expect(page.locator("#own-hands b")).to_have_text(NAME, timeout=90_000)
        page.get_by_role("link", name="On a card").click()
        expect(page.locator("#card")).to_contain_text("in any number", timeout=90_000)
        expect(page.locator("#card")).to_contain_text(NAME)
