//! How the editor shows each kind of object.

use apsis_sim::ObjectKind;
use lucide_icons::Icon;

/// A row of buttons over the Level workspace's list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AddGroup {
    Course,
    Fight,
}

pub struct KindInfo {
    pub icon: Icon,
    /// The icon of its handles after the first.
    pub part_icon: Icon,
    /// With its article, as in "Add a checkpoint".
    pub noun: &'static str,
    /// `None` if it has no plain button.
    pub group: Option<AddGroup>,
}

pub fn kind_info(kind: ObjectKind) -> KindInfo {
    let course = Some(AddGroup::Course);
    let fight = Some(AddGroup::Fight);
    let info = |icon, noun, group| KindInfo {
        icon,
        part_icon: icon,
        noun,
        group,
    };
    match kind {
        ObjectKind::Start => info(Icon::PersonStanding, "the start", None),
        ObjectKind::Goal => info(Icon::Star, "the goal", course),
        ObjectKind::Checkpoint => info(Icon::Flag, "a checkpoint", course),
        ObjectKind::Spring => KindInfo {
            part_icon: Icon::Target,
            ..info(Icon::ArrowBigUpDash, "a spring", None)
        },
        ObjectKind::Coin => info(Icon::Coins, "a coin", None),
        ObjectKind::Hazard => info(Icon::Flame, "a hazard", None),
        ObjectKind::GravityZone => info(Icon::ArrowUpDown, "a gravity zone", None),
        ObjectKind::Base => info(Icon::House, "a team base", fight),
        ObjectKind::SpawnPoint => info(Icon::Bot, "a character", fight),
        ObjectKind::Pickup => info(Icon::Diamond, "a pickup", fight),
        ObjectKind::Teleporter => KindInfo {
            part_icon: Icon::LogOut,
            ..info(Icon::LogIn, "a teleporter", fight)
        },
        ObjectKind::Planet => info(Icon::Earth, "a planet", None),
        ObjectKind::Model => info(Icon::Shapes, "a model", None),
        ObjectKind::Block => KindInfo {
            part_icon: Icon::MapPin,
            ..info(Icon::Cuboid, "a platform", course)
        },
    }
}

impl AddGroup {
    /// In the order of their buttons, from the left.
    pub fn kinds(self) -> Vec<ObjectKind> {
        let mut kinds = ObjectKind::ALL.to_vec();
        kinds.retain(|&kind| kind_info(kind).group == Some(self));
        // A course's buttons go from what is added most often, a platform, to the goal.
        if self == Self::Course {
            kinds.reverse();
        }
        kinds
    }
}
