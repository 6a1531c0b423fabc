//! The gym: each label against what rays and bodies find there.

use crate::builtin::{self, PRESETS};
use crate::fight_rig::Fight;
use apsis_files::Scenario;
use apsis_sim::*;
use glam::{Vec2, Vec3};

/// Metres or degrees.
const TOLERANCE: f32 = 0.011;

fn gym() -> Scenario {
    builtin::part("gym").unwrap()
}

/// The line that runs ahead from a station, in front of one of its signs.
struct Lane<'a> {
    level: &'a Level,
    start: Vec3,
    ahead: Vec3,
    sign: Vec3,
}

impl Lane<'_> {
    fn ray(&self, from: Vec3, direction: Vec3) -> RayHit {
        self.level.cast_ray(from, direction, 60.0, 0.0).unwrap()
    }

    fn floor_at(&self, point: Vec3) -> Option<f32> {
        let hit = self
            .level
            .cast_ray(point.with_y(30.0), Vec3::NEG_Y, 60.0, 0.0);
        hit.map(|hit| hit.point.y)
    }

    /// The height of the floor at every 5 mm.
    fn profile(&self) -> Vec<Option<f32>> {
        let points = (0..8000).map(|step| self.start + self.ahead * (step as f32 + 0.5) * 0.005);
        points.map(|point| self.floor_at(point)).collect()
    }

    fn rises(&self) -> Vec<f32> {
        let heights: Vec<_> = self.profile().into_iter().map_while(|y| y).collect();
        let rises = heights.windows(2).map(|pair| pair[1] - pair[0]);
        rises.filter(|rise| *rise > 0.02).collect()
    }

    fn first_obstacle(&self) -> RayHit {
        self.ray(self.start + Vec3::Y * 0.02, self.ahead)
    }

    /// The top of the lift, and its metres a second from leaving the bottom to arriving there.
    fn lift(&self) -> Vec<f32> {
        let solid = self.first_obstacle().solid;
        let top = |tick: u32| {
            let pose = self.level.cuboid(solid, tick.into()).unwrap();
            pose.center.y + pose.half_extents.y
        };
        let highest = (0..600).map(top).fold(0.0, f32::max);
        let leaves = (0..600).find(|tick| top(*tick) > top(0)).unwrap();
        let arrives = (0..600).find(|tick| top(*tick) == highest).unwrap();
        assert!((self.floor_at(self.sign + self.ahead).unwrap() - highest).abs() < TOLERANCE);
        vec![highest, (highest / seconds(arrives - leaves)).round()]
    }
}

fn measure(station: &str, lane: &Lane<'_>, state: &State) -> Vec<f32> {
    let across = lane.ahead.cross(Vec3::Y);
    let inside = (lane.sign + lane.ahead).with_y(0.1);
    let value = match station {
        // A mark's number lies just past its line, which is the nearest one.
        "Run" => {
            let signs = state.level.layout().signs.iter();
            let lines = signs.filter(|sign| sign.text.is_empty());
            let marks: Vec<_> = lines.map(|line| line.extent.center.z).collect();
            let off = |z: &f32| (z - lane.sign.z).abs();
            let nearest = marks.iter().min_by(|a, b| off(a).total_cmp(&off(b)));
            marks[0] - nearest.unwrap()
        }
        "Gaps" => {
            let profile = lane.profile();
            let over_gap = profile.iter().skip_while(|floor| floor.is_some());
            over_gap.take_while(|floor| floor.is_none()).count() as f32 * 0.005
        }
        "Ledges" => lane.rises()[0],
        "Slopes" => {
            let normal = lane.first_obstacle().normal;
            normal.angle_between(Vec3::Y).to_degrees()
        }
        "Stairs" => {
            let rises = lane.rises();
            assert!(rises.len() > 3 && rises.iter().all(|rise| (rise - rises[0]).abs() < 1e-3));
            rises[0]
        }
        "Low roofs" => lane.ray(inside, Vec3::Y).point.y,
        "Shafts" => lane.ray(inside, across).distance + lane.ray(inside, -across).distance,
        "Lifts" => return lane.lift(),
        "Climb" => {
            assert!(lane.level.is_climbable(lane.first_obstacle().solid));
            lane.rises()[0]
        }
        "Stomp" => {
            let is_in_lane =
                |actor: &&Actor| (actor.pawn.body.feet - lane.start).dot(across).abs() < 0.1;
            match state.world.actors.iter().find(is_in_lane) {
                Some(enemy) => 2.0 * enemy.hit_box(&state.rules).half_extents.y,
                None => lane.rises()[0],
            }
        }
        _ => panic!("{station} is not measured"),
    };
    vec![value]
}

/// The figures on each of a station's signs, with the sign's place.
fn labels(layout: &Layout, station: &str) -> Vec<(Vec<f32>, Vec3)> {
    let mut labels = Vec::new();
    for sign in &layout.signs {
        let words = sign.text.split([' ', '\n', '°']);
        let figures: Vec<f32> = words.filter_map(|word| word.parse().ok()).collect();
        if sign.tags.group == station && !figures.is_empty() {
            labels.push((figures, sign.extent.center));
        }
    }
    labels
}

#[test]
fn every_label_says_what_is_there() {
    let fight = Fight::on(&gym());
    let state = fight.timeline.now();
    let layout = state.level.layout();
    let mut checked = 0;
    for (index, station) in layout.stations() {
        let body = state.level.spawn(&state.rules.feel, Some(index), 0);
        for (figures, sign) in labels(layout, station) {
            let aside = (sign - body.feet).reject_from(body.heading).with_y(0.0);
            let lane = Lane {
                level: &state.level,
                start: body.feet.with_y(0.0) + aside,
                ahead: body.heading,
                sign,
            };
            let found = measure(station, &lane, state);
            let mut pairs = figures.iter().zip(&found);
            assert!(
                figures.len() == found.len() && pairs.all(|(a, b)| (a - b).abs() < TOLERANCE),
                "{station}: {figures:?} is {found:?}"
            );
            checked += 1;
        }
    }
    let signs = layout.signs.iter();
    let with_figures = signs.filter(|sign| sign.text.contains(|c: char| c.is_ascii_digit()));
    assert_eq!(checked, with_figures.count());
}

#[test]
fn its_slopes_and_roofs_bracket_every_built_in_feel() {
    let layout = gym().layout;
    let brackets = |station: &str, value: f32| {
        let labels = labels(&layout, station);
        labels.iter().any(|(figures, _)| figures[0] < value)
            && labels.iter().any(|(figures, _)| figures[0] > value)
    };
    for feel in PRESETS
        .keys()
        .filter_map(|name| builtin::part::<Feel>(name))
    {
        assert!(brackets("Slopes", feel.run.max_slope));
        assert!(brackets("Low roofs", feel.body.full_height()));
        assert!(brackets("Low roofs", feel.crouch.height));
        assert!(feel.run.step_up == 0.0 || brackets("Stairs", feel.run.step_up));
    }
}

#[test]
fn going_to_a_station_makes_it_the_checkpoint() {
    let scenario = gym();
    let mut fight = Fight::on(&scenario);
    assert_eq!(scenario.layout.stations().count(), 10);
    for (index, name) in scenario.layout.stations() {
        let change = fight.timeline.now().move_to_checkpoint(index);
        fight.timeline.change(change);
        let pawn = &fight.run(2, Intent::default()).world().player().pawn;
        assert!(
            pawn.checkpoint == Some(index) && pawn.body.is_grounded(),
            "{name}"
        );
    }
}

#[test]
fn a_fall_into_any_gap_returns_to_the_gaps() {
    let scenario = gym();
    let mut checkpoints = scenario.layout.checkpoints.iter();
    let station = checkpoints.find(|point| point.name == "Gaps").unwrap();
    for (_, sign) in labels(&scenario.layout, "Gaps") {
        let mut fight = Fight::on(&scenario);
        fight.timeline.change(Change::Place {
            feet: station.position.with_x(sign.x) + Vec3::NEG_Z * 10.0,
            heading: Vec3::NEG_Z,
        });
        fight.run(60, Intent::moving(Vec2::Y * 0.28));
        let world = fight.run(90, Intent::default()).world();
        assert_eq!(world.progress.falls, 1, "{sign}");
        assert!(world.player().pawn.body.feet.distance(station.position) < 0.1);
    }
}
