"""Design a card, in a real browser."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from helpers.browsing import download_cards, downloaded, go_to, inspect, press
from helpers.readers import csv_rows
from helpers.voronoi import raw_voronoi
from playwright.sync_api import expect

import cardart


def cell(page, number):
    return page.get_by_role("button", name=re.compile(f"^Cell {number},"))


def middle_of(control):
    while not (box := control.bounding_box()) or not box["width"]:  # it was drawn again just then
        pass
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def start_from(page, layout):
    page.goto("#design/new")
    page.locator("#start-layouts").get_by_role("button", name=layout, exact=True).last.click()
    expect(cell(page, 1)).to_be_visible()


def open_file(page, path):
    page.goto("about:blank")  # Firefox's driver takes a saved file for a page that is still loading
    page.goto("#design/new")
    page.get_by_label("Open a layout file or a drawing").set_input_files(path)
    expect(cell(page, 1)).to_be_visible()


def use(page, tool):
    page.get_by_role("radio", name=tool).check()


def saved_file(page):
    return downloaded(page, page.locator("#save-layout"))


@pytest.mark.thorough(firefox=True)
def test_a_named_pattern_and_a_hole_come_back_from_the_file(page, cli):
    start_from(page, "Hexagons")
    page.get_by_label("Design’s name").fill("Bee house")
    use(page, "Make holes")
    cell(page, 19).click()
    page.locator("#auto-zone [name=zones]").fill("4")
    expect(page.locator("#auto-zone [name=free]")).to_have_value("0")
    press(page, "Zone automatically")
    expect(page.locator("#facts")).to_contain_text("4 of 9")
    use(page, "Draw a pattern")
    cell(page, 1).focus()
    for key in ("Enter", "ArrowRight", "Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#placement-count")).to_have_text("It can win in 60 places.")
    page.get_by_label("Pattern’s name").fill("Short stick")
    expect(page.get_by_label("Usual pattern")).to_have_value("5-straight")
    page.get_by_label("Usual pattern").select_option("Short stick")
    expect(page.locator("#facts")).to_contain_text("Short stick: ")
    press(page, "Show next")
    press(page, "Show next")
    inspect(page, "design")
    path = saved_file(page)
    facts = json.loads(cli(f"preview {path} --json").stdout)
    assert (path.name, len(facts["holes"]), facts["patterns"]["short-stick"]) == ("Bee-house.toml", 1, 60)

    open_file(page, path)
    expect(page.get_by_label("Design’s name")).to_have_value("Bee house")
    expect(page.get_by_label("Pattern’s name")).to_have_value("Short stick")
    expect(page.get_by_role("button", name="in the pattern")).to_have_count(3)
    expect(page.get_by_role("button", name="Hole", exact=True)).to_have_count(1)
    press(page, "Clear zones")
    use(page, "Add or remove")
    cell(page, 36).click()
    expect(page.locator("#facts")).to_contain_text("35 hexagons")
    assert tomllib.loads(saved_file(page).read_text())["pattern"] == "short-stick"


@pytest.mark.thorough(firefox=True)
def test_the_board_stays_under_the_pointer_and_a_quick_drag_skips_nothing(page):
    start_from(page, "5 × 5 grid")
    press(page, "Clear zones")
    expect(cell(page, 5)).to_have_attribute("aria-label", "Cell 5, no zone")
    x, y = middle_of(cell(page, 5))
    beside = 2 * x - middle_of(cell(page, 4))[0], y
    for count in (26, 25):
        page.mouse.click(*beside)
        expect(page.get_by_role("button", name=re.compile("^Cell"))).to_have_count(count)
        assert middle_of(cell(page, 5)) == (x, y)
    page.get_by_role("radio", name="Zone 2,").check()
    page.mouse.move(*middle_of(cell(page, 11)))
    page.mouse.down()
    page.mouse.move(*middle_of(cell(page, 15)))
    page.mouse.up()
    expect(page.get_by_role("button", name=", zone 2")).to_have_count(4)
    expect(cell(page, 13)).to_have_attribute("aria-label", "Cell 13, free")
    expect(page.locator("#board .zone-number", has_text="2")).to_have_count(4)
    expect(page.locator("#design-error")).to_contain_text("Not in a zone yet")
    assert middle_of(cell(page, 5)) == (x, y)


@pytest.mark.thorough(firefox=True)
def test_a_refused_zoning_changes_nothing_and_undo_outlives_a_reload(page):
    start_from(page, "Hexagons")
    cell(page, 1).click()
    expect(page.locator("#design-error")).to_contain_text("The zones are unequal")
    expect(page.locator("#board .fault")).to_have_count(5)
    inspect(page, "fault")
    page.reload()
    expect(page.locator("#design-error")).to_contain_text("unequal")
    page.keyboard.press("Control+z")
    expect(page.locator("#design-error")).to_be_hidden()
    page.locator("#auto-zone [name=zones]").fill("5")
    press(page, "Zone automatically")
    expect(page.locator("#zoning-error")).to_contain_text("5 zones with 1 free cannot be equal")
    expect(page.locator("#save-layout")).to_be_enabled()
    press(page, "Redo")
    expect(page.locator("#design-error")).to_contain_text("unequal")


@pytest.mark.thorough
def test_a_deck_follows_its_design_until_it_is_printed(page):
    start_from(page, "3 × 3 grid")
    press(page, "Clear zones")
    press(page, "Make a deck of it")
    first_card = page.locator("#sheet-text ol").first
    expect(first_card).not_to_contain_text("FREE", ignore_case=True)
    go_to(page, "Design a card")
    use(page, "Make free cells")
    cell(page, 1).click()
    go_to(page, "Make a deck")
    expect(first_card.locator("li").first).to_contain_text("FREE", ignore_case=True)
    download_cards(page)
    go_to(page, "Design a card")
    cell(page, 9).click()
    go_to(page, "Make a deck")
    expect(page.locator("#deck-notes")).to_contain_text("your design has changed since this deck was printed")
    go_to(page, "Design a card")
    press(page, "Make a deck of it")
    expect(first_card.locator("li").last).to_contain_text("FREE", ignore_case=True)
    expect(page.locator("#printed")).to_be_hidden()


@pytest.mark.thorough
def test_a_shape_is_filled_from_a_generator(page):
    page.goto("#design/new")
    page.get_by_label("Tiling", exact=False).first.select_option("voronoi")
    page.locator("#generator [name=shape]").select_option("tree")
    page.locator("#generator [name=zones]").fill("lots")
    press(page, "Cut the card")
    expect(page.locator("#generator-error")).to_contain_text("zones")
    inspect(page, "design-start")
    page.locator("#generator [name=zones]").fill("4x6")
    page.locator("#generator [name=free]").fill("1")
    press(page, "Cut the card")
    expect(page.get_by_role("button", name=re.compile("^Cell"))).to_have_count(25)
    page.get_by_label("Numbers", exact=True).fill("1-48")
    expect(page.locator("#facts")).to_contain_text("37-48")
    inspect(page, "design-tree")


@pytest.mark.thorough
def test_an_upload_with_an_island_is_mended_and_its_script_never_runs(page):
    squares = "".join(
        f'<rect x="{x}" y="{y}" width="1" height="1"/>' for x, y in [(0, 0), (1, 0), (0, 1), (1, 1), (4, 1)]
    )
    script = "<script>top.document.title='ran'</script>"
    Path("five.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" onload="top.document.title=1">{script}{squares}</svg>'
    )
    Path("five.toml").write_text(
        'tiling = "square"\noutline = { shape = "tiles", tiles = [[0, 0], [1, 0], [0, 1], [1, 1], [4, 1]] }'
    )
    for name in ("five.svg", "five.toml"):
        open_file(page, name)
        if page.locator("#board .fault").count():
            expect(page.locator("#design-error")).to_contain_text("no side joins cell 5")
            cell(page, 5).click()
        expect(page.locator("#facts")).to_contain_text("4 squares")
    assert page.title() == "cardart"


def add_beside(page, last, before, numbers):
    """Click one step on from each of some cells, in the direction from cell `before` to cell `last`."""
    (x1, y1), (x0, y0) = middle_of(cell(page, last)), middle_of(cell(page, before))
    for x, y in [middle_of(cell(page, number)) for number in numbers]:
        count = page.locator("#board .cell-number").count()
        page.mouse.click(x + x1 - x0, y + y1 - y0)
        expect(page.locator("#board .cell-number")).to_have_count(count + 1)


@pytest.mark.thorough
def test_four_corners_follows_a_new_row_onto_the_printed_deck(page, cli):
    start_from(page, "American 75-ball")
    page.get_by_label("On the board").select_option("Four corners")
    page.get_by_label("Usual pattern").select_option("Four corners")
    add_beside(page, 21, 16, range(21, 26))
    shown = page.get_by_role("button", name="in the pattern")
    assert [each.get_attribute("aria-label").split(",")[0] for each in shown.all()] == [
        f"Cell {n}" for n in (1, 5, 26, 30)
    ]
    expect(page.locator("#design-notes")).to_contain_text("ready-made patterns of 5 by 5 cards")
    expect(page.get_by_label("Usual pattern")).to_have_value("four-corners")
    inspect(page, "design-row")
    cli(f"deck {saved_file(page)} -n 1 -o a.pdf")
    numbers = list(csv_rows("a.csv")[0])[-30:]
    for corners, winners in (((1, 5, 26, 30), [1]), ((1, 5, 21, 25), [])):
        assert cardart.check("a.json", [numbers[cell - 1] for cell in corners], serials=[1]).winners == winners


@pytest.mark.thorough
def test_typing_a_name_never_takes_the_place_of_a_built_in_pattern(page):
    start_from(page, "American 75-ball")
    page.get_by_role("button", name="New pattern").dblclick()
    cell(page, 2).click()
    name = page.get_by_label("Pattern’s name")
    expect(name).to_have_value("My pattern")
    name.clear()
    name.press_sequentially("Line", delay=60)
    expect(page.locator("#pattern-name-problem")).to_contain_text("“Line” is already a pattern")
    assert tomllib.loads(saved_file(page).read_text())["patterns"].keys() >= {"line", "my-pattern"}
    name.clear()
    name.press_sequentially("Line dance", delay=60)
    expect(page.locator("#pattern-name-problem")).to_be_hidden()
    keys = tomllib.loads(saved_file(page).read_text())
    assert (keys["pattern"], keys["patterns"]["line"], "line-dance" in keys["patterns"]) == ("line", "5-straight", True)
    press(page, "Show where")
    expect(page.locator("#board .placement")).to_have_count(5)
    press(page, "Delete")
    expect(page.get_by_label("On the board")).to_be_focused()


@pytest.mark.thorough
def test_columns_take_gaps_a_sixth_header_and_only_good_numbers(page):
    start_from(page, "American 75-ball")
    add_beside(page, 5, 4, range(5, 26, 5))
    expect(page.locator("#headers-problem")).to_contain_text("each of the 6 columns")
    page.get_by_label("Column headers").fill("BINGOS")
    for corner in (30, 25, 6, 1):
        cell(page, corner).click()
        expect(page.get_by_role("button", name="Cell 30,")).to_have_count(0)
    numbers = page.get_by_label("Numbers", exact=True)
    numbers.fill("1 to 90")
    expect(page.locator("#range-problem")).to_contain_text("'1 to 90' is not a range")
    expect(page.locator("#to-deck")).to_be_disabled()
    inspect(page, "design-numbers")
    numbers.fill("1-90")
    expect(page.locator("#facts")).to_contain_text("76-90")
    keys = tomllib.loads(saved_file(page).read_text())
    assert (keys["headers"], keys["zones"], len(keys["outline"]["tiles"])) == ("BINGOS", "columns", 26)


@pytest.mark.thorough
def test_small_cells_are_marked_until_balance_makes_their_digits_larger(page):
    Path("raw.svg").write_text(raw_voronoi(3))
    open_file(page, "raw.svg")
    expect(page.locator("#design-warnings")).to_contain_text("Try “Balance")
    expect(page.locator("#board .small")).to_have_count(6)
    expect(page.locator("#facts")).not_to_contain_text("-connected")
    inspect(page, "design-small")
    page.get_by_label("Balance large and small cells").check()
    expect(page.locator("#design-proof")).to_have_attribute("aria-busy", "true")
    expect(page.locator("#design-proof")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#board .small")).to_have_count(0)
    expect(page.locator("#design-warnings")).not_to_contain_text("digits")


@pytest.mark.thorough
def test_a_double_click_makes_one_design_and_a_faulty_one_can_be_renamed(page):
    def names():
        return [each["name"] for each in page.evaluate("fetch('/api/library').then((r) => r.json())")["designs"]]

    page.goto("#design/new")
    before = len(names())
    page.locator("#start-layouts").get_by_role("button", name="Hexagons", exact=True).last.dblclick()
    expect(cell(page, 1)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#design-error")).to_contain_text("unequal")
    page.get_by_label("Design’s name").fill("Half done")
    expect(page.locator("#saving")).to_have_text("Saved in your library")
    assert (len(names()), names()[0]) == (before + 1, "Half done")


@pytest.mark.thorough
def test_a_single_outline_is_offered_as_a_shape_and_the_tools_are_beside_the_board(page):
    Path("kite.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><path d="M50 0 95 40 50 100 5 40Z"/></svg>')
    page.goto("#design/new")
    page.get_by_label("Open a layout file or a drawing").set_input_files("kite.svg")
    expect(page.locator("#shape-notice")).to_contain_text("kite.svg is a single outline")
    page.keyboard.press("Enter")
    expect(cell(page, 1)).to_be_focused()
    expect(page.get_by_label("Design’s name")).to_have_value("Kite")
    page.keyboard.press("2")
    expect(page.get_by_role("radio", name="Zone 2,")).to_be_checked()
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_role("radio", name="Paint zones")).to_be_focused()


@pytest.mark.thorough
@pytest.mark.parametrize(("width", "height"), [(1280, 800), (1024, 640)])
def test_a_small_screen_shows_the_sample_and_clips_no_choice(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    start_from(page, "American 75-ball")
    expect(page.locator("#sample")).to_be_in_viewport(ratio=1)
    assert page.locator("#edges").bounding_box()["width"] > 150
    assert page.locator("#board").bounding_box()["height"] > 400


@pytest.mark.thorough
def test_a_drawing_is_opened_by_the_newer_reading(page):
    tiles = "".join(f'<rect x="{n % 4 * 21}" y="{n // 4 * 21}" width="20" height="20" rx="4"/>' for n in range(16))
    Path("tiles.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg">{tiles}</svg>')
    open_file(page, "tiles.svg")
    expect(page.get_by_text("closed the gutters between 16 tiles")).to_be_visible()
    expect(page.locator("#facts")).to_contain_text("16 squares")
    inspect(page, "design-gutters")
    keys = tomllib.loads(saved_file(page).read_text())
    assert (keys["drawing_version"], keys["pattern"]) == (2, "line")
