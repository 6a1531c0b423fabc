//! Parsing, loading and saving presets.

use crate::disk::read_text;
use crate::file_kind::FileKind;
use crate::in_place::{self, Versions};
use crate::output::{check_output, save};
use crate::pack::contents::Pack;
use crate::paths::{locate_all, relative, resolve_symlinks};
use crate::planet_files::{self, flat_layers, map_paths, missing_models, update_planets};
use crate::preset::{Builtins, Preset, PresetType};
use crate::problem::{Problem, Problems};
use crate::{read, write};
use apsis_planet::Planet;
use std::path::Path;

const MAX_FILE_MB: u64 = 32;

impl Preset {
    /// `file` is the name that problems give the text.
    pub fn parse(text: &str, file: &str, builtins: &Builtins) -> Result<Self, Problems> {
        read::preset(text, file, builtins)
    }

    /// Parses the text of the file at `path`, makes its paths absolute, and loads its height maps.
    pub fn parse_at(text: &str, path: &Path, builtins: &Builtins) -> Result<Self, Problems> {
        let mut preset = Self::parse(text, &path.display().to_string(), builtins)?;
        match &mut preset {
            Self::Scenario(scenario) => scenario.make_paths_absolute(path)?,
            Self::Planet(planet) => locate_all(path, |locate| map_paths(planet, locate))?,
            _ => {}
        }
        preset.load_height_maps();
        Ok(preset)
    }

    /// Reads a file's text, unless it is over the size limit for a preset.
    pub fn read_text(path: &Path) -> Result<String, Problem> {
        read_text(path, MAX_FILE_MB)
    }

    /// `path` may be that of a pack.
    pub fn load(path: &Path, builtins: &Builtins) -> Result<Self, Problems> {
        let file = Pack::preset_file(path)?;
        Self::parse_at(&Self::read_text(&file)?, &file, builtins)
    }

    /// Applies assignments such as `jump.decay=0.9`, in order. A path starts from the working folder.
    pub fn set(
        &mut self,
        assignments: &[(String, String)],
        builtins: &Builtins,
    ) -> Result<(), Problems> {
        read::assignments(self.params_mut(), assignments, builtins)?;
        self.update_planets(|planet| map_paths(planet, from_working_folder));
        self.load_height_maps();
        Ok(())
    }

    /// Gives each image layer what its file now holds. One whose file does not load is flat.
    pub fn load_height_maps(&mut self) {
        self.update_planets(planet_files::load_height_maps);
    }

    /// Fails if any image layer is flat for want of its file. `file` is the name that problems give the preset.
    pub fn check_height_maps(&self, file: &str) -> Result<(), Problems> {
        self.check_planets(|planet, prefix| flat_layers(planet, file, prefix))
    }

    /// The same, if a model that is scattered as scenery has no file.
    pub fn check_scenery_models(&self, file: &str) -> Result<(), Problems> {
        self.check_planets(|planet, prefix| missing_models(planet, file, prefix))
    }

    /// `find_problems` is given each planet and its dotted key.
    fn check_planets(
        &self,
        find_problems: impl Fn(&Planet, &str) -> Vec<Problem>,
    ) -> Result<(), Problems> {
        let mut problems = Vec::new();
        match self {
            Self::Planet(planet) => problems = find_problems(planet, ""),
            Self::Scenario(scenario) => {
                for (index, placed) in scenario.layout.planets.iter().enumerate() {
                    problems.extend(find_problems(&placed.planet, &format!("planet.{index}")));
                }
            }
            _ => {}
        }
        if problems.is_empty() {
            Ok(())
        } else {
            Err(Problems(problems))
        }
    }

    fn update_planets(&mut self, update: impl Fn(&mut Planet)) {
        match self {
            Self::Planet(planet) => update(planet),
            Self::Scenario(scenario) => update_planets(&mut scenario.layout, update),
            _ => {}
        }
    }

    /// Unwraps the preset. If it is of another kind, the problem names the `kind` line of `file`.
    pub fn into_inner<T: PresetType>(self, file: &str) -> Result<T, Problem> {
        let found = self.kind().name();
        if let Some(part) = T::from_preset(self) {
            return Ok(part);
        }
        let wanted = T::KIND.name();
        let message = format!("this is a {found}, and a {wanted} is needed here");
        let text = Self::read_text(Path::new(file)).unwrap_or_default();
        Err(Problem {
            line: read::line_of_kind(&text),
            ..Problem::new(file, message).with_key("kind")
        })
    }

    /// Writes every value, so that the file means the same even if the built-in presets change.
    pub fn to_toml(&self) -> String {
        write::preset(self)
    }

    /// A copy with its paths as the file at `path` stores them.
    fn with_paths_relative_to(&self, path: &Path) -> Self {
        let mut copy = self.clone();
        match &mut copy {
            Self::Scenario(scenario) => scenario.make_paths_relative(path),
            Self::Planet(planet) => map_paths(planet, |named| relative(named, path)),
            _ => {}
        }
        copy
    }

    /// The text of a new file at `path`.
    pub fn to_toml_at(&self, path: &Path) -> String {
        self.with_paths_relative_to(path).to_toml()
    }

    /// Edits `old_text`, the text of the file at `path`, only where this preset differs from it.
    /// Fails if `old_text` is not a valid preset of the same kind.
    pub fn patch_toml(
        &self,
        old_text: &str,
        path: &Path,
        builtins: &Builtins,
    ) -> Result<String, Problems> {
        let parse = |text: &str| {
            Self::parse_at(text, path, builtins).map(|preset| preset.with_paths_relative_to(path))
        };
        let old = parse(old_text)?;
        let new = self.with_paths_relative_to(path);
        if old.kind() != new.kind() {
            let message = format!("holds a {}", old.kind().name());
            return Err(Problem::new(path.display(), message).into());
        }
        if old == new {
            return Ok(old_text.to_owned());
        }

        let mut text = old_text.to_owned();
        let mut old_values = write::table(old.params());
        let new_values = write::table(new.params());
        if let Some(rebased_text) =
            in_place::rebase_preset_lines(&text, self.kind(), &old_values, &new_values, builtins)
            && let Ok(rebased) = parse(&rebased_text)
        {
            old_values = write::table(rebased.params());
            text = rebased_text;
        }
        let versions = Versions {
            old: &old_values,
            new: &new_values,
            template: &write::template(self.kind()),
        };
        // Values matter more than comments, so the edited text is used only if it reads back right.
        // Parsing may find a missing model under another path, in which case the edited text need
        // only agree with a full rewrite.
        if let Some(edited) = in_place::edit_text(&text, versions)
            && let Ok(read_back) = parse(&edited)
            && (read_back == new || parse(&new.to_toml()) == Ok(read_back))
        {
            return Ok(edited);
        }
        Ok(new.to_toml())
    }

    /// Writes a new file, or edits an existing preset of the same kind in place.
    pub fn save(&self, path: &Path, builtins: &Builtins) -> Result<(), Problem> {
        let kind = FileKind::Preset(self.kind());
        check_output(path, kind)?;
        let old_text = if path.is_file() {
            Self::read_text(path)?
        } else {
            String::new()
        };
        if old_text.trim().is_empty() {
            return save(path, kind, self.to_toml_at(path));
        }
        match self.patch_toml(&old_text, path, builtins) {
            Ok(text) if text == old_text => Ok(()),
            Ok(text) => save(path, kind, text),
            Err(problems) => {
                let contents = kind.description();
                Err(Problem::new(
                    path.display(),
                    format!("holds {contents} with a fault, so it was not replaced:\n{problems}"),
                ))
            }
        }
    }
}

fn from_working_folder(path: &str) -> String {
    if Path::new(path).is_absolute() {
        return path.to_owned();
    }
    resolve_symlinks(Path::new(path))
        .to_string_lossy()
        .into_owned()
}
