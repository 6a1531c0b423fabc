//! Small TOML files that the program keeps for itself: the settings and the statistics.

use apsis_files::{FileKind, Problem, move_file, read_text, save};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

const MAX_MEGABYTES: u64 = 64;

pub trait Persistent: Default + Serialize + DeserializeOwned {
    /// Its name in the user's data folder.
    const FILE: &str;

    /// A file that cannot be read is set aside, never overwritten, and the problem says where.
    fn load(home: &Path) -> (Self, Option<Problem>) {
        let path = home.join(Self::FILE);
        if !path.exists() {
            return (Self::default(), None);
        }
        let cause = match read(&path) {
            Ok(value) => return (value, None),
            Err(cause) => cause,
        };
        let mut message = format!("is damaged ({cause})");
        if let Some(aside) = set_aside(&path) {
            message += &format!(", so it was set aside as {}", aside.display());
        }
        (Self::default(), Some(Problem::new(path.display(), message)))
    }

    /// Writes what has changed `since` over the file as it now is, so that changes made there meanwhile stay.
    fn save_changes(&self, since: &Self, home: &Path) -> Result<(), Problem> {
        let (on_disk, damage) = Self::load(home);
        let path = home.join(Self::FILE);
        let to_table = |value: &Self| {
            Table::try_from(value).map_err(|error| Problem::new(path.display(), error))
        };
        let mut merged = to_table(if path.exists() { &on_disk } else { since })?;
        merge_changes(&mut merged, &to_table(since)?, &to_table(self)?);
        save(&path, FileKind::Text, merged.to_string())?;
        match damage {
            Some(damage) => Err(damage),
            None => Ok(()),
        }
    }

    fn save(&self, home: &Path) -> Result<(), Problem> {
        let path = home.join(Self::FILE);
        let text = toml::to_string(self).map_err(|error| Problem::new(path.display(), error))?;
        save(&path, FileKind::Text, text)
    }
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T, String> {
    let text = read_text(path, MAX_MEGABYTES).map_err(|problem| problem.message)?;
    toml::from_str(&text).map_err(|error| error.message().to_owned())
}

/// Renames a damaged file, and returns its new path.
fn set_aside(path: &Path) -> Option<PathBuf> {
    let mut candidates = (1..).map(|number| path.with_extension(format!("damaged-{number}.toml")));
    let aside = candidates.find(|candidate| !candidate.exists())?;
    move_file(path, &aside).ok()?;
    Some(aside)
}

/// A three-way merge: makes in `target` the changes that lead from `before` to `after`.
fn merge_changes(target: &mut Table, before: &Table, after: &Table) {
    target.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, value) in after {
        if before.get(key) == Some(value) {
            continue;
        }
        match (target.get_mut(key), before.get(key), value) {
            (Some(Value::Table(target)), Some(Value::Table(before)), Value::Table(after)) => {
                merge_changes(target, before, after);
            }
            _ => {
                target.insert(key.clone(), value.clone());
            }
        }
    }
}
