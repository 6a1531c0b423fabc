//! A crumbling block that is not at rest: shaking, falling away in chunks, or popping back.

use crate::box_batch::BlockInstances;
use crate::builder::SceneBuilder;
use crate::color::GizmoColor;
use crate::easing::{fade_out, spin_angle};
use apsis_scene::{BlockDetail, Instance, Pattern};
use apsis_sim::{Block, CrumbleChange, CrumblePhase, Cuboid, EventKind};
use fastrand::Rng;
use glam::{Affine3A, Quat, UVec3, Vec3, uvec3};
use std::collections::BTreeSet;

/// Metres by which it shakes when it is first stood on, and as it gives way.
const SHAKE_START: f32 = 0.012;
const SHAKE_END: f32 = 0.07;
/// Radians a second, along each axis.
const SHAKE_RATES: [f64; 3] = [67.0, 83.0, 53.0];

/// The seconds that it takes to grow back, and the share of its size that it starts from.
const POP_TIME: f32 = 0.28;
const POP_START: f32 = 0.55;

/// A chunk is about these metres across, unless that makes more than this many along a side.
const CHUNK_SIZE: f32 = 0.7;
const MAX_CHUNKS_PER_SIDE: u32 = 6;
/// Seconds from the collapse until the last chunk is gone, and for which a chunk may hang on.
const FALL_TIME: f32 = 1.1;
const MAX_CHUNK_DELAY: f32 = 0.14;
/// In metres a second squared.
const CHUNK_GRAVITY: f32 = 18.0;
/// In metres a second, and radians a second.
const CHUNK_SCATTER: f32 = 0.9;
const CHUNK_SPIN: f32 = 3.0;

/// The opacity of the outline of one that has just gone, and of one that is due back.
const OUTLINE_OPACITY_START: f32 = 0.4;
const OUTLINE_OPACITY_END: f32 = 0.85;

/// The indices of the blocks that are drawn otherwise than at rest.
pub(super) fn animated_blocks(builder: &SceneBuilder<'_>) -> BTreeSet<usize> {
    let returning = returns(builder).map(|(block, _)| block);
    let mut blocks: BTreeSet<_> = builder
        .world()
        .crumbling
        .blocks()
        .chain(returning)
        .collect();
    // An event can outlast its block.
    blocks.retain(|block| *block < builder.level().layout().blocks.len());
    blocks
}

/// Each block that is popping back, with the seconds since it returned.
fn returns(builder: &SceneBuilder<'_>) -> impl Iterator<Item = (usize, f32)> {
    builder.world().recent_events.iter().filter_map(|event| {
        let EventKind::Crumble {
            block,
            change: CrumbleChange::Returned,
        } = event.kind
        else {
            return None;
        };
        let seconds = builder.interpolated.seconds_since(event.tick).max(0.0);
        (seconds < POP_TIME).then_some((block, seconds))
    })
}

/// Draws the block at an index, given its pose and how it looks at rest.
pub(super) fn draw(
    builder: &mut SceneBuilder<'_>,
    index: usize,
    pose: &Cuboid,
    mut whole: BlockInstances,
) {
    let layout = builder.level().layout();
    let time = builder.interpolated.ticks();
    let mut moved = Affine3A::IDENTITY;
    match builder.world().crumbling.phase(layout, index, time) {
        CrumblePhase::Whole => {}
        CrumblePhase::Shaking(strain) => {
            let seconds = builder.scene.time + index as f64;
            let wobble = Vec3::from(SHAKE_RATES.map(|rate| spin_angle(seconds, rate).sin()));
            let amplitude = SHAKE_START + (SHAKE_END - SHAKE_START) * strain * strain;
            moved = Affine3A::from_translation(wobble * amplitude);
            whole.body.detail.strain = Some(strain);
        }
        CrumblePhase::Gone(seconds) => {
            let block = &layout.blocks[index];
            draw_chunks(builder, block, pose, &whole.body, seconds, index as u64);
            if let Some(underside) = whole.underside {
                draw_falling_underside(builder, underside, seconds);
            }
            let wait = fade_out(seconds, block.crumble_return);
            let opacity =
                OUTLINE_OPACITY_END + (OUTLINE_OPACITY_START - OUTLINE_OPACITY_END) * wait;
            let color = GizmoColor::new(whole.body.tint.lerp(Vec3::ONE, 0.6), opacity);
            builder.wire_block(block, pose, color, 1.5);
            return;
        }
    }
    if let Some((_, seconds)) = returns(builder).find(|(block, _)| *block == index) {
        let left = fade_out(seconds, POP_TIME);
        // It overshoots its size a little, and settles.
        let scale = 1.0 - (1.0 - POP_START) * left * left * (3.0 * left - 2.0);
        moved *= Affine3A::from_translation(pose.center * (1.0 - scale))
            * Affine3A::from_scale(Vec3::splat(scale));
        whole.body.overlay = Vec3::ONE.extend(0.7 * left);
    }
    let overlay = whole.body.overlay;
    for part in whole.into_parts() {
        builder.scene.instances.push(Instance {
            world_from_model: moved * part.world_from_model,
            overlay,
            ..part
        });
    }
}

/// It drops in one piece ahead of the chunks, and shrinks away as they do.
fn draw_falling_underside(builder: &mut SceneBuilder<'_>, mut underside: Instance, seconds: f32) {
    if seconds >= FALL_TIME {
        return;
    }
    let placed = &mut underside.world_from_model;
    let down = -placed.matrix3.y_axis.normalize();
    placed.translation += down * CHUNK_GRAVITY * seconds * seconds / 2.0;
    placed.matrix3 *= fade_out(seconds, FALL_TIME);
    builder.scene.instances.push(underside);
}

/// The cells of a grid over its box that are inside its shape, each falling by itself.
fn draw_chunks(
    builder: &mut SceneBuilder<'_>,
    block: &Block,
    pose: &Cuboid,
    whole: &Instance,
    seconds: f32,
    seed: u64,
) {
    if seconds >= FALL_TIME {
        return;
    }
    let counts = (block.size / CHUNK_SIZE)
        .round()
        .as_uvec3()
        .clamp(uvec3(2, 1, 2), UVec3::splat(MAX_CHUNKS_PER_SIDE));
    let half_chunk = pose.half_extents / counts.as_vec3();
    let down = -builder.level().up(pose.center);
    // A framed pattern would make each chunk a little platform.
    let pattern = match whole.pattern {
        Pattern::Panel | Pattern::Stripes => Pattern::Stone,
        other => other,
    };
    let mut random = Rng::with_seed(seed);
    for index in 0..counts.element_product() {
        let row = index / counts.x;
        let cell = uvec3(index % counts.x, row % counts.y, row / counts.y);
        let local = (2.0 * cell.as_vec3() + 1.0) * half_chunk - pose.half_extents;
        if !block.primitive().contains(pose.half_extents, local) {
            continue;
        }
        let falling = (seconds - MAX_CHUNK_DELAY * random.f32()).max(0.0);
        let tumble = Vec3::from([(); 3].map(|()| 2.0 * random.f32() - 1.0));
        let scatter = pose.rotation * (local / pose.half_extents + tumble / 2.0) * CHUNK_SCATTER;
        let center =
            pose.to_world(local) + (scatter + down * CHUNK_GRAVITY * falling / 2.0) * falling;
        let rotation = Quat::from_scaled_axis(tumble * CHUNK_SPIN * falling) * pose.rotation;
        let scale = half_chunk * (0.8 + 0.15 * random.f32()) * fade_out(seconds, FALL_TIME).sqrt();
        builder.scene.instances.push(Instance {
            mesh: builder.meshes.cube.clone(),
            world_from_model: Affine3A::from_scale_rotation_translation(scale, rotation, center),
            paint_index: None,
            pattern,
            detail: BlockDetail {
                style: whole.detail.style,
                is_ice: whole.detail.is_ice,
                strain: Some(fade_out(seconds, FALL_TIME / 2.0)),
                ..BlockDetail::default()
            },
            ..whole.clone()
        });
    }
}
