//! Places to put a new object: on a box, beside one, or next in a row.

use super::object_ref::ObjectRef;
use super::palette::{PLATFORM, PLATFORM_SIZE, Piece, SPACING, is_ramp};
use super::placement::Placement;
use apsis_sim::{Block, HandleBounds, Layout, Level, ObjectKind, RayHit, Solid};
use glam::{Quat, Vec3};

/// Metres between the objects that are added on one box, if it is large enough.
const SPOT_SPACING: f32 = 2.0;
/// Metres short of a box's edge at which a jump off it starts.
const TAKE_OFF_SETBACK: f32 = 0.5;
/// Two objects that are nearer than this many metres give no direction.
const MIN_STEP: f32 = 0.01;
/// Neighbours in the list make a row if neither is over this many times as wide or as deep as the
/// other, and the gap between them is under this many metres.
const MAX_ROW_SIZE_RATIO: f32 = 2.0;
const MAX_ROW_GAP: f32 = 15.0;

/// A place to put something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    pub point: Vec3,
    pub heading: Vec3,
    /// The point is on something that can be stood on.
    pub on_floor: bool,
    /// What the point is on.
    pub solid: Option<Solid>,
    /// Which way is up, where it is a floor only by a gravity zone, as a ceiling may be.
    pub zone_up: Option<Vec3>,
}

impl Site {
    pub fn in_the_air(point: Vec3, heading: Vec3) -> Self {
        Self {
            point,
            heading,
            on_floor: false,
            solid: None,
            zone_up: None,
        }
    }

    /// Where a ray has met a solid. It is a floor if the cosine of its slope is over `min_cosine`.
    pub fn on_surface(hit: RayHit, heading: Vec3, level: &Level, min_cosine: f32) -> Self {
        let world_up = level.world_up(hit.point);
        let up = level.up(hit.point);
        let zone_up = (up != world_up && hit.normal.dot(up) > min_cosine).then_some(up);
        Self {
            point: hit.point,
            heading,
            on_floor: zone_up.is_some() || hit.normal.dot(world_up) > min_cosine,
            solid: Some(hit.solid),
            zone_up,
        }
    }

    /// The index of the box that it is on top of.
    pub fn carrier(self) -> Option<usize> {
        match self.solid {
            Some(Solid::Block(index)) if self.on_floor => Some(index),
            _ => None,
        }
    }

    /// The same spot of its box when that is at rest, given that it was found at `time`, in ticks.
    pub fn at_rest(self, level: &Level, time: f64) -> Self {
        let Some(index) = self
            .carrier()
            .filter(|index| level.is_moving(Solid::Block(*index)))
        else {
            return self;
        };
        let Some(pose) = level.cuboid(Solid::Block(index), time) else {
            return self;
        };
        let point = level.layout().blocks[index]
            .rest_pose()
            .to_world(pose.to_local(self.point));
        Self { point, ..self }
    }
}

/// The step from one point to another, tipped as gravity tips between them, so that taking it again
/// goes on round a planet. `None` if they are in one place.
pub fn repeated_step(from: Vec3, to: Vec3, level: &Level) -> Option<Vec3> {
    let tip = Quat::from_rotation_arc(level.world_up(from), level.world_up(to));
    (from.distance(to) >= MIN_STEP).then(|| tip * (to - from))
}

/// Whichever of an object's four sides lies most along `view`.
pub fn side_toward(placement: Placement, level: &Level, view: Vec3) -> Vec3 {
    let frame = placement.frame(level.world_up(placement.position));
    let mut best = frame * Vec3::X;
    for side in [Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        if (frame * side).dot(view) >= best.dot(view) {
            best = frame * side;
        }
    }
    best
}

/// The first of a few spots round the middle of a box's top that neither the start nor an attachment is at.
fn free_spot(block: &Block, top: Site, layout: &Layout, level: &Level) -> Vec3 {
    let mut taken = vec![layout.player.start];
    for attachment in layout
        .attachments()
        .iter()
        .filter(|attachment| attachment.carrier == block.name)
    {
        taken.extend(
            layout
                .objects(attachment.kind)
                .object(attachment.index)
                .map(|object| object.handle(0).position),
        );
    }
    let up = level.world_up(top.point);
    let right = top.heading.cross(up);
    let step = SPOT_SPACING.min(block.size.x.min(block.size.z) / 3.0);
    let is_free = |spot: &Vec3| {
        taken
            .iter()
            .all(|other| (*other - *spot).reject_from(up).length() > step / 2.0)
    };
    let spots =
        [Vec3::ZERO, top.heading, -top.heading, right, -right].map(|way| top.point + way * step);
    spots.into_iter().find(is_free).unwrap_or(top.point)
}

fn are_near(first: &Block, second: &Block) -> bool {
    let reach = (first.size.length() + second.size.length()) / 2.0 + MAX_ROW_GAP;
    first.scenery == second.scenery && first.center.distance(second.center) < reach
}

fn are_of_a_size(first: &Block, second: &Block) -> bool {
    let ratio = (first.size / second.size).max(second.size / first.size);
    ratio.x.max(ratio.z) <= MAX_ROW_SIZE_RATIO
}

impl ObjectRef {
    /// What comes before it in a row, as far as the level shows: the stop before a waypoint, or the
    /// box that is listed before a box, if that is like it and near it.
    pub fn predecessor(self, layout: &Layout) -> Option<Self> {
        if self.waypoint().is_some() {
            return Some(self.with_handle(self.handle - 1));
        }
        let index = self.index_as(layout, ObjectKind::Block)?;
        let previous = index.checked_sub(1)?;
        let [first, second] = [previous, index].map(|index| &layout.blocks[index]);
        if are_of_a_size(first, second) && are_near(first, second) {
            Self::at(layout, ObjectKind::Block, previous)
        } else {
            None
        }
    }

    /// Metres from a box's or a model's middle to its side, along a direction. Anything else counts
    /// as a point.
    pub(super) fn half_extent_along(self, layout: &Layout, level: &Level, direction: Vec3) -> f32 {
        if matches!(self.kind, ObjectKind::Block | ObjectKind::Model)
            && let Some(object) = self.get(layout)
            && let HandleBounds::Box(bounds) = object.bounds(self.handle, level.meshes())
        {
            (bounds.rotation.conjugate() * direction)
                .abs()
                .dot(bounds.half_extents)
        } else {
            0.0
        }
    }

    /// The middle of a box's top, or for a waypoint, of the box's top when it is there.
    pub fn site_on_top(self, layout: &Layout, level: &Level, view: Vec3) -> Option<Site> {
        if self.kind != ObjectKind::Block {
            return None;
        }
        let placement = self.placement(layout, level)?;
        let up = level.world_up(placement.position);
        Some(Site {
            point: placement.position + up * self.half_extent_along(layout, level, up),
            heading: side_toward(placement, level, view),
            on_floor: true,
            solid: Some(Solid::Block(self.index(layout)?)),
            zone_up: None,
        })
    }

    /// A free spot near the middle of a box's top, or the middle of a ramp's slope, facing the way that
    /// its row goes on. For a waypoint, that of its box.
    pub fn site_facing_on(
        self,
        previous: Option<Self>,
        layout: &Layout,
        level: &Level,
        view: Vec3,
    ) -> Option<Site> {
        let mut site = self.with_handle(0).site_on_top(layout, level, view)?;
        site.heading = self
            .site_beyond(previous, &PLATFORM, layout, level, view)?
            .heading;
        let block = self.block(layout)?;
        if is_ramp(block.shape) {
            let down = -level.world_up(site.point);
            site.point += down
                * block
                    .distance_at_rest(site.point, down, f32::MAX)
                    .unwrap_or(0.0);
        } else {
            site.point = free_spot(block, site, layout, level);
        }
        Some(site)
    }

    /// Its box's last waypoint, or with none the box.
    fn path_end(self, layout: &Layout) -> Option<Self> {
        Some(self.with_handle(self.block(layout)?.motion.waypoints.len()))
    }

    /// Where the platform after this box goes: on in the line from `previous`, or from the end of the
    /// box's path. With neither, it goes on the side that `view` looks toward. A ramp and the platform
    /// at either end of it touch.
    pub fn site_beyond(
        self,
        previous: Option<Self>,
        piece: &Piece,
        layout: &Layout,
        level: &Level,
        view: Vec3,
    ) -> Option<Site> {
        let path_end = self.path_end(layout)?;
        let previous = match path_end.waypoint() {
            Some(_) => path_end.predecessor(layout),
            None => previous.and_then(|previous| previous.path_end(layout)),
        };
        let top = path_end.site_on_top(layout, level, view)?;
        let up = level.world_up(top.point);
        let depth = piece.size().unwrap_or(PLATFORM_SIZE).z;
        let clearance =
            |direction: Vec3| self.half_extent_along(layout, level, direction) + depth / 2.0;
        let gravity = level.world_gravity_at(top.point);
        let beside = |direction: Vec3, gap: f32| {
            gravity.step_horizontally(top.point, direction * (clearance(direction) + gap))
        };
        let row_step = previous
            .and_then(|previous| previous.site_on_top(layout, level, view))
            .and_then(|previous| repeated_step(previous.point, top.point, level))
            .filter(|step| step.reject_from(up).length() >= MIN_STEP);
        let placement = self.placement(layout, level)?;
        let heading = if self.is_ramp(layout) {
            placement.frame(up) * Vec3::NEG_Z
        } else {
            row_step.map_or(top.heading, |step| side_toward(placement, level, step))
        };
        if self.is_ramp(layout) || piece.shape().is_some_and(is_ramp) {
            return Some(Site::in_the_air(beside(heading, 0.0), heading));
        }
        let Some(step) = row_step else {
            return Some(Site::in_the_air(beside(heading, SPACING), heading));
        };
        let across = step.reject_from(up);
        let direction = across.normalize();
        let is_in_step = previous.is_some_and(|previous| self.repeats_step_from(previous, layout));
        let point = if path_end.waypoint().is_some() || !is_in_step {
            beside(direction, SPACING)
        } else if across.length() < clearance(direction) {
            beside(direction, 0.0) + step.project_onto(up)
        } else {
            top.point + step
        };
        Some(Site::in_the_air(point, heading))
    }

    /// Whether the next in a row is as far on as this one is from `previous`. After a floor, a ramp or a spring,
    /// only the direction is kept.
    pub(super) fn repeats_step_from(self, previous: Self, layout: &Layout) -> bool {
        match (self.block(layout), previous.block(layout)) {
            (Some(block), Some(before)) => {
                let is_thrown_to = !before.name.is_empty()
                    && layout
                        .springs
                        .iter()
                        .any(|spring| spring.attached_to == before.name);
                is_ramp(block.shape) == is_ramp(before.shape)
                    && are_of_a_size(block, before)
                    && !is_thrown_to
            }
            _ => true,
        }
    }

    fn is_ramp(self, layout: &Layout) -> bool {
        self.block(layout).is_some_and(|block| is_ramp(block.shape))
    }

    /// Where a jump off this box starts: at its edge, toward the box that is listed next if that is
    /// near, or else toward where a next one would go.
    pub fn take_off_site(
        self,
        previous: Option<Self>,
        layout: &Layout,
        level: &Level,
        view: Vec3,
    ) -> Option<Site> {
        let index = self.index_as(layout, ObjectKind::Block)?;
        let block = &layout.blocks[index];
        let top = self.with_handle(0).site_on_top(layout, level, view)?;
        let toward = match layout.blocks.get(index + 1) {
            Some(next) if are_near(block, next) => next.center,
            _ => {
                self.site_beyond(previous, &PLATFORM, layout, level, view)?
                    .point
            }
        };
        let heading = (toward - top.point)
            .reject_from(level.world_up(top.point))
            .normalize_or(top.heading);
        let pose = block.rest_pose();
        let to_edge =
            (pose.half_extents / (pose.rotation.conjugate() * heading).abs()).min_element();
        Some(Site {
            point: top.point + heading * (to_edge - TAKE_OFF_SETBACK).max(0.0),
            heading,
            ..top
        })
    }
}
