//! Jumping off a wall.

use super::context::MoveContext;
use super::definition::{Move, MoveStart, MoveTimers};
use super::jump_arc::{JumpArc, solver_keys};
use crate::move_kind::MoveKind;
use crate::routine::{Routine, Setting, Step, Until};
use crate::time::ticks;
use apsis_params::Params;

/// Two walls are the same one if the cosine between their normals is over this.
const SAME_WALL_COS: f32 = 0.8;
/// They face each other if it is under this.
const ACROSS_COS: f32 = -0.4;
/// A press this many ticks after the coyote time was still meant for the wall, and is told why it missed.
const NEAR_MISS_TICKS: u32 = 12;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(switch = enabled)]
pub struct WallJump {
    /// Jumping in the air against a wall kicks off it, and gives back the air jumps and the dash.
    pub enabled: bool,
    /// It still works this long after leaving the wall.
    #[param(default = 0.12, label = "Wall coyote time", unit = "s", limits = 0.0..=2.0, slider = 0.0..=0.3)]
    pub coyote_time: f32,
    /// The same wall can be jumped off twice running. With strong air control, any single wall or corner can then be climbed.
    #[param(label = "Same wall twice")]
    pub same_wall: bool,
    #[param(flatten, default = JumpArc { steer_delay: 0.2, ..JumpArc::new(0.95, 1.1) })]
    pub arc: JumpArc,
}

impl Move for WallJump {
    fn is_enabled(&self) -> bool {
        self.enabled
    }

    fn is_wanted(&self, context: &MoveContext<'_, '_>) -> bool {
        let body = &*context.body;
        // From a ledge, a jump goes straight up.
        let is_in_air = !body.can_jump_from_ground() && !body.is_performing(MoveKind::LedgeGrab);
        is_in_air
            && body
                .moves
                .wall
                .is_some_and(|wall| wall.ticks_ago <= ticks(self.coyote_time) + NEAR_MISS_TICKS)
    }

    fn try_start(&self, context: &mut MoveContext<'_, '_>) -> MoveStart {
        if context.is_about_to_land() {
            return Err("it was about to land, and the press was kept for a jump");
        }
        let moves = &mut context.body.moves;
        let Some(wall) = moves
            .wall
            .filter(|wall| wall.ticks_ago <= ticks(self.coyote_time))
        else {
            return Err("it left the wall too long ago");
        };
        let [last, before_last] = moves.jumped_off_walls;
        // A shaft gives a wall back, and the other wall of a corner does not.
        let has_crossed = last.dot(wall.normal) < ACROSS_COS;
        let is_same_wall = [last, before_last]
            .iter()
            .any(|normal| normal.dot(wall.normal) > SAME_WALL_COS)
            && !has_crossed;
        if is_same_wall && !self.same_wall {
            return Err(
                "it has just jumped off this wall, and needs one across from it or a landing",
            );
        }
        moves.wall = None;
        context.body.restore_air_moves();
        context.body.moves.jumped_off_walls = [wall.normal, last];
        let mut along_wall = context
            .body
            .ground_velocity
            .reject_from_normalized(wall.normal);
        // It ends a dash, whose speed would otherwise last until the landing.
        if context.body.is_performing(MoveKind::Dash) {
            along_wall = along_wall.clamp_length_max(context.top_speed);
        }
        self.arc.set_off(context, wall.normal);
        context.body.ground_velocity += along_wall;
        Ok(MoveTimers::default())
    }

    fn arc(&self) -> Option<&JumpArc> {
        Some(&self.arc)
    }

    fn routines(&self) -> Vec<Routine> {
        vec![
            Routine::of(
                MoveKind::WallJump,
                "Jump at a wall, and jump again against it.",
                [Step::BACK.jump()],
            )
            .after([
                Step::FORWARD.until(Until::Blocked),
                Step::FORWARD.jump_to_apex(),
            ])
            .at(Setting::Wall)
            .solved_by(solver_keys("wall_jump")),
        ]
    }
}
