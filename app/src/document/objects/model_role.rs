//! What an imported model is for, and the size that suits that.

use apsis_sim::{CollisionMesh, ModelFile, ObjectId};

/// The longest side of a fitted model, as a multiple of the player's height.
const FITTED_SIZE: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ModelRole {
    /// A new object in the level.
    New,
    /// Another file for one of the level's models.
    Replace(ObjectId),
    Player,
}

impl ModelRole {
    /// Stands a model on its origin, at a size that suits the player.
    pub fn fit(self, file: &mut ModelFile, collider: &CollisionMesh, player_height: f32) {
        file.fit(collider, |size| match self {
            Self::Player => player_height / size.y.max(size.max_element() / 2.0),
            Self::New | Self::Replace(_) => FITTED_SIZE * player_height / size.max_element(),
        });
    }
}
