//! A rig that steers one body through a level built by the test.

use crate::*;
use apsis_planet::{Planet, Shape};
use glam::{Vec2, Vec3, vec3};
use std::sync::Arc;

macro_rules! assert_near {
    ($left:expr, $right:expr, $tolerance:expr) => {{
        let (left, right): (f32, f32) = ($left, $right);
        assert!(
            (left - right).abs() <= $tolerance,
            "{} is {left}, not {right}",
            stringify!($left)
        );
    }};
}
pub(crate) use assert_near;

pub const FORWARD: Vec2 = Vec2::Y;

/// A sphere of radius 0.5 with one pulse of 8 m/s under gravity 20, and a 0.1 s buffer.
pub fn plain_feel() -> Feel {
    let mut feel = Feel {
        body: Capsule {
            radius: 0.5,
            height: 1.0,
        },
        ..Feel::default()
    };
    feel.assist.jump_buffer = 0.1;
    feel
}

pub fn block(center: Vec3, size: Vec3) -> Block {
    Block {
        center,
        size,
        ..Block::default()
    }
}

/// Every shape but the box.
pub const SHAPES: [BlockShape; 4] = [
    BlockShape::Wedge,
    BlockShape::Stairs,
    BlockShape::Cylinder,
    BlockShape::Sphere,
];

pub fn shaped(shape: BlockShape, center: Vec3, size: Vec3) -> Block {
    Block {
        shape,
        ..block(center, size)
    }
}

pub fn floor() -> Block {
    block(vec3(0.0, -0.5, 0.0), vec3(400.0, 1.0, 400.0))
}

pub fn boxes(blocks: impl IntoIterator<Item = Block>) -> Layout {
    Layout {
        blocks: blocks.into_iter().collect(),
        ..Layout::default()
    }
}

pub fn smooth_planet(center: Vec3, radius: f32, resolution: u32) -> PlacedPlanet {
    PlacedPlanet {
        center,
        planet: Planet {
            shape: Shape {
                radius,
                resolution,
                ..Shape::default()
            },
            ..Planet::default()
        },
        ..PlacedPlanet::default()
    }
}

pub fn press_jump() -> Intent {
    Intent::default().holding(Button::Jump, true)
}

pub fn rules(layout: Layout, feel: Feel) -> Arc<Rules> {
    Arc::new(Rules {
        feel,
        layout: Arc::new(layout),
        ..Rules::default()
    })
}

pub struct Rig {
    pub level: Level,
    pub feel: Feel,
    pub body: Body,
    pub tick: u32,
}

pub struct Flight {
    pub height: f32,
    pub ticks: u32,
}

impl Rig {
    pub fn new(layout: Layout, feel: Feel, feet: Vec3) -> Self {
        let level = Level::of(layout);
        let body = level.place(&feel, feet, Vec3::NEG_Z, 0);
        Self {
            level,
            feel,
            body,
            tick: 0,
        }
    }

    /// At the origin of a floor with these boxes on it.
    pub fn on_floor_with(blocks: impl IntoIterator<Item = Block>) -> Self {
        Self::new(
            boxes([floor()].into_iter().chain(blocks)),
            plain_feel(),
            Vec3::ZERO,
        )
    }

    pub fn flat() -> Self {
        Self::on_floor_with([])
    }

    pub fn tuned(mut self, tune: impl FnOnce(&mut Feel)) -> Self {
        tune(&mut self.feel);
        self
    }

    pub fn step(&mut self, intent: Intent) -> MoveResult {
        let moved = move_body(&self.level, &self.feel, &mut self.body, intent, self.tick);
        self.tick += 1;
        moved
    }

    /// Moves for some ticks, and fails if it ever leaves the ground.
    #[track_caller]
    pub fn walk(&mut self, movement: Vec2, ticks: u32) {
        for _ in 0..ticks {
            let moved = self.step(Intent::moving(movement));
            assert!(
                self.body.is_grounded(),
                "tick {} at {}: {:?}",
                self.tick,
                self.body.feet,
                moved.ground_status
            );
        }
    }

    #[track_caller]
    pub fn land(&mut self) {
        for _ in 0..2000 {
            if self.step(Intent::default()).landed.is_some() {
                return;
            }
        }
        panic!("never landed");
    }

    /// A held jump, to its landing.
    pub fn jump(&mut self, movement: Vec2) -> Flight {
        let start = self.body.feet;
        let up = self.body.up;
        let mut flight = Flight {
            height: 0.0,
            ticks: 0,
        };
        while flight.ticks == 0 || !self.body.is_grounded() {
            self.step(Intent::moving(movement).holding(Button::Jump, flight.ticks == 0));
            flight.height = flight.height.max((self.body.feet - start).dot(up));
            flight.ticks += 1;
            assert!(flight.ticks < 5000, "never landed");
        }
        flight
    }
}

/// The whole game, with the player at `start`.
pub fn game(mut layout: Layout, feel: Feel, start: Vec3) -> Timeline {
    layout.player.start = start;
    Timeline::new(rules(layout, feel))
}

pub fn body(game: &Timeline) -> Body {
    game.now().world.player().pawn.body
}

pub fn run(game: &mut Timeline, movement: Vec2, ticks: u32) {
    for _ in 0..ticks {
        game.step(Intent::moving(movement));
    }
}

pub fn extent(center: Vec3, size: Vec3) -> Extent {
    Extent {
        center,
        size,
        rotation: Vec3::ZERO,
    }
}
