"""The baseline for PDF: hex37 cards from a tuned reportlab script. Usage: reportlab_deck.py COUNT OUTPUT.pdf

Tuned means: numpy deals every card at once, the art is one form, each card is one text object, text is never
measured, the font is built in, streams skip ASCII85, and the C accelerator is installed.
"""

import math
import sys

import numpy as np
from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT, RADIUS, FONT_SIZE = 278, 368, 20.5, 23
SLOTS = [(28, 396), (306, 396), (28, 28), (306, 28)]
TINTS = [(1, 0.91, 0.64), (0.75, 0.88, 0.97), (1, 0.79, 0.74)]
NAVY = (0.11, 0.2, 0.38)


def zones() -> list[list[tuple[float, float]]]:
    wedge = [complex(q + r / 2, r * math.sqrt(3) / 2) for q in range(1, 4) for r in range(4 - q)]
    turns = [complex(math.cos(n * math.pi / 3), math.sin(n * math.pi / 3)) * RADIUS * math.sqrt(3) for n in range(6)]
    return [[(WIDTH / 2 + (z * turn).real, 165 + (z * turn).imag) for z in wedge] for turn in turns]


def draw_art(canvas: Canvas) -> None:
    canvas.beginForm("art")
    canvas.setStrokeColorRGB(*NAVY)
    canvas.setFillColorRGB(*NAVY)
    canvas.roundRect(7, 7, WIDTH - 14, HEIGHT - 14, 9)
    canvas.roundRect(7, HEIGHT - 58, WIDTH - 14, 51, 9, fill=1)
    for number, cells in enumerate([*zones(), [(WIDTH / 2, 165)]]):
        canvas.setFillColorRGB(*(TINTS[number % 3] if number < 6 else NAVY))
        for x, y in cells:
            corners = [
                (x + RADIUS * math.sin(n * math.pi / 3), y + RADIUS * math.cos(n * math.pi / 3)) for n in range(6)
            ]
            path = canvas.beginPath()
            path.moveTo(*corners[0])
            for corner in corners[1:]:
                path.lineTo(*corner)
            path.close()
            canvas.drawPath(path, fill=1)
    canvas.setFillColorRGB(1, 1, 1)
    for text, y, size in (("Hexagonal Bingo", HEIGHT - 42, 29), ("FREE", 161, 11)):
        canvas.setFont("Helvetica-Bold", size)
        canvas.drawCentredString(WIDTH / 2, y, text)
    canvas.endForm()


def main(count: int, output: str) -> None:
    rl_config.useA85 = 0
    generator = np.random.default_rng(1)
    tens = generator.permuted(np.tile(np.arange(10, 70, 10), (count, 1)), axis=1)
    units = generator.permuted(np.tile(np.arange(6), (count, 6, 1)), axis=2)
    cards = (tens[:, :, None] + units).reshape(count, 36).tolist()
    places = [(round(x - 0.556 * FONT_SIZE), round(y - 0.35 * FONT_SIZE)) for cells in zones() for x, y in cells]
    labels = [str(number) for number in range(70)]
    canvas = Canvas(output, pagesize=(612, 792), pageCompression=1)
    draw_art(canvas)
    for index, card in enumerate(cards):
        canvas.saveState()
        canvas.translate(*SLOTS[index % 4])
        canvas.doForm("art")
        text = canvas.beginText()
        text.setFont("Helvetica-Bold", FONT_SIZE)
        for place, number in zip(places, card, strict=True):
            text.setTextOrigin(*place)
            text.textLine(labels[number])
        text.setFont("Helvetica-Bold", 11)
        text.setTextOrigin(16, 15)
        text.textLine(f"No. {index + 1}")
        canvas.drawText(text)
        canvas.restoreState()
        if index % 4 == 3:
            canvas.showPage()
    canvas.save()


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
