"""A mosaic's edges as paths for a blade or a beam: each edge once, in as few paths as can be.

A path must end at each corner where an odd number of edges meet, so walks from those corners leave only loops, which
are then let into the walks. The rim comes last, so that the work is held until all within it is cut.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from cardart._art.tilework.mosaic import Mosaic

_Step = tuple[int, bool]  # a line, and whether it is taken backwards
_DECIMALS = 6  # a tiling is full of ties, which every processor must break alike


def cut_paths(mosaic: Mosaic) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """The paths within, and those of the rim: its holes, and then its outside."""
    is_rim = list(map(mosaic.is_rim, mosaic.mesh.edges))
    within, rim = (
        [line for line, each in zip(mosaic.lines, is_rim, strict=True) if each == wanted] for wanted in (False, True)
    )
    return joined(within), sorted(joined(rim), key=lambda path: round(np.ptp(path.real) * np.ptp(path.imag), _DECIMALS))


def joined(lines: Sequence[np.ndarray]) -> list[np.ndarray]:
    """The lines end to end. A path goes as straight as it can, and begins near where the last one ended."""
    ends = [(complex(line[0]), complex(line[-1])) for line in lines]
    leaving: dict[complex, list[_Step]] = defaultdict(list)
    for number, (start, end) in enumerate(ends):
        leaving[start].append((number, False))
        leaving[end].append((number, True))

    def way(step: _Step) -> complex:
        chord = ends[step[0]][not step[1]] - ends[step[0]][step[1]]
        return chord / (abs(chord) or 1)

    def walk(here: complex) -> list[_Step]:
        steps, heading = [], 1 + 0j
        while leaving[here]:
            straightness = np.round([(way(each) * heading.conjugate()).real for each in leaving[here]], _DECIMALS)
            number, is_backwards = step = leaving[here][straightness.argmax()]
            leaving[here].remove(step)
            here, heading = ends[number][not is_backwards], 0.4 * heading + way(step)
            leaving[here].remove((number, not is_backwards))
            steps.append(step)
        return steps

    def with_loops(steps: list[_Step]) -> list[_Step]:
        whole, waiting = [], steps[::-1]
        while waiting:
            if loop := walk(ends[waiting[-1][0]][waiting[-1][1]]):
                waiting += loop[::-1]
            else:
                whole.append(waiting.pop())
        return whole

    odd = np.array([corner for corner, steps in leaving.items() if len(steps) % 2], complex)
    walks, here = [], complex(-1e6, -1e6)
    while len(odd):
        start = complex(odd[np.abs(odd - here).round(_DECIMALS).argmin()])
        walks.append(walk(start))
        here = ends[walks[-1][-1][0]][not walks[-1][-1][1]]
        odd = odd[(odd != start) & (odd != here)]
    walks = list(map(with_loops, walks))
    walks += [with_loops(walk(corner)) for corner in leaving if leaving[corner]]
    return [_points(lines, steps) for steps in walks]


def _points(lines: Sequence[np.ndarray], steps: list[_Step]) -> np.ndarray:
    parts = [lines[number][::-1] if is_backwards else lines[number] for number, is_backwards in steps]
    return np.concatenate([parts[0][:1], *(part[1:] for part in parts)])
