//! The same shape moves a body alike as boxes and as a mesh, however that is triangulated.

use crate::builtin::{self, PRESETS};
use apsis_files::PresetKind;
use apsis_sim::*;
use fastrand::Rng;
use glam::{Quat, Vec2, Vec3, vec3};
use std::sync::Arc;

fn random_between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

fn block(center: Vec3, size: Vec3) -> Block {
    Block {
        center,
        size,
        ..Block::default()
    }
}

/// Up from z = -2 to a landing, and down again.
fn stairs(random: &mut Rng) -> Vec<Block> {
    let riser = random_between(random, 0.08, 0.45);
    let tread = random_between(random, 0.22, 0.8);
    let steps = random.u8(2..8);
    let middle = -3.0 - tread * f32::from(steps);
    // Slabs on top of each other, or blocks inside each other that all stand on the floor.
    let stacked = random.bool();
    let step = |index: u8| {
        let top = riser * f32::from(index + 1);
        let height = if stacked { riser } else { top };
        block(
            vec3(0.0, top - height / 2.0, middle),
            vec3(7.0, height, 2.0 + 2.0 * tread * f32::from(steps - index)),
        )
    };
    (0..steps).map(step).collect()
}

fn kerbs(random: &mut Rng) -> Vec<Block> {
    let kerb = |index: u8| {
        let height = random_between(random, 0.03, 0.7);
        let center = vec3(
            random_between(random, -2.0, 2.0),
            height / 2.0,
            -3.0 - 2.5 * f32::from(index),
        );
        let size = vec3(
            random_between(random, 1.0, 7.0),
            height,
            random_between(random, 0.2, 2.0),
        );
        Block {
            rotation: Vec3::Y * random_between(random, -40.0, 40.0),
            ..block(center, size)
        }
    };
    (0..3).map(kerb).collect()
}

/// Some are too steep to stand on.
fn ramp(random: &mut Rng) -> Vec<Block> {
    let slope = if random.bool() {
        random_between(random, 10.0, 42.0)
    } else {
        random_between(random, 58.0, 80.0)
    };
    let rotation = Vec3::X * slope;
    let center = vec3(0.0, 0.0, -3.0) + rotation_from_degrees(rotation) * vec3(0.0, -1.5, -1.5);
    vec![Block {
        rotation,
        ..block(center, vec3(7.0, 3.0, random_between(random, 4.5, 9.0)))
    }]
}

/// Stairs with a wall along them.
fn walls(random: &mut Rng) -> Vec<Block> {
    let mut blocks = stairs(random);
    let rotation = Vec3::Y * random_between(random, 5.0, 25.0);
    blocks.push(Block {
        rotation,
        ..block(vec3(0.5, 4.0, -4.0), vec3(0.3, 8.0, 12.0))
    });
    blocks
}

/// Each box is cut into cells, and every cell keeps all six faces, so many faces are hidden inside.
fn triangulated(blocks: &[Block], random: &mut Rng) -> CollisionMesh {
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    let max_cuts = random.u8(1..=3);
    for block in blocks {
        let [xs, ys, zs] = [(); 3].map(|()| {
            let mut cuts: Vec<f32> = (0..random.u8(..max_cuts))
                .map(|_| random_between(random, -0.9, 0.9))
                .collect();
            cuts.extend([-1.0, 1.0]);
            cuts.sort_by(f32::total_cmp);
            cuts
        });
        for x in xs.windows(2) {
            for y in ys.windows(2) {
                for z in zs.windows(2) {
                    let first = vertices.len() as u32;
                    let corner = |bits: usize| {
                        vec3(x[bits & 1], y[bits >> 1 & 1], z[bits >> 2]) * block.size / 2.0
                    };
                    vertices.extend((0..8).map(|bits| block.rest_pose().to_world(corner(bits))));
                    for face in [
                        [0, 1, 3, 2],
                        [4, 5, 7, 6],
                        [0, 1, 5, 4],
                        [2, 3, 7, 6],
                        [0, 2, 6, 4],
                        [1, 3, 7, 5],
                    ] {
                        triangulate_face(
                            face.map(|corner| first + corner),
                            &mut vertices,
                            &mut triangles,
                            random,
                        );
                    }
                }
            }
        }
    }
    random.shuffle(&mut triangles);
    CollisionMesh::new(vertices, triangles).unwrap()
}

/// Along either diagonal, or as a fan round its middle, and wound either way.
fn triangulate_face(
    mut corners: [u32; 4],
    vertices: &mut Vec<Vec3>,
    triangles: &mut Vec<[u32; 3]>,
    random: &mut Rng,
) {
    corners.rotate_left(random.usize(..4));
    if random.bool() {
        corners.reverse();
    }
    let [a, b, c, d] = corners;
    if random.u8(..3) == 0 {
        let middle = vertices.len() as u32;
        vertices.push(vertices[a as usize].midpoint(vertices[c as usize]));
        triangles.extend([
            [a, b, middle],
            [b, c, middle],
            [c, d, middle],
            [d, a, middle],
        ]);
    } else {
        triangles.extend([[a, b, c], [a, c, d]]);
    }
}

fn level(blocks: Vec<Block>, mesh: Option<CollisionMesh>) -> Level {
    let mut layout = Layout {
        blocks: blocks.into_iter().collect(),
        ..Layout::default()
    };
    layout
        .blocks
        .push(block(Vec3::NEG_Y * 0.5, vec3(200.0, 1.0, 200.0)));
    let mut collision_meshes = CollisionMeshes::new();
    if let Some(mesh) = mesh {
        layout.models.push(Model {
            collision: Collision::Triangles,
            ..Model::default()
        });
        collision_meshes.insert(String::new(), Arc::new(mesh));
    }
    Level::new(Arc::new(layout), Arc::new(collision_meshes), None)
}

#[test]
fn random_stairs_kerbs_ramps_and_walls_move_every_feel_alike_as_boxes_and_as_meshes() {
    let names = PRESETS
        .iter()
        .filter(|(_, preset)| preset.kind == PresetKind::Feel)
        .map(|(name, _)| name);
    let feels: Vec<(&String, Feel)> = names
        .map(|name| (name, builtin::part(name).unwrap()))
        .collect();
    let mut differences = Vec::new();
    let mut climbs = 0;
    for seed in 0..120 {
        let random = &mut Rng::with_seed(seed);
        let blocks = [stairs, kerbs, ramp, walls][seed as usize % 4](random);
        let levels = [
            level(blocks.clone(), None),
            level(Vec::new(), Some(triangulated(&blocks, random))),
        ];
        for (name, feel) in &feels {
            let heading = Quat::from_rotation_y(random_between(random, -0.4, 0.4)) * Vec3::NEG_Z;
            let jump_at = random.u32(..400);
            let mut bodies = levels
                .each_ref()
                .map(|level| level.place(feel, vec3(-0.5, 0.0, 0.0), heading, 0));
            let mut highest = 0.0_f32;
            for tick in 0..200 {
                let mut intent = Intent::moving(Vec2::Y);
                if tick >= jump_at {
                    intent = intent.holding(Button::Jump, tick == jump_at);
                }
                for (level, body) in levels.iter().zip(&mut bodies) {
                    move_body(level, feel, body, intent, tick);
                }
                let [on_boxes, on_mesh] = bodies.map(|body| body.feet);
                if on_boxes.distance(on_mesh) > 0.005 {
                    differences.push(format!(
                        "seed {seed}, {name}, tick {tick}: {on_boxes} and {on_mesh}"
                    ));
                    break;
                }
                if tick < jump_at {
                    highest = highest.max(on_mesh.y);
                }
            }
            if highest > 0.5 {
                climbs += 1;
            }
        }
    }
    assert!(
        differences.is_empty(),
        "{} differ:\n{}",
        differences.len(),
        differences.join("\n")
    );
    assert!(climbs > 200, "only {climbs} runs climbed anything");
}

#[test]
fn every_feel_runs_up_and_down_any_ordinary_stairs_on_the_ground_and_at_full_speed() {
    let mut faults = Vec::new();
    for (name, _) in PRESETS
        .iter()
        .filter(|(_, preset)| preset.kind == PresetKind::Feel)
    {
        let feel: Feel = builtin::part(name).unwrap();
        if feel.run.step_up <= 0.1 {
            continue;
        }
        for seed in 0..100 {
            let random = &mut Rng::with_seed(seed);
            let riser = random_between(random, 0.1, feel.run.step_up.min(0.32) - 0.01);
            let tread = random_between(random, 1.1 * riser.max(0.2), 0.6);
            let middle = random_between(random, -19.0, -18.0);
            let step = |index: u8| {
                let top = riser * f32::from(index + 1);
                let depth = 2.0 + 2.0 * tread * f32::from(10 - index);
                block(vec3(0.0, top / 2.0, middle), vec3(40.0, top, depth))
            };
            let blocks: Vec<_> = (0..10).map(step).collect();
            let level = if seed % 2 == 0 {
                level(blocks, None)
            } else {
                level(Vec::new(), Some(triangulated(&blocks, random)))
            };
            let yaw = if seed % 3 == 0 {
                random_between(random, -0.5, 0.5)
            } else {
                0.0
            };
            let heading = Quat::from_rotation_y(yaw) * Vec3::NEG_Z;
            let mut body = level.place(&feel, Vec3::ZERO, heading, 0);
            for tick in 0.. {
                let before = body.feet;
                move_body(&level, &feel, &mut body, Intent::moving(Vec2::Y), tick);
                let speed = ((body.feet - before).dot(heading) * TICKS_PER_SECOND)
                    .min(body.ground_velocity.length());
                if before.z < -8.0 && (!body.is_grounded() || speed < 0.99 * feel.run.speed) {
                    faults.push(format!(
                        "{name}, seed {seed}, {riser} by {tread}: {speed} m/s at {}, {:?}",
                        body.feet,
                        body.is_grounded()
                    ));
                    break;
                }
                if body.feet.z < -28.0 {
                    break;
                }
            }
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults.join("\n")
    );
}
