//! The search for buttons that take a body from one patch to another.

use super::flight::{LONGEST_FLIGHT, Pace, Rehearsal, Style};
use super::lane::{Gap, Lane};
use super::trip::{braking, way_between};
use super::walk::Walker;
use super::{Moves, Patch, Stop, Trip};
use crate::{Body, Button, Feel, Level, seconds, ticks};
use glam::Vec3;

/// Margins are searched this far each way, in metres.
pub const MARGIN_LIMIT: f32 = 100.0;
const MARGIN_STEP: f32 = 0.02;
/// The ticks of flight spent on one lane, and on all the lanes for one set of moves.
const LANE_EFFORT: usize = 20_000;
const EFFORT: usize = 100_000;
/// How many of the most promising moments are tried, where any moment will do.
const BEST_MOMENTS: usize = 10;

#[derive(Clone, Copy)]
pub struct Hop<'a> {
    pub level: &'a Level,
    pub feel: &'a Feel,
    pub from: &'a Patch,
    pub to: &'a Patch,
    pub stop: Stop<'a>,
}

/// Inputs that make a hop.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub trip: Trip,
    /// The plainest that were found to work.
    pub moves: Moves,
    /// A platform moves, so the moment matters.
    pub timed: bool,
}

/// One lane, being tried with one set of moves.
struct Attempt<'a> {
    hop: Hop<'a>,
    lane: Lane,
    moves: Moves,
    /// Landing is not enough: it has to come to rest.
    must_stay: bool,
    effort: usize,
}

impl Hop<'_> {
    /// From a stand anywhere on the first patch, at any moment.
    pub fn prove(&self) -> Option<Proof> {
        Moves::of(self.feel).find_map(|moves| self.search(moves, None))
    }

    /// From the end of a trip, to a stand on the second patch.
    pub(super) fn prove_after(&self, trip: &Trip) -> Option<Proof> {
        Moves::of(self.feel).find_map(|moves| self.search(moves, Some(trip)))
    }

    /// How many metres further away the target could be and still be landed on; negative when short.
    /// `possible` is whether [`Self::prove`] found a way.
    pub fn margin(&self, possible: bool) -> f32 {
        let gaps = self.gaps_after(0, 0);
        let Some(gap) = gaps.iter().min_by(|a, b| a.cost().total_cmp(&b.cost())) else {
            return 0.0;
        };
        let line = gap.ends[1] - gap.ends[0];
        let up = self.level.up(gap.ends[0]);
        // Sliding a target along brings it no nearer when it is overhead, or too high to reach from anywhere.
        let too_high = !possible
            && self
                .furthest(gap.rise)
                .rehearse(self.feel, 0.0)
                .landing(|_| gap.rise)
                .is_none();
        let (away, room) = if gap.overlaps || too_high {
            (line.normalize_or(up), line.length())
        } else {
            gap.across.normalize_and_length()
        };
        let works = |metres: f32| {
            let level = self.level.with_moved(&self.to.solids, away * metres);
            Moves::of(self.feel).rev().any(|moves| {
                Hop {
                    level: &level,
                    ..*self
                }
                .search(moves, None)
                .is_some()
            })
        };
        let (mut near, mut far) = if possible {
            (0.0, 1.0)
        } else {
            (-room.clamp(MARGIN_STEP, MARGIN_LIMIT), 0.0)
        };
        while possible && near < MARGIN_LIMIT && works(far) {
            near = far;
            far = (far * 3.0).min(MARGIN_LIMIT);
        }
        while far - near > MARGIN_STEP.max(0.01 * near.abs()) && !(self.stop)() {
            let middle = f32::midpoint(near, far);
            *(if works(middle) { &mut near } else { &mut far }) = middle;
        }
        near
    }

    fn furthest(&self, rise: f32) -> Style {
        Style {
            moves: Moves::of(self.feel).next_back().unwrap_or_default(),
            hold: u32::MAX,
            rise,
        }
    }

    fn search(&self, moves: Moves, after: Option<&Trip>) -> Option<Proof> {
        let timed = self.is_timed();
        let level_flight = Style {
            moves,
            hold: u32::MAX,
            rise: 0.0,
        }
        .rehearse(self.feel, 0.0);
        let air_ticks = level_flight.landing(|_| 0.0).map_or(0, |(age, _)| age);
        let mut gaps = self.gaps_after(after.map_or(0, Trip::tick), air_ticks);
        gaps.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        if after.is_some() {
            // The better half of the moments, soonest first, so that it neither dawdles nor scrapes by.
            let half = gaps.len().div_ceil(2);
            gaps[..half].sort_by_key(|gap| gap.ticks[0]);
        } else {
            gaps.truncate(BEST_MOMENTS);
        }
        gaps.retain(|gap| self.may_cross(gap, moves));
        let lanes = gaps
            .iter()
            .flat_map(|gap| self.lanes(gap).into_iter().enumerate());
        let mut lanes: Vec<_> = lanes.collect();
        lanes.sort_by_key(|(rank, _)| *rank);

        let mut effort = 0;
        for (_, lane) in lanes {
            if effort > EFFORT || (self.stop)() {
                break;
            }
            let Some(before) = self.line_up(&lane, after, &mut effort) else {
                continue;
            };
            let mut attempt = Attempt {
                hop: *self,
                lane,
                moves,
                must_stay: after.is_some(),
                effort: 0,
            };
            if let Some(hop) = attempt.run(&before) {
                return Some(Proof {
                    trip: before.then(&hop),
                    moves,
                    timed,
                });
            }
            effort += attempt.effort;
        }
        None
    }

    /// A trip that ends at a stand at the lane's start, as its run-up is due.
    fn line_up(&self, lane: &Lane, after: Option<&Trip>, effort: &mut usize) -> Option<Trip> {
        let (level, walker) = (
            self.level,
            Walker {
                level: self.level,
                feel: self.feel,
            },
        );
        let Some(after) = after else {
            let [feet, aim] = [lane.start, lane.aim].map(|spot| spot.at(level, lane.ticks[0]));
            let mut trip = Trip::new(
                level.place(self.feel, feet, aim - feet, lane.ticks[0]),
                lane.ticks[0],
            );
            walker.land(&mut trip)?;
            return self
                .from
                .holds(level, self.feel, &trip.body)
                .then(|| trip.onward());
        };
        let Some(mut trip) = walker.walk(after, lane.start) else {
            *effort += EFFORT / 3;
            return None;
        };
        walker.wait(&mut trip, lane.start, lane.aim, lane.ticks[0])?;
        Some(trip)
    }

    /// How far a landing can be from where a rehearsal puts it: across, and up.
    fn slack(&self, air_ticks: u32) -> (f32, f32) {
        let body = &self.feel.body;
        let carried = self.from.top_speed(self.level) * seconds(air_ticks);
        let goal = self
            .level
            .layout()
            .goal
            .as_ref()
            .filter(|_| self.to.is_goal());
        let (wide, tall) = goal.map_or((0.0, 0.0), |goal| {
            (goal.radius, goal.radius + body.full_height())
        });
        (
            body.radius + 0.1 + carried + wide,
            body.radius + self.feel.run.step_up + carried / 2.0 + tall,
        )
    }

    fn changes_planet(&self, ends: [Vec3; 2]) -> bool {
        self.level.planet_pulling(ends[0], None) != self.level.planet_pulling(ends[1], None)
    }

    /// False only where even a flight in the open falls short.
    fn may_cross(&self, gap: &Gap, moves: Moves) -> bool {
        if self.from.is_planet() && self.to.is_planet() && self.changes_planet(gap.ends) {
            // The other planet takes over about half way.
            let rise = 0.4 * gap.ends[0].distance(gap.ends[1]) - self.feel.body.full_height() - 2.0;
            return Style {
                moves,
                hold: u32::MAX,
                rise,
            }
            .rehearse(self.feel, 0.0)
            .landing(|_| rise)
            .is_some();
        }
        let air_ticks = gap.ticks[1] - gap.ticks[0];
        let (wide, tall) = self.slack(air_ticks);
        let rise = gap.rise - tall;
        let feel = self.feel;
        let past_the_edge = feel.body.radius
            + feel.run.speed.max(feel.dash.speed) * (feel.assist.coyote_time + seconds(2));
        let wide = wide + past_the_edge + self.to.top_speed(self.level) * seconds(air_ticks) / 3.0;
        let landing = Style {
            moves,
            hold: u32::MAX,
            rise,
        }
        .rehearse(feel, 0.0)
        .landing(|_| rise);
        self.changes_planet(gap.ends)
            || landing.is_some_and(|(_, distance)| distance * 1.05 + wide >= gap.across.length())
    }
}

impl Attempt<'_> {
    fn run(&mut self, before: &Trip) -> Option<Trip> {
        let Hop { level, feel, .. } = self.hop;
        let (run_up, bodies) = self.run_up(before);
        if self.hop.to.holds(level, feel, &run_up.body) {
            return self.come_to_rest(run_up);
        }
        // A few ticks short of the edge is the natural place; the rest follow by their distance from there.
        let last = bodies.len() - 1;
        let natural = bodies
            .iter()
            .rposition(Body::is_grounded)
            .unwrap_or(0)
            .saturating_sub(4);
        let mut take_offs: Vec<_> = (0..=last)
            .filter(|index| last - index < 16 || index % (last / 12).max(2) == 0)
            .collect();
        take_offs.sort_by_key(|index| index.abs_diff(natural));

        let edge = self.lane.edge.at(level, self.lane.ticks[1]);
        let rise = level.height_above(
            self.lane.aim.at(level, self.lane.ticks[1]),
            edge,
            before.body.planet,
        );
        let drop = (self.moves == Moves::default() && rise < 0.0 && !bodies[last].is_grounded())
            .then_some(0);
        let styles = drop
            .into_iter()
            .chain(Style::holds(feel).iter().copied())
            .map(|hold| Style {
                moves: self.moves,
                hold,
                rise,
            });
        let rehearsed: Vec<_> = styles
            .map(|style| (style, style.rehearse(feel, 4.0)))
            .collect();
        for pace in [Pace::Even, Pace::Rush, Pace::Patient] {
            let allowed = self.effort + LANE_EFFORT / 3;
            let tries = rehearsed.iter().flat_map(|(style, rehearsal)| {
                let indices = take_offs
                    .iter()
                    .filter(|index| style.hold > 0 || **index == last);
                indices.map(move |index| (style, rehearsal, *index))
            });
            for (style, rehearsal, index) in tries {
                let take_off = Trip::new(bodies[index], before.tick() + index as u32);
                if let Some(flight) = self.fly(take_off, style, rehearsal, pace) {
                    let intents = run_up.intents[..index].to_vec();
                    return Some(Trip { intents, ..run_up }.then(&flight));
                }
                if self.effort > allowed {
                    break;
                }
            }
        }
        None
    }

    /// Runs the lane without jumping. Also gives the body before each tick at which it could still jump.
    fn run_up(&mut self, before: &Trip) -> (Trip, Vec<Body>) {
        let Hop {
            level,
            feel,
            from,
            to,
            ..
        } = self.hop;
        let mut trip = before.onward();
        let mut bodies = vec![before.body];
        let longest =
            self.lane.ticks[1] - self.lane.ticks[0] + ticks(0.5 + feel.assist.coyote_time);
        for _ in 0..longest {
            let [edge, aim] = [self.lane.edge, self.lane.aim]
                .map(|spot| trip.way_to(level, spot.at(level, trip.tick())));
            let way = if edge.length() > 1.0 && edge.dot(aim) > 0.0 {
                edge
            } else {
                aim
            };
            let intent = trip.steer(feel, way.normalize_or_zero() * feel.run.speed, aim);
            let dash = self.moves.dash && !trip.body.is_grounded();
            let lost = trip
                .step(
                    level,
                    feel,
                    if dash {
                        intent.holding(Button::Dash, true)
                    } else {
                        intent
                    },
                )
                .is_none();
            let can_jump = from.holds(level, feel, &trip.body) || trip.body.coyote > 0;
            if lost || to.holds(level, feel, &trip.body) {
                break;
            }
            bodies.push(trip.body);
            if !can_jump {
                break;
            }
        }
        self.effort += bodies.len();
        (trip, bodies)
    }

    fn fly(
        &mut self,
        mut trip: Trip,
        style: &Style,
        rehearsal: &Rehearsal,
        pace: Pace,
    ) -> Option<Trip> {
        let Hop {
            level, feel, to, ..
        } = self.hop;
        let aim = self.lane.aim;
        let take_off = trip.body.feet;
        let tick = trip.tick();
        let planet = trip.body.planet;
        let crossing = self.hop.changes_planet([take_off, aim.at(level, tick)]);
        let below_aim = if to.is_goal() {
            feel.body.full_height() / 2.0
        } else {
            0.0
        };
        let rise =
            |age: u32| level.height_above(aim.at(level, tick + age), take_off, planet) - below_aim;
        let air_ticks = rehearsal
            .landing(rise)
            .map_or(rehearsal.top(), |(age, _)| age);
        let (wide, tall) = self.hop.slack(air_ticks);
        if !crossing {
            let rim = to
                .nearest(level, take_off, tick + air_ticks, 0.0)
                .at(level, tick + air_ticks);
            let lowest = level
                .height_above(rim, take_off, planet)
                .min(rise(air_ticks))
                - tall;
            let (_, distance) = rehearsal.landing(|_| lowest)?;
            if distance * 1.02 + wide < way_between(level, take_off, rim, planet).length() {
                return None;
            }
        }
        for age in 0..LONGEST_FLIGHT {
            let height = level.height_above(trip.body.feet, take_off, planet);
            let way = trip.way_to(level, aim.at(level, tick + air_ticks.max(age)));
            let intent = style.steer(
                &trip,
                feel,
                pace,
                way,
                seconds(air_ticks.saturating_sub(age)),
                height > rise(age),
            );
            self.effort += 1;
            trip.step(level, feel, style.jump(intent, &trip.body, age, height))?;
            if to.holds(level, feel, &trip.body) {
                return self.come_to_rest(trip);
            }
            let spent = !crossing
                && style.is_spent(&trip.body, height + style.rise - rise(age) + tall + 1.0);
            if trip.body.is_grounded() || spent {
                break;
            }
        }
        None
    }

    fn come_to_rest(&self, mut trip: Trip) -> Option<Trip> {
        let Hop {
            level, feel, to, ..
        } = self.hop;
        if !self.must_stay || to.is_goal() {
            return Some(trip);
        }
        let inside = to.nearest(level, trip.body.feet, trip.tick(), 0.6);
        for _ in 0..ticks(2.0 + 2.0 * feel.run.start_time) {
            let way = trip.way_to(level, inside.at(level, trip.tick()));
            let settled = way.length() < 0.4
                && trip.body.run.length() < 0.5 * feel.run.speed
                && trip.body.dashing == 0;
            if settled && to.holds(level, feel, &trip.body) {
                return Some(trip);
            }
            trip.step(
                level,
                feel,
                trip.steer(feel, braking(feel, way), Vec3::ZERO),
            )?;
        }
        to.holds(level, feel, &trip.body).then_some(trip)
    }
}
