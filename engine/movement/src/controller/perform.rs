//! The state machine that starts, runs and ends moves.

use super::state::Controller;
use crate::intent::Intent;
use crate::move_state::{ActiveMove, MoveKind, MoveLayer};
use crate::moves::{MoveContext, Transition};

impl Controller<'_> {
    /// Runs one layer's moves for this tick, and returns the one that started, if any did.
    pub(super) fn perform_moves(&mut self, layer: MoveLayer, intent: Intent) -> Option<MoveKind> {
        let feel = self.feel;
        let mut context = MoveContext {
            top_speed: self.top_speed(),
            body: self.body,
            intent,
        };
        if let Some(active) = context.body.moves.layer_mut(layer) {
            active.ticks_left = active.ticks_left.saturating_sub(1);
        }

        let mut started = None;
        for &kind in MoveKind::ALL {
            let definition = feel.get_move(kind);
            if definition.layer() != layer {
                continue;
            }
            if context.body.moves.is_ready(kind)
                && let Some(timers) = definition.try_start(&mut context)
            {
                *context.body.moves.layer_mut(layer) = Some(ActiveMove {
                    kind,
                    ticks_left: timers.duration,
                });
                *context.body.moves.cooldown_mut(kind) = timers.cooldown;
                started = Some(kind);
            }
            let cooldown = context.body.moves.cooldown_mut(kind);
            *cooldown = cooldown.saturating_sub(1);
        }

        if let Some(active) = *context.body.moves.layer_mut(layer)
            && feel
                .get_move(active.kind)
                .tick(&mut context, active.ticks_left)
                == Transition::End
        {
            *context.body.moves.layer_mut(layer) = None;
        }
        started
    }

    pub(super) fn moves_allow_steering(&self) -> bool {
        self.body
            .moves
            .active()
            .all(|active| self.feel.get_move(active.kind).allows_steering())
    }
}
