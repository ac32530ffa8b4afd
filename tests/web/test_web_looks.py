"""Making a card one's own on the page: finding a theme, colours and fonts, saved themes, and boxes on one's own art."""

import re
import shutil
import threading
from pathlib import Path

import httpx
import pytest
from helpers.browsing import download_cards, downloaded, inspect, new_deck, press, settled, unfold
from helpers.paths import STORED
from helpers.readers import page_pixels, page_size, page_words, run_tool
from helpers.serving import Server, proof
from PIL import Image
from playwright.sync_api import expect

from cardart._service import thumbnails
from cardart._text.font_files import font_file
from cardart._themes.theme_files import theme_names

SHOWN = "#themes .choice:visible"


@pytest.mark.thorough(firefox=True)
def test_a_theme_is_found_by_its_occasion(page):
    new_deck(page)
    search = page.get_by_label("Find a theme")
    for typed, found in {"Weddings": "Bridal shower", "thanksg": "Autumn", "pumpkin bingo": "Halloween"}.items():
        search.fill(typed)
        expect(page.get_by_role("radio", name=found, exact=True)).to_be_visible()
        assert page.locator(SHOWN).count() < 8
    search.fill("zzz")
    expect(page.locator("#themes-found")).to_contain_text("None is for that")
    chip = page.locator("#occasions button").first
    chip.click()
    assert 0 < page.locator(SHOWN).count() < len(theme_names())
    page.locator(SHOWN).last.click()
    expect(page.locator("#command")).to_contain_text("--theme")
    inspect(page, "occasion")
    chip.click()
    assert page.locator(SHOWN).count() >= len(theme_names())


@pytest.mark.thorough
def test_colours_and_fonts_become_a_theme_for_later_decks_and_the_command_line(page, cli):
    new_deck(page, "American 75-ball")
    page.get_by_role("radio", name="Halloween").check()
    unfold(page, "Colours and fonts")
    page.get_by_label("Main colour").fill("#0f4c3e")
    page.get_by_label("Three colours").check()
    page.locator("#font").select_option("abeezee")
    page.locator("#title-font").select_option("lobster")
    expect(page.locator("#command")).to_contain_text(re.compile(r"#0f4c3e,#\w+,#\w+.* abeezee .* lobster"))
    settled(page)
    before = page.locator("#sheets img").get_attribute("src")
    inspect(page, "colours")
    page.get_by_label("Keep this look").fill("Oak <School>")
    press(page, "Save as a theme")
    expect(page.get_by_role("radio", name="Oak <School>")).to_be_checked()
    expect(page.locator("#command")).not_to_contain_text("abeezee")
    assert page.locator("#sheets img").get_attribute("src") == before

    new_deck(page)
    page.get_by_role("radio", name="Oak <School>").check()
    file = downloaded(page, page.get_by_role("link", name="Download this theme"))
    cli("deck hex37 -n 1 -o own.pdf --theme", str(file))
    press(page, "Delete this theme")
    press(page, "Delete")
    expect(page.get_by_role("radio", name="Oak <School>")).to_have_count(0)
    for pdf in ("own.pdf", download_cards(page)):
        assert (page_pixels(pdf) == (0x0F, 0x4C, 0x3E)).all(axis=2).any()
        assert "ABeeZee" in run_tool("pdffonts", str(pdf))


@pytest.mark.thorough
def test_an_uploaded_theme_with_a_picture_and_fonts_is_saved_whole(page, cli):
    Path("t.toml").write_text('[title]\nfont = "hand.ttf"\n[free]\nmotif = "art/dot.png"')
    Image.new("RGBA", (40, 40), "#ff00ff").save("dot.png")
    for family, name in {"lobster": "hand.ttf", "bungee": "cells.otf"}.items():
        shutil.copy(font_file(family), name)
    new_deck(page)
    unfold(page, "Logos")
    page.get_by_label("Your own theme: choose").set_input_files(["t.toml", "dot.png", "hand.ttf"])
    expect(page.locator("#command")).to_contain_text("t.toml")
    page.get_by_label("Your own font: choose").set_input_files("cells.otf")
    expect(page.locator("#command")).to_contain_text("cells.otf")
    unfold(page, "Colours and fonts")
    press(page, "Save as a theme")
    Path("alone").mkdir()
    file = shutil.move(downloaded(page, page.get_by_role("link", name="Download this theme")), "alone")
    cli("deck hex19 -n 1 -o a.pdf --theme", file)
    assert all(name in run_tool("pdffonts", "a.pdf") for name in ("Lobster", "Bungee"))
    assert (page_pixels("a.pdf")[..., 1] < 20)[page_pixels("a.pdf")[..., 0] > 240].any()


@pytest.mark.thorough
def test_a_theme_that_was_saved_still_opens(cli, tmp_path):
    shutil.copytree(STORED / "own-theme-1", tmp_path / "state")
    server = Server(tmp_path / "state")
    try:
        with httpx.Client(base_url=server.address, trust_env=False, timeout=60) as web:
            (theme,) = web.get("api/own-themes").json()["themes"]
            assert proof(web, theme=[theme["file"]])["title"] == "Wedding Bingo"
    finally:
        server.stop()


def test_a_look_names_no_file_of_this_computer(web, tmp_path):
    (tmp_path / "p.toml").write_text('accent = "red"')
    assert "not a colour" in proof(web, palette=f"{tmp_path}/a,../p.toml")["error"]
    assert "unknown font" in proof(web, font=str(font_file("lobster")))["error"]
    assert "unknown font" in proof(web, title_font=str(font_file("lobster")))["error"]
    assert web.post("api/own-themes", json={"name": " ", "look": {}}).json()["field"] == "own_theme"


@pytest.mark.thorough
def test_each_part_is_where_its_box_shows_on_ones_own_art(page):
    def share_of(part):
        art, box = page.locator("#art").bounding_box(), page.locator(f"#{part}-box").bounding_box()
        left, top = (box["x"] - art["x"]) / art["width"], (box["y"] - art["y"]) / art["height"]
        return left, top, left + box["width"] / art["width"], top + box["height"] / art["height"]

    Image.new("RGB", (1200, 1600), "#fde9d0").save("art.png")
    new_deck(page, "5 × 5 grid")
    page.locator("#paper").select_option("card")
    page.get_by_label("How many cards").fill("1")
    unfold(page, "Logos")
    page.get_by_label("Pattern to show").fill("line")
    unfold(page, "Your own art")
    page.get_by_label("Background: choose").set_input_files("art.png")
    expect(page.locator("#command")).to_contain_text("--board-area 10,22,90,88")
    page.get_by_role("checkbox", name="Print the game", exact=True).uncheck()
    expect(page.locator("#game-box")).to_be_hidden()
    page.get_by_role("checkbox", name="Print the title", exact=True).check()
    page.locator("#title").fill("Fair")
    expect(page.locator("#command")).to_contain_text("Fair")
    for key in ("ArrowDown", "Shift+ArrowLeft"):
        page.locator("#title-box").press(key)
    page.locator("#art").scroll_into_view_if_needed()
    number = page.locator("#serial-box").bounding_box()
    page.locator("#serial-box").hover()
    page.mouse.down()
    page.mouse.move(number["x"] + number["width"] / 2, page.locator("#art").bounding_box()["y"] + 10)
    page.mouse.up()
    expect(page.locator("#command")).to_contain_text(re.compile("10,5,89,19.*serial-area|serial-area.*10,5,89,19"))
    settled(page)
    boxes = {part: share_of(part) for part in ("board", "title", "serial")}
    assert boxes["serial"][3] < 0.06
    inspect(page, "boxes")
    pdf = download_cards(page)
    (width, height), words = page_size(pdf), page_words(pdf)
    for part, pattern in {"board": r"\d\d", "title": "Fair", "serial": r"No\.|Deck"}.items():
        middles = [((a + c) / 2 / width, (b + d) / 2 / height) for w, (a, b, c, d) in words if re.fullmatch(pattern, w)]
        left, top, right, bottom = boxes[part]
        assert middles
        assert all(left < x < right and top < y < bottom for x, y in middles), part
    page.get_by_role("checkbox", name="Print the number", exact=True).uncheck()
    expect(page.locator("#sheets img")).to_be_visible()
    expect(page.locator("#command")).to_contain_text("--serial-area none")
    press(page, "Remove art.png")
    expect(page.locator("#command")).not_to_contain_text("-area")


@pytest.mark.thorough(firefox=True)
def test_the_galleries_leave_the_browsers_connections_to_the_sheet(page):
    pictures, asked = re.compile("/api/((thumbnails|themes)/|packs/.*/picture)"), []
    page.route(pictures, lambda route: None)  # never answered
    page.on("request", lambda request: asked.append(request.url))
    begun = page.locator(".gallery img[src]")
    new_deck(page)
    expect(begun).to_have_count(2)
    page.get_by_label("How many cards").fill("7")
    expect(page.locator("#deck-summary")).to_contain_text("7 cards")
    expect(begun).to_have_count(2)
    first_proof = next(place for place, url in enumerate(asked) if url.endswith("/proof"))
    assert not any(map(pictures.search, asked[:first_proof]))
    page.goto("about:blank")


def test_no_thumbnail_is_begun_while_a_proof_is_drawn(monkeypatch):
    monkeypatch.setenv("CARDART_CACHE", "off")
    begun = threading.Event()
    monkeypatch.setattr(thumbnails, "theme_picture", lambda theme: begun.set() or Image.new("RGB", (1, 1)))
    with thumbnails.going_first():
        threading.Thread(target=thumbnails.theme_thumbnail, args=["plain"]).start()
        assert not begun.wait(0.5)
    assert begun.wait(30)


@pytest.mark.thorough(firefox=True)
def test_the_cards_number_is_ticked_until_it_is_left_off(page):
    new_deck(page)
    page.get_by_text("Logos, small print and your own files").click()
    number = page.get_by_role("checkbox", name="Card’s number")
    expect(number).to_be_checked()
    number.uncheck()
    expect(page.locator("#command")).to_contain_text("--no-serial")
    expect(number).not_to_be_checked()
