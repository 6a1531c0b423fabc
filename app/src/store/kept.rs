//! Small files that the editor keeps for itself: settings and statistics.

use apsis_files::{FileKind, Problem, move_file, read_text, save};
use serde::{Serialize, de::DeserializeOwned};
use std::path::Path;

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
                let aside = aside.filter(|aside| move_file(&path, aside).is_ok());
                let fate =
                    aside.map_or_else(String::new, |aside| format!(", so it was set aside as {}", aside.display()));
                (Self::default(), Some(Problem::new(path.display(), format!("is damaged ({cause}){fate}"))))
            }
        }
    }

    fn save(&self, home: &Path) -> Result<(), Problem> {
        let path = home.join(Self::FILE);
        save(&path, FileKind::Text, toml::to_string(self).map_err(|error| Problem::new(path.display(), error))?)
    }
}
