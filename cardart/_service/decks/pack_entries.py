"""A pack's entries as a deck's tokens, where --pictures names a pack."""

import hashlib
import os
import re
from collections.abc import Sequence
from pathlib import Path

from cardart._base.cache import cached
from cardart._base.errors import InputError, counted, headed, listing, nearest
from cardart._base.files import MAX_PICTURE_BYTES, is_file, read_bytes, shipped
from cardart._base.messages import Advice, Place
from cardart._inputs.packs import Pack, find_pack, pack_names, shipped_pack
from cardart._inputs.picture_folders import SUFFIXES, holds_only_papers
from cardart._inputs.picture_library import in_library, library_picture
from cardart._inputs.pictures import read_picture
from cardart._layouts.layout import Layout, Token
from cardart._options.deck import PrintOptions
from cardart._options.file_kinds import PackName, UploadedFolder
from cardart._service.reporter import Reporter

_USUAL_PIXELS = 900


def pack_named(given: str | UploadedFolder) -> Pack | None:
    """The pack that a value of --pictures stands for; None for a folder, which wins over a pack of its name."""
    if isinstance(given, PackName):
        return shipped_pack(given)
    if not isinstance(given, str) or (os.path.isdir(given) and not holds_only_papers(Path(given))):  # noqa: PTH112
        return None
    if given.lower().endswith(".toml") or given.lower() in pack_names():
        return find_pack(given)
    if given == Path(given).stem and not os.path.exists(given):  # noqa: PTH110, since Path raises for an impossible name
        near = nearest(given, pack_names())
        raise InputError(
            Place(given), "no such folder.", f"Did you mean the pack {listing(near, 'or')}?" if near else ""
        )
    return None


def check_no_pack(folders: Sequence[str | UploadedFolder]) -> None:
    """For pictures that are to go with a list of words."""
    for pack in filter(None, map(pack_named, folders)):
        advice = Advice("Give only one of {--words} and {--pictures}, or let {--illustrate} find your words' pictures.")
        raise InputError(Place(pack.name), "a pack brings its own words.", advice, field="pictures")


def language_code(printing: PrintOptions) -> str:
    """Empty where no language was asked for."""
    return str((printing.language or {}).get("language", ""))


def pack_tokens(pack: Pack, printing: PrintOptions, pixels: int, reporter: Reporter) -> list[Token]:
    language = language_code(printing)
    entries = pack.wording(language).entries
    if not entries:
        raise InputError(Place(pack.name), "this pack has no pictures. Choose another, or give a folder.")
    if language and language not in pack.wordings:
        reporter.note(f"{pack.name} has no words in {language}, so those in {next(iter(pack.wordings))} are printed")
    tokens = []
    for number, entry in enumerate(entries, 1):
        with headed(Place(pack.options.file, f"entries[{number}]")):
            picture = pack_picture(pack, entry.picture, pixels) if entry.picture else b""
        tokens.append(Token(entry.word, clue=entry.clue, picture=picture))
    return tokens


def pack_picture(pack: Pack, name: str, pixels: int = _USUAL_PIXELS) -> bytes:
    """The picture that an entry names: a file, a teaching picture or one from the library."""
    if Path(name).suffix.lower() not in SUFFIXES:
        return named_picture(name)
    # A copy of a shipped pack still finds the drawings that came with it.
    places = [folder / name.replace("\\", "/") for folder in (pack.path.parent, shipped("packs"))]
    file = next(filter(is_file, places), places[0])
    return _from_file(file, pixels)


def named_picture(name: str) -> bytes:
    """One from the library, a teaching picture, or a drawing that comes with the packs. No other file is opened."""
    if re.fullmatch(r"pictures/[a-z0-9-]+\.svg", name) and is_file(shipped("packs") / name):
        return _from_file(shipped("packs") / name, _USUAL_PIXELS)
    if in_library(name):
        return library_picture(name)
    from cardart._drawing.teaching_pictures import is_teaching_name, teaching_picture

    return teaching_picture(name) if is_teaching_name(name) else library_picture(name)


def _from_file(file: Path, pixels: int) -> bytes:
    data = read_bytes(file, MAX_PICTURE_BYTES)
    key = "pack's picture", hashlib.sha256(data).digest(), pixels
    return cached(key, lambda: read_picture(data, str(file), pixels, vector=True).best)


def check_enough(pack: Pack, layout: Layout) -> None:
    held, needed = len(pack.wording().entries), len(layout.board) - len(layout.free)
    if 0 < held < needed:
        example = "" if pack.layout == layout.name else f", like {pack.layout}"
        raise InputError(
            Place(pack.name),
            f"this pack has {counted(held, 'entry', 'entries')}, but {layout.name} needs at least {needed}.",
            f"Choose a smaller layout{example}, or add {needed - held} more to your own copy of the pack.",
        )
