//! The three lists of a cast, and adding to, renaming in and taking from each.

use apsis_files::Scenario;
use apsis_sim::Cast;
use lucide_icons::Icon;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum CastList {
    #[default]
    Weapons,
    Characters,
    PowerUps,
}

fn copy<T: Clone + Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    list.push_mut(list.get(index).cloned().unwrap_or_default())
}

impl CastList {
    pub const ALL: [(Self, Icon, &str); 3] = [
        (Self::Weapons, Icon::Crosshair, "Weapons"),
        (Self::Characters, Icon::Bot, "Characters"),
        (Self::PowerUps, Icon::Diamond, "Power-ups"),
    ];

    pub fn name_of_one(self) -> &'static str {
        ["Weapon", "Character", "Power-up"][self as usize]
    }

    pub fn key(self, index: usize) -> String {
        format!(
            "cast.{}.{index}",
            ["weapon", "character", "power_up"][self as usize]
        )
    }

    pub fn room(self) -> usize {
        if self == Self::PowerUps {
            Cast::MAX_POWER_UPS
        } else {
            Cast::MAX_ROWS
        }
    }

    pub fn names(self, cast: &Cast) -> Vec<String> {
        match self {
            Self::Weapons => cast.weapons.iter().map(|one| one.name.clone()).collect(),
            Self::Characters => cast.characters.iter().map(|one| one.name.clone()).collect(),
            Self::PowerUps => cast.power_ups.iter().map(|one| one.name.clone()).collect(),
        }
    }

    /// The wanted name, less the commas that part names in a list, and numbered if it is taken.
    fn free_name(self, cast: &Cast, wanted: &str) -> String {
        let wanted = wanted.replace(',', " ");
        let stem = Some(wanted.trim())
            .filter(|stem| !stem.is_empty())
            .map_or_else(|| self.name_of_one().to_lowercase(), str::to_owned);
        // A pickup names a weapon or a power-up, so those share their names.
        let taken = if self == Self::Characters {
            self.names(cast)
        } else {
            [Self::Weapons.names(cast), Self::PowerUps.names(cast)].concat()
        };
        [stem.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{stem} {number}")))
            .find(|name| !taken.contains(name))
            .unwrap_or(stem)
    }

    /// A copy of an entry, or the first of all.
    pub fn add(self, scenario: &mut Scenario, index: usize) {
        let cast = &mut scenario.cast;
        let name = self.free_name(cast, self.names(cast).get(index).map_or("", String::as_str));
        match self {
            Self::Weapons => copy(&mut cast.weapons, index).name = name,
            Self::Characters => copy(&mut cast.characters, index).name = name,
            Self::PowerUps => copy(&mut cast.power_ups, index).name = name,
        }
    }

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
            scenario.follow_name(self == Self::Characters, &old, &new);
        }
    }

    pub fn remove(self, cast: &mut Cast, index: usize) {
        match (self, index.min(self.names(cast).len() - 1)) {
            (Self::Weapons, index) => drop(cast.weapons.remove(index)),
            (Self::Characters, index) => drop(cast.characters.remove(index)),
            (Self::PowerUps, index) => drop(cast.power_ups.remove(index)),
        }
    }
}
