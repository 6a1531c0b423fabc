"""Plays every case in both programs, and fails if a path or a move is too far off.

Usage: compare.py APSIS GODOT
"""

import math
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from cases import LEVEL_GROUND, LONG_RUNS, cases_of, flat_level
from programs import Apsis, Case, Godot, Sample

PHYSICS_ENGINES = ("GodotPhysics3D", "Jolt Physics")
# In metres, and as a share.
MAX_LEVEL_ERROR = 0.02
MAX_COURSE_ERROR = 0.3
MAX_MOVE_ERROR = 0.03
# On a cliff at the slope limit, or against a rock or a trunk, a millimetre decides which way the
# body slips, and the paths then part for good. This share of the long runs may do so.
MAX_PARTED_SHARE = 0.1
MOVES = "moves' height and distance"
# A height or a distance under these metres counts as this, so that none is divided by zero.
SHORTEST = 0.1


def height_and_distance(path: list[Sample]) -> tuple[float, float]:
    start, end = path[0], path[-1]
    height = max(sample.y for sample in path) - start.y
    return height, math.hypot(end.x - start.x, end.z - start.z)


def errors_of(case: Case, ours: list[Sample], theirs: list[Sample]) -> dict[str, float]:
    """By group."""
    errors = {}
    if case.enemy or case.is_wall_painted:
        # A course has neither enemies nor paint, so these are held to the lab's figures.
        expected = (case.move["height"], case.move["distance"])
        measured = height_and_distance(measured_part(case, theirs))
    else:
        errors[case.group] = max(
            a.distance(b) for a, b in zip(ours, theirs, strict=True)
        )
        if not case.move:
            return errors
        expected = height_and_distance(measured_part(case, ours))
        measured = height_and_distance(measured_part(case, theirs))
    pairs = zip(expected, measured, strict=True)
    errors[MOVES] = max(abs(a - b) / max(a, SHORTEST) for a, b in pairs)
    return errors


def measured_part(case: Case, path: list[Sample]) -> list[Sample]:
    """The ticks of a move without its lead-in, from the one before it starts."""
    duration = round(case.move["time"] * 60)
    end = max(end for _, _, end in case.ranges("--hold"))
    if case.enemy:
        start = next(tick for tick, sample in enumerate(path) if sample.has_stomped)
    elif case.name == "stop":
        start = end - 1
    else:
        start = max(end - duration - 1, 0)
    return path[start : start + duration + 1]


def report(group: str, errors: list[tuple[float, str]]) -> bool:
    """Prints a group's errors, each of which has its run's name. Returns whether it passes."""
    limits = {LEVEL_GROUND: MAX_LEVEL_ERROR, MOVES: MAX_MOVE_ERROR}
    unit = "%" if group == MOVES else " cm"
    median = statistics.median(error for error, _ in errors)
    worst, name = max(errors)
    print(
        f"  {group:28}{len(errors):4} runs, median {median * 100:.4f}{unit},"
        f" worst {worst * 100:.4f}{unit} ({name})"
    )
    too_far = [run for run in errors if run[0] > limits.get(group, MAX_COURSE_ERROR)]
    for error, name in too_far:
        print(f"      too far: {name}, by {error * 100:.2f}{unit}")
    allowed = MAX_PARTED_SHARE * len(errors) if group == LONG_RUNS else 0
    return len(too_far) <= allowed


def main() -> None:
    apsis, godot = Apsis(sys.argv[1]), Godot(sys.argv[2])
    cases: list[Case] = []
    scenes: dict[Path, str] = {}
    for feel in apsis.feels():
        cases += cases_of(apsis, feel)
        scenes[flat_level(feel)] = apsis.export(flat_level(feel), "--feel", feel)
    for level in sorted({case.level for case in cases} - scenes.keys()):
        scenes[level] = apsis.export(level)
    ours = [apsis.play(case) for case in cases]
    godot.configure(PHYSICS_ENGINES[0])
    godot.run("--import")

    has_failed = False
    for engine in PHYSICS_ENGINES:
        godot.configure(engine)
        godot.check_building()
        results = defaultdict(list)
        for case, path, other in zip(
            cases, ours, godot.play(cases, scenes), strict=True
        ):
            for group, error in errors_of(case, path, other).items():
                results[group].append((error, f"{case.feel}, {case.name}"))
        print(engine)
        for group, errors in results.items():
            has_failed |= not report(group, errors)
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
