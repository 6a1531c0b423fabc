//! A level: the objects in it, and what it is like to move through.
//!
//! A [`Layout`] is a level as its file gives it: lists of objects, each kind in one file of `objects/`.
//! It is built into a [`Level`], which has colliders, gravity fields, [`Trigger`]s and surfaces that
//! take [`Paint`]. [`step_pawn`] is the one function that advances a character through a level.
//!
//! Copies of a layout share their objects, and [`Level::edited`] redoes only what an edit changed.

#![warn(clippy::disallowed_methods, clippy::disallowed_types)]

mod attachment_edits;
mod attachments;
mod clearings;
mod collision;
mod crumbling;
mod cube_face;
mod expedition;
mod fingerprint;
mod game;
mod game_rules;
mod gravity_field;
mod layout;
mod lesson;
mod level;
mod list_matching;
mod object_list;
mod objects;
mod orientation;
mod paint;
mod paint_surface;
mod pawn;
mod spent_triggers;
mod staging;
mod step;
mod team;
mod trigger;
mod trigger_set;
mod unique_names;

pub use apsis_params::SharedVec;
pub use attachments::Attachment;
pub use collision::{
    BroadPhase, CollisionMesh, CollisionMeshes, Displacement, Motion, PlanetCollider, Primitive,
    SceneryPiece, SceneryShape, Stairs, SurfacePoint, Waypoint,
};
pub use crumbling::{CrumbleChange, CrumblePhase, Crumbling};
pub use cube_face::face_axes;
pub use expedition::ExpeditionRules;
pub use fingerprint::{fingerprint, fingerprint_bytes};
pub use game::{Difficulty, Game};
pub use game_rules::*;
pub use gravity_field::{FieldVolume, GravityField};
pub use layout::{GravityMode, Layout, LevelSettings, ObjectKind, Water};
pub use lesson::{Lesson, LessonGoal};
pub use level::{Level, START_CLEARING_HEIGHTS, Weather};
pub use object_list::{ObjectId, ObjectList};
pub use objects::*;
pub use orientation::{degrees_from_rotation, facing_of, rotation_from_degrees, upright};
pub use paint::{Paint, Splat, Tile, TileKey};
pub use paint_surface::{PaintSurface, PaintSurfaces, TILE_SIZE};
pub use pawn::Pawn;
pub use spent_triggers::SpentTriggers;
pub use staging::*;
pub use step::{PaintTraction, Role, Status, StepContext, StepResult, step_alone, step_pawn};
pub use team::Team;
pub use trigger::{Trigger, TriggerEffect, TriggerFilter, TriggerVolume};
pub use trigger_set::{TriggerRef, TriggerSet};
pub use unique_names::UniqueNames;

#[cfg(test)]
mod tests;
