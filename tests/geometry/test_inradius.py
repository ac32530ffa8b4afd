import random

import pytest
import shapely

from cardart._geometry.inradius import least_inradius


def random_cell(seed):
    """The hull of a few points, sometimes with a bite out of it."""
    chance = random.Random(seed)
    hull = shapely.MultiPoint([(chance.random(), chance.random()) for _ in range(3 + seed % 9)]).convex_hull
    bitten = hull.difference(shapely.Point(chance.random(), chance.random()).buffer(0.1, quad_segs=2))
    return bitten if seed % 2 and bitten.geom_type == "Polygon" and bitten.area else hull


@pytest.mark.parametrize(
    ("corners", "radius"),
    [([(0, 0), (4, 0), (0, 3)], 1), ([(0, 0), (5, 0), (5, 2), (0, 2)], 1), ([(0, 0), (2, 0), (4, 0), (0, 3)], 1)],
)
def test_triangles_and_convex_quadrilaterals_are_exact(corners, radius):
    assert least_inradius([shapely.Polygon(corners)]) == pytest.approx(radius, abs=1e-12)


def test_it_is_the_figure_that_ranked_released_cuts():
    within = 1e-9 if shapely.geos_version[:2] == (3, 14) else 0.01
    for seed in range(0, 300, 3):
        cells = [random_cell(seed + n) for n in range(3)]
        wanted = shapely.length(shapely.maximum_inscribed_circle(cells, 0.01)).min()
        assert least_inradius(cells) == pytest.approx(wanted, abs=within)
