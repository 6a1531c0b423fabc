//! Fits a level to a feel: moves platforms until hops have a wanted margin or window.
//!
//! A hop's target is moved along with all that lies beyond it, so that the later hops stay as they are.

use super::analysis::{Reach, same_hop};
use super::hop_report::HopReport;
use apsis_sim::nav::{CancelCheck, HopMeasure, MAX_MARGIN, MAX_WINDOW, MoveSet, Navigator, Place};
use apsis_sim::{
    GravityDirection, Layout, ObjectKind, Solid, TICK, Turning, degrees_from_rotation,
    rotation_from_degrees, round_to_millimetres,
};
use glam::Quat;
use std::collections::BTreeSet;
use std::sync::Arc;

const MAX_ROUNDS: u32 = 10;
/// A margin is met within the first of these metres, and refused if it cannot be met within the second.
const MARGIN_TOLERANCE: f32 = 0.03;
const MAX_MARGIN_ERROR: f32 = 0.25;
/// The same for a window, in ticks.
const MAX_WINDOW_ERROR: f32 = 1.0;
/// An object goes with the floor that is nearest to it, within these metres.
const FLOOR_DISTANCE: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FitTarget {
    /// Metres, with all of the feel's moves.
    Margin(f32),
    /// Metres, with only the moves that the hop needs now.
    PlainMargin(f32),
    /// Ticks, with those moves.
    Window(u32),
}

/// One handle of one object.
#[derive(Clone, Copy)]
struct Part {
    kind: ObjectKind,
    index: usize,
    handle: usize,
}

/// The layout in which each of `hops` meets the target, or why there is none, as a sentence.
pub fn fit(
    reach: &Reach,
    hops: &[&HopReport],
    target: FitTarget,
    is_cancelled: CancelCheck,
) -> Result<Layout, String> {
    match target {
        FitTarget::Margin(metres) | FitTarget::PlainMargin(metres)
            if !(0.0..MAX_MARGIN).contains(&metres) =>
        {
            return Err(format!("A margin is from 0 to under {MAX_MARGIN} m."));
        }
        FitTarget::Window(ticks) if !(1..MAX_WINDOW).contains(&ticks) => {
            return Err(format!("A window is from 1 to {} ticks.", MAX_WINDOW - 1));
        }
        _ => {}
    }
    let mut navigator = reach.navigator().with_level(reach.level().clone());
    let mut fitted = BTreeSet::new();
    // Of two ways onto one platform, the first is fitted.
    for report in hops.iter().filter(|report| fitted.insert(report.hop.to)) {
        let fitter = Fitter {
            parts: parts_beyond(reach, report)?,
            report,
            target,
            is_cancelled,
        };
        navigator = fitter.solve(&navigator)?;
    }
    Ok(Layout::clone(navigator.level.layout()))
}

/// All that moves with a hop's target.
fn parts_beyond(reach: &Reach, report: &HopReport) -> Result<Vec<Part>, String> {
    let HopReport { hop, from, to, .. } = report;
    let navigator = reach.navigator();
    let regions = &navigator.mesh.regions;
    if let Some(portal) = hop.via {
        return Err(format!(
            "{from} to {to} goes by {}, which has to be moved by hand.",
            reach.name_of(portal)
        ));
    }
    if hop
        .to
        .region()
        .is_some_and(|region| regions[region].planet().is_some())
    {
        return Err(format!("{to} is a planet, and only platforms are moved."));
    }
    let graph = &reach.planner.graph;
    let mut beyond: BTreeSet<Place> = graph.places_beyond(hop.to).into_iter().collect();
    if beyond.contains(&Place::Region(hop.from)) {
        beyond = BTreeSet::from([hop.to]);
    }
    beyond.retain(|place| {
        place
            .region()
            .is_none_or(|region| regions[region].planet().is_none())
    });
    let mut solids: BTreeSet<Solid> = BTreeSet::new();
    for region in beyond.iter().filter_map(|place| place.region()) {
        solids.extend(&regions[region].solids);
    }
    if hop.to.region().is_some_and(|region| {
        regions[region]
            .solids
            .iter()
            .any(|solid| regions[hop.from].solids.contains(solid))
    }) {
        return Err(format!(
            "{from} and {to} are one solid, so neither can move alone."
        ));
    }
    solids.retain(|solid| !regions[hop.from].solids.contains(solid));

    let mut parts = Vec::new();
    for solid in solids {
        let (kind, index) = ObjectKind::of_solid(solid);
        parts.push(Part {
            kind,
            index,
            handle: 0,
        });
    }
    parts.extend(objects_on(navigator, &beyond));
    // A zone that the take-off is in stays, or the way into it would change.
    let takeoff = navigator
        .level
        .gravity_at(navigator.body_center_at(report.measure.ends[0]));
    let zone = navigator.level.zone_index(takeoff);
    parts.retain(|part| part.kind != ObjectKind::GravityZone || zone != Some(part.index));
    let layout = navigator.level.layout();
    for part in &parts {
        if let Some(object) = layout
            .objects(part.kind)
            .object(part.index)
            .filter(|object| object.tags().locked)
        {
            return Err(format!(
                "{} would have to move, and is locked.",
                object.name(part.index + 1, 0)
            ));
        }
    }
    Ok(parts)
}

/// What stands on some places and is not solid.
fn objects_on(navigator: &Navigator, beyond: &BTreeSet<Place>) -> Vec<Part> {
    let mut parts = Vec::new();
    let layout = navigator.level.layout();
    for &kind in ObjectKind::ALL.iter().filter(|kind| {
        !matches!(
            kind,
            ObjectKind::Block | ObjectKind::Planet | ObjectKind::Start
        )
    }) {
        for index in 0..layout.objects(kind).count() {
            let Some(object) = layout.objects(kind).object(index) else {
                continue;
            };
            let is_solid = kind == ObjectKind::Model
                && navigator.level.cuboid(Solid::Model(index), 0.0).is_some();
            for handle in (0..object.handle_count()).filter(|_| !is_solid) {
                let floor = navigator.region_near(object.handle(handle).position, FLOOR_DISTANCE);
                let is_the_goal = kind == ObjectKind::Goal && beyond.contains(&Place::GOAL);
                if is_the_goal || floor.is_some_and(|floor| beyond.contains(&Place::Region(floor)))
                {
                    parts.push(Part {
                        kind,
                        index,
                        handle,
                    });
                }
            }
        }
    }
    parts
}

struct Fitter<'a> {
    report: &'a HopReport,
    parts: Vec<Part>,
    target: FitTarget,
    is_cancelled: CancelCheck<'a>,
}

impl Fitter<'_> {
    /// `None` once the two ends have become one floor.
    fn measure(&self, navigator: &Navigator) -> Option<HopMeasure> {
        let allowed = match self.target {
            FitTarget::Margin(_) => MoveSet::ALL,
            _ => self.report.measure.moves,
        };
        Some(
            navigator
                .pilot(self.is_cancelled)
                .measure(same_hop(navigator, self.report)?, allowed),
        )
    }

    /// How far it is from the target in the target's own unit, and about how many metres further away would meet it.
    fn error(&self, navigator: &Navigator, measure: &HopMeasure) -> (f32, f32) {
        let stride = navigator.feel.run.speed * TICK;
        match self.target {
            FitTarget::Margin(metres) | FitTarget::PlainMargin(metres) => {
                (measure.margin - metres, measure.margin - metres)
            }
            FitTarget::Window(ticks) => {
                let error = measure.window.unwrap_or(0) as f32 - ticks as f32;
                // Each tick of the window is about a stride of the margin, until the run-up is too short to hold them all.
                let by_margin = measure.margin - (ticks as f32 - 0.5) * stride;
                (
                    error,
                    if by_margin * error > 0.0 && error.abs() > 3.0 {
                        by_margin
                    } else {
                        error * stride
                    },
                )
            }
        }
    }

    /// By Newton's method, within a bracket that halves wherever that would leave it.
    fn solve(&self, before: &Navigator) -> Result<Navigator, String> {
        let HopReport { from, to, .. } = self.report;
        let first = self
            .measure(before)
            .ok_or_else(|| format!("{from} and {to} are one floor."))?;
        let (tolerance, max_error) = match self.target {
            FitTarget::Window(_) => (0.0, MAX_WINDOW_ERROR),
            _ => (MARGIN_TOLERANCE, MAX_MARGIN_ERROR),
        };
        let is_vertical = first.away.dot(before.level.up(first.ends[1])).abs() > 0.5;
        // Any nearer, and the two would be walked between.
        let room = if is_vertical {
            first.rise.abs() - before.feel.run.step_up
        } else {
            first.gap
        };
        let mut nearest = -(room - before.feel.body.radius).max(0.0);
        let mut furthest = MAX_MARGIN;
        let (error, mut metres) = self.error(before, &first);
        let mut best = (
            error,
            before.with_level(before.level.clone()),
            first.clone(),
        );
        for _ in 0..MAX_ROUNDS {
            if best.0.abs() <= tolerance || (self.is_cancelled)() {
                break;
            }
            metres = metres.clamp(nearest, furthest);
            let level = before.level.edited(
                Arc::new(self.moved(before, &first, metres)),
                before.level.meshes().clone(),
            );
            let navigator = Navigator::new(&level, &before.feel, Some(before), self.is_cancelled);
            let Some(measure) = self.measure(&navigator) else {
                nearest = metres;
                metres = f32::midpoint(nearest, furthest.min(0.0));
                continue;
            };
            let (error, step) = self.error(&navigator, &measure);
            if error > 0.0 {
                nearest = metres;
            } else {
                furthest = metres;
            }
            if measure.is_possible && (error.abs() < best.0.abs() || !best.2.is_possible) {
                best = (error, navigator, measure);
            }
            let is_in_bracket = (nearest..furthest).contains(&(metres + step));
            metres = if is_in_bracket {
                metres + step
            } else {
                f32::midpoint(nearest, furthest)
            };
        }
        let (error, navigator, measure) = best;
        if error.abs() <= max_error && measure.is_possible {
            return Ok(navigator);
        }
        Err(match self.target {
            FitTarget::Window(_) => match measure.window {
                None => format!("{from} to {to} cannot be made, wherever {to} is moved."),
                Some(MAX_WINDOW..) => format!(
                    "{from} to {to} cannot have that window, as its take-off works at any time."
                ),
                Some(ticks) => {
                    format!("{from} to {to} cannot have that window. The nearest is {ticks} ticks.")
                }
            },
            _ => format!(
                "{from} to {to} cannot have that margin. The nearest is {:+.2} m.",
                measure.margin
            ),
        })
    }

    /// The layout with the parts some metres further away. On a planet they go round it.
    fn moved(&self, navigator: &Navigator, measure: &HopMeasure, metres: f32) -> Layout {
        let level = &navigator.level;
        let landing = measure.ends[1];
        let gravity = level.world_gravity_at(landing);
        let step = measure.away * metres;
        let up = gravity.up_at(landing);
        let mut layout = Layout::clone(level.layout());
        for part in &self.parts {
            let Some(object) = layout.objects_mut(part.kind).object_mut(part.index) else {
                continue;
            };
            let mut handle = object.handle(part.handle);
            if let GravityDirection::Radial { center } = gravity.direction {
                let turn = Quat::from_rotation_arc(
                    up,
                    gravity.up_at(landing + step.reject_from_normalized(up)),
                );
                handle.position = center + turn * (handle.position - center);
                handle.position += gravity.up_at(handle.position) * step.dot(up);
                if handle.turning == Turning::Free {
                    handle.rotation =
                        degrees_from_rotation(turn * rotation_from_degrees(handle.rotation));
                }
            } else {
                handle.position += step;
            }
            handle.position = round_to_millimetres(handle.position);
            object.set_handle(part.handle, handle);
        }
        layout
    }
}
