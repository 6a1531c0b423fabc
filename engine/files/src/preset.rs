//! The kinds of preset. A preset is what one TOML file holds.

use crate::scenario::Scenario;
use apsis_params::Params;
use apsis_planet::Planet;
use apsis_scene::Look;
use apsis_sim::{Cast, Feel};
use std::collections::BTreeMap;

/// The value of `format` in the presets and recordings that this release reads and writes.
pub(crate) const FORMAT_VERSION: u32 = 1;

/// The built-in presets by name.
pub type Builtins = BTreeMap<String, BuiltinPreset>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BuiltinPreset {
    pub kind: PresetKind,
    /// Its TOML.
    pub text: &'static str,
}

/// A table of parameters that can be a preset by itself.
pub trait PresetType: Params + Clone + PartialEq + Into<Preset> {
    const KIND: PresetKind;
    fn from_preset(preset: Preset) -> Option<Self>;
}

/// Declares `PresetKind` and `Preset`, each with one variant for every listed type.
macro_rules! preset_kinds {
    ($($part:ident: $name:literal),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum PresetKind { $($part),* }

        #[derive(Clone, Debug, PartialEq)]
        pub enum Preset { $($part(Box<$part>)),* }

        impl PresetKind {
            pub const ALL: &[Self] = &[$(Self::$part),*];

            /// The value of `kind` in a file.
            pub fn name(self) -> &'static str {
                match self { $(Self::$part => $name),* }
            }

            /// A preset with every value at its default.
            pub fn default_preset(self) -> Preset {
                match self { $(Self::$part => Preset::$part(Box::default())),* }
            }
        }

        impl Preset {
            pub fn kind(&self) -> PresetKind {
                match self { $(Self::$part(_) => PresetKind::$part),* }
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

        impl PresetType for $part {
            const KIND: PresetKind = PresetKind::$part;

            fn from_preset(preset: Preset) -> Option<Self> {
                if let Preset::$part(part) = preset { Some(*part) } else { None }
            }
        })*
    };
}
preset_kinds!(Feel: "feel", Planet: "planet", Look: "look", Cast: "cast", Scenario: "scenario");
