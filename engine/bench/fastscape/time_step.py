"""Prints the seconds that fastscapelib takes over one step of erosion.

The `erosion` group of `make bench` runs it, on the heights that Apsis erodes.
"""

import argparse
import math
import sys
import time
from pathlib import Path

import numpy as np
import numpy.typing as npt
from fastscapelib.eroders import SPLEroder
from fastscapelib.flow import FlowGraph, MSTSinkResolver, SingleFlowRouter
from fastscapelib.grid import NodeStatus, RasterGrid

Heights = npt.NDArray[np.float64]

# With distances in cells. A slope exponent of 1 is the peer's quickest case.
ERODIBILITY = 0.03
AREA_EXPONENT = 0.5
SLOPE_EXPONENT = 1.0
TOLERANCE = 1e-5

# A run counts only if it lowers this share of the land by this many metres.
LEAST_ERODED_SHARE = 0.5
LEAST_DEPTH = 1e-4


def read_raster(path: Path) -> Heights:
    """Lays the six faces of a cube out three across and two down."""
    values = np.fromfile(path, dtype="<f4").astype(np.float64)
    cells = math.isqrt(values.size // 6)
    faces = list(values.reshape(6, cells, cells))
    return np.block([faces[:3], faces[3:]])


def time_run(start: Heights, sea: float, steps: int) -> float:
    """The mean seconds of a step, without the set-up."""
    is_sea = start <= sea
    # Water leaves at the sea alone, as on a sphere, and not at the raster's edges.
    grid = RasterGrid(list(start.shape), [1.0, 1.0], NodeStatus.CORE)
    graph = FlowGraph(grid, [SingleFlowRouter(), MSTSinkResolver()])
    graph.base_levels = np.flatnonzero(is_sea).tolist()
    eroder = SPLEroder(graph, ERODIBILITY, AREA_EXPONENT, SLOPE_EXPONENT, TOLERANCE)
    heights = start.copy()
    area = np.zeros_like(heights)

    began = time.perf_counter()
    for _ in range(steps):
        graph.update_routes(heights)
        graph.accumulate(area, 1.0)
        heights -= eroder.erode(heights, area, 1.0)
    seconds = time.perf_counter() - began

    if not math.isclose(area[is_sea].sum(), start.size):
        sys.exit("fastscapelib did not drain every basin to the sea")
    eroded_share = np.mean((start - heights)[~is_sea] > LEAST_DEPTH)
    if not np.isfinite(heights).all() or eroded_share < LEAST_ERODED_SHARE:
        sys.exit(f"fastscapelib eroded only {eroded_share:.0%} of the land")
    return seconds / steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("heights", type=Path, help="six square faces of 32-bit floats")
    parser.add_argument("--sea", type=float, required=True, help="the sea's height")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--runs", type=int, required=True, help="the quickest counts")
    args = parser.parse_args()
    start = read_raster(args.heights)
    print(min(time_run(start, args.sea, args.steps) for _ in range(args.runs)))


if __name__ == "__main__":
    main()
