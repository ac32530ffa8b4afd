"""Driving the page in a real browser.

CARDART_SCREENSHOTS names a folder for pictures of it at three sizes, and CARDART_AXE a copy of axe-core to judge it by.
With CARDART_TABLET, windows open at a tablet's size, and take touches.
"""

import contextlib
import os
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

_PATIENCE_MS = 90_000  # a busy machine may take half a minute over a pack
expect.set_options(timeout=_PATIENCE_MS)
LAPTOP = {"width": 1366, "height": 768}
SCREENS = {"laptop": LAPTOP, "tablet": {"width": 820, "height": 1100}, "projector": {"width": 1920, "height": 1080}}
_IS_LOADING = """[...document.images].some((each) => {
    const { top, left, width } = each.getBoundingClientRect();
    return !each.complete && width && top < innerHeight && left < innerWidth;
})"""
_SPILLING_LABELS = """[...document.querySelectorAll("button, .picker, a.button")]
    .filter((each) => each.scrollWidth > each.clientWidth + 2)
    .map((each) => each.textContent)"""
_GALLERIES = re.compile("/api/((thumbnails|themes)/|packs/.*/picture)")


@contextlib.contextmanager
def watched_page(browser, server):
    """No window may meet a script's error, break the page's policy, or ask anything of another address."""
    screen = {"viewport": SCREENS["tablet"], "has_touch": True} if os.environ.get("CARDART_TABLET") else {}
    context = browser.new_context(**{"viewport": LAPTOP} | screen, locale="en-US", base_url=server.address)
    context.set_default_timeout(_PATIENCE_MS)
    errors, requests = [], []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
    context.on("request", lambda request: requests.append(request.url))
    if not os.environ.get("CARDART_SCREENSHOTS"):
        context.route(_GALLERIES, lambda route: route.abort())  # they are slow to draw, and have tests of their own
    yield context.new_page()
    context.close()
    # Firefox logs a fault with no address when a window closes while the site's service worker is sending it a file.
    assert not [error for error in errors if "Failed to load ‘’" not in str(error)]
    assert all(url.startswith((server.address, "blob:", "data:", "about:")) for url in requests)


def inspect(page, name):
    """Every control has a name, no message names a flag, and nothing runs off its button or the window's side."""
    unnamed = """[...document.querySelectorAll("input, select, textarea, button")]
        .filter((each) => each.checkVisibility() && !(each.labels.length || each.ariaLabel || each.textContent.trim()))
        .map((each) => each.outerHTML)"""
    assert page.evaluate(unnamed) == []
    for text in page.locator(".error, .notes, .notice, .hint").all_text_contents():
        assert not re.search(r"(?<!\w)--[a-z]", text)
    if axe := os.environ.get("CARDART_AXE"):
        page.evaluate(Path(axe).read_text("utf-8") + ";0")
        faults = page.evaluate("axe.run({ exclude: '[aria-busy=true]' })")["violations"]  # dimmed while it is redrawn
        assert [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in faults] == []
    folder, before = os.environ.get("CARDART_SCREENSHOTS"), page.viewport_size
    for screen, size in reversed(SCREENS.items() if folder else [("laptop", LAPTOP), ("tablet", SCREENS["tablet"])]):
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert page.evaluate(_SPILLING_LABELS) == []
        if folder:
            page.wait_for_timeout(500)
            for _ in range(100):
                if not page.evaluate(_IS_LOADING):
                    break
                page.wait_for_timeout(200)
            page.screenshot(path=Path(folder) / f"{name}-{screen}.png")
    page.set_viewport_size(before or LAPTOP)


def downloaded(page, control):
    if folder := os.environ.get("CARDART_FIREFOX_DOWNLOADS"):
        return _saved_by_firefox(page, control, Path(folder))
    with page.expect_download() as download:
        control.click()
    download.value.save_as(download.value.suggested_filename)
    return Path(download.value.suggested_filename)


def _saved_by_firefox(page, control, folder):
    """A stock Firefox saves where it likes, and does not report every download."""
    control.click()
    for _ in range(300):
        page.wait_for_timeout(100)
        saved = list(folder.iterdir())
        if len(saved) == 1 and saved[0].suffix != ".part" and saved[0].stat().st_size:
            return Path(shutil.move(saved[0], saved[0].name))
    raise AssertionError("nothing was downloaded")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go_to(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def new_deck(page, layout=None):
    link = page.locator("#deck").get_by_role("link", name="Start a new deck")
    if link.is_visible():  # Firefox's driver may wait for ever on an address that the page at once replaces
        link.click()
    else:
        page.goto("#deck/new")
    expect(page.locator("#deck-summary")).to_contain_text("100 cards")
    if layout:
        page.get_by_role("radio", name=layout, exact=True).check()


def unfold(page, section):
    summary = page.locator("#deck-form summary", has_text=section).first
    if not summary.evaluate("(summary) => summary.parentElement.open"):
        summary.click()


def settled(page):
    """Until the sheet on show is that of the form."""
    expect(page.locator("#deck")).not_to_have_class(re.compile("drawing"))


def download_cards(page):
    return downloaded(page, page.locator("#download"))
