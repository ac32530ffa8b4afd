"""What the page is shown of a deck and of its inputs, as JSON."""

import base64
import hashlib
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import PIL.Image

from cardart._base.errors import counted
from cardart._base.messages import sentences
from cardart._base.toml_reader import Table
from cardart._dealing.record import Record
from cardart._languages.language import human_name, shipped_language
from cardart._layouts.loader import load
from cardart._layouts.pattern_book import PatternBook
from cardart._options.deck import DealOptions
from cardart._printing.job import Job
from cardart._printing.styling import recorded_style
from cardart._service.decks import list_tables
from cardart._service.decks.illustrating import found_pictures, pictures_by_word
from cardart._service.decks.proofs import Proof, areas_on_art, proof_of
from cardart._service.play.pictures import pattern_svg
from cardart._service.thumbnails import as_jpeg
from cardart._web.decks.form import FilledForm, given_options, layout_of
from cardart._web.uploads import uploaded
from cardart._web.wording import deck_wording

_PROOF_PIXELS, _THUMBNAIL_PIXELS = 1600, 360
_SVG_PIXELS = 3300  # 300 dpi on Letter paper
_MOST_CARDS_AS_TEXT = 24


def proof(filled: FilledForm) -> tuple[dict[str, Any], bytes]:
    """The proof for the page, and a small picture of it for the library."""
    job = filled.job
    shown = proof_of(job, _PROOF_PIXELS)
    view: dict[str, Any] = _facts(filled, shown, in_units(job, job.record.count)) | {
        "pages": list(map(_address, shown.pages)),
        "covers": shown.covers and _address(shown.covers),
        "card_size": shown.card_size,
        "areas": areas_on_art(job),
        "places_board": job.styles[0].places_board,
        "look": look_key(job),
        "word_pictures": pictures_by_word(job.deck.layout) if filled.is_illustrated else [],
    }
    shown.pages[0].thumbnail((_THUMBNAIL_PIXELS, _THUMBNAIL_PIXELS))
    return view | {"cards": view["cards"][:_MOST_CARDS_AS_TEXT]}, as_jpeg(shown.pages[0])


def _address(page: PIL.Image.Image) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(as_jpeg(page)).decode()}"


def sheet(filled: FilledForm) -> dict[str, Any]:
    """The same proof for programs, whose route has it as SVG."""
    job = filled.job
    shown = proof_of(job, _SVG_PIXELS)
    keys = {"svg": shown.front_as_svg(), "seed": job.deck.seed}
    return _facts(filled, shown, counted(len(job.serials), "card")) | keys


def _facts(filled: FilledForm, shown: Proof, count: str) -> dict[str, Any]:
    job, notes = filled.job, [*filled.notes, *(sentences("Warning:", each) for each in shown.warnings)]
    sheets = sum(job.imposition(run).sheet_count for run in job.record.serials)
    return {
        "cards": [{"serial": serial, "rows": rows} for serial, rows in shown.cards.items()],
        "summary": f"Deck {job.deck.code}: {count} on {counted(sheets, 'sheet')}",
        "title": shown.usual_title,
        "command": filled.command.line,
        "notes": list(dict.fromkeys(map(deck_wording, notes))),
    }


def in_units(job: Job, cards: int) -> str:
    """So many cards, as books or strips where they come to whole ones."""
    each = job.record.cards_each
    if each == 1 or cards % each:
        return counted(cards, "card")
    part = "card" if job.record.books else "ticket"
    return f"{counted(cards // each, job.record.unit)} ({counted(cards, part)})"


def look_key(job: Job) -> str:
    """A key that differs whenever the same cards would be printed otherwise."""
    return hashlib.sha256(
        repr((job.record.printing.look(), job.record.programme)).encode(errors="replace")
    ).hexdigest()[:16]


def library_name(record: Record) -> str:
    """A deck on its owner's art has no title, so it goes by the art's name."""
    style = recorded_style(record)
    return style.title.strip() or (style.background and PurePath(style.background.name).stem) or "Bingo"


def download(job: Job, has_cards: bool) -> dict[str, Any]:
    """What the page lists of a download, besides its files."""
    unit, advice = job.record.unit, ""
    if has_cards and job.options.format == "html":
        advice = f"Unzip it, and send each player one file from its “{unit}s” folder. That is their whole {unit}."
        if job.record.cards_each == 1:
            advice = "Unzip it, and send each player one of its files. Each is one card."
    cards = replace(job.record, serials=job.runs).described() if has_cards else ""
    return {"cards": cards, "format": "pack" if job.pages else job.options.format, "advice": advice}


def list_table(form: Table) -> dict[str, Any]:
    file, options = uploaded(form, "list"), DealOptions(given_options(form.table("reading")))
    table, problem = list_tables.list_table(file, options, form.flag("of_people"))
    return table | {"problem": deck_wording(problem)}


def picture_search(form: Table) -> dict[str, Any]:
    return {"pictures": found_pictures(form.text("query", ""), shipped_language(form.text("language", "en")).code)}


def layout_facts(form: Table) -> dict[str, Any]:
    """What the form's controls need to know of its layout."""
    layout = load(layout_of(form)[0], {}).layout
    book = PatternBook(layout)
    usual = book.usual()
    names = dict.fromkeys([*([usual.name] if usual else []), *(each.name for each in book.offered), *book.hole_rings()])
    return {"batch": layout.batch, "patterns": [{"name": name, "label": human_name(name)} for name in names]}


def pattern_picture(form: Table, name: str) -> dict[str, str]:
    return {"svg": pattern_svg(PatternBook(load(layout_of(form)[0], {}).layout), name)}
