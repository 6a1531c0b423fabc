//! What can be added to a level with one click, and the values that each piece starts with.

use super::kinds::{CONVEYOR_ICON, CRUMBLING_ICON, ICE_ICON, MOVER_ICON, kind_info, shape_icon};
use apsis_params::Color;
use apsis_sim::{Block, BlockShape, ObjectKind, Surface, Waypoint, ZoneKind};
use glam::{Vec3, vec3};
use lucide_icons::Icon;

pub const PLATFORM_SIZE: Vec3 = vec3(4.0, 0.5, 4.0);
/// Metres between a new object and the one before it.
pub const SPACING: f32 = 2.5;

/// A row of buttons over the Level workspace's list, or a part of the viewport's menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PieceGroup {
    Shapes,
    Platforms,
    Gravity,
    Course,
    Fight,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// With its article, as in "Add a checkpoint".
    pub noun: &'static str,
    pub icon: Icon,
    pub group: PieceGroup,
    pub kind: ObjectKind,
    pub variant: Variant,
}

/// How a piece differs from its kind's defaults.
#[derive(Clone, Copy, Debug)]
pub enum Variant {
    Plain,
    Block {
        /// A number is put after it.
        name: &'static str,
        shape: BlockShape,
        set_up: fn(&mut Block),
    },
    Zone(ZoneKind),
    /// A line of coins along the feel's running jump.
    CoinArc,
}

const fn plain(kind: ObjectKind, noun: &'static str, group: PieceGroup) -> Piece {
    Piece {
        noun,
        icon: kind_info(kind).icon,
        group,
        kind,
        variant: Variant::Plain,
    }
}

const fn shape(shape: BlockShape, noun: &'static str, name: &'static str) -> Piece {
    Piece {
        icon: shape_icon(shape),
        variant: Variant::Block {
            name,
            shape,
            set_up: |_| {},
        },
        ..plain(ObjectKind::Block, noun, PieceGroup::Shapes)
    }
}

const fn platform(
    icon: Icon,
    noun: &'static str,
    name: &'static str,
    set_up: fn(&mut Block),
) -> Piece {
    Piece {
        icon,
        variant: Variant::Block {
            name,
            shape: BlockShape::Box,
            set_up,
        },
        ..plain(ObjectKind::Block, noun, PieceGroup::Platforms)
    }
}

const fn zone(kind: ZoneKind, icon: Icon, noun: &'static str) -> Piece {
    Piece {
        icon,
        variant: Variant::Zone(kind),
        ..plain(ObjectKind::GravityZone, noun, PieceGroup::Gravity)
    }
}

pub const PLATFORM: Piece = shape(BlockShape::Box, "a platform", "Platform");

/// In the order of their buttons.
pub const PALETTE: &[Piece] = &[
    PLATFORM,
    shape(BlockShape::Wedge, "a wedge", "Wedge"),
    shape(BlockShape::Stairs, "stairs", "Stairs"),
    shape(BlockShape::Cylinder, "a cylinder", "Cylinder"),
    shape(BlockShape::Sphere, "a sphere", "Sphere"),
    platform(MOVER_ICON, "a moving platform", "Mover", |block| {
        block.surface = Surface::Stripes;
        block.motion.waypoints.push(Waypoint {
            offset: Vec3::NEG_Z * (PLATFORM_SIZE.z + SPACING),
        });
    }),
    platform(
        CRUMBLING_ICON,
        "a crumbling platform",
        "Crumbling",
        |block| {
            block.crumble = 0.8;
            block.color = Color::hex(0xc98f5a);
        },
    ),
    platform(ICE_ICON, "ice", "Ice", |block| {
        block.ice = 1.2;
        block.color = Color::hex(0xa8e4ff);
    }),
    platform(CONVEYOR_ICON, "a conveyor", "Conveyor", |block| {
        block.conveyor = 3.0;
        block.color = Color::hex(0xffae34);
    }),
    zone(ZoneKind::Direction, Icon::ArrowUpDown, "a gravity zone"),
    zone(ZoneKind::Point, Icon::Shrink, "a gravity point"),
    zone(
        ZoneKind::Cylinder,
        Icon::FoldHorizontal,
        "a gravity cylinder",
    ),
    plain(ObjectKind::Spring, "a spring", PieceGroup::Course),
    plain(ObjectKind::Coin, "a coin", PieceGroup::Course),
    Piece {
        icon: Icon::Rainbow,
        variant: Variant::CoinArc,
        ..plain(ObjectKind::Coin, "coins along a jump", PieceGroup::Course)
    },
    plain(ObjectKind::Hazard, "a hazard", PieceGroup::Course),
    plain(ObjectKind::Checkpoint, "a checkpoint", PieceGroup::Course),
    plain(ObjectKind::Goal, "the goal", PieceGroup::Course),
    plain(ObjectKind::Start, "the start", PieceGroup::Course),
    plain(ObjectKind::Sign, "a sign", PieceGroup::Course),
    plain(ObjectKind::Base, "a team base", PieceGroup::Fight),
    plain(ObjectKind::SpawnPoint, "a character", PieceGroup::Fight),
    plain(ObjectKind::Pickup, "a pickup", PieceGroup::Fight),
    plain(ObjectKind::Teleporter, "a teleporter", PieceGroup::Fight),
    plain(ObjectKind::Beacon, "a beacon", PieceGroup::Fight),
    plain(ObjectKind::Landmark, "a landmark", PieceGroup::Fight),
];

/// Whether it leads up toward its own -Z, so that the next platform belongs at its top.
pub fn is_ramp(shape: BlockShape) -> bool {
    matches!(shape, BlockShape::Wedge | BlockShape::Stairs)
}

impl Piece {
    pub fn shape(&self) -> Option<BlockShape> {
        match self.variant {
            Variant::Block { shape, .. } => Some(shape),
            _ => None,
        }
    }

    /// Whether it leads toward its own -Z, as stairs and a conveyor do.
    pub fn has_a_front(&self) -> bool {
        let Variant::Block { shape, set_up, .. } = self.variant else {
            return false;
        };
        let mut block = Block::default();
        set_up(&mut block);
        is_ramp(shape) || block.conveyor != 0.0 || !block.motion.is_still()
    }

    pub fn is_coin_arc(&self) -> bool {
        matches!(self.variant, Variant::CoinArc)
    }

    /// The sides of a piece that fills a box, in metres. Such a piece can also be drawn.
    pub fn size(&self) -> Option<Vec3> {
        Some(match self.variant {
            Variant::Block { shape, .. } => match shape {
                BlockShape::Box => PLATFORM_SIZE,
                BlockShape::Wedge | BlockShape::Stairs => vec3(4.0, 2.0, 5.0),
                BlockShape::Cylinder => vec3(4.0, 1.0, 4.0),
                BlockShape::Sphere => Vec3::splat(4.0),
            },
            Variant::Zone(_) => Vec3::splat(8.0),
            _ if self.kind == ObjectKind::Hazard => vec3(4.0, 0.5, 0.75),
            _ => return None,
        })
    }
}

impl PieceGroup {
    pub fn pieces(self) -> impl Iterator<Item = &'static Piece> {
        PALETTE.iter().filter(move |piece| piece.group == self)
    }
}
