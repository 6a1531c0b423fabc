//! A cast as a whole, and looking its rows up by name.

use super::character::Character;
use super::elite::Elite;
use super::ink::Ink;
use super::population::Population;
use super::power_up::PowerUp;
use super::strike::Strike;
use super::weapon::Weapon;
use apsis_catalog::Theme;
use apsis_level::Layout;
use apsis_params::Params;

#[derive(Clone, Debug, PartialEq, Params)]
#[params(kind = "cast")]
pub struct Cast {
    /// How hard characters that run into each other are thrown apart.
    #[param(default = 0.3, limits = 0.0..=4.0, slider = 0.0..=1.5)]
    pub bounce: f32,
    pub ink: Ink,
    /// Where a ground pound lands.
    #[param(sparse, default = Strike::shockwave())]
    pub shockwave: Strike,
    /// Round the feet of a slide, or of a dive that is faster than a run.
    #[param(sparse)]
    pub tackle: Strike,
    #[param(sparse)]
    pub elite: Elite,
    #[param(sparse)]
    pub population: Population,
    /// Guns, and the attacks of enemies.
    #[param(key = "weapon", limits = 0.0..=Cast::MAX_ROWS as f64)]
    pub weapons: Vec<Weapon>,
    /// Players, bots and enemies.
    #[param(key = "character", limits = 0.0..=Cast::MAX_ROWS as f64)]
    pub characters: Vec<Character>,
    /// They last for the whole run, and stack.
    #[param(key = "power_up", limits = 0.0..=Cast::MAX_POWER_UPS as f64)]
    pub power_ups: Vec<PowerUp>,
}

/// A name that refers to nothing in the cast.
pub struct UnresolvedName<'a> {
    /// The dotted key of the value that holds it.
    pub key: String,
    pub name: &'a str,
}

/// The index of the row with a name. A row with no name cannot be referred to.
fn find_named<'a>(mut names: impl Iterator<Item = &'a String>, wanted: &str) -> Option<usize> {
    let wanted = wanted.trim();
    if wanted.is_empty() {
        return None;
    }
    names.position(|name| name == wanted)
}

impl Cast {
    pub const MAX_POWER_UPS: usize = 24;
    /// Of weapons, and of characters.
    pub const MAX_ROWS: usize = 200;

    pub fn weapon(&self, name: &str) -> Option<usize> {
        find_named(self.weapons.iter().map(|weapon| &weapon.name), name)
    }

    pub fn character(&self, name: &str) -> Option<usize> {
        find_named(
            self.characters.iter().map(|character| &character.name),
            name,
        )
    }

    pub fn power_up(&self, name: &str) -> Option<usize> {
        find_named(self.power_ups.iter().map(|power_up| &power_up.name), name)
    }

    /// The weapons in a list of names with commas between.
    pub fn weapons_named<'a>(&'a self, names: &'a str) -> impl Iterator<Item = usize> + 'a {
        names.split(',').filter_map(|name| self.weapon(name))
    }

    /// The enemies that an expedition places on a planet of a theme, once it is far enough along. A final
    /// planet has those of every theme.
    pub fn natives_of(&self, theme: Theme) -> impl Iterator<Item = &Character> {
        let placed = self
            .characters
            .iter()
            .filter(|character| character.share > 0.0 && !character.boss);
        let has_its_own = placed.clone().any(|character| character.theme == theme);
        let mixes = self.population.mixes_themes || !has_its_own;
        placed.filter(move |character| {
            character.theme == theme
                || (mixes && character.lives_on(theme))
                || (theme.is_final() && character.theme != Theme::NONE)
                || (character.roams && theme != Theme::NONE)
        })
    }

    /// Whether a boss starts at any of a layout's spawn points.
    pub fn has_boss_in(&self, layout: &Layout) -> bool {
        layout
            .spawn_points
            .iter()
            .filter_map(|point| self.character(&point.name))
            .any(|kind| self.characters[kind].boss)
    }

    /// The index here of a weapon of the cast `before` an edit: by its name, or if it was renamed, by its place.
    pub(crate) fn weapon_after_edit(&self, before: &Self, index: usize) -> Option<usize> {
        let has_same_rows = self.weapons.len() == before.weapons.len();
        self.weapon(&before.weapons[index].name)
            .or(has_same_rows.then_some(index))
    }

    /// The same, for a character.
    pub(crate) fn character_after_edit(&self, before: &Self, index: usize) -> Option<usize> {
        let has_same_rows = self.characters.len() == before.characters.len();
        self.character(&before.characters[index].name)
            .or(has_same_rows.then_some(index))
    }

    /// Each name in the cast's own rows that refers to nothing.
    pub fn unresolved_names(&self) -> Vec<UnresolvedName<'_>> {
        let mut weapon_lists = Vec::new();
        for (index, power_up) in self.power_ups.iter().enumerate() {
            weapon_lists.push((format!("power_up.{index}.chain"), &power_up.chain));
        }
        for (index, character) in self.characters.iter().enumerate() {
            weapon_lists.push((format!("character.{index}.weapons"), &character.weapons));
            for (phase_index, phase) in character.phases.iter().enumerate() {
                weapon_lists.push((
                    format!("character.{index}.phase.{phase_index}.weapons"),
                    &phase.weapons,
                ));
            }
        }
        let mut unresolved = Vec::new();
        for (key, names) in weapon_lists {
            for name in names.split(',').map(str::trim) {
                if !name.is_empty() && self.weapon(name).is_none() {
                    unresolved.push(UnresolvedName {
                        key: key.clone(),
                        name,
                    });
                }
            }
        }
        for (index, weapon) in self.weapons.iter().enumerate() {
            let name = weapon.spawn.trim();
            if !name.is_empty() && self.character(name).is_none() {
                unresolved.push(UnresolvedName {
                    key: format!("weapon.{index}.spawn"),
                    name,
                });
            }
        }
        unresolved
    }
}
