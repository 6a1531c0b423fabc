//! The cameras, the rig that switches between them, and aiming through them.

mod aim;
mod chase;
mod first_person;
mod focus;
mod mode;
mod orbit;
mod player_view;
mod rig;
mod shake;
mod side;

pub use aim::Aim;
pub use mode::Shot;
pub(crate) use orbit::sunlit_view;
pub use player_view::Glance;
pub use rig::Rig;
