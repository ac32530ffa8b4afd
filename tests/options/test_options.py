"""One table of options, under the command line, the API and the page."""

import base64
import io
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from helpers.presses import press_profile
from helpers.readers import csv_rows, page_pixels, page_texts
from helpers.serving import proof
from PIL import Image

import cardart
from cardart._options.deck import DealOptions, DeckOptions
from cardart._options.wording import as_flags
from cardart._text.font_files import font_file

COLOURS = {"red": (255, 0, 0), "lime": (0, 255, 0), "blue": (0, 0, 255)}
# Between them these give every option but `output`, `force` and the sheets.
JOBS = [
    ("us75", {"count": 5, "start": 3, "range": "1-50", "pin": ["1=2", "2=11"], "headers": "LOTTO", "no_free": True}),
    ("us75", {"players": 2, "game": ["line", "x"], "per_page": 2, "free_text": "Yes", "paper": "a4", "margin": "6mm"}),
    ("hex37", {"count": 4, "single_winner": "5-straight", "palette": "gala", "cells": "tiles", "pattern": "7-wye"}),
    ("hex19", {"count": 4, "title": "T", "subtitle": "S", "footer": "F", "logo": ["red.png", "blue.png"]}),
    ("hex19", {"count": 9, "card_size": "80x90mm", "order": "stack", "backs": True, "flip": "short", "nudge": "1mm,0"}),
    (
        "hex19",
        {"count": 2, "back_picture": "red.png", "bleed": "3mm", "crop_marks": True, "guides": True, "cmyk": True},
    ),
    ("grid3", {"count": 2, "words": "w.csv", "header": True, "column": "B", "clues": "A", "separator": "comma"}),
    ("grid3", {"count": 2, "words": "w.csv", "column": "A", "second_line": "C", "keep_case": True}),
    ("grid3", {"count": 2, "words": "w.csv", "column": "A", "mix": "B"}),
    ("grid3", {"count": 2, "words": "w.csv", "tied": True, "header": False, "encoding": "latin-1"}),
    ("grid3", {"count": 2, "pictures": "pictures", "dpi": 100, "text": "live"}),
    ("grid3", {"count": 2, "pictures": "pictures", "dpi": 100}),
    ("grid3", {"count": 2, "words": "colours.txt", "illustrate": True, "picture_for": ["red=1F34E", "blue=none"]}),
    ("us75", {"count": 2, "theme": "winter", "palette": "classic", "free_picture": "red.png", "title_font": "t.ttf"}),
    ("hex19", {"count": 2, "background": "blue.png", "board_area": "10,25,90,90"}),
    ("hex19", {"count": 2, "background": "blue.png", "title": "T", "title_area": "10,2,90,12", "serial": False}),
    (
        "hex19",
        {"players": 1, "game": ["4-straight"], "background": "blue.png", "serial_area": "none", "game_area": "none"},
    ),
    ("grid3", {"words": "w.csv", "column": "A", "names": "names.txt", "distinct_sets": True, "sign": True}),
    (
        "grid3",
        {"count": 2, "pictures": "pictures", "captions": True, "spot": True, "fractions": False, "name_line": True},
    ),
    ("grid3", {"count": 2, "pictures": "pictures", "captions": True, "hyphens": False, "line_art": True}),
    ("us75", {"count": 2, "blank": True, "ties": "split", "language": "fr", "phrase": ["free=Joker", "deck=Lot"]}),
    ("hex19", {"count": 2, "icc": "press.icc", "pale": True}),
    ("hex19", {"count": 3, "orientation": "portrait", "gap": "4mm", "mark_length": "3mm", "fold": True}),
    ("us75", {"players": 2, "game": ["line"], "covers": True, "price": "£5", "cover_text": ["1 May", "7 pm"]}),
    ("hex19", {"count": 2, "back_numbers": True, "separate_backs": True, "crop_marks": True, "back_marks": False}),
    ("hex19", {"names": "w.csv", "names_column": "C+A", "names_header": True, "names_separator": ","}),
    ("grid3", {"words": "w.csv", "column": "A", "tidy_titles": True, "names": "names.txt", "names_encoding": "utf-8"}),
    ("hex19", {"count": 8, "volume": 4, "font": "", "format": "pdf"}),
]


@pytest.fixture
def inputs(cli, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")
    Path("press.icc").write_bytes(press_profile())
    Path("pictures").mkdir()
    Path("colours.txt").write_text("\n".join([*COLOURS, *"abcdef"]))
    for name in COLOURS:
        Image.new("RGB", (30, 30), name).save(f"{name}.png")
    for n in range(9):
        Image.new("RGB", (30, 30), (20 * n, 99, 0)).save(f"pictures/{n}.png")
    Path("names.txt").write_text("Ana\nBo\n")
    shutil.copy(font_file("lobster"), "t.ttf")
    Path("w.csv").write_text("".join(f"a{n},b{n},c{n}\n" for n in range(12)))


def test_the_jobs_cover_the_table():
    given = {name for _, options in JOBS for name in options}
    assert set(DeckOptions.table()) - given == {"seed", "output", "force", "sheet", "names_sheet"}


@pytest.mark.sweep(every=2)
@pytest.mark.filterwarnings("ignore:blue.png")
@pytest.mark.parametrize(("layout", "options"), JOBS)
def test_the_api_writes_what_the_command_line_does(cli, inputs, layout, options):
    written = cli(f"deck {layout} --seed 1 -o cli.pdf", *as_flags(options, DeckOptions.table())).stdout.split()
    dealing = {key: value for key, value in options.items() if key in [*DealOptions.table(), "per_page", "dpi"]}
    deck = cardart.deal(layout, seed=1, **dealing)
    paths = deck.save(Path("api.pdf"), **{key: value for key, value in options.items() if key not in dealing})
    assert [path.read_bytes() for path in paths[:-1]] == [Path(name).read_bytes() for name in written[:-1]]
    assert json.loads(paths[-1].read_text()) == json.loads(Path(written[-1]).read_text())


@pytest.mark.parametrize(("layout", "options"), JOBS[:-1])
@pytest.mark.sweep(every=5)
def test_the_page_takes_them_too_and_shows_their_command(cli, inputs, web, layout, options):
    def sent(path):
        return {"name": Path(path).name, "base64": base64.b64encode(Path(path).read_bytes()).decode()}

    form = options | {
        key: sent(options[key])
        for key in ("words", "names", "back_picture", "free_picture", "title_font", "background", "icc")
        if key in options
    }
    form |= {"logo": list(map(sent, options.get("logo", [])))}
    form |= {"pictures": list(map(sent, Path("pictures").iterdir()))} if "pictures" in options else {}
    form["count"] = str(form.pop("players", form.get("count", "")))  # one control counts cards and books
    form |= {"layout": layout, "seed": "1", "ties": options.get("ties", "")}
    view = proof(web, **form)
    cli(f"deck {layout} --seed 1 -o asked.pdf", *as_flags(options, DeckOptions.table()))
    cli("", *shlex.split(view["command"])[1:], "-o", "shown.pdf")
    assert Path("shown.pdf").read_bytes() == Path("asked.pdf").read_bytes()
    assert [cell.upper() for row in view["cards"][0]["rows"] for cell in row] == [
        cell.upper() or "BLANK" for cell in csv_rows("asked.csv")[0][1 : -1 if "names" in options else None]
    ]


@pytest.mark.sweep(every=2)
@pytest.mark.parametrize("name", [name for name, option in DeckOptions.table().items() if option.kind.names_file])
def test_the_page_opens_no_path_for_any_option(inputs, web, name):
    path = str(Path({"words": "w.csv", "pictures": "pictures"}.get(name, "red.png")).resolve())
    for value in (path, [path]):
        assert proof(web, layout="grid3", **{name: value}).keys() <= {"error", "field"}
        assert web.post("api/sheet", json={"layout": "grid3", "count": 1, name: value}).status_code == 400


def test_a_misspelt_key_is_an_error_everywhere(refusal, web):
    assert "--title" in refusal("deck hex19 -n 1 --titel x")
    assert "Did you mean title" in proof(web, titel="x")["error"]
    deck = cardart.deal("hex19", 1)
    for call in (
        lambda: cardart.deal("hex19", 1, titel="x"),
        lambda: deck.save("a.pdf", titel="x"),
        lambda: deck.card(1).svg(titel="x"),
        lambda: cardart.check(deck, "1", patern="x"),
        lambda: cardart.odds(deck, patern="x"),
    ):
        with pytest.raises(cardart.InputError, match=r"unknown option '\w+'. Did you mean"):
            call()


def test_each_front_end_words_an_error_its_own_way(refusal, web):
    assert "use --per-page 2" in refusal("deck hex91 -n 1 --palette large-print")
    with pytest.raises(cardart.InputError, match="use per_page=2") as raised:
        cardart.deal("hex91", 1).save("a.pdf", palette="large-print")
    answer = proof(web, layout="hex91", palette="large-print")
    assert "use 2 under “To a page”" in answer["error"]
    assert answer["field"] == raised.value.field == "per_page"


@pytest.mark.parametrize(
    "options",
    [
        *({name: "?"} for name in ("bleed", "paper", "single_winner", "game", "pin", "range", "palette", "logo")),
        *({name: "?"} for name in ("pattern", "font", "pictures", "volume", "nudge", "per_page", "crop_marks")),
        {"words": "none.txt"},
        {"title": "long " * 99},
        {"count": 0},
    ],
    ids=lambda options: next(iter(options)),
)
def test_errors_carry_their_field(cli, options):
    with pytest.raises(cardart.InputError) as raised:
        cardart.deal("hex19", **{"count": 1} | options).save("a.pdf")
    assert [raised.value.field] == list(options)
    assert "--" not in str(raised.value)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("deck hex19 -n 1 --title A --title B", "--title was given 2 times, so only the last, 'B', was kept"),
        ("deck hex19 -n 1 -n 2 --count 3", "--count was given 3 times, so only the last, '3', was kept"),
        ("deck hex19 -n 1 --cmyk --no-cmyk", "only the last, --no-cmyk, was kept"),
        ("odds hex19 --simulate 9 --seed 1 --seed 2", "--seed was given 2 times"),
        (f"sealed roll {'a' * 64} -x 1 -x 2", "-x was given 2 times"),
    ],
)
def test_an_option_given_twice_says_that_it_kept_the_last(cli, line, said):
    assert said in cli(line).stderr


def test_several_logos_all_print_and_stay_in_the_record(cli, inputs):
    assert "Warning" not in cli("deck hex37 -n 1 --logo red.png --logo lime.png --logo blue.png -o a.pdf").stderr
    cli("deck a.json -o b.pdf")
    assert all((page_pixels("b.pdf") == colour).all(axis=2).sum() > 500 for colour in COLOURS.values())
    assert "Hexagonal" in page_texts("b.pdf")[0]


def test_each_folder_of_pictures_fills_a_column(cli):
    for folder in COLOURS:
        Path(folder).mkdir()
        for n in range(4):
            Image.new("RGB", (20 + n, 20), folder).save(f"{folder}/{folder}{n}.png")
    cli("deck grid3 -n 9 --pictures red --pictures lime --pictures blue -o a.pdf")
    assert {tuple(cell[:-1] for cell in row[1:]) for row in csv_rows("a.csv")} == {tuple(COLOURS) * 3}


def test_odds_compares_several_patterns(cli):
    line, corners = (json.loads(cli(f"odds us75 --json --pattern {name}").stdout) for name in ("line", "four-corners"))
    both = "odds us75 --pattern line --pattern four-corners"
    assert json.loads(cli(f"{both} --json").stdout) == corners | {"patterns": [line, corners]}
    rows = [row.split()[:2] for row in cli(f"{both} -o odds.png").stdout.splitlines()[2:]]
    assert rows == [["line", "41.4"], ["four-corners", "60.8"]]
    with Image.open(io.BytesIO(Path("odds.png").read_bytes())) as chart:
        assert chart.height > chart.width


def test_advice_on_a_list_of_names_works_beside_a_list_of_words(cli, refusal, inputs):
    line = "deck grid3 --words w.csv --column A --names w.csv -o a.pdf"
    said = refusal(line)
    assert re.findall(r"--[a-z-]+", said) == ["--names-column"]
    cli(f"{line} --names-column C")
    rows = csv_rows("a.csv")
    assert [row[-1] for row in rows] == [f"c{n}" for n in range(12)]
    assert {cell[0] for row in rows for cell in row[1:-1]} == {"a"}
    assert "--names-column: 'Z' is not a filled column" in refusal(f"{line} --names-column Z")
