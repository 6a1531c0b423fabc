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
//! A field takes `default`, `key`, `label`, `flatten` and the methods of [`Spec`]. A struct takes
//! `#[params(kind = "feel")]` when it can start from a preset, `#[params(check = function)]` for
//! rules that span fields, and `#[params(unused = function)]` where some values switch other
//! keys off. The derive also implements `Default`. Saved files rely on defaults, so a default is
//! neutral and never changes.
//!
//! [`Params`] gives reflection: each [`Field`] has a [`Spec`], its metadata, and a [`Slot`], a typed
//! reference to its value. [`find`] and [`leaves`] address values by dotted keys such as
//! `planet.0.radius`.

mod color;
mod diff;
mod keys;
mod reflect;
mod spec;

pub use apsis_params_derive::{Choice, Params};
pub use color::Color;
pub use diff::{Difference, differences, take_changes};
pub use keys::{find, join, leaves, why_unused};
pub use reflect::{AsSlot, Choice, Fault, Field, List, Optional, Params, Slot, Value};
pub use spec::Spec;
