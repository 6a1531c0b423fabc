"""Runs Apsis and Godot."""

import csv
import json
import math
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

PROJECT = Path("project")
MOVEMENT = ("forward", "back", "left", "right")
# The warnings that Godot shows by default, and the one for a variable with no type.
WARNINGS = """untyped_declaration unassigned_variable unused_variable unused_local_constant
unused_private_class_variable unused_parameter unused_signal shadowed_variable
shadowed_variable_base_class shadowed_global_identifier unreachable_code standalone_expression
standalone_ternary incompatible_ternary static_called_on_instance redundant_await missing_tool
integer_division narrowing_conversion int_as_enum_without_cast int_as_enum_without_match
enum_variable_without_default confusable_identifier confusable_local_declaration
confusable_local_usage confusable_capture_reassignment deprecated_keyword"""


class Sample(NamedTuple):
    """The player after one tick."""

    x: float
    y: float
    z: float
    is_grounded: bool
    has_stomped: bool = False

    def distance(self, other: "Sample") -> float:
        return math.dist(self[:3], other[:3])


@dataclass
class Case:
    group: str
    name: str
    level: Path
    feel: str
    # As `apsis simulate` takes them.
    inputs: list[str]
    ticks: int = 600
    # For a move, its row of `apsis moves`.
    move: dict[str, Any] = field(default_factory=dict)
    is_wall_painted: bool = False
    # The middle of an enemy to stomp on.
    enemy: list[float] = field(default_factory=list)

    def ranges(self, option: str) -> list[tuple[str, int, int]]:
        found = re.findall(rf"{option} (\S+)@(\d+)\.\.(\d+)", " ".join(self.inputs))
        return [(what, int(start), int(end)) for what, start, end in found]


@dataclass
class Apsis:
    executable: str

    def run(self, *arguments: str | Path) -> str:
        command = [self.executable, *map(str, arguments)]
        return subprocess.run(
            command, check=True, text=True, stdout=subprocess.PIPE
        ).stdout

    def feels(self) -> list[str]:
        rows = [line.split() for line in self.run("list").splitlines()]
        return [row[1] for row in rows if row[0] == "feel"]

    def play(self, case: Case) -> list[Sample]:
        options = [
            "--feel",
            case.feel,
            "--ticks",
            str(case.ticks),
            "--trace",
            "trace.csv",
        ]
        self.run("simulate", case.level, *options, *case.inputs)
        with open("trace.csv") as file:
            rows = list(csv.DictReader(file))
        return [
            Sample(
                float(row["x"]),
                float(row["y"]),
                float(row["z"]),
                row["grounded"] == "1",
            )
            for row in rows
        ]

    def export(self, level: Path, *options: str) -> str:
        """Returns the path of a copy of its scene, as the next export replaces the scene."""
        self.run("export", level, "--godot", PROJECT, *options)
        shutil.copy(PROJECT / "apsis/main.tscn", PROJECT / f"{level.stem}.tscn")
        return f"res://{level.stem}.tscn"


@dataclass
class Godot:
    executable: str

    def run(self, *arguments: str) -> None:
        """Any error or warning is a failure."""
        command = [self.executable, "--headless", "--path", str(PROJECT), *arguments]
        done = subprocess.run(
            command, check=False, text=True, capture_output=True, timeout=3600
        )
        output = done.stdout + done.stderr
        if done.returncode != 0 or "ERROR" in output or "WARNING" in output:
            raise SystemExit(f"{output[-6000:]}\nGodot failed: {' '.join(arguments)}")

    def configure(self, physics_engine: str) -> None:
        """It also makes errors of the scripts' warnings, which only the editor would show."""
        lines = [f"gdscript/warnings/{name}=2" for name in WARNINGS.split()]
        settings = "\n".join(["[debug]", *lines, "[physics]"])
        engine = f'3d/physics_engine="{physics_engine}"'
        (PROJECT / "override.cfg").write_text(f"{settings}\n{engine}\n")

    def check_building(self) -> None:
        shutil.copy("building.gd", PROJECT)
        self.run("--fixed-fps", "60", "-s", "building.gd")

    def play(self, cases: list[Case], scenes: dict[Path, str]) -> list[list[Sample]]:
        described = [
            {
                "scene": scenes[case.level],
                "feel": f"res://apsis/levels/flat_{case.feel.replace('-', '_')}/feel.tres",
                "ticks": case.ticks,
                "holds": [
                    (f"move_{action}" if action in MOVEMENT else action, start, end)
                    for action, start, end in case.ranges("--hold")
                ],
                "turns": [
                    (float(rate), start, end)
                    for rate, start, end in case.ranges("--turn")
                ],
                "is_wall_painted": case.is_wall_painted,
                "enemy": case.enemy,
            }
            for case in cases
        ]
        (PROJECT / "cases.json").write_text(json.dumps(described))
        shutil.copy("drive.gd", PROJECT)
        frames = str(sum(case.ticks + 1 for case in cases) + 1)
        self.run("--fixed-fps", "60", "--quit-after", frames, "-s", "drive.gd")
        paths = json.loads((PROJECT / "paths.json").read_text())
        return [[Sample(*sample) for sample in path] for path in paths]
