"""Ties, late claims, cards in play, and orders of calls with one winner."""

import hashlib
import itertools
import json
import random
import re
from collections import Counter
from pathlib import Path

import httpx
import pytest
from helpers.readers import csv_rows, page_texts

import cardart
from cardart._options.commands import KitOptions
from cardart._service.play.kit import order_of_calls

LINES = (
    [range(n, n + 5) for n in range(0, 25, 5)]
    + [range(n, 25, 5) for n in range(5)]
    + [range(0, 25, 6), range(4, 21, 4)]
)
CORNERS = [[0, 4, 20, 24]]


def first_winners(cards, calls, shapes):
    """Played out by hand: the call, and the serials that win on it."""
    when = {call: number for number, call in enumerate(calls, 1)} | {"FREE": 0}
    done = {
        serial: min(max(when.get(cells[n], 999) for n in shape) for shape in shapes) for serial, cells in cards.items()
    }
    return min(done.values()), [serial for serial in done if done[serial] == min(done.values())]


def cards_in(path):
    return {int(row[0]): row[1:] for row in csv_rows(path)}


@pytest.fixture
def cards(cli):
    cli("deck us75 -n 100 --seed 1 -o a.pdf")
    return cards_in("a.csv")


def test_a_full_house_is_shared_only_when_ties_are_split(cli):
    cli("deck uk90 -n 6 --seed 1 --backs -o a.pdf")
    cli("deck a.json --ties split -o b.pdf")
    calls = " ".join(cell for row in csv_rows("a.csv")[:2] for cell in row[1:] if cell)
    broken = cli("check a.json 1 2 --pattern full-house=10 --called", calls).stdout
    assert "Winner: No." in broken and "--ties split" in broken
    assert "--ties" not in cli("check b.json 1 2 --ties highest --pattern full-house --called", calls).stdout
    for source in ("b.json", "a.json --ties split"):
        shared = json.loads(cli(f"check {source} 1 2 --pattern full-house=10 --json --called", calls).stdout)
        assert (shared["winners"], [claim["prize"] for claim in shared["claims"]]) == ([1, 2], [5, 5])
    assert "highest number" in page_texts("a.pdf")[1]
    assert "share the prize" in page_texts("b.pdf")[1] and "highest" not in page_texts("b.pdf")[1]


def test_split_winners_are_all_who_complete_first(cards):
    for seed in range(20):
        calls = random.Random(seed).sample([str(number) for number in range(1, 76)], 75)
        assert cardart.check("a.json", calls, ties="split").winners == first_winners(cards, calls, LINES)[1]


def test_a_late_claim_is_always_said_to_be_and_last_call_refuses_it(cli, cards):
    calls = [*cards[1][:5], *(call for call in cards[2][:5] if call not in cards[1][:5])]
    late = len(calls) - 5
    assert f"{late} calls late" in cli("check a.json 1 2 --called", " ".join(calls)).stdout
    verdict = cardart.check("a.json", calls, serials=[1, 2], last_call=True, ties="split")
    assert (verdict.winners, [claim.late for claim in verdict.claims]) == ([2], [late, 0])
    assert "must use the last call" in verdict.claims[0].reason
    again = cardart.check("a.json", cards[1][:10], serials=[1], last_call=True)
    assert (again.winners, again.claims[0].cells) == ([1], [5, 6, 7, 8, 9])


def test_check_plays_the_pattern_that_is_printed(cli):
    cli("deck us75 -n 4 --seed 1 --single-winner line --pattern four-corners -o a.pdf")
    assert (
        "four-corners" in cli("check a.json 1 --called", " ".join(cards_in("a.csv")[1][n] for n in CORNERS[0])).stdout
    )


def test_a_card_that_was_not_handed_out_cannot_win(cli, cards, refusal):
    calls = " ".join(cards[90][:5])
    assert "not in play" in cli("check a.json 90 --in-play 1-80,95 --called", calls, status=1).stdout
    assert 90 not in cardart.check("a.json", calls, in_play=[range(1, 81), 95]).winners
    assert cardart.check("a.json", calls, in_play="1-80, 90").winners == [90]
    assert cardart.odds("a.json", in_play="1-80,95,3", simulate=50).cards == 81
    assert "cards 90-120 are not all in deck" in refusal("odds a.json --in-play 90-120")
    assert "like 1-80,95" in refusal("calls a.json --in-play 80-1")


def test_single_winner_each_holds_game_by_game(cli):
    books = "deck us75 --game line --game four-corners --game x --game frame --players 400 --per-page 1 --seed 1"
    cli(f"{books} --single-winner each -o a.pdf")
    cards = cards_in("a.csv")
    for game, shapes in ((0, LINES), (1, CORNERS)):
        sets = [
            frozenset(cards[serial][n] for n in shape)
            for serial in cards
            if (serial - 1) % 4 == game
            for shape in shapes
        ]
        assert len(sets) == len(set(sets)) == 400 * len(shapes)
    cli("deck a.json --start 1601 --players 5 -o more.pdf")
    assert [list(card.cells) for card in cardart.load_deck("a.json")][:1600] == list(cards.values())
    assert len(cardart.check("a.json", range(1, 76), game=2).winners) == 1


def test_one_pattern_says_which_games_it_does_not_cover(cli, refusal):
    notes = cli("deck us75 --game line --game x --players 2 --single-winner line").stderr
    assert "does nothing for game 2" in notes and "--single-winner each" in notes
    assert "each is for books" in refusal("deck us75 -n 4 --single-winner each")


def test_odds_compares_all_the_games_of_a_book(cli):
    cli("deck us75 --game line --game x --players 3 --per-page 2 -o a.pdf")
    cli("deck a.json --start 13 -n 2 -o more.pdf")
    rows = json.loads(cli("odds a.json --simulate 100 --json").stdout)["patterns"]
    assert [(row["game"], row["pattern"], row["cards"]) for row in rows] == [(1, "line", 8), (2, "x", 6)]
    assert "Game 2: x" in cli("odds a.json --simulate 100").stdout


@pytest.mark.thorough
def test_prepared_orders_have_one_winner_at_each_stage_within_the_length(cli, cards):
    line = "calls a.json --sole-winner --games 4 --pattern four-corners --pattern line --in-play 1-80,95 --length 20-25"
    data = json.loads(cli(f"{line} --seed 5 --json -o kit.pdf").stdout)
    playing = {serial: cards[serial] for serial in [*range(1, 81), 95]}
    assert len(data["games"]) == 8
    for stage, shapes in zip(data["games"], itertools.cycle([CORNERS, LINES])):
        assert sorted(map(int, stage["calls"])) == list(range(1, 76))
        assert first_winners(playing, stage["calls"], shapes) == (stage["call"], stage["winners"])
        assert len(stage["winners"]) == 1
    assert all(
        first["call"] < last["call"] and 20 <= last["call"] <= 25
        for first, last in zip(*[iter(data["games"])] * 2, strict=True)
    )
    assert data["fingerprint"] == hashlib.sha256(Path("kit-orders.txt").read_bytes()).hexdigest()
    texts, last = page_texts("kit.pdf"), data["games"][-1]
    (winners,) = [text for text in texts if " on call " in text]
    assert f"No. {last['winners'][0]} on call {last['call']}," in winners and "Order of calls" not in winners
    assert sum(data["fingerprint"] in text for text in texts) == 1
    assert json.loads(cli(f"{line} --seed 5 --json -o kit.pdf").stdout) == data


@pytest.mark.thorough
def test_no_card_is_favoured_much_beyond_chance():
    record, options = cardart.deal("us75", 20, seed=1)._record, KitOptions({"sole_winner": True})
    wins = Counter(order_of_calls(record, game, None, options, "1", False).results[0].winners[0] for game in range(600))
    assert len(wins) == 20
    assert sum((count - 30) ** 2 / 30 for count in wins.values()) < 50  # chi-squared with 19 degrees: p = 0.0001


def test_the_search_is_bounded_and_says_what_would_work(cli, cards, refusal, monkeypatch):
    monkeypatch.setattr("cardart._play.orders._WORK", 1e8)
    assert "usually takes" in refusal("calls a.json --sole-winner --length 60-70")
    assert "easiest --pattern first" in refusal("calls a.json --sole-winner --pattern coverall --pattern line")
    assert "add --sole-winner" in refusal("calls a.json --length 20-25")
    cli("deck hex37 -n 10 -o hex.pdf")
    assert "all must win coverall on the same call" in refusal("calls hex.json --sole-winner --pattern coverall")
    assert not list(Path().glob("out/*"))


def test_each_game_of_a_book_can_have_its_own_length(cli, refusal, monkeypatch):
    monkeypatch.setattr("cardart._play.orders._WORK", 1e8)
    cli("deck us75 --game line --game coverall --players 10 --seed 1 -o a.pdf")
    assert (
        "game 2: none of" in (message := refusal("calls a.json --sole-winner --length 20-25")) and "--game K" in message
    )
    (game,) = json.loads(cli("calls a.json --sole-winner --game 2 --length 62-68 --json").stdout)["games"]
    assert (game["game"], game["pattern"]) == (2, "coverall") and 62 <= game["call"] <= 68


def test_the_kit_can_leave_out_calls_that_the_pattern_cannot_use(cli, cards):
    (game,) = json.loads(cli("calls a.json --pattern x --skip-unused --json -o kit.pdf").stdout)["games"]
    assert sorted(map(int, game["calls"])) == [*range(1, 31), *range(46, 76)]
    assert cardart.check("a.json", game["calls"], pattern="x").winners == game["winners"]
    order = next(text for text in page_texts("kit.pdf") if "Order of calls" in text)
    assert re.findall(r"^\d+ [BINGO]-(\d+)\s*$", order, re.MULTILINE) == game["calls"]


def test_the_page_splits_classic_games_and_keeps_house_rules(cli, cards, server):
    with httpx.Client(base_url=server.address, trust_env=False, timeout=60) as web:
        for layout, is_split in (("us75", True), ("hex37", False)):
            view = web.post("api/sheet", json={"layout": layout, "count": 1, "ties": "usual"}).json()
            assert ("--ties split" in view["command"]) == is_split
        record = {"name": "a.json", "text": Path("a.json").read_text()}
        game = "api/games/" + web.post("api/games", json={"record": record}).json()["id"]
        assert (
            web.post(
                f"{game}/enter",
                json={"calls": " ".join(cards[1][:5] + [c for c in cards[2][:5] if c not in cards[1][:5]])},
            ).json()["house"]["ties"]
            == "split"
        )
        assert "Winners" in web.post(f"{game}/check", json={"serials": "1 2"}).json()["summary"]
        web.post(f"{game}/rules", json={"ties": "split", "last_call": False, "in_play": "2-50"})
        assert web.post(f"{game}/check", json={"serials": "1 2"}).json()["summary"] == "Winner: No. 2."
        assert (
            "are not all in deck"
            in web.post(f"{game}/rules", json={"ties": "split", "in_play": "1-500"}).json()["error"]
        )
