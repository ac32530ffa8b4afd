"""Packs on the page."""

import re
import shlex
import time
import zipfile
from io import BytesIO
from pathlib import Path

import pypdfium2
import pytest
from helpers.browsing import download_cards, go_to, inspect, press, settled, unfold
from helpers.readers import csv_rows, page_texts
from playwright.sync_api import expect


def bookmarks(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [mark.get_title() for mark in pdf.get_toc()]


def downloaded_zip(web, work, **wanted):
    deck = web.post("api/decks", json={"work": work}).json()
    answer = web.post(f"api/decks/{deck['id']}/downloads", json={"work": deck["work"], "pack": True, **wanted}).json()
    while not (status := web.get(f"api/exports/{answer['export']}").json())["files"]:
        assert not status["failure"]
        time.sleep(0.05)
    zipfile.ZipFile(BytesIO(web.get(f"api/exports/{answer['export']}/zip").content)).extractall()
    return web.get(f"api/decks/{deck['id']}").json(), status["files"]["pdf"]


@pytest.mark.sweep(every=6)
@pytest.mark.parametrize("name", ["addition", "meeting", "clock-hours", "capital-and-small-letters", "road-trip"])
def test_the_form_deals_a_pack_as_the_command_does(cli, web, name):
    work = web.post(f"api/packs/{name}", json={"language": "de"}).json()["work"]
    deck = web.post("api/decks", json={"work": work | {"language": "de", "seed": "1"}}).json()
    view = web.post(f"api/decks/{deck['id']}/proof", json={"work": deck["work"]}).json()
    assert "30 cards" in view["summary"]
    cli(f"pack {name} --language de --seed 1 --pages cards -n 1 -o a.pdf")
    shown = [cell.upper() for row in view["cards"][0]["rows"] for cell in row]
    assert shown == [cell.upper().removeprefix("'") for cell in csv_rows("a.csv")[0][1:]]


def test_the_zips_command_writes_the_same_pack(cli, web):
    deck, pdf = downloaded_zip(web, {"layout": "grid3", "count": "2"}, pages=["rules", "cards"])
    assert bookmarks(pdf) == ["How to play", "Cards"] and deck["cards"] == "1-2"
    cli("", *shlex.split(Path("command.txt").read_text())[1:], "-o", "again.pdf")
    assert Path("again.pdf").read_bytes() == Path(pdf).read_bytes()


def test_pages_without_cards_hand_none_out(cli, web):
    deck, pdf = downloaded_zip(web, {"layout": "grid3", "count": "2"}, pages=["markers"])
    assert bookmarks(pdf) == ["Markers"] and not deck["cards"]


def test_only_shipped_packs_are_opened(cli, web):
    Path("mine.toml").write_text('entries = ["a"]')
    assert "unknown pack" in web.post("api/packs/mine.toml", json={}).json()["error"]
    assert web.get("api/packs/mine.toml/picture").status_code == 400


@pytest.mark.thorough
def test_a_newcomer_has_a_pack_in_two_clicks_and_then_makes_it_their_own(page):
    page.goto("#deck/new")
    autumn = page.get_by_role("button", name="Autumn pack")
    expect(autumn).to_be_in_viewport()
    settled(page)
    inspect(page, "packs-first")
    autumn.click()
    pdf = download_cards(page)
    assert bookmarks(pdf) == ["Cover", "How to play", "Cards", "Calling cards", "Call sheet", "Markers"]
    assert pdf.name.startswith("Autumn-Bingo-")
    assert len(set(re.findall(r"No\. \d+", " ".join(page_texts(pdf))))) == 30
    expect(page.locator("#downloads")).to_contain_text("Cards 1-30 as a pack")
    expect(page.locator("#pack-pages img[src]")).to_have_count(6)
    inspect(page, "packs-downloaded")

    for name in ("Cover", "How to play", "Cards", "Call sheet", "Markers", "Calling cards"):
        page.get_by_role("checkbox", name=name, exact=True).click()
    assert bookmarks(download_cards(page)) == ["Calling cards"]  # the last box stays ticked
    press(page, "Call this deck")
    expect(page.locator("#call")).to_contain_text("Autumn")

    go_to(page, "Make a deck")
    press(page, "Classroom")
    page.get_by_role("button", name="Pets pack").click()
    expect(page.locator("#deck-notice")).to_contain_text("stays in your library")
    unfold(page, "Language and wording")
    page.locator("#language").select_option("es")
    expect(page.locator("#title")).to_have_value(re.compile("mascotas", re.IGNORECASE))
    expect(page.locator("#sheet-text")).to_contain_text("perro")
    page.locator("#count").fill("4")
    page.reload()
    assert bookmarks(download_cards(page))[0] == "Portada"

    unfold(page, "Words in place of numbers")
    page.locator("#words").fill("\n".join(f"word{n}" for n in range(30)))
    expect(page.locator("#sheet-text")).to_contain_text("word1")
