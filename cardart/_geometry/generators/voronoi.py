"""Cutting a silhouette into even, roundish cells: a Voronoi diagram, relaxed by Lloyd's method, and symmetric."""

import cmath
import math
from typing import NamedTuple

import numpy as np
import shapely

from cardart._base.rng import Stream
from cardart._geometry.assembly import polygons_in, ring_of
from cardart._geometry.inradius import least_inradius
from cardart._geometry.shapes import Ring
from cardart._geometry.silhouette import Silhouette

_SAMPLES = 50  # to a cell
_LAPS = 28
_GRID = 1024  # lengths are whole numbers of these to a cell's width, so that every machine sums them alike
_LEAST_INRADIUS = 0.2  # of a cell's width; a hexagon's is 0.54
_SHORT_SIDE = 0.2  # players would argue over whether it joins two cells


class Diagram(NamedTuple):
    cells: list[Ring]
    cost: float  # lower looks better


class _Seed(NamedTuple):
    """A site that stands for its images too."""

    point: complex
    axis: complex | None  # the direction of the mirror that it keeps to; 0 for the centre


def diagrams(silhouette: Silhouette, count: int, zones: int, wants_middle: bool, seed: object) -> list[Diagram]:
    """Several ways to cut the shape, the best first; or a refusal, if all have a cell too thin for a number."""
    polygon, stream = silhouette.holding(count), Stream("voronoi", seed)
    samples = _samples(polygon)
    orders = [n for n in range(8, 1, -1) if count % n < 2 and zones % n == 0 and silhouette.has_turn(n)][:1]
    orders = [n for n in orders if count % n == 0 or polygon.contains(shapely.Point(0, 0))]
    found: list[Diagram] = []
    for start in range(max(1, min(24, 700 // count))):
        order = orders[0] if orders and start % 4 < 3 else 1
        is_mirrored = silhouette.is_mirrored and (start < 16 or bool(found))
        seeds = _scattered(samples, count, order, is_mirrored, stream)
        sites = _relaxed(seeds, samples, order, is_mirrored)
        if (cells := _cells(sites, polygon)) and (cost := _cost(cells)):
            if wants_middle:
                cost *= 1 + 0.2 * np.abs(sites[np.abs(sites.real) < (1e-3 if is_mirrored else np.inf)]).min(initial=3)
            found.append(Diagram(list(map(ring_of, cells)), round(float(cost) / order**0.1, 4)))
    if not found:
        raise silhouette.too_thin(count)
    return sorted(found, key=lambda diagram: diagram.cost)


def _samples(polygon: shapely.Polygon) -> np.ndarray:
    step = round(_GRID / math.sqrt(_SAMPLES) / 2) * 2
    left, top, right, bottom = (round(edge * _GRID / step) for edge in polygon.bounds)
    x, y = np.meshgrid((np.arange(left - 1, right + 1) + 0.5) * step, (np.arange(top - 1, bottom + 1) + 0.5) * step)
    points: np.ndarray = (x + 1j * y)[shapely.contains_xy(polygon, x / _GRID, y / _GRID)]
    return points


def _scattered(samples: np.ndarray, count: int, order: int, is_mirrored: bool, stream: Stream) -> list[_Seed]:
    """Enough seeds for `count` sites, some of them on the mirrors."""
    seeds = [_Seed(0j, 0j)] * (count % order)
    left = count // order
    if is_mirrored:
        axes = [1j] if order % 2 else [1j, 1j * cmath.rect(1, math.pi / order)]
        spots = [
            _Seed(z, axis) for axis in axes for z in samples[np.abs((samples / axis).imag) < 0.08 * _GRID].tolist()
        ]
        room = len(spots) / (0.16 * _SAMPLES) / (1 if order % 2 else 2)
        choices = [n for n in range(left % 2, left + 1, 2) if n <= room + 0.5] or [left % 2]
        on_mirrors = choices[stream.below(len(choices))]
        seeds += _spread(spots or [_Seed(0j, 1j)], on_mirrors, stream)
        left = (left - on_mirrors) // 2
    wedge = np.angle(samples / -1j) % math.tau < math.tau / order / (1 + is_mirrored)
    return seeds + _spread([_Seed(z, None) for z in samples[wedge].tolist()], left, stream)


def _spread(options: list[_Seed], count: int, stream: Stream) -> list[_Seed]:
    """One at random from each of `count` equal parts of the list."""
    return [options[(n * len(options) + stream.below(len(options))) // count] for n in range(count)]


def _relaxed(seeds: list[_Seed], samples: np.ndarray, order: int, is_mirrored: bool) -> np.ndarray:
    """Every site, in cell widths, after each has moved again and again to the middle of its cell."""
    turns = [cmath.rect(1, math.tau * n / order) for n in range(order)]
    images = [
        (n, turn, flipped)
        for n, seed in enumerate(seeds)
        for turn in (turns[:1] if seed.axis == 0 else turns)
        for flipped in ((False, True) if is_mirrored and seed.axis is None else (False,))
    ]
    owners, spins, flips = map(np.array, zip(*images, strict=True))
    firsts, points = np.searchsorted(owners, range(len(seeds))), np.array([seed.point for seed in seeds])
    axes, is_loose = np.array([seed.axis or 0j for seed in seeds]), np.array([seed.axis is None for seed in seeds])
    table = np.column_stack([samples.real, samples.imag, np.ones(len(samples))])
    for lap in range(_LAPS + 1):
        points = np.where(is_loose, points, (points * axes.conj()).real * axes)
        exact = spins * np.where(flips, -points[owners].conj(), points[owners])
        sites = np.round(exact + 1e-4)
        weights = np.array([-2 * sites.real, -2 * sites.imag, sites.real**2 + sites.imag**2])
        nearest = np.concatenate([(table[n : n + 1000] @ weights).argmin(axis=1) for n in range(0, len(table), 1000)])
        sizes, xs, ys = (np.bincount(nearest, each, len(sites))[firsts] for each in (None, samples.real, samples.imag))
        pull = np.where(sizes, (xs + 1j * ys) / np.maximum(sizes, 1) - points, 0)
        points = np.round(points + pull * (1.6 if lap < _LAPS - 5 else 1))  # overshooting gets there sooner
    return np.asarray(exact / _GRID)


def _cells(sites: np.ndarray, polygon: shapely.Polygon) -> list[shapely.Polygon]:
    """Where the outline cuts a cell in two, the lesser part goes to a neighbour. Empty if a cell is lost."""
    regions = [_region(site, sites, polygon) for site in sites.tolist()]
    parts = [polygons_in(polygon.intersection(region, grid_size=1e-6)) if region else [] for region in regions]
    if not all(parts):
        return []
    cells = [each[0] for each in parts]
    for scrap in (scrap for each in parts for scrap in each[1:]):
        taker = int(np.round(shapely.area(shapely.intersection(scrap.buffer(1e-3), cells)), 9).argmax())
        cells[taker] = polygons_in(shapely.union(cells[taker], scrap.buffer(1e-5, join_style="mitre")))[0]
    return cells


def _region(site: complex, sites: np.ndarray, polygon: shapely.Polygon) -> shapely.Polygon | None:
    """A box cut back by each neighbour in turn. GEOS's own diagram fails on sites that are exactly mirrored."""
    left, top, right, bottom = polygon.bounds
    corners = [
        complex(x, y)
        for x, y in ((left - 1, top - 1), (right + 1, top - 1), (right + 1, bottom + 1), (left - 1, bottom + 1))
    ]
    for other in sites[np.argsort(np.abs(sites - site))[1:]].tolist():
        if abs(other - site) < 0.05:
            return None
        if abs(other - site) > 2 * max(abs(corner - site) for corner in corners):
            break
        past = [((corner - site) / (other - site)).real - 0.5 for corner in corners]
        kept = []
        for n, corner in enumerate(corners):
            if (past[n - 1] > 0) != (past[n] > 0):
                kept.append(corners[n - 1] + (corner - corners[n - 1]) * past[n - 1] / (past[n - 1] - past[n]))
            if past[n] <= 0:
                kept.append(corner)
        corners = kept
        if len(corners) < 3:
            return None
    hull = shapely.convex_hull(shapely.multipoints([(z.real, z.imag) for z in corners]))
    return hull if isinstance(hull, shapely.Polygon) else None


def _cost(cells: list[shapely.Polygon]) -> float | None:
    if (inradius := least_inradius(cells)) < _LEAST_INRADIUS:
        return None
    sides = shapely.get_parts(shapely.line_merge(shapely.union_all(shapely.boundary(cells), grid_size=1e-4)))
    short = (shapely.length(sides) < _SHORT_SIDE).sum() / len(cells)
    holes = sum(len(cell.interiors) for cell in cells)
    return float((1 + 0.8 * shapely.area(cells).std() + 0.4 * short + 0.1 * holes) / inradius**0.5)
