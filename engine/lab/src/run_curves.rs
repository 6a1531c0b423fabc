//! Measures running: speeding up, stopping, reversing and turning.

use crate::performance::Performance;
use apsis_sim::{Feel, Routine, Step, TICKS_PER_SECOND, Travel, Until, seconds};
use glam::{Vec2, Vec3Swizzles};

/// Forty seconds: twice the longest start or stop time.
const MAX_TICKS: u32 = 2400;
/// A speed or a direction is reached within this share of it.
const REACHED: f32 = 0.995;
/// Ticks that each curve goes on for once it has got there.
const TAIL_TICKS: usize = 6;
/// Ticks that a demonstration runs on for between its changes of direction.
const RUNNING_TICKS: u32 = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct RunCurves {
    pub speeding_up: RunCurve,
    pub stopping: RunCurve,
    pub reversing: RunCurve,
    /// From forward to right, at top speed.
    pub turning: RunCurve,
}

/// Entry 0 of each list is the moment at which the keys change.
#[derive(Clone, Debug, PartialEq)]
pub struct RunCurve {
    /// Right and forward, in metres from where they changed.
    pub path: Vec<Vec2>,
    /// Forward, in m/s.
    pub speeds: Vec<f32>,
    /// The seconds that it takes to reach the velocity that the keys ask for, if it ever does.
    pub time: Option<f32>,
    /// The furthest that it goes forward until then.
    pub distance: f32,
}

impl RunCurves {
    /// Speeds up, reverses, turns and stops, for watching.
    pub fn demonstration(feel: &Feel) -> Routine {
        let curves = Self::measure(feel);
        let held = |movement: Vec2, curve: &RunCurve| {
            Step::moving(movement).until(Until::Ticks(curve.path.len() as u32 + RUNNING_TICKS))
        };
        let steps = [
            held(Vec2::Y, &curves.speeding_up),
            held(Vec2::NEG_Y, &curves.reversing),
            held(Vec2::NEG_X, &curves.turning),
            Step::STILL.until(Until::Stopped),
        ];
        Routine::new("run", "", steps).going(Travel::Ground)
    }

    pub fn measure(feel: &Feel) -> Self {
        Self {
            speeding_up: RunCurve::measure(feel, Vec2::ZERO, Vec2::Y),
            stopping: RunCurve::measure(feel, Vec2::Y, Vec2::ZERO),
            reversing: RunCurve::measure(feel, Vec2::Y, Vec2::NEG_Y),
            turning: RunCurve::measure(feel, Vec2::Y, Vec2::X),
        }
    }
}

impl RunCurve {
    /// Changes the movement keys from one direction to another.
    fn measure(feel: &Feel, from: Vec2, to: Vec2) -> Self {
        let routine = Self::routine(feel, from, to);
        let performance = Performance::up_to(feel, &routine, 2 * MAX_TICKS);
        let feet = performance.measured_path();
        let mut path: Vec<_> = feet
            .iter()
            .map(|point| (*point - feet[0]).xz() * Vec2::new(1.0, -1.0))
            .collect();
        let mut velocities = vec![from * feel.run.speed];
        velocities.extend(
            path.windows(2)
                .map(|pair| (pair[1] - pair[0]) * TICKS_PER_SECOND),
        );

        let slack = (1.0 - REACHED) * feel.run.speed;
        let reached = velocities
            .iter()
            .position(|velocity| velocity.distance(to * feel.run.speed) <= slack);
        let end = reached.unwrap_or(path.len() - 1);
        let distance = path[..=end].iter().map(|point| point.y).fold(0.0, f32::max);
        path.truncate(end + TAIL_TICKS);
        Self {
            speeds: velocities[..path.len()]
                .iter()
                .map(|velocity| velocity.y)
                .collect(),
            path,
            time: reached.map(|tick| seconds(tick as u32)),
            distance,
        }
    }

    fn routine(feel: &Feel, from: Vec2, to: Vec2) -> Routine {
        let mut longest = 1.0 + 2.0 * (feel.run.start_time + feel.run.stop_time);
        if feel.turning.enabled {
            longest += 180.0 / feel.turning.rate_at_speed.min(feel.turning.rate_at_rest);
        }
        if feel.skid.enabled {
            longest += feel.run.speed / feel.skid.braking;
        }
        let ticks = apsis_sim::ticks(longest).min(MAX_TICKS);
        let mut routine = Routine::new("", "", [Step::moving(to).until(Until::Ticks(ticks))]);
        if from != Vec2::ZERO {
            routine.lead_in.push(Step::RUN_UP);
        }
        routine.going(Travel::Ground)
    }
}
