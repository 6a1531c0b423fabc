//! Keeps values that code has computed within their declared limits.

use crate::reflect::{Field, Params, Slot};
use glam::Vec3;

/// Clamps every number and vector of a table, at any depth.
pub fn clamp_to_limits(params: &mut dyn Params) {
    for Field { spec, slot } in params.fields() {
        let low = *spec.limits.start() as f32;
        let high = *spec.limits.end() as f32;
        match slot {
            Slot::Number(number) => *number = number.clamp(low, high),
            Slot::Vector(vector) => *vector = vector.clamp(Vec3::splat(low), Vec3::splat(high)),
            Slot::Table(table) => clamp_to_limits(table),
            Slot::Optional(optional) => {
                if let Some(table) = optional.table() {
                    clamp_to_limits(table);
                }
            }
            Slot::List(list) => {
                for index in 0..list.count() {
                    if let Some(item) = list.item_mut(index) {
                        clamp_to_limits(item);
                    }
                }
            }
            Slot::Count(_)
            | Slot::Place(_)
            | Slot::Places(_)
            | Slot::Switch(_)
            | Slot::Color(_)
            | Slot::Text(_)
            | Slot::Choice(_) => {}
        }
    }
}
