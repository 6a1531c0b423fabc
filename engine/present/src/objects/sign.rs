//! A sign: a board with its text fitted to whichever of its two faces is toward the camera.

use super::placement::{box_at_origin, screen_size};
use crate::builder::SceneBuilder;
use crate::text_meshes::TextMesh;
use apsis_scene::Sphere;
use apsis_sim::{Cuboid, Sign};
use glam::{Quat, Vec2, Vec3, vec3};
use std::f32::consts::PI;

/// The room round the text on each side, as a share of the board's shorter side.
const MARGIN: f32 = 0.2;
/// Metres between the text and its board.
const TEXT_LIFT: f32 = 0.006;
/// A board under this share of the screen's height is drawn blank.
const MIN_LEGIBLE_SIZE: f32 = 0.004;
/// The board glows, so that it stands out in shadow.
const BOARD_GLOW: f32 = 0.25;
/// A board with more luminance than this takes dark text.
const LIGHT_BOARD: f32 = 0.3;
const LUMINANCE: Vec3 = vec3(0.2126, 0.7152, 0.0722);
const DARK_TEXT: Vec3 = vec3(0.008, 0.01, 0.02);

pub(super) fn draw(builder: &mut SceneBuilder<'_>) {
    let signs = &builder.level().layout().signs;
    let meshes = builder.meshes;
    let texts = &mut meshes.level_cache.lock().texts;
    texts.keep_only(signs.len(), signs.iter().map(|sign| sign.shown_text()));
    for sign in signs {
        if builder.is_hidden(&sign.tags) {
            continue;
        }
        let board = builder
            .displacement(&sign.attached_to)
            .cuboid(&sign.extent.cuboid());
        draw_board(builder, sign, &board);

        let bounds = Sphere {
            center: board.center,
            radius: board.half_extents.length(),
        };
        if screen_size(&builder.scene.camera, sign.extent.size.y, bounds) > MIN_LEGIBLE_SIZE
            && let Some(text) = texts.get(sign.shown_text())
        {
            let is_on_back = board.to_local(builder.scene.camera.eye).z < 0.0;
            draw_text(builder, sign, &board, &text, is_on_back);
        }
    }
}

/// With its text on both faces.
pub(super) fn draw_at_origin(builder: &mut SceneBuilder<'_>, sign: &Sign) {
    let board = box_at_origin(sign.extent.size);
    draw_board(builder, sign, &board);
    let text = builder
        .meshes
        .level_cache
        .lock()
        .texts
        .get(sign.shown_text());
    if let Some(text) = text {
        draw_text(builder, sign, &board, &text, false);
        draw_text(builder, sign, &board, &text, true);
    }
}

fn draw_board(builder: &mut SceneBuilder<'_>, sign: &Sign, board: &Cuboid) {
    let instance = builder.add_mesh(
        &builder.meshes.cube,
        board.half_extents,
        board.rotation,
        board.center,
        sign.color.linear(),
    );
    instance.glow = BOARD_GLOW;
    instance.gloss = 0.0;
}

fn draw_text(
    builder: &mut SceneBuilder<'_>,
    sign: &Sign,
    board: &Cuboid,
    text: &TextMesh,
    is_on_back: bool,
) {
    let face = sign.extent.size.truncate();
    let room = face - Vec2::splat(2.0 * MARGIN * face.min_element());
    let scale = (room / text.size).min_element();
    let mut rotation = board.rotation;
    if is_on_back {
        rotation *= Quat::from_rotation_y(PI);
    }
    let center = board.center + rotation * Vec3::Z * (board.half_extents.z + TEXT_LIFT);
    let color = if sign.color.linear().dot(LUMINANCE) > LIGHT_BOARD {
        DARK_TEXT
    } else {
        Vec3::ONE
    };
    builder.add_mesh(&text.mesh, Vec3::splat(scale), rotation, center, color);
}
