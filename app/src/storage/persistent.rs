//! Small files that the editor keeps for itself: settings and statistics.

use apsis_files::{FileKind, Problem, move_file, read_text, save};
use serde::{Serialize, de::DeserializeOwned};
use std::path::Path;
use toml::{Table, Value};

pub trait Persistent: Default + Serialize + DeserializeOwned {
    const FILE: &str;

    /// A file that cannot be read is set aside, never overwritten, and the problem says where.
    fn load(home: &Path) -> (Self, Option<Problem>) {
        let path = home.join(Self::FILE);
        if !path.exists() {
            return (Self::default(), None);
        }
        let parse =
            |text: String| toml::from_str(&text).map_err(|error| error.message().to_owned());
        match read_text(&path, 64)
            .map_err(|problem| problem.message)
            .and_then(parse)
        {
            Ok(kept) => (kept, None),
            Err(cause) => {
                let aside = (1..)
                    .map(|number| path.with_extension(format!("damaged-{number}.toml")))
                    .find(|path| !path.exists());
                let aside = aside.filter(|aside| move_file(&path, aside).is_ok());
                let fate = aside.map_or_else(String::new, |aside| {
                    format!(", so it was set aside as {}", aside.display())
                });
                (
                    Self::default(),
                    Some(Problem::new(
                        path.display(),
                        format!("is damaged ({cause}){fate}"),
                    )),
                )
            }
        }
    }

    /// Writes what has changed `since` over the file as it now is, so that what was changed there meanwhile stays.
    fn save_changes(&self, since: &Self, home: &Path) -> Result<(), Problem> {
        let (on_disk, damage) = Self::load(home);
        let path = home.join(Self::FILE);
        let failed = |error: toml::ser::Error| Problem::new(path.display(), error);
        let mut merged =
            Table::try_from(if path.exists() { &on_disk } else { since }).map_err(failed)?;
        apply_changes(
            &mut merged,
            &Table::try_from(since).map_err(failed)?,
            &Table::try_from(self).map_err(failed)?,
        );
        save(&path, FileKind::Text, merged.to_string())?;
        damage.map_or(Ok(()), Err)
    }

    fn save(&self, home: &Path) -> Result<(), Problem> {
        let path = home.join(Self::FILE);
        save(
            &path,
            FileKind::Text,
            toml::to_string(self).map_err(|error| Problem::new(path.display(), error))?,
        )
    }
}

fn apply_changes(target: &mut Table, before: &Table, after: &Table) {
    target.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, value) in after
        .iter()
        .filter(|(key, value)| before.get(*key) != Some(value))
    {
        match (target.get_mut(key), before.get(key), value) {
            (Some(Value::Table(target)), Some(Value::Table(before)), Value::Table(after)) => {
                apply_changes(target, before, after);
            }
            _ => drop(target.insert(key.clone(), value.clone())),
        }
    }
}
