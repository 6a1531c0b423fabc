//! The three lists of a cast, and adding, renaming and removing their entries.

use apsis_files::Scenario;
use apsis_sim::Cast;
use lucide_icons::Icon;

#[derive(Clone, Copy, Default, PartialEq, strum::VariantArray)]
pub enum CastList {
    #[default]
    Weapons,
    Characters,
    PowerUps,
}

impl CastList {
    pub fn title(self) -> &'static str {
        match self {
            Self::Weapons => "Weapons",
            Self::Characters => "Characters",
            Self::PowerUps => "Power-ups",
        }
    }

    pub fn singular(self) -> &'static str {
        match self {
            Self::Weapons => "Weapon",
            Self::Characters => "Character",
            Self::PowerUps => "Power-up",
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Weapons => Icon::Crosshair,
            Self::Characters => Icon::Bot,
            Self::PowerUps => Icon::Diamond,
        }
    }

    /// The dotted key of an entry's table.
    pub fn key(self, index: usize) -> String {
        match self {
            Self::Weapons => format!("cast.weapon.{index}"),
            Self::Characters => format!("cast.character.{index}"),
            Self::PowerUps => format!("cast.power_up.{index}"),
        }
    }

    pub fn capacity(self) -> usize {
        match self {
            Self::Weapons | Self::Characters => Cast::MAX_ROWS,
            Self::PowerUps => Cast::MAX_POWER_UPS,
        }
    }

    pub fn names(self, cast: &Cast) -> Vec<String> {
        match self {
            Self::Weapons => cast
                .weapons
                .iter()
                .map(|entry| entry.name.clone())
                .collect(),
            Self::Characters => cast
                .characters
                .iter()
                .map(|entry| entry.name.clone())
                .collect(),
            Self::PowerUps => cast
                .power_ups
                .iter()
                .map(|entry| entry.name.clone())
                .collect(),
        }
    }

    /// The wanted name, without the commas that separate names in a list, and numbered if it is taken.
    fn free_name(self, cast: &Cast, wanted: &str) -> String {
        let mut stem = wanted.replace(',', " ").trim().to_owned();
        if stem.is_empty() {
            stem = self.singular().to_lowercase();
        }
        let taken = match self {
            Self::Characters => self.names(cast),
            // A pickup names a weapon or a power-up, so those two share their names.
            Self::Weapons | Self::PowerUps => {
                [Self::Weapons.names(cast), Self::PowerUps.names(cast)].concat()
            }
        };
        let mut name = stem.clone();
        let mut number = 2;
        while taken.contains(&name) {
            name = format!("{stem} {number}");
            number += 1;
        }
        name
    }

    /// Adds a copy of an entry, or a default one if there is none at that index.
    pub fn duplicate(self, cast: &mut Cast, index: usize) {
        let name = self.free_name(cast, self.names(cast).get(index).map_or("", String::as_str));
        match self {
            Self::Weapons => push_copy(&mut cast.weapons, index).name = name,
            Self::Characters => push_copy(&mut cast.characters, index).name = name,
            Self::PowerUps => push_copy(&mut cast.power_ups, index).name = name,
        }
    }

    /// Whatever refers to the entry takes the new name too.
    pub fn rename(self, scenario: &mut Scenario, index: usize, wanted: &str) {
        let new = self.free_name(&scenario.cast, wanted);
        let cast = &mut scenario.cast;
        let name = match self {
            Self::Weapons => &mut cast.weapons[index].name,
            Self::Characters => &mut cast.characters[index].name,
            Self::PowerUps => &mut cast.power_ups[index].name,
        };
        if name != wanted.trim() {
            let old = std::mem::replace(name, new.clone());
            match self {
                Self::Characters => scenario.rename_character_references(&old, &new),
                Self::Weapons | Self::PowerUps => scenario.rename_item_references(&old, &new),
            }
        }
    }

    /// The list must not be empty.
    pub fn remove(self, cast: &mut Cast, index: usize) {
        let index = index.min(self.names(cast).len() - 1);
        match self {
            Self::Weapons => {
                cast.weapons.remove(index);
            }
            Self::Characters => {
                cast.characters.remove(index);
            }
            Self::PowerUps => {
                cast.power_ups.remove(index);
            }
        }
    }
}

fn push_copy<T: Clone + Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    list.push_mut(list.get(index).cloned().unwrap_or_default())
}
