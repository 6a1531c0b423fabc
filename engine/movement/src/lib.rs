//! A kinematic character controller. It has no world axis in it, and knows no level or planet.
//!
//! [`move_body`] advances one [`Body`] by one tick. A [`Feel`] holds every tuned value, an [`Intent`]
//! is what the player or a bot presses, and anything that implements [`CollisionWorld`] can be run over.
//!
//! A tick reads as a list of steps, in `controller/tick.rs`: follow gravity, ride platforms, run the
//! moves, steer, jump or follow a throw, then collide and slide. Each optional move is one file in `moves/`.
//!
//! The same inputs give the same bits on every machine. Units are metres and seconds.

#![warn(clippy::disallowed_methods, clippy::disallowed_types)]

mod body;
mod camera;
mod collide;
mod controller;
mod feel;
mod gravity;
mod input_script;
mod intent;
mod launch;
mod modifiers;
mod move_kind;
mod move_result;
mod move_state;
mod moves;
mod routine;
mod solver;
mod tangent;
mod time;
mod world;

pub use body::{Body, JumpState, Lift};
pub use camera::{CameraFeel, CameraView, Facing};
pub use collide::{
    Capsule, CollisionTrace, Contact, Convex, ConvexKind, Cuboid, Depenetration, PreciseCuboid,
    RayHit, RayIntersection, Shape, Solid,
};
pub use controller::{move_body, move_body_traced, place_body, refit_body};
pub use feel::{Assist, Feel, Juice, Jump, Run};
pub use gravity::{Gravity, GravityDirection};
pub use input_script::{Action, Hold, InputScript, Turn};
pub use intent::{Button, Buttons, Intent};
pub use launch::{Launch, LaunchArc};
pub use modifiers::{Modifiers, Traction};
pub use move_kind::{MoveKind, MoveLayer};
pub use move_result::{GroundStatus, JumpRefusal, MoveRefusal, MoveResult};
pub use move_state::{ActiveMove, MoveState, NearWall};
pub use moves::{Dash, JumpArc, PLAIN_JUMP, plain_jump};
pub use routine::{Routine, Setting, Step, Travel, Until};
pub use tangent::{parallel_transport, tangent_direction};
pub use time::{TICK, TICKS_PER_SECOND, seconds, ticks};
pub use world::{CollisionWorld, Footing, ShapeQuery};

#[cfg(test)]
mod tests;
