//! What dragging a handle does to a stamp or a path.

use super::globe::Globe;
use super::state::{Grip, Landform};
use super::tools::tidy;
use apsis_params::clamp_to_limits;
use apsis_planet::{PathKind, Shape, StampKind, direction_of, place_of};
use glam::{Quat, Vec3};

/// A dragged height stops here rather than at 0, which means the usual one.
const MIN_HEIGHT: f32 = 0.05;

/// How far a handle has been dragged.
pub struct Motion {
    /// The directions under the pointer at the start and now. `None` while it is off the planet.
    pub over_ground: Option<(Vec3, Vec3)>,
    /// The direction of the handle at the start.
    pub grabbed: Vec3,
    /// Metres up the screen.
    pub rise: f32,
}

impl Motion {
    /// `None` if the landform has gone, or the pointer is off the planet.
    pub fn apply(
        &self,
        landform: Landform,
        grip: Grip,
        before: &Shape,
        shape: &mut Shape,
        globe: &Globe,
    ) -> Option<()> {
        let turn = self
            .over_ground
            .map(|(from, to)| Quat::from_rotation_arc(from, to));
        let moved = |place| Some(place_of(turn? * direction_of(place), globe.radius()));
        let distance_from =
            |place| Some(globe.metres_between(direction_of(place), turn? * self.grabbed));
        let raised = |height: f32, is_depth: bool| {
            let rise = if is_depth { -self.rise } else { self.rise };
            tidy(height + rise)
        };
        match landform {
            Landform::Stamp(index) => {
                let (old, stamp) = (before.stamps.get(index)?, shape.stamps.get_mut(index)?);
                match grip {
                    Grip::Move | Grip::Point(_) => stamp.at = moved(old.at)?,
                    Grip::Radius => stamp.radius = tidy(distance_from(old.at)?),
                    Grip::Height if old.kind == StampKind::Flat => {
                        stamp.height = raised(old.height, false);
                    }
                    Grip::Height => {
                        stamp.height = raised(old.height_or_usual(), old.kind == StampKind::Lake)
                            .max(MIN_HEIGHT);
                    }
                }
                clamp_to_limits(stamp);
            }
            Landform::Path(index) => {
                let (old, path) = (before.paths.get(index)?, shape.paths.get_mut(index)?);
                match grip {
                    Grip::Move => {
                        path.points = old
                            .points
                            .iter()
                            .map(|place| moved(*place))
                            .collect::<Option<_>>()?;
                    }
                    Grip::Point(point) => {
                        *path.points.as_mut_slice().get_mut(point)? =
                            moved(*old.points.get(point)?)?;
                    }
                    Grip::Radius => {
                        path.width =
                            tidy(2.0 * distance_from(*old.points.get(old.points.len() / 2)?)?);
                    }
                    Grip::Height => {
                        path.height = raised(old.height_or_usual(), old.kind == PathKind::Canyon)
                            .max(MIN_HEIGHT);
                    }
                }
                clamp_to_limits(path);
            }
        }
        Some(())
    }
}
