//! The places that solid scenery keeps out of: wherever something spawns or has to be touched.

use crate::collision::{BroadPhase, SceneryPiece};
use crate::layout::Layout;
use crate::objects::{Spring, Teleporter};
use glam::Vec3;
use parry3d::bounding_volume::Aabb;

/// Metres round a place, which leave room for a body to stand there and to walk round it.
const PLACE_RADIUS: f32 = 1.5;
/// A team comes back to its base in a row.
const BASE_RADIUS: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Clearing {
    pub center: Vec3,
    pub radius: f32,
}

impl Clearing {
    pub fn bounds(&self) -> Aabb {
        Aabb::from_half_extents(self.center, Vec3::splat(self.radius))
    }
}

pub(crate) struct Clearings {
    pub all: Vec<Clearing>,
    tree: BroadPhase,
}

impl Clearings {
    pub fn of(layout: &Layout) -> Self {
        let mut all = Vec::new();
        let mut clear = |center: Vec3, radius: f32| all.push(Clearing { center, radius });
        let places = std::iter::once(layout.player.start)
            .chain(
                layout
                    .checkpoints
                    .iter()
                    .map(|checkpoint| checkpoint.position),
            )
            .chain(layout.spawn_points.iter().map(|point| point.position))
            .chain(layout.beacons.iter().map(|beacon| beacon.position))
            .chain(layout.coins.iter().map(|coin| coin.position))
            .chain(layout.pickups.iter().map(|pickup| pickup.position))
            .chain(layout.springs.iter().map(|spring| spring.target));
        for place in places {
            clear(place, PLACE_RADIUS);
        }
        for teleporter in &layout.teleporters {
            clear(teleporter.position, Teleporter::RADIUS + PLACE_RADIUS);
            clear(teleporter.to, PLACE_RADIUS);
        }
        for spring in &layout.springs {
            let width = Spring::VENT_RADIUS * f32::from(spring.is_vent());
            clear(spring.position, width + PLACE_RADIUS);
        }
        for landmark in &layout.landmarks {
            clear(landmark.position, landmark.footprint() + PLACE_RADIUS);
        }
        for base in &layout.bases {
            clear(base.position, BASE_RADIUS);
        }
        if let Some(goal) = &layout.goal {
            clear(goal.center, goal.radius + PLACE_RADIUS);
        }
        let bounds: Vec<_> = all.iter().map(Clearing::bounds).collect();
        Self {
            tree: BroadPhase::new(&bounds),
            all,
        }
    }

    /// Whether any of them reaches a piece, which lies within `bounds`.
    pub fn reach(&self, piece: &SceneryPiece<'_>, bounds: Aabb) -> bool {
        self.tree.overlapping(bounds).any(|index| {
            let Clearing { center, radius } = self.all[index];
            piece.is_near(center, radius)
        })
    }
}
