//! Offering rewards as a planet is left, and the player's choice among them.
//!
//! The choice is made with the controls of play, so that it is on the tape like any other input.

use super::data::{TickContext, World};
use crate::event::EventKind;
use crate::expedition::GeneratorStream;
use crate::fight::{Effect, PendingEffect};
use crate::reward::RewardOffer;
use apsis_movement::{Button, Intent};
use glam::Vec2;

/// How far the stick is pushed to move the highlight.
const STICK_THRESHOLD: f32 = 0.5;
/// Radians of looking that move it by one.
const TURN_PER_REWARD: f32 = 0.3;
const TAKING_BUTTONS: [Button; 3] = [Button::Jump, Button::Fire, Button::PickUp];

impl World {
    /// Returns whether there are any to offer. Those that the player does not have yet come first.
    pub(super) fn offer_rewards(&mut self, tick: &mut TickContext<'_>) -> bool {
        let layout = tick.level.layout();
        let Some(fighter) = &self.player().fighter else {
            return false;
        };
        let power_ups = &tick.rules.cast.power_ups;
        let mut order: Vec<_> = (0..power_ups.len()).collect();
        GeneratorStream::Rewards
            .rng(layout, self.progress.stage)
            .shuffle(&mut order);
        order.sort_by_key(|index| (!power_ups[*index].reward, fighter.power_up_counts[*index]));
        order.truncate(layout.expedition.rewards as usize);
        if order.is_empty() {
            return false;
        }
        let names = order.iter().map(|index| power_ups[*index].name.clone());
        self.progress.offer = Some(RewardOffer {
            rewards: names.collect(),
            highlighted: (order.len() - 1) / 2,
            since: self.tick,
            stick: 0,
            turn: 0.0,
        });
        let event = self.player().event(self.tick, EventKind::RewardsOffered);
        tick.events.push(event);
        true
    }

    pub(super) fn update_offer(&mut self, tick: &mut TickContext<'_>, intent: Intent) {
        let Some(mut offer) = self.progress.offer.take() else {
            return;
        };
        let is_open = offer.can_be_taken(self.tick);
        if is_open
            && TAKING_BUTTONS
                .into_iter()
                .any(|button| intent.pressed.has(button))
        {
            self.take_reward(tick, &offer.rewards[offer.highlighted]);
            return;
        }
        let step = highlight_step(&mut offer, intent);
        let highlighted = offer.highlighted.saturating_add_signed(step.into());
        if is_open && highlighted != offer.highlighted && highlighted < offer.rewards.len() {
            offer.highlighted = highlighted;
            let event = self.player().event(self.tick, EventKind::RewardHighlighted);
            tick.events.push(event);
        }
        self.progress.offer = Some(offer);
    }

    fn take_reward(&mut self, tick: &mut TickContext<'_>, name: &str) {
        let effects = tick
            .rules
            .cast
            .power_up(name)
            .map(|power_up| PendingEffect {
                target: self.player,
                source: None,
                effect: Effect::PowerUp(power_up),
            });
        self.apply_effects(tick, Vec::from_iter(effects));
        let event = self.player().event(self.tick, EventKind::RewardTaken);
        tick.events.push(event);
        self.progress.stage = (self.progress.stage + 1).min(tick.rules.last_stage());
    }
}

/// -1 for a push of the stick or a look to the left, 1 for the right, and otherwise 0.
fn highlight_step(offer: &mut RewardOffer, intent: Intent) -> i8 {
    let stick = side(intent.movement.x, STICK_THRESHOLD);
    let was_pushed = std::mem::replace(&mut offer.stick, stick) == stick;
    // With no mouse, the movement keys turn the player as well.
    if intent.movement != Vec2::ZERO {
        return if was_pushed { 0 } else { stick };
    }
    offer.turn += intent.turn;
    let step = side(offer.turn, TURN_PER_REWARD);
    if step != 0 {
        offer.turn = 0.0;
    }
    step
}

fn side(value: f32, threshold: f32) -> i8 {
    i8::from(value > threshold) - i8::from(value < -threshold)
}
