//! Tests of movement, paint and the timeline, on levels that each test builds.

mod attachments;
mod contacts;
mod far_away;
mod jumping;
mod moving;
mod painting;
mod pieces;
mod piles;
mod planets;
mod platforms;
mod rig;
mod seas;
mod shape_painting;
mod shape_queries;
mod shapes;
mod springs;
mod stairs;
mod tape;
mod zones;

use crate::*;
use glam::{Vec2, Vec3, vec3};
use rig::*;
use std::sync::Arc;
