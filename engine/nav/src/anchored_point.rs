//! A point that moves with a part of the level.

use apsis_level::{Level, Motion, TriggerRef};
use apsis_movement::{Solid, ticks};
use glam::Vec3;

/// What a point goes along with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    World,
    /// One that moves.
    Solid(Solid),
    /// One that a moving box carries.
    Trigger(TriggerRef),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnchoredPoint {
    pub anchor: Anchor,
    /// Where it is at tick 0.
    pub at_start: Vec3,
}

impl Anchor {
    pub(crate) fn of_solid(level: &Level, solid: Solid) -> Self {
        if level.is_moving(solid) {
            Self::Solid(solid)
        } else {
            Self::World
        }
    }

    pub(crate) fn of_trigger(level: &Level, trigger: TriggerRef) -> Self {
        match level.triggers().motion_of(trigger) {
            Some(_) => Self::Trigger(trigger),
            None => Self::World,
        }
    }

    /// Where a point that goes along with it from one tick is at another.
    pub(crate) fn carry(self, level: &Level, point: Vec3, from_tick: u32, to_tick: u32) -> Vec3 {
        let times = [from_tick, to_tick].map(f64::from);
        match self {
            Self::World => point,
            Self::Solid(solid) => match times.map(|time| level.cuboid(solid, time)) {
                [Some(from), Some(to)] => to.to_world(from.to_local(point)),
                _ => point,
            },
            Self::Trigger(trigger) => {
                match times.map(|time| level.triggers().volume_at(trigger, time)) {
                    [Some(from), Some(to)] => point - from.center() + to.center(),
                    _ => point,
                }
            }
        }
    }

    /// The point that is at `position` at a tick.
    pub(crate) fn point(self, level: &Level, position: Vec3, tick: u32) -> AnchoredPoint {
        AnchoredPoint {
            anchor: self,
            at_start: self.carry(level, position, tick, 0),
        }
    }

    fn motion(self, level: &Level) -> Option<&Motion> {
        let layout = level.layout();
        match self {
            Self::Solid(Solid::Block(index)) => Some(&layout.blocks[index].motion),
            Self::Solid(Solid::Model(index)) => {
                level.carrier_motion(&layout.models[index].attached_to)
            }
            Self::Trigger(trigger) => level.triggers().motion_of(trigger),
            Self::World | Self::Solid(Solid::Landmark(_) | Solid::Planet(_)) => None,
        }
    }

    /// The ticks after which its motion repeats. Zero if it stands still.
    pub(crate) fn period_ticks(self, level: &Level) -> u32 {
        self.motion(level)
            .map_or(0, |motion| ticks(motion.period()))
    }
}

impl AnchoredPoint {
    pub(crate) fn fixed(position: Vec3) -> Self {
        Self {
            anchor: Anchor::World,
            at_start: position,
        }
    }

    /// Its position in the world at a tick.
    pub fn position_at(&self, level: &Level, tick: u32) -> Vec3 {
        self.anchor.carry(level, self.at_start, 0, tick)
    }
}
