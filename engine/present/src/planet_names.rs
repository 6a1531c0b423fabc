//! What the game calls a planet.

use apsis_sim::{Layout, State};

/// By theme, the starts of names. Any other theme takes the first row.
const STARTS: [(&str, [&str; 8]); 6] = [
    (
        "none",
        ["Ald", "Ber", "Cor", "Dun", "Hal", "Mer", "Ost", "Tam"],
    ),
    (
        "green",
        ["Verd", "Syl", "Fol", "Lil", "Mead", "Wil", "Clov", "Fern"],
    ),
    (
        "yellow",
        ["Sah", "Dun", "Zaf", "Och", "Sir", "Kal", "Amb", "Mir"],
    ),
    (
        "red",
        ["Pyr", "Cind", "Ign", "Vulk", "Scor", "Bras", "Emb", "Kiln"],
    ),
    (
        "blue",
        ["Niv", "Bor", "Hiem", "Glac", "Isk", "Frig", "Rim", "Tund"],
    ),
    (
        "hive",
        [
            "Vesp", "Skar", "Myrm", "Chit", "Zhul", "Krax", "Thrax", "Nyx",
        ],
    ),
];
const ENDS: [&str; 11] = [
    "ara", "ion", "essa", "oria", "une", "eth", "alis", "ova", "antis", "ule", "ika",
];

/// The planet's own name, or else one made from the seed and its theme. It is empty if there is no such planet.
pub fn planet_name(layout: &Layout, index: usize) -> String {
    let Some(placed) = layout.planets.get(index) else {
        return String::new();
    };
    if !placed.name.is_empty() {
        return placed.name.clone();
    }
    let mut rows = STARTS.iter();
    let (_, starts) = rows
        .find(|(theme, _)| *theme == placed.theme.name())
        .unwrap_or(&STARTS[0]);
    let mut rng = fastrand::Rng::with_seed(layout.seed.into());
    // The lists' lengths share no factor, so no two planets of a system get the same name.
    let start = starts[(usize::from(rng.u8(..)) + index) % starts.len()];
    let end = ENDS[(usize::from(rng.u8(..)) + index) % ENDS.len()];
    format!("{start}{end}")
}

/// The name of the planet that a stage is played on. It is empty in a flat level.
pub fn stage_name(state: &State) -> String {
    match stage_planet(state) {
        Some(index) => planet_name(state.level.layout(), index),
        None => String::new(),
    }
}

/// The index of the planet that the player starts on.
pub(crate) fn stage_planet(state: &State) -> Option<usize> {
    let level = &state.level;
    level.planet_index(level.gravity_at(level.layout().player.start))
}
