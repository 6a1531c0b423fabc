//! The small level that a move is measured in: level ground, and whatever the move needs ahead of it.

use apsis_params::Color;
use apsis_sim::{
    Block, Body, Cuboid, Feel, Layout, Level, Modifiers, Paint, PaintTraction, Setting, Splat,
    Status, StepContext, Surface, Team, Traction,
};
use glam::{Quat, Vec3, vec3};
use std::sync::{Arc, LazyLock};

/// The widest that a box can be, in metres.
const FLOOR_WIDTH: f32 = 200_000.0;
/// Metres from the front of the body at the start to a wall.
const WALL_DISTANCE: f32 = 2.0;
/// The height of a wall that is climbed, in metres.
const CLIMB_HEIGHT: f32 = 4.0;
/// The width and the depth of a wall, in radii of the body.
const WALL_RADII: f32 = 8.0;
/// A ledge is this many metres under the highest that the hands reach.
const LEDGE_MARGIN: f32 = 0.05;
/// The width of an enemy, and its greatest height, in metres.
const ENEMY_SIZE: f32 = 1.0;

static OPEN_LEVEL: LazyLock<Arc<Level>> = LazyLock::new(|| level_of([floor()]));

/// The body starts at the origin, facing -Z.
pub(crate) struct PracticeLevel {
    pub level: Arc<Level>,
    /// The hit box of the one that it has, if it has one.
    pub enemies: Vec<Cuboid>,
    pub paint: Option<Paint>,
}

fn floor() -> Block {
    Block {
        center: Vec3::NEG_Y * 0.5,
        size: vec3(FLOOR_WIDTH, 1.0, FLOOR_WIDTH),
        ..Block::default()
    }
}

fn level_of(blocks: impl IntoIterator<Item = Block>) -> Arc<Level> {
    Arc::new(Level::of(Layout {
        blocks: blocks.into_iter().collect(),
        ..Layout::default()
    }))
}

impl PracticeLevel {
    pub fn open() -> Self {
        Self::of(OPEN_LEVEL.clone())
    }

    fn of(level: Arc<Level>) -> Self {
        Self {
            level,
            enemies: Vec::new(),
            paint: None,
        }
    }

    pub fn with_blocks(blocks: impl IntoIterator<Item = Block>) -> Self {
        Self::of(level_of(blocks))
    }

    /// With a wall ahead, to suit a standing jump of `jump_height` metres.
    pub fn with_wall(feel: &Feel, setting: Setting, jump_height: f32) -> Self {
        let hand_height = feel.ledge_grab.hand_height(feel.body);
        let height = match setting {
            Setting::Ledge => jump_height + hand_height - LEDGE_MARGIN,
            Setting::ClimbableWall | Setting::PaintedWall => {
                CLIMB_HEIGHT.max(feel.body.full_height())
            }
            _ => jump_height + 2.0 * hand_height,
        };
        let width = WALL_RADII * feel.body.radius;
        let face = feel.body.radius + WALL_DISTANCE;
        let wall = Block {
            center: vec3(0.0, height / 2.0, -face - width / 2.0),
            size: vec3(width, height, width),
            color: Color::hex(0x8fa3c4),
            surface: Surface::Tiles,
            climbable: setting == Setting::ClimbableWall,
            paintable: setting == Setting::PaintedWall,
            ..Block::default()
        };
        let splat = Splat {
            center: wall.center,
            radius: wall.size.length(),
            core: 0.9,
            team: Team::First,
        };
        let mut practice = Self::with_blocks([floor(), wall]);
        if setting == Setting::PaintedWall {
            let mut paint = Paint::default();
            paint.splat(&practice.level, splat, 0.0);
            practice.paint = Some(paint);
        }
        practice
    }

    /// With an enemy under the way down of a jump, which is given as the feet at each tick.
    pub fn with_enemy(jump: &[Vec3]) -> Self {
        let apex = jump.iter().map(|feet| feet.y).fold(0.0, f32::max);
        let height = ENEMY_SIZE.min(apex / 2.0);
        let top = jump.iter().rfind(|feet| feet.y > height);
        let enemy = Cuboid {
            center: top.copied().unwrap_or_default().with_y(height / 2.0),
            rotation: Quat::IDENTITY,
            half_extents: vec3(ENEMY_SIZE, height, ENEMY_SIZE) / 2.0,
        };
        Self {
            enemies: vec![enemy],
            ..Self::open()
        }
    }

    pub fn start(&self, feel: &Feel) -> Body {
        self.level.place(feel, Vec3::ZERO, Vec3::NEG_Z, 0)
    }

    pub fn context<'a>(&'a self, feel: &'a Feel, tick: u32) -> StepContext<'a> {
        let status = self.paint.as_ref().map(|paint| Status {
            paint,
            team: Team::First,
            traction: PaintTraction {
                own: Traction::NORMAL,
                enemy: Traction::NORMAL,
            },
            modifiers: Modifiers {
                dive_traction: Some(Traction::NORMAL),
                ..Modifiers::NONE
            },
        });
        StepContext {
            status,
            enemies: &self.enemies,
            ..StepContext::alone(&self.level, feel, tick)
        }
    }
}
