//! The sculpting tools: their names and icons, and what each one starts with.

use apsis_planet::{Brush, GroundPath, PathKind, Stamp, StampKind};
use lucide_icons::Icon;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Stamp(StampKind),
    Path(PathKind),
    Brush(Brush),
}

pub const GROUPS: [(&str, &[Tool]); 3] = [
    (
        "Stamps",
        &[
            Tool::Stamp(StampKind::Volcano),
            Tool::Stamp(StampKind::Mountain),
            Tool::Stamp(StampKind::Crater),
            Tool::Stamp(StampKind::Plateau),
            Tool::Stamp(StampKind::Island),
            Tool::Stamp(StampKind::Lake),
            Tool::Stamp(StampKind::Flat),
        ],
    ),
    (
        "Paths",
        &[
            Tool::Path(PathKind::Land),
            Tool::Path(PathKind::Ridge),
            Tool::Path(PathKind::Canyon),
            Tool::Path(PathKind::River),
        ],
    ),
    (
        "Brushes",
        &[
            Tool::Brush(Brush::Raise),
            Tool::Brush(Brush::Lower),
            Tool::Brush(Brush::Flatten),
            Tool::Brush(Brush::Smooth),
            Tool::Brush(Brush::Plant),
            Tool::Brush(Brush::Erase),
            Tool::Brush(Brush::Paint),
        ],
    ),
];

impl Tool {
    pub fn name(self) -> &'static str {
        self.appearance().0
    }

    pub fn icon(self) -> Icon {
        self.appearance().1
    }

    pub fn help(self) -> &'static str {
        self.appearance().2
    }

    fn appearance(self) -> (&'static str, Icon, &'static str) {
        match self {
            Self::Select => (
                "Select and move",
                Icon::MousePointer2,
                "Pick a tool at the left, or click the mark of a stamp or a path.",
            ),
            Self::Stamp(StampKind::Volcano) => {
                ("Volcano", Icon::Flame, "A cone with lava in its crater.")
            }
            Self::Stamp(StampKind::Mountain) => {
                ("Mountain", Icon::Mountain, "A peak with spurs and gullies.")
            }
            Self::Stamp(StampKind::Crater) => {
                ("Crater", Icon::CircleDot, "A bowl with a raised rim.")
            }
            Self::Stamp(StampKind::Plateau) => {
                ("Plateau", Icon::PanelTop, "A level top over cliffs.")
            }
            Self::Stamp(StampKind::Island) => (
                "Island",
                Icon::TreePalm,
                "Land with a beach, however deep the sea is.",
            ),
            Self::Stamp(StampKind::Lake) => {
                ("Lake", Icon::Droplet, "A hollow that is full of water.")
            }
            Self::Stamp(StampKind::Flat) => (
                "Flat site",
                Icon::LandPlot,
                "Level, clear ground, which erosion and rivers leave alone.",
            ),
            Self::Path(PathKind::Land) => (
                "Land",
                Icon::Map,
                "Draw a continent out of the sea. An arc makes a crescent.",
            ),
            Self::Path(PathKind::Ridge) => ("Ridge", Icon::Activity, "Draw a range of mountains."),
            Self::Path(PathKind::Canyon) => (
                "Canyon",
                Icon::ChevronsDown,
                "Draw a gorge with stepped walls.",
            ),
            Self::Path(PathKind::River) => (
                "River",
                Icon::Waves,
                "Draw its course, or click for a spring. It runs on to the sea.",
            ),
            Self::Brush(Brush::Raise) => (
                "Raise",
                Icon::ArrowUpFromLine,
                "Each stroke lifts the ground by its height.",
            ),
            Self::Brush(Brush::Lower) => (
                "Lower",
                Icon::ArrowDownToLine,
                "Each stroke digs the ground by its height.",
            ),
            Self::Brush(Brush::Flatten) => (
                "Flatten",
                Icon::Equal,
                "Levels the ground to the height at which the stroke starts.",
            ),
            Self::Brush(Brush::Smooth) => (
                "Smooth",
                Icon::Feather,
                "Evens out bumps that are smaller than the brush.",
            ),
            Self::Brush(Brush::Paint) => (
                "Biome",
                Icon::Paintbrush,
                "Paints a biome, with its colours and its scenery.",
            ),
            Self::Brush(Brush::Plant) => (
                "Plant",
                Icon::Sprout,
                "Adds scenery. With a strength of 0, a click adds one piece.",
            ),
            Self::Brush(Brush::Erase) => ("Erase", Icon::Eraser, "Removes scenery."),
        }
    }
}

/// Rounds a size to three figures or so, so that it reads well in a file.
pub fn tidy(metres: f32) -> f32 {
    let scale = if metres.abs() < 10.0 { 100.0 } else { 10.0 };
    (metres * scale).round() / scale
}

/// A stamp of a size that suits the planet, with no place yet.
pub fn starter_stamp(kind: StampKind, planet_radius: f32) -> Stamp {
    let share = match kind {
        StampKind::Volcano => 0.32,
        StampKind::Mountain | StampKind::Island => 0.26,
        StampKind::Crater | StampKind::Plateau => 0.2,
        StampKind::Lake => 0.15,
        StampKind::Flat => 0.07,
    };
    let mut stamp = Stamp {
        kind,
        radius: tidy(share * planet_radius).max(0.1),
        ..Stamp::default()
    };
    stamp.height = tidy(stamp.height_or_usual());
    stamp
}

/// A path of a size that suits the planet, with no points yet.
pub fn starter_path(kind: PathKind, planet_radius: f32) -> GroundPath {
    let share = match kind {
        PathKind::Land => 0.9,
        PathKind::Ridge => 0.3,
        PathKind::Canyon => 0.18,
        PathKind::River => 0.08,
    };
    let mut path = GroundPath {
        kind,
        width: tidy(share * planet_radius).max(0.2),
        ..GroundPath::default()
    };
    path.height = tidy(path.height_or_usual());
    path
}
