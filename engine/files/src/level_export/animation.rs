//! Samples a moving box's motion into an animation.

use crate::glb::Document;
use apsis_sim::{Level, Solid, TICKS_PER_SECOND};
use glam::Quat;
use serde_json::json;

const KEYS_PER_SECOND: f32 = 20.0;
/// A longer motion has its keys further apart.
const MAX_INTERVALS: f32 = 1200.0;

/// One period from the start of play, for a node that is in the level's frame. A still box gets none.
pub(super) fn add_motion(
    document: &mut Document,
    level: &Level,
    block: usize,
    name: &str,
    node: usize,
) {
    let period = level.layout().blocks[block].motion.period();
    if !period.is_normal() {
        return;
    }
    let intervals = (period * KEYS_PER_SECOND).ceil().min(MAX_INTERVALS);
    let mut times = Vec::new();
    let mut translations = Vec::new();
    let mut rotations: Vec<Quat> = Vec::new();
    for key in 0..=intervals as u32 {
        let seconds = period * (key as f32 / intervals);
        let ticks = f64::from(seconds) * f64::from(TICKS_PER_SECOND);
        let Some(pose) = level.cuboid(Solid::Block(block), ticks) else {
            return;
        };
        // Importers that blend each component by itself need neighbours of the same sign.
        let is_flipped = rotations
            .last()
            .is_some_and(|last| last.dot(pose.rotation) < 0.0);
        times.push(seconds);
        translations.push(pose.center);
        rotations.push(if is_flipped {
            -pose.rotation
        } else {
            pose.rotation
        });
    }
    let times = document.add_key_times(&times);
    let samplers = [
        json!({ "input": times, "output": document.add_key_values(&translations) }),
        json!({ "input": times, "output": document.add_key_values(&rotations) }),
    ];
    document.add_animation(json!({
        "name": name,
        "samplers": samplers,
        "channels": [
            { "sampler": 0, "target": { "node": node, "path": "translation" } },
            { "sampler": 1, "target": { "node": node, "path": "rotation" } },
        ],
    }));
}
