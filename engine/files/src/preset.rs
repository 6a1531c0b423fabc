//! The kinds of preset, and their way to and from a file.

use crate::in_place::{self, Versions};
use crate::read::Reader;
use crate::{FileKind, Problem, Problems, Scenario, check_output, read_text, save, write};
use apsis_params::Params;
use apsis_planet::Planet;
use apsis_scene::Look;
use apsis_sim::{Cast, Feel};
use std::collections::BTreeMap;
use std::path::Path;

pub(crate) const FORMAT: u32 = 1;
const LIMIT_MB: u64 = 32;

/// The built-in presets by name, with their kind and text.
pub type Builtins = BTreeMap<String, (Kind, &'static str)>;

/// A table of parameters that can be a preset by itself.
pub trait Part: Params + Clone + PartialEq + Into<Preset> {
    const KIND: Kind;
    fn from_preset(preset: Preset) -> Option<Self>;
}

macro_rules! kinds {
    ($($part:ident: $word:literal),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Kind { $($part),* }

        #[derive(Clone, Debug, PartialEq)]
        pub enum Preset { $($part(Box<$part>)),* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$part),*];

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

            pub fn params(&mut self) -> &mut dyn Params {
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
kinds!(Feel: "feel", Planet: "planet", Look: "look", Cast: "cast", Scenario: "scenario");

impl Preset {
    /// `file` is what problems call the text.
    pub fn parse(text: &str, file: &str, builtins: &Builtins) -> Result<Self, Problems> {
        Reader::new(file, text, builtins).preset()
    }

    /// A file's text, if it is within the limit for a preset.
    pub fn read_text(path: &Path) -> Result<String, Problem> {
        read_text(path, LIMIT_MB)
    }

    pub fn load(path: &Path, builtins: &Builtins) -> Result<Self, Problems> {
        Self::parse_at(&Self::read_text(path)?, path, builtins)
    }

    /// What a text means in the file at `path`.
    pub fn parse_at(text: &str, path: &Path, builtins: &Builtins) -> Result<Self, Problems> {
        let mut preset = Self::parse(text, &path.display().to_string(), builtins)?;
        if let Self::Scenario(scenario) = &mut preset {
            scenario.resolve_paths(path);
        }
        Ok(preset)
    }

    /// Every value, so that the file means the same whatever becomes of the built-in presets.
    pub fn to_toml(&self) -> String {
        write::preset(&mut self.clone())
    }

    /// As the file at `path` stores it.
    fn stored_at(&self, path: &Path) -> Self {
        let mut stored = self.clone();
        if let Self::Scenario(scenario) = &mut stored {
            scenario.relate_paths(path);
        }
        stored
    }

    /// The text of a new file at `path`.
    pub fn text_for(&self, path: &Path) -> String {
        self.stored_at(path).to_toml()
    }

    /// The `earlier` text of the file at `path`, changed only where this differs from it. It fails if that is not a
    /// preset of this kind.
    pub fn text_over(
        &self,
        earlier: &str,
        path: &Path,
        builtins: &Builtins,
    ) -> Result<String, Problems> {
        let meaning =
            |text: &str| Self::parse_at(text, path, builtins).map(|preset| preset.stored_at(path));
        let mut old = meaning(earlier)?;
        let mut new = self.stored_at(path);
        if old.kind() != new.kind() {
            return Err(
                Problem::new(path.display(), format!("holds a {}", old.kind().word())).into(),
            );
        }
        if old == new {
            return Ok(earlier.to_owned());
        }
        let mut old_values = write::table(old.params());
        let new_values = write::table(new.params());
        let mut earlier = earlier.to_owned();
        if let Some(text) =
            in_place::repointed(&earlier, self.kind(), [&old_values, &new_values], builtins)
            && let Ok(mut repointed) = meaning(&text)
        {
            old_values = write::table(repointed.params());
            earlier = text;
        }
        let versions = Versions {
            old: &old_values,
            new: &new_values,
            template: &write::template(self.kind()),
        };
        // The values come first: an edited text is used only if it reads back as they do.
        let reads_back = |edited: &String| {
            // A missing model may be found under another path, in any text.
            meaning(edited).is_ok_and(|read| {
                read == new || meaning(&new.to_toml()).is_ok_and(|whole| read == whole)
            })
        };
        Ok(in_place::edited(&earlier, versions)
            .filter(reads_back)
            .unwrap_or_else(|| new.to_toml()))
    }

    /// Writes a new file, or edits one of its own kind in place.
    pub fn save(&self, path: &Path, builtins: &Builtins) -> Result<(), Problem> {
        let kind = FileKind::Preset(self.kind());
        check_output(path, kind)?;
        let earlier = if path.is_file() {
            Self::read_text(path)?
        } else {
            String::new()
        };
        if earlier.trim().is_empty() {
            return save(path, kind, self.text_for(path));
        }
        let text = self
            .text_over(&earlier, path, builtins)
            .map_err(|problems| {
                Problem::new(
                    path.display(),
                    format!(
                        "holds {} with a fault, so it was not replaced:\n{problems}",
                        kind.in_words()
                    ),
                )
            })?;
        if text == earlier {
            Ok(())
        } else {
            save(path, kind, text)
        }
    }

    /// Applies assignments such as `jump.decay=0.9`, in order.
    pub fn set(
        &mut self,
        assignments: &[(String, String)],
        builtins: &Builtins,
    ) -> Result<(), Problems> {
        Reader::new("--set", "", builtins).assign(self.params(), assignments)
    }

    /// The part inside, or a problem that names the line of the file's `kind`.
    pub fn into_part<T: Part>(self, file: &str) -> Result<T, Problem> {
        let message = format!(
            "this is a {}, and a {} is needed here",
            self.kind().word(),
            T::KIND.word()
        );
        T::from_preset(self).ok_or_else(|| {
            let text = read_text(Path::new(file), LIMIT_MB).unwrap_or_default();
            Problem {
                key: "kind".to_owned(),
                line: crate::read::line_of_kind(&text),
                ..Problem::new(file, message)
            }
        })
    }
}
