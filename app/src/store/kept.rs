//! Small files that the editor keeps for itself: settings and statistics.

use apsis_files::{Problem, read_text, save};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub trait Kept: Default + Serialize + DeserializeOwned {
    const FILE: &str;

    /// A file that cannot be read is set aside, never overwritten, and the problem says where.
    fn load(home: &Path) -> (Self, Option<Problem>) {
        let path = home.join(Self::FILE);
        if !path.exists() {
            return (Self::default(), None);
        }
        let parse = |text: String| toml::from_str(&text).map_err(|error| error.message().to_owned());
        match read_text(&path, 64).map_err(|problem| problem.message).and_then(parse) {
            Ok(kept) => (kept, None),
            Err(cause) => {
                let aside = (1..)
                    .map(|number| path.with_extension(format!("damaged-{number}.toml")))
                    .find(|path| !path.exists());
                let aside = aside.filter(|aside| std::fs::rename(&path, aside).is_ok());
                let fate =
                    aside.map_or_else(String::new, |aside| format!(", so it was set aside as {}", aside.display()));
                (Self::default(), Some(Problem::new(path.display(), format!("is damaged ({cause}){fate}"))))
            }
        }
    }

    fn save(&self, home: &Path) -> Result<(), Problem> {
        let path = home.join(Self::FILE);
        save(&path, toml::to_string(self).map_err(|error| Problem::new(path.display(), error))?)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The path or built-in name of the scenario that was open last.
    pub last: Option<String>,
    pub recent: Vec<PathBuf>,
    pub window: Option<[f32; 2]>,
    /// Where a file was last picked.
    pub folder: Option<PathBuf>,
    pub detail: Detail,
    /// Pixels drawn for each of the window's, unless the detail is automatic. With none it is 1.
    pub render_scale: Option<f32>,
    pub volumes: apsis_audio::Volumes,
    pub music_while_editing: bool,
    pub panels: Panels,
}

/// How finely the game is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    #[default]
    Automatic,
    Low,
    Medium,
    High,
}

impl Detail {
    pub const ALL: [Self; 4] = [Self::Automatic, Self::Low, Self::Medium, Self::High];
}

/// By each panel's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Panels {
    pub sizes: BTreeMap<String, f32>,
    pub collapsed: BTreeSet<String>,
}

impl Panels {
    pub fn set_open(&mut self, name: &str, open: bool) {
        if open {
            self.collapsed.remove(name);
        } else {
            self.collapsed.insert(name.to_owned());
        }
    }
}

impl Kept for Settings {
    const FILE: &str = "settings.toml";
}

impl Settings {
    pub fn note_opened(&mut self, name: &str, path: Option<&Path>) {
        self.last = Some(path.map_or_else(|| name.to_owned(), |path| path.to_string_lossy().into_owned()));
        if let Some(path) = path.filter(|path| path.to_str().is_some()) {
            self.recent.retain(|other| other != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(10);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Statistics {
    /// In ticks, by course: a time stands only for the level and feel that it was run with.
    pub best_times: BTreeMap<String, u32>,
}

impl Kept for Statistics {
    const FILE: &str = "statistics.toml";
}

impl Statistics {
    /// Enters a time, reading the file afresh so that another editor's times are kept. Returns
    /// whether it is the best so far.
    pub fn enter(&mut self, home: &Path, course: &str, ticks: u32) -> Result<bool, Problem> {
        let lock = std::fs::create_dir_all(home).and_then(|()| std::fs::File::create(home.join("statistics.lock")));
        let _held =
            lock.and_then(|file| file.lock().map(|()| file)).map_err(|error| Problem::new(home.display(), error))?;
        let (stored, damage) = Self::load(home);
        if damage.is_none() {
            *self = stored;
        }
        let is_best = self.best_times.get(course).is_none_or(|best| ticks < *best);
        if is_best {
            self.best_times.insert(course.to_owned(), ticks);
            self.save(home)?;
        }
        damage.map_or(Ok(is_best), Err)
    }
}
