"""What is played for each feel: its moves, a seeded mix of inputs, and the courses."""

import json
import random
import tomllib
from pathlib import Path
from typing import Any

from programs import Apsis, Case

LEVEL_GROUND = "level ground"
LONG_RUNS = "long runs on planets"
PLANETS = ("bloom", "dune", "luna", "meadow", "mesa", "terra")
FLOOR = """format = 1
kind = "scenario"
[player]
start = [0, 0, 0]
[[box]]
center = [0, -0.5, 0]
size = [600, 1, 600]
"""
PLANET = """format = 1
kind = "scenario"
[player]
start = [0, 20, 0]
[[planet]]
preset = "{}"
"""
WALL_MOVES = ("wall_jump", "wall_slide", "ledge_grab", "climb", "wall_swim")


def flat_level(feel: str) -> Path:
    path = Path(f"flat-{feel}.toml")
    path.write_text(FLOOR)
    return path


def planet_level(planet: str) -> Path:
    path = Path(f"on-{planet}.toml")
    path.write_text(PLANET.format(planet))
    return path


def cases_of(apsis: Apsis, feel: str) -> list[Case]:
    moves = json.loads(apsis.run("moves", feel, "--json"))
    cases = []
    for move in moves:
        case = Case(
            LEVEL_GROUND,
            move["name"],
            flat_level(feel),
            feel,
            move["inputs"],
            move=move,
        )
        if case.name in WALL_MOVES:
            case.group = "walls"
            case.level = wall_level(apsis, feel, case.name, moves)
            case.is_wall_painted = case.name == "wall_swim"
        elif case.name == "stomp":
            case.enemy = enemy_under_first_jump(apsis, case)
        else:
            terra = planet_level("terra")
            cases.append(Case("planets", case.name, terra, feel, case.inputs))
        cases.append(case)
    for seed in range(3):
        cases.append(
            Case(LEVEL_GROUND, f"mix {seed}", flat_level(feel), feel, mix(seed))
        )
    for planet in PLANETS:
        inputs = mix(f"{feel} on {planet}")
        cases.append(Case(LONG_RUNS, planet, planet_level(planet), feel, inputs))
    for course in sorted(Path("courses").glob("*.toml")):
        # Its comments give its group and each of its runs.
        lines = course.read_text().splitlines()
        group = lines[0].removeprefix("# group: ")
        runs = [
            line.removeprefix("# run: ") for line in lines if line.startswith("# run: ")
        ]
        for number, run in enumerate(runs, 1):
            cases.append(
                Case(group, f"{course.stem} {number}", course, feel, run.split())
            )
    return cases


def mix(seed: int | str) -> list[str]:
    """Every action, pressed and let go at random, and a mouse that wanders."""
    rng = random.Random(seed)
    inputs = []
    waits = {
        "forward": 20,
        "back": 200,
        "left": 90,
        "right": 90,
        "jump": 30,
        "dash": 150,
        "dive": 120,
    }
    for action, longest_wait in waits.items():
        tick = rng.randint(0, longest_wait)
        while tick < 600:
            end = tick + rng.randint(1, 60)
            inputs += ["--hold", f"{action}@{tick}..{end}"]
            tick = end + rng.randint(1, longest_wait)
    for start in range(0, 600, 100):
        inputs += ["--turn", f"{rng.randint(-120, 120)}@{start}..{start + 60}"]
    return inputs


def wall_level(apsis: Apsis, feel: str, move: str, moves: list[dict[str, Any]]) -> Path:
    """The wall that the lab measures a move at."""
    apsis.run("jump", feel, "-o", "feel.toml")
    values = tomllib.loads(Path("feel.toml").read_text())
    radius, height = values["body"]["radius"], values["body"]["height"]
    hands = height + values.get("ledge_grab", {}).get("reach", 0.15)
    jump = next(row["height"] for row in moves if row["name"] == "standing_jump")
    tops = {"ledge_grab": jump + hands - 0.05, "climb": 4.0, "wall_swim": 4.0}
    top = tops.get(move, jump + 2 * hands)
    path = Path(f"{move}-{feel}.toml")
    path.write_text(
        f'{FLOOR}[[box]]\nname = "Wall"\nclimbable = {str(move == "climb").lower()}\n'
        f"center = [0, {top / 2}, {-2 - 5 * radius}]\nsize = [{8 * radius}, {top}, {8 * radius}]\n"
    )
    return path


def enemy_under_first_jump(apsis: Apsis, case: Case) -> list[float]:
    """As the lab places it: on the way down, and no taller than half the jump."""
    path = apsis.play(case)
    take_off = next(tick for tick, sample in enumerate(path) if not sample.is_grounded)
    landing = next(
        tick for tick in range(take_off, len(path)) if path[tick].is_grounded
    )
    jump = path[take_off:landing]
    height = min(1.0, max(sample.y for sample in jump) / 2)
    over = [sample for sample in jump if sample.y > height][-1]
    return [over.x, height / 2, over.z]
