//! Measures a hop's margin, by stretching its gap and bisecting for where it starts to fail.

use super::attempt::{Attempt, Flying, Style, WallUse};
use super::crossing::Crossing;
use super::effort::Effort;
use super::run_up::RunUp;
use super::seam::Seam;
use super::search::{Found, HopSearch};
use crate::anchored_point::AnchoredPoint;
use crate::flight::AfterKick;
use crate::move_set::MoveSet;
use crate::repertoire::Technique;
use std::cell::RefCell;

/// Margins are searched this far each way, in metres.
pub const MAX_MARGIN: f32 = 100.0;
/// Bisection stops within these metres, or this fraction of the margin if that is more.
const ABSOLUTE_TOLERANCE: f32 = 0.02;
const RELATIVE_TOLERANCE: f32 = 0.005;
/// To bracket the margin, an estimate is changed by these metres, and then by this many times as much.
const FIRST_BRACKET: f32 = 0.3;
const BRACKET_GROWTH: f32 = 3.0;
/// How many of the longest techniques are measured.
const MEASURED_TECHNIQUES: usize = 3;
/// With a coyote time of more ticks than this, the longest jump may start anywhere in it.
const SHORT_COYOTE_TICKS: usize = 9;
/// A shaft has no limit if it is climbed when any of these metres taller than the largest margin.
const SHAFT_PROBES: [f32; 8] = [0.0, 0.4, 0.8, 1.2, 1.6, 2.0, 2.4, 2.8];

impl HopSearch<'_> {
    /// How many metres further away the target could be and still be landed on with the allowed moves;
    /// negative when short. It is at least `known`, for a hop that was `found`.
    pub(super) fn margin(&self, crossing: &Crossing, found: Option<&Found<'_>>, known: f32) -> f32 {
        let repertoire = self.pilot.repertoire();
        let seam = self.seam(crossing, found.is_some());
        if seam.is_vertical && crossing.gap.rise < 0.0 && !crossing.changes_gravity {
            return if found.is_some() {
                MAX_MARGIN
            } else {
                -ABSOLUTE_TOLERANCE
            };
        }
        let rise = if seam.is_vertical {
            f32::MAX
        } else {
            crossing.gap.rise
        };
        let uses_walls =
            repertoire.parts.wall_moves.without(self.allowed) != repertoire.parts.wall_moves;
        let walls = if uses_walls {
            WallUse::Hold
        } else {
            WallUse::None
        };
        let mut best = if found.is_some() {
            known
        } else {
            -seam.length.clamp(ABSOLUTE_TOLERANCE, MAX_MARGIN)
        };
        let limit = if found.is_some() {
            MAX_MARGIN
        } else {
            -ABSOLUTE_TOLERANCE
        };
        for technique in self.longest_techniques(rise, uses_walls) {
            let Some(run_up) = self.unhindered_approach(crossing, technique, seam) else {
                continue;
            };
            let attempt = self.stretched_attempt(crossing, technique, walls);
            let flights = furthest_flights(&attempt, &run_up, seam);
            for (stride, style) in flights {
                best = largest_stretch(&attempt, &run_up, (stride, style), seam, [best, limit]);
                // One that comes up short may still kick its way up the target's side.
                if uses_walls
                    && repertoire.parts.wall_kick.is_some()
                    && self.to.region().is_some()
                    && !seam.is_vertical
                {
                    let side = AnchoredPoint::fixed(
                        crossing.gap.far + crossing.direction * self.pilot.feel().body.radius,
                    );
                    let kicking = Attempt {
                        walls: WallUse::Kick(side),
                        ..attempt
                    };
                    let style = Style {
                        after_kick: AfterKick::Home,
                        ..style
                    };
                    best = largest_stretch(&kicking, &run_up, (stride, style), seam, [best, limit]);
                }
            }
        }
        found.map_or(best, |found| self.stretch_found(found, seam, best))
    }

    /// Those that may go furthest. An arc leaves out how far a take-off gets past the edge, so each take-off has one.
    fn longest_techniques(&self, rise: f32, catches_ledges: bool) -> Vec<&Technique> {
        let repertoire = self.pilot.repertoire();
        let mut techniques = repertoire.by_range(rise, self.allowed);
        techniques.truncate(MEASURED_TECHNIQUES);
        let hang = if catches_ledges {
            self.pilot.feel().body.full_height()
        } else {
            0.0
        };
        let mut takeoffs = Vec::new();
        for technique in repertoire.by_range(rise - hang, self.allowed) {
            let takeoff = &technique.maneuver.takeoff;
            if technique.is_backward || takeoffs.contains(&takeoff) {
                continue;
            }
            takeoffs.push(takeoff);
            if !techniques
                .iter()
                .any(|known| std::ptr::eq(*known, technique))
            {
                techniques.push(technique);
            }
        }
        techniques
    }

    /// The margin of the very flight that was found, if that is more than `known`.
    fn stretch_found(&self, found: &Found<'_>, seam: Seam, known: f32) -> f32 {
        let Some(success) = &found.success else {
            return known;
        };
        let attempt = self.stretched_attempt(&found.crossing, found.technique, found.walls);
        // Whether a climb by kicks tops out depends on where the last kick falls, which a bisection cannot see past.
        let tops_out = |extra: f32| {
            let stretched = Flying::Stretched(seam.stretch(MAX_MARGIN + extra));
            attempt
                .flies(&found.run_up, success.stride, success.style, stretched)
                .is_some()
        };
        let is_shaft = seam.is_vertical && matches!(found.walls, WallUse::Kick(_));
        if is_shaft && SHAFT_PROBES.into_iter().any(tops_out) {
            return MAX_MARGIN;
        }
        largest_stretch(
            &attempt,
            &found.run_up,
            (success.stride, success.style),
            seam,
            [known, MAX_MARGIN],
        )
    }

    /// A target that is close cuts coyote time short, which it would not do from further away. It is moved off for the
    /// run-up, unless it is part of the same solid.
    fn unhindered_approach(
        &self,
        crossing: &Crossing,
        technique: &Technique,
        seam: Seam,
    ) -> Option<RunUp> {
        let navigator = self.pilot.navigator;
        let feel = &navigator.feel;
        let coyote_run =
            2.0 * feel.body.radius + navigator.repertoire.top_speed() * feel.assist.coyote_time;
        let regions = &navigator.mesh.regions;
        let Some(to) = self
            .to
            .region()
            .filter(|_| !seam.is_vertical && seam.length < coyote_run)
        else {
            return self.approach(crossing, technique, 0);
        };
        let mut solids = navigator.level.solids_around(crossing.gap.far, coyote_run);
        solids.retain(|solid| {
            regions[to].solids.binary_search(solid).is_ok()
                && regions[self.from].solids.binary_search(solid).is_err()
        });
        let cleared = navigator.with_level(
            navigator
                .level
                .with_moved(&solids, seam.direction * 2.0 * coyote_run),
        );
        let pilot = cleared.pilot(self.pilot.runner.is_cancelled);
        let run_up = HopSearch {
            pilot: &pilot,
            walks: RefCell::default(),
            ..*self
        }
        .approach(crossing, technique, 0)?;
        Some(run_up.in_level(cleared.level.clone()))
    }

    pub(super) fn stretched_attempt<'b>(
        &'b self,
        crossing: &'b Crossing,
        technique: &'b Technique,
        walls: WallUse,
    ) -> Attempt<'b> {
        Attempt {
            pilot: self.pilot,
            from: self.from,
            to: self.to,
            crossing,
            technique,
            walls,
            allowed: self.allowed.without(MoveSet::RESPAWN),
        }
    }
}

/// The take-offs and the styles that may go furthest along a seam.
fn furthest_flights(attempt: &Attempt<'_>, run_up: &RunUp, seam: Seam) -> Vec<(usize, Style)> {
    let Attempt {
        pilot,
        crossing,
        technique,
        ..
    } = *attempt;
    let mut flights = Vec::new();
    if seam.is_vertical || technique.is_backward {
        for stride in attempt.takeoffs(run_up, Effort::Quick) {
            flights.extend([(stride, Style::FULL), (stride, Style::RUSH)]);
        }
    } else {
        // A jump in coyote time starts lower, which may cost more than it gains.
        let last = pilot.last_stride(run_up, technique);
        let at_edge = last.saturating_sub(run_up.len() - 1 - run_up.edge_stride());
        flights.push((last, Style::FULL));
        if at_edge < last && crossing.gap.rise > 0.0 {
            flights.push((at_edge, Style::FULL));
        }
        if last - at_edge > SHORT_COYOTE_TICKS {
            flights.extend(
                (at_edge..last)
                    .step_by(2)
                    .map(|stride| (stride, Style::FULL)),
            );
        }
        if run_up.inputs.interruption.is_some() {
            flights.extend([2, 5, 10].map(|ticks| (last.saturating_sub(ticks), Style::FULL)));
        }
    }
    flights
}

/// The greatest margin, between `bounds`, at which one flight still lands. It is the first bound if none does.
fn largest_stretch(
    attempt: &Attempt<'_>,
    run_up: &RunUp,
    (stride, style): (usize, Style),
    seam: Seam,
    bounds: [f32; 2],
) -> f32 {
    let [lowest, highest] = bounds;
    let lands = |margin: f32| {
        let stretch = seam.stretch(margin);
        attempt
            .flies(run_up, stride, style, Flying::Stretched(stretch))
            .is_some()
    };
    let tolerance = |margin: f32| ABSOLUTE_TOLERANCE.max(RELATIVE_TOLERANCE * margin.abs());
    let floor = lowest + tolerance(lowest);
    if floor > highest {
        return lowest;
    }
    // A flight that is far too long overshoots, so the search starts from what the arc suggests.
    let gap = attempt.crossing.gap;
    let arc = &attempt.technique.arc;
    let estimate = if attempt.crossing.changes_gravity {
        0.0
    } else if seam.is_vertical {
        arc.height() - gap.rise
    } else {
        arc.falling_past(gap.rise).distance - gap.across.length()
            + attempt.pilot.navigator.tolerance_of(attempt.to).across
            - run_up.to_edge(stride)
            + attempt.technique.windup_length
    };
    let mut works = estimate.clamp(floor, highest);
    let mut fails = works;
    let mut step = FIRST_BRACKET;
    if lands(works) {
        while fails == works {
            if works == highest {
                return highest;
            }
            fails = (works + step).min(highest);
            if lands(fails) {
                works = fails;
            }
            step *= BRACKET_GROWTH;
        }
    } else {
        loop {
            if works == floor {
                return lowest;
            }
            fails = works;
            works = (works - step).max(floor);
            if lands(works) {
                break;
            }
            step *= BRACKET_GROWTH;
        }
    }
    while fails - works > tolerance(works) {
        let middle = f32::midpoint(works, fails);
        if lands(middle) {
            works = middle;
        } else {
            fails = middle;
        }
    }
    works
}
