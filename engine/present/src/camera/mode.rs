//! The kinds of camera.

use crate::minimap::Minimap;
use apsis_scene::Camera;
use apsis_sim::{EndCamera, Outcome, State};
use glam::Vec3;

#[derive(Clone, Debug, PartialEq)]
pub enum CameraMode {
    /// First or third person.
    Player,
    /// A side view of a jump along `heading`, which frames all of `points`.
    Side {
        up: Vec3,
        heading: Vec3,
        points: Vec<Vec3>,
    },
    /// Orbits a sphere, starting on its sunlit side.
    Orbit {
        center: Vec3,
        radius: f32,
        toward_sun: Vec3,
    },
    /// Eases toward this camera.
    Fixed(Camera),
    /// The editor's fly camera.
    Free,
}

impl CameraMode {
    /// The player's camera, or the overhead view at the end of a game that has one.
    pub fn for_game(state: &State) -> Self {
        let is_overhead = state.level.layout().game.rules().end_camera == EndCamera::Overhead
            && state.world.progress.outcome != Outcome::Running;
        if is_overhead {
            Self::Fixed(Minimap::new(&state.level).overhead_camera())
        } else {
            Self::Player
        }
    }
}
