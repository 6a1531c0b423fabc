//! Results that release 0.1 gave, and that every later one must give too.

use crate::builtin::{self, fixture};
use apsis_lab::{JumpCurve, Press};
use apsis_planet::Planet;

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
