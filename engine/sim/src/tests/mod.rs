//! Tests of movement, paint and the timeline, on levels that each test builds.

mod contacts;
mod far_away;
mod jumping;
mod moving;
mod painting;
mod piles;
mod planets;
mod platforms;
mod rig;
mod seas;
mod stairs;
mod tape;

use crate::*;
use glam::{Vec2, Vec3, vec3};
use rig::*;
use std::sync::Arc;
