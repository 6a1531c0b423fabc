//! What every kind of level object defines.

use super::handle::{Handle, HandleBounds};
use crate::collision::CollisionMeshes;
use crate::gravity_field::GravityField;
use crate::trigger::Trigger;
use apsis_params::Params;

/// Its fields are its keys in a file and its rows in the editor. Handle 0 is the object itself, and
/// any others are parts of it that can be dragged by themselves.
pub trait LevelObject: Params {
    /// What lists and reports call a handle. `number` is the object's place in its list, from 1.
    fn name(&self, number: usize, handle: usize) -> String;

    fn handle_count(&self) -> usize {
        1
    }

    fn handle(&self, index: usize) -> Handle;

    /// Takes those values of a handle that it has.
    fn set_handle(&mut self, index: usize, handle: Handle);

    /// The box that is clicked to select a handle.
    fn bounds(&self, handle: usize, meshes: &CollisionMeshes) -> HandleBounds;

    /// Every object of a kind has one, or none has.
    fn trigger(&self) -> Option<Trigger> {
        None
    }

    /// Every object of a kind has one, or none has. A planet's comes from its terrain instead.
    fn gravity_field(&self) -> Option<GravityField> {
        None
    }
}
