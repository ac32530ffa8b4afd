"""The radius of the largest circle that fits in a cell, found alike on every version of GEOS.

It decides which Voronoi cut is taken, and so the cards. Released cuts were ranked by GEOS 3.14, so this must keep
giving its figure: exact for a triangle or a convex quadrilateral, and otherwise wherever a search by quarters stops.
"""

import heapq
import itertools
import math
from collections.abc import Callable, Sequence

import numpy as np
import shapely

_TOLERANCE = 0.01
_QUARTERS = np.array([-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j])


def least_inradius(cells: Sequence[shapely.Polygon]) -> float:
    centres = shapely.centroid(cells)
    at_least = shapely.distance(centres, shapely.boundary(cells)) * shapely.contains(cells, centres) - _TOLERANCE
    least = math.inf
    for n in np.argsort(at_least):
        if at_least[n] < least:
            cell = cells[n]
            is_plain = len(cell.exterior.coords) <= 5 and cell.equals(cell.convex_hull)
            least = min(least, _solved(cell) if is_plain else _searched(cell, enough=least - 1e-9))
    return least


def _clearances(cell: shapely.Polygon) -> Callable[[np.ndarray], np.ndarray]:
    """How far some points, as complex numbers, are from the cell's edge; negative outside it."""
    rings = [shapely.get_coordinates(ring) @ [1, 1j] for ring in shapely.get_rings(cell)]
    starts, ways = np.concatenate([ring[:-1] for ring in rings]), np.concatenate(list(map(np.diff, rings)))
    starts, ways = starts[ways != 0], ways[ways != 0]
    shapely.prepare(cell)

    def clearances(points: np.ndarray) -> np.ndarray:
        offsets = points[:, None] - starts
        distances = np.abs(offsets - ways * (offsets / ways).real.clip(0, 1)).min(axis=1)
        return np.asarray(np.where(shapely.contains_xy(cell, points.real, points.imag), distances, -distances))

    return clearances


def _solved(cell: shapely.Polygon) -> float:
    """The circle's centre is where the bisectors of two neighbouring corners meet."""
    corners = shapely.get_coordinates(cell) @ [1, 1j]
    ways = np.diff(corners)
    headings = ways / np.abs(ways)
    bisectors = 1j * (headings + np.roll(headings, 1))
    following = np.roll(bisectors, -1)
    centres = corners[:-1] + bisectors * (ways / following).imag / (bisectors / following).imag
    return float(_clearances(cell)(centres).max())


def _searched(cell: shapely.Polygon, enough: float) -> float:
    """Quarters the most promising square, until none could do much better than the best, or that is `enough`."""
    clearances = _clearances(cell)
    left, top, right, bottom = cell.bounds
    inside = cell.point_on_surface()
    best = float(clearances(np.array([complex(inside.x, inside.y)]))[0])
    squares: list[tuple[float, int, float, complex, float]] = []
    order = itertools.count()

    def add(centres: np.ndarray, half_side: float) -> None:
        for centre, clearance in zip(centres.tolist(), clearances(centres).tolist(), strict=True):
            heapq.heappush(squares, (-clearance - half_side * math.sqrt(2), next(order), clearance, centre, half_side))

    add(np.array([complex(left + right, top + bottom) / 2]), max(right - left, bottom - top) / 2)
    while squares and best < enough and -squares[0][0] >= best:
        minus_promise, _, clearance, centre, half_side = heapq.heappop(squares)
        best = max(best, clearance)
        if -minus_promise - best > _TOLERANCE:
            add(centre + _QUARTERS * half_side / 2, half_side / 2)
    return best
