"""The library, in a real browser: exporting, deleting and importing."""

import re
from pathlib import Path

import pytest
from helpers.browsing import download_cards, downloaded, go_to, inspect, press, unfold
from helpers.libraries import zipped
from helpers.readers import csv_rows, look_alike, page_texts
from PIL import Image
from playwright.sync_api import expect


def entry(page, kind, name):
    return page.locator(f"#library-{kind} li", has_text=name)


def export_and_delete(page, kind, name):
    go_to(page, "Library")
    path = downloaded(page, entry(page, kind, name).get_by_role("link", name="Export"))
    entry(page, kind, name).get_by_role("button", name="Delete").click()
    press(page, "Delete it")
    expect(entry(page, kind, name)).to_have_count(0)
    return path


@pytest.mark.thorough(firefox=True)
def test_a_deck_a_design_and_a_game_go_out_and_come_back(page, server):
    Image.new("RGB", (40, 40), "lime").save("logo.png")
    page.goto("#design/new")
    press(page, "Small hexagons")
    page.get_by_label("Design’s name").fill("My comb")
    press(page, "Make a deck of it")
    page.get_by_label("Title", exact=True).fill("Harvest supper")
    unfold(page, "Logos")
    page.get_by_label("Logos: choose").set_input_files("logo.png")
    page.get_by_label("How many cards").fill("4")
    first = download_cards(page).read_bytes()
    press(page, "Call this deck")
    page.locator("#draw").click()
    expect(page.locator(".tally")).to_contain_text("Call 1 of")
    go_to(page, "Library")
    expect(entry(page, "decks", "Harvest supper")).to_contain_text("Cards 1-4 downloaded")
    inspect(page, "library")
    names = {"decks": "Harvest supper", "designs": "My comb", "games": "Harvest supper"}
    zips = {kind: export_and_delete(page, kind, name) for kind, name in names.items()}
    for path in (server.state / "files").iterdir():
        path.unlink()

    page.get_by_label("Import").set_input_files(zips["games"])
    expect(page.locator(".tally")).to_contain_text("Call 1 of")
    go_to(page, "Library")
    page.get_by_label("Import").set_input_files(zips["designs"])
    expect(page.get_by_label("Design’s name")).to_have_value("My comb")
    go_to(page, "Library")
    page.get_by_label("Import").set_input_files(zips["decks"])
    press(page, "Print some again")
    assert downloaded(page, page.get_by_role("button", name="Download these")).read_bytes() == first


@pytest.mark.thorough
def test_a_record_from_the_command_line_is_topped_up_in_its_own_look(page, cli):
    Image.new("RGB", (40, 40), "lime").save("logo.png")
    deck = "deck us75 --seed 3 --theme winter --logo logo.png --language de --footer Hall --paper a4"
    cli(f"{deck} -n 8 -o old.pdf")
    cli(f"{deck} --start 9 -n 4 -o wanted.pdf")
    page.goto("#library")
    page.get_by_label("Import").set_input_files("old.json")
    expect(page.get_by_role("radio", name="Winter")).to_be_checked()
    expect(page.locator("#layouts")).to_be_hidden()
    press(page, "Add more cards")
    page.get_by_label("How many more cards").fill("4")
    more = downloaded(page, page.get_by_role("button", name="Download these"))
    assert page_texts(more) == page_texts("wanted.pdf")
    assert look_alike(more, "wanted.pdf")
    assert csv_rows(downloaded(page, page.locator("#downloads").get_by_role("link", name="CSV"))) == csv_rows(
        "wanted.csv"
    )
    inspect(page, "record")


@pytest.mark.thorough
def test_what_is_not_an_export_gets_a_message(page):
    Path("cut.zip").write_bytes(b"PK\3\4 and no more")
    Path("cards.pdf").write_bytes(b"%PDF-1.4")
    Path("other.zip").write_bytes(zipped({"../item.txt": "hello"}))
    page.goto("#library")
    for name, said in (("cut.zip", "damaged"), ("cards.pdf", "beside its PDF"), ("other.zip", "holds no deck")):
        page.get_by_label("Import").set_input_files(name)
        expect(page.locator("#library-error")).to_contain_text(re.compile(f"^{name}: .*{said}"))


def choose(page, *files):
    page.goto("#library")
    page.get_by_label("Import").set_input_files(files)


@pytest.mark.thorough
def test_a_deck_that_comes_back_is_merged_and_its_game_knows_the_new_cards(page, cli):
    for name, names in (("first", "Ann\nBo"), ("more", "Ann\nBo\nCy"), ("shifted", "Zed\nAnn\nBo")):
        Path("names.txt").write_text(names)
        cli(f"deck us75 --seed 12 --title Twins --names names.txt -o {name}.pdf")
    choose(page, "first.json")
    press(page, "Call this deck")
    page.locator("#draw").click()
    expect(page.locator(".tally")).to_contain_text("Call 1 of")
    go_to(page, "Library")
    game = downloaded(page, entry(page, "games", "Twins").get_by_role("link", name="Export"))
    Path("cut.zip").write_bytes(b"PK\3\4")
    choose(page, "cut.zip", "more.json", game, "shifted.json")
    results = page.locator("#library-results > li")
    expect(results).to_contain_text(["cut.zip: the zip", "now has cards 1-3", "every call", "the owner changes"])
    for kind in ("decks", "games"):
        expect(entry(page, kind, "Twins")).to_have_count(1)
    inspect(page, "imported")
    press(page, "Use the file’s version")
    press(page, "Use the file’s")
    expect(page.get_by_role("link", name="Open shifted.json")).to_be_focused()
    go_to(page, "Call a game")
    page.get_by_label("Open a deck’s record").set_input_files("more.json")
    expect(page.locator("#game-notice")).to_contain_text("the owner changes, from 'Zed' to 'Ann'")
    inspect(page, "desk-told")
    page.get_by_label("Card that claims").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("dialog[open]")).to_contain_text("No. 3 (Cy)")


@pytest.mark.thorough
def test_an_event_file_opens_in_the_form(page, cli):
    examples = Path(__file__).parents[2] / "examples"
    choose(page, examples / "music/evening.toml")
    expect(page.locator("#library-error")).to_contain_text("needs opera.csv and concert.csv")
    text = (examples / "fundraiser/evening.toml").read_text("utf-8")
    Path("fair.toml").write_text(text.replace("players = 120", "players = 4"), "utf-8")
    choose(page, "fair.toml")
    expect(page.get_by_label("Pattern of game 4", exact=True)).to_have_value("snowman")
    expect(page.get_by_label("Prize of game 4")).to_have_value("A sledge")
    cli("event fair.toml -o wanted")
    expect(page.locator("#deck-summary")).to_contain_text("4 books")
    expect(page.get_by_label("Price", exact=True)).to_have_value("$10")
    expect(page.get_by_label("Covers", exact=True)).to_be_checked()
    page.get_by_label("Prize of game 4").scroll_into_view_if_needed()
    inspect(page, "event")
    assert download_cards(page).read_bytes() == Path("wanted/cards.pdf").read_bytes()


@pytest.mark.thorough
def test_a_deck_can_be_printed_after_its_faulty_design_is_deleted(page):
    page.goto("#design/new")
    press(page, "Small hexagons")
    page.get_by_label("Design’s name").fill("Doomed")
    press(page, "Make a deck of it")
    page.get_by_label("Title", exact=True).fill("Orphan")
    page.get_by_label("How many cards").fill("2")
    expect(page.locator("#deck-summary")).to_contain_text("2 cards")
    go_to(page, "Design a card")
    page.get_by_role("radio", name="Paint zones").check()
    page.get_by_role("button", name=re.compile("^Cell 1,")).click()
    expect(page.locator("#design-error")).not_to_be_empty()
    go_to(page, "Library")
    entry(page, "designs", "Doomed").get_by_role("button", name="Delete").click()
    press(page, "Delete it")
    expect(page.locator("#library-results")).to_contain_text("from before the fault stays with “Orphan”")
    inspect(page, "design-deleted")
    entry(page, "decks", "Orphan").get_by_role("link", name="Orphan", exact=True).click()
    assert "Orphan" in page_texts(download_cards(page))[0]


@pytest.mark.thorough
@pytest.mark.parametrize(("view", "label"), [("deck", "Title"), ("design", "Design’s name")], ids=["deck", "design"])
def test_the_library_shows_what_was_changed_a_moment_before(page, view, label):
    held = []
    page.route("**/proof", lambda route: held.append(route))
    page.goto(f"#{view}/new")
    if view == "design":
        press(page, "Small hexagons")
    page.get_by_label(label, exact=True).fill("Last minute")
    go_to(page, "Library")
    page.wait_for_timeout(500)  # time enough to list it without its proof
    page.route("**/proof", lambda route: route.continue_())
    for route in held:
        route.continue_()
    expect(entry(page, f"{view}s", "Last minute").first.locator("img")).to_be_visible()


@pytest.mark.thorough
def test_a_double_click_does_a_thing_once_and_the_focus_outlives_a_deletion(page, web):
    for item in web.get("api/library").json()["designs"]:
        web.post(f"api/library/designs/{item['id']}/delete", json={})
    for name in ("One", "Two"):
        web.post("api/designs", json={"layout": "grid3", "name": name})
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    page.goto("#library")
    with page.expect_download():
        page.get_by_role("link", name="Export One").dblclick()
    for name, focused in (("Two", "One"), ("One", "Start a new design")):
        page.get_by_role("button", name=f"Delete {name}").dblclick()
        page.get_by_role("button", name="Delete it").dblclick()
        expect(page.get_by_role("link", name=focused, exact=True)).to_be_focused()
        expect(page.locator("dialog[open]")).to_have_count(0)
    assert len(downloads) == 1
    decks = len(web.get("api/library").json()["decks"])
    page.get_by_role("link", name="Start a new deck").dblclick()
    expect(page.locator("#deck-summary")).to_contain_text("100 cards")
    assert len(web.get("api/library").json()["decks"]) == decks + 1
