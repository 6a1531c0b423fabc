//! The boss, as its entrance and its death both need it.

use super::framing::{Vantage, flattened, turned};
use super::puppet;
use crate::builder::SceneBuilder;
use apsis_sim::{Actor, Body, Character, State};
use glam::{Quat, Vec3};

/// In the boss's sizes.
const LIGHT_RANGE: f32 = 3.5;
const LIGHT_COLOR: Vec3 = Vec3::new(0.9, 0.75, 0.7);
/// However small a boss is, it is filmed as if it had this size in metres.
const MIN_SIZE: f32 = 2.0;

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

    /// The point over its feet at a share of its height.
    pub fn at_height(&self, share: f32) -> Vec3 {
        self.body.feet + self.body.up * self.character.height * share
    }

    /// A clear view from `turn` radians round from a direction. The eye is `distance` away and `rise`
    /// over its middle, in its sizes.
    pub fn vantage(
        &self,
        state: &State,
        direction: Vec3,
        turn: f32,
        [distance, rise]: [f32; 2],
    ) -> Vantage {
        let up = self.body.up;
        let out = turned(flattened(direction, up), up, turn);
        let wanted = Vantage {
            subject: self.at_height(0.55),
            up,
            offset: (out * distance + up * rise) * self.size,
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
        let hind = heading * -0.35 * self.character.width * f32::from(rear > 0.0);
        let actor = &mut state.world.actors[self.index];
        puppet::place(actor, feet + hind - tilt * hind, tilt * up, tilt * heading);
        actor
    }

    /// A lamp on the camera's side of it, since it may stand in the night.
    pub fn light(&self, builder: &mut SceneBuilder<'_>, strength: f32) {
        let toward_eye = flattened(builder.scene.camera.eye - self.body.feet, self.body.up);
        let position = self.at_height(0.9) + toward_eye * self.size;
        builder.add_light(position, LIGHT_RANGE * self.size, LIGHT_COLOR * strength);
    }
}
