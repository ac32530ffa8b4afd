"""A proof of a deck: the first sheet of its real PDF, so that what is shown is what is printed."""

import io
from dataclasses import replace
from typing import NamedTuple

import PIL.Image

from cardart._art.card import card_in_words
from cardart._art.frame import Frame
from cardart._art.slots import around
from cardart._base.cache import cached
from cardart._base.errors import blaming
from cardart._base.messages import Told
from cardart._base.units import Size
from cardart._drawing.pdf_pixels import page_count, page_pixels
from cardart._drawing.picture import Image, Picture
from cardart._drawing.svg import to_svg
from cardart._options.commands import KitOptions
from cardart._printing.deck_pdf import DeckPdf
from cardart._printing.event_papers import event_paper, papers_due
from cardart._printing.job import Job
from cardart._printing.kit import KitContents, write_kit
from cardart._printing.shared_art import look_of, shared_art_for
from cardart._printing.styling import usual_title
from cardart._service.play.kit import order_of_calls
from cardart._service.reporter import SILENT

_SHORT_TITLE = 40  # characters, which any kit has room for


class Proof(NamedTuple):
    pages: list[PIL.Image.Image]  # the front, and any back
    covers: PIL.Image.Image | None  # the sheet before that one, if it holds nothing else
    page_size: Size
    card_size: Size
    cards: dict[int, list[list[str]]]  # each one's rows in words, by serial
    usual_title: str
    warnings: list[Told]

    def front_as_svg(self) -> str:
        """The front's pixels, at the paper's size."""
        pixels = io.BytesIO()
        self.pages[0].save(pixels, "PNG", compress_level=3)
        return to_svg(Picture(*self.page_size, (Image(pixels.getvalue(), 0, 0, *self.page_size),))).decode()


def proof_of(job: Job, pixels: int) -> Proof:
    """Draws the first sheet with cards, `pixels` on its longer side. It meets every refusal that printing would."""
    sheet, art, content = job.sheet, shared_art_for(job), io.BytesIO()
    pdf = DeckPdf(job, art)
    first_volume = pdf.volumes()[0]
    _rehearse_papers(job)
    imposition = job.imposition(first_volume)
    skipped = int(imposition.on_sheets(range(1)).max() <= 0)
    pdf.write(content, first_volume, SILENT.progress, most_sheets=skipped + 1)
    sides = page_count(content.getvalue()) // (skipped + 1)
    pages = [page_pixels(content.getvalue(), pixels, skipped * sides + side) for side in range(sides)]
    covers = page_pixels(content.getvalue(), pixels, 0) if skipped else None
    style, layout = job.styles[0], job.deck.layout
    (serials,) = imposition.on_sheets(range(skipped, skipped + 1)).tolist()
    cards = {serial: card_in_words(layout, job.deck.card(serial)) for serial in serials if serial > 0}
    title = usual_title(layout, style.theme, style.language, style.background)
    return Proof(pages, covers, sheet.page, sheet.card, cards, title, job.sheet_warnings() + art.warnings)


def areas_on_art(job: Job) -> dict[str, list[int]]:
    """Where the board, title, serial and game's badge lie on the user's own art, in percent. Some may be absent."""
    style, size = job.styles[0], job.sheet.card
    if not style.background:
        return {}
    frame = Frame(job.deck.layout, style, size, job.request.cards_to_a_piece)
    slots, is_strip = frame.slots, frame.tickets > 1
    room = frame.stack.room
    usual = {
        "board": [room._replace(height=(room.height + frame.stack.ticket_foot) * frame.tickets)],
        "title": [slots["heading"]] if "title" in slots or "subtitle" in slots else [],
        "serial": [slots["serial"]] if style.shows_serial and not is_strip else [],
        "game": [slots[name] for name in ("game", "pattern") if name in slots],
    }
    if "title" in style.areas and job.options.title != "":  # its place is kept for a title that is yet to be typed
        usual["title"] = [room]
    boxes = {name: style.area(name, size) or around(parts).box for name, parts in usual.items() if parts}
    return {name: [round(100 * side / size[n % 2]) for n, side in enumerate(box)] for name, box in boxes.items()}


def _rehearse_papers(job: Job) -> None:
    """Clues, names and prizes stand in the caller's papers, which may refuse what the cards take."""
    record, style = job.record, job.styles[0]
    title = style.title if len(style.title) > _SHORT_TITLE else ""
    is_plain = record.deck.layout.is_numeric and not any(token.clue for token in record.deck.layout.tokens)
    if is_plain and not (title or record.names or record.programme or job.options.phrase):
        return

    def rehearsed() -> bool:
        sample = replace(record, serials=(job.serials[:1],))
        pages = range(len(record.books.games)) if record.books else [None]
        orders = [order_of_calls(record, page or 0, page, KitOptions({}), "1", False) for page in pages]
        with blaming("words" if not is_plain else "evening" if record.programme else "names"):
            write_kit(io.BytesIO(), sample, KitContents("1", orders))
        with blaming("evening"):
            for kind in papers_due(record):
                event_paper(sample, kind)
        return True

    unheaded = job.with_option("title", title).with_option("subtitle", "").with_option("footer", "")
    cached(
        ("caller's papers", look_of(unheaded.record, unheaded.styles[0], record.names.values()), record.names),
        rehearsed,
    )
