//! The character controller of Apsis, for a game of your own. Tune a feel in the editor, save it,
//! and it moves here exactly as it does there.
//!
//! The controller is kinematic and moves a capsule. It draws nothing, reads no input, has no world
//! axis in it, and owns no world. Units are metres and seconds, and a tick is a sixtieth of a second.
//!
//! | Type | What it is |
//! |---|---|
//! | [`Feel`] | Every tuned value, and which moves are on |
//! | [`CollisionWorld`] | Your world, as the controller asks about it |
//! | [`Body`] | One character's whole state. It is `Copy`, so saving or rolling back is an assignment |
//! | [`Intent`] | What a player or a bot presses in one tick |
//! | [`MoveResult`] | What happened in that tick, for sound and animation |
//!
//! # A first jump
//!
//! A world needs two methods: one lists the convex shapes near the body, and the other casts a short
//! ray. [`place_body`] then stands a body in it, and [`move_body`] advances that by one tick.
//!
//! ```
//! use apsis_movement::glam::{Quat, Vec2, Vec3, vec3};
//! use apsis_movement::*;
//!
//! struct Floor;
//!
//! impl Floor {
//!     /// The controller works about an origin near the body, to stay precise in a large world.
//!     fn about(origin: Vec3) -> Cuboid {
//!         Cuboid {
//!             center: vec3(0.0, -0.5, 0.0) - origin,
//!             rotation: Quat::IDENTITY,
//!             half_extents: vec3(50.0, 0.5, 50.0),
//!         }
//!     }
//! }
//!
//! impl CollisionWorld for Floor {
//!     fn shapes_near(&self, origin: Vec3, _: ShapeQuery, visit: &mut dyn FnMut(Solid, Shape)) {
//!         visit(Solid::Block(0), Shape::Cuboid(Floor::about(origin)));
//!     }
//!
//!     fn probe(&self, origin: Vec3, from: Vec3, direction: Vec3, length: f32, _: f64) -> Option<RayHit> {
//!         let hit = Floor::about(origin).cast_ray(from, direction, length)?;
//!         Some(RayHit {
//!             solid: Solid::Block(0),
//!             distance: hit.distance,
//!             point: from + direction * hit.distance,
//!             normal: hit.normal,
//!         })
//!     }
//! }
//!
//! let mut feel = Feel::default();
//! feel.gravity = 20.0;
//! feel.jump.pulse = 10.0;
//! let mut body = place_body(&Floor, &feel, Vec3::ZERO, Vec3::NEG_Z, 0);
//!
//! let mut top: f32 = 0.0;
//! for tick in 0..90 {
//!     // Run forward and hold Jump, which goes down on the first tick.
//!     let intent = Intent::moving(Vec2::Y).holding(Button::Jump, tick == 0);
//!     let result = move_body(&Floor, &feel, &mut body, intent, tick);
//!     assert_eq!(result.jumped, tick == 0);
//!     top = top.max(body.feet.y);
//! }
//! // A throw of 10 m/s under 20 m/s² rises about 10² / (2 × 20) metres.
//! assert!((top - 2.5).abs() < 0.1);
//! assert!(body.is_grounded() && body.feet.z < -5.0);
//! ```
//!
//! The other methods of [`CollisionWorld`] have defaults. They add moving platforms, gravity in any
//! direction, ice, conveyors, climbable walls and water.
//!
//! # Loading a feel
//!
//! [`Feel`] implements serde's `Deserialize`, so the `toml` crate reads the files that Apsis saves.
//! Each value is checked against its range.
//!
//! ```
//! use apsis_movement::{Feel, MoveKind};
//!
//! let feel: Feel = toml::from_str(
//!     r#"
//!     format = 1
//!     kind = "feel"
//!     gravity = 28.0
//!
//!     [wall_jump]
//!     enabled = true
//!     "#,
//! )?;
//! assert!(feel.has(MoveKind::WallJump) && !feel.has(MoveKind::Glide));
//! assert!(toml::from_str::<Feel>("gravity = -1.0").is_err());
//! # Ok::<(), toml::de::Error>(())
//! ```
//!
//! # In a game loop
//!
//! - Call [`move_body`] once every [`TICK`], counting ticks up by one, and draw the body between its
//!   last two positions. [`Body::feet`] is its origin, and [`Body::axis`] points to its head.
//! - Collect presses in [`Intent::pressed`] until a tick takes them, so that a quick tap is not lost.
//!   If a frame runs several ticks, give the later ones [`Intent::sustained`].
//! - [`Intent::movement`] is relative to [`Body::heading`], which [`Intent::turn`] turns.
//! - After a change to the feel or to the world, call [`refit_body`]. To respawn, call [`place_body`].
//!
//! The same inputs give the same bits on every machine. `examples/course.rs` takes a saved feel over
//! a step, a gap and a moving platform.
//!
//! # How it works
//!
//! A tick reads as a list of steps, in `controller/tick.rs`: follow gravity, ride platforms, run the
//! moves, steer, jump or follow a throw, then collide and slide. Each optional move is one file in `moves/`.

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
mod saved_feel;
mod solver;
mod tangent;
mod time;
mod world;

/// The version of glam whose vectors this crate takes and gives.
pub use glam;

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
