"""Themes whose art has room of its own, and how they give it up."""

from pathlib import Path

import numpy as np
import pytest
from helpers.readers import csv_rows, page_pixels, page_size, page_texts
from helpers.theme_rules import LEAST_DIGIT_PT, broken_rules, text_size
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from cardart._art.voices import two_voices, without_last
from cardart._printing.designs import job_designs
from cardart._service.decks.jobs import plan_deck
from cardart._service.reporter import Reporter
from cardart._themes.theme_files import shipped_theme, theme_names

COMPOSED = [name for name in theme_names() if shipped_theme(name).is_composed]
CROWD = (
    "--title 'Oak School Fair' --subtitle Friday --footer Thanks --name-line --logo logo.png --game ring --players 1"
)


def design(layout, theme, **given):
    given = {key: value for key, value in {"count": 6, "seed": 1, "theme": theme, **given}.items() if value is not None}
    return job_designs(plan_deck(layout, given, Reporter(print))[0])[0][0]


def word_list(folder, word):
    (folder / "words.txt").write_text("\n".join(f"{word}{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"))
    return [str(folder / "words.txt")]


@pytest.mark.sweep(every=10)
@pytest.mark.parametrize("theme", COMPOSED)
def test_the_main_picture_is_kept_and_the_digits_are_large(theme, tmp_path):
    for layout, least in LEAST_DIGIT_PT.items():
        assert broken_rules(design(layout, theme, per_page=4), least) == [], layout
    assert broken_rules(design("grid5", theme, words=word_list(tmp_path, "Tea"), per_page=4), 8) == []
    assert broken_rules(design("uk90", theme, per_page=6)) == []


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
@pytest.mark.parametrize("theme", COMPOSED)
@pytest.mark.sweep(every=33)
def test_a_crowded_card_says_everything(cli, theme, per_page):
    Image.new("RGB", (60, 60), "#ff00ff").save("logo.png")
    cli(f"deck hex19 {CROWD} --theme {theme} --per-page {per_page} --backs --bleed 3mm -o a.pdf")
    assert {"Oak", "Fair", "Friday", "Thanks", "Name", "Game", "No."} <= set(page_texts("a.pdf")[0].split())
    assert (page_pixels("a.pdf") == (255, 0, 255)).all(axis=2).any()


@pytest.mark.sweep(every=10)
@pytest.mark.parametrize("theme", ["boho", "road-trip", "retro"])
def test_long_words_take_back_the_room_and_books_keep_their_cards(cli, theme, tmp_path):
    words = word_list(tmp_path, "Wheelbarrow")
    themed, plain = (design("grid5", each, words=words, per_page=4) for each in (theme, "plain"))
    assert themed.style.gives_way
    assert text_size(themed) > 0.8 * text_size(plain)
    for each in (theme, "plain"):
        cli(f"deck grid5 --game line --game x --players 2 --seed 1 --theme {each} -o {each}.pdf --words", *words)
    assert csv_rows(f"{theme}.csv") == csv_rows("plain.csv")


def test_large_print_takes_back_the_room():
    themed, plain = (design("us75", each, palette="large-print") for each in ("boho", "plain"))
    assert text_size(themed) > 0.85 * text_size(plain)


def test_a_side_panel_turns_the_paper_unless_told_not_to(cli):
    cli("deck us75 -n 4 --theme road-trip -o wide.pdf")
    cli("deck us75 -n 4 --theme road-trip --orientation portrait -o tall.pdf")
    assert page_size("wide.pdf") == page_size("tall.pdf")[::-1] == (792, 612)
    assert len(page_texts("wide.pdf")) == len(page_texts("tall.pdf")) == 1


@pytest.mark.parametrize(
    ("title", "voices", "over_headers"),
    [
        ("Autumn Bingo", ("Autumn", "Bingo"), "Autumn"),
        ("Herbstbingo", ("Herbst", "bingo"), "Herbst"),
        ("Braut-Bingo", ("Braut", "Bingo"), "Braut"),
        ("秋のビンゴ", ("秋の", "ビンゴ"), "秋の"),
        ("Bingo de otoño", ("Bingo", "de otoño"), "Bingo de otoño"),
        ("Emma & Tom: 14 June", ("Emma & Tom", "14 June"), "Emma & Tom: 14 June"),
        ("Emma & Tom", ("Emma & Tom", ""), "Emma & Tom"),
        ("Bingo!", ("Bingo!", ""), "Bingo!"),
        ("Bingo", ("Bingo", ""), ""),
    ],
)
def test_where_a_title_parts(title, voices, over_headers):
    assert two_voices(title) == voices
    assert without_last(title, "BINGO") == over_headers


@pytest.mark.parametrize(
    ("theme", "title", "line"),
    [
        ("classroom", "Bingo de mascotas", "de mascotas"),
        ("autumn", "Year 4: Our trip to the seaside", "Our trip to the seaside"),
    ],
)
def test_a_second_voice_is_not_broken_where_that_would_shrink_the_title(cli, theme, title, line):
    cli(f"deck grid4 -n 1 --per-page 2 --theme {theme} -o a.pdf", "--title", title)
    assert line in page_texts("a.pdf")[0].splitlines()


def test_bingo_is_said_once_and_in_the_decks_language(cli):
    cli("deck us75 -n 1 --theme autumn --language de -o a.pdf")
    assert "Herbst" in page_texts("a.pdf")[0].split()
    assert "bingo" not in page_texts("a.pdf")[0]


def test_mono_is_white_and_hatches_only_zones(cli):
    def ink(layout, palette):
        cli(f"deck {layout} -n 1 --seed 1 --paper card --palette {palette} --force -o a.pdf")
        return 1 - page_pixels("a.pdf").mean(axis=2) / 255

    Path("bare.toml").write_text(
        'zones = ["white", "white", "white", "white", "white"]\naccent = "white"\n'
        + "".join(f'{key} = "black"\n' for key in ("ink", "on_accent", "borders", "lines"))
    )
    assert np.abs(ink("us75", "mono") - ink("us75", "bare.toml")).max() < 0.02
    assert ink("us75", "mono")[:100].mean() < 0.2
    assert ink("hex37", "mono").sum() > 1.05 * ink("hex37", "bare.toml").sum()


@pytest.mark.parametrize("theme", theme_names())
@pytest.mark.sweep(every=20)
def test_mono_has_no_ground_or_band_in_any_theme(cli, theme):
    cli(f"deck us75 -n 1 --seed 1 --paper card --card-size 4x5in --theme {theme} --palette mono -o a.pdf")
    ink = 1 - page_pixels("a.pdf").min(axis=2) / 255
    assert ink.mean() < 0.25
    assert (ink > 0.02).mean() < 0.33
    squares = sliding_window_view(ink > 0.02, (58, 58))[::8, ::8]  # a tenth of the card's width
    assert squares.mean(axis=(2, 3)).max() < 0.9


@pytest.mark.parametrize("theme", ["boho", "honeycomb", "music", "stars"])
def test_a_crowded_card_keeps_its_picture_and_its_title_in_the_middle(theme, tmp_path):
    Image.new("RGB", (60, 60), "teal").save(tmp_path / "logo.png")
    texts = {"title": "Oak School Fair", "subtitle": "Friday", "footer": "Thanks", "name_line": True}
    book = {"count": None, "game": ["line"], "players": 1, "per_page": 4, "logo": [str(tmp_path / "logo.png")]}
    card = design("us75", theme, **texts, **book)
    assert card.surround.main_picture
    assert card.surround.captions.lettered[0].middle[0] == pytest.approx(card.size[0] / 2, abs=1)
