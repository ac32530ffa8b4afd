"""What users hold must keep working. These values and the files in stored/ are never to be regenerated."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from helpers.paths import STORED
from helpers.readers import csv_rows, page_pixels, page_size, page_texts, serials_by_page

import cardart

GOLDEN = {k: v for path in sorted(STORED.glob("golden*.json")) for k, v in json.loads(path.read_text()).items()}
ZONINGS = json.loads((STORED / "zonings.json").read_text())
CLOSE_CUTS = json.loads((STORED / "release-2/close-cuts.json").read_text())
WORDS = [f"w{n}" for n in range(40)]


def digest(deck):
    return hashlib.sha256(repr([deck.card(n).cells for n in (1, 2, 7, len(deck))]).encode()).hexdigest()[:12]


@pytest.fixture
def stored(cli, tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    return cli


def test_one_card_in_full():
    assert " ".join(cardart.deal("hex37", 900_000, seed=1).card(900_000).cells) == (
        "61 62 65 34 25 60 63 32 30 23 20 64 35 33 31 22 24 21 FREE "
        "50 51 54 10 14 11 40 52 53 15 13 44 45 55 12 42 43 41"
    )


@pytest.mark.parametrize("name", GOLDEN)
def test_a_seed_deals_the_same_cards_for_good(name):
    deck = cardart.deal(name, 40_000, seed=2026)
    assert f"{deck.code} {digest(deck)}" == GOLDEN[name]


def test_with_words_pins_and_automatic_zones_too():
    assert digest(cardart.deal("grid5", 900, seed=1, words=WORDS)) == "09af8d875ead"
    assert digest(cardart.deal("grid3", 363_000, seed=1, words=WORDS[:10])) == "b1babaf47ee3"
    assert digest(cardart.deal("hex37", 99, seed="text", pins={1: 42})) == "2bd9f6d94d22"
    assert digest(cardart.deal(cardart.load_layout("cairo", zones="4x6", free=1), 99, seed=1)) == "88343c8f0924"


@pytest.mark.parametrize("case", ZONINGS)
@pytest.mark.sweep(every=8)
def test_automatic_zones_stay_as_they_were(case):
    source, zones, free = case.split()
    deck = cardart.deal(cardart.load_layout(source, zones=zones, free=int(free)), 99, seed=1)
    assert f"{deck.code} {digest(deck)}" == ZONINGS[case]


@pytest.mark.parametrize("case", CLOSE_CUTS)
def test_a_cut_on_which_versions_of_geos_would_disagree(case):
    source, shape, zones, free = case.split()
    layout = cardart.load_layout(source, shape=shape, zones=zones, free=int(free))
    assert cardart.deal(layout, 1, seed=1).code == CLOSE_CUTS[case]


@pytest.mark.parametrize("name", ["bricks-1", "words-1", "books-1", "pictures-1", "strips-1", "volumes-1"])
def test_records_of_format_1(stored, name):
    stored(f"deck {name}.json -o again.pdf")
    assert csv_rows("again.csv") == csv_rows(f"{name}.csv")
    old, new = (json.loads(Path(f"{each}.json").read_text()) for each in (name, "again"))
    assert (new["code"], new["checksum"]) == (old["code"], old["checksum"])


def test_a_record_of_format_1_keeps_its_books_pictures_and_sheets(stored):
    for name in ("books", "pictures", "strips"):
        stored(f"deck {name}-1.json -o {name}.pdf")
    assert serials_by_page("books.pdf") == [[n, n + 1] for n in range(1, 13, 2)]
    assert ["Game 2" in text for text in page_texts("books.pdf")] == [False, True, False] * 2
    assert page_size("books.pdf") == pytest.approx((841.9, 595.3), abs=0.1)
    assert serials_by_page("strips.pdf") == [list(range(1, 13))]
    logo, back, first_picture = (0, 170, 68), (0, 128, 128), (235, 169, 71)
    for page, colour in ((0, logo), (1, back), (0, first_picture)):
        assert (page_pixels("pictures.pdf", page) == colour).all(axis=2).sum() > 500


def test_layout_tiling_and_palette_files_of_format_1(stored):
    stored("deck layout-1.toml -n 6 --seed 1 --palette palette-1.toml --single-winner 3-straight -o again.pdf")
    assert csv_rows("again.csv") == csv_rows("bricks-1.csv")
    assert json.loads(stored("odds bricks-1.json --pattern step --simulate 10 --json").stdout)["by_call"][-1] == 1


def test_sealed_boards_of_format_1(stored):
    Path("events.txt").write_text("\n".join(f"Event {n}" for n in range(1, 27)))
    for secret, more in (("board-1.txt", ""), ("commitment-1.txt", "--sets sets-1.txt --roll roll-1.txt")):
        fingerprint = hashlib.sha256(Path(secret).read_bytes()).hexdigest()
        line = f"sealed check {secret} --fingerprint {fingerprint} --events events.txt --called events.txt {more}"
        assert "Bingo" in stored(line).stdout
