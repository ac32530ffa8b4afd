"""The shapes of an SVG file that can be seen, with their curves flattened and their clips worked out."""

import array
import contextlib
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely
import svgelements
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from cardart._base.errors import InputError, counted, listing
from cardart._base.messages import Place, Told, sentences
from cardart._geometry.assembly import MAX_CROSSINGS, enclosed
from cardart._geometry.pen import united
from cardart._geometry.shapes import Ring, signed_area
from cardart._geometry.svg_reader import (
    CLIP_MARK,
    css_property,
    node_count,
    shapes_of,
    shown_elements,
    svg_tree,
    tag_of,
)
from cardart._geometry.svg_styles import has_sheets

MAX_POINTS = 400_000
_HIDDEN = ("hidden", "collapse")
_MOST_CHECKED = 2_000_000  # points, in all the checks for a knot at the end of one outline
_LONGEST_RING = 40_000  # points: more are a tracer's noise, and are averaged
_MOST_IN_TURN = 4_000_000  # rings times points: past this, adding one ring after another takes too long


@dataclass(frozen=True)
class Subpath:
    """One stroke of the pen. A line with no area has no ring."""

    label: str
    ring: Ring
    is_closed: bool
    line: shapely.LineString = field(compare=False)  # as it was drawn


@dataclass(frozen=True)
class Figure:
    file: str
    subpaths: tuple[Subpath, ...]
    fill: str | None  # as #rrggbb
    stroke: str | None
    stroke_width: float
    even_odd: bool
    clip: BaseGeometry | None

    def is_hole(self, inner: Ring, outer: Ring) -> bool:
        return self.even_odd or not self.fill or signed_area(inner) * signed_area(outer) < 0

    @cached_property
    def area(self) -> BaseGeometry:
        """What its fill covers, or would if it had one."""
        subpaths = [each for each in self.subpaths if each.ring and (each.is_closed or self.fill)]
        subpaths.sort(key=lambda each: -abs(signed_area(each.ring)))
        rings, parts = [each.ring for each in subpaths], [_inside(each, self.file) for each in subpaths]
        area: BaseGeometry = shapely.Polygon()
        if len(rings) * sum(map(len, rings)) > _MOST_IN_TURN:
            area = self._nested(rings, parts)
        else:
            for ring, part in zip(rings, parts, strict=True):
                is_hole = area.intersection(part).area > 0.9 * part.area and self.is_hole(ring, rings[0])
                area = area.difference(part) if is_hole else united(area, part)
        return area if self.clip is None else area.intersection(self.clip)

    def _nested(self, rings: list[Ring], parts: list[BaseGeometry]) -> BaseGeometry:
        """The area of very many rings, as a tracer draws them: each lies in or beside the others, the largest first."""
        spots = shapely.STRtree(shapely.point_on_surface(parts))
        outer, inner = spots.query(parts, predicate="contains")
        depths = np.bincount(inner[outer < inner], minlength=len(parts)).clip(max=8)
        is_clockwise = np.array([signed_area(ring) > 0 for ring in rings])
        are_holes = (depths % 2 == 1) & (self.even_odd or not self.fill or is_clockwise != is_clockwise[0])
        area: BaseGeometry = shapely.Polygon()
        for depth in range(depths.max() + 1):
            solids, holes = (np.array(parts)[(depths == depth) & which] for which in (~are_holes, are_holes))
            area = united(area, shapely.union_all(solids)).difference(shapely.union_all(holes))
        return area


def _inside(subpath: Subpath, file: str) -> BaseGeometry:
    if (parts := enclosed(subpath.ring)) is None:
        problem = f"{subpath.label} crosses itself more than the limit of {MAX_CROSSINGS:,} times."
        raise InputError(Place(file), problem, "Draw one outline round it instead.")
    return shapely.union_all(parts)


class Painting(NamedTuple):
    figures: list[Figure]  # in the order painted
    page: shapely.Polygon | None  # if the file gives one


class SvgFile:
    """A drawing or a shape. It is parsed once, or once for each version if it has style sheets."""

    def __init__(self, text: str, name: str, curve_steps: int) -> None:
        self.name, self._text, self._curve_steps = name, text, curve_steps
        root, nodes, counts, self._kinds = svg_tree(text, name), 0, dict[object, int](), Counter[str]()
        for element in shown_elements(root):
            nodes += counts.get(element) or counts.setdefault(element, node_count(element))
            if nodes > MAX_POINTS:
                raise _too_many_points(name)
            is_blank = tag_of(element) in ("text", "flowRoot") and not "".join(element.itertext()).strip()
            self._kinds[tag_of(element)] += not is_blank
            self._kinds["masked"] += bool(re.match(r"\s*url", css_property(element, "mask")))
        self._has_sheets, self._paintings = has_sheets(root), dict[bool, Painting]()

    def painting(self, version: int) -> Painting:
        follows_sheets = version > 1 and self._has_sheets
        if follows_sheets not in self._paintings:
            svg = shapes_of(svg_tree(self._text, self.name), self.name, follows_sheets)
            figures = list(_Reader(svg, self.name, self._curve_steps).figures(svg, None))
            has_size = "width" in svg.values and "height" in svg.values
            page = shapely.box(0, 0, svg.width, svg.height) if svg.viewbox or has_size else None
            self._paintings[follows_sheets] = Painting(figures, page)
        return self._paintings[follows_sheets]

    def gains(self) -> list[str]:
        """What the second version reads better, as words that follow "would"."""
        with contextlib.suppress(InputError):
            if self.painting(1) == self.painting(2):
                return []
        return ["follow its style sheet"]

    def notes(self) -> list[Told]:
        """On what it shows that is no shape."""
        kinds, notes = self._kinds, []
        texts, pictures = kinds["text"] + kinds["flowRoot"], kinds["image"]
        if unread := ["its text"] * bool(texts) + [counted(pictures, "picture")] * bool(pictures):
            notes.append(f"left out {listing(unread)}, since only paths and shapes are read.")
        if kinds["masked"]:
            notes.append(f"ignored {counted(kinds['masked'], 'mask')}: a masked shape is read whole.")
        return [sentences(Place(self.name), note) for note in notes]


def _too_many_points(file: str) -> InputError:
    return InputError(Place(file), f"more than the limit of {MAX_POINTS:,} points. Simplify the paths.")


class _Reader:
    def __init__(self, svg: Any, name: str, curve_steps: int) -> None:
        self.name, self.steps = name, np.linspace(0, 1, curve_steps + 1)[1:-1]
        self.subpath_count = self.point_count = 0
        self.from_page = ~_transform(svg)
        self.clips = {each.values[CLIP_MARK]: each for each in svg if CLIP_MARK in each.values}
        self.clip_areas: dict[str, BaseGeometry] = {}

    def figures(self, group: Any, clip: BaseGeometry | None, of_clip: bool = False) -> Iterator[Figure]:
        for element in group:
            if not of_clip and (CLIP_MARK in element.values or _is_zero(element.values.get("opacity"))):
                continue
            own = None if of_clip else self._clip_of(element)
            within = clip if own is None else own if clip is None else clip.intersection(own)
            if isinstance(element, list):
                yield from self.figures(element, within, of_clip)
            elif isinstance(element, svgelements.Shape) and element.values.get("visibility") not in _HIDDEN:
                yield self._figure(element, within)

    def _clip_of(self, element: Any) -> BaseGeometry | None:
        link = re.match(r"""\s*url\(\s*["']?#([^"')]+)""", element.values.get("clip-path", ""))
        if not link or link[1] not in self.clips:
            return None
        clip = self.clips[link[1]]
        if link[1] not in self.clip_areas:
            count = self.subpath_count
            self.clip_areas[link[1]] = shapely.union_all([each.area for each in self.figures(clip, None, True)])
            self.subpath_count = count
        place = _transform(element)
        if clip.values.get("clipPathUnits") == "objectBoundingBox":
            left, top, right, bottom = element.bbox() or (0, 0, 0, 0)
            place = svgelements.Matrix(right - left, 0, 0, bottom - top, left, top)
        m = self.from_page * place
        return affine_transform(self.clip_areas[link[1]], [m.a, m.c, m.b, m.d, m.e, m.f])

    def _figure(self, element: Any, clip: BaseGeometry | None) -> Figure:
        path, subpaths = svgelements.Path(element), []
        path.reify()
        for points, is_closed in self._strokes(path):
            self.subpath_count += 1
            label = f"shape {self.subpath_count}" + (f" (id {element.id[:30]!r})" if element.id else "")
            if not (np.abs(points) < 1e12).all():
                raise InputError(Place(self.name), f"{label} has a coordinate that is out of range.")
            subpaths.append(_subpath(label, points, is_closed))
            self.point_count += len(subpaths[-1].ring)
            if self.point_count > MAX_POINTS:
                raise _too_many_points(self.name)
        fill, stroke = (paint.hexrgb if _is_painted(paint) else None for paint in (element.fill, element.stroke))
        width = element.implicit_stroke_width
        width = float(width) if stroke and isinstance(width, int | float) and 0 < width < 1e12 else 0.0
        even_odd = "evenodd" in (element.values.get("fill-rule"), element.values.get("clip-rule"))
        return Figure(self.name, tuple(subpaths), fill, stroke, width, even_odd, clip)

    def _strokes(self, path: Any) -> Iterator[tuple[np.ndarray, bool]]:
        numbers = array.array("d")  # as a list of points, a large tracing would take gigabytes
        for segment in [*path, svgelements.Move((0, 0))]:
            if isinstance(segment, svgelements.Move | svgelements.Close):
                if len(numbers) > 2:
                    yield np.array(numbers).reshape(-1, 2), isinstance(segment, svgelements.Close)
                del numbers[:]
            if segment.end is None:
                continue
            if isinstance(segment, svgelements.Curve):
                numbers.frombytes(np.asarray(segment.npoint(self.steps), float).tobytes())
            numbers.extend((float(segment.end.x), float(segment.end.y)))


def _transform(element: Any) -> Any:
    return svgelements.Matrix(element.values.get("transform", ""), ppi=96)


def _is_zero(opacity: str | None) -> bool:
    return bool(opacity and re.fullmatch(r"\s*0*\.?0*%?\s*", opacity))


def _is_painted(colour: Any) -> bool:
    return colour is not None and colour.value is not None and colour.alpha != 0


def _subpath(label: str, points: np.ndarray, says_closed: bool) -> Subpath:
    extent = math.dist(points[0], points[np.hypot(*(points - points[0]).T).argmax()])
    line = shapely.LineString(np.vstack([points, points[:1]]) if says_closed else points)
    is_closed = says_closed or math.dist(points[0], points[-1]) <= 0.02 * extent
    # Editors repeat the first point at the end, a rounding error away, which may tie a tiny knot.
    checked = 0
    while len(points) > 3 and math.dist(points[0], points[-1]) <= 0.02 * extent:
        may_end_here = says_closed and (points[0] != points[-1]).any() and checked < _MOST_CHECKED
        if may_end_here and shapely.Polygon(points).is_valid:
            break
        checked += len(points)
        points = points[:-1]
    if len(points) < 3:
        return Subpath(label, (), False, line)
    whole = shapely.LineString(np.vstack([points, points[:1]]))
    kept = shapely.get_coordinates(whole.simplify(extent * 1e-4, preserve_topology=False))[:-1]
    if len(kept) > _LONGEST_RING:
        kept = np.array([run.mean(axis=0) for run in np.array_split(points, _LONGEST_RING // 4)])
    return Subpath(label, tuple((x, y) for x, y in kept.tolist()) if len(kept) >= 3 else (), is_closed, line)
