//! Which of a tick's presses came to nothing, for the timeline's markers and the Collision workspace.

use apsis_movement::{Body, Button, Feel, Intent, JumpRefusal, MoveKind, MoveRefusal, MoveResult};

/// The moves that the Dive button starts.
const DIVE_MOVES: [MoveKind; 5] = [
    MoveKind::Crouch,
    MoveKind::Slide,
    MoveKind::Dive,
    MoveKind::WallSwim,
    MoveKind::GroundPound,
];

/// One step of a body, and what came of it.
#[derive(Clone, Copy)]
pub struct TriedStep<'a> {
    pub feel: &'a Feel,
    pub intent: Intent,
    pub before: &'a Body,
    pub after: &'a Body,
    pub moved: &'a MoveResult,
}

impl TriedStep<'_> {
    /// Whether Jump is held from a press that gave no jump, and so glides, at once or from the top.
    pub fn asks_for_glide(&self) -> bool {
        self.feel.has(MoveKind::Glide) && self.after.moves.has_spare_press
    }

    /// Why a press of Jump gave nothing. One that glides is not refused.
    pub fn jump_refusal(&self) -> Option<JumpRefusal> {
        let is_final = |refusal: &JumpRefusal| *refusal != JumpRefusal::Buffered;
        let refusal = self.moved.jump_refusal;
        refusal.filter(|refusal| !(is_final(refusal) && self.asks_for_glide()))
    }

    /// Why a press of Dash or of Dive did nothing at all.
    pub fn refused_press(&self) -> Option<MoveRefusal> {
        self.refused_dash().or_else(|| self.refused_dive())
    }

    fn refused_dash(&self) -> Option<MoveRefusal> {
        if !self.intent.pressed.has(Button::Dash) {
            return None;
        }
        if !self.feel.has(MoveKind::Dash) {
            return Some(MoveRefusal {
                kind: MoveKind::Dash,
                reason: "the feel has no dash",
            });
        }
        self.refusal_among(&[MoveKind::Dash])
    }

    fn refused_dive(&self) -> Option<MoveRefusal> {
        let lets_go = [MoveKind::LedgeGrab, MoveKind::Climb]
            .into_iter()
            .any(|kind| self.before.is_performing(kind));
        let is_taken = DIVE_MOVES
            .into_iter()
            .any(|kind| self.after.is_performing(kind));
        if !self.intent.pressed.has(Button::Dive) || lets_go || is_taken {
            return None;
        }
        if let Some(refusal) = self.refusal_among(&DIVE_MOVES) {
            return Some(refusal);
        }
        let (kind, reason) = if self.before.is_grounded() {
            (MoveKind::Crouch, "the feel has no crouch")
        } else {
            (MoveKind::GroundPound, "the feel has no ground pound")
        };
        // Whoever can dive or crouch may be pressing early, for the landing.
        let has_a_use = self.feel.has(kind)
            || self.feel.has(MoveKind::Crouch)
            || self.after.modifiers.dive_traction.is_some();
        (!has_a_use).then_some(MoveRefusal { kind, reason })
    }

    fn refusal_among(&self, kinds: &[MoveKind]) -> Option<MoveRefusal> {
        let mut refusals = self.moved.refusals.into_iter().flatten();
        refusals.find(|refusal| kinds.contains(&refusal.kind))
    }
}
