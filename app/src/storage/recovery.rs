//! Keeps unsaved work on disk until it is saved or given up.
//!
//! Each editor has a recovery copy of its own, and holds a lock on a file beside it. A copy whose
//! lock is free was left by an editor that died. The three files share a name:
//!
//! - `.toml` is the scenario;
//! - `.lock` holds the document's path and name, on a line each;
//! - `.base` is the text of the document's own file as it was last read.

use super::folders::files_with_extension;
use crate::base::builtin::PRESETS;
use apsis_files::{FileKind, Preset, PresetKind, Problem, Problems, Scenario, save};
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

/// The time between copies while edits go on, and between attempts at one that fails.
const WRITE_INTERVAL_SECONDS: f64 = 1.5;
/// The time between checks on a copy that is being written.
const POLL_SECONDS: f64 = 0.1;

/// What a recovery copy holds.
#[derive(Clone, Copy)]
pub struct UnsavedWork<'a> {
    pub name: &'a str,
    pub path: Option<&'a Path>,
    pub file_text: Option<&'a str>,
    pub scenario: &'a Scenario,
}

struct WriteOutcome {
    /// The writing thread has the lock while it runs, and hands it back.
    lock: Option<File>,
    written: Result<Scenario, Problem>,
}

pub struct Recovery {
    path: PathBuf,
    lock: Option<File>,
    /// What is safely in the copy.
    written: Option<Scenario>,
    last_attempt: f64,
    writer: Option<JoinHandle<WriteOutcome>>,
    is_failing: bool,
}

/// Work left by an editor that died.
pub struct RecoveredWork {
    pub name: String,
    /// The document's own file.
    pub original: Option<PathBuf>,
    path: PathBuf,
    lock: File,
}

impl Recovery {
    pub fn new(home: &Path) -> Self {
        let started = std::time::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos();
        let file = format!("{started}-{}.toml", std::process::id());
        Self {
            path: home.join("recovery").join(file),
            lock: None,
            written: None,
            last_attempt: f64::MIN,
            writer: None,
            is_failing: false,
        }
    }

    /// Call every frame, with `None` if nothing is unsaved. Returns the seconds after which to call
    /// again, if a copy is owed. Of a run of failures, only the first is reported.
    pub fn update(
        &mut self,
        work: Option<UnsavedWork<'_>>,
        now: f64,
    ) -> Result<Option<f64>, Problem> {
        if self
            .writer
            .as_ref()
            .is_some_and(|writer| !writer.is_finished())
        {
            return Ok(Some(POLL_SECONDS));
        }
        let was_failing = self.is_failing;
        if let Err(problem) = self.finish_writing()
            && !was_failing
        {
            return Err(problem);
        }
        let Some(work) = work else {
            self.discard();
            return Ok(None);
        };
        if self.written.as_ref() == Some(work.scenario) {
            return Ok(None);
        }
        let due = self.last_attempt + WRITE_INTERVAL_SECONDS;
        if now < due {
            return Ok(Some(due - now));
        }
        self.last_attempt = now;
        self.start_writing(work);
        Ok(Some(POLL_SECONDS))
    }

    /// Writes the copy, and waits for it.
    pub fn write_now(&mut self, work: UnsavedWork<'_>) -> Result<(), Problem> {
        self.finish_writing().ok();
        self.start_writing(work);
        self.finish_writing()
    }

    fn start_writing(&mut self, work: UnsavedWork<'_>) {
        let label = format!(
            "{}\n{}",
            work.path.unwrap_or(Path::new("")).display(),
            work.name
        );
        let scenario = work.scenario.clone();
        let file_text = work.file_text.unwrap_or_default().to_owned();
        let path = self.path.clone();
        let mut lock = self.lock.take();
        self.writer = Some(std::thread::spawn(move || {
            let written = write_copy(&path, &mut lock, &label, &file_text, scenario);
            WriteOutcome { lock, written }
        }));
    }

    fn finish_writing(&mut self) -> Result<(), Problem> {
        let Some(Ok(outcome)) = self.writer.take().map(JoinHandle::join) else {
            return Ok(());
        };
        self.lock = outcome.lock;
        self.is_failing = outcome.written.is_err();
        self.written = Some(outcome.written?);
        Ok(())
    }

    pub fn discard(&mut self) {
        self.finish_writing().ok();
        self.written = None;
        if self.lock.take().is_some() {
            remove_copy(&self.path);
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.finish_writing().ok();
    }
}

fn write_copy(
    path: &Path,
    lock: &mut Option<File>,
    label: &str,
    file_text: &str,
    scenario: Scenario,
) -> Result<Scenario, Problem> {
    if let Err(error) = lock_and_label(path, lock, label) {
        return Err(Problem::new(
            path.display(),
            format!("unsaved work cannot be kept here: {error}"),
        ));
    }
    let kind = FileKind::Preset(PresetKind::Scenario);
    save(&path.with_extension("base"), kind, file_text)?;
    save(path, kind, Preset::from(scenario.clone()).to_toml_at(path))?;
    Ok(scenario)
}

/// Takes the copy's lock, unless it is held and its file still exists, and writes the label into it.
fn lock_and_label(copy: &Path, held: &mut Option<File>, label: &str) -> std::io::Result<()> {
    if let Some(folder) = copy.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let lock = match held.take() {
        Some(lock) if copy.with_extension("lock").exists() => lock,
        _ => open_lock(copy)?,
    };
    let lock = held.insert(lock);
    lock.rewind()?;
    lock.write_all(label.as_bytes())?;
    lock.set_len(label.len() as u64)
}

impl RecoveredWork {
    /// The newest copy that nobody has open.
    pub fn find(home: &Path) -> Option<Self> {
        let mut copies = files_with_extension(&home.join("recovery"), "toml");
        copies.sort();
        copies.into_iter().rev().find_map(Self::claim)
    }

    fn claim(path: PathBuf) -> Option<Self> {
        let mut lock = open_lock(&path).ok()?;
        let mut label = String::new();
        lock.read_to_string(&mut label).ok();
        let (original, name) = label.split_once('\n').unwrap_or(("", "untitled"));
        Some(Self {
            name: name.to_owned(),
            original: (!original.is_empty()).then(|| original.into()),
            path,
            lock,
        })
    }

    pub fn load(&self) -> Result<Scenario, Problems> {
        Ok(Preset::load(&self.path, &PRESETS)?.into_inner(&self.path.to_string_lossy())?)
    }

    /// The text of the original, as the editor that died had last read it.
    pub fn file_text(&self) -> Option<String> {
        let text = Preset::read_text(&self.path.with_extension("base")).ok()?;
        (!text.is_empty()).then_some(text)
    }

    pub fn discard(self) {
        drop(self.lock);
        remove_copy(&self.path);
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
fn remove_copy(copy: &Path) {
    for extension in ["toml", "base", "lock"] {
        std::fs::remove_file(copy.with_extension(extension)).ok();
    }
}
