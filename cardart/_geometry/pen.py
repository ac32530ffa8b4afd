"""Joining, thickening and simplifying outlines, with the same result under every version of GEOS.

Its buffers, and its simplifying of rings, change from version to version. Unions and hulls do not.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cardart._geometry.assembly import polygons_in, steps_of
from cardart._geometry.shapes import regular

_NIB = np.round(regular(24, 1.0, 0.0), 6)


def traced(lines: BaseGeometry, radius: float) -> BaseGeometry:
    """What a round pen covers, as it follows the lines."""
    steps = steps_of(lines)
    corners = (steps[:, :, None] + radius * _NIB).reshape(len(steps), 2 * len(_NIB), 2)
    return shapely.union_all(shapely.convex_hull(shapely.linestrings(corners)))


def united(area: BaseGeometry, more: BaseGeometry) -> BaseGeometry:
    """Their union, whose rings begin at the same corners on any GEOS, as simplifying them needs.

    Where there is nothing yet, 3.12 would copy `more` and later versions rebuild it. Naming a grid makes all rebuild.
    """
    return shapely.union(area, more, grid_size=0 if area.is_empty and not more.is_empty else None)


def grown(area: BaseGeometry, distance: float) -> BaseGeometry:
    """Shrunk, for a negative distance."""
    rim = traced(area.boundary, abs(distance))
    return shapely.MultiPolygon(polygons_in(area.union(rim) if distance > 0 else area.difference(rim)))


def thinned(polygon: shapely.Polygon, tolerance: float) -> shapely.Polygon:
    """GEOS's own simplifying, as from 3.13. Before that it kept a ring's first corner, however flat."""

    def corners(whole: shapely.LinearRing, thin: shapely.LinearRing) -> np.ndarray:
        points = shapely.get_coordinates(thin)[:-1]
        is_flat = shapely.LineString(points[[-1, 1]]).distance(shapely.Point(points[0])) <= tolerance
        is_left_over = is_flat and len(points) > 4 and thin.coords[0] == whole.coords[0]
        return np.roll(points[1:], 1, axis=0) if is_left_over else points

    pairs = zip(shapely.get_rings(polygon), shapely.get_rings(polygon.simplify(tolerance)), strict=True)
    shell, *holes = (corners(*pair) for pair in pairs)
    return shapely.Polygon(shell, holes)


def simplified(area: BaseGeometry, tolerance: float) -> BaseGeometry:
    """With fewer corners, none of which depends on where an outline began. What is under the tolerance goes."""
    grid = tolerance / 64

    def inside(ring: shapely.LinearRing) -> BaseGeometry:
        points = np.round(shapely.get_coordinates(ring if ring.is_ccw else ring.reverse())[:-1] / grid + 1e-3)
        points = np.roll(points, -int(np.lexsort(points.T)[0]), axis=0)
        # As two open halves, since GEOS may move the ends of a closed line.
        halves = points[: len(points) // 2 + 1], np.vstack([points[len(points) // 2 :], points[:1]])
        lines = [shapely.LineString(half).simplify(64, preserve_topology=False) for half in halves]
        kept = np.vstack([shapely.get_coordinates(line)[:-1] for line in lines]) * grid
        whole = shapely.make_valid(shapely.Polygon(kept)) if len(kept) > 2 else shapely.Polygon()
        return shapely.MultiPolygon(polygons_in(whole))

    parts = [
        inside(part.exterior).difference(shapely.union_all([inside(hole) for hole in part.interiors]))
        for part in polygons_in(area)
    ]
    return shapely.MultiPolygon(polygons_in(shapely.union_all(parts)))
