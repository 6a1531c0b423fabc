//! The kinds of preset. A preset is what one TOML file holds.

use crate::scenario::Scenario;
use apsis_params::Params;
use apsis_planet::Planet;
use apsis_scene::Look;
use apsis_sim::{Cast, Feel};
use std::collections::BTreeMap;

/// The value of `format` in the presets and recordings that this release reads and writes.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// The built-in presets by name, with their kind and text.
pub type Builtins = BTreeMap<String, (Kind, &'static str)>;

/// A table of parameters that can be a preset by itself.
pub trait Part: Params + Clone + PartialEq + Into<Preset> {
    const KIND: Kind;
    fn from_preset(preset: Preset) -> Option<Self>;
}

/// Declares `Kind` and `Preset`, each with one variant for every listed type.
macro_rules! preset_kinds {
    ($($part:ident: $word:literal),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Kind { $($part),* }

        #[derive(Clone, Debug, PartialEq)]
        pub enum Preset { $($part(Box<$part>)),* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$part),*];

            /// The value of `kind` in a file.
            pub fn word(self) -> &'static str {
                match self { $(Self::$part => $word),* }
            }

            /// A preset with every value at its default.
            pub fn neutral(self) -> Preset {
                match self { $(Self::$part => Preset::$part(Box::default())),* }
            }
        }

        impl Preset {
            pub fn kind(&self) -> Kind {
                match self { $(Self::$part(_) => Kind::$part),* }
            }

            pub fn params(&self) -> &dyn Params {
                match self { $(Self::$part(part) => &**part),* }
            }

            pub fn params_mut(&mut self) -> &mut dyn Params {
                match self { $(Self::$part(part) => &mut **part),* }
            }
        }

        $(impl From<$part> for Preset {
            fn from(part: $part) -> Self {
                Self::$part(Box::new(part))
            }
        }

        impl Part for $part {
            const KIND: Kind = Kind::$part;

            fn from_preset(preset: Preset) -> Option<Self> {
                if let Preset::$part(part) = preset { Some(*part) } else { None }
            }
        })*
    };
}
preset_kinds!(Feel: "feel", Planet: "planet", Look: "look", Cast: "cast", Scenario: "scenario");
