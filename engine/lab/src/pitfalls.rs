//! Finds the pieces of a level that cannot work as they are placed.

use crate::spring_flight::predict_spring;
use apsis_sim::{Feel, Level};

/// A sentence for the user on each, after the key of its table.
pub fn find_pitfalls(level: &Level, feel: &Feel) -> Vec<String> {
    let layout = level.layout();
    let mut pitfalls = Vec::new();
    let checkpoints = (0..layout.checkpoints.len()).map(Some);
    for checkpoint in [None].into_iter().chain(checkpoints) {
        let body = level.spawn(feel, checkpoint, 0);
        if level
            .triggers()
            .crosses_a_hazard(body.feet, &body, &feel.body)
        {
            let key = checkpoint.map_or("player.start".to_owned(), |index| {
                format!("checkpoint.{index}")
            });
            pitfalls.push(format!(
                "{key}: it is in a hazard, so the player would fall for ever"
            ));
        }
    }
    for (index, spring) in layout.springs.iter().enumerate() {
        if !predict_spring(level, feel, spring, 0).reaches_target {
            pitfalls.push(format!("spring.{index}: something is in the way of its throw; change its `height` or its `target`"));
        }
    }
    pitfalls
}
