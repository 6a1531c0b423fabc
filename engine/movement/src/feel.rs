//! Every tuned value of a character: how it runs and jumps, and which moves it has.

use crate::body::Body;
use crate::camera::CameraFeel;
use crate::collide::Capsule;
use crate::move_kind::{MoveKind, MoveLayer};
use crate::moves::{
    self, AirStrafe, Backflip, Climb, Crouch, Dash, DashJump, Dive, Glide, GroundPound, LedgeGrab,
    LongJump, Momentum, Move, PullUp, RunningJump, SecondJump, Skid, SkidJump, Slide, Slopes,
    Stomp, ThirdJump, Turning, WallJump, WallSlide, WallSwim,
};
use crate::routine::Routine;
use apsis_params::Params;

/// Degrees. Steeper floors would need too many substeps.
const STEEPEST_FLOOR: f32 = 80.0;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "feel", unused = Feel::unused)]
pub struct Feel {
    /// The pull downward. Low floats like the moon; high slams back down.
    #[param(default = 20.0, unit = "m/s²", limits = 0.0..=1000.0, slider = 1.0..=200.0, log)]
    pub gravity: f32,
    pub jump: Jump,
    pub assist: Assist,
    pub run: Run,
    pub dash: Dash,
    #[param(sparse)]
    pub turning: Turning,
    #[param(sparse)]
    pub skid: Skid,
    #[param(sparse)]
    pub slopes: Slopes,
    #[param(sparse)]
    pub momentum: Momentum,
    #[param(sparse)]
    pub air_strafe: AirStrafe,
    #[param(sparse)]
    pub glide: Glide,
    #[param(sparse)]
    pub ground_pound: GroundPound,
    #[param(sparse)]
    pub stomp: Stomp,
    #[param(sparse)]
    pub crouch: Crouch,
    #[param(sparse)]
    pub slide: Slide,
    #[param(sparse)]
    pub running_jump: RunningJump,
    #[param(sparse)]
    pub second_jump: SecondJump,
    #[param(sparse)]
    pub third_jump: ThirdJump,
    #[param(sparse)]
    pub long_jump: LongJump,
    #[param(sparse)]
    pub backflip: Backflip,
    #[param(sparse)]
    pub skid_jump: SkidJump,
    #[param(sparse)]
    pub dash_jump: DashJump,
    #[param(sparse)]
    pub wall_slide: WallSlide,
    #[param(sparse)]
    pub wall_jump: WallJump,
    #[param(sparse)]
    pub ledge_grab: LedgeGrab,
    #[param(sparse)]
    pub pull_up: PullUp,
    #[param(sparse)]
    pub climb: Climb,
    #[param(sparse)]
    pub wall_swim: WallSwim,
    pub body: Capsule,
    pub juice: Juice,
    #[param(sparse)]
    pub camera: CameraFeel,
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Jump {
    /// Upward speed added by the first pulse. Each later pulse adds less.
    #[param(default = 8.0, label = "Pulse strength", unit = "m/s", limits = 0.0..=200.0, slider = 0.5..=30.0, log)]
    pub pulse: f32,
    /// Ticks that the jump keeps pushing for, at 60 a second. One is a plain throw; many feel like a jet.
    #[param(default = 1, limits = 1.0..=600.0, slider = 1.0..=200.0, log)]
    pub pulse_count: u32,
    /// Share of each pulse left for the next. Low values snap off the ground; near 1 the jump floats.
    #[param(default = 1.0, slider = 0.5..=1.0)]
    pub decay: f32,
    /// Share of vertical speed kept from tick to tick. 1 is ordinary physics; 0 rises on the pulses alone and
    /// sinks at a steady rate.
    #[param(default = 1.0)]
    pub momentum: f32,
    /// Gravity is this much stronger on the way down. Above 1 the landing feels firm.
    #[param(default = 1.0, unit = "×", limits = 0.0..=20.0, slider = 0.5..=4.0)]
    pub fall_multiplier: f32,
    /// The fastest fall. Low glides; high lets long drops build speed.
    #[param(default = 1000.0, unit = "m/s", limits = 0.0..=1000.0, slider = 2.0..=100.0, log)]
    pub max_fall_speed: f32,
}

#[derive(Clone, Debug, PartialEq, Params)]
#[params(unused = Assist::unused)]
pub struct Assist {
    /// A jump still works this long after running off an edge. Too long and the body jumps off thin air.
    #[param(unit = "s", limits = 0.0..=2.0, slider = 0.0..=0.3)]
    pub coyote_time: f32,
    /// A press this long before landing still counts. Too long and old presses cause jumps nobody meant.
    #[param(unit = "s", limits = 0.0..=2.0, slider = 0.0..=0.3)]
    pub jump_buffer: f32,
    /// Share of upward speed lost on letting go early, which also ends the pulses. At 0 a tap and a hold are alike.
    pub release_cut: f32,
    /// Letting go cuts the jump no sooner than this, so that every quick tap gives the same hop.
    #[param(unit = "s", limits = 0.0..=2.0, slider = 0.0..=0.3)]
    pub shortest_hold: f32,
    /// Gravity is scaled by this near the top of a held jump. Below 1 the body hangs.
    #[param(default = 1.0, unit = "×", limits = 0.0..=4.0, slider = 0.1..=1.0)]
    pub hang_gravity: f32,
    /// The top of the jump is where vertical speed is under this.
    #[param(unit = "m/s", limits = 0.0..=100.0, slider = 0.0..=8.0)]
    pub hang_speed: f32,
    /// Further jumps before landing.
    #[param(limits = 0.0..=3.0)]
    pub air_jumps: u32,
    /// Strength of an air jump's pulses, against those of a jump from the ground.
    #[param(default = 1.0, label = "Air jump power", unit = "×", limits = 0.0..=4.0, slider = 0.3..=1.5)]
    pub air_jump_strength: f32,
    /// A jump that clips the edge of something overhead is moved up to this far round it. Too far looks like a teleport.
    #[param(sparse, unit = "m", limits = 0.0..=2.0, slider = 0.0..=0.8)]
    pub corner_nudge: f32,
    /// A jump this long after a platform has slowed or stopped still gets its speed.
    #[param(sparse, unit = "s", limits = 0.0..=2.0, slider = 0.0..=0.4)]
    pub platform_memory: f32,
}

impl Assist {
    fn unused(&self, key: &str) -> Option<&'static str> {
        if self.air_jumps == 0 && key == "air_jump_strength" {
            return Some("the feel has no air jumps");
        }
        None
    }
}

#[derive(Clone, Debug, PartialEq, Params)]
pub struct Run {
    /// Top speed over the ground, in any direction.
    #[param(default = 6.0, label = "Run speed", unit = "m/s", limits = 0.0..=1000.0, slider = 1.0..=20.0)]
    pub speed: f32,
    /// Acceleration, as the time from standing to top speed. 0 is at once; long feels heavy.
    #[param(unit = "s", limits = 0.0..=20.0, slider = 0.0..=1.0)]
    pub start_time: f32,
    /// Friction, as the time from top speed to standing. 0 is at once; long feels like ice.
    #[param(unit = "s", limits = 0.0..=20.0, slider = 0.0..=1.0)]
    pub stop_time: f32,
    /// At 0 it slows evenly. Higher sheds most of the speed at once and trails off, in the same time.
    #[param(sparse, limits = 0.0..=0.95)]
    pub stop_ease: f32,
    /// Pulling back slows the body at least as hard as letting go. Without it, a slow start makes a slow turn.
    pub brakes: bool,
    /// Share of the ground's acceleration that is left in the air. At 0 a jump cannot be steered.
    #[param(default = 1.0)]
    pub air_control: f32,
    /// Share of the ground's friction that is left in the air. At 0 the body coasts when the keys are let go.
    #[param(default = 1.0)]
    pub air_friction: f32,
    /// The highest ledge that is walked onto without a jump.
    #[param(unit = "m", limits = 0.0..=5.0, slider = 0.0..=1.0)]
    pub step_up: f32,
    /// The steepest ground that can be stood on. Past 80 counts as 80.
    #[param(default = 45.0, unit = "°", limits = 0.0..=90.0, slider = 10.0..=80.0)]
    pub max_slope: f32,
}

impl Run {
    /// The speed that friction would take away in the stop time, at its present strength. Friction goes
    /// with the speed down to a share of the top speed, and is even from there.
    pub(crate) fn friction_speed(&self, speed: f32, top_speed: f32) -> f32 {
        if self.stop_ease == 0.0 {
            return top_speed.max(speed);
        }
        let even_share = 1.0 - self.stop_ease;
        (1.0 - libm::logf(even_share)) * speed.max(even_share * top_speed)
    }

    /// The steepest ground that can be stood on, in radians.
    pub fn slope_limit(&self) -> f32 {
        self.max_slope.min(STEEPEST_FLOOR).to_radians()
    }
}

/// Seen and never simulated: none of it changes where a body goes.
#[derive(Clone, Debug, PartialEq, Params)]
pub struct Juice {
    /// How far the view sinks on a hard landing.
    #[param(unit = "m", limits = 0.0..=2.0, slider = 0.0..=0.6)]
    pub landing_dip: f32,
    /// How much the view widens on a jump or a dash.
    #[param(label = "View kick", unit = "°", limits = 0.0..=40.0, slider = 0.0..=20.0)]
    pub fov_kick: f32,
    /// How much the body stretches on take-off and squashes on landing.
    #[param(limits = 0.0..=0.8, slider = 0.0..=0.6)]
    pub squash: f32,
    /// In first person, how far the view tilts down after an air jump, to show the landing.
    #[param(unit = "°", limits = 0.0..=85.0)]
    pub look_down: f32,
    /// Draws a line from the feet to the ground while in the air.
    pub drop_line: bool,
}

impl Feel {
    /// The list of moves.
    pub(crate) fn get_move(&self, kind: MoveKind) -> &dyn Move {
        match kind {
            MoveKind::Dive => &Dive,
            MoveKind::Dash => &self.dash,
            MoveKind::Skid => &self.skid,
            MoveKind::Glide => &self.glide,
            MoveKind::GroundPound => &self.ground_pound,
            MoveKind::Stomp => &self.stomp,
            MoveKind::Crouch => &self.crouch,
            MoveKind::Slide => &self.slide,
            MoveKind::RunningJump => &self.running_jump,
            MoveKind::SecondJump => &self.second_jump,
            MoveKind::ThirdJump => &self.third_jump,
            MoveKind::LongJump => &self.long_jump,
            MoveKind::Backflip => &self.backflip,
            MoveKind::SkidJump => &self.skid_jump,
            MoveKind::DashJump => &self.dash_jump,
            MoveKind::WallSlide => &self.wall_slide,
            MoveKind::WallJump => &self.wall_jump,
            MoveKind::LedgeGrab => &self.ledge_grab,
            MoveKind::PullUp => &self.pull_up,
            MoveKind::Climb => &self.climb,
            MoveKind::WallSwim => &self.wall_swim,
        }
    }

    /// Whether a move is on, and so is any that it needs.
    pub fn has(&self, kind: MoveKind) -> bool {
        let definition = self.get_move(kind);
        definition.is_enabled() && definition.requires().is_none_or(|needed| self.has(needed))
    }

    /// The move that one cannot be performed without.
    pub fn requirement_of(&self, kind: MoveKind) -> Option<MoveKind> {
        self.get_move(kind).requires()
    }

    pub(crate) fn has_wall_moves(&self) -> bool {
        self.wall_slide.enabled || self.wall_jump.enabled || self.pulls_up()
    }

    fn pulls_up(&self) -> bool {
        self.ledge_grab.enabled || self.climb.enabled || self.wall_swim.enabled
    }

    /// The shape that a body has now: standing or crouched.
    pub fn capsule(&self, body: &Body) -> Capsule {
        if body.is_crouched {
            self.crouch.capsule(self.body)
        } else {
            self.body
        }
    }

    /// The inputs that perform each thing that this feel can do.
    pub fn routines(&self) -> Vec<Routine> {
        let mut routines = Vec::from(moves::running());
        routines.extend(moves::jumping(self.assist.air_jumps));
        if self.air_strafe.enabled {
            routines.push(AirStrafe::routine());
        }
        // Jumps first, as they are the most asked for.
        let (jumps, others): (Vec<MoveKind>, _) = MoveKind::ALL
            .iter()
            .partition(|kind| kind.layer() == MoveLayer::Jump);
        for kind in jumps.into_iter().chain(others) {
            if !self.has(kind) {
                continue;
            }
            // A press in the air glides only once the air jumps are gone.
            let air_jumps = if kind == MoveKind::Glide {
                self.assist.air_jumps
            } else {
                0
            };
            for routine in self.get_move(kind).routines() {
                routines.push(routine.spending_air_jumps(air_jumps));
            }
        }
        routines
    }

    pub fn routine(&self, name: &str) -> Option<Routine> {
        self.routines()
            .into_iter()
            .find(|routine| routine.name == name)
    }

    fn unused(&self, key: &str) -> Option<&'static str> {
        let (table, name) = key.split_once('.')?;
        match table {
            "run" if self.air_strafe.enabled && matches!(name, "air_control" | "air_friction") => {
                Some("air strafing takes its place")
            }
            "pull_up" if !self.pulls_up() => Some("the feel has no ledge grab, climb or wall swim"),
            "slide" | "long_jump" | "backflip" if !self.crouch.enabled => {
                Some("it needs `crouch.enabled`")
            }
            "skid_jump" if !self.skid.enabled => Some("it needs `skid.enabled`"),
            "third_jump" if !self.second_jump.enabled => Some("it needs `second_jump.enabled`"),
            "dash_jump" if !self.dash.is_enabled() => Some("it needs a `dash.speed`"),
            _ => None,
        }
    }

    /// Whether the two are the same but for their cameras.
    pub fn plays_like(&self, other: &Self) -> bool {
        let with_other_camera = Self {
            camera: other.camera,
            ..self.clone()
        };
        with_other_camera == *other
    }

    /// A modest runner with a jump of 2.5 m, which generated levels and bots' paths are checked
    /// against. It never changes.
    pub fn reference() -> Self {
        Self {
            jump: Jump {
                pulse: 10.2,
                ..Jump::default()
            },
            run: Run {
                step_up: 0.3,
                ..Run::default()
            },
            ..Self::default()
        }
    }
}
