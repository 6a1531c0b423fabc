//! A tutorial's lessons: watching for the player to do what each one asks.

use super::data::{TickContext, World};
use crate::event::EventKind;
use crate::progress::{LessonProgress, Outcome};
use apsis_level::{LessonGoal, ObjectKind};
use apsis_movement::{Intent, MoveKind, TICK};

/// How much of each thing a lesson asks for.
const METRES_TO_RUN: f32 = 6.0;
const RADIANS_TO_TURN: f32 = 1.2;
const JUMPS: f32 = 2.0;
const VOLLEYS: f32 = 5.0;
const SWIM_STROKES: f32 = 5.0;
/// A sum of shares may fall just short of 1.
const COMPLETE: f32 = 0.999;

impl World {
    pub(super) fn update_lesson(&mut self, tick: &mut TickContext<'_>, intent: Intent) {
        let progress = self.progress.lesson;
        let remaining = tick
            .level
            .layout()
            .lessons
            .get(progress.index..)
            .unwrap_or_default();
        let Some(lesson) = remaining.first() else {
            return;
        };
        let completion = progress.completion + self.share_done(lesson.until, tick, intent);

        // Whoever runs ahead to the teleporter has no need of the lessons before it.
        let completed_count = if self.share_done(LessonGoal::Teleport, tick, intent) > 0.0
            && let Some(skipped) = remaining
                .iter()
                .position(|lesson| lesson.until == LessonGoal::Teleport)
        {
            skipped + 1
        } else if completion >= COMPLETE {
            1
        } else {
            self.progress.lesson.completion = completion;
            return;
        };
        self.progress.lesson = LessonProgress {
            index: progress.index + completed_count,
            completion: 0.0,
        };
        tick.events
            .push(self.player().event(self.tick, EventKind::LessonCompleted));
    }

    /// The share of a goal that the player did in this tick.
    fn share_done(&self, goal: LessonGoal, tick: &TickContext<'_>, intent: Intent) -> f32 {
        let player = self.player();
        let mut events = tick
            .events
            .iter()
            .filter(|event| event.actor == player.id)
            .map(|event| event.kind);
        let mut did = |wanted: EventKind| f32::from(events.any(|kind| kind == wanted));
        match goal {
            LessonGoal::Move => player.pawn.body.ground_velocity.length() * TICK / METRES_TO_RUN,
            LessonGoal::Look => intent.turn.abs() / RADIANS_TO_TURN,
            LessonGoal::Jump => did(EventKind::Jumped) / JUMPS,
            LessonGoal::Dash => did(EventKind::MoveStarted(MoveKind::Dash)),
            LessonGoal::Fire => {
                f32::from(events.any(|kind| matches!(kind, EventKind::Fired { .. }))) / VOLLEYS
            }
            LessonGoal::Dive => did(EventKind::SwimStroke) / SWIM_STROKES,
            LessonGoal::Swap => did(EventKind::WeaponSwapped),
            LessonGoal::Teleport => did(EventKind::Teleported),
            // These may be possible only once, so they count however early they were done.
            LessonGoal::Checkpoint => f32::from(player.pawn.checkpoint.is_some()),
            LessonGoal::PickUp => f32::from(self.spent_triggers.contains_any(ObjectKind::Pickup)),
            LessonGoal::Kill => f32::from(!self.has_marked()),
            LessonGoal::Win => f32::from(self.progress.outcome == Outcome::Won),
        }
    }
}
