//! Cutscenes: the staged moments of a game, from the crash to the fleet, and the finish of a course.
//!
//! A cutscene is presentation only. Each moment is a file with a `Script`, which for any second gives a
//! camera, captions, and a copy of the state in which the actors are posed. That copy is drawn as any
//! state is, and the script then adds its ships and its fire. A script keeps its own natural pace, and
//! [`Cutscene`] stretches that to the length that the level asks for.

mod boss;
mod captions;
mod crash;
mod death;
mod entrance;
mod finish;
mod fleet;
mod flight;
mod flight_effects;
mod flight_path;
mod framing;
mod moment;
mod playing;
mod puppet;
mod rehearsal;
mod script;
mod starting;

pub use captions::{Captions, Subtitle, TitleCard};
pub use moment::Moment;
pub use playing::{Cutscene, Frame, Viewer, music_between_cutscenes};
