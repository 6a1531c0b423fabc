//! Puts vents where the straight way between two places of a stage meets the sea, to throw the player across.

use super::builder::StageBuilder;
use super::sites::Sites;
use apsis_level::{PlanetCollider, Spring, SpringKind};
use apsis_movement::{Body, Feel};
use apsis_nav::NavNode;
use glam::{Quat, Vec3};

/// Metres between the points at which a way is tested.
const STEP: f32 = 2.0;
/// A vent stands about these metres before the shore, and throws at least these metres beyond the other.
const SETBACK: f32 = 4.0;
const OVERSHOOT: f32 = 5.0;
/// The shortest and the longest throw, in metres.
const MIN_THROW: f32 = 24.0;
const MAX_THROW: f32 = 55.0;
/// Metres that a throw rises over its higher end, before its length adds to that.
const THROW_HEIGHT: f32 = 9.0;
/// Each end is moved by up to these metres, onto ground whose slope has a smaller sine than this.
const SEARCH_RADIUS: f32 = 10.0;
const MAX_STEEPNESS: f32 = 0.42;
/// This many of the nearest places are tried for each end.
const TRIES: usize = 8;
/// Ways also start at this many points all over the planet, and lead to the nearest place that is further than a throw.
const WANDERERS: usize = 80;
/// A landing has at least this many edges, so it is not on a brink.
const MIN_LANDING_EDGES: usize = 6;
/// The least metres between two vents, and from a vent to its target.
const SEPARATION: f32 = 18.0;
/// Metres that are kept clear round a target.
const TARGET_CLEARANCE: f32 = 4.0;
/// Metres by which a throw passes a landmark, and in its middle part the ground.
const FLIGHT_CLEARANCE: f32 = 2.5;
/// The points of a throw at which that is tested, and the ticks at each end that are not.
const FLIGHT_PROBE_TICKS: usize = 6;
const FLIGHT_END_TICKS: u32 = 20;

/// Where a way goes over the sea.
struct Crossing {
    /// Metres along the way.
    distance: f32,
    from: Vec3,
    to: Vec3,
}

pub(super) fn place_vents(builder: &mut StageBuilder<'_>, sites: &mut Sites<'_>) {
    let count = builder.layout.planets[builder.planet].vents as usize;
    if count == 0 {
        return;
    }
    for crossing in all_crossings(builder) {
        if builder.layout.springs.len() == count {
            return;
        }
        if let Some(vent) = vent_for(builder, sites, &crossing) {
            sites.take(builder, vent.position, Spring::VENT_BERTH);
            sites.keep_clear(vent.target, TARGET_CLEARANCE);
            builder.layout.springs.push(vent);
        }
    }
}

/// Of the ways from the arrival and from each objective to every other, and to the exit. Those that are met first come first,
/// and the crossings of ways from anywhere else come last.
fn all_crossings(builder: &StageBuilder<'_>) -> Vec<Crossing> {
    let planet = &builder.level.planets()[builder.planet];
    let tasks = builder.tasks();
    let mut ends = tasks.clone();
    // The exit, or the boss.
    ends.extend(builder.objectives.get(1));
    let mut crossings = Vec::new();
    for start in [builder.arrival()].into_iter().chain(tasks) {
        for &end in &ends {
            add_crossings(planet, start, end, &mut crossings);
        }
    }
    crossings.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    for &start in builder.free_points.iter().take(WANDERERS) {
        let beyond_a_throw = ends.iter().filter(|end| end.distance(start) > MAX_THROW);
        let nearest = beyond_a_throw.min_by(|a, b| a.distance(start).total_cmp(&b.distance(start)));
        if let Some(&end) = nearest {
            add_crossings(planet, start, end, &mut crossings);
        }
    }
    crossings
}

/// Along the great circle from `start` to `end`.
fn add_crossings(planet: &PlanetCollider, start: Vec3, end: Vec3, crossings: &mut Vec<Crossing>) {
    let [first, last] = [start, end].map(|point| planet.up_at(point));
    let (axis, sine) = first.cross(last).normalize_and_length();
    let radius = planet.sea_radius;
    if sine < 1e-3 || radius == 0.0 {
        return;
    }
    let length = libm::atan2f(sine, first.dot(last)) * radius;
    let ground = |metres: f32| {
        let up = Quat::from_axis_angle(axis, metres / radius) * first;
        planet.at_altitude(planet.center + up, 0.0)
    };
    let mut shore = None;
    for step in 0..(length / STEP) as u32 {
        let metres = step as f32 * STEP;
        if planet.water_depth(ground(metres)) > 0.0 {
            shore.get_or_insert(metres);
        } else if let Some(shore) = shore.take() {
            let from = shore - SETBACK;
            let to = (metres + OVERSHOOT).max(from + MIN_THROW);
            if to - from < MAX_THROW && to < length {
                crossings.push(Crossing {
                    distance: from,
                    from: ground(from),
                    to: ground(to),
                });
            }
        }
    }
}

fn vent_for(builder: &StageBuilder<'_>, sites: &Sites<'_>, crossing: &Crossing) -> Option<Spring> {
    let positions = level_ground_near(sites, crossing.from, |node| {
        let mut vents = builder.layout.springs.iter();
        vents.all(|vent| vent.position.distance(node.position) > SEPARATION)
            && sites.is_clear(node.position, Spring::VENT_BERTH)
    });
    let targets = level_ground_near(sites, crossing.to, |node| {
        node.edges.len() >= MIN_LANDING_EDGES && sites.is_clear(node.position, 0.0)
    });
    positions.into_iter().find_map(|position| {
        let mut throws = targets.iter().map(|&target| Spring {
            kind: SpringKind::Vent,
            position,
            target,
            height: THROW_HEIGHT,
            ..Spring::default()
        });
        let vent = throws.find(|vent| flies_freely_over_the_sea(builder, vent))?;
        sites
            .can_be_walked_round(position, Spring::VENT_BERTH)
            .then_some(vent)
    })
}

/// The nearest first.
fn level_ground_near(
    sites: &Sites<'_>,
    wanted: Vec3,
    is_fit: impl Fn(&NavNode) -> bool,
) -> Vec<Vec3> {
    let near = sites.dry_nodes_near(wanted, SEARCH_RADIUS);
    let mut points: Vec<_> = near
        .map(|node| sites.grid.node(node))
        .filter(|node| node.steepness < MAX_STEEPNESS && is_fit(node))
        .map(|node| node.position)
        .collect();
    points.sort_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)));
    points.truncate(TRIES);
    points
}

fn flies_freely_over_the_sea(builder: &StageBuilder<'_>, vent: &Spring) -> bool {
    let level = builder.level;
    let planet = &level.planets()[builder.planet];
    let body = Body::new(
        vent.position,
        vent.target - vent.position,
        level.gravity_at(vent.position),
    );
    let arc = level.launch_arc(&Feel::reference(), &body, vent.target, vent.height);
    let middle = FLIGHT_END_TICKS..arc.ticks().saturating_sub(FLIGHT_END_TICKS);
    let mut points = middle
        .step_by(FLIGHT_PROBE_TICKS)
        .map(|age| arc.center_at(age));
    let is_free = |point: Vec3| {
        let ground = planet.at_altitude(point, 0.0);
        let mut landmarks = builder.layout.landmarks.iter();
        let mut blocks = builder.layout.blocks.iter();
        planet.altitude(point) > FLIGHT_CLEARANCE
            && landmarks.all(|it| it.position.distance(ground) > it.spread() + FLIGHT_CLEARANCE)
            && blocks.all(|it| it.center.distance(point) > it.size.length() + FLIGHT_CLEARANCE)
    };
    vent.position.distance(vent.target) > SEPARATION
        && points.clone().all(is_free)
        && points.any(|point| planet.water_depth(planet.at_altitude(point, 0.0)) > 0.0)
}
