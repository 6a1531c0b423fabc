//! The world interpolated between two ticks, so that it moves smoothly at any frame rate.

use apsis_scene::Camera;
use apsis_sim::{
    Actor, CameraFeel, Facing, Feel, Gait, LandmarkKind, Level, MoveKind, PreviousTick, State,
    TICK, Timeline,
};
use glam::{Affine3A, FloatExt, Quat, Vec3};

const WALL_HOLDS: [MoveKind; 5] = [
    MoveKind::WallSlide,
    MoveKind::Climb,
    MoveKind::WallSwim,
    MoveKind::LedgeGrab,
    MoveKind::PullUp,
];

#[derive(Clone, Copy)]
pub struct InterpolatedState<'a> {
    /// The state at the current tick.
    pub state: &'a State,
    previous: Option<&'a PreviousTick>,
    /// From 0 at the previous tick to 1 at the current one.
    blend: f32,
    /// Objects that are tagged as hidden are left out, as in the Level workspace.
    pub hides_objects: bool,
    /// The state's own, unless a later edit is to show on an earlier tick.
    pub camera_feel: &'a CameraFeel,
    pub(crate) staged: Option<StagedTime>,
}

/// The clocks of a cutscene, which run while the world's tick stands still. Each is in seconds.
#[derive(Clone, Copy)]
pub(crate) struct StagedTime {
    /// Added to the time of events and of moving platforms.
    pub action: f32,
    /// Added to the time of whatever loops, such as clouds, water and breathing.
    pub ambient: f32,
    /// Since the wreck struck. It is negative while the ship is still in the air.
    pub wreck_age: f32,
}

impl<'a> InterpolatedState<'a> {
    pub fn new(timeline: &'a Timeline, blend: f32) -> Self {
        Self {
            state: timeline.now(),
            previous: Some(timeline.previous()),
            blend,
            hides_objects: false,
            camera_feel: &timeline.now().rules.feel.camera,
            staged: None,
        }
    }

    /// A state exactly at its tick, with no interpolation.
    pub fn at_tick(state: &'a State) -> Self {
        Self {
            state,
            previous: None,
            blend: 1.0,
            hides_objects: false,
            camera_feel: &state.rules.feel.camera,
            staged: None,
        }
    }

    pub fn level(&self) -> &'a Level {
        &self.state.level
    }

    pub fn feel(&self) -> &'a Feel {
        &self.state.rules.feel
    }

    /// The time in ticks, with a fraction.
    pub fn ticks(&self) -> f64 {
        let action = self.staged.map_or(0.0, |staged| staged.action);
        self.world_ticks() + f64::from(action / TICK)
    }

    fn world_ticks(&self) -> f64 {
        let current = self.state.world.tick;
        let previous = self.previous.map_or(current, |previous| previous.tick);
        f64::from(previous).lerp(f64::from(current), f64::from(self.blend))
    }

    pub fn seconds(&self) -> f64 {
        let ambient = self.staged.map_or(0.0, |staged| staged.ambient);
        self.world_ticks() * f64::from(TICK) + f64::from(ambient)
    }

    /// Seconds since a tick. It is negative if the tick is still to come.
    pub fn seconds_since(&self, tick: u32) -> f32 {
        (self.ticks() - f64::from(tick)) as f32 * TICK
    }

    /// Whether an actor is a boss that waits in its hive for its entrance, and so is not drawn.
    pub fn is_in_hiding(&self, actor: &Actor) -> bool {
        let layout = self.level().layout();
        let character = actor.character(&self.state.rules.cast);
        character.is_some_and(|character| character.boss)
            && !self.state.world.progress.has_met_boss
            && layout.staging.entrance > 0.0
            && layout.landmark_of_kind(LandmarkKind::Hive).is_some()
    }

    pub fn player_pose(&self) -> Pose {
        self.pose(self.state.world.player())
    }

    pub fn pose(&self, actor: &Actor) -> Pose {
        let previous = match self.previous_actor(actor.id) {
            // A body that was teleported or respawned does not slide to its new position.
            Some(previous) if previous.pawn.placed_at == actor.pawn.placed_at => previous,
            _ => actor,
        };
        let mut pose = Pose::interpolate(previous, actor, self.blend);
        if self.camera_feel.facing == Facing::View && actor.id == self.state.world.player().id {
            pose.face_the_view();
        }
        pose
    }

    fn previous_actor(&self, id: u32) -> Option<&'a Actor> {
        let actors = &self.previous?.actors;
        let index = actors.binary_search_by_key(&id, |actor| actor.id).ok()?;
        Some(&actors[index])
    }
}

/// An actor as it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub feet: Vec3,
    /// From the feet toward the head.
    pub axis: Vec3,
    pub heading: Vec3,
    pub gait: Gait,
}

impl Pose {
    pub fn of(actor: &Actor) -> Self {
        Self::interpolate(actor, actor, 1.0)
    }

    /// From the axes of a figure that stands upright at the feet, and faces -Z.
    pub(crate) fn world_from_upright(&self) -> Affine3A {
        let rotation = Camera::orientation(self.gait.facing, self.axis, 0.0);
        Affine3A::from_rotation_translation(rotation, self.feet)
    }

    /// From 0 to 1 as it takes hold of a wall in any way, and back as it lets go.
    pub(crate) fn holding_wall(&self) -> f32 {
        let blends = WALL_HOLDS.map(|kind| self.gait.performing[kind as usize]);
        blends.iter().sum::<f32>().min(1.0)
    }

    /// Turns the figure to its heading, except while it holds a wall.
    fn face_the_view(&mut self) {
        let facing = self.gait.facing;
        let to_wall = self
            .heading
            .cross(facing)
            .dot(self.axis)
            .atan2(self.heading.dot(facing));
        self.gait.facing =
            Quat::from_axis_angle(self.axis, to_wall * self.holding_wall()) * self.heading;
    }

    fn interpolate(from: &Actor, to: &Actor, blend: f32) -> Self {
        Self {
            feet: from.pawn.body.feet.lerp(to.pawn.body.feet, blend),
            axis: nlerp(from.pawn.body.axis, to.pawn.body.axis, blend),
            heading: nlerp(from.pawn.body.heading, to.pawn.body.heading, blend),
            gait: interpolate_gait(&from.gait, &to.gait, blend),
        }
    }
}

fn interpolate_gait(from: &Gait, to: &Gait, blend: f32) -> Gait {
    // A timer restarts at its event, so it is wound back from its latest value and not blended.
    let wind_back = |seconds: f32| (seconds - (1.0 - blend) * TICK).max(0.0);
    // These wrap from 1 to 0.
    let cycle = |from: f32, to: f32| from + (to - from).rem_euclid(1.0) * blend;
    let mut flips = to.flips;
    for (flip, earlier) in flips.iter_mut().zip(from.flips) {
        flip.progress = cycle(earlier.progress, flip.progress);
    }
    Gait {
        facing: nlerp(from.facing, to.facing, blend),
        stride: cycle(from.stride, to.stride),
        pace: from.pace.lerp(to.pace, blend),
        airborne: from.airborne.lerp(to.airborne, blend),
        looking_down: from.looking_down.lerp(to.looking_down, blend),
        swerve: from.swerve.lerp(to.swerve, blend),
        downhill: from.downhill.lerp(to.downhill, blend),
        fall_speed: from.fall_speed.lerp(to.fall_speed, blend),
        wall_travel: from.wall_travel.lerp(to.wall_travel, blend),
        ledge_height: from.ledge_height.lerp(to.ledge_height, blend),
        crouched: from.crouched.lerp(to.crouched, blend),
        thrown: from.thrown.lerp(to.thrown, blend),
        aiming: from.aiming.lerp(to.aiming, blend),
        performing: std::array::from_fn(|kind| {
            from.performing[kind].lerp(to.performing[kind], blend)
        }),
        flips,
        since_pound_landing: wind_back(to.since_pound_landing),
        since_jump: wind_back(to.since_jump),
        since_move: to.since_move.map(wind_back),
        since_landing: wind_back(to.since_landing),
        landing_speed: to.landing_speed,
    }
}

/// Normalised linear interpolation between two directions.
fn nlerp(from: Vec3, to: Vec3, blend: f32) -> Vec3 {
    from.lerp(to, blend).normalize_or(to)
}
