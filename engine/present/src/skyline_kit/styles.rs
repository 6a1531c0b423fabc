//! What each style of skyline is made of. The models are objects of `assets/models/skyline.obj`.

use apsis_params::Color;
use apsis_scene::{Look, SkylineStyle};
use std::collections::BTreeSet;
use std::ops::Range;

/// A horizon with no linear channel brighter than this is a night sky.
const DARK_SKY: f32 = 0.05;

/// A ring of pieces round the level.
pub(crate) struct Layer {
    /// They are used in turn.
    pub models: &'static [&'static str],
    /// At a density of 1.
    pub count: u8,
    /// From the level's bounds to a piece's near side, against the skyline's distance.
    pub gap: Range<f32>,
    // These two are against a piece's distance from the middle of the level.
    pub size: Range<f32>,
    /// Of its origin. At 0 it stands on the ground or the water; otherwise it floats.
    pub height: Range<f32>,
    /// The share of its colour that is the sky's.
    pub fade: f32,
    /// Radians a second round the level.
    pub drift: f64,
}

pub(crate) struct Style {
    /// Its count is that of the landmarks' bearings.
    pub landmarks: Layer,
    pub layers: &'static [Layer],
    /// For roofs, stripes and trim.
    pub accents: [Color; 4],
}

const BRIGHT_ACCENTS: [Color; 4] = [
    Color::hex(0xe8503c),
    Color::hex(0x3f7fe0),
    Color::hex(0xf0a028),
    Color::hex(0xe0508c),
];

const AIRCRAFT: Layer = Layer {
    models: &["balloon", "balloon", "airship", "balloon"],
    count: 9,
    gap: 1.0..1.15,
    size: 0.018..0.034,
    height: 0.12..0.36,
    fade: 0.12,
    drift: 0.004,
};

const ISLANDS: Style = Style {
    landmarks: Layer {
        models: &["castle", "windmill", "lighthouse", "great_tree", "arch"],
        count: 5,
        gap: 1.3..1.4,
        size: 0.14..0.16,
        height: 0.005..0.03,
        fade: 0.14,
        drift: 0.0,
    },
    layers: &[
        AIRCRAFT,
        Layer {
            models: &["grove", "falls", "village"],
            count: 9,
            gap: 1.3..1.8,
            size: 0.06..0.1,
            height: -0.42..-0.22,
            fade: 0.25,
            drift: 0.0,
        },
        Layer {
            models: &["falls", "grove", "spires", "village"],
            count: 14,
            gap: 2.6..3.2,
            size: 0.04..0.08,
            height: -0.12..0.2,
            fade: 0.38,
            drift: 0.0,
        },
        Layer {
            models: &["crag", "spires", "crag"],
            count: 13,
            gap: 4.0..4.8,
            size: 0.06..0.13,
            height: -0.06..0.03,
            fade: 0.68,
            drift: 0.0,
        },
    ],
    accents: BRIGHT_ACCENTS,
};

const HARBOR: Style = Style {
    landmarks: Layer {
        models: &["city", "big_wheel", "lighthouse", "stadium", "bridge"],
        count: 5,
        gap: 1.3..1.4,
        size: 0.175..0.19,
        height: 0.0..0.0,
        fade: 0.13,
        drift: 0.0,
    },
    layers: &[
        AIRCRAFT,
        Layer {
            models: &["sailboat"],
            count: 8,
            gap: 1.0..1.15,
            size: 0.016..0.024,
            height: 0.0..0.0,
            fade: 0.15,
            drift: -0.003,
        },
        Layer {
            models: &["sea_stacks", "docks"],
            count: 5,
            gap: 1.4..1.9,
            size: 0.07..0.11,
            height: 0.0..0.0,
            fade: 0.28,
            drift: 0.0,
        },
        Layer {
            models: &["town", "town", "hills"],
            count: 10,
            gap: 2.7..3.3,
            size: 0.14..0.2,
            height: 0.0..0.0,
            fade: 0.45,
            drift: 0.0,
        },
        Layer {
            models: &["hills"],
            count: 9,
            gap: 5.0..6.0,
            size: 0.22..0.34,
            height: 0.0..0.0,
            fade: 0.72,
            drift: 0.0,
        },
    ],
    accents: BRIGHT_ACCENTS,
};

const SPACE: Style = Style {
    landmarks: Layer {
        models: &[
            "station",
            "ringed_planet",
            "observatory",
            "freighter",
            "gate",
        ],
        count: 5,
        gap: 1.3..1.4,
        size: 0.16..0.19,
        height: 0.06..0.13,
        fade: 0.1,
        drift: 0.0,
    },
    layers: &[
        Layer {
            models: &["satellite", "satellite", "freighter"],
            count: 5,
            gap: 1.0..1.15,
            size: 0.025..0.04,
            height: 0.1..0.4,
            fade: 0.1,
            drift: 0.006,
        },
        Layer {
            models: &["ore_asteroid", "asteroid", "rubble"],
            count: 11,
            gap: 1.3..1.9,
            size: 0.04..0.09,
            height: -0.45..-0.12,
            fade: 0.3,
            drift: 0.0,
        },
        Layer {
            models: &["rubble", "asteroid", "rubble", "ore_asteroid"],
            count: 26,
            gap: 3.0..4.5,
            size: 0.015..0.05,
            height: -0.08..0.1,
            fade: 0.72,
            drift: -0.001,
        },
    ],
    accents: [
        Color::hex(0xf07838),
        Color::hex(0x7a68e8),
        Color::hex(0x30b0c0),
        Color::hex(0xe0508c),
    ],
};

pub(crate) fn choose(look: &Look, water: Option<f32>) -> &'static Style {
    let is_dark = !look.sky.on || look.sky.horizon.linear().max_element() < DARK_SKY;
    match look.skyline.style {
        SkylineStyle::Auto if water.is_some() => &HARBOR,
        SkylineStyle::Auto if is_dark => &SPACE,
        SkylineStyle::Auto | SkylineStyle::Islands => &ISLANDS,
        SkylineStyle::Harbour => &HARBOR,
        SkylineStyle::Space => &SPACE,
    }
}

pub(crate) fn model_names() -> BTreeSet<&'static str> {
    let styles = [&ISLANDS, &HARBOR, &SPACE].into_iter();
    let layers = styles.flat_map(|style| style.layers.iter().chain([&style.landmarks]));
    layers.flat_map(|layer| layer.models).copied().collect()
}
