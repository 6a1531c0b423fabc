//! The record of which platforms have been stood on, and so are crumbling or gone.

use crate::layout::{Layout, ObjectKind};
use crate::level::Level;
use apsis_movement::{Body, Capsule, Solid, TICK, ticks};
use serde::Serialize;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Metres by which a body may be inside a box that returns, as when it stands on one beside it.
const MAX_OVERLAP: f32 = 0.01;

/// By the index of each box, the tick from which it has been shaking.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Crumbling(BTreeMap<usize, u32>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrumblePhase {
    Whole,
    /// From 0 when it was stood on to 1 as it goes.
    Shaking(f32),
    /// For these seconds so far.
    Gone(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum CrumbleChange {
    Cracked,
    Collapsed,
    Returned,
}

/// The ticks for which a box still holds after it is stood on.
fn holding_ticks(layout: &Layout, block: usize) -> u32 {
    ticks(layout.blocks[block].crumble).max(1)
}

impl Crumbling {
    pub const NONE: &Self = &Self(BTreeMap::new());

    /// At `time`, in ticks.
    pub fn phase(&self, layout: &Layout, block: usize, time: f64) -> CrumblePhase {
        let Some(&since) = self.0.get(&block) else {
            return CrumblePhase::Whole;
        };
        let elapsed = (time - f64::from(since)).max(0.0) as f32;
        let holding = holding_ticks(layout, block) as f32;
        if elapsed < holding {
            CrumblePhase::Shaking(elapsed / holding)
        } else {
            CrumblePhase::Gone((elapsed - holding) * TICK)
        }
    }

    /// The indices of the boxes that are not whole.
    pub fn blocks(&self) -> impl Iterator<Item = usize> {
        self.0.keys().copied()
    }

    /// The latest tick on which one of them was first trodden on.
    pub fn last_trodden(&self) -> Option<u32> {
        self.0.values().copied().max()
    }

    /// The level as it is at a tick, without the platforms that are gone.
    pub fn apply<'a>(&self, level: &'a Level, tick: u32) -> Cow<'a, Level> {
        let mut gone = Vec::new();
        for (&block, &since) in &self.0 {
            if tick >= since + holding_ticks(level.layout(), block) {
                gone.push(Solid::Block(block));
            }
        }
        level.without(gone)
    }

    /// Call for each body once it has moved, with the number of the next tick. Returns the index of
    /// the box that it has set shaking.
    pub fn tread(&mut self, layout: &Layout, body: &Body, tick: u32) -> Option<usize> {
        let Solid::Block(block) = body.ground?.solid else {
            return None;
        };
        if layout.blocks.get(block)?.crumble == 0.0 || self.0.contains_key(&block) {
            return None;
        }
        self.0.insert(block, tick);
        Some(block)
    }

    /// Call once a tick, with the number of the next. A box does not return onto any of `bodies`.
    pub fn advance<'a>(
        &mut self,
        level: &Level,
        tick: u32,
        bodies: impl Iterator<Item = (&'a Body, Capsule)> + Clone,
        mut on_change: impl FnMut(usize, CrumbleChange),
    ) {
        let layout = level.layout();
        self.0.retain(|&block, since| {
            let goes_at = *since + holding_ticks(layout, block);
            if tick == goes_at {
                on_change(block, CrumbleChange::Collapsed);
            }
            if tick < goes_at + ticks(layout.blocks[block].crumble_return) {
                return true;
            }
            let is_blocked = bodies.clone().any(|(body, capsule)| {
                let segment = capsule.segment(body.feet, body.axis);
                let radius = capsule.radius - MAX_OVERLAP;
                level.overlaps(Solid::Block(block), f64::from(tick), segment, radius)
            });
            if !is_blocked {
                on_change(block, CrumbleChange::Returned);
            }
            is_blocked
        });
    }

    /// [`Self::tread`] and [`Self::advance`], for a body that is alone in its level.
    pub fn advance_alone(&mut self, level: &Level, tick: u32, body: &Body, capsule: Capsule) {
        self.tread(level.layout(), body, tick);
        self.advance(level, tick, std::iter::once((body, capsule)), |_, _| {});
    }

    /// Keeps each with its box through an edit, as long as that still crumbles.
    pub fn carry_over(&mut self, before: &Layout, after: &Layout) {
        for (block, since) in std::mem::take(&mut self.0) {
            if let Some(block) = after.index_after_edit(before, ObjectKind::Block, block)
                && after.blocks[block].crumble > 0.0
            {
                self.0.insert(block, since);
            }
        }
    }
}
