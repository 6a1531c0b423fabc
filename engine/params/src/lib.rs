//! A tunable value, declared once.
//!
//! A field's doc comment, range and unit yield its widget, its tooltip, its validation, `--set` and
//! the reference page:
//!
//! ```text
//! #[derive(Clone, PartialEq, Params)]
//! pub struct Jump {
//!     /// Share of each pulse left for the next.
//!     #[param(default = 1.0, limits = 0.0..=1.0, slider = 0.5..=1.0)]
//!     pub decay: f32,
//! }
//! ```
//!
//! A field takes `default`, `key`, `label`, `flatten` and the methods of [`Spec`], or `skip` if it is no
//! parameter. A struct takes
//! `#[params(kind = "feel")]` when it can start from a preset, `#[params(check = function)]` for
//! rules that span fields, `#[params(switch = field)]` where one switch turns the whole table on, and
//! `#[params(unused = function)]` where some values switch other keys off.
//! The derive also implements `Default`. Saved files rely on defaults, so a default is
//! neutral and never changes.
//!
//! [`Params`] gives reflection. Each field has a [`Spec`], its metadata, and is read through a [`View`]
//! or written through a [`Slot`]. [`get`] and [`find`] address a field by a dotted key such as
//! `planet.0.radius`, to read it and to write it.

mod clamp;
mod color;
mod diff;
mod keys;
mod or_usual;
mod place;
mod reflect;
mod shared_vec;
mod spec;

pub use apsis_params_derive::{Choice, Params};
pub use clamp::clamp_to_limits;
pub use color::Color;
pub use diff::{Diff, Difference, ShapeChange, diff, non_default_values};
pub use keys::{Leaf, child_tables, enclosing_tables, find, get, join, leaves, why_unused};
pub use or_usual::OrUsual;
pub use place::{Place, Places};
pub use reflect::{
    AsSlot, Choice, Field, FieldView, List, ListChanges, Optional, Params, Slot, ValidationError,
    Value, View,
};
pub use shared_vec::SharedVec;
pub use spec::Spec;
