//! A level made ready for one feel to be searched in, and the places that a search can make for.

use crate::anchored_point::{Anchor, AnchoredPoint};
use crate::box_tree::box_around;
use crate::cancel::CancelCheck;
use crate::input_sequence::{GOAL, InputSequence, RunState, Runner};
use crate::mesh::{EarlierMesh, NavMesh};
use crate::repertoire::Repertoire;
use apsis_level::{Level, ObjectKind, TriggerRef, TriggerVolume};
use apsis_movement::{Feel, Solid};
use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use std::sync::Arc;

/// Metres in from its edges at which a landing is aimed, on a floor that is large enough, and on smaller ones.
const LANDING_INSETS: [f32; 3] = [1.0, 0.5, 0.2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// By its index in the mesh.
    Region(usize),
    /// The goal, a coin, a checkpoint, a spring or a teleporter.
    Trigger(TriggerRef),
    /// By its index in the layout.
    GravityZone(usize),
}

impl Place {
    pub const GOAL: Self = Self::Trigger(GOAL);

    pub fn region(self) -> Option<usize> {
        match self {
            Self::Region(region) => Some(region),
            _ => None,
        }
    }

    /// False for the goal, a coin and a checkpoint, which are only touched.
    pub(crate) fn leads_on(self) -> bool {
        self.region().is_some() || self.is_portal()
    }

    /// Whether entering it takes a body somewhere else.
    pub fn is_portal(self) -> bool {
        match self {
            Self::Region(_) => false,
            Self::Trigger(trigger) => {
                matches!(trigger.kind, ObjectKind::Spring | ObjectKind::Teleporter)
            }
            Self::GravityZone(_) => true,
        }
    }
}

/// Metres by which the feet may miss a place's nearest point, and the body still get there.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance {
    pub across: f32,
    pub below: f32,
}

pub struct Navigator {
    pub level: Level,
    pub feel: Feel,
    pub mesh: Arc<NavMesh>,
    pub repertoire: Arc<Repertoire>,
    /// Some solid or trigger moves.
    has_motion: bool,
    /// The most seconds that ice takes to stop on.
    pub(crate) longest_slide: f32,
}

impl Navigator {
    /// It keeps what it can of `earlier`, which is for the level before an edit, or for another feel.
    pub fn new(
        level: &Level,
        feel: &Feel,
        earlier: Option<&Self>,
        is_cancelled: CancelCheck,
    ) -> Self {
        let changed = earlier.and_then(|earlier| level.changed_bounds(&earlier.level));
        let mesh = match (earlier, &changed) {
            (Some(earlier), Some(changed)) if changed.is_empty() && earlier.mesh.suits(feel) => {
                earlier.mesh.clone()
            }
            (Some(earlier), Some(changed)) => Arc::new(NavMesh::new(
                level,
                feel,
                Some(EarlierMesh {
                    mesh: &earlier.mesh,
                    changed,
                }),
                is_cancelled,
            )),
            _ => Arc::new(NavMesh::new(level, feel, None, is_cancelled)),
        };
        Self::of_parts(level, feel, mesh, earlier)
    }

    /// It knows only the floors that meet a box, and so takes no longer in a larger level.
    pub fn within(
        level: &Level,
        feel: &Feel,
        bounds: Aabb,
        earlier: &Self,
        is_cancelled: CancelCheck,
    ) -> Self {
        let mesh = NavMesh::within(level, feel, bounds, is_cancelled);
        Self::of_parts(level, feel, Arc::new(mesh), Some(earlier))
    }

    /// Over a mesh that was built for the same level and feel.
    pub fn on_mesh(level: &Level, feel: &Feel, mesh: NavMesh) -> Self {
        Self::of_parts(level, feel, Arc::new(mesh), None)
    }

    fn of_parts(level: &Level, feel: &Feel, mesh: Arc<NavMesh>, earlier: Option<&Self>) -> Self {
        let repertoire = match earlier {
            Some(earlier) if earlier.feel.plays_like(feel) => earlier.repertoire.clone(),
            _ => Arc::new(Repertoire::new(feel)),
        };
        let blocks = &level.layout().blocks;
        Self {
            level: level.clone(),
            feel: feel.clone(),
            mesh,
            repertoire,
            has_motion: blocks.iter().any(|block| !block.motion.is_still()),
            longest_slide: blocks.iter().map(|block| block.ice).fold(0.0, f32::max),
        }
    }

    /// The same, in a level whose goal or some solids have been moved for a trial.
    pub fn with_level(&self, level: Level) -> Self {
        Self {
            level,
            feel: self.feel.clone(),
            mesh: self.mesh.clone(),
            repertoire: self.repertoire.clone(),
            ..*self
        }
    }

    pub fn pilot<'a>(&'a self, is_cancelled: CancelCheck<'a>) -> Pilot<'a> {
        Pilot {
            navigator: self,
            runner: Runner::new(&self.level, &self.feel, is_cancelled),
        }
    }

    /// The player as the game begins.
    pub fn start(&self) -> RunState {
        RunState::at_start(&self.level, &self.feel)
    }

    /// What lists and reports call a place. A region goes by its first solid that is not scenery, or by its planet.
    pub fn name_of(&self, place: Place) -> String {
        let layout = self.level.layout();
        let (kind, index) = match place {
            Place::Region(region) => {
                let region = &self.mesh.regions[region];
                let named = region
                    .solids
                    .iter()
                    .find(|solid| !self.level.is_scenery(**solid))
                    .unwrap_or(&region.solids[0]);
                ObjectKind::of_solid(region.planet().map_or(*named, Solid::Planet))
            }
            Place::Trigger(trigger) => (trigger.kind, trigger.index),
            Place::GravityZone(index) => (ObjectKind::GravityZone, index),
        };
        layout
            .objects(kind)
            .object(index)
            .map(|object| object.name(index + 1, 0))
            .unwrap_or_default()
    }

    pub(crate) fn anchor_of(&self, place: Place) -> Anchor {
        match place {
            Place::Region(region) => self.mesh.regions[region].anchor,
            Place::Trigger(trigger) => Anchor::of_trigger(&self.level, trigger),
            Place::GravityZone(_) => Anchor::World,
        }
    }

    pub fn is_scenery(&self, region: usize) -> bool {
        self.mesh.regions[region]
            .solids
            .iter()
            .all(|solid| self.level.is_scenery(*solid))
    }

    pub fn is_moving(&self, place: Place) -> bool {
        self.anchor_of(place) != Anchor::World
    }

    /// It holds a place wherever that moves.
    pub fn bounds_of(&self, place: Place) -> Aabb {
        const MOTION_SAMPLES: u32 = 16;
        match place {
            Place::Region(region) => self.mesh.regions[region].bounds,
            Place::Trigger(_) => {
                let period = self.anchor_of(place).period_ticks(&self.level);
                let samples = if period > 0 { MOTION_SAMPLES } else { 1 };
                Aabb::from_points(
                    (0..samples).map(|sample| {
                        self.nearest_point(place, Vec3::ZERO, period / samples * sample)
                    }),
                )
            }
            Place::GravityZone(index) => {
                let cuboid = self.level.layout().gravity_zones[index].extent.cuboid();
                Aabb::from_half_extents(cuboid.center, cuboid.aabb_half_extents())
            }
        }
    }

    /// Of a region, the floor that is nearest to a point. Of anything else, where the feet should be to enter it.
    pub fn nearest_point(&self, place: Place, point: Vec3, tick: u32) -> Vec3 {
        let level = &self.level;
        let half_height = self.feel.body.full_height() / 2.0;
        match place {
            Place::Region(region) => {
                let anchor = self.mesh.regions[region].anchor;
                let nearest =
                    self.mesh
                        .nearest_point_in(level, region, anchor.carry(level, point, tick, 0));
                anchor.carry(level, nearest, 0, tick)
            }
            Place::Trigger(trigger) => match level.triggers().volume_at(trigger, f64::from(tick)) {
                Some(TriggerVolume::Touch { center, .. })
                    if !matches!(trigger.kind, ObjectKind::Spring | ObjectKind::Checkpoint) =>
                {
                    center - level.up(center) * half_height
                }
                Some(volume) => volume.center(),
                None => point,
            },
            Place::GravityZone(index) => {
                let zone = &level.layout().gravity_zones[index];
                let cuboid = zone.extent.cuboid();
                let up = level.up(point);
                let on_surface = cuboid.nearest_point(point + up * half_height);
                // A round zone leaves the corners of its box empty.
                let inward =
                    (0..=8).map(|eighths| on_surface.lerp(cuboid.center, eighths as f32 / 8.0));
                let inside = inward
                    .into_iter()
                    .find(|point| level.gravity_at(*point).direction == zone.direction());
                inside
                    .unwrap_or(on_surface)
                    .move_towards(cuboid.center, self.feel.body.radius)
                    - up * half_height
            }
        }
    }

    /// Of a sphere round a trigger. It is 0 for any other place.
    pub fn radius_of(&self, place: Place) -> f32 {
        match place {
            Place::Trigger(trigger) => self
                .level
                .triggers()
                .get(trigger)
                .map_or(0.0, |trigger| trigger.volume.bounding_radius()),
            _ => 0.0,
        }
    }

    pub(crate) fn tolerance_of(&self, place: Place) -> Tolerance {
        let capsule = self.feel.body;
        let below = match place {
            Place::Region(_) => capsule.radius + self.feel.run.step_up,
            _ => self.radius_of(place) + capsule.full_height(),
        };
        Tolerance {
            across: capsule.radius + self.radius_of(place),
            below,
        }
    }

    /// The nearest point of a region at which a body fits, at a tick.
    pub(crate) fn standing_point(&self, region: usize, point: Vec3, tick: u32) -> Vec3 {
        let anchor = self.mesh.regions[region].anchor;
        let at_start = self.mesh.standing_point_in(
            &self.level,
            region,
            anchor.carry(&self.level, point, tick, 0),
        );
        anchor.carry(&self.level, at_start, 0, tick)
    }

    /// The point of a region that is safely in from `rim`, for a body that comes along `direction` at a tick.
    pub(crate) fn inner_point(
        &self,
        region: usize,
        rim: Vec3,
        direction: Vec3,
        tick: u32,
    ) -> AnchoredPoint {
        let level = &self.level;
        let anchor = self.mesh.regions[region].anchor;
        let mut point = anchor.carry(level, rim, tick, 0);
        let node = self.mesh.node(self.mesh.nearest_node_in(region, point));
        let ahead = anchor.carry(level, rim + direction, tick, 0) - point;
        let forward = ahead
            .reject_from_normalized(node.normal())
            .normalize_or(node.normal().any_orthonormal_vector());
        for axis in [forward, forward.cross(node.normal())] {
            let has_floor = |metres: f32| self.mesh.has_floor_at(region, point + axis * metres);
            for inset in LANDING_INSETS {
                let shift = match [has_floor(-inset), has_floor(inset)] {
                    [true, true] => 0.0,
                    [false, true] if has_floor(2.0 * inset) => inset,
                    [true, false] if has_floor(-2.0 * inset) => -inset,
                    _ => continue,
                };
                point += axis * shift;
                break;
            }
        }
        AnchoredPoint {
            anchor,
            at_start: self.mesh.standing_point_in(level, region, point),
        }
    }

    /// The region whose floor is nearest to a point at tick 0, among those within `distance` metres.
    pub fn region_near(&self, point: Vec3, distance: f32) -> Option<usize> {
        let regions = self
            .mesh
            .regions_in(&box_around(point, distance))
            .into_iter();
        let distances = regions.map(|region| {
            (
                region,
                self.nearest_point(Place::Region(region), point, 0)
                    .distance(point),
            )
        });
        let (nearest, _) = distances
            .filter(|(_, to_floor)| *to_floor <= distance)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(nearest)
    }
}

/// Searches a navigator's level for inputs, on one thread.
pub struct Pilot<'a> {
    pub navigator: &'a Navigator,
    pub runner: Runner<'a>,
}

impl<'a> Pilot<'a> {
    pub(crate) fn level(&self) -> &'a Level {
        &self.navigator.level
    }

    pub(crate) fn feel(&self) -> &'a Feel {
        &self.navigator.feel
    }

    pub(crate) fn mesh(&self) -> &'a NavMesh {
        &self.navigator.mesh
    }

    pub(crate) fn repertoire(&self) -> &'a Repertoire {
        &self.navigator.repertoire
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        (self.runner.is_cancelled)()
    }

    /// Whether the moment may matter even to a way over floors that stand still.
    pub(crate) fn has_moving_obstacles(&self) -> bool {
        self.navigator.has_motion
    }

    pub(crate) fn region_under(&self, inputs: &InputSequence) -> Option<usize> {
        self.mesh()
            .region_under(self.level(), inputs.body(), inputs.end.tick)
    }

    /// The gravity zone that they end in.
    pub(crate) fn zone_around(&self, inputs: &InputSequence) -> Option<Place> {
        self.level()
            .zone_index(inputs.body().gravity)
            .map(Place::GravityZone)
    }

    pub(crate) fn has_arrived(&self, inputs: &InputSequence, place: Place) -> bool {
        let body = inputs.body();
        match place {
            Place::Region(region) => {
                let solids = &self.mesh().regions[region].solids;
                let is_on_a_solid = body
                    .ground
                    .is_some_and(|ground| solids.binary_search(&ground.solid).is_ok());
                is_on_a_solid
                    && inputs.interruption.is_none()
                    && self.region_under(inputs) == Some(region)
            }
            Place::Trigger(trigger) => inputs.has_touched(trigger),
            Place::GravityZone(_) => self.zone_around(inputs) == Some(place),
        }
    }
}
