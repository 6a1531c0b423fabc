//! Tries one technique on one crossing: from tick after tick of a run-up, with each way of flying it.

use super::crossing::Crossing;
use super::effort::Effort;
use super::run_up::RunUp;
use crate::anchored_point::AnchoredPoint;
use crate::flight::{AfterKick, AirSteering, FULL_HOLD, Flight, FlightPlan, Stretch, Via};
use crate::input_sequence::{InputSequence, Runner};
use crate::move_set::MoveSet;
use crate::navigator::{Pilot, Place};
use crate::repertoire::Technique;
use apsis_movement::{CollisionWorld, MoveKind, Solid, seconds};

/// The ticks that one attempt may simulate, by effort.
const BUDGET_TICKS: [u64; 3] = [600, 2000, 6000];
/// A person jumps about these ticks before the edge.
const NATURAL_LEAD_TICKS: usize = 3;
/// Where there is a choice, it takes off this share of the arc's range from its aim.
const COMFORTABLE_SHARE: f32 = 0.75;
/// How many take-offs are spread over the run-up, besides the likeliest, by effort.
const SPREAD_TAKEOFFS: [usize; 3] = [0, 3, 9];
/// A thorough search also tries this many to each side of the likeliest.
const NEARBY_TAKEOFFS: usize = 5;
/// The shorter holds that are tried where a jump's height is variable, in ticks.
const SHORT_HOLDS: [u32; 3] = [1, 7, 13];
/// An arc's distance is stretched by this before a take-off is ruled out.
const ARC_DISTANCE_FACTOR: f32 = 1.02;
/// Metres below the landing's tolerance at which a flight is given up.
const GIVE_UP_DEPTH: f32 = 0.5;
/// One that uses walls may sink these metres under the lower of its ends.
const WALL_GIVE_UP_DEPTH: f32 = 5.0;

/// How walls are used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WallUse {
    None,
    /// It keeps pushing toward its aim, and so catches a ledge or climbs.
    Hold,
    /// It makes for this wall first, and kicks off any that it falls against.
    Kick(AnchoredPoint),
}

#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub pilot: &'a Pilot<'a>,
    pub from: usize,
    pub to: Place,
    pub crossing: &'a Crossing,
    pub technique: &'a Technique,
    pub walls: WallUse,
    /// It fails on making any other move.
    pub allowed: MoveSet,
}

/// How one flight is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Style {
    pub hold_ticks: u32,
    pub steering: AirSteering,
    /// It keeps clear of the target's rim until it is as high.
    pub climbs_first: bool,
    pub after_kick: AfterKick,
}

impl Style {
    pub const EVEN: Self = Self {
        hold_ticks: FULL_HOLD,
        steering: AirSteering::Even,
        climbs_first: false,
        after_kick: AfterKick::Cross,
    };
    pub const FULL: Self = Self {
        steering: AirSteering::Full,
        ..Self::EVEN
    };
    pub const RUSH: Self = Self {
        steering: AirSteering::Rush,
        ..Self::EVEN
    };
}

/// A flight that got there.
pub(super) struct Success {
    /// From the start of whatever led up to the run-up.
    pub inputs: InputSequence,
    pub stride: usize,
    pub style: Style,
}

impl<'a> Attempt<'a> {
    /// Metres by which moving floors and conveyors may carry a flight beyond its arc.
    fn carried(&self, air_ticks: u32) -> f32 {
        let level = self.pilot.level();
        let speed_of = |solid: &Solid| {
            level.top_speed(*solid) + level.footing(*solid, 0.0).belt_velocity.length()
        };
        let regions = &self.pilot.mesh().regions;
        let source = regions[self.from]
            .solids
            .iter()
            .take(16)
            .map(speed_of)
            .fold(0.0, f32::max);
        let target = self
            .to
            .region()
            .map_or(0.0, |region| level.top_speed(regions[region].solids[0]));
        (source + target / 2.0) * seconds(air_ticks)
    }

    /// Whether the technique's arc spans `distance` metres to the rim, give or take what may help it.
    fn spans(&self, distance: f32, rise: f32) -> bool {
        let feel = self.pilot.feel();
        let arc = &self.technique.arc;
        if self.crossing.changes_gravity {
            return true;
        }
        let tolerance = self.pilot.navigator.tolerance_of(self.to);
        let carried = self.carried(arc.falling_past(rise).ticks);
        let lowest = match self.walls {
            WallUse::None => rise - tolerance.below - carried / 2.0,
            WallUse::Hold | WallUse::Kick(_) => {
                (rise - tolerance.below - feel.body.full_height()).min(0.0)
            }
        };
        let kicks = if matches!(self.walls, WallUse::Kick(_)) {
            3.0
        } else {
            1.0
        };
        arc.range(lowest).is_some_and(|range| {
            range * kicks * ARC_DISTANCE_FACTOR + tolerance.across + carried >= distance
        })
    }

    /// False only where even the last take-off falls short in open air.
    pub fn is_in_range(&self) -> bool {
        let feel = self.pilot.feel();
        let gap = self.crossing.gap;
        let past_edge = feel.body.radius
            + feel.run.speed.max(feel.dash.speed) * (feel.assist.coyote_time + seconds(1));
        self.spans(gap.across.length() - past_edge, gap.rise)
    }

    fn aim(&self) -> AnchoredPoint {
        let navigator = self.pilot.navigator;
        let Crossing {
            gap,
            moment,
            direction,
            ..
        } = *self.crossing;
        // After a drop it has no need to come back under the floor that it left.
        let rim = match self.crossing.via {
            Some(Via::Under(point)) => navigator.nearest_point(
                self.to,
                point.position_at(&navigator.level, moment.takeoff),
                moment.landing,
            ),
            _ => gap.far,
        };
        match self.to {
            Place::Region(region) => navigator.inner_point(
                region,
                rim,
                gap.across.normalize_or(direction),
                moment.landing,
            ),
            place => navigator
                .anchor_of(place)
                .point(&navigator.level, gap.far, moment.landing),
        }
    }

    /// The ticks of a run-up to take off from, the likeliest first.
    pub fn takeoffs(&self, run_up: &RunUp, effort: Effort) -> Vec<usize> {
        if self.technique.is_backward {
            let strides = [3, 1, 10, 18, 26, 39]
                .into_iter()
                .take(effort.pick([3, 6, 6]));
            return strides.filter(|stride| *stride < run_up.len()).collect();
        }
        let arc = &self.technique.arc;
        let gap = self.crossing.gap;
        let last = self.pilot.last_stride(run_up, self.technique);
        let natural =
            last.saturating_sub(run_up.len() - 1 - run_up.edge_stride() + NATURAL_LEAD_TICKS);
        // Early enough to be over the rim on getting to it, and not so late as to sail past.
        let to_clear_rim = if gap.rise > 0.0 {
            arc.rising_past(gap.rise).distance + self.pilot.feel().body.radius
        } else {
            0.0
        };
        let comfortable = COMFORTABLE_SHARE * arc.falling_past(gap.rise.max(0.0)).distance - 1.0;
        let lead = to_clear_rim.max(comfortable) - gap.across.length();
        let likeliest = run_up
            .stride_before(lead + self.technique.windup_length)
            .min(natural);
        let mut strides = vec![likeliest, last, natural];
        let spread = effort.pick(SPREAD_TAKEOFFS);
        let earliest = likeliest.saturating_sub(last - likeliest + 12);
        strides.extend((0..spread).map(|index| earliest + (last - earliest) * index / spread));
        if effort == Effort::Thorough {
            strides.extend([
                0,
                last.saturating_sub(1),
                last.saturating_sub(2),
                run_up.edge_stride().min(last),
            ]);
            strides.extend((1..=NEARBY_TAKEOFFS).flat_map(|ticks| {
                [
                    likeliest.saturating_sub(ticks),
                    (likeliest + ticks).min(last),
                ]
            }));
        }
        let mut distinct = Vec::new();
        for stride in strides {
            if !distinct.contains(&stride) {
                distinct.push(stride);
            }
        }
        distinct
    }

    /// The ways of flying it, the most natural first.
    fn styles(&self, effort: Effort) -> Vec<Style> {
        let assist = &self.pilot.feel().assist;
        let gap = self.crossing.gap;
        let mut styles = match self.walls {
            WallUse::Kick(_) => vec![
                Style::RUSH,
                Style {
                    after_kick: AfterKick::Home,
                    ..Style::RUSH
                },
                Style::FULL,
            ],
            _ if self.crossing.changes_gravity => vec![Style::RUSH, Style::FULL],
            _ => vec![Style::EVEN, Style::FULL],
        };
        if gap.rise > 0.0 && self.crossing.via.is_none() && self.to.region().is_some() {
            styles.push(Style {
                climbs_first: true,
                ..Style::RUSH
            });
        }
        if effort > Effort::Quick {
            styles.push(Style::RUSH);
            if assist.release_cut > 0.0 || assist.hang_speed > 0.0 {
                let holds = SHORT_HOLDS.into_iter().take(effort.pick([0, 1, 3]));
                styles.extend(holds.map(|hold_ticks| Style {
                    hold_ticks,
                    ..Style::RUSH
                }));
            }
        }
        styles
    }

    /// The first flight that gets there and that `accepts` its inputs.
    pub fn run(
        &self,
        run_up: &RunUp,
        effort: Effort,
        accepts: &dyn Fn(&InputSequence) -> bool,
    ) -> Option<Success> {
        let runner = &self.pilot.runner;
        let budget = runner.spent_ticks() + effort.pick(BUDGET_TICKS);
        let aim = self.aim();
        let mut flights = Vec::new();
        if self.crossing.gap.rise < 0.0 || self.crossing.changes_gravity {
            let edge = run_up.edge_stride();
            flights.push((
                edge,
                Style {
                    hold_ticks: 0,
                    ..Style::RUSH
                },
            ));
            if effort > Effort::Quick {
                flights.push((
                    edge,
                    Style {
                        hold_ticks: 0,
                        ..Style::FULL
                    },
                ));
            }
        }
        let takeoffs = self.takeoffs(run_up, effort);
        let styles = self.styles(effort);
        // Along the diagonals, so that the budget is spent on a little of each.
        for rank in 0..takeoffs.len() + styles.len() {
            for (index, style) in styles.iter().enumerate().take(rank + 1) {
                flights.extend(takeoffs.get(rank - index).map(|stride| (*stride, *style)));
            }
        }
        for (stride, style) in flights {
            if let Some(flight) = self.fly(run_up, stride, style, aim, Flying::Pruned) {
                let inputs = run_up.up_to(stride).followed_by(&flight);
                if accepts(&inputs) {
                    return Some(Success {
                        inputs,
                        stride,
                        style,
                    });
                }
            }
            if runner.spent_ticks() > budget {
                break;
            }
        }
        None
    }

    pub fn flies(
        &self,
        run_up: &RunUp,
        stride: usize,
        style: Style,
        flying: Flying,
    ) -> Option<InputSequence> {
        self.fly(run_up, stride, style, self.aim(), flying)
    }

    /// The inputs from a tick of the run-up to the target, if this flight gets there.
    fn fly(
        &self,
        run_up: &RunUp,
        stride: usize,
        style: Style,
        aim: AnchoredPoint,
        flying: Flying,
    ) -> Option<InputSequence> {
        let pilot = self.pilot;
        let level = pilot.level();
        let wound_up = pilot.wind_up_from(run_up, stride, self.technique)?;
        let body = *wound_up.body();
        let tick = wound_up.end.tick;
        let arc = &self.technique.arc;
        let rise_at = |tick: u32| {
            body.gravity
                .height_above(aim.position_at(level, tick), body.feet)
        };
        let mut air_ticks = arc.falling_past(rise_at(tick)).ticks;
        air_ticks = arc.falling_past(rise_at(tick + air_ticks)).ticks;
        let rim = pilot
            .navigator
            .nearest_point(self.to, body.feet, tick + air_ticks);
        // Ruling out a take-off by its arc is much cheaper than flying it.
        let lowest = body
            .gravity
            .height_above(rim, body.feet)
            .min(rise_at(tick + air_ticks));
        if matches!(flying, Flying::Pruned) && !self.spans(wound_up.offset_to(rim).length(), lowest)
        {
            return None;
        }
        let plan = FlightPlan {
            maneuver: &self.technique.maneuver,
            aim,
            air_ticks,
            hold_ticks: style.hold_ticks,
            steering: style.steering,
            via: self.via(style),
            kick: pilot
                .repertoire()
                .parts
                .wall_kick
                .filter(|_| matches!(self.walls, WallUse::Kick(_)))
                .map(|press| (press, style.after_kick)),
            // With less speed than in open air, a slide is a crouch.
            allowed: self
                .allowed
                .with(pilot.repertoire().incidental)
                .with(MoveSet::of(MoveKind::Crouch))
                .with(MoveSet::SPRING)
                .with(MoveSet::TELEPORTER),
            give_up_depth: self.give_up_depth(air_ticks, flying),
        };
        let cleared = run_up
            .level
            .as_ref()
            .map(|level| Runner::new(level, pilot.feel(), pilot.runner.is_cancelled));
        let mut flight = Flight::new(&pilot.runner, plan, wound_up);
        if let Flying::Stretched(stretch) = flying {
            flight.stretch = Some(stretch);
            flight.stretch_runner = cleared.as_ref();
        }
        let arrives = flight.fly(run_up.direction, |inputs| {
            pilot.has_arrived(inputs, self.to)
        });
        (arrives || matches!(flying, Flying::Regardless)).then_some(flight.inputs)
    }

    fn via(&self, style: Style) -> Option<Via> {
        let navigator = self.pilot.navigator;
        let Crossing {
            gap,
            direction,
            moment,
            via,
            ..
        } = *self.crossing;
        if let WallUse::Kick(wall) = self.walls {
            return Some(Via::Wall(wall));
        }
        if !style.climbs_first {
            // With little control in the air, the way round is to turn back at once.
            return via.filter(|via| {
                !(matches!(via, Via::Round(_)) && style.steering == AirSteering::Even)
            });
        }
        let outside = gap.far - direction * (navigator.feel.body.radius + 0.1);
        Some(Via::Over(navigator.anchor_of(self.to).point(
            &navigator.level,
            outside,
            moment.landing,
        )))
    }

    fn give_up_depth(&self, air_ticks: u32, flying: Flying) -> f32 {
        let depth = self.pilot.navigator.tolerance_of(self.to).below
            + self.carried(air_ticks)
            + GIVE_UP_DEPTH;
        if self.crossing.changes_gravity {
            f32::MAX
        } else if self.walls != WallUse::None || matches!(flying, Flying::Regardless) {
            depth + self.crossing.gap.rise.max(0.0) + WALL_GIVE_UP_DEPTH
        } else {
            depth
        }
    }
}

/// What a flight is for.
#[derive(Clone, Copy)]
pub(super) enum Flying {
    /// To get there. One that cannot is not flown.
    Pruned,
    /// To measure a margin.
    Stretched(Stretch),
    /// To show, whether or not it gets there.
    Regardless,
}
