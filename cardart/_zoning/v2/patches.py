"""Choosing a card's cells from an expanse, in whole orbits: as a round patch, or to fill a silhouette best."""

import cmath
import functools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from cardart._geometry.board import Cells, pieces
from cardart._geometry.pen import thinned
from cardart._geometry.silhouette import Silhouette
from cardart._zoning.v2.expanse import Expanse, Hub, Symmetry


class Patch(NamedTuple):
    """Cells of an expanse that might make a card."""

    cost: float  # lower looks better
    expanse: Expanse
    cells: Cells
    rotation: float
    order: int  # how many turns and mirrors it was cut to have

    @property
    def is_connected(self) -> bool:
        return len(pieces(self.cells, self.expanse.neighbours)) == 1


def selections(group: Sequence[Symmetry], ranks: np.ndarray, count: int, undecided: int) -> np.ndarray:
    """Ways to take just `count` cells in whole orbits, a row for each. Those that rank low are sure to be taken."""
    leaders = np.min([each.images for each in group], axis=0)
    names, orbit_of, sizes = np.unique(leaders, return_inverse=True, return_counts=True)
    order = np.argsort(np.round(ranks[names], 4), kind="stable")
    settled = max(0, int((np.cumsum(sizes[order]) <= count).sum()) - undecided // 2)
    edge = order[settled : settled + undecided]
    ways = _subsets(len(edge))
    ways = ways[ways @ sizes[edge] == count - sizes[order[:settled]].sum()]
    taken = np.zeros((len(ways), len(names)), bool)
    taken[:, order[:settled]], taken[:, edge] = True, ways
    return taken[:, orbit_of]


@functools.cache
def _subsets(count: int) -> np.ndarray:
    return np.arange(2**count)[:, None] >> np.arange(count) & 1


def edge_of(hub: Hub, taken: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each selection: the length of its outline, and how many of its cells hang on by one side or none."""
    pairs, lengths = hub.sides
    used = np.asarray(taken.any(axis=0))[pairs].all(axis=1)
    pairs, lengths = pairs[used], lengths[used]
    joined = taken[:, pairs[:, 0]] & taken[:, pairs[:, 1]]
    rows, sides = np.nonzero(joined)
    degrees = np.bincount((rows[:, None] * taken.shape[1] + pairs[sides]).ravel(), minlength=taken.size)
    degrees = degrees.reshape(taken.shape)
    strays = (taken & (degrees < 2)).sum(axis=1) + 9 * (taken & (degrees == 0)).sum(axis=1)
    return taken @ hub.expanse.perimeters[hub.cells] - 2 * joined @ lengths, strays


def best_of(patches: list[Patch], most: int) -> list[Patch]:
    """The cheapest patches that are connected. Those of one cost are taken to be one patch, turned."""
    found: dict[float, Patch] = {}
    for patch in sorted(patches, key=lambda patch: (patch.cost, abs(patch.rotation))):
        if len(found) < most and patch.cost not in found and patch.is_connected:
            found[patch.cost] = patch
    return list(found.values())


def compact_reach(count: int) -> float:
    return 1.1 * math.sqrt(count / math.pi) + 2


def compact_patches(hubs: Sequence[Hub], count: int, zones: int, free: int, least_order: int = 1) -> list[Patch]:
    """Round, symmetric patches, the most promising first, with a cell at the centre if one is to be free."""
    patches = []
    for hub in hubs:
        for group in (each for each in _groups(hub.symmetries) if len(each) >= least_order):
            taken = selections(group, np.abs(hub.points), count, undecided=10 if count <= 300 else 6)
            if len(taken):
                costs = _costs(hub, group, taken, zones, free)
                for row in np.argsort(costs, kind="stable")[:3].tolist():
                    cells = tuple(hub.cells[taken[row]].tolist())
                    patches.append(Patch(costs[row], hub.expanse, cells, _uprighting(hub, group), len(group)))
    found = best_of(patches, 10)
    return found + ([_grown(hubs[0], count)] if least_order == 1 else [])


def _groups(symmetries: list[Symmetry]) -> Iterator[list[Symmetry]]:
    """Each group of turns, alone and with each kind of mirror."""
    turns = [each for each in symmetries if not each.mirrored]
    mirrors = sorted((each for each in symmetries if each.mirrored), key=lambda each: each.uprighting % 180)
    for order in (n for n in range(len(turns), 0, -1) if len(turns) % n == 0):
        kept = [each for each in turns if abs(each.turn**order - 1) < 0.2]
        yield kept
        for mirror in mirrors[: 1 if order == len(turns) else 2]:
            yield kept + [each for each in mirrors if abs((each.turn / mirror.turn) ** order - 1) < 0.2]


def _uprighting(hub: Hub, group: list[Symmetry]) -> float:
    angles = [each.uprighting for each in group if each.mirrored and hub.expanse.can_turn]
    return min(angles, key=lambda angle: (round(abs(angle), 3), angle), default=0.0)


def _costs(hub: Hub, group: list[Symmetry], taken: np.ndarray, zones: int, free: int) -> np.ndarray:
    area = taken @ hub.areas
    middle = taken @ (hub.areas * hub.points) / area
    inertia = (taken @ (hub.areas * np.abs(hub.points) ** 2) - area * np.abs(middle) ** 2) * math.tau / area**2
    outline, strays = edge_of(hub, taken)
    turns = sum(not each.mirrored for each in group)
    # All the way round, such cells are the points of a star; here and there, they look like mistakes.
    costs = inertia + 0.25 * outline / np.sqrt(4 * math.pi * area) + (0.05 if turns > 2 else 0.14) * np.sqrt(strays)
    if free == 1:
        is_kept = np.all([each.images == group[0].images for each in group], axis=0)
        costs += 0.3 * np.where(taken & is_kept, np.abs(hub.points - middle[:, None]), 2).min(axis=1)
    carried = max(order for order in range(1, turns + 1) if turns % order == 0 and zones % order < 2)
    is_leaning = len(group) == 2 and not hub.expanse.can_turn and abs(group[1].uprighting) > 1
    return np.asarray(np.round(costs / carried**0.05 / (1.4 if is_leaning else len(group)) ** 0.06, 5))


def _grown(hub: Hub, count: int) -> Patch:
    """A last resort, for a drawing that is far from round: the nearest neighbour, again and again."""
    expanse = hub.expanse
    gaps = np.round(np.abs(expanse.centres - hub.point), 4).tolist()
    main = pieces(range(len(gaps)), expanse.neighbours)[0]
    cells, fringe = set[int](), {min(main, key=gaps.__getitem__)}
    while fringe and len(cells) < count:
        cells.add(nearest := min(fringe, key=lambda cell: (gaps[cell], cell)))
        fringe = fringe.union(expanse.neighbours[nearest]) - cells
    return Patch(9.0, expanse, tuple(sorted(cells)), 0.0, 1)


_PIXELS = 160
_LONGEST_REACH = 40  # cell widths: past this the shape slips between the pixels, and the search takes minutes
_SCALES = (0.94, 0.98, 1.02, 1.06)
_SLIDE = 1.5  # how far the shape may move from a hub, in cell widths
_MOST_STANCES = 16
_TIP, _NOTCH = 1.5, -1.8  # against 1 inside and -1 outside: it is by these that a shape is known
_LEAST_FIT = 0.3  # of a perfect one


class _Stance(NamedTuple):
    """A hub, turned one way up, with the symmetries that the patch is to keep."""

    hub: Hub
    rotation: float
    group: list[Symmetry]


def shaped_reach(silhouette: Silhouette, count: int) -> float:
    radius = np.hypot(*shapely.get_coordinates(silhouette.holding(count)).T).max()
    if radius > _LONGEST_REACH:
        raise silhouette.too_thin(count)
    return float(radius) * max(_SCALES) + _SLIDE + 0.5


def shaped_patches(hubs: Sequence[Hub], silhouette: Silhouette, count: int) -> list[Patch]:
    """Patches that fill the silhouette, the best first; or a refusal, if none looks like it."""
    weights = _Weights(silhouette.holding(count))
    for mirrored in (True, False) if silhouette.is_mirrored else (False,):
        trials = []
        for stance in list(_stances(hubs, mirrored))[: max(3, min(_MOST_STANCES, 1_600 // count))]:
            trials += [(fit, stance, gains) for fit, gains in _placings(stance, weights, count)]
        trials.sort(key=lambda trial: -trial[0])
        patches = [patch for _, stance, gains in trials[:120] for patch in _patches(stance, gains, count)]
        if found := [patch for patch in best_of(patches, 10) if 2 - patch.cost > _LEAST_FIT]:
            return found
    raise silhouette.too_thin(count)


class _Weights:
    """What it is worth to cover each point, as a picture. Covering the shape and no more is worth 1."""

    def __init__(self, polygon: shapely.Polygon) -> None:
        self.half = 1.3 * max(map(abs, polygon.bounds))
        x, y = np.meshgrid(*[(np.arange(_PIXELS) + 0.5) * 2 * self.half / _PIXELS - self.half] * 2)
        radius, simple = 0.2 * math.sqrt(polygon.area), thinned(polygon, 0.02)
        body, filled = simple.buffer(-radius).buffer(radius), simple.buffer(2 * radius).buffer(-2 * radius)
        inside, in_body, in_filled = (shapely.contains_xy(each, x, y) for each in (polygon, body, filled))
        values = np.where(inside, np.where(in_body, 1, _TIP), np.where(in_filled, _NOTCH, -1))
        self.values = values / (values[inside].sum() * (2 * self.half / _PIXELS) ** 2)

    def at(self, points: np.ndarray) -> np.ndarray:
        x, y = (
            np.clip((part + self.half) * (_PIXELS / 2 / self.half) + 1e-6, 0, _PIXELS - 1).astype(int)
            for part in (points.real, points.imag)
        )
        return np.asarray(self.values[y, x])


def _stances(hubs: Sequence[Hub], mirrored: bool) -> Iterator[_Stance]:
    """For a mirrored shape, each way to stand one of the expanse's own mirrors upright."""
    seen = set()
    for hub in hubs:
        if not mirrored:
            yield _Stance(hub, 0.0, hub.symmetries[:1])
            continue
        options = [(each.uprighting + flip, each) for flip in (0, 180) for each in hub.symmetries if each.mirrored]
        for rotation, mirror in sorted(options, key=lambda option: round(abs(option[0]), 3)):
            points = hub.points[np.abs(hub.points) < 2.5] * cmath.rect(1, math.radians(rotation))
            look = frozenset(np.round(points + (1 + 1j) * 1e-4, 1).tolist())
            if look not in seen and (hub.expanse.can_turn or abs(rotation) < 0.5):
                seen.add(look)
                yield _Stance(hub, rotation if hub.expanse.can_turn else 0.0, [hub.symmetries[0], mirror])


def _placings(stance: _Stance, weights: _Weights, count: int) -> list[tuple[float, np.ndarray]]:
    """The best scales and places: how well each might fit, and what each cell is then worth for its area."""
    hub = stance.hub
    rims = shapely.get_exterior_ring(hub.expanse.polygons[hub.cells])
    around = shapely.line_interpolate_point(rims[:, None], (np.arange(12) + 0.5) / 12, normalized=True)
    arms = shapely.get_x(around) + 1j * shapely.get_y(around) - (hub.points + hub.point)[:, None]
    samples = hub.points[:, None] + arms * np.tile([0.85, 0.4, 0.75], 4)
    samples *= cmath.rect(1, math.radians(stance.rotation))
    if len(stance.group) > 1:
        shifts = 1j * np.linspace(-_SLIDE, _SLIDE, 21)
    else:
        shifts = (np.linspace(-0.6, 0.6, 5) + 1j * np.linspace(-0.6, 0.6, 5)[:, None]).ravel()
    gains = np.concatenate(
        [weights.at((samples - shifts[:, None, None]) / scale).mean(axis=2) / scale**2 for scale in _SCALES]
    )
    gains = np.round((gains + gains[:, stance.group[-1].images]) / 2, 9)
    best = np.argsort(-gains, axis=1, kind="stable")[:, :count]
    fits = np.round(np.take_along_axis(gains * hub.areas, best, axis=1).sum(axis=1), 6)
    return [(fits[n], gains[n]) for n in np.argsort(-fits, kind="stable")[:24]]


def _patches(stance: _Stance, gains: np.ndarray, count: int) -> list[Patch]:
    hub = stance.hub
    taken = selections(stance.group, -gains * count, count, 8)
    if not len(taken):
        return []
    outline, strays = edge_of(hub, taken)
    ragged = 0.05 * outline / math.sqrt(4 * math.pi * count) + 0.3 * strays / count
    costs = np.round(2 - taken @ (gains * hub.areas) + ragged, 5)
    rows = np.argsort(costs, kind="stable")[:2].tolist()
    cells = [tuple(sorted(hub.cells[taken[row]].tolist())) for row in rows]
    return [
        Patch(costs[row], hub.expanse, each, stance.rotation, len(stance.group))
        for row, each in zip(rows, cells, strict=True)
    ]
