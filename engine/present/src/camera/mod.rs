//! The cameras, the rig that switches between them, and aiming through them.

mod aim;
mod avoidance;
mod chase;
mod fall_tilt;
mod first_person;
mod flat;
mod focus;
mod follow;
mod mode;
mod orbit;
mod player_camera;
mod player_view;
mod rig;
mod shake;
mod shoulder;
mod side;
mod spring_arm;
#[cfg(test)]
mod tests;

pub use aim::Aim;
pub use flat::FlatView;
pub use mode::CameraMode;
pub(crate) use orbit::sunlit_view;
pub(crate) use player_camera::blend;
pub use player_view::LookOffset;
pub use rig::CameraRig;
