//! The file dialog: a path to type or paste, over a listing of its folder.
//!
//! It is drawn by egui, so it works in fullscreen and on a desktop that has no file portal.

use super::pack_preview::PackPreview;
use super::requests::SaveTarget;
use super::row_cursor::RowCursor;
use crate::document::objects::ModelRole;
use crate::editor::{Export, HeightMapTarget, SceneryTarget};
use crate::game::RunningGame;
use crate::storage::{Settings, file_stem};
use crate::ui::modal::{button_row, focused_text_field};
use crate::ui::{buttons, theme};
use apsis_files::{HEIGHT_MAP_EXTENSIONS, MODEL_EXTENSIONS, Pack, Recording, Scenario};
use apsis_scene::Look;
use apsis_sim::Tape;
use egui::Ui;
use lucide_icons::Icon;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

const MAX_LISTED: usize = 500;
/// Those of the files that the editor writes.
const KNOWN_EXTENSIONS: [&str; 10] = [
    "toml",
    Recording::EXTENSION,
    Pack::EXTENSION,
    "csv",
    "svg",
    "gd",
    "cs",
    "rs",
    "glb",
    "obj",
];

pub enum PathPurpose {
    Open,
    ImportModel(ModelRole),
    ImportHeightMap(HeightMapTarget),
    ImportScenery(SceneryTarget),
    Save {
        name: String,
        target: SaveTarget,
    },
    SaveRecording {
        name: String,
        tape: Box<Tape>,
        look: Box<Look>,
        /// Whether a name with no extension is that of a pack.
        is_packed: bool,
    },
    Export(Export),
    ExportToGodot {
        name: String,
        scenario: Box<Scenario>,
    },
}

impl PathPurpose {
    pub fn save_recording(game: RunningGame<'_>) -> Self {
        let mut files = game
            .scenario
            .model_paths()
            .chain(game.scenario.height_map_paths());
        Self::SaveRecording {
            is_packed: files.next().is_some(),
            name: game.name.to_owned(),
            tape: Box::new(game.session.timeline().tape().clone()),
            look: Box::new(game.scenario.look.clone()),
        }
    }

    fn writes_folder(&self) -> bool {
        self.extensions() == [""]
    }

    fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a file",
            Self::ImportModel(_) => "Import a model",
            Self::ImportHeightMap(_) => "Import a height map",
            Self::ImportScenery(_) => "Choose a model to scatter",
            Self::Save { .. } => "Save in another folder",
            Self::SaveRecording { .. } => "Save the recording",
            Self::Export(_) if self.writes_folder() => "Export into a folder",
            Self::Export(_) => "Export",
            Self::ExportToGodot { .. } => "Export to a new or existing Godot project",
        }
    }

    fn button_label(&self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::ImportModel(_) | Self::ImportHeightMap(_) | Self::ImportScenery(_) => "Import",
            Self::Save { .. } | Self::SaveRecording { .. } => "Save",
            Self::Export(_) | Self::ExportToGodot { .. } => "Export",
        }
    }

    /// Those of the files that are listed. A file that is written gets the first.
    fn extensions(&self) -> Vec<&'static str> {
        match self {
            Self::Open => [
                &["toml", Pack::EXTENSION, Recording::EXTENSION],
                &MODEL_EXTENSIONS[..],
            ]
            .concat(),
            Self::ImportModel(_) | Self::ImportScenery(_) => MODEL_EXTENSIONS.to_vec(),
            Self::ImportHeightMap(_) => HEIGHT_MAP_EXTENSIONS.to_vec(),
            Self::Save { .. } => vec!["toml"],
            Self::SaveRecording {
                is_packed: true, ..
            } => vec![Pack::EXTENSION],
            Self::SaveRecording { .. } => vec![Recording::EXTENSION],
            Self::Export(export) => vec![export.extension],
            Self::ExportToGodot { .. } => vec![""],
        }
    }

    /// The name to offer for a file that is to be written. `None` if one is to be read.
    fn suggested_name(&self) -> Option<String> {
        let name = match self {
            Self::Open
            | Self::ImportModel(_)
            | Self::ImportHeightMap(_)
            | Self::ImportScenery(_) => return None,
            // The level's own pack has the plain name.
            Self::SaveRecording {
                name,
                is_packed: true,
                ..
            } => &format!("{name} run"),
            Self::Save { name, .. }
            | Self::SaveRecording { name, .. }
            | Self::ExportToGodot { name, .. }
            | Self::Export(Export { name, .. }) => name,
        };
        let file = format!("{}.{}", file_stem(name.trim()), self.extensions()[0]);
        Some(file.trim_end_matches('.').to_owned())
    }

    fn is_writing(&self) -> bool {
        self.suggested_name().is_some()
    }
}

pub struct PathDialog {
    pub purpose: PathPurpose,
    text: String,
    listing: Listing,
    preview: PackPreview,
    /// The file exists, and the user is being asked whether to replace it.
    is_confirming: bool,
    cursor: RowCursor,
}

pub enum PathOutcome {
    Open,
    Cancelled,
    Chosen(PathBuf),
}

#[derive(Default)]
struct Listing {
    folder: PathBuf,
    entries: Vec<ListedEntry>,
}

struct ListedEntry {
    name: String,
    is_file: bool,
}

impl PathDialog {
    pub fn new(purpose: PathPurpose, settings: &Settings) -> Self {
        let folder = match &settings.folder {
            Some(folder) if folder.is_dir() => folder.clone(),
            _ => std::env::home_dir().unwrap_or_default(),
        };
        let mut path = folder.join(purpose.suggested_name().unwrap_or_default());
        if let PathPurpose::ExportToGodot { name, .. } = &purpose
            && let Some(project) = settings.godot_projects.get(name)
            && project.is_dir()
        {
            path.clone_from(project);
        }
        Self {
            purpose,
            text: path.display().to_string(),
            listing: Listing::default(),
            preview: PackPreview::default(),
            is_confirming: false,
            cursor: RowCursor::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> PathOutcome {
        ui.label(theme::title(self.purpose.title(), 16.0));
        self.cursor.begin_frame(ui);
        if focused_text_field(ui, "Path", &mut self.text) {
            self.is_confirming = false;
            self.cursor.row = None;
        }
        let frame = egui::Frame::new()
            .fill(theme::PANEL)
            .corner_radius(6)
            .inner_margin(4);
        let scroll = egui::ScrollArea::vertical()
            .max_height(240.0)
            .min_scrolled_height(240.0)
            .auto_shrink(false);
        let listing = frame.show(ui, |ui| scroll.show(ui, |ui| self.show_listing(ui)).inner);
        let is_double_clicked = listing.inner;
        self.show_pack_option(ui);

        let path = self.path_with_extension();
        self.preview.show(ui, listing.response.rect, &path);
        let mut labels = vec![self.purpose.button_label(), "Cancel"];
        if self.is_confirming {
            ui.colored_label(theme::AMBER, replace_question(&path));
            labels = vec!["Replace", "Cancel"];
            if path.is_file() {
                labels.push("Keep both");
            }
        }
        let is_usable = if self.purpose.is_writing() {
            !self.text.trim().is_empty()
        } else {
            path.exists()
        };
        match button_row(ui, &labels, is_usable) {
            Some(0) => self.accept(path),
            Some(1) => PathOutcome::Cancelled,
            Some(_) => PathOutcome::Chosen(numbered(&path)),
            None if is_double_clicked => self.accept(path),
            None => PathOutcome::Open,
        }
    }

    /// For a recording. The switch and the extension in the path follow each other.
    fn show_pack_option(&mut self, ui: &mut Ui) {
        const HELP: &str =
            "One zip that replays on any machine. Otherwise it only names its files.";
        let path = self.path_with_extension();
        let PathPurpose::SaveRecording { is_packed, .. } = &mut self.purpose else {
            return;
        };
        if path.is_dir() {
            return;
        }
        *is_packed = Pack::has_extension(&path);
        let name = "Pack it with its models and images";
        let option = ui.scope(|ui| buttons::option(ui, name, HELP, is_packed));
        let is_chosen = self.cursor.visit(ui, &option.response);
        *is_packed ^= is_chosen;
        if option.inner || is_chosen {
            let extension = self.purpose.extensions()[0];
            self.text = path.with_extension(extension).display().to_string();
            self.listing = Listing::default();
            self.is_confirming = false;
        }
    }

    fn accept(&mut self, path: PathBuf) -> PathOutcome {
        if path.is_dir() && !self.purpose.writes_folder() {
            let inside = path.join(self.purpose.suggested_name().unwrap_or_default());
            self.text = inside.display().to_string();
            return PathOutcome::Open;
        }
        // A Godot export asks later, and only about files that the user has changed.
        let asks_later = matches!(self.purpose, PathPurpose::ExportToGodot { .. });
        if self.purpose.is_writing() && path.exists() && !self.is_confirming && !asks_later {
            self.is_confirming = true;
            return PathOutcome::Open;
        }
        PathOutcome::Chosen(path)
    }

    /// The text as an absolute path. It may be in quotes, or start with `~`.
    fn typed_path(&self) -> PathBuf {
        let mut path = PathBuf::from(self.text.trim().trim_matches(['"', '\'']));
        if let Ok(rest) = path.strip_prefix("~")
            && let Some(home) = std::env::home_dir()
        {
            path = home.join(rest);
        }
        std::path::absolute(&path).unwrap_or(path)
    }

    /// With the extension that a file to be written needs. A dot in a name, as in `jump v1.2`, is not one.
    fn path_with_extension(&self) -> PathBuf {
        let mut path = self.typed_path();
        if self.purpose.is_writing() && !has_extension(&path, &KNOWN_EXTENSIONS) && !path.is_dir() {
            path.add_extension(self.purpose.extensions()[0]);
        }
        path
    }

    /// Returns whether a file to be read was double-clicked, or chosen with a gamepad.
    fn show_listing(&mut self, ui: &mut Ui) -> bool {
        let path = self.typed_path();
        let is_folder = path.is_dir();
        let folder = if is_folder {
            &path
        } else {
            path.parent().unwrap_or(&path)
        };
        if self.listing.folder != folder {
            self.listing = Listing::read(folder, &self.purpose.extensions());
        }
        // The name of a file to be written goes along from folder to folder.
        let file_name = match (self.purpose.suggested_name(), path.file_name()) {
            (None, _) => String::new(),
            (Some(_), Some(typed)) if !is_folder => typed.to_string_lossy().into_owned(),
            (Some(suggested), _) => suggested,
        };

        ui.spacing_mut().item_spacing.y = 0.0;
        if let Some(parent) = folder.parent() {
            let response = buttons::entry(ui, Icon::CornerLeftUp, "Up", "", false);
            if self.cursor.visit(ui, &response) || response.clicked() {
                self.text = text_inside(parent, &file_name);
            }
        }
        let mut is_double_clicked = false;
        for entry in &self.listing.entries {
            let entry_path = folder.join(&entry.name);
            let icon = if entry.is_file {
                Icon::File
            } else {
                Icon::Folder
            };
            let response = buttons::entry(ui, icon, &entry.name, "", path == entry_path);
            let is_chosen = self.cursor.visit(ui, &response);
            if !is_chosen && !response.clicked() {
                continue;
            }
            self.is_confirming = false;
            if entry.is_file {
                self.text = entry_path.display().to_string();
                is_double_clicked =
                    (is_chosen || response.double_clicked()) && !self.purpose.is_writing();
            } else {
                self.text = text_inside(&entry_path, &file_name);
            }
            if is_chosen {
                self.cursor.row = (!entry.is_file).then_some(0);
                ui.scroll_to_rect(ui.min_rect().with_max_y(ui.min_rect().top()), None);
            }
        }
        is_double_clicked
    }
}

impl Listing {
    /// Its folders, and then its files that have one of the extensions. Hidden ones are left out.
    fn read(folder: &Path, extensions: &[&str]) -> Self {
        let mut entries = Vec::new();
        if let Ok(found) = std::fs::read_dir(folder) {
            for entry in found.filter_map(Result::ok) {
                let path = entry.path();
                let is_file = !path.is_dir();
                if let Ok(name) = entry.file_name().into_string()
                    && !name.starts_with('.')
                    && (!is_file || has_extension(&path, extensions))
                {
                    entries.push(ListedEntry { name, is_file });
                }
            }
        }
        entries.sort_by_cached_key(|entry| (entry.is_file, entry.name.to_lowercase()));
        entries.truncate(MAX_LISTED);
        Self {
            folder: folder.to_owned(),
            entries,
        }
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions
            .iter()
            .any(|extension| found.eq_ignore_ascii_case(extension))
    })
}

/// It ends in a separator if the name is empty.
fn text_inside(folder: &Path, name: &str) -> String {
    let folder = folder.display().to_string();
    format!(
        "{}{MAIN_SEPARATOR}{name}",
        folder.trim_end_matches(MAIN_SEPARATOR)
    )
}

/// The first free name beside a file that has the same name and a number.
fn numbered(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().display();
    let extension = path.extension().unwrap_or_default().display();
    let mut names = (2..).map(|number| path.with_file_name(format!("{stem} {number}.{extension}")));
    names.find(|name| !name.exists()).unwrap_or_default()
}

fn replace_question(path: &Path) -> String {
    if path.is_dir() {
        return "This folder exists. Replace an earlier export in it?".to_owned();
    }
    format!(
        "There is already a “{}”. Replace it?",
        path.file_name().unwrap_or_default().display()
    )
}
