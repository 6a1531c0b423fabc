//! Unsaved work, kept on disk until it is saved or given up.
//!
//! Each editor has a copy of its own, and holds a lock beside it. A copy whose lock is free was left
//! by an editor that died.

use crate::builtin::PRESETS;
use crate::document::Document;
use apsis_files::{FileKind, Kind, Preset, Problem, Problems, Scenario, save};
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

/// Seconds between copies while edits go on, and between attempts at one that fails.
const PAUSE: f64 = 1.5;
/// Seconds between looks at a copy that is being written.
const POLL: f64 = 0.1;

/// The lock, which the writing thread has meanwhile, and what it wrote.
type Written = (Option<File>, Result<Scenario, Problem>);

pub struct Recovery {
    /// The copy. Its lock has the same name, and holds the document's name and path. So has its base, which is the
    /// text of the document's file as it was last read.
    path: PathBuf,
    lock: Option<File>,
    /// What is safely in the copy.
    kept: Option<Scenario>,
    tried_at: f64,
    writing: Option<JoinHandle<Written>>,
    is_failing: bool,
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
        let started = std::time::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos();
        let path = home
            .join("recovery")
            .join(format!("{started}-{}.toml", std::process::id()));
        Self {
            path,
            lock: None,
            kept: None,
            tried_at: f64::MIN,
            writing: None,
            is_failing: false,
        }
    }

    /// The newest work that nobody has open.
    pub fn orphan(home: &Path) -> Option<Orphan> {
        let mut copies: Vec<_> = std::fs::read_dir(home.join("recovery"))
            .ok()?
            .flatten()
            .map(|file| file.path())
            .collect();
        copies.sort();
        copies
            .into_iter()
            .rev()
            .filter(|path| path.extension().is_some_and(|ending| ending == "toml"))
            .find_map(|path| {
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
            })
    }

    /// Call every frame. Returns the seconds after which to call again, if a copy is owed. Of a run of failures, only
    /// the first is reported.
    pub fn follow(&mut self, document: &Document, now: f64) -> Result<Option<f64>, Problem> {
        if self
            .writing
            .as_ref()
            .is_some_and(|writing| !writing.is_finished())
        {
            return Ok(Some(POLL));
        }
        let was_failing = self.is_failing;
        if let Err(problem) = self.finish_writing()
            && !was_failing
        {
            return Err(problem);
        }
        if !document.is_unsaved() {
            self.discard();
        } else if self.kept.as_ref() != Some(document.scenario()) {
            if now < self.tried_at + PAUSE {
                return Ok(Some(self.tried_at + PAUSE - now));
            }
            self.tried_at = now;
            self.start_writing(document);
            return Ok(Some(POLL));
        }
        Ok(None)
    }

    /// Writes the copy, and waits for it.
    pub fn keep(&mut self, document: &Document) -> Result<(), Problem> {
        self.finish_writing().ok();
        self.start_writing(document);
        self.finish_writing()
    }

    fn start_writing(&mut self, document: &Document) {
        let about = format!(
            "{}\n{}",
            document.path.as_deref().unwrap_or(Path::new("")).display(),
            document.name
        );
        let scenario = document.scenario().clone();
        let base = document.base.clone().unwrap_or_default();
        let path = self.path.clone();
        let mut lock = self.lock.take();
        self.writing = Some(std::thread::spawn(move || {
            let kind = FileKind::Preset(Kind::Scenario);
            let written = label(&path, &mut lock, &about)
                .map_err(|error| {
                    Problem::new(
                        path.display(),
                        format!("unsaved work cannot be kept here: {error}"),
                    )
                })
                .and_then(|()| save(&path.with_extension("base"), kind, base))
                .and_then(|()| save(&path, kind, Preset::from(scenario.clone()).text_for(&path)));
            (lock, written.map(|()| scenario))
        }));
    }

    fn finish_writing(&mut self) -> Result<(), Problem> {
        let Some(Ok((lock, written))) = self.writing.take().map(JoinHandle::join) else {
            return Ok(());
        };
        self.lock = lock;
        self.is_failing = written.is_err();
        self.kept = Some(written?);
        Ok(())
    }

    pub fn discard(&mut self) {
        self.finish_writing().ok();
        self.kept = None;
        if self.lock.take().is_some() {
            remove(&self.path);
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.finish_writing().ok();
    }
}

/// Takes the copy's lock, if it is not held, and writes in it what the copy is of.
fn label(copy: &Path, held: &mut Option<File>, about: &str) -> std::io::Result<()> {
    copy.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let kept = held.take().filter(|_| copy.with_extension("lock").exists());
    let lock = held.insert(kept.map_or_else(|| open_lock(copy), Ok)?);
    lock.rewind()?;
    lock.write_all(about.as_bytes())?;
    lock.set_len(about.len() as u64)
}

impl Orphan {
    pub fn load(&self) -> Result<Scenario, Problems> {
        Ok(Preset::load(&self.path, &PRESETS)?.into_part(&self.path.to_string_lossy())?)
    }

    /// The text of the original, as the editor that died had last read it.
    pub fn base(&self) -> Option<String> {
        Preset::read_text(&self.path.with_extension("base"))
            .ok()
            .filter(|base| !base.is_empty())
    }

    pub fn discard(self) {
        drop(self._lock);
        remove(&self.path);
    }
}

fn open_lock(copy: &Path) -> std::io::Result<File> {
    let lock = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(copy.with_extension("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

/// A copy that cannot be removed is offered again, which does no harm.
fn remove(copy: &Path) {
    for ending in ["toml", "base", "lock"] {
        std::fs::remove_file(copy.with_extension(ending)).ok();
    }
}
