//! The parts that a jump is put together from, each read from the routine that a move declares.

use crate::move_set::MoveSet;
use apsis_movement::{Button, Buttons, Feel, Routine, Setting, Step, Travel, Until};
use glam::Vec2;

/// A move along the ground runs for these ticks before a jump out of it.
const GROUND_MOVE_TICKS: u32 = 2;

/// How a body leaves the ground.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Takeoff {
    /// Between the run-up and the press of Jump, as the crouch before a long jump.
    pub windup: Vec<Step>,
    /// That of the press.
    pub step: Step,
}

/// When a button other than Jump is pressed in the air. From then on it is pressed on every tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PressTime {
    AtOnce,
    /// These ticks after the take-off.
    After(u32),
    AtApex,
    /// With every jump spent, and falling past the last one's height.
    Last,
}

/// A take-off, and what follows it in the air.
#[derive(Clone, Debug)]
pub(crate) struct Maneuver {
    pub takeoff: Takeoff,
    /// How many times Jump is pressed again: for air jumps, and then for a glide.
    pub jump_presses: u32,
    /// Each waits until the body has fallen this share of what the one before gained.
    pub press_delay: f32,
    /// Such as Dash.
    pub other_press: Option<(Buttons, PressTime)>,
    /// Such as a ground pound's. It stops a fall just before each other press, which then cancels it.
    pub stall: Option<Buttons>,
    /// The stick is held this way, or mirrored, about the direction of travel.
    pub weave: Option<Vec2>,
}

/// What a feel's routines offer.
#[derive(Default)]
pub(crate) struct MoveParts {
    /// The plain jump's is first.
    pub takeoffs: Vec<Takeoff>,
    pub max_jump_presses: u32,
    pub other_presses: Vec<Buttons>,
    /// The press that stops a body in mid-air.
    pub stall: Option<Buttons>,
    pub weave: Option<Vec2>,
    /// The press that kicks off a wall.
    pub wall_kick: Option<Buttons>,
    /// All the moves that need a wall.
    pub wall_moves: MoveSet,
    /// Every step of every routine, for a search that strings them together at random.
    pub steps: Vec<Step>,
}

fn presses(step: &Step) -> bool {
    step.intent.pressed != Buttons::default()
}

impl Takeoff {
    pub fn plain() -> Self {
        Self {
            windup: Vec::new(),
            step: Step::FORWARD.jump(),
        }
    }
}

impl MoveParts {
    pub fn of(feel: &Feel) -> Self {
        let mut parts = Self {
            takeoffs: vec![Takeoff::plain()],
            ..Self::default()
        };
        for routine in feel.routines() {
            match routine.setting {
                Setting::Open => parts.add_open_routine(&routine),
                Setting::Wall | Setting::Ledge | Setting::ClimbableWall => {
                    parts.add_wall_routine(&routine);
                }
                // A search has no enemies, and paints nothing.
                Setting::PaintedWall | Setting::Enemy => continue,
            }
            for step in routine.lead_in.iter().chain(&routine.steps) {
                if !parts.steps.iter().any(|known| known.intent == step.intent) {
                    parts.steps.push(*step);
                }
            }
        }
        parts
    }

    fn add_open_routine(&mut self, routine: &Routine) {
        let [first, in_air @ ..] = &routine.steps[..] else {
            return;
        };
        let mut windup = routine.lead_in.clone();
        windup.retain(|step| *step != Step::RUN_UP);
        match routine.travel {
            Travel::Ground if presses(first) => {
                windup.push(first.until(Until::Ticks(GROUND_MOVE_TICKS)));
                self.takeoffs.push(Takeoff {
                    windup,
                    ..Takeoff::plain()
                });
            }
            Travel::Arc if in_air.is_empty() && routine.kind.is_some() => {
                self.takeoffs.push(Takeoff {
                    windup,
                    step: *first,
                });
            }
            Travel::Arc => {
                let jumps = in_air
                    .iter()
                    .filter(|step| step.intent.pressed.has(Button::Jump));
                self.max_jump_presses = self.max_jump_presses.max(jumps.count() as u32);
                for step in in_air {
                    if presses(step) && !step.intent.pressed.has(Button::Jump) {
                        self.other_presses.push(step.intent.pressed);
                    } else if step.intent.movement.x != 0.0 {
                        self.weave = Some(step.intent.movement.normalize());
                    }
                }
            }
            Travel::Vertical => {
                self.stall = in_air
                    .iter()
                    .find(|step| presses(step))
                    .map(|step| step.intent.pressed);
            }
            Travel::Ground => {}
        }
    }

    fn add_wall_routine(&mut self, routine: &Routine) {
        if let Some(kind) = routine.kind {
            self.wall_moves = self.wall_moves.with(MoveSet::of(kind));
        }
        // The others happen by themselves, to a body that keeps pushing.
        if routine.travel == Travel::Arc
            && let Some(step) = routine.steps.first()
        {
            self.wall_kick = Some(step.intent.pressed);
        }
    }

    /// Every combination that is worth trying in open air.
    pub fn maneuvers(&self) -> Vec<Maneuver> {
        const PRESS_DELAYS: [f32; 6] = [0.0, 0.25, 0.5, 0.75, 1.0, 1.75];
        const RISING_TICKS: [u32; 3] = [10, 20, 30];
        let mut other_presses = vec![(None, None)];
        for &buttons in &self.other_presses {
            let times = [PressTime::AtOnce, PressTime::AtApex, PressTime::Last];
            other_presses.extend(times.map(|time| (Some((buttons, time)), None)));
            // A stall makes time for a second press, so the first is best made on the way up.
            if self.stall.is_some() {
                let times = times.into_iter().chain(RISING_TICKS.map(PressTime::After));
                other_presses.extend(times.map(|time| (Some((buttons, time)), self.stall)));
            }
        }
        let weaves: Vec<_> = [None].into_iter().chain(self.weave.map(Some)).collect();
        let mut maneuvers = Vec::new();
        for takeoff in &self.takeoffs {
            for jump_presses in 0..=self.max_jump_presses {
                let delays = if jump_presses == 0 {
                    &PRESS_DELAYS[..1]
                } else {
                    &PRESS_DELAYS[..]
                };
                for &press_delay in delays {
                    for &(other_press, stall) in &other_presses {
                        maneuvers.extend(weaves.iter().map(|&weave| Maneuver {
                            takeoff: takeoff.clone(),
                            jump_presses,
                            press_delay,
                            other_press,
                            stall,
                            weave,
                        }));
                    }
                }
            }
        }
        maneuvers
    }
}
