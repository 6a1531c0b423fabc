//! A character driven through the step function, with its inputs recorded so that they can be replayed.

use crate::cancel::CancelCheck;
use crate::move_set::MoveSet;
use apsis_level::{
    Crumbling, Level, ObjectKind, Pawn, Role, Status, StepContext, TriggerEffect, TriggerRef,
    step_pawn,
};
use apsis_movement::{Body, Button, Feel, Intent};
use glam::Vec3;
use std::cell::Cell;

/// All that the next step depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct RunState {
    pub pawn: Pawn,
    /// The number of the next tick.
    pub tick: u32,
    pub crumbling: Crumbling,
}

impl RunState {
    /// The player as the game begins.
    pub fn at_start(level: &Level, feel: &Feel) -> Self {
        Self::new(level.spawn(feel, None, 0), 0)
    }

    pub fn new(body: Body, tick: u32) -> Self {
        Self {
            pawn: Pawn::new(body, tick),
            tick,
            crumbling: Crumbling::default(),
        }
    }
}

/// What has taken a body out of its own hands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Interruption {
    /// It fell, touched a hazard or was crushed, and is back at its checkpoint.
    Lost,
    /// A spring has thrown it, or a teleporter has moved it.
    Carried(TriggerRef),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathPoint {
    pub feet: Vec3,
    pub is_grounded: bool,
    pub(crate) air_jumps_used: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct InputSequence {
    pub start: RunState,
    pub intents: Vec<Intent>,
    /// One for after each intent.
    pub path: Vec<PathPoint>,
    /// After the last intent.
    pub end: RunState,
    /// All that it made.
    pub(crate) moves: MoveSet,
    /// Each trigger that it set off, with the number of the tick after the first in which it did.
    pub(crate) touched: Vec<(TriggerRef, u32)>,
    /// Of its last tick.
    pub(crate) interruption: Option<Interruption>,
}

impl InputSequence {
    pub fn new(start: RunState) -> Self {
        Self {
            end: start.clone(),
            start,
            intents: Vec::new(),
            path: Vec::new(),
            moves: MoveSet::NONE,
            touched: Vec::new(),
            interruption: None,
        }
    }

    /// At its end.
    pub fn body(&self) -> &Body {
        &self.end.pawn.body
    }

    /// An empty sequence that starts where this one ends.
    pub(crate) fn continuation(&self) -> Self {
        Self::new(self.end.clone())
    }

    /// `next` must start where this one ends.
    pub(crate) fn append(&mut self, next: &Self) {
        if next.intents.is_empty() {
            return;
        }
        self.intents.extend(&next.intents);
        self.path.extend(&next.path);
        self.end.clone_from(&next.end);
        self.moves = self.moves.with(next.moves);
        self.touched.extend(&next.touched);
        self.interruption = next.interruption;
    }

    pub(crate) fn followed_by(mut self, next: &Self) -> Self {
        self.append(next);
        self
    }

    pub fn has_touched(&self, trigger: TriggerRef) -> bool {
        self.touched.iter().any(|(touched, _)| *touched == trigger)
    }

    pub fn has_touched_the_goal(&self) -> bool {
        self.has_touched(GOAL)
    }

    /// Whether it ends in a fall, and so back at its checkpoint.
    pub fn ends_lost(&self) -> bool {
        self.interruption == Some(Interruption::Lost)
    }

    pub fn uses_a_teleporter(&self) -> bool {
        self.moves.contains(MoveSet::TELEPORTER)
    }

    fn touch(&mut self, trigger: TriggerRef) {
        if !self.has_touched(trigger) {
            self.touched.push((trigger, self.end.tick));
        }
    }

    /// The offset along the ground from the body to a point.
    pub(crate) fn offset_to(&self, point: Vec3) -> Vec3 {
        let body = self.body();
        body.gravity.horizontal_offset(body.feet, point)
    }
}

/// Steps sequences as the world steps its player, and counts the ticks as its effort.
pub struct Runner<'a> {
    pub level: &'a Level,
    pub feel: &'a Feel,
    /// Teleporters work.
    pub are_gates_open: bool,
    /// The paint and the power-ups of an armed player, which are taken to stay as they are.
    pub status: Option<Status<'a>>,
    pub is_cancelled: CancelCheck<'a>,
    spent_ticks: Cell<u64>,
}

impl<'a> Runner<'a> {
    pub fn new(level: &'a Level, feel: &'a Feel, is_cancelled: CancelCheck<'a>) -> Self {
        Self {
            level,
            feel,
            are_gates_open: true,
            status: None,
            is_cancelled,
            spent_ticks: Cell::new(0),
        }
    }

    pub fn spent_ticks(&self) -> u64 {
        self.spent_ticks.get()
    }

    /// Counts other work as this many ticks.
    pub(crate) fn charge(&self, ticks: u64) {
        self.spent_ticks.set(self.spent_ticks.get() + ticks);
    }

    /// Runs and records one tick. `None` if that interrupts the sequence.
    pub(crate) fn step(&self, inputs: &mut InputSequence, intent: Intent) -> Option<()> {
        self.charge(1);
        let RunState {
            pawn,
            tick,
            crumbling,
        } = &mut inputs.end;
        let level = &*crumbling.apply(self.level, *tick);
        let context = StepContext {
            role: Role::Runner,
            crumbling,
            are_gates_open: self.are_gates_open,
            status: self.status,
            ..StepContext::alone(level, self.feel, *tick)
        };
        let result = step_pawn(&context, pawn, intent, None);
        *tick += 1;
        let mut moves = MoveSet::started_in(&result.moved);
        let mut interruption = result.launched_by.map(Interruption::Carried);
        if result.launched_by.is_some() {
            moves = moves.with(MoveSet::SPRING);
        }
        let checkpoint = pawn.checkpoint.filter(|_| result.reached_checkpoint);
        if result.needs_respawn {
            pawn.respawn(level, self.feel, *tick);
            moves = moves.with(MoveSet::RESPAWN);
            interruption = (!intent.pressed.has(Button::Respawn)).then_some(Interruption::Lost);
        }
        crumbling.advance_alone(level, *tick, &pawn.body, self.feel.capsule(&pawn.body));
        for &trigger in result
            .fired
            .iter()
            .filter(|trigger| trigger.kind == ObjectKind::Teleporter)
        {
            for effect in level
                .triggers()
                .get(trigger)
                .iter()
                .flat_map(|trigger| &trigger.effects)
            {
                if let TriggerEffect::Teleport(destination) = effect {
                    pawn.teleport(level, self.feel, *destination, *tick);
                    moves = moves.with(MoveSet::TELEPORTER);
                    interruption = Some(Interruption::Carried(trigger));
                }
            }
        }
        // The world looks for the finish last, with the standing body.
        let is_at_finish =
            level
                .triggers()
                .is_at_finish(&pawn.body, &self.feel.body, f64::from(*tick));
        if is_at_finish {
            inputs.touch(GOAL);
        }
        let checkpoint = checkpoint.map(|index| TriggerRef {
            kind: ObjectKind::Checkpoint,
            index,
        });
        for trigger in result
            .fired
            .into_iter()
            .chain(result.launched_by)
            .chain(checkpoint)
        {
            if trigger != GOAL {
                inputs.touch(trigger);
            }
        }
        let body = inputs.body();
        let point = PathPoint {
            feet: body.feet,
            is_grounded: body.is_grounded(),
            air_jumps_used: body.air_jumps_used as u8,
        };
        inputs.path.push(point);
        inputs.intents.push(intent);
        inputs.moves = inputs.moves.with(moves);
        inputs.interruption = interruption;
        interruption.is_none().then_some(())
    }

    /// The state at the start of a sequence, and after each of its ticks.
    pub fn replay(
        &self,
        start: &RunState,
        intents: &[Intent],
        mut visit: impl FnMut(&RunState),
    ) -> InputSequence {
        let mut inputs = InputSequence::new(start.clone());
        visit(&inputs.end);
        for intent in intents {
            self.step(&mut inputs, *intent);
            visit(&inputs.end);
        }
        inputs
    }
}

pub(crate) const GOAL: TriggerRef = TriggerRef {
    kind: ObjectKind::Goal,
    index: 0,
};
