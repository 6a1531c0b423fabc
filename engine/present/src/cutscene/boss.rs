//! The boss, as its entrance and its death both need it.

use super::framing::{Vantage, flattened, turned};
use super::puppet;
use apsis_sim::{Actor, Body, Character, Landmark, LandmarkKind, State};
use glam::{Quat, Vec3};

/// However small a boss is, it is filmed as if it had this size in metres.
const MIN_SIZE: f32 = 2.0;
/// Cameras look at this share of its height.
const MIDDLE_HEIGHT: f32 = 0.58;
/// How far its hind legs stand behind its middle, as a share of its width.
const HIND_LEGS: f32 = 0.35;
/// A hive is the boss's own while that is within this many of the hive's sizes.
const HIVE_REACH: f32 = 3.0;
const GLOW_PALENESS: f32 = 0.25;
const GLOW: f32 = 2.5;
/// In metres a second, which is enough for a full stride.
pub(super) const STRIDING_PACE: f32 = 3.0;

/// Where a camera stands from a boss.
#[derive(Clone, Copy)]
pub(super) struct Angle {
    /// In radians, round from a direction.
    pub turn: f32,
    /// From its middle, in its sizes.
    pub distance: f32,
    pub rise: f32,
}

pub(super) struct Boss {
    /// Among the world's actors.
    pub index: usize,
    pub character: Character,
    /// As it stands in the game.
    pub body: Body,
    /// The greater of its height and its width, in metres.
    pub size: f32,
}

impl Boss {
    pub fn of(state: &State) -> Option<Self> {
        let actor = state.world.boss(&state.rules.cast)?;
        let character = actor.character(&state.rules.cast)?.clone();
        Some(Self {
            index: state.world.index_of(actor.id)?,
            body: actor.pawn.body,
            size: character.height.max(character.width).max(MIN_SIZE),
            character,
        })
    }

    pub fn hive<'a>(&self, state: &'a State) -> Option<&'a Landmark> {
        let hive = state.level.layout().landmark_of_kind(LandmarkKind::Hive)?;
        (hive.position.distance(self.body.feet) < HIVE_REACH * hive.size).then_some(hive)
    }

    /// Away from its hive, or with none toward the hero.
    pub fn front(&self, state: &State) -> Vec3 {
        let direction = match self.hive(state) {
            Some(hive) => self.body.feet - hive.position,
            None => state.world.player().pawn.body.feet - self.body.feet,
        };
        flattened(direction, self.body.up)
    }

    /// The point over its feet at a share of its height.
    pub fn at_height(&self, share: f32) -> Vec3 {
        self.body.feet + self.body.up * self.character.height * share
    }

    /// Its own colour, as a light.
    pub fn glow_color(&self) -> Vec3 {
        self.character.color.linear().lerp(Vec3::ONE, GLOW_PALENESS) * GLOW
    }

    pub fn middle(&self) -> Vec3 {
        self.at_height(MIDDLE_HEIGHT)
    }

    /// A clear view of it, from as near to an angle as there is one.
    pub fn vantage(&self, state: &State, direction: Vec3, angle: Angle) -> Vantage {
        let up = self.body.up;
        let out = turned(flattened(direction, up), up, angle.turn);
        let wanted = Vantage {
            subject: self.middle(),
            up,
            offset: (out * angle.distance + up * angle.rise) * self.size,
        };
        wanted.cleared(&state.level, state.world.tick.into())
    }

    /// Stands it somewhere, reared back by `rear` radians and tipped to its right by `roll`.
    pub fn pose<'a>(
        &self,
        state: &'a mut State,
        feet: Vec3,
        heading: Vec3,
        [rear, roll]: [f32; 2],
    ) -> &'a mut Actor {
        let up = state.level.up(feet);
        let heading = flattened(heading, up);
        let tilt =
            Quat::from_axis_angle(heading.cross(up), rear) * Quat::from_axis_angle(heading, roll);
        // It pivots on its hind legs, so that they stay out of the ground.
        let hind = heading * -HIND_LEGS * self.character.width * f32::from(rear > 0.0);
        let actor = &mut state.world.actors[self.index];
        puppet::place(actor, feet + hind - tilt * hind, tilt * up, tilt * heading);
        actor
    }
}
