//! The character models, gun models, weapon sounds and planet themes that a scenario can choose from.
//!
//! They are data, in `assets/catalog.toml`. Each type here is a handle to an entry of one of its
//! lists, and is a choice parameter whose options are that list's names.

use apsis_params::{AsSlot, Choice, Slot, View};
use serde::Deserialize;
use std::sync::LazyLock;

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/catalog.toml"))
        .expect("the built-in catalog is valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Catalog {
    character_model: Vec<CharacterModelEntry>,
    gun_model: Vec<GunModelEntry>,
    weapon_sound: Vec<WeaponSoundEntry>,
    theme: Vec<ThemeEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CharacterModelEntry {
    name: String,
    #[serde(default)]
    is_person: bool,
    #[serde(default)]
    has_wings: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GunModelEntry {
    name: String,
    object: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WeaponSoundEntry {
    name: String,
    effect: String,
    gun: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ThemeEntry {
    name: String,
    #[serde(default)]
    mixes: Vec<String>,
    #[serde(default)]
    is_final: bool,
    radius: Option<f32>,
}

/// Declares the handle to an entry of one list. Its default is the first.
macro_rules! catalog_handle {
    ($handle:ident, $list:ident, $entry:ident) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $handle(usize);

        impl $handle {
            pub fn all() -> impl Iterator<Item = Self> {
                (0..CATALOG.$list.len()).map(Self)
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::all().find(|handle| handle.name() == name)
            }

            pub fn name(self) -> &'static str {
                &self.entry().name
            }

            /// Its place in [`Self::all`].
            pub fn index(self) -> usize {
                self.0
            }

            fn entry(self) -> &'static $entry {
                &CATALOG.$list[self.0]
            }
        }

        impl Choice for $handle {
            fn options(&self) -> Vec<&'static str> {
                Self::all().map(Self::name).collect()
            }

            fn chosen(&self) -> usize {
                self.0
            }

            fn choose(&mut self, index: usize) {
                self.0 = index;
            }
        }

        impl AsSlot for $handle {
            fn as_view(&self) -> View<'_> {
                View::Choice(self)
            }

            fn as_slot(&mut self) -> Slot<'_> {
                Slot::Choice(self)
            }
        }
    };
}

catalog_handle!(CharacterModel, character_model, CharacterModelEntry);
catalog_handle!(GunModel, gun_model, GunModelEntry);
catalog_handle!(WeaponSound, weapon_sound, WeaponSoundEntry);
catalog_handle!(Theme, theme, ThemeEntry);

impl CharacterModel {
    /// It is the astronaut, and not a robot.
    pub fn is_person(self) -> bool {
        self.entry().is_person
    }

    /// Its two sets of legs are wings.
    pub fn has_wings(self) -> bool {
        self.entry().has_wings
    }
}

impl GunModel {
    /// The name of its object in the built-in models.
    pub fn object(self) -> &'static str {
        &self.entry().object
    }
}

impl WeaponSound {
    /// The name of its sound effect.
    pub fn effect(self) -> &'static str {
        &self.entry().effect
    }

    pub fn usual_gun(self) -> GunModel {
        GunModel::named(&self.entry().gun).unwrap_or_default()
    }
}

impl Theme {
    pub const NONE: Self = Self(0);

    /// Whether the characters of another theme live on a planet of this one.
    pub fn includes(self, other: Self) -> bool {
        self == other || self.entry().mixes.iter().any(|name| name == other.name())
    }

    /// Its planets come last in a run, and have the enemies of every theme.
    pub fn is_final(self) -> bool {
        self.entry().is_final
    }

    /// In metres, where the seed does not choose it.
    pub fn planet_radius(self) -> Option<f32> {
        self.entry().radius
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_in_the_catalog_refers_to_an_entry() {
        for sound in &CATALOG.weapon_sound {
            assert!(GunModel::named(&sound.gun).is_some(), "{}", sound.name);
        }
        for name in CATALOG.theme.iter().flat_map(|theme| &theme.mixes) {
            assert!(Theme::named(name).is_some(), "{name}");
        }
    }

    #[test]
    fn the_names_that_release_0_1_saved_are_all_there_with_their_defaults_first() {
        let has = |choice: &dyn Choice, names: &str| {
            let options = choice.options();
            names.starts_with(options[0]) && names.split(' ').all(|name| options.contains(&name))
        };
        assert!(has(&Theme::NONE, "none green yellow red blue hive"));
        assert!(has(
            &CharacterModel::default(),
            "astronaut swarmling trooper nest runner launcher flamer sentry giant railgun queen"
        ));
        assert!(has(
            &WeaponSound::default(),
            "pistol paint shotgun repeater minigun blaster fire ice railgun bite"
        ));
    }
}
