"""Reading an event file: a deck's options, and a table for each game."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from cardart._base.errors import InputError, headed, quoted
from cardart._base.files import MAX_PICTURE_BYTES, UserFile, read_text
from cardart._base.limits import MAX_CARDS_EACH, MAX_GAMES
from cardart._base.messages import Message, Place
from cardart._base.text import tidy
from cardart._base.toml_reader import Table, is_number
from cardart._dealing.books import ProgrammeGame, Stage
from cardart._inputs.picture_folders import holds_only_papers
from cardart._inputs.pictures import read_picture
from cardart._layouts.layout import Layout
from cardart._layouts.pattern_book import PatternBook, canonical
from cardart._options.commands import EventOptions
from cardart._options.deck import DeckOptions, ListOptions
from cardart._options.table import Option
from cardart._options.wording import Setting, naming
from cardart._patterns.library import MAP_KEYS, drawn_pattern
from cardart._patterns.pattern import Pattern

DECK_KEYS = tuple(name for name, option in DeckOptions.table().items() if option.in_events)
LIST_KEYS = ("words", "pictures", *ListOptions.table(), "second_line", "keep_case", "tidy_titles", "mix")
_GAME_KEYS = ("title", "pattern", "prize", "stages", "prizes", "sponsor", "logo", *MAP_KEYS, *LIST_KEYS)

_MOST_STAGES, _LONGEST_TEXT, _LOGO_PIXELS = 8, 120, 900


class EventFile(NamedTuple):
    """An event file, whose own files are named from its folder."""

    path: Path
    table: Table
    games: list[Table]
    is_on_disk: bool = True  # the web page's has uploads in place of paths

    @property
    def usual_seed(self) -> str:
        return self.path.stem[:100] or "event"

    def lacks_players(self) -> InputError:
        return self.table.error("", 'say who plays, above the first [[game]]: players = 120, or names = "guests.txt".')

    def found(self, name: Any, may_be_folder: bool = False) -> Any:
        """The path of a file that it names; or the name as it is, if that is of something that ships."""
        if isinstance(name, list):
            return [self.found(each, may_be_folder) for each in name]
        if not (self.is_on_disk and isinstance(name, str) and name) or "\0" in name:
            return name
        beside = self.path.parent / name.replace("\\", "/")
        try:
            # Its output may be named as its theme or its pack.
            is_there = beside.is_file() or (may_be_folder and beside.is_dir() and not holds_only_papers(beside))
        except OSError:
            is_there = False
        return str(beside) if is_there or (beside.suffix[1:].isalpha() and len(beside.suffix) > 2) else name

    def options(self, table: Table, keys: tuple[str, ...]) -> dict[str, Any]:
        """The keys of a table that are a deck's options, with their files found."""
        known = DeckOptions.table()
        return {
            key: self.found(value, key == "pictures") if known[key].kind.names_file else value
            for key, value in table.values.items()
            if key in keys
        }

    def cards_each(self, layout: Layout) -> int:
        """How many cards a player has in each game: usually one, or one strip."""
        return self.table.integer("cards_each", 1, MAX_CARDS_EACH, layout.batch)

    @contextlib.contextmanager
    def wording(self, place: Place | None = None) -> Iterator[None]:
        """Refusals name the file, and its keys in place of flags."""
        try:
            yield
        except InputError as error:
            if not self.is_on_disk:
                raise InputError(place or "", error, field="evening") from None
            about = error.message.place
            is_placed = error.field == "output" or (about is not None and about.file == self.table.file)
            heading = "" if is_placed else place or Place(self.table.file)
            raise InputError(heading, with_keys(error.message), field=error.field) from None


def with_keys(message: Message) -> Message:
    """Words a message with an event file's keys in place of flags: per_page = 2."""

    def as_key(option: Option[Any, Any], value: Setting) -> str:
        if value is None:
            return option.name
        is_bare = isinstance(value, bool) or value.isdigit()
        return f"{option.name} = {str(value).lower()}" if is_bare else f'{option.name} = "{value}"'

    keys = (option for option in DeckOptions.table().values() if option.name not in EventOptions.table())
    return message.reworded(naming(keys, as_key))


def read_event(path: Path) -> EventFile:
    return checked_event(path, Table.parse(read_text(path), str(path)))


def checked_event(path: Path, table: Table) -> EventFile:
    """Refuses any key that an event file or its games may not have."""
    table.allow("format", "layout", "cards_each", "game", *DECK_KEYS)
    if "game" not in table:
        raise table.error("", 'there are no games. Add one: a line [[game]], and under it pattern = "line".')
    games = table.tables("game")
    if not 1 <= len(games) <= MAX_GAMES:
        raise table.error("game", f"there are {len(games)}, and an event has from 1 to {MAX_GAMES}.")
    for game in games:
        if strays := [
            key for key in game.values if key not in _GAME_KEYS and key in ("layout", "cards_each", *DECK_KEYS)
        ]:
            raise game.error(strays[0], "it is for the whole event, so move it above the first [[game]].")
        game.allow(*_GAME_KEYS)
    return EventFile(path, table, games)


def drawn_patterns(event: EventFile, layout: Layout) -> list[Pattern]:
    """The patterns that the games draw as maps, under the names that they give them."""
    drawn: dict[str, Pattern] = {}
    for number, game in enumerate(event.games, 1):
        if "map" in game:
            pattern = drawn_pattern(game, _map_name(game, number), layout.board)
            if drawn.setdefault(pattern.name, pattern) != pattern:
                raise game.error("pattern", f"an earlier game draws another {pattern.name}. Give this one a new name.")
    return list(drawn.values())


def with_patterns(layout: Layout, drawn: list[Pattern]) -> Layout:
    own = (pattern for pattern in layout.patterns if all(pattern.name != each.name for each in drawn))
    return replace(layout, patterns=(*own, *drawn))


def _map_name(game: Table, number: int) -> str:
    name = canonical(_short(game, "pattern", game.text("pattern", f"shape {number}")))
    if not name or "=" in name:
        raise game.error("pattern", "a pattern's name cannot be empty or hold '='.")
    return name


def programme_of(event: EventFile, layout: Layout) -> tuple[ProgrammeGame, ...]:
    """`layout` must already have the patterns that the file draws."""
    book, games = PatternBook(layout), []
    for number, game in enumerate(event.games, 1):
        title, sponsor = (_short(game, key, game.text(key, "")) for key in ("title", "sponsor"))
        games.append(ProgrammeGame(_stages(game, number, book), title, sponsor, _logo(event, game)))
    return tuple(games)


def _stages(game: Table, number: int, book: PatternBook) -> tuple[Stage, ...]:
    if "stages" in game:
        if "pattern" in game or "map" in game or "prize" in game:
            raise game.error(
                "stages", 'give either these, with prizes = ["...", "..."], or one pattern with its prize.'
            )
        key, names = "stages", game.texts("stages")
        prizes = game.items("prizes", "a list, with a prize for each stage") if "prizes" in game else [""] * len(names)
        if not 1 <= len(names) <= _MOST_STAGES or len(prizes) != len(names):
            raise game.error(
                "stages",
                f"there are {len(names)}, with {len(prizes)} prizes. Give 1 to {_MOST_STAGES}, and a prize for each.",
            )
    elif "prizes" in game:
        raise game.error("prizes", "they go with stages. For one pattern, write prize.")
    else:
        usual = None if "pattern" in game or "map" in game else book.usual()
        name = _map_name(game, number) if "map" in game else game.text("pattern", usual.name if usual else None)
        key, names, prizes = "pattern", [name], [game.values.get("prize", "")]
    with headed(game.place(key)):
        patterns = [book.get(name).name for name in names]
    if len(set(patterns)) < len(patterns):
        raise game.error(key, "a pattern is there twice. Give each once.")
    return tuple(Stage(pattern, _prize(game, prize)) for pattern, prize in zip(patterns, prizes, strict=True))


def _prize(game: Table, prize: object) -> str:
    if is_number(prize) and prize >= 0:
        return f"{prize:.2f}".removesuffix(".00")
    if not isinstance(prize, str):
        raise game.error("prize", f'expected text in quotes, like "€50" or "A hamper", but found {quoted(prize)}.')
    return _short(game, "prize", prize)


def _short(game: Table, key: str, text: str) -> str:
    if len(tidy(text)) > _LONGEST_TEXT:
        raise game.error(key, f"longer than the limit of {_LONGEST_TEXT} characters.")
    return tidy(text)


def _logo(event: EventFile, game: Table) -> bytes:
    file = game.values.get("logo")
    if not isinstance(file, UserFile):
        if not game.text("logo", ""):
            return b""
        file = UserFile(event.found(file))
    with headed(game.place("logo")):
        return read_picture(file.read(MAX_PICTURE_BYTES), file.name, _LOGO_PIXELS).data
