//! A workspace is one task: its list, its parameters, its plots, and what it draws in the world.

mod cast;
mod collision;
mod jump;
mod level;
mod look;
mod planet;
mod reach;

pub use jump::export_menu;
pub use planet::export_menu as planet_export_menu;
pub use reach::Reaching;

use crate::editor::{Lens, Studio};
use apsis_present::{Picture, Ruler, Shot};
use apsis_sim::State;
use egui::{Key, Response, Ui};
use glam::Vec3;
use lucide_icons::Icon;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Jump,
    Level,
    Planet,
    Look,
    Cast,
    Collision,
}

impl Tab {
    pub const ALL: [Self; 6] = [
        Self::Jump,
        Self::Level,
        Self::Planet,
        Self::Look,
        Self::Cast,
        Self::Collision,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Jump => "Jump",
            Self::Level => "Level",
            Self::Planet => "Planet",
            Self::Look => "Look",
            Self::Cast => "Cast",
            Self::Collision => "Collision",
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Jump => Icon::Spline,
            Self::Level => Icon::Cuboid,
            Self::Planet => Icon::Earth,
            Self::Look => Icon::Sun,
            Self::Cast => Icon::Swords,
            Self::Collision => Icon::Activity,
        }
    }

    pub fn key(self) -> Key {
        [
            Key::Num1,
            Key::Num2,
            Key::Num3,
            Key::Num4,
            Key::Num5,
            Key::Num6,
        ][self as usize]
    }
}

/// The methods are listed in the order in which a frame calls them.
pub trait Workspace {
    /// Brings what it has worked out up to date.
    fn follow(&mut self, _: &mut Studio) {}

    fn list(&mut self, ui: &mut Ui, studio: &mut Studio);

    fn parameters(&mut self, ui: &mut Ui, studio: &mut Studio);

    /// How high its plots are until the user drags their edge. `None` if it has none.
    fn plot_height(&self, _: &Studio) -> Option<f32> {
        None
    }

    fn plots(&mut self, _: &mut Ui, _: &mut Studio) {}

    fn shot(&mut self, _: &Studio) -> Shot {
        Shot::Player
    }

    /// Radians that the chase camera stands round to the player's right while the mouse is free.
    fn aside(&self) -> f32 {
        0.0
    }

    /// Another tick, or another version of this one, to show in place of the present.
    fn preview(&self) -> Option<State> {
        None
    }

    /// The ball that F frames. With none, F undoes zooming and panning.
    fn focus(&self, _: &Studio) -> Option<(Vec3, f32)> {
        None
    }

    /// Stands in for the level's own.
    fn ruler(&self, _: &Studio) -> Option<Ruler> {
        None
    }

    fn overlay(&mut self, _: &mut Picture<'_>, _: &Studio) {}

    /// Returns whether it has a use for clicks, which otherwise capture the mouse.
    fn pointer(&mut self, _: &mut Ui, _viewport: &Response, _: &Lens, _: &mut Studio) -> bool {
        false
    }

    /// Buttons in the corner of the viewport.
    fn tools(&mut self, _: &mut Ui, _: &mut Studio) {}

    fn shows_reach(&self) -> bool {
        false
    }

    /// Lines of news at the top of the viewport.
    fn banners(&mut self, _: &mut Ui, _: &mut Studio) {}

    /// The keys that apply while the mouse is free.
    fn hints(&self, _: &Studio) -> Vec<(&'static str, &'static str)> {
        LOOKING.to_vec()
    }
}

const LOOKING: [(&str, &str); 4] = [
    ("Click", "mouse look"),
    ("Right-drag", "orbit"),
    ("Wheel", "zoom"),
    ("F1", "controls"),
];

#[derive(Default)]
pub struct Workspaces {
    jump: jump::JumpWorkspace,
    level: level::LevelWorkspace,
    planet: planet::PlanetWorkspace,
    look: look::LookWorkspace,
    cast: cast::CastWorkspace,
    collision: collision::CollisionWorkspace,
}

impl Workspaces {
    pub fn open(&mut self, studio: &Studio) -> &mut (dyn Workspace + 'static) {
        match studio.tab {
            Tab::Jump => &mut self.jump,
            Tab::Level => &mut self.level,
            Tab::Planet => &mut self.planet,
            Tab::Look => &mut self.look,
            Tab::Cast => &mut self.cast,
            Tab::Collision => &mut self.collision,
        }
    }
}
