//! Results that release 0.1 gave, and that every later one must give too.

use crate::builtin::{self, fixture};
use apsis_files::{Preset, Scenario};
use apsis_lab::{JumpCurve, Press};
use apsis_planet::Planet;
use apsis_sim::Layout;
use glam::Vec3;

/// The cells of a CSV fixture, without its header.
fn rows(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(fixture("release-0.1").join(name)).unwrap();
    text.lines()
        .skip(1)
        .map(|row| row.split(',').map(str::to_owned).collect())
        .collect()
}

/// Of every vertex, and of the sea level.
fn terrain_fingerprint(planet: &Planet) -> String {
    let terrain = planet.terrain();
    let vertices: Vec<_> = terrain
        .welded()
        .positions
        .iter()
        .map(|position| position.to_array())
        .collect();
    format!(
        "{:016x}",
        apsis_sim::fingerprint(&format!("{vertices:?} {}", terrain.sea_radius()))
    )
}

#[test]
fn its_seven_feels_jump_as_they_did() {
    let rows = rows("jumps.csv");
    assert_eq!(rows.len(), 7);
    for row in rows {
        let metrics = JumpCurve::measure(&builtin::part(&row[0]).unwrap(), Press::Held)
            .metrics()
            .unwrap();
        let stored: Vec<f32> = row[1..].iter().map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(
            stored,
            [
                metrics.height,
                metrics.rise_time,
                metrics.fall_time,
                metrics.distance,
                metrics.landing_speed
            ],
            "{}",
            row[0]
        );
    }
}

#[test]
fn its_twelve_planets_have_the_same_terrain() {
    let rows = rows("terrain.csv");
    assert_eq!(rows.len(), 12);
    for row in rows {
        assert_eq!(
            terrain_fingerprint(&builtin::part(&row[0]).unwrap()),
            row[1],
            "{}",
            row[0]
        );
    }
}

fn point_text(point: Vec3) -> String {
    format!("{:.2} {:.2} {:.2}", point.x, point.y, point.z)
}

/// As in `expedition.csv`, from its column `planet` on.
fn stage_cells(layout: &Layout) -> [String; 7] {
    let index = layout.planets.iter().position(|it| it.paintable).unwrap();
    let terrain = layout.planets[index].planet.terrain();
    let heights = terrain.height_range();
    let marked = layout.spawn_points.iter().filter(|point| point.marked);
    let marked: Vec<_> = marked
        .map(|point| format!("{} {}", point.name, point_text(point.position)))
        .collect();
    let exit = layout.teleporters.first();
    [
        index.to_string(),
        point_text(layout.planets[index].center),
        format!(
            "{} {} {} {}",
            terrain.welded().positions.len(),
            heights.lowest,
            heights.highest,
            terrain.radius_covering(0.37)
        ),
        point_text(layout.player.start),
        exit.map_or(String::new(), |exit| point_text(exit.position)),
        marked.join(";"),
        layout.spawn_points.len().to_string(),
    ]
}

#[test]
fn an_expedition_that_it_saved_has_the_same_planets_and_objective() {
    let saved = Preset::load(&fixture("release-0.1/expedition.toml"), &builtin::PRESETS).unwrap();
    let mut scenario: Scenario = saved.into_inner("expedition").unwrap();
    let rows = rows("expedition.csv");
    assert_eq!(rows.len(), 15);
    for run in rows.chunks(5) {
        scenario.layout.seed = run[0][0].parse().unwrap();
        let rules = scenario.rules(Default::default());
        for (stage, row) in run.iter().enumerate() {
            assert_eq!(stage_cells(rules.stage(stage)), row[2..], "{row:?}");
        }
    }
}
