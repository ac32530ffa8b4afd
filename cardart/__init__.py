"""Bingo card art and print layouts, on any tiling.

    deck = cardart.deal(cardart.load_layout("hex37"), 600, seed=7)
    deck.card(413).svg()
    deck.save("out/night.pdf")

The names in `__all__` are the whole public API.
"""

from cardart._api import Card, Deck, Layout, deal, load_deck, load_layout
from cardart._base.errors import InputError

__all__ = ["Card", "Deck", "InputError", "Layout", "deal", "load_deck", "load_layout"]
