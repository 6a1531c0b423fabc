//! What a mesh is built for: the body that walks it, and how finely it is divided.

use super::cell::Cell;
use apsis_movement::{Body, Capsule, Feel, Gravity, MoveKind};
use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};

/// What walking depends on in a feel. Tuning anything else leaves the mesh as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Agent {
    pub standing: Capsule,
    /// The same, if it cannot crouch.
    pub crouched: Capsule,
    /// The highest ledge that it walks onto, by its step-up or on its rounded foot.
    pub step: f32,
    /// The cosine and the sine of the steepest floor.
    pub min_floor_cos: f32,
    pub max_steepness: f32,
}

impl Agent {
    pub fn of(feel: &Feel) -> Self {
        let min_floor_cos = libm::cosf(feel.run.slope_limit());
        let crouching = Body {
            is_crouched: feel.has(MoveKind::Crouch),
            ..Body::new(Vec3::ZERO, Vec3::X, Gravity::DOWN)
        };
        Self {
            standing: feel.body,
            crouched: feel.capsule(&crouching),
            step: feel
                .run
                .step_up
                .max(feel.body.radius * (1.0 - min_floor_cos)),
            min_floor_cos,
            max_steepness: libm::sinf(feel.run.slope_limit()),
        }
    }

    pub fn radius(&self) -> f32 {
        self.standing.radius
    }

    /// The widest crack that it walks over. Its rounded foot stands on both rims of a somewhat wider one.
    pub fn widest_seam(&self) -> f32 {
        self.radius() * (1.5 * self.max_steepness).min(1.1)
    }

    pub fn height(&self) -> f32 {
        self.standing.full_height()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Detail {
    /// Cells are as large as obstacles allow, and every solid has them. Routes are proved on it.
    Adaptive,
    /// Cells are these metres wide, on what stands still and is not scenery. Bots run from centre to centre.
    Even(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    pub agent: Agent,
    pub detail: Detail,
    /// If there are any, cells outside them are left out.
    pub bounds: Option<Aabb>,
}

impl Settings {
    pub fn covers(&self, cell: &Cell) -> bool {
        self.bounds
            .is_none_or(|bounds| bounds.intersects(&cell.bounds()))
    }

    /// Metres. A cell of this size is not divided.
    pub fn min_cell_size(&self) -> f32 {
        /// A tiny body would ask for too many.
        const SMALLEST_CELL: f32 = 0.5;
        match self.detail {
            Detail::Adaptive => (2.0 * self.agent.radius()).max(SMALLEST_CELL),
            Detail::Even(spacing) => spacing,
        }
    }

    /// Metres between the cells of a planet's open ground.
    pub fn terrain_spacing(&self) -> f32 {
        match self.detail {
            Detail::Adaptive => 2.0,
            Detail::Even(spacing) => spacing,
        }
    }

    /// Metres that a way keeps from what must not be touched. A bot cuts its corners, and needs more.
    pub fn trigger_clearance(&self) -> f32 {
        match self.detail {
            Detail::Adaptive => 0.1,
            Detail::Even(_) => 0.8,
        }
    }
}
