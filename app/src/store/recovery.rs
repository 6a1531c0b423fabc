//! Unsaved work, kept on disk until it is saved or given up.
//!
//! Each editor has a copy of its own, and holds a lock beside it. A copy whose lock is free was left
//! by an editor that died.

use crate::builtin::PRESETS;
use crate::document::Document;
use apsis_files::{Preset, Problem, Problems, Scenario};
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

/// Seconds between copies while edits go on.
const PAUSE: f64 = 1.5;

pub struct Recovery {
    /// The copy. Its lock has the same name, and holds the document's name and path.
    path: PathBuf,
    lock: Option<File>,
    kept: Option<Scenario>,
    kept_at: f64,
}

/// Work left by an editor that died.
pub struct Orphan {
    pub name: String,
    pub original: Option<PathBuf>,
    path: PathBuf,
    _lock: File,
}

impl Recovery {
    pub fn new(home: &Path) -> Self {
        let started = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let path = home.join("recovery").join(format!("{started}-{}.toml", std::process::id()));
        Self { path, lock: None, kept: None, kept_at: f64::MIN }
    }

    /// The newest work that nobody has open.
    pub fn orphan(home: &Path) -> Option<Orphan> {
        let mut copies: Vec<_> =
            std::fs::read_dir(home.join("recovery")).ok()?.flatten().map(|file| file.path()).collect();
        copies.sort();
        copies.into_iter().rev().filter(|path| path.extension().is_some_and(|ending| ending == "toml")).find_map(
            |path| {
                let mut lock = open_lock(&path).ok()?;
                let mut about = String::new();
                lock.read_to_string(&mut about).ok();
                let (original, name) = about.split_once('\n').unwrap_or(("", "untitled"));
                Some(Orphan {
                    name: name.to_owned(),
                    original: (!original.is_empty()).then(|| original.into()),
                    path,
                    _lock: lock,
                })
            },
        )
    }

    /// Call every frame. Returns the seconds after which to call again, if a copy is owed.
    pub fn follow(&mut self, document: &Document, now: f64) -> Result<Option<f64>, Problem> {
        if !document.is_unsaved() {
            self.discard();
        } else if self.kept.as_ref() != Some(document.scenario()) {
            if now < self.kept_at + PAUSE {
                return Ok(Some(self.kept_at + PAUSE - now));
            }
            self.kept_at = now;
            self.keep(document)?;
        }
        Ok(None)
    }

    pub fn keep(&mut self, document: &Document) -> Result<(), Problem> {
        self.kept = Some(document.scenario().clone());
        let mut label = || {
            let lock = match self.lock.take() {
                Some(lock) => lock,
                None => {
                    self.path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| open_lock(&self.path))?
                }
            };
            let lock = self.lock.insert(lock);
            let about = format!("{}\n{}", document.path.as_deref().unwrap_or(Path::new("")).display(), document.name);
            lock.rewind()
                .and_then(|()| lock.write_all(about.as_bytes()))
                .and_then(|()| lock.set_len(about.len() as u64))
        };
        label()
            .map_err(|error| Problem::new(self.path.display(), format!("unsaved work cannot be kept here: {error}")))?;
        Preset::from(document.scenario().clone()).save(&self.path, &crate::builtin::PRESETS)
    }

    pub fn discard(&mut self) {
        if self.kept.take().is_some() {
            self.lock = None;
            remove(&self.path);
        }
    }
}

impl Orphan {
    pub fn load(&self) -> Result<Scenario, Problems> {
        Ok(Preset::load(&self.path, &PRESETS)?.into_part(&self.path.to_string_lossy())?)
    }

    pub fn discard(self) {
        drop(self._lock);
        remove(&self.path);
    }
}

fn open_lock(copy: &Path) -> std::io::Result<File> {
    let lock = File::options().read(true).write(true).create(true).truncate(false).open(copy.with_extension("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

/// A copy that cannot be removed is offered again, which does no harm.
fn remove(copy: &Path) {
    std::fs::remove_file(copy).ok();
    std::fs::remove_file(copy.with_extension("lock")).ok();
}
