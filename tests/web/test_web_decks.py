"""Make a deck, in a real browser."""

import base64
import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from helpers.browsing import SCREENS, download_cards, downloaded, inspect, new_deck, press, settled, unfold
from helpers.readers import csv_rows, look_alike, page_texts
from PIL import Image
from playwright.sync_api import expect

from cardart._text.font_files import font_file

ANIMALS = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "<b>ibis</b>", "jay", "koi", "lynx"]


def serials_in(pdf):
    return [int(number) for text in page_texts(pdf) for number in re.findall(r"No\. (\d+)", text)]


def run_the_zips_command(page, cli, monkeypatch, *more):
    """In a folder that holds nothing but the zip's files."""
    with zipfile.ZipFile(
        downloaded(page, page.locator("#downloads").get_by_role("link", name="All in one zip"))
    ) as files:
        files.extractall("unpacked")
    monkeypatch.chdir("unpacked")
    command = Path("command.txt").read_text("utf-8").strip()
    cli(command.removeprefix("cardart "), *more)
    monkeypatch.chdir("..")
    return command


def test_two_clicks_give_the_pdf_that_the_shown_command_gives(page, cli):
    new_deck(page, "American 75-ball")
    page.get_by_role("radio", name="Fairground").check()
    page.get_by_label("Title", exact=True).fill("Summer Fair")
    expect(page.locator("#command")).to_contain_text("Summer Fair")
    inspect(page, "deck")
    pdf = download_cards(page)
    cli(page.locator("#command").text_content().removeprefix("cardart "), "-o", "same.pdf")
    assert pdf.read_bytes() == Path("same.pdf").read_bytes()
    page.get_by_text("These cards as text").click()
    expect(page.locator("#sheet-text li").first).to_have_text(", ".join(csv_rows("same.csv")[0][1:6]))
    press(page, "Call this deck")
    expect(page.locator(".called [role=listitem]")).to_have_count(75)


@pytest.mark.thorough(firefox=True)
def test_a_printed_deck_is_topped_up_or_reprinted_and_never_repeated_unasked(page, server, cli, monkeypatch):
    new_deck(page, "Small hexagons")
    page.get_by_label("How many").first.fill("200")
    first = download_cards(page)
    assert serials_in(first) == list(range(1, 201))
    page.get_by_label("How many cards").fill("50")
    press(page, "Download")
    expect(page.get_by_role("dialog")).to_contain_text("Cards 1-200 have been downloaded already")
    inspect(page, "which-cards")
    assert serials_in(downloaded(page, page.get_by_role("button", name="Download these"))) == list(range(201, 251))

    server.stop(abruptly=True)
    server.start()
    page.reload()
    expect(page.locator("#printed-heading")).to_contain_text("cards 1-250")
    page.get_by_text("Earlier downloads").click()
    assert (
        downloaded(page, page.locator("#earlier").get_by_role("link", name="PDF").last).read_bytes()
        == first.read_bytes()
    )
    press(page, "Print some again")
    page.get_by_label("Which cards").fill("250-251")
    press(page, "Download these")
    expect(page.locator("#which-error")).to_have_text("Only cards 1-250 have been printed.")
    page.get_by_label("Which cards").fill("37-38")
    again = downloaded(page, page.get_by_role("button", name="Download these"))
    assert serials_in(again) == [37, 38]
    inspect(page, "printed")
    run_the_zips_command(page, cli, monkeypatch, "-o", "same.pdf")
    assert page_texts("unpacked/same.pdf") == page_texts(again)
    record = downloaded(page, page.locator("#downloads").get_by_role("link", name="Record"))
    assert json.loads(record.read_text())["serials"] == [[1, 250]]


@pytest.mark.thorough
def test_old_links_do_not_pass_for_another_look_or_other_cards(page):
    new_deck(page, "Small hexagons")
    page.get_by_label("How many cards").fill("4")
    download_cards(page)
    code = page.locator("#deck-summary").inner_text()[5:10]
    current = page.locator("#downloads").get_by_role("link", name="PDF")
    page.get_by_label("Title", exact=True).fill("Another look")
    expect(current).to_have_count(0)
    expect(page.locator("#earlier")).to_contain_text("before your latest changes")
    press(page, "Undo my changes since the last download")
    expect(current).to_have_count(1)
    page.get_by_role("radio", name="American 75-ball").check()
    press(page, "Go on as a new deck")
    expect(page.locator("#deck-notice")).to_contain_text(f"Deck {code} stays in your library")
    expect(page.locator("#printed")).to_be_hidden()
    page.get_by_role("radio", name="Small hexagons").check()
    expect(page.locator("#command")).to_contain_text("hex19")
    expect(page.locator("#deck-summary")).not_to_contain_text(code)
    page.go_back()
    expect(page.locator("#deck-summary")).to_contain_text(code)
    expect(current).to_have_count(1)


@pytest.mark.thorough
def test_a_seed_that_was_printed_from_another_deck_is_known(page):
    for attempt in range(2):
        new_deck(page, "Small hexagons")
        unfold(page, "More options")
        page.get_by_label("Seed").fill("same again")
        download_cards(page) if attempt == 0 else press(page, "Download")
    expect(page.get_by_role("dialog")).to_contain_text("from No. 101 on")


@pytest.mark.thorough(firefox=True)
def test_a_reload_or_a_stopped_server_loses_no_work(page, server):
    new_deck(page, "3 × 3 grid")
    unfold(page, "Words in place")
    page.get_by_label("Type or paste").fill("\n".join(ANIMALS))
    expect(page.locator("#sheet-text")).to_contain_text("ibis")
    summary = page.locator("#deck-summary").inner_text()
    server.stop(abruptly=True)
    page.get_by_label("Title", exact=True).fill("<script>alert(1)</script> & co")
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    page.goto("about:blank")
    server.start()
    page.goto("")
    expect(page.locator("#deck-summary")).to_have_text(summary)
    expect(page.get_by_label("Type or paste")).to_have_value("\n".join(ANIMALS))
    assert "<script>alert(1)</script> & co" in page_texts(download_cards(page))[0]


@pytest.mark.thorough
def test_two_windows_on_one_deck_keep_both_their_work(page):
    new_deck(page)
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#deck-summary")).to_contain_text("100 cards")
    for window, title in ((page, "First"), (other, "Second")):
        window.get_by_label("Title", exact=True).fill(title)
        expect(window.locator("#saving")).to_have_text("Saved in your library")
    expect(other.locator("#deck-notice")).to_contain_text("saved as a copy")
    for window, title in ((page, "First"), (other, "Second")):
        window.reload()
        expect(window.get_by_label("Title", exact=True)).to_have_value(title)


@pytest.mark.thorough
def test_one_click_answers_a_question_about_a_list_or_the_names(page):
    Path("three.csv").write_text("".join(f"{word} - 2011 Remaster,b{word},c{word}\n" for word in ANIMALS))
    Path("class.rtf").write_text("{\\rtf1 Oak/Lee/Ann\\par Elm/Wu/Bo}")
    new_deck(page, "3 × 3 grid")
    unfold(page, "Words in place")
    page.get_by_label("Upload a list").set_input_files("three.csv")
    question = page.get_by_role("group", name="Which column goes on the cards?")
    question.scroll_into_view_if_needed()
    inspect(page, "question")
    question.get_by_role("button", name="A: ").click()
    expect(page.locator("#deck-notes")).to_contain_text("the first entry is 'ant'")
    page.get_by_label("Tidy songs’ titles").uncheck()
    expect(page.locator("#deck-notes")).to_contain_text("the first entry is 'ant - 2011 Remaster'")
    unfold(page, "Players’ names")
    page.get_by_label("Upload a class list").set_input_files("class.rtf")
    page.locator("#names-reading").get_by_label("Separator").fill("/")
    page.keyboard.press("Tab")
    page.get_by_role("button", name="C: Ann, Bo").click()
    expect(page.locator("#names")).to_have_value("Ann\nBo")
    page.locator("#names-table").get_by_label("Column B").select_option("Surnames")
    expect(page.locator("#names")).to_have_value("Ann Lee\nBo Wu")
    inspect(page, "names")


@pytest.mark.thorough
@pytest.mark.parametrize("meanwhile", ["read again", "typed"])
def test_a_late_reading_of_the_names_does_not_undo_what_came_after(page, meanwhile):
    Path("class.txt").write_text("Oak/Lee/Ann\nElm/Wu/Bo")
    held = []
    new_deck(page)
    unfold(page, "Players’ names")
    page.route("**/lists", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/lists"):
        page.get_by_label("Upload a class list").set_input_files("class.txt")
    if meanwhile == "typed":
        page.locator("#names").fill("Ann\nBo")
    else:
        page.locator("#names-reading").get_by_label("Separator").fill("/")
        page.keyboard.press("Tab")
        press(page, "C: Ann, Bo…")
    expect(page.locator("#names")).to_have_value("Ann\nBo")
    held[0].continue_()
    download_cards(page)  # which waits for the upload's reading
    expect(page.locator("#names")).to_have_value("Ann\nBo")


@pytest.mark.thorough(firefox=True)
def test_a_list_is_a_table_to_point_at_and_a_correction_is_taken(page):
    rows = "".join(f"{n},q{n},word{n},{word}\n" for n, word in enumerate(ANIMALS))
    Path("quiz.csv").write_text(rows.replace("lynx", "linx"))
    new_deck(page, "3 × 3 grid")
    unfold(page, "Words in place")
    picker = page.get_by_label("Upload a list")
    picker.set_input_files("quiz.csv")
    expect(page.locator("#words-table tbody tr")).to_have_count(12)
    page.get_by_label("Column D").select_option("On the cards")
    expect(page.locator("#words-table td.word").last).to_have_text("linx")
    page.get_by_label("Column B").select_option("Clues")
    page.get_by_label("First row is a heading").check()
    expect(page.locator("#deck-notes")).to_contain_text("the first entry is 'bee', with the clue 'q1'")
    page.locator("#words-table").scroll_into_view_if_needed()
    inspect(page, "list")
    Path("quiz.csv").write_text(rows)
    picker.set_input_files("quiz.csv")
    expect(page.locator("#words-table td.word").last).to_have_text("lynx")
    expect(page.locator("#sheet-text")).to_contain_text("lynx")
    Path("other.txt").write_text("\n".join(f"other {word}" for word in ANIMALS))
    picker.set_input_files("other.txt")
    expect(page.locator("#deck-notes")).to_contain_text("the first entry is 'other ant'")
    expect(page.locator("#command")).not_to_contain_text(re.compile("column|clues|header"))


@pytest.mark.thorough
def test_a_list_keeps_its_case_and_mixes_its_categories(page):
    new_deck(page, "3 × 3 grid")
    unfold(page, "Words in place")
    rows = [f"{letter}\t{'capital' if letter.isupper() else 'small'}" for letter in "AaBbDdEeGghq"]
    page.get_by_label("Type or paste a list").fill("\n".join(["Word\tKind", *rows]))
    page.get_by_label("Keep A and a apart").check()
    page.get_by_label("Column B").select_option("Categories to mix")
    expect(page.locator("#deck-notes")).to_contain_text("3 or 4 from 'capital' and 5 or 6 from 'small'")
    expect(page.locator("#command")).to_contain_text(re.compile("(?=.*--keep-case)(?=.*--mix B)"))
    expect(page.get_by_label("Column B")).to_have_value("category")
    inspect(page, "mix")


@pytest.mark.thorough(firefox=True)
def test_messages_stand_by_their_field_and_in_view(page):
    page.set_viewport_size(SCREENS["tablet"])
    new_deck(page, "5 × 5 grid")
    unfold(page, "Words in place")
    page.get_by_label("Type or paste").fill("\n".join(ANIMALS))
    expect(page.locator("[data-field~=words] .error")).to_contain_text("12 entries, but grid5 needs at least 24")
    expect(page.locator("#deck-error")).to_be_in_viewport()
    expect(page.locator("#deck-summary")).not_to_contain_text("Deck")
    inspect(page, "problem")
    page.get_by_label("Type or paste").fill("")
    unfold(page, "For a print shop")
    page.get_by_label("Bleed").fill("3")
    expect(page.locator("[data-field=bleed] .error")).to_contain_text("3mm")
    page.get_by_label("Title", exact=True).click()
    press(page, "Download")
    expect(page.get_by_label("Bleed")).to_be_focused()
    expect(page.locator("#field-error")).to_be_in_viewport()


@pytest.mark.thorough
def test_a_layout_file_of_ones_own_is_dealt(page):
    Path("mine.toml").write_text(
        'title = "Honeycomb"\ntiling = "hexagonal"\noutline = { shape = "rows", rows = [2, 3, 2] }'
    )
    new_deck(page)
    press(page, "Yours")
    inspect(page, "own-layouts")
    page.locator("#layouts").get_by_label("Open a layout file").set_input_files("mine.toml")
    expect(page.get_by_role("radio", name="mine.toml")).to_be_checked()
    assert "Honeycomb" in page_texts(download_cards(page))[0]


@pytest.mark.thorough
def test_counts_as_people_write_them_and_enter_downloads_nothing(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    new_deck(page)
    for typed, shown in (("1,000", "1,000 cards"), ("2.000", "2,000 cards")):
        page.get_by_label("How many cards").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#deck-summary")).to_contain_text(shown)
    page.get_by_role("radio", name="British 90-ball").check()
    page.get_by_label("How many strips").fill("25")
    page.keyboard.press("Enter")
    expect(page.locator("#deck-summary")).to_contain_text("25 strips (150 tickets)")
    assert not any("/downloads" in url and "/api/" in url for url in asked)


@pytest.mark.thorough
@pytest.mark.parametrize("clue", ["a 🐝 buzzes", "a \U000f0041 here", "long " * 99], ids=["emoji", "no font", "long"])
def test_what_the_preview_accepts_downloads(page, clue):
    new_deck(page, "3 × 3 grid")
    unfold(page, "Words in place")
    page.get_by_label("Type or paste").fill("Answer,Clue\n" + "".join(f"{word},{clue}{word}\n" for word in ANIMALS))
    expect(page.locator("#words-table")).to_be_visible()
    settled(page)
    if page.locator("#deck-error").is_visible():
        expect(page.locator("[data-field~=words] .error")).to_be_visible()
        assert "🐝" not in clue or not shutil.which("fc-list")
    else:
        assert "ant" in "".join(page_texts(download_cards(page)))


def drop(page, target, paths):
    files = [[Path(path).name, base64.b64encode(Path(path).read_bytes()).decode()] for path in paths]
    script = """(target, files) => {
        const dataTransfer = new DataTransfer();
        const bytes = (data) => Uint8Array.from(atob(data), (letter) => letter.charCodeAt());
        for (const [name, data] of files) dataTransfer.items.add(new File([bytes(data)], name));
        target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    page.locator(target).evaluate(script, files)


@pytest.mark.thorough
def test_a_class_set_of_dropped_pictures_with_names_and_a_late_pupil(page, cli, monkeypatch):
    for n, word in enumerate(ANIMALS[:8] + ANIMALS[9:]):
        Image.new("RGB", (60, 60), (23 * n, 160, 250 - 20 * n)).save(f"{word}.png")
    Path("class.csv").write_text('Student,Class\n"Lee, Ann",3B\n"Ito, Bo",3B\n')
    shutil.copy(font_file("lobster"), "-my font.ttf")
    new_deck(page, "3 × 3 grid")
    unfold(page, "Pictures in place")
    drop(page, "#picture-drop", sorted(Path().glob("*.png")))
    press(page, "Remove lynx.png")
    page.get_by_label("Captions").check()
    unfold(page, "Players’ names")
    page.get_by_label("Upload a class list").set_input_files("class.csv")
    unfold(page, "Logos")
    page.get_by_label("Your own font: choose a file", exact=True).set_input_files("-my font.ttf")
    page.get_by_label("Logos: choose").set_input_files(["ant.png", "bee.png"])
    expect(page.locator("#command")).to_contain_text("--logo bee.png")
    page.reload()
    expect(page.locator("#pictures li")).to_have_count(10)
    expect(page.locator("#deck-summary")).to_contain_text("2 cards")
    unfold(page, "Pictures in place")
    unfold(page, "Players’ names")
    page.locator("#picture-drop").evaluate("(place) => place.scrollIntoView()")
    inspect(page, "pictures")
    pdf = download_cards(page)
    assert "Lee, Ann" in page_texts(pdf)[0]
    shown = page.locator("#command").text_content()
    assert run_the_zips_command(page, cli, monkeypatch, "-o", "same.pdf") == shown
    assert page_texts("unpacked/same.pdf") == page_texts(pdf)
    assert look_alike("unpacked/same.pdf", pdf)
    page.get_by_label("Names, one to a line").fill("Lee, Ann\nIto, Bo\nCy Late")
    press(page, "Add more cards")
    (text,) = page_texts(downloaded(page, page.get_by_role("button", name="Download these")))
    assert ("Cy Late" in text, "Ann" in text, re.findall(r"No\. (\d+)", text)) == (True, False, ["3"])


@pytest.mark.thorough
def test_a_folder_of_folders_fills_the_columns(page, tmp_path):
    for n in range(9):
        (tmp_path / f"art/set {n // 3}").mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (20, 20), (25 * n, 0, 99)).save(tmp_path / f"art/set {n // 3}/{n}.png")
    new_deck(page, "3 × 3 grid")
    unfold(page, "Pictures in place")
    page.get_by_label("Choose a folder").set_input_files(tmp_path / "art")
    expect(page.locator("#deck-error")).to_contain_text("only the folders")
    unfold(page, "More options")
    page.get_by_label("Columns tied").check()
    expect(page.locator("#deck-notes")).to_contain_text("set 2: 3 pictures")


@pytest.mark.thorough
def test_the_board_is_dragged_into_place_on_a_background(page):
    Image.linear_gradient("L").resize((900, 1200)).convert("RGB").point(lambda v: 140 + v // 3).save("art.png")
    new_deck(page, "Small hexagons")
    unfold(page, "Your own art")
    page.get_by_label("Background: choose").set_input_files("art.png")
    expect(page.locator("#command")).to_contain_text("--background art.png")
    page.locator("#art").scroll_into_view_if_needed()
    art = page.locator("#art").bounding_box()
    for start, end in (((90, 88), (70, 68)), ((40, 40), (50, 50))):
        for (x, y), action in ((start, page.mouse.down), (end, page.mouse.up)):
            page.mouse.move(art["x"] + art["width"] * x / 100, art["y"] + art["height"] * y / 100)
            action()
    expect(page.locator("#command")).to_contain_text("--board-area 20,32,80,78")
    page.locator("#board-box").press("ArrowLeft")
    expect(page.get_by_label("Board’s area")).to_have_value("19,32,79,78")
    inspect(page, "background")
    press(page, "Remove art.png")
    expect(page.locator("#command")).not_to_contain_text(re.compile("background|board-area"))


@pytest.mark.thorough
def test_an_evening_is_planned_printed_and_called(page, cli, monkeypatch):
    new_deck(page, "American 75-ball")
    page.get_by_label("How many cards").fill("12")
    unfold(page, "Books and an evening")
    page.get_by_role("textbox", name="Minutes").fill("25")
    page.get_by_label("Games", exact=True).fill("3")
    press(page, "Plan the evening")
    expect(page.locator("#plan tr")).to_have_count(4)
    page.get_by_label("Pattern of game 1", exact=True).select_option("Four corners")
    page.get_by_label("Prize of game 1", exact=True).fill("Box of chocolates")
    expect(page.locator("#deck-summary")).to_contain_text("12 books (36 cards)")
    page.locator("#games").evaluate("(place) => place.scrollIntoView()")
    inspect(page, "evening")
    pdf = download_cards(page)
    assert "Box of chocolates" in page_texts(downloaded(page, page.get_by_role("link", name="Programme")))[0]
    assert run_the_zips_command(page, cli, monkeypatch, "-o", "again") == "cardart event evening.toml"
    assert page_texts("unpacked/again/cards.pdf") == page_texts(pdf)
    press(page, "Call this deck")
    expect(page.locator(".which-game")).to_have_text("Game 1 of 3")
    expect(page.locator(".prizes")).to_contain_text("Box of chocolates")


@pytest.mark.thorough
def test_the_same_cards_go_to_phones(page):
    new_deck(page, "Small hexagons")
    page.get_by_label("How many cards").fill("3")
    unfold(page, "Sheets and backs")
    page.get_by_label("Rules on the backs").check()
    expect(page.locator("#sheets img")).to_have_count(2)
    assert len(page_texts(downloaded(page, page.locator("#nudge-test")))) == 2
    download_cards(page)
    page.get_by_label("What to download").select_option("Cards for phones")
    press(page, "Download")
    with zipfile.ZipFile(downloaded(page, page.get_by_role("button", name="Download these"))) as files:
        assert files.namelist() == [f"card-000000{serial}.html" for serial in (1, 2, 3)]


@pytest.mark.thorough
def test_every_option_of_the_command_line_has_its_place(page, web):
    new_deck(page)
    for summary in page.locator("#deck-form > details > summary").all():
        summary.click()
    places = page.locator("[data-field]").evaluate_all("(all) => all.flatMap((each) => each.dataset.field.split(' '))")
    assert {each["name"] for each in web.get("api/choices").json()["options"]} - set(places) <= {"format"}
    hints = page.locator("#deck-form .hint").all_text_contents()
    assert [hint for hint in hints if re.search(r"repeat|cardart|--|\[", hint)] == []
    page.locator("#more-options").scroll_into_view_if_needed()
    inspect(page, "options")


@pytest.mark.thorough
def test_a_packs_pictures_are_chosen_by_name(page):
    new_deck(page, "3 × 3 grid")
    unfold(page, "Pictures in place")
    page.get_by_label("A pack’s pictures").select_option(label="Pets")
    page.get_by_label("Captions").check()
    expect(page.locator("#command")).to_contain_text("--pictures pets")
    expect(page.locator("#command")).to_contain_text("--captions")
    settled(page)
    inspect(page, "pack-pictures")
    assert "hamster" in "".join(page_texts(download_cards(page)))
