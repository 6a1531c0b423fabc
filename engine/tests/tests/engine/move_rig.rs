//! One player among boxes, which can be built as boxes, as a mesh, on a planet or on the move.

use crate::builtin;
use apsis_params::{Value, find, leaves};
use apsis_planet::{Planet, Shape};
use apsis_sim::*;
use glam::{EulerRot, Quat, Vec2, Vec3, vec3};
use std::sync::Arc;

pub const FORWARD: Intent = Intent::moving(Vec2::Y);
pub const BACK: Intent = Intent::moving(Vec2::NEG_Y);
pub const STILL: Intent = Intent::moving(Vec2::ZERO);

const PLANET_RADIUS: f32 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Boxes,
    Mesh,
    /// On its equator, where up is +X.
    Planet,
    /// Everything drifts sideways and up at about 3 m/s.
    Moving,
    /// Twenty kilometres from the origin.
    FarAway,
}

pub const SITES: [Site; 5] = [
    Site::Boxes,
    Site::Mesh,
    Site::Planet,
    Site::Moving,
    Site::FarAway,
];

pub struct Tester {
    pub level: Level,
    pub feel: Feel,
    pub body: Body,
    pub tick: u32,
    pub moved: MoveResult,
    site: Site,
}

pub fn block(center: Vec3, size: Vec3) -> Block {
    Block {
        center,
        size,
        ..Block::default()
    }
}

/// Its face is 3 m ahead of the start.
pub fn wall(height: f32) -> Block {
    block(vec3(0.0, height / 2.0, -8.0), vec3(20.0, height, 10.0))
}

/// The explorer with every other switch turned on too, but for the one that replaces its air control.
pub fn every_move() -> Feel {
    let mut feel: Feel = builtin::part("explorer").unwrap();
    for leaf in leaves(&feel.clone()) {
        if leaf.key.ends_with(".enabled") {
            find(&mut feel, &leaf.key)
                .unwrap()
                .slot
                .set(Value::Switch(true));
        }
    }
    feel.air_strafe.enabled = false;
    feel
}

/// The surfaces of some boxes, as one model.
pub fn as_mesh(blocks: &[Block]) -> (Model, CollisionMeshes) {
    const FACES: [[u32; 4]; 6] = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for block in blocks {
        let first = vertices.len() as u32;
        for corner in 0..8 {
            let side = vec3(
                (corner & 1) as f32,
                (corner >> 1 & 1) as f32,
                (corner >> 2) as f32,
            ) - 0.5;
            vertices.push(block.rest_pose().to_world(side * block.size));
        }
        for face in FACES {
            let [a, b, c, d] = face.map(|index| first + index);
            triangles.extend([[a, b, c], [a, c, d]]);
        }
    }
    let mut model = Model {
        collision: Collision::Triangles,
        climbable: blocks.iter().any(|block| block.climbable),
        ..Model::default()
    };
    model.file.path = "mesh".to_owned();
    let mesh = Arc::new(CollisionMesh::new(vertices, triangles).unwrap());
    (model, [("mesh".to_owned(), mesh)].into())
}

impl Site {
    fn rotation(self) -> Quat {
        if self == Self::Planet {
            Quat::from_rotation_z(-90.0_f32.to_radians())
        } else {
            Quat::IDENTITY
        }
    }

    fn origin(self) -> Vec3 {
        match self {
            Self::Planet => Vec3::X * (PLANET_RADIUS + 2.0),
            Self::FarAway => vec3(20_000.0, 0.0, -9_000.0),
            _ => Vec3::ZERO,
        }
    }

    fn level(self, mut blocks: Vec<Block>) -> Level {
        let mut layout = Layout::default();
        let mut meshes = CollisionMeshes::default();
        for block in &mut blocks {
            let (z, y, x) = (self.rotation() * block.rest_pose().rotation).to_euler(EulerRot::ZYX);
            if self == Self::Moving {
                let offset = block.rest_pose().rotation.inverse() * vec3(3000.0, 1000.0, 1500.0);
                block.motion.waypoints.push(Waypoint { offset });
                block.motion.head_start = 875.0;
            }
            block.center = self.origin() + self.rotation() * block.center;
            block.rotation = vec3(x, y, z).map(f32::to_degrees);
        }
        if self == Self::Mesh {
            let model;
            (model, meshes) = as_mesh(&blocks);
            layout.models.push(model);
        } else {
            layout.blocks = blocks.into_iter().collect();
        }
        if self == Self::Planet {
            let shape = Shape {
                radius: PLANET_RADIUS,
                resolution: 33,
                ..Shape::default()
            };
            layout.planets.push(PlacedPlanet {
                planet: Planet {
                    shape,
                    ..Planet::default()
                },
                ..PlacedPlanet::default()
            });
        }
        Level::new(Arc::new(layout), Arc::new(meshes), None)
    }
}

impl Tester {
    /// At the middle of a floor with these boxes on it.
    pub fn at(site: Site, feel: Feel, blocks: impl IntoIterator<Item = Block>) -> Self {
        let width = if site == Site::Boxes { 900.0 } else { 80.0 };
        let floor = block(Vec3::NEG_Y * 0.5, vec3(width, 1.0, width));
        let level = site.level([floor].into_iter().chain(blocks).collect());
        let body = level.place(&feel, Vec3::ZERO, Vec3::NEG_Z, 0);
        let mut player = Self {
            level,
            feel,
            body,
            tick: 0,
            moved: MoveResult::default(),
            site,
        };
        player.put(Vec3::ZERO);
        player
    }

    pub fn among(feel: &str, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self::at(Site::Boxes, builtin::part(feel).unwrap(), blocks)
    }

    pub fn new(feel: &str) -> Self {
        Self::among(feel, [])
    }

    /// Where the floor's middle is now.
    fn origin(&self) -> Vec3 {
        match self.level.cuboid(Solid::Block(0), self.tick.into()) {
            Some(floor) if self.site == Site::Moving => floor.center + Vec3::Y * 0.5,
            _ => self.site.origin(),
        }
    }

    pub fn put(&mut self, feet: Vec3) {
        let feet = self.origin() + self.site.rotation() * feet;
        self.body = self.level.place(&self.feel, feet, Vec3::NEG_Z, self.tick);
    }

    /// As the boxes were given.
    pub fn feet(&self) -> Vec3 {
        self.site.rotation().inverse() * (self.body.feet - self.origin())
    }

    pub fn speed(&self) -> f32 {
        self.body.ground_velocity.length()
    }

    pub fn is(&self, kind: MoveKind) -> bool {
        self.body.is_performing(kind)
    }

    pub fn refusal(&self, kind: MoveKind) -> Option<&'static str> {
        let mut refusals = self.moved.refusals.iter().flatten();
        Some(refusals.find(|refusal| refusal.kind == kind)?.reason)
    }

    /// Any press is on the first tick only.
    pub fn hold(&mut self, mut intent: Intent, ticks: u32) {
        for _ in 0..ticks {
            self.moved =
                step_alone(&self.level, &self.feel, &mut self.body, intent, self.tick).moved;
            self.tick += 1;
            intent = intent.sustained();
        }
    }

    /// Returns the seconds that it took.
    #[track_caller]
    pub fn hold_until(&mut self, mut intent: Intent, is_done: impl Fn(&Self) -> bool) -> f32 {
        for elapsed in 1..1000 {
            self.hold(intent, 1);
            intent = intent.sustained();
            if is_done(self) {
                return seconds(elapsed);
            }
        }
        panic!("it never happened: {:?}, at {}", self.site, self.feet());
    }

    pub fn running(mut self) -> Self {
        self.hold(FORWARD, 100);
        self
    }
}

#[track_caller]
pub fn assert_within(value: f32, wanted: f32, share: f32) {
    assert!(
        (value - wanted).abs() <= share * wanted.abs(),
        "{value} is not {wanted}"
    );
}
