"""The baseline for PNG: cairosvg called for each card. Usage: cairosvg_cards.py FOLDER_OF_SVG_CARDS"""

import sys
from pathlib import Path

import cairosvg

for card in sorted(Path(sys.argv[1]).glob("*.svg")):
    cairosvg.svg2png(bytestring=card.read_bytes(), write_to=str(card.with_suffix(".png")), dpi=300)
