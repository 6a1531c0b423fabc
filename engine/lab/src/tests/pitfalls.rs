//! Pieces that cannot work as they are placed.

use super::fixtures::{block, build_level, gap_layout, platformer_feel};
use crate::find_pitfalls;
use apsis_sim::{Checkpoint, Hazard, Spring};
use glam::{Vec3, vec3};

#[test]
fn a_blocked_spring_and_a_checkpoint_in_a_hazard_are_named() {
    let mut layout = gap_layout(6.0, 10.0, 0.0);
    layout.springs.push(Spring {
        position: Vec3::Z,
        target: Vec3::Z * -13.0,
        ..Spring::default()
    });
    layout.checkpoints.push(Checkpoint {
        position: Vec3::Z * 4.0,
        ..Checkpoint::default()
    });
    assert!(find_pitfalls(&build_level(layout.clone()), &platformer_feel()).is_empty());

    layout
        .blocks
        .push(block(Vec3::Z * -5.0, vec3(10.0, 300.0, 1.0)));
    let mut hazard = Hazard::default();
    hazard.extent.center = Vec3::Z * 4.0;
    layout.hazards.push(hazard);
    let pitfalls = find_pitfalls(&build_level(layout), &platformer_feel());
    let keys: Vec<_> = pitfalls
        .iter()
        .filter_map(|pitfall| pitfall.split(':').next())
        .collect();
    assert_eq!(keys, ["checkpoint.0", "spring.0"]);
}
