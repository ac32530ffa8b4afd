"""Making a board from polygons: repair them, order them, match their edges, and find the holes.

Edges are matched once, with a tolerance: shapely's `touches` misses most of them.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from cardart._base.errors import InputError, listing
from cardart._base.messages import Place
from cardart._geometry.board import MAX_CELLS, Board, Hole, Pair, adjacency, cell_names, pieces
from cardart._geometry.shapes import (
    GeometryError,
    Ring,
    bounds,
    centroid,
    clockwise,
    edges,
    moved,
    reading_rows,
    signed_area,
    turned,
    typical_width,
)
from cardart._geometry.tiling import MATCH_TOLERANCE, Tile, Tiling

_SLIT = 0.002  # of a cell's width, each side of the cut: enough to survive rounding, and too little to see
MAX_CROSSINGS = 20_000
FEW_CROSSINGS = 3_000  # with more, telling inside from outside takes GEOS minutes, so every loop counts as inside
_MAIN_PART = 0.9  # of a crossed outline's area: with less, nobody can say what was meant


def polygons_in(geometry: BaseGeometry) -> list[shapely.Polygon]:
    """The geometry's pieces that have area, the largest first."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return sorted((part for part in parts if part.geom_type == "Polygon" and part.area), key=lambda part: -part.area)


def ring_of(polygon: shapely.Polygon) -> Ring:
    """The polygon as one ring, which reaches each hole through a hairline slit."""
    for _ in polygon.interiors:
        if polygon.interiors:
            hole = min(polygon.interiors, key=polygon.exterior.distance)
            slit = shapely.shortest_line(hole, polygon.exterior)
            polygon = polygons_in(polygon.difference(slit.buffer(_SLIT * math.sqrt(polygon.area), quad_segs=2)))[0]
    return tuple(cast(list[tuple[float, float]], polygon.exterior.coords[:-1]))


def repaired(ring: Ring) -> shapely.Polygon | None:
    """What the ring encloses, less any small loops where it crosses itself; None if it is badly crossed."""
    polygon = shapely.Polygon(ring)
    if polygon.is_valid:
        return polygon
    parts = enclosed(ring)
    return parts[0] if parts and parts[0].area >= _MAIN_PART * sum(part.area for part in parts) else None


def enclosed(ring: Ring) -> list[shapely.Polygon] | None:
    """The pieces inside a ring that may cross itself, the largest first; None for a tangle past the limit."""
    polygon = shapely.Polygon(ring)
    crossings = 0 if polygon.is_valid else crossings_of(polygon.exterior)
    if crossings <= FEW_CROSSINGS:
        return polygons_in(shapely.make_valid(polygon))
    if crossings > MAX_CROSSINGS:
        return None
    return polygons_in(shapely.polygonize([shapely.node(polygon.exterior)]))


def steps_of(lines: BaseGeometry) -> np.ndarray:
    """The two ends of each straight piece."""
    points, owners = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    return np.asarray(np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]])


def crossings_of(drawn: BaseGeometry) -> int:
    """How often some lines cross, counted only until that is past the limit."""
    lines = np.asarray(shapely.linestrings(steps_of(drawn)))
    tree, count = shapely.STRtree(lines), 0
    for start in range(0, len(lines), 64):
        mine, theirs = tree.query(lines[start : start + 64], predicate="crosses")
        if (count := count + int((theirs > mine + start).sum())) > MAX_CROSSINGS:
            break
    return count


SLIVER = 0.1  # of a cell's width: a shorter shared edge does not connect two cells
_EDGES_AT_ONCE = 1_000  # in a finely traced outline, each is near to thousands
_MOST_NEAR_EDGES = 30_000_000  # pairs
_HAIR = 1e-4  # of a cell's width
OVERLAP = 0.04  # of the smaller cell's area: less is rounding, or an unsteady hand


@dataclass(frozen=True)
class Contacts:
    sides: tuple[Pair, ...]
    corners: tuple[Pair, ...]
    borders: tuple[Pair, ...]
    side_lengths: tuple[float, ...]


def find_contacts(rings: Sequence[Ring], tolerance: float) -> Contacts:
    segments = np.array([edge for ring in rings for edge in edges(ring)])
    owners = np.repeat(np.arange(len(rings)), [len(ring) for ring in rings])
    real = (segments[:, 0] != segments[:, 1]).any(axis=1)
    segments, owners = segments[real], owners[real]
    lines = np.asarray(shapely.linestrings(segments))
    tree, met, lengths = shapely.STRtree(lines), [], []
    for start in range(0, len(lines), _EDGES_AT_ONCE):
        mine, theirs = tree.query(lines[start : start + _EDGES_AT_ONCE], predicate="dwithin", distance=tolerance)
        apart = owners[mine + start] < owners[theirs]
        mine, theirs = mine[apart] + start, theirs[apart]
        met.append(owners[mine] * len(rings) + owners[theirs])
        lengths.append(_common_lengths(segments[mine], segments[theirs], tolerance))
    codes, which = np.unique(np.concatenate(met), return_inverse=True)
    shared = np.bincount(which, np.concatenate(lengths), len(codes))
    first, second = np.divmod(codes, len(rings))
    widths = np.sqrt([abs(signed_area(ring)) for ring in rings])
    is_side = shared >= SLIVER * np.minimum(widths[first], widths[second]) - 1e-9

    def pairs(chosen: np.ndarray) -> tuple[Pair, ...]:
        return tuple(zip(first[chosen].tolist(), second[chosen].tolist(), strict=True))

    return Contacts(
        pairs(is_side), pairs(~is_side), pairs(is_side | (shared > tolerance)), tuple(shared[is_side].tolist())
    )


def _common_lengths(mine: np.ndarray, theirs: np.ndarray, tolerance: float) -> np.ndarray:
    """For each pair of segments, the length over which they run together."""
    direction = mine[:, 1] - mine[:, 0]
    length = np.hypot(*direction.T)
    direction /= length[:, None]
    relative = theirs - mine[:, :1]
    along = (relative * direction[:, None]).sum(axis=2)
    across = relative[..., 0] * direction[:, None, 1] - relative[..., 1] * direction[:, None, 0]
    run, rise = along[:, 1] - along[:, 0], across[:, 1] - across[:, 0]
    parallel = np.abs(rise) < 0.4 * np.abs(run)
    ends = np.clip(along, 0, length[:, None])
    gaps = across[:, :1] + (ends - along[:, :1]) * (rise / np.where(parallel, run, 1))[:, None]
    return np.where(parallel & (np.abs(gaps).max(axis=1) <= tolerance), np.abs(ends[:, 1] - ends[:, 0]), 0.0)


def check_simple(rings: Sequence[Ring], where: Place, name: Callable[[int], str]) -> None:
    crossed = [n for n, ring in enumerate(rings) if not shapely.Polygon(ring).is_valid or not signed_area(ring)]
    if crossed:
        raise GeometryError(
            where,
            f"the outline of {listing([name(n) for n in crossed])} crosses itself or has no area. "
            "Its corners must go once round it, in order.",
            rings,
            crossed,
        )


def a_hair_smaller(polygons: np.ndarray) -> np.ndarray:
    """Shrunk a little, a cell meets none of the neighbours that it only touches, which spares measuring those."""
    return np.asarray(shapely.buffer(polygons, -_HAIR * np.sqrt(shapely.area(polygons)), join_style="bevel"))


def check_apart(rings: Sequence[Ring], where: Place, name: Callable[[int], str]) -> None:
    polygons = np.array([shapely.Polygon(ring) for ring in rings])
    tree, areas = shapely.STRtree(polygons), shapely.area(polygons)
    # Without a grid, edges that differ in the last bit can make a whole polygon count as overlap.
    grid = 1e-6 * float(np.sqrt(areas.mean()))
    shrunk, clashes = a_hair_smaller(polygons), list[Pair]()
    # A batch at a time, since thousands of shapes on one spot make millions of pairs.
    for start in range(0, len(rings), 20):
        first, second = tree.query(shrunk[start : start + 20], predicate="intersects")
        first, second = (first + start)[first + start < second], second[first + start < second]
        for mine, theirs in ((first[at : at + 500], second[at : at + 500]) for at in range(0, len(first), 500)):
            common = shapely.area(shapely.intersection(polygons[mine], polygons[theirs], grid_size=grid))
            overlapping = common > OVERLAP * np.minimum(areas[mine], areas[theirs])
            clashes += zip(mine[overlapping].tolist(), theirs[overlapping].tolist(), strict=True)
            if len(clashes) > 200:
                break
        if len(clashes) > 200:
            break
    if clashes:
        described = list(dict.fromkeys(f"{name(a)} overlaps {name(b)}" for a, b in sorted(clashes)))
        raise GeometryError(
            where,
            f"{listing(described, most=4)}. Cells may share edges, but not area.",
            rings,
            [cell for pair in clashes for cell in pair],
        )


_FOR_ROUNDING, BY_HAND = 0.02, 0.06  # in cell widths: the gaps that are closed in a drawing
_SMALLEST_HOLE = 0.02  # of a cell's area
_HOLE_LETTERS = "ABCDEGHIJKLMNOPQRSTUVWXYZ"  # F would read as the free cell


def check_cell_count(count: int, where: Place) -> None:
    if count > MAX_CELLS:
        raise InputError(where, f"more than the limit of {MAX_CELLS:,} cells.")
    if count < 2:
        raise InputError(where, f"a board needs at least 2 cells, and this has {count}.")


def board_from_tiles(tiling: Tiling, tiles: Iterable[Tile], where: Place, rotation: float = 0.0) -> Board:
    distinct = sorted(set(tiles))
    check_cell_count(len(distinct), where)
    rings, order, rows = _in_reading_order([turned(tiling.outline(tile), rotation) for tile in distinct])
    board = _assembled(rings, rows, MATCH_TOLERANCE, is_tiling=True)
    return replace(board, tiling=tiling, tiles=tuple(distinct[n] for n in order), rotation=rotation)


def board_from_polygons(
    polygons: Sequence[Ring], where: Place, names: Sequence[str] = (), rotation: float = 0
) -> Board:
    check_cell_count(len(polygons), where)
    labels = names or [f"polygon {n + 1}" for n in range(len(polygons))]
    check_simple(polygons, where, labels.__getitem__)
    _check_detail(polygons, where)
    check_apart(polygons, where, labels.__getitem__)
    rings, _, rows = _in_reading_order([turned(ring, rotation) for ring in polygons])
    if is_connected(strict := _assembled(rings, rows, _FOR_ROUNDING)):
        return strict
    return loose if is_connected(loose := _assembled(rings, rows, BY_HAND)) else strict


def _check_detail(rings: Sequence[Ring], where: Place) -> None:
    """Matching edges takes time for each two that are near each other, which a sample of the corners foretells."""
    if (count := sum(map(len, rings))) ** 2 <= _MOST_NEAR_EDGES:
        return
    corners = np.array([corner for ring in rings for corner in ring])
    reach, sample = _FOR_ROUNDING * typical_width(rings), corners[:: count // 50]
    near = sum(int((np.hypot(*(corners - each).T) <= reach).sum()) for each in sample)
    if near / len(sample) * count > _MOST_NEAR_EDGES:
        raise InputError(
            where, f"its {count:,} corners lie far closer together than paper can show. Simplify the outlines."
        )


def is_connected(board: Board) -> bool:
    return len(pieces(range(len(board)), board.neighbours)) == 1


def check_connected(board: Board, where: Place) -> None:
    parts = pieces(range(len(board)), board.neighbours)
    if len(parts) > 1:
        strays = sorted(cell for part in parts[1:] for cell in part)
        raise GeometryError(
            where,
            f"the board is disconnected, in {len(parts)} pieces: no side joins "
            f"{cell_names(strays)} to the rest. Close the gap, or remove the strays.",
            board.outlines,
            strays,
        )


def reading_order(rings: Sequence[Ring], rotation: float = 0.0) -> list[int]:
    """For each cell of a board that is made of the rings, which of them it is."""
    return [index for row in reading_rows([turned(ring, rotation) for ring in rings]) for index in row]


def _in_reading_order(rings: Sequence[Ring]) -> tuple[tuple[Ring, ...], list[int], tuple[int, ...]]:
    rows = reading_rows(rings)
    order = [index for row in rows for index in row]
    return _normalised([rings[n] for n in order]), order, tuple(map(len, rows))


def _normalised(rings: Sequence[Ring]) -> tuple[Ring, ...]:
    left, top, _, _ = bounds(rings)
    scale = 1 / typical_width(rings)
    return tuple(_rounded(clockwise(moved(ring, -left * scale, -top * scale, scale))) for ring in rings)


def _rounded(points: Iterable[Sequence[float]]) -> Ring:
    return tuple((round(point[0], 9) + 0.0, round(point[1], 9) + 0.0) for point in points)


def _assembled(rings: tuple[Ring, ...], rows: tuple[int, ...], tolerance: float, is_tiling: bool = False) -> Board:
    contacts = find_contacts(rings, tolerance)
    cells = np.array([shapely.Polygon(ring) for ring in rings])
    tree = shapely.STRtree(cells)
    parts = shapely.get_parts(shapely.union_all(shapely.buffer(cells, tolerance / 2, join_style="mitre")))

    def touching(line: shapely.LinearRing) -> list[int]:
        return sorted(tree.query(line, predicate="dwithin", distance=2 * tolerance).tolist())

    gaps = [shapely.Polygon(gap) for part in parts for gap in part.interiors]
    grown = [gap.buffer(tolerance / 2, join_style="mitre") for gap in gaps if gap.area > _SMALLEST_HOLE]
    mains = [polygons_in(gap)[0] for gap in grown]  # GEOS 3.12 may leave specks beside one
    holes = [_hole(gap, touching(gap.exterior), rings) for gap in mains]
    if holes:
        holes = [holes[n] for row in reading_rows([hole.outline for hole in holes]) for n in row]
    rim = tuple(sorted({cell for part in parts for cell in touching(part.exterior)}))
    exact = is_tiling and len(find_contacts(rings, 1e-6).sides) == len(contacts.sides)
    seam = 1e-4 if exact else tolerance
    board = Board(rings, rows, contacts.sides, contacts.corners, contacts.borders, rim, tuple(holes), seam)
    return with_letters(board, range(len(holes)) if len(holes) > 1 else ())


def _hole(gap: shapely.Polygon, ring: list[int], outlines: Sequence[Ring]) -> Hole:
    outline = clockwise(_rounded(gap.exterior.simplify(1e-3).coords[:-1]))
    x0, y0 = centroid(outline)

    def bearing(cell: int) -> float:
        x, y = centroid(outlines[cell])
        return round(math.atan2(x - x0, y0 - y), 6) % math.tau

    return Hole(outline, tuple(sorted(ring, key=bearing)))


def with_letters(board: Board, lettered: Iterable[int]) -> Board:
    """Letter the given holes in turn: A to Z without F, then AA, AB ..."""
    labels = {hole: _letters(n) for n, hole in enumerate(dict.fromkeys(lettered))}
    return replace(board, holes=tuple(replace(hole, label=labels.get(n)) for n, hole in enumerate(board.holes)))


def _letters(index: int) -> str:
    rest, last = divmod(index, len(_HOLE_LETTERS))
    return (_letters(rest - 1) if rest else "") + _HOLE_LETTERS[last]


def stacked(flat: Board, layers: int, where: Place) -> Board:
    """Copies of a board, one above another, drawn obliquely as in three-dimensional noughts and crosses."""
    if flat.holes or not flat.tiling:
        raise InputError(where, "only a board cut from a tiling, with no holes, can have layers.")
    count, (_, height) = len(flat), flat.size
    check_cell_count(count * layers, where)
    squash, slant, gap = 0.56, 0.26, 0.42
    rings = [
        tuple((x + slant * (height - y), y * squash + layer * (height * squash + gap)) for x, y in ring)
        for layer in range(layers)
        for ring in flat.outlines
    ]

    def repeated(pairs: Iterable[Pair]) -> tuple[Pair, ...]:
        return tuple((a + layer * count, b + layer * count) for a, b in pairs for layer in range(layers))

    pillars = tuple((cell, cell + count) for cell in range(count * (layers - 1)))
    touching = adjacency(count, flat.sides + flat.corners)
    slopes = tuple((a, b - b % count + other) for a, b in pillars for other in touching[a % count])
    return replace(
        flat,
        outlines=_normalised(rings),
        rows=flat.rows * layers,
        sides=repeated(flat.sides) + pillars,
        corners=repeated(flat.corners) + slopes,
        borders=repeated(flat.borders),
        rim=tuple(cell + layer * count for layer in range(layers) for cell in flat.rim),
        layers=layers,
    )
