//! How the editor shows each kind of object.

use apsis_sim::{Block, BlockShape, ObjectKind};
use lucide_icons::Icon;

pub struct KindInfo {
    pub icon: Icon,
    /// The icon of its handles after the first.
    pub part_icon: Option<Icon>,
    /// As in "3 checkpoints".
    pub plural: &'static str,
}

const fn info(icon: Icon, part_icon: Option<Icon>, plural: &'static str) -> KindInfo {
    KindInfo {
        icon,
        part_icon,
        plural,
    }
}

pub const fn kind_info(kind: ObjectKind) -> KindInfo {
    match kind {
        ObjectKind::Start => info(Icon::PersonStanding, None, "starts"),
        ObjectKind::Goal => info(Icon::Star, None, "goals"),
        ObjectKind::Checkpoint => info(Icon::Flag, None, "checkpoints"),
        ObjectKind::Spring => info(Icon::ArrowBigUpDash, Some(Icon::Target), "springs"),
        ObjectKind::Coin => info(Icon::CircleDollarSign, None, "coins"),
        ObjectKind::Hazard => info(Icon::Flame, None, "hazards"),
        ObjectKind::GravityZone => info(Icon::ArrowUpDown, None, "gravity zones"),
        ObjectKind::Base => info(Icon::House, None, "bases"),
        ObjectKind::SpawnPoint => info(Icon::Bot, None, "characters"),
        ObjectKind::Pickup => info(Icon::Diamond, None, "pickups"),
        ObjectKind::Teleporter => info(Icon::LogIn, Some(Icon::LogOut), "teleporters"),
        ObjectKind::Beacon => info(Icon::RadioTower, None, "beacons"),
        ObjectKind::Landmark => info(Icon::Landmark, None, "landmarks"),
        ObjectKind::Sign => info(Icon::Signpost, None, "signs"),
        ObjectKind::Planet => info(Icon::Earth, None, "planets"),
        ObjectKind::Model => info(Icon::Shapes, None, "models"),
        ObjectKind::Block => info(Icon::Cuboid, Some(Icon::MapPin), "boxes"),
    }
}

pub const MOVER_ICON: Icon = Icon::MoveHorizontal;
pub const CRUMBLING_ICON: Icon = Icon::Grid2x2X;
pub const ICE_ICON: Icon = Icon::Snowflake;
pub const CONVEYOR_ICON: Icon = Icon::ChevronsRight;

pub const fn shape_icon(shape: BlockShape) -> Icon {
    match shape {
        BlockShape::Box => Icon::Cuboid,
        BlockShape::Wedge => Icon::TriangleRight,
        BlockShape::Stairs => Icon::ChartNoAxesColumnIncreasing,
        BlockShape::Cylinder => Icon::Cylinder,
        BlockShape::Sphere => Icon::Circle,
    }
}

/// By what it does, or else by its shape.
pub fn block_icon(block: &Block) -> Icon {
    if block.crumble > 0.0 {
        CRUMBLING_ICON
    } else if block.conveyor != 0.0 {
        CONVEYOR_ICON
    } else if block.ice > 0.0 {
        ICE_ICON
    } else if !block.motion.is_still() {
        MOVER_ICON
    } else {
        shape_icon(block.shape)
    }
}
