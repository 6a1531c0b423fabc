//! What every kind of level object defines.

use super::handle::{Handle, HandleBounds};
use super::tags::Tags;
use crate::collision::CollisionMeshes;
use crate::gravity_field::GravityField;
use crate::trigger::Trigger;
use apsis_params::{Params, Value};

/// Its fields are its keys in a file and its rows in the editor. Handle 0 is the object itself, and
/// any others are parts of it that can be dragged by themselves.
pub trait LevelObject: Params {
    /// What lists and reports call a handle. `number` is the object's place in its list, from 1.
    fn name(&self, number: usize, handle: usize) -> String;

    /// Only for a kind that [can be named](crate::ObjectKind::can_be_named).
    fn set_name(&mut self, name: &str) {
        for mut field in self.fields() {
            if field.spec.key == "name" {
                field.slot.set(Value::Text(name.to_owned()));
            }
        }
    }

    fn handle_count(&self) -> usize {
        1
    }

    fn handle(&self, index: usize) -> Handle;

    /// Takes those values of a handle that it has.
    fn set_handle(&mut self, index: usize, handle: Handle);

    /// The box that is clicked to select a handle.
    fn bounds(&self, handle: usize, meshes: &CollisionMeshes) -> HandleBounds;

    fn tags(&self) -> &Tags;

    fn tags_mut(&mut self) -> &mut Tags;

    /// The name of the box that carries it, which is empty if none does. `None` for a kind that
    /// cannot be attached.
    fn attached_to(&self) -> Option<&str> {
        None
    }

    /// An empty name detaches it.
    fn attach_to(&mut self, _carrier: &str) {}

    /// Every object of a kind has one, or none has.
    fn trigger(&self) -> Option<Trigger> {
        None
    }

    /// Every object of a kind has one, or none has. A planet's comes from its terrain instead.
    fn gravity_field(&self) -> Option<GravityField> {
        None
    }
}

/// An object's own name or, with none, one such as "Coin 3".
pub(super) fn name_or_number(name: &str, noun: &str, number: usize) -> String {
    if name.is_empty() {
        format!("{noun} {number}")
    } else {
        name.to_owned()
    }
}
