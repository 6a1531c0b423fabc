//! A platform course for a planet, made so that a feel can finish it.

use crate::{Curve, Press};
use apsis_params::Color;
use apsis_sim::nav::{CancelCheck, Graph, route};
use apsis_sim::{
    Block, Checkpoint, Feel, Goal, Hulls, Layout, Level, Motion, degrees_from_rotation, facing_of,
    upright,
};
use glam::{Quat, Vec3, vec3};
use std::sync::Arc;

const PLATFORMS: usize = 14;
const COLORS: [u32; 4] = [0x2fc8bc, 0xffae34, 0xff5c94, 0x9a6cff];

/// `ground` holds the planets and a start. Each try that the feel cannot finish is followed by an easier one.
pub fn course(
    ground: &Level,
    feel: &Feel,
    seed: u32,
    stop: CancelCheck,
) -> Result<Layout, &'static str> {
    let figures = Curve::measure(feel, Press::Held)
        .figures()
        .map_err(|_| "this feel's jump never lands")?;
    let tries = (0..10_u8).take_while(|_| !stop()).map(|ease| {
        let reach = 0.86_f32.powi(ease.into());
        let random = fastrand::Rng::with_seed(u64::from(seed) << 8 | u64::from(ease));
        lay_out(
            ground,
            feel,
            (
                figures.distance.min(25.0) * reach,
                figures.height.min(10.0) * reach,
            ),
            random,
        )
    });
    let mut finished = tries.filter(|layout| {
        let level = Level::new(Arc::new(layout.clone()), &Hulls::new(), Some(ground));
        route(
            &level,
            feel,
            &Graph::new(&level),
            level.spawn(feel, None, 0),
            0,
            stop,
        )
        .finishes
    });
    finished
        .next()
        .ok_or("no course was found that this feel can finish")
}

fn lay_out(
    ground: &Level,
    feel: &Feel,
    (distance, height): (f32, f32),
    mut random: fastrand::Rng,
) -> Layout {
    let mut layout = Layout::clone(ground.layout());
    let Some(globe) = ground
        .nearest_planet(layout.player.start, None)
        .map(|planet| &ground.planets()[planet])
    else {
        return layout;
    };
    let floor = |point: Vec3| globe.footing(point, 0.0).distance(globe.center);
    let mut top = layout.player.start;
    let mut width = 5.0;
    let mut heading = upright(globe.up_at(top), random.f32() * 360.0) * Vec3::NEG_Z;
    for index in 0..PLATFORMS {
        let share = index as f32 / PLATFORMS as f32;
        let up = globe.up_at(top);
        let next_width = (4.2 - 1.4 * share).max(3.0 * feel.body.radius);
        let step =
            (width + next_width) / 2.0 + distance * (0.32 + 0.22 * share + 0.1 * random.f32());
        let radius = top.distance(globe.center);
        let wander = (random.f32() - 0.5) * 0.9;
        // Of the ways ahead, the one over the lowest ground.
        let way = |turn: f32| {
            Quat::from_axis_angle(up, turn + wander)
                * heading
                    .reject_from_normalized(up)
                    .normalize_or(up.any_orthonormal_vector())
        };
        let highest = |way: &Vec3| {
            [0.5, 1.0, 1.4, 2.2]
                .map(|far| floor(top + *way * step * far))
                .into_iter()
                .fold(radius - 2.0, f32::max)
        };
        heading = [0.0, 0.4, -0.4, 0.8, -0.8]
            .map(way)
            .into_iter()
            .min_by(|a, b| highest(a).total_cmp(&highest(b)))
            .unwrap_or(heading);
        let wanted = (radius + height * (0.45 * random.f32() - 0.05)).max(highest(&heading) + 1.2);
        top = globe.center + globe.up_at(top + heading * step) * wanted.min(radius + 0.6 * height);
        width = next_width;

        let up = globe.up_at(top);
        let rest = index % 5 == 4 || index + 1 == PLATFORMS;
        let facing = facing_of(up, heading);
        let mut motion = Motion::default();
        match index % 5 {
            2 if index > 2 => motion.turn.y = 35.0,
            1 | 3 if index > 2 && !rest => {
                motion.bob = 0.15 * height;
                motion.head_start = (random.f32() * 4.0).round();
            }
            _ => {}
        }
        let rotation = degrees_from_rotation(upright(up, facing));
        let color = Color::hex(COLORS[index * COLORS.len() / PLATFORMS]);
        layout.blocks.push(Block {
            center: top - up * 0.25,
            size: vec3(width, 0.5, width),
            rotation,
            color,
            motion,
            ..Block::default()
        });
        if index == 0 {
            layout.player.facing = facing_of(globe.up_at(layout.player.start), heading);
        } else if index % 5 == 4 {
            layout.checkpoints.push(Checkpoint {
                position: top,
                facing,
                ..Checkpoint::default()
            });
        }
    }
    layout.goal = Some(Goal {
        center: top + globe.up_at(top) * 1.4,
        radius: 1.0,
    });
    layout
}
