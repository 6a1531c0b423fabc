//! One step of the controller, with every move switched on, beside rapier's.

use crate::shared::*;
use crate::{BenchResult, Row, peer_seconds};
use apsis_params::{Value, find, leaves};
use apsis_planet::Planet;
use apsis_sim::{Block, Button, Capsule, Feel, Intent, Layout, Level, PlacedPlanet, move_body};
use glam::{Vec2, Vec3};
use std::sync::Arc;

fn time_controller(layout: Layout) -> f64 {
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
    feel.dash.speed = 3.0 * RUN_SPEED;
    for leaf in leaves(&feel.clone()) {
        if leaf.key.ends_with(".enabled")
            && let Some(mut field) = find(&mut feel, &leaf.key)
        {
            field.slot.set(Value::Switch(true));
        }
    }
    // So that it jumps as rapier's capsule does.
    feel.running_jump.arc.strength = 1.0;
    let level = Level::new(layout.into(), Arc::default(), None);
    step_time(|| {
        let mut body = level.spawn(&feel, None, 0);
        let intent = |tick: u32| {
            Intent {
                turn: TURN,
                ..Intent::moving(Vec2::Y)
            }
            .holding(Button::Jump, tick % JUMP_INTERVAL_TICKS == 5)
        };
        (0..TICK_COUNT)
            .map(|tick| u32::from(move_body(&level, &feel, &mut body, intent(tick), tick).jumped))
            .sum()
    })
}

pub fn rows() -> BenchResult<Vec<Row>> {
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
            shape: smooth_planet(),
            ..Planet::default()
        },
        ..PlacedPlanet::default()
    };
    let mut planet = Layout {
        planets: [placed].into(),
        ..Layout::default()
    };
    planet.player.start = Vec3::Y * smooth_planet().radius;
    Ok(vec![
        Row::speed(
            "move_boxes_vs_rapier",
            time_controller(boxes),
            peer_seconds("boxes")?,
        ),
        Row::speed(
            "move_planet_vs_rapier",
            time_controller(planet),
            peer_seconds("planet")?,
        ),
    ])
}
