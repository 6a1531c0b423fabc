//! Choosing a file: by typing its path, from a listing, or with the system's own dialog if it has one.

use super::dialogs::{answers, typing_line};
use super::filing::Leaving;
use super::{Dialog, Studio};
use crate::document::{Document, Place};
use crate::play::Game;
use crate::widgets::{buttons, theme};
use crate::worker::Job;
use apsis_files::Recording;
use apsis_render::Look;
use apsis_sim::Tape;
use egui::{RichText, Ui};
use lucide_icons::Icon;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

const MOST_LISTED: usize = 500;
/// Those of the files that the editor writes.
const ENDINGS: [&str; 8] = [
    "toml",
    Recording::ENDING,
    "csv",
    "gd",
    "cs",
    "rs",
    "glb",
    "obj",
];

pub type Writer = Box<dyn FnOnce(&Path) -> Result<(), apsis_files::Problem> + Send>;

pub enum Purpose {
    Open,
    Import(super::Use),
    Record {
        name: String,
        game: Box<(Tape, Look)>,
    },
    /// A file or, with no ending, a folder that takes a while to write.
    Write {
        name: String,
        ending: &'static str,
        write: Writer,
    },
    /// The scenario, or a part of it.
    Save {
        name: String,
        part: Option<Place>,
        next: Option<Leaving>,
    },
}

pub struct PathDialog {
    purpose: Purpose,
    text: String,
    /// The folder that was last read, and what is in it: whether each entry is a file, and its name.
    listing: (PathBuf, Vec<(bool, String)>),
    browsing: Option<Job<Option<PathBuf>>>,
    replacing: bool,
}

impl Purpose {
    pub(super) fn record(document: &Document, game: &Game) -> Self {
        let game = Box::new((
            game.timeline().tape().clone(),
            document.scenario().look.clone(),
        ));
        Self::Record {
            name: document.name.clone(),
            game,
        }
    }

    /// The dialog's title, its button, and the endings of the files that it lists.
    fn words(&self) -> (&'static str, &'static str, Vec<&'static str>) {
        match self {
            Self::Open => (
                "Open a file",
                "Open",
                vec!["toml", "obj", Recording::ENDING],
            ),
            Self::Record { .. } => ("Save the recording", "Save", vec![Recording::ENDING]),
            Self::Import(_) => ("Import a model", "Import", vec!["obj"]),
            Self::Save { .. } => ("Save in another folder", "Save", vec!["toml"]),
            Self::Write { ending: "", .. } => ("Export into a folder", "Export", vec![""]),
            Self::Write { ending, .. } => ("Export", "Export", vec![ending]),
        }
    }

    /// The name to offer for a file that is to be written.
    fn new_name(&self) -> Option<String> {
        let (Self::Save { name, .. } | Self::Record { name, .. } | Self::Write { name, .. }) = self
        else {
            return None;
        };
        Some(
            format!(
                "{}.{}",
                crate::store::file_stem(name.trim()),
                self.words().2[0]
            )
            .trim_end_matches('.')
            .to_owned(),
        )
    }
}

impl Studio {
    pub(crate) fn ask_path(&mut self, purpose: Purpose) {
        let folder = self
            .settings
            .folder
            .clone()
            .filter(|folder| folder.is_dir())
            .or_else(std::env::home_dir)
            .unwrap_or_default();
        let text = folder
            .join(purpose.new_name().unwrap_or_default())
            .display()
            .to_string();
        self.dialog = Some(Dialog::Path(PathDialog {
            purpose,
            text,
            listing: Default::default(),
            browsing: None,
            replacing: false,
        }));
    }
}

impl PathDialog {
    pub(super) fn show(mut self, ui: &mut Ui, studio: &mut Studio) -> Option<Self> {
        let (title, verb, endings) = self.purpose.words();
        ui.label(theme::title(title, 16.0));
        self.replacing &= !typing_line(ui, "Path", &mut self.text);
        let mut chosen = self.list(ui, &endings);
        if let Some(Some(picked)) = self.browsing.as_mut().and_then(Job::poll) {
            self.text = picked.display().to_string();
            // The system's dialog has asked about replacing, but only under the name that it gave.
            self.replacing = self.final_path() == picked;
            chosen = true;
        }

        let path = self.final_path();
        let writes = self.purpose.new_name().is_some();
        if self.replacing {
            ui.label(
                RichText::new(if path.is_dir() {
                    "This folder exists. Replace an earlier export in it?".to_owned()
                } else {
                    format!(
                        "There is already a “{}”. Replace it?",
                        path.file_name().unwrap_or_default().display()
                    )
                })
                .color(theme::AMBER),
            );
        }
        let usable = if writes {
            !self.text.trim().is_empty()
        } else {
            path.exists()
        };
        match answers(
            ui,
            &[
                if self.replacing { "Replace" } else { verb },
                "Cancel",
                "Browse…",
            ],
            usable,
        )
        .or(chosen.then_some(0))
        {
            Some(0) if path.is_dir() && endings != [""] => {
                self.text = path
                    .join(self.purpose.new_name().unwrap_or_default())
                    .display()
                    .to_string();
            }
            Some(0) if writes && path.exists() && !self.replacing => self.replacing = true,
            Some(0) => {
                studio.settings.folder = path
                    .parent()
                    .map(Path::to_owned)
                    .filter(|folder| folder.to_str().is_some());
                finish(self.purpose, &path, studio);
                return None;
            }
            Some(1) => return None,
            Some(_) => self.browse(ui.ctx(), &endings),
            None => {}
        }
        Some(self)
    }

    /// With the ending that a file to be written needs. A dot in a name, as in `jump v1.2`, is not one.
    fn final_path(&self) -> PathBuf {
        let mut path = self.path();
        let has_ending = path.extension().is_some_and(|own| {
            ENDINGS
                .iter()
                .any(|ending| own.eq_ignore_ascii_case(ending))
        });
        if self.purpose.new_name().is_some() && !has_ending && !path.is_dir() {
            path.add_extension(self.purpose.words().2[0]);
        }
        path
    }

    /// As typed or pasted: perhaps in quotes, or from `~`.
    fn path(&self) -> PathBuf {
        let typed = Path::new(self.text.trim().trim_matches(['"', '\'']));
        let path = typed
            .strip_prefix("~")
            .ok()
            .zip(std::env::home_dir())
            .map_or_else(|| typed.to_owned(), |(rest, home)| home.join(rest));
        std::path::absolute(&path).unwrap_or(path)
    }

    /// Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui, endings: &[&str]) -> bool {
        let path = self.path();
        let folder = if path.is_dir() {
            &path
        } else {
            path.parent().unwrap_or(&path)
        };
        if self.listing.0 != folder {
            let wanted = |path: &PathBuf| {
                path.is_dir()
                    || path.extension().is_some_and(|own| {
                        endings
                            .iter()
                            .any(|ending| own.eq_ignore_ascii_case(ending))
                    })
            };
            let paths = std::fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path())
                .filter(wanted);
            let mut entries: Vec<_> = paths
                .filter_map(|path| Some((!path.is_dir(), path.file_name()?.to_str()?.to_owned())))
                .collect();
            entries.retain(|(_, name)| !name.starts_with('.'));
            entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
            entries.truncate(MOST_LISTED);
            self.listing = (folder.to_owned(), entries);
        }
        let new_name = self.purpose.new_name().map(|offered| {
            path.file_name()
                .filter(|_| !path.is_dir())
                .map_or(offered, |own| own.to_string_lossy().into_owned())
        });
        let inside = |folder: &Path| {
            format!(
                "{}{MAIN_SEPARATOR}{}",
                folder
                    .display()
                    .to_string()
                    .trim_end_matches(MAIN_SEPARATOR),
                new_name.as_deref().unwrap_or("")
            )
        };
        let mut opened = false;
        egui::Frame::new()
            .fill(theme::PANEL)
            .corner_radius(6)
            .inner_margin(4)
            .show(ui, |ui| {
                egui::ScrollArea::vertical()
                    .max_height(240.0)
                    .min_scrolled_height(240.0)
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        ui.spacing_mut().item_spacing.y = 0.0;
                        if let Some(parent) = folder.parent().filter(|_| {
                            buttons::entry(ui, Icon::CornerLeftUp, "Up", "", false).clicked()
                        }) {
                            self.text = inside(parent);
                        }
                        for (is_file, name) in &self.listing.1 {
                            let response = buttons::entry(
                                ui,
                                if *is_file { Icon::File } else { Icon::Folder },
                                name,
                                "",
                                path == folder.join(name),
                            );
                            if response.clicked() {
                                self.text = if *is_file {
                                    folder.join(name).display().to_string()
                                } else {
                                    inside(&folder.join(name))
                                };
                                opened =
                                    *is_file && response.double_clicked() && new_name.is_none();
                                self.replacing = false;
                            }
                        }
                    });
            });
        opened
    }

    fn browse(&mut self, ctx: &egui::Context, endings: &[&str]) {
        let dialog = rfd::AsyncFileDialog::new()
            .set_directory(&self.listing.0)
            .add_filter(endings.join(", "), endings);
        let picking: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> =
            match self.purpose.new_name() {
                Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
                None => Box::pin(dialog.pick_file()),
            };
        self.browsing = Some(Job::start(ctx, |reporter| {
            reporter.send(pollster::block_on(picking).map(PathBuf::from));
        }));
    }
}

fn finish(purpose: Purpose, path: &Path, studio: &mut Studio) {
    match purpose {
        Purpose::Open => studio.open_path(path),
        Purpose::Record { game, .. } => studio.save_recording(path.to_owned(), game.0, game.1),
        Purpose::Write { write, .. } => {
            let path = path.to_owned();
            studio.run_errand("Exporting", move |_| {
                let written = write(&path);
                move |studio: &mut Studio| report(written, &path, studio)
            });
        }
        Purpose::Import(role) => studio.import(path, role),
        Purpose::Save { part, next, .. } => studio.save_to(path, part, next),
    }
}

fn report(written: Result<(), apsis_files::Problem>, path: &Path, studio: &mut Studio) {
    match written {
        Ok(()) => studio.notices.tell(format!("Wrote {}", path.display())),
        Err(problem) => studio.complain("Nothing was exported", problem),
    }
}
