"""Call a game, in a real browser, with a desk and a projector."""

import csv
import hashlib
import json
import re
from pathlib import Path

import pytest
from helpers.browsing import downloaded, go_to, inspect, press
from helpers.desk_pages import claim, enter, expect_calls, open_record, projector_of
from helpers.readers import csv_rows
from PIL import Image
from playwright.sync_api import expect

KEEPS_WHAT_IS_SENT = """{
    const read = Response.prototype.text;
    window.sent = [];
    Response.prototype.text = async function () { return sent[sent.push(await read.call(this)) - 1]; };
}"""
SPEAKER = """
    window.spoken = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    const voices = [{ lang: "en-US", name: "far" }, { lang: "en-GB", localService: true, name: "near" }];
    const speak = ({ text, voice }) => spoken.push(`${voice.name}: ${text}`);
    Object.defineProperty(window, "speechSynthesis", { value: { getVoices: () => voices, cancel() {}, speak } });
"""


@pytest.fixture
def call(page, cli, request):
    """Prints a deck of the test's own, opens it on the desk, and gives its cards by serial."""

    def start(deck):
        cli(f"deck {deck} -o night.pdf --seed", request.node.name[:60])
        open_record(page, "night.json")
        return {int(row[0]): row[1:] for row in csv_rows("night.csv")}

    return start


@pytest.mark.thorough(firefox=True)
def test_the_projector_follows_through_a_restart_and_says_when_it_is_cut_off(page, server, call):
    row = call("us75 -n 20 --title 'Friday night'")[17][:5]
    projector = projector_of(page)
    page.get_by_label("Call from a cage").press("Space")
    expect_calls(projector, 1)
    press(page, "Undo")
    expect_calls(projector, 0)
    enter(page, "76")
    expect(page.locator("#game-error")).to_contain_text("'76' is not in this game")
    expect(page.get_by_label("Call from a cage")).to_have_value("76")
    enter(page, *row[:4])
    expect(projector.locator(".near")).to_contain_text("one away")
    server.stop(abruptly=True)
    for window in (page, projector):
        expect(window.locator(".cut-off")).to_contain_text("Cut off")
    server.start()
    for window in (page, projector):
        expect(window.locator(".cut-off")).to_be_hidden()
    enter(page, row[4])
    expect(projector.locator(".current")).to_have_text(f"O-{row[4]}")
    expect(projector.locator(".called .done, .called .latest")).to_have_text(row)
    inspect(page, "desk")
    inspect(projector, "projector")
    claim(page, "17")
    expect(projector.locator(".curtain h2")).to_have_text("Winner: No. 17.")
    inspect(page, "verdict")
    inspect(projector, "projector-claim")


@pytest.mark.thorough(firefox=True)
def test_an_undo_from_a_window_that_is_behind_is_refused(page, call):
    call("us75 -n 4")
    behind = page.context.new_page()
    behind.route("**/follow/**", lambda route: route.abort())
    enter(page, "5")
    expect_calls(page, 1)
    behind.goto(page.url)
    expect_calls(behind, 1)
    enter(page, "6")
    expect_calls(page, 2)
    press(behind, "Undo")
    expect(behind.locator("#game-error")).to_contain_text("moved on in another window")
    page.reload()
    expect_calls(page, 2)


@pytest.mark.thorough
def test_a_double_click_or_a_lost_answer_draws_one_ball(page, call):
    call("us75 -n 4")
    page.locator("#draw").dblclick(delay=60)
    expect_calls(page, 1)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/draw", lose_the_answer, times=1)
    with page.expect_response("**/draw"):
        page.locator("#draw").click()
    page.reload()
    expect_calls(page, 2)


@pytest.mark.thorough(firefox=True)
def test_a_typed_number_is_called_whatever_was_clicked(page, call):
    call("uk90 -n 6")
    enter(page, "1", "2")
    expect_calls(page, 2)

    def close_a_verdict():
        claim(page, "3")
        press(page, "Play on")
        expect(page.locator("#verdict")).to_be_hidden()

    clicks = (lambda: press(page, "Undo"), close_a_verdict, page.locator("#draw").focus, page.locator(".ball").click)
    for number, before in enumerate(clicks, 77):
        before()
        page.keyboard.type(str(number))
        page.keyboard.press("Enter")
        expect(page.locator(".current")).to_have_text(str(number))
    expect_calls(page, 5)


def plan_game(page, number, *stages):
    for place, (pattern, prize) in enumerate(stages, 1):
        if place > 1:
            press(page, f"Then play on for another pattern, in game {number}")
        page.get_by_label(re.compile(f"Pattern of game {number}")).last.select_option(pattern)
        page.get_by_label(re.compile(f"Prize of game {number}")).last.fill(prize)


def test_an_evening_of_shared_prizes_is_kept_to_its_end(page, call):
    cards = call("us75 -n 6")
    press(page, "Games and prizes")
    plan_game(page, 1, ("line", "£2.50"), ("coverall", "=A <b>hamper"))
    press(page, "Add a game")
    press(page, "Remove game 2, stage 2")
    plan_game(page, 2, ("four-corners", "Box of chocolates"))
    inspect(page, "prizes")
    press(page, "Play these")
    expect(page.locator(".which-game")).to_have_text("Game 1 of 2")
    enter(page, *cards[1][:5], *cards[2][:5])
    claim(page, "1")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    page.reload()
    expect(page.get_by_label("Any other claims?")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".prizes .awarded")).to_contain_text("Won by No. 1")
    claim(page, "2")
    expect(page.locator("#verdict")).to_contain_text("£1.25 of £2.50")
    press(page, "No other claims: award")
    expect(page.locator(".prizes .awarded")).to_contain_text("Won by No. 1, No. 2")
    enter(page, *(number for number in cards[3] if number not in ("FREE", *cards[1][:5], *cards[2][:5])))
    claim(page, "3")
    expect(page.locator("#verdict")).not_to_contain_text("£")
    page.keyboard.press("Enter")
    expect(page.locator(".prizes .awarded")).to_have_count(2)
    press(page, "Next game")
    expect(page.locator(".prizes")).to_contain_text("Box of chocolates")
    press(page, "Undo")
    expect(page.locator(".prizes .awarded")).to_have_count(2)
    press(page, "Next game")
    enter(page, *(cards[4][cell] for cell in (0, 4, 20, 24)))
    claim(page, "4")
    page.keyboard.press("Enter")
    expect(page.locator("#finish")).to_have_class("primary")
    press(page, "End the evening")
    expect(page.locator(".curtain")).to_contain_text("our winners")
    inspect(page, "over")
    press(page, "Winners")
    with downloaded(page, page.get_by_role("link", name="spreadsheet")).open(encoding="utf-8-sig") as file:
        rows = [(row["game"], row["card"], row["prize"].lstrip("'")) for row in csv.DictReader(file)]
    shared = "£1.25 of £2.50"
    assert rows == [("1", "1", shared), ("1", "2", shared), ("1", "3", "=A <b>hamper"), ("2", "4", "Box of chocolates")]


@pytest.mark.thorough
def test_any_call_is_corrected_and_a_prize_that_rested_on_it_comes_back(page, call):
    row = call("us75 -n 4")[2][:5]
    spare = next(str(number) for number in range(1, 16) if str(number) != row[0])
    enter(page, *row)
    claim(page, "2")
    page.keyboard.press("Enter")
    press(page, "Take back the prize for Any line")
    press(page, "Change it")
    expect(page.locator(".prizes .awarded")).to_have_count(0)
    claim(page, "2")
    page.keyboard.press("Enter")
    press(page, f"Call 1: B-{row[0]}")
    page.get_by_label("It should have been").fill(spare)
    page.keyboard.press("Enter")
    expect(page.locator("#confirm")).to_contain_text("taken back from No. 2")
    press(page, "Change it")
    expect(page.locator("#game-notice")).to_contain_text("No. 2 had not won")
    expect(page.locator(".prizes .awarded")).to_have_count(0)
    press(page, f"Call 2: I-{row[1]}")
    press(page, "Remove this call")
    expect(page.locator("#call-list button")).to_have_text(
        [f"1 B-{spare}", f"2 N-{row[2]}", f"3 G-{row[3]}", f"4 O-{row[4]}"]
    )


@pytest.mark.thorough(firefox=True)
def test_clues_only_keeps_every_answer_from_every_window(page, call):
    Path("quiz.csv").write_text("Answer,Clue\n" + "".join(f"secret{n},What is {n}?\n" for n in range(12)))
    cards = call("grid3 --words quiz.csv -n 2")
    page.get_by_label("Clues only").check()
    expect(page.get_by_label("Answers on this desk")).to_be_visible()
    page.context.add_init_script(KEEPS_WHAT_IS_SENT)
    projector = projector_of(page)
    enter(page, *cards[1][:3])
    expect(projector.locator(".clue")).to_contain_text("What is")
    inspect(projector, "projector-clues")
    page.reload()
    expect(page.locator(".clue")).to_contain_text("What is")
    assert "secret" not in page.locator("body").inner_text()
    page.get_by_label("Answers on this desk").check()
    expect(page.locator("#call-list")).to_contain_text(cards[1][0])
    claim(page, "1")
    expect(projector.locator(".curtain")).to_contain_text("Winner: No. 1.")
    sent = "".join(projector.evaluate("sent"))
    assert "What is" in sent
    assert "secret" not in projector.content() + sent


@pytest.mark.thorough
def test_timed_calls_are_spoken_with_their_nicknames_until_a_claim(page, call):
    page.add_init_script(SPEAKER)
    call("uk90 -n 6")
    page.get_by_label("Speak the calls").check()
    enter(page, *map(str, range(3, 90, 7)), "22")
    expect(page.locator(".aside")).to_have_text("Two little ducks")
    assert page.evaluate("spoken") == ["near: Two little ducks, 22"]
    inspect(page, "desk-90")
    page.get_by_label("Seconds between").fill("1")
    press(page, "Start timed calls")
    expect(page.locator("#call-list li").nth(15)).to_be_visible()
    page.get_by_label("Card that claims").click()
    expect(page.locator("#timer")).to_have_text("Start timed calls")


@pytest.mark.thorough
def test_pictures_stand_on_the_board(page, call):
    Path("art").mkdir()
    for n in range(12):
        Image.new("RGB", (40, 40), (20 * n, 120, 240 - 20 * n)).save(f"art/picture {n}.png")
    call("grid3 --pictures art -n 2")
    enter(page, "picture 3", "picture 7")
    expect(page.locator(".called img")).to_have_count(12)
    expect(page.locator(".called .latest img")).to_have_js_property("complete", True)
    assert page.locator(".called .latest img").evaluate("(image) => image.naturalWidth") > 0
    inspect(page, "desk-pictures")


@pytest.mark.thorough
def test_a_prepared_order_is_the_kits_and_has_one_winner(page, cli, call):
    call("us75 -n 30")
    kit = json.loads(cli("calls night.json --sole-winner --length 9-10 --seed 5 --json").stdout)
    (game,) = kit["games"]
    press(page, "Order of calls")
    page.get_by_label("Prepared, so that").check()
    page.get_by_label("Seed").fill("5")
    page.get_by_label("Length").fill("9-10")
    inspect(page, "order")
    press(page, "Use this order")
    expect(page.locator("#draw")).to_contain_text("prepared")
    for count in range(1, game["call"] + 1):
        page.keyboard.press("Space")
        expect_calls(page, count)
    expect(page.locator("#desk-prizes")).to_contain_text(", 1 complete")
    claim(page, str(game["winners"][0]))
    page.keyboard.press("Enter")
    press(page, "Winners")
    proof = downloaded(page, page.get_by_role("link", name="Its order"))
    assert hashlib.sha256(proof.read_bytes()).hexdigest() == kit["fingerprint"]


@pytest.mark.thorough
def test_a_damaged_game_is_started_again(page, server, call):
    call("us75 -n 4")
    enter(page, "5")
    expect_calls(page, 1)
    game = page.url.rpartition("/")[2]
    (server.state / "games" / f"{game}.game.json").write_text('{"format": 2, "name"')
    expect(page.locator(".cut-off")).to_contain_text("damaged")
    go_to(page, "Call a game")
    expect(page.locator("#lobby-games")).to_contain_text("the game is damaged")
    inspect(page, "lobby")
    press(page, "Start this game again")
    expect(page.locator(".current")).to_have_text("Ready")


@pytest.mark.thorough
def test_a_prize_is_not_undone_or_overwritten_without_a_word(page, call):
    row = call("us75 -n 4")[2][:5]
    enter(page, *row)
    claim(page, "2")
    page.keyboard.press("Enter")
    expect(page.locator(".prizes .awarded")).to_have_count(1)
    press(page, "Next game")
    expect_calls(page, 0)
    press(page, "Undo")
    expect_calls(page, 5)
    press(page, "Undo")
    expect(page.locator("#confirm")).to_contain_text("Change game 1, which is finished?")
    inspect(page, "question")
    page.keyboard.press("Enter")
    other = page.context.new_page()
    other.goto(page.url)
    for window in (other, page):
        press(window, "Games and prizes")
    page.get_by_label("Prize of game 2").fill("£9")
    press(page, "Play these")
    expect(page.locator("#plan-dialog")).to_be_hidden()
    press(other, "Play these")
    expect(other.locator("#plan-dialog .error")).to_contain_text("moved on in another window")
    expect(page.locator(".prizes .awarded")).to_contain_text("2")


@pytest.mark.thorough
def test_slips_at_a_cage(page, call):
    call("uk90 -n 6")
    box = page.get_by_label("Call from a cage")
    enter(page, "4-6")
    expect(page.locator("#confirm")).to_contain_text("two calls: 4 and 6")
    page.keyboard.press("Enter")
    expect(box).to_have_value("4-6")
    enter(page, "46")
    expect_calls(page, 1)
    page.keyboard.press("Space")
    expect(page.locator("#game-notice")).to_contain_text("Space draws nothing")
    page.route("**/enter", lambda route: route.abort())
    for typed, waiting in (("5", "5, "), ("6", "5, 6, ")):
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(box).to_have_value(waiting)
    page.unroute("**/enter")
    page.keyboard.press("Enter")
    expect(page.locator("#call-list button")).to_have_text(["1 46", "2 5", "3 6"])


@pytest.mark.thorough
def test_answers_on_this_desk_outlast_a_reload_but_not_the_deck(page, call):
    for deck in ("add-to-20", "times-to-10"):
        call(f"grid3 --words {deck} -n 2 --force")
        page.get_by_label("Clues only").check()
        expect(page.get_by_label("Answers on this desk")).not_to_be_checked()
        page.get_by_label("Answers on this desk").check()
        page.reload()
        expect(page.get_by_label("Answers on this desk")).to_be_checked()


@pytest.mark.thorough
def test_the_winner_of_a_blank_card_is_vouched_for_after_following_a_kit(page, cli, call):
    call("us75 --blank -n 4")
    kit = json.loads(cli("calls night.json --json").stdout)
    press(page, "Order of calls")
    page.get_by_label("As it is printed").check()
    inspect(page, "order-kit")
    page.get_by_label("The kit’s code").fill(kit["code"].lower())
    press(page, "Use this order")
    expect(page.locator("#draw")).to_contain_text("prepared")
    page.keyboard.press("Space")
    expect(page.locator(".called .latest")).to_have_text(kit["games"][0]["calls"][0])
    claim(page, "3")
    inspect(page, "verdict-blank")
    page.keyboard.press("Enter")
    expect(page.locator("#desk-prizes")).to_contain_text("won by No. 3")
