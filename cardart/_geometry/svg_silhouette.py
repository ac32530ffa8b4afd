"""Reading an SVG file as a silhouette: all that it paints, less what it paints over in white.

The second version also keeps thick lines, closes slits and smooths a rough edge. Where there are none, it is the first.
"""

import itertools
import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from cardart._base.errors import InputError, counted
from cardart._base.messages import Place, Told, sentences
from cardart._geometry.assembly import FEW_CROSSINGS, MAX_CROSSINGS, crossings_of, enclosed, polygons_in
from cardart._geometry.pen import grown, simplified, thinned, traced, united
from cardart._geometry.silhouette import Silhouette
from cardart._geometry.svg_figures import Figure, SvgFile

_CURVE_STEPS = 32
_WHITE = "#ffffff"
_MAIN_PART = 0.75  # of the area
_SPECK = 0.002  # of the area: a smaller hole is filled in
# Lengths are shares of the shape's size, which is the side of a square of its area.
_FINEST = 5e-4
_THINNEST_LINE = 0.035
_WIDEST_GAP, _WIDEST_SLIT, _SHORTEST_SLIT = 0.14, 0.025, 0.25  # a gap is between pieces, and a slit is in one
_ROUGH_POINTS, _SMOOTH_POINTS = 1_500, 400
_MOST_POINTS = 5_000  # in the first version, whose time grows as their square
_MOST_LINES, _MOST_PIECES = 5_000, 60  # that are worked on: a line's straight steps; pieces or holes


class DrawnShape(NamedTuple):
    result: Silhouette
    notes: list[Told]  # on what was left out or mended
    gains: list[str]  # what the first version would not have done, as words that follow "would"


def open_shape(text: str, name: str) -> SvgFile:
    return SvgFile(text, name, _CURVE_STEPS)


def read_silhouette(file: SvgFile, version: int = 1) -> DrawnShape:
    shape = _Shape(file, version)
    if version > 1:
        shape.smooth()
        shape.add_lines()
        shape.close_slits()
    silhouette = shape.main_part()
    notes = [*file.notes(), *(sentences(Place(file.name), f"{note}.") for note in shape.notes())]
    return DrawnShape(silhouette, notes, [*file.gains(), *shape.gains] if version > 1 else [])


class _Shape:
    def __init__(self, file: SvgFile, version: int) -> None:
        self.name, self.version, self.gains, self.done = file.name, version, list[str](), list[str]()
        self.figures = [each for each in file.painting(version).figures if each.fill or each.stroke]
        areas = [(figure, figure.area) for figure in self.figures if figure.area.area]
        if _is_thicket([area for _, area in areas]):
            problem = f"its outlines cross more than the limit of {MAX_CROSSINGS:,} times."
            raise InputError(Place(file.name), problem, "Draw one outline round them instead.")
        if len(areas) > 1 and _is_backdrop(areas[0][1], [area for _, area in areas[1:]]):
            self._leave_out_backdrop(areas.pop(0)[0])
        elif version > 1 and len(areas) == 1 and self._is_paper_under_lines(*areas[0]):
            self._leave_out_backdrop(areas.pop()[0])
            self.gains.append("leave out its background")
        self.area = _painted(areas)

    def _leave_out_backdrop(self, backdrop: Figure) -> None:
        self.figures = [each for each in self.figures if each is not backdrop]
        self.done.append("left out the rectangle behind the shape")

    def _is_paper_under_lines(self, figure: Figure, area: BaseGeometry) -> bool:
        is_plain = figure.fill == _WHITE and not figure.stroke and area.area > 0.99 * area.envelope.area
        return is_plain and any(each.stroke for each in self.figures)

    def _lines(self) -> list[tuple[Figure, BaseGeometry]]:
        """The lines that can be seen, for each figure that has some. White is no ink, unless all is white."""
        is_white = all({each.fill, each.stroke} <= {_WHITE, None} for each in self.figures)
        inked = [each for each in self.figures if each.stroke_width and (is_white or each.stroke != _WHITE)]
        lines = [(figure, shapely.MultiLineString([each.line for each in figure.subpaths])) for figure in inked]
        return [(each, line if each.clip is None else line.intersection(each.clip)) for each, line in lines]

    def _loose_lines(self) -> set[int]:
        """The ids of the figures with a line that runs outside the shape."""
        if not (lines := self._lines()):
            return set()
        reach, shape = 0.02 * math.sqrt(self.area.area), shapely.MultiPolygon(polygons_in(self.area))
        shapely.prepare(shape)

        def is_loose(figure: Figure, line: BaseGeometry) -> bool:
            if all(each.is_closed for each in figure.subpaths):
                return False
            points = shapely.get_coordinates(line.segmentize(max(reach, line.length / 1000, 1e-9)))
            return not shapely.dwithin(shape, shapely.points(points[:: 1 + len(points) // 1000]), reach).all()

        return {id(figure) for figure, line in lines if is_loose(figure, line)}

    def smooth(self) -> None:
        """Put the mean of each run of points in their place, on an edge as rough as a tracer leaves it."""
        parts, size = polygons_in(self.area), math.sqrt(self.area.area)
        if not parts or _is_lace(parts[0]) or _point_count(parts[0], size) <= _ROUGH_POINTS:
            return

        def inside(ring: shapely.LinearRing) -> BaseGeometry:
            grid = size / 2**16
            whole = shapely.normalize(shapely.Polygon(np.round(shapely.get_coordinates(ring) / grid + 1e-3)))
            points = shapely.get_coordinates(whole.segmentize(0.01 * 2**16))[:-1]
            runs = np.array_split(points, min(len(points), max(12, round(_SMOOTH_POINTS * ring.length / length))))
            return shapely.union_all(
                enclosed(tuple((x, y) for x, y in (run.mean(axis=0) * grid for run in runs))) or []
            )

        main = _without_specks(parts[0])
        length = main.length
        smooth = inside(main.exterior).difference(shapely.union_all([inside(hole) for hole in main.interiors]))
        self.area = shapely.union_all([simplified(smooth, _FINEST * size), *parts[1:]])
        self.done.append("smoothed its rough outline")
        self.gains.append("smooth its rough outline")

    def add_lines(self) -> None:
        """Add the strokes, if a thick one runs outside: a handle or a stem. With no fill, they enclose the shape."""
        if not (loose := self._loose_lines()):
            return
        lines = self._lines()
        size = math.sqrt(
            max(self.area.area, shapely.GeometryCollection([line for _, line in lines]).convex_hull.area / 2)
        )
        lines = [(figure, line.simplify(_FINEST * size, preserve_topology=False)) for figure, line in lines]
        every = shapely.GeometryCollection(shapely.get_parts([line for _, line in lines]).tolist())
        if not size or shapely.get_num_coordinates(every) > _MOST_LINES or crossings_of(every) > FEW_CROSSINGS:
            return
        strokes = [(figure, traced(line, figure.stroke_width / 2)) for figure, line in lines if line.length]
        whole = polygons_in(shapely.union_all([self.area, *(stroke for _, stroke in strokes)]))
        rooms = [shapely.Polygon(hole) for part in whole for hole in part.interiors]
        # What lines enclose is a hole, as in a mug's handle, unless it is most of the shape.
        rooms = rooms if sum(room.area for room in rooms) > self.area.area else []
        thick = [(figure, stroke) for figure, stroke in strokes if figure.stroke_width >= _THINNEST_LINE * size]
        handles = [stroke for figure, stroke in thick if id(figure) in loose and stroke.intersects(whole[0])]
        if not rooms and not handles:
            return
        body = [self.area, *rooms, *(stroke for _, stroke in (strokes if rooms else thick))]
        self.area = simplified(shapely.union_all(body), _FINEST * size)
        self.gains.append("keep its lines")

    def close_slits(self) -> None:
        """Fill the long, thin gaps that part an icon's pieces, or cut into one."""
        parts, size = polygons_in(self.area), math.sqrt(self.area.area)
        if not parts or _is_lace(parts[0]):
            return
        plain = simplified(shapely.MultiPolygon(list(map(_without_specks, parts[:_MOST_PIECES]))), 2 * _FINEST * size)
        if not 0 < shapely.get_num_coordinates(plain) <= _ROUGH_POINTS:
            return
        # Shrunk a little more than it grew, so that nothing is added along a plain edge.
        closed = grown(simplified(grown(plain, _WIDEST_GAP / 2 * size), _FINEST * size), -0.515 * _WIDEST_GAP * size)
        pieces = polygons_in(plain)

        def is_slit(gap: shapely.Polygon) -> bool:
            length = gap.length / 2 / size
            width = gap.area / size**2 / length
            if shapely.dwithin(gap, pieces, _FINEST * size).sum() > 1:
                return length > 4 * width
            return width < _WIDEST_SLIT and length > _SHORTEST_SLIT

        slits = filter(is_slit, polygons_in(closed.difference(plain)))
        # A straight slit is filled flush, where a round pen would leave a dent at each end.
        flush = [slit.convex_hull if slit.convex_hull.area < 1.15 * slit.area else slit for slit in slits]
        fillings = [grown(each, 3 * _FINEST * size) for each in flush]
        whole = shapely.union_all([*parts, *fillings])
        if count := sum(filling.intersects(polygons_in(whole)[0]) for filling in fillings):
            self.area = simplified(whole, 2 * _FINEST * size)
            self.done.append(f"closed {counted(count, 'thin slit')} in the shape")
            self.gains.append("close its slits")

    def main_part(self) -> Silhouette:
        parts = polygons_in(self.area)
        if not parts:
            raise InputError(Place(self.name), "no closed or filled shape. Draw the silhouette as a filled path.")
        if parts[0].area < _MAIN_PART * sum(part.area for part in parts):
            raise InputError(Place(self.name), f"the shape is in {len(parts):,} pieces. Join them, or keep just one.")
        main = _without_specks(parts[0])
        if parts[1:]:
            self.done.append(f"left out {counted(len(parts) - 1, 'loose piece')} of the shape")
        if specks := len(parts[0].interiors) - len(main.interiors):
            self.done.append(f"filled in {counted(specks, 'tiny hole')}")
        if self.gains:
            main = polygons_in(simplified(main, _FINEST * math.sqrt(main.area)))[0]
        scale, centre = 1 / math.sqrt(main.area), main.centroid
        unit = affinity.affine_transform(main, [scale, 0, 0, scale, -centre.x * scale, -centre.y * scale])
        unit = unit if self.gains else thinned(unit, 2e-4)
        if shapely.get_num_coordinates(unit) > _MOST_POINTS:
            raise InputError(Place(self.name), "the shape's outline is too intricate to fill. Simplify it.")
        return Silhouette(self.name, unit)

    def notes(self) -> list[str]:
        loose = self._loose_lines()
        return self.done + [f"left out {counted(len(loose), 'line')} outside the shape"] * bool(loose)


def _is_thicket(areas: list[BaseGeometry]) -> bool:
    """Whether they are thin strokes, which would make a mesh of more holes than can be worked out."""
    if len(areas) < _MOST_PIECES:
        return False
    sizes, whole = shapely.area(areas), shapely.box(*shapely.total_bounds(areas)).area
    if sizes.sum() > 2 * whole or sizes.max() > whole / 4:
        return False
    rings = shapely.get_rings([part for area in areas for part in polygons_in(area)])
    plain = shapely.simplify(rings, 2e-3 * math.sqrt(whole), preserve_topology=False)
    return crossings_of(shapely.GeometryCollection(plain.tolist())) > MAX_CROSSINGS


def _is_lace(part: shapely.Polygon) -> bool:
    return len(_without_specks(part).interiors) > _MOST_PIECES


def _point_count(part: shapely.Polygon, size: float) -> int:
    rings = shapely.get_rings(_without_specks(part))
    return int(shapely.get_num_coordinates(shapely.simplify(rings, 2e-4 * size, preserve_topology=False)).sum())


def _without_specks(part: shapely.Polygon) -> shapely.Polygon:
    least = _SPECK * part.area
    return shapely.Polygon(part.exterior, [hole for hole in part.interiors if shapely.Polygon(hole).area > least])


def _painted(areas: list[tuple[Figure, BaseGeometry]]) -> BaseGeometry:
    if not areas:
        return shapely.Polygon()
    # Shapes that only abut may be a rounding error apart.
    seam = 1e-4 * math.sqrt(max(area.area for _, area in areas))
    is_paper = [figure.fill == _WHITE for figure, _ in areas]
    first_ink = is_paper.index(False) if not all(is_paper) and not areas[0][0].stroke else len(areas)
    painted: BaseGeometry = shapely.Polygon()
    runs = itertools.groupby(range(len(areas)), lambda n: is_paper[n] and n > first_ink)
    for erases, numbers in runs:
        run = shapely.union_all([areas[n][1].buffer(seam, join_style="mitre") for n in numbers])
        painted = painted.difference(run) if erases else united(painted, run)
    return painted


def _is_backdrop(first: BaseGeometry, rest: list[BaseGeometry]) -> bool:
    """Whether the first is a rectangle behind all the rest, which are more than small holes in it."""
    others = shapely.union_all(rest)
    return first.area > 0.99 * first.envelope.area and first.covers(others) and others.envelope.area > 0.3 * first.area
