"""A silhouette: the shape that a board is to fill."""

import math
from dataclasses import dataclass
from functools import cached_property

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from cardart._base.errors import InputError, counted
from cardart._base.messages import Place
from cardart._geometry.pen import thinned

MAX_SHAPE_CELLS = 1_000
_MOST_READABLE = 150  # cells: no more are advised
_LEAST_THICKNESS = 0.8  # in cell widths: twice the area over the length of the outline, which is a strip's width


@dataclass(frozen=True)
class Silhouette:
    """Its polygon has an area of 1, and its centroid at the origin."""

    name: str
    polygon: shapely.Polygon

    def holding(self, count: int) -> shapely.Polygon:
        """The shape at an area of `count`; or a refusal, if cells of that size would not fit."""
        if count > MAX_SHAPE_CELLS:
            raise InputError(Place(self.name), f"{count:,} cells are past the limit of {MAX_SHAPE_CELLS:,} in a shape.")
        if count < self.fewest_cells:
            raise self.too_thin(count)
        return affinity.scale(self.polygon, math.sqrt(count), math.sqrt(count), origin=(0, 0))

    @property
    def fewest_cells(self) -> int:
        """With fewer cells than this, a cell is wider than the shape's limbs."""
        return math.ceil((_LEAST_THICKNESS * thinned(self.polygon, 0.01).length / 2) ** 2)

    def too_thin(self, count: int) -> InputError:
        enough, more = 2 * self.fewest_cells, "Use a"
        if max(count, enough) <= _MOST_READABLE:
            more = f"Try {enough} cells or more, or a" if count < self.fewest_cells else "Try more cells, or a"
        return InputError(
            Place(self.name), f"the shape is too thin for {counted(count, 'cell')}. {more} plumper shape."
        )

    @cached_property
    def is_mirrored(self) -> bool:
        return self._matches(affinity.scale(self.polygon, -1, 1, origin=(0, 0)))

    def has_turn(self, order: int) -> bool:
        """Whether a turn of 1/`order` leaves the shape as it was."""
        return self._matches(affinity.rotate(self.polygon, 360 / order, origin=(0, 0)))

    def _matches(self, image: BaseGeometry) -> bool:
        return bool(self.polygon.intersection(image).area > 0.985)
