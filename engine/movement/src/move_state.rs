//! Which moves a body is performing, and what its moves remember from tick to tick.

use crate::collide::Contact;
use crate::move_kind::MoveKind;
use glam::{Vec2, Vec3};
use serde::Serialize;
use strum::EnumCount;

/// Ticks for which a landing or a crouch is remembered: longer than any jump's window.
const MEMORY_TICKS: u32 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ActiveMove {
    pub kind: MoveKind,
    /// Counts down to 0 from the duration that the move started with.
    pub ticks_left: u32,
}

/// A wall that the body touches, or lately touched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct NearWall {
    pub contact: Contact,
    /// Horizontal, and away from the wall.
    pub normal: Vec3,
    pub is_climbable: bool,
    /// The body has run or flown into it, and touched it ever since.
    pub was_run_into: bool,
    /// 0 while it is touched.
    pub ticks_ago: u32,
}

/// The landing of a jump.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LastLanding {
    /// `None` for a plain jump.
    pub jump: Option<MoveKind>,
    pub ticks_ago: u32,
}

/// The moment at which the body last crouched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct CrouchStart {
    /// Its speed then, against the top speed.
    pub speed_share: f32,
    pub ticks_ago: u32,
}

/// With no stance and no action, a body runs on the ground and jumps or falls off it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MoveState {
    pub stance: Option<ActiveMove>,
    pub action: Option<ActiveMove>,
    /// It is looked for only if the feel has a wall move.
    pub wall: Option<NearWall>,
    /// The body holds on to that wall, and goes where it goes.
    pub is_gripping: bool,
    /// The normals of the last two walls that it jumped off, the latest first. They are zero after a landing.
    pub jumped_off_walls: [Vec3; 2],
    /// Metres from its feet up to the ledge that it hangs from, or last hung from.
    pub ledge_height: f32,
    /// Metres that it has yet to rise to get over the ledge that it holds.
    pub pull_up_height: Option<f32>,
    /// During a climb, the direction of the movement keys that goes up.
    pub climb_keys: Vec2,
    pub last_landing: Option<LastLanding>,
    pub crouch_start: Option<CrouchStart>,
    /// Ticks until a slide is boosted again.
    pub slide_boost_ticks: u32,
    pub has_dashed_in_air: bool,
    /// Jump is still held, from a press in the air that gave no jump.
    pub has_spare_press: bool,
    /// It has come down on an enemy, and bounces on the next tick.
    pub is_bouncing: bool,
    /// For each move, the ticks until it can start again.
    cooldowns: [u16; MoveKind::COUNT],
}

impl MoveState {
    /// Its stance and its action.
    pub fn active(&self) -> impl Iterator<Item = ActiveMove> + use<> {
        [self.stance, self.action].into_iter().flatten()
    }

    /// Of a stance or an action.
    #[inline]
    pub fn is_performing(&self, kind: MoveKind) -> bool {
        self.active().any(|active| active.kind == kind)
    }

    /// Whether a move's cooldown is over.
    pub fn is_ready(&self, kind: MoveKind) -> bool {
        self.cooldown(kind) == 0
    }

    /// Ticks until the move can start again.
    pub fn cooldown(&self, kind: MoveKind) -> u32 {
        self.cooldowns[kind as usize].into()
    }

    pub(crate) fn set_cooldown(&mut self, kind: MoveKind, ticks: u32) {
        self.cooldowns[kind as usize] = ticks.try_into().unwrap_or(u16::MAX);
    }

    /// The wall that the body touches now.
    pub fn touched_wall(&self) -> Option<NearWall> {
        self.wall.filter(|wall| wall.ticks_ago == 0)
    }

    /// The wall that the body slides down, hangs from or climbs.
    pub fn held_wall(&self) -> Option<NearWall> {
        self.wall.filter(|_| self.is_gripping)
    }

    /// Call at the end of each tick.
    pub(crate) fn advance_timers(&mut self) {
        for cooldown in &mut self.cooldowns {
            *cooldown = cooldown.saturating_sub(1);
        }
        self.slide_boost_ticks = self.slide_boost_ticks.saturating_sub(1);
        if let Some(landing) = &mut self.last_landing {
            landing.ticks_ago += 1;
        }
        self.last_landing
            .take_if(|landing| landing.ticks_ago > MEMORY_TICKS);
        if let Some(start) = &mut self.crouch_start {
            start.ticks_ago += 1;
        }
        self.crouch_start
            .take_if(|start| start.ticks_ago > MEMORY_TICKS);
    }
}
