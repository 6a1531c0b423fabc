//! Buttons mashed with every move on, among random boxes and meshes and on planets.

use crate::builtin;
use crate::move_rig::{as_mesh, block, every_move};
use apsis_planet::Planet;
use apsis_sim::*;
use fastrand::Rng;
use glam::{Vec2, Vec3, vec3};
use std::collections::BTreeSet;
use std::sync::Arc;

const SEEDS: u64 = 90;
const MASHED_TICKS: u32 = 1500;
/// Metres by which the body may overlap a solid.
const TOLERANCE: f32 = 0.02;

fn offset(rng: &mut Rng, size: f32) -> Vec3 {
    (vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5) * size
}

fn random_feel(rng: &mut Rng) -> Feel {
    let mut feel = every_move();
    feel.air_strafe.enabled = rng.u8(..4) == 0;
    feel.turning.enabled = rng.bool();
    feel.dash.hover = rng.bool();
    feel.wall_jump.same_wall = rng.bool();
    feel.assist.air_jumps = rng.u32(..2);
    feel.jump.pulse *= 0.5 + 0.6 * rng.f32();
    feel.run.speed = 4.0 + 10.0 * rng.f32();
    feel.body = Capsule {
        radius: 0.2 + 0.4 * rng.f32(),
        height: 1.0 + 1.2 * rng.f32(),
    };
    feel
}

/// Half of them are upright, so that there are walls and ledges.
fn random_blocks(rng: &mut Rng, around: Vec3) -> Vec<Block> {
    let mut blocks = Vec::new();
    for _ in 0..22 {
        let tilt = if rng.bool() { Vec3::Y } else { Vec3::ONE };
        blocks.push(Block {
            rotation: offset(rng, 360.0) * tilt,
            climbable: rng.u8(..3) == 0,
            ..block(
                around + offset(rng, 20.0) * vec3(1.0, 0.4, 1.0),
                offset(rng, 10.0).abs() + 0.1,
            )
        });
    }
    blocks
}

/// A closed room of boxes, the same as one mesh, or a planet with cliffs and boxes. Also returns the boxes and a start.
fn random_level(seed: u64, rng: &mut Rng) -> (Level, Vec<Block>, Vec3) {
    let mut layout = Layout::default();
    let mut meshes = CollisionMeshes::default();
    let mut start = Vec3::Y * 14.0;
    let mut blocks;
    if seed % 3 == 2 {
        let mut planet: Planet = builtin::part(["mesa", "atoll", "ember"][rng.usize(..3)]).unwrap();
        planet.shape.seed = seed as u32;
        planet.shape.radius = 16.0;
        planet.shape.resolution = 33;
        layout.planets.push(PlacedPlanet {
            planet,
            climbable: rng.bool(),
            ..PlacedPlanet::default()
        });
        blocks = random_blocks(rng, Vec3::Y * 16.0);
        start = Vec3::Y * 30.0;
    } else {
        blocks = random_blocks(rng, Vec3::Y * 3.0);
        for side in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            blocks.push(block(
                Vec3::Y * 10.0 + side * 10.5,
                Vec3::splat(22.0) - side.abs() * 21.0,
            ));
        }
    }
    if seed % 3 == 1 {
        let model;
        (model, meshes) = as_mesh(&blocks);
        layout.models.push(model);
    } else {
        layout.blocks = blocks.iter().cloned().collect();
    }
    (
        Level::new(Arc::new(layout), Arc::new(meshes), None),
        blocks,
        start,
    )
}

/// Each key changes now and then, so that both taps and long holds occur.
fn mash(rng: &mut Rng, last: Intent) -> Intent {
    let mut intent = Intent::moving(last.movement);
    if rng.u8(..25) == 0 {
        intent.movement = Vec2::new(rng.i8(-1..=1).into(), rng.i8(-1..=1).into());
    }
    intent.turn = if rng.u8(..40) == 0 {
        rng.f32() * 2.0 - 1.0
    } else {
        0.0
    };
    for (button, to_press, to_release) in [
        (Button::Jump, 12, 20),
        (Button::Dive, 70, 20),
        (Button::Dash, 90, 2),
    ] {
        if last.held.has(button) && rng.u8(..to_release) > 0 {
            intent = intent.holding(button, false);
        } else if rng.u8(..to_press) == 0 {
            intent = intent.holding(button, true);
        }
    }
    intent
}

/// Checked against the boxes as they were given, with points along the capsule's core.
fn assert_sound(level: &Level, blocks: &[Block], feel: &Feel, body: &Body, context: &str) {
    assert!(
        body.feet.is_finite() && body.velocity().is_finite() && body.facing().is_finite(),
        "{context}: {body:?}"
    );
    let capsule = feel.capsule(body);
    let [low, high] = capsule.segment(body.feet, body.axis);
    for step in 0..=8 {
        let point = low.lerp(high, step as f32 / 8.0);
        for block in blocks {
            let outside =
                (block.rest_pose().to_local(point).abs() - block.size / 2.0).max(Vec3::ZERO);
            assert!(
                outside.length() > capsule.radius - TOLERANCE,
                "{context}: in a box, {body:?}"
            );
        }
        for planet in level.planets() {
            assert!(
                planet.altitude(point) > capsule.radius - TOLERANCE,
                "{context}: in the ground"
            );
        }
    }
}

#[test]
fn a_body_is_never_inside_a_solid_non_finite_or_stuck_in_a_state() {
    let mut started = BTreeSet::new();
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let feel = random_feel(&mut rng);
        let (level, blocks, start) = random_level(seed, &mut rng);
        let enemies = [block(
            start + offset(&mut rng, 4.0) - Vec3::Y * 5.0,
            Vec3::splat(2.0),
        )
        .rest_pose()];
        let mut pawn = Pawn::new(level.place(&feel, start, Vec3::NEG_Z, 0), 0);
        let mut intent = Intent::default();
        for tick in 0..MASHED_TICKS {
            intent = mash(&mut rng, intent);
            // As if the body were armed, and everything were in its own paint, for a while.
            let is_painted = tick % 500 > 400;
            let modifiers = &mut pawn.body.modifiers;
            modifiers.dive_traction = Some(Traction::NORMAL);
            modifiers.on_diveable_ground = is_painted;
            modifiers.on_diveable_wall = is_painted;
            let context = StepContext {
                enemies: &enemies,
                ..StepContext::alone(&level, &feel, tick)
            };
            let moved = step_pawn(&context, &mut pawn, intent, None).moved;
            started.extend(
                MoveKind::ALL
                    .iter()
                    .filter(|kind| moved.started(**kind))
                    .copied(),
            );
            assert!(!moved.crushed, "seed {seed}, tick {tick}");
            assert_sound(
                &level,
                &blocks,
                &feel,
                &pawn.body,
                &format!("seed {seed}, tick {tick}"),
            );
        }

        // Left alone but for a tap of Dive, which lets go of any wall, it comes to stand.
        let mut body = pawn.body;
        for tick in 0..600 {
            let intent = if body.moves.is_gripping && tick % 2 == 0 {
                Intent::default().holding(Button::Dive, true)
            } else {
                Intent::default()
            };
            step_alone(&level, &feel, &mut body, intent, MASHED_TICKS + tick);
        }
        assert!(
            body.is_grounded() && body.moves.action.is_none(),
            "seed {seed}: {body:?}"
        );
        let stance = body.moves.stance.map(|stance| stance.kind);
        assert_eq!(
            stance,
            body.is_crouched.then_some(MoveKind::Crouch),
            "seed {seed}"
        );
        if body.is_crouched {
            let head = feel.body.segment(body.feet, body.axis)[1];
            let is_under = |block: &Block| {
                (block.rest_pose().to_local(head).abs() - block.size / 2.0)
                    .max(Vec3::ZERO)
                    .length()
                    < feel.body.radius
            };
            assert!(
                blocks.iter().any(is_under),
                "seed {seed}: crouched in the open"
            );
        }
    }
    assert_eq!(started.into_iter().collect::<Vec<_>>(), MoveKind::ALL);
}
