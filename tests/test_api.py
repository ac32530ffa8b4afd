from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from readers import csv_rows

import cardart


def test_the_public_surface():
    assert cardart.__all__ == ["Card", "Deck", "InputError", "Layout", "deal", "load_deck", "load_layout"]


def test_it_deals_and_saves_what_the_command_line_does(cli):
    deck = cardart.deal(cardart.load_layout("hex37"), 9, seed=7)
    assert deck.save("api.pdf", per_page=2) == [Path("api.pdf"), Path("api.csv"), Path("api.json")]
    cli("deck hex37 -n 9 --seed 7 --per-page 2 -o cli.pdf")
    assert Path("api.pdf").read_bytes() == Path("cli.pdf").read_bytes()
    assert [[str(card.serial), *card.cells] for card in cardart.load_deck("cli.json")] == csv_rows("cli.csv")
    assert (len(deck), deck.seed) == (9, "7")


def test_cards_draw_and_show_in_jupyter(tmp_path):
    layout = cardart.load_layout("cairo", zones="3x3")
    card = cardart.deal(layout, 2, words=list("abcdefghij"), pins={1: "j"}).card(2)
    assert card.cells[0] == "j"
    for shown in (card, layout):
        assert ElementTree.fromstring(shown._repr_svg_()).get("width").endswith("mm")
    card.save(tmp_path / "card.png", palette="mono", dpi=100)
    assert round(Image.open(tmp_path / "card.png").info["dpi"][0]) == 100


def test_errors_are_input_errors():
    for mistake in (
        lambda: cardart.load_layout("hex73"),
        lambda: cardart.deal("us75", 0),
        lambda: cardart.deal("us75", 1).card(2),
    ):
        with pytest.raises(cardart.InputError):
            mistake()
