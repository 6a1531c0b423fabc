//! One step of the controller beside rapier's.

use crate::shared::*;
use crate::{Outcome, Row, peer_seconds};
use apsis_planet::Planet;
use apsis_sim::{Block, Button, Capsule, Feel, Intent, Layout, Level, PlacedPlanet, move_body};
use glam::{Vec2, Vec3};
use std::sync::Arc;

fn seconds(layout: Layout) -> f64 {
    let mut feel = Feel {
        gravity: GRAVITY,
        body: Capsule {
            radius: RADIUS,
            height: HEIGHT,
        },
        ..Feel::default()
    };
    feel.jump.pulse = JUMP_SPEED;
    feel.run.speed = RUN_SPEED;
    let level = Level::new(layout.into(), Arc::default(), None);
    step_time(|| {
        let mut body = level.spawn(&feel, None, 0);
        let intent = |tick: u32| {
            Intent {
                turn: TURN,
                ..Intent::moving(Vec2::Y)
            }
            .holding(Button::Jump, tick % JUMP_EVERY == 5)
        };
        (0..STEPS)
            .map(|tick| u32::from(move_body(&level, &feel, &mut body, intent(tick), tick).jumped))
            .sum()
    })
}

pub fn rows() -> Outcome<Vec<Row>> {
    let boxes = Layout {
        blocks: tiles()
            .map(|center| Block {
                center,
                ..Block::default()
            })
            .collect(),
        ..Layout::default()
    };
    let placed = PlacedPlanet {
        planet: Planet {
            shape: ball(),
            ..Planet::default()
        },
        ..PlacedPlanet::default()
    };
    let mut planet = Layout {
        planets: [placed].into(),
        ..Layout::default()
    };
    planet.player.start = Vec3::Y * ball().radius;
    Ok(vec![
        Row::speed(
            "move_boxes_vs_rapier",
            seconds(boxes),
            peer_seconds("boxes")?,
        ),
        Row::speed(
            "move_planet_vs_rapier",
            seconds(planet),
            peer_seconds("planet")?,
        ),
    ])
}
