"""A title in two voices: one over the other or, where the slot is low and wide, side by side."""

from typing import NamedTuple

from cardart._art.slots import Slot
from cardart._art.style import Style
from cardart._art.surround.lettering import ALIGNED, lettered
from cardart._art.voices import two_voices
from cardart._drawing.picture import Item, box_of, placed
from cardart._text.shaping import Typesetter, is_right_to_left
from cardart._themes.theme import Lettering

_APART, _WORD_SPACE, _HALF_CAPITAL = 0.1, 0.28, 0.35  # in ems
_ONE_LINE = 1.5  # in ems, more than the height of any one line
_LEAST_SECOND = 0.6  # of its own size, however small a long first voice must be
_EASY_PT = 9  # below this, the second voice gives up no size to the first
_WORTH_A_LINE = 1.25  # how much larger the voices must be side by side


class _Voice(NamedTuple):
    items: list[Item]
    size: float

    @property
    def ink(self) -> Slot:
        return Slot.of_box(box_of(self.items)) if self.items else Slot(0, 0, 1, 1)

    def placed(self, x: float, y: float, scale: float) -> "_Voice":
        return _Voice(placed(self.items, x, y, scale), scale * self.size)


def lettered_title(
    typesetter: Typesetter, style: Style, text: str, slot: Slot, unit: float
) -> tuple[dict[str, list[Item]], float]:
    """What each voice draws, under the name of its lettering; and the size of the first."""
    theme, main = style.theme, style.looked_up(style.theme.title)
    main_setter, (first, rest) = typesetter.in_family(main.font, style.title_font), two_voices(text)
    if theme.second is None or not rest or is_right_to_left(text):
        items, size = lettered(main_setter, text, main, slot, main.size * unit)
        return {"title": items}, size
    second = style.looked_up(theme.second)._replace(align=main.align)
    rest = "b" + rest[1:] if second.lowercase and rest == "Bingo" else rest
    room = Slot(0, -slot.height / 2, slot.width, slot.height)
    upper = _Voice(*lettered(main_setter, first, main, room, main.size * unit))
    largest = second.size * max(_LEAST_SECOND * unit, upper.size / main.size)
    setter = typesetter.in_family(second.font, style.title_font)
    lowers = [_Voice(*lettered(setter, rest, second, room, largest))]
    if lowers[0].ink.height >= _ONE_LINE * lowers[0].size:
        # More lines make it larger when alone, but may shrink the two together.
        low_room = Slot(0, -slot.height / 4, slot.width, slot.height / 2)
        lowers.append(_Voice(*lettered(setter, rest, second, low_room, largest)))
    pairs = (_together(upper, lower, main, second, slot) for lower in lowers)
    upper, lower = max(pairs, key=lambda pair: (min(pair[1].size, _EASY_PT), pair[0].size * pair[1].size))
    return {"title": upper.items, "second": lower.items}, upper.size


def _together(upper: _Voice, lower: _Voice, main: Lettering, second: Lettering, slot: Slot) -> tuple[_Voice, _Voice]:
    above, below = upper.ink, lower.ink

    def set_at(x: float, y: float) -> tuple[float, _Voice, Slot]:
        moved = lower.placed(x, y, 1)
        both = Slot.of_box(box_of([*upper.items, *moved.items]))
        return min(1.0, slot.width / both.width, slot.height / both.height), moved, both

    stacked = set_at(second.shift / 100 * above.width, above.bottom + _APART * lower.size - below.y)
    beside = set_at(above.right + _WORD_SPACE * upper.size - below.x, _HALF_CAPITAL * (upper.size - lower.size))
    are_lines = above.height < _ONE_LINE * upper.size and below.height < _ONE_LINE * lower.size and not main.turn
    scale, moved, both = beside if are_lines and beside[0] > _WORTH_A_LINE * stacked[0] else stacked
    x = slot.x + ALIGNED[main.align] * (slot.width - scale * both.width) - scale * both.x
    y = slot.middle[1] - scale * both.middle[1]
    return upper.placed(x, y, scale), moved.placed(x, y, scale)
