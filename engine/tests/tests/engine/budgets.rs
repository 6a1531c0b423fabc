//! Distant planets are drawn coarsely, so that memory and time have bounds.

use crate::builtin::scenario;
use apsis_present::TerrainDetail;
use apsis_sim::Level;
use glam::Vec3;

#[test]
fn of_many_fine_planets_only_the_nearest_are_drawn_in_full() {
    let vertex_counts = |count: u32, eye: Vec3| {
        let planet = |index: u32| {
            format!(
                "[[planet]]\ncenter = [{}, 0, 0]\nresolution = 1024\n",
                100 * index
            )
        };
        let level = Level::of(scenario(&(0..count).map(planet).collect::<String>()).layout);
        let details = TerrainDetail::for_planets(&level, eye)
            .into_iter()
            .zip(level.planets());
        details
            .map(|(detail, collider)| detail.terrain(&collider.terrain, None).vertex_count())
            .collect::<Vec<_>>()
    };
    let few = vertex_counts(2, Vec3::X * 9e4);
    let many = vertex_counts(32, Vec3::X * 730.0);
    assert!(few[0] > 6_000_000 && few[1] == few[0] && many[7..9] == few[..]);
    assert!(many.iter().sum::<usize>() < 16_000_000);
}
