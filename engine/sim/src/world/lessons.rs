//! A tutorial's lessons: watching for the player to do what each one asks.

use super::data::{TickContext, World};
use crate::event::EventKind;
use crate::progress::{LessonProgress, Outcome};
use apsis_level::{Layout, Lesson, LessonGoal, ObjectKind, Sign};
use apsis_movement::{Intent, MoveKind, TICK};

/// How much of each thing a lesson asks for.
const METRES_TO_RUN: f32 = 6.0;
const RADIANS_TO_TURN: f32 = 1.2;
const JUMPS: f32 = 2.0;
const VOLLEYS: f32 = 5.0;
const SWIM_STROKES: f32 = 5.0;
const METRES_TO_SLIDE: f32 = 4.0;
const WALL_JUMPS: f32 = 2.0;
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
        } else if completion >= COMPLETE || self.passes_over(remaining, tick, intent) {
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

    /// Whether the first of these lessons is of a move that the feel lacks, or that the player has run past.
    fn passes_over(&self, lessons: &[Lesson], tick: &TickContext<'_>, intent: Intent) -> bool {
        let Some(kind) = lessons[0].until.optional_move() else {
            return false;
        };
        let is_reached = |lesson: &Lesson| {
            lesson.until.is_milestone() && self.share_done(lesson.until, tick, intent) > 0.0
        };
        !tick.rules.feel.has(kind) || lessons.iter().any(is_reached)
    }

    /// Where the current lesson is to be done, if it names a sign.
    pub fn lesson_place<'a>(&self, layout: &'a Layout) -> Option<&'a Sign> {
        let place = &layout.lessons.get(self.progress.lesson.index)?.place;
        let mut signs = layout.signs.iter();
        signs.find(|sign| !place.is_empty() && sign.name == *place)
    }

    /// The share of a goal that the player did in this tick.
    fn share_done(&self, goal: LessonGoal, tick: &TickContext<'_>, intent: Intent) -> f32 {
        let player = self.player();
        let body = &player.pawn.body;
        let metres = body.ground_velocity.length() * TICK;
        let mut events = tick
            .events
            .iter()
            .filter(|event| event.actor == player.id)
            .map(|event| event.kind);
        let mut did = |wanted: EventKind| f32::from(events.any(|kind| kind == wanted));
        match goal {
            LessonGoal::Move => metres / METRES_TO_RUN,
            LessonGoal::Look => intent.turn.abs() / RADIANS_TO_TURN,
            LessonGoal::Jump => did(EventKind::Jumped) / JUMPS,
            LessonGoal::Dash => did(EventKind::MoveStarted(MoveKind::Dash)),
            LessonGoal::Fire => {
                f32::from(events.any(|kind| matches!(kind, EventKind::Fired { .. }))) / VOLLEYS
            }
            LessonGoal::Dive => did(EventKind::SwimStroke) / SWIM_STROKES,
            LessonGoal::Slide if body.is_performing(MoveKind::Slide) => metres / METRES_TO_SLIDE,
            LessonGoal::Slide => 0.0,
            LessonGoal::DashJump => did(EventKind::MoveStarted(MoveKind::DashJump)),
            LessonGoal::WallJump => did(EventKind::MoveStarted(MoveKind::WallJump)) / WALL_JUMPS,
            LessonGoal::LedgeGrab => did(EventKind::MoveStarted(MoveKind::LedgeGrab)),
            LessonGoal::GroundPound => did(EventKind::MoveStarted(MoveKind::GroundPound)),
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
