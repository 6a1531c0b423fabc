//! The state machine that starts, runs and ends moves.

use super::state::Controller;
use crate::body::Body;
use crate::feel::Feel;
use crate::intent::Intent;
use crate::move_kind::{MoveKind, MoveLayer};
use crate::move_result::MoveRefusal;
use crate::move_state::ActiveMove;
use crate::moves::{MoveContext, Transition};

/// The game can give a body the wall swim that its feel lacks.
fn has_move(feel: &Feel, body: &Body, kind: MoveKind) -> bool {
    feel.has(kind) || (kind == MoveKind::WallSwim && body.modifiers.wall_swim_speed.is_some())
}

impl<'w> Controller<'w> {
    pub(super) fn move_context(&mut self, intent: Intent) -> MoveContext<'_, 'w> {
        MoveContext {
            intent,
            wish: self.body.wish_direction(intent),
            top_speed: self.top_speed(),
            gravity: self.feel.gravity,
            slide_time: self.footing.slide_time,
            slope: self.slope_limit(),
            hill_normal: self.body.up,
            body: self.body,
            shapes: &mut self.shapes,
            effects: &mut self.effects,
        }
    }

    fn active_move(&mut self, layer: MoveLayer) -> &mut Option<ActiveMove> {
        if layer == MoveLayer::Stance {
            &mut self.body.moves.stance
        } else {
            &mut self.body.moves.action
        }
    }

    /// Runs the stance or the action for this tick, and returns the move that started, if any did.
    pub(super) fn perform_moves(&mut self, layer: MoveLayer, intent: Intent) -> Option<MoveKind> {
        let current = self.active_move(layer).as_mut().map(|active| {
            active.ticks_left = active.ticks_left.saturating_sub(1);
            active.kind
        });
        let started = self.start_move(layer, current, intent);
        if started.is_some() {
            *self.active_move(layer) = started;
        }

        let active = (*self.active_move(layer))?;
        let feel = self.feel;
        // A move that is switched off while it has a timer running is seen to its end.
        let is_switched_off = active.ticks_left == 0 && !has_move(feel, self.body, active.kind);
        let definition = feel.get_move(active.kind);
        let mut context = MoveContext {
            hill_normal: self.hill_normal(),
            ..self.move_context(intent)
        };
        let transition = definition.tick(&mut context, active.ticks_left);
        if transition == Transition::End || is_switched_off {
            *self.active_move(layer) = None;
        }
        started.map(|started| started.kind)
    }

    /// Starts the last move of a layer that is wanted and can take over from `current`.
    pub(super) fn start_move(
        &mut self,
        layer: MoveLayer,
        current: Option<MoveKind>,
        intent: Intent,
    ) -> Option<ActiveMove> {
        let feel = self.feel;
        let mut context = self.move_context(intent);
        let mut refusal = None;
        let mut started = None;
        for &kind in layer.kinds().iter().rev() {
            let definition = feel.get_move(kind);
            if Some(kind) < current || (Some(kind) == current && !definition.restarts()) {
                break;
            }
            if !has_move(feel, context.body, kind) || !definition.is_wanted(&context) {
                continue;
            }
            let start = if context.body.moves.is_ready(kind) {
                definition.try_start(&mut context)
            } else {
                Err("it is too soon after the last one")
            };
            match start {
                Ok(timers) => {
                    context.body.moves.set_cooldown(kind, timers.cooldown);
                    started = Some(ActiveMove {
                        kind,
                        ticks_left: timers.duration,
                    });
                    break;
                }
                Err(reason) => {
                    refusal.get_or_insert(MoveRefusal { kind, reason });
                }
            }
        }
        self.result.refusals[layer as usize] = refusal;
        started
    }
}
