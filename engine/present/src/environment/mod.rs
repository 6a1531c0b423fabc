//! What the sky and the characters do to their surroundings: the night's light, motes, wakes and storms.

mod key_light;
mod motes;
mod storm;
mod wakes;

use crate::builder::SceneBuilder;

/// Call once the scene has its planets.
pub(crate) fn add_all(builder: &mut SceneBuilder<'_>) {
    builder.scene.surroundings.key_light = key_light::of(&builder.scene);
    builder.scene.surroundings.motes = motes::around_eye(builder);
    wakes::add_all(builder);
    storm::add(builder);
}
