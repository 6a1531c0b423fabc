//! Every game that can be played, as shelves of cards with pictures.

mod card;
mod course;
mod cover;

pub use card::{Card, Summary};

use super::titles;
use crate::base::job::Job;
use crate::session::Thumbnails;
use crate::storage::{Library, PresetEntry, name_of_file};
use apsis_files::{Pack, PresetKind, Recording};
use apsis_render::Gpu;
use course::Course;
use cover::Cover;
use std::path::{Path, PathBuf};

const OWN_SHELF: &str = "Your levels";

pub struct Shelf {
    pub title: &'static str,
    pub cards: Vec<Card>,
}

/// What has been learnt of one of the user's files.
enum Reading {
    Summary(Summary),
    Course(Option<Course>),
}

/// One way of reading a file.
type Pass = fn(&PresetEntry) -> Reading;

/// It outlasts the menus, so that a picture is drawn only once.
pub struct GameCards {
    ctx: egui::Context,
    gpu: Gpu,
    /// None is empty. The user's own is last.
    shelves: Vec<Shelf>,
    /// Reads the user's files, and sends each one's place on its shelf with what it holds.
    reader: Option<Job<(usize, Reading)>>,
    covers: Thumbnails<Cover>,
}

impl GameCards {
    pub fn new(ctx: &egui::Context, gpu: &Gpu) -> Self {
        Self {
            ctx: ctx.clone(),
            gpu: gpu.clone(),
            shelves: Vec::new(),
            reader: None,
            covers: Thumbnails::default(),
        }
    }

    pub(super) fn shelves(&self) -> &[Shelf] {
        &self.shelves
    }

    /// Lists the games again. `recent` holds the files that were last opened, wherever they are.
    pub(super) fn refresh(&mut self, library: &Library, recent: &[PathBuf]) {
        self.shelves.clear();
        for shelf in titles::builtin_shelves() {
            self.shelves.push(Shelf {
                title: &shelf.title,
                cards: shelf.games.iter().map(Card::builtin).collect(),
            });
        }
        self.reader = None;
        let entries = own_entries(library, recent);
        if entries.is_empty() {
            return;
        }
        self.shelves.push(Shelf {
            title: OWN_SHELF,
            cards: entries.iter().cloned().map(Card::own).collect(),
        });
        self.reader = Some(Job::start(&self.ctx, move |reporter| {
            // A course can take long, so every summary comes first.
            let passes: [Pass; 2] = [
                |entry| Reading::Summary(Summary::read(entry)),
                |entry| Reading::Course(Course::read(entry)),
            ];
            for read in passes {
                for (index, entry) in entries.iter().enumerate() {
                    if reporter.is_cancelled() {
                        return;
                    }
                    reporter.send((index, read(entry)));
                }
            }
        }));
    }

    /// Takes in what has been read since the last frame.
    pub(super) fn poll(&mut self) {
        while let Some((index, reading)) = self.reader.as_mut().and_then(Job::poll)
            && let Some(shelf) = self.shelves.last_mut()
        {
            match reading {
                Reading::Summary(summary) => shelf.cards[index].summary = summary,
                Reading::Course(course) => shelf.cards[index].course = course,
            }
        }
    }

    /// The first course after the card of this name, on its shelf or a later one.
    pub(super) fn course_after(&self, name: &str) -> Option<&Card> {
        let cards = self.shelves.iter().flat_map(|shelf| &shelf.cards);
        let mut later = cards.skip_while(|card| card.entry.name != name).skip(1);
        later.find(|card| card.course.is_some())
    }

    /// `None` until it has been drawn. Ask only for those in view.
    pub(super) fn picture(&mut self, card: &Card) -> Option<egui::TextureId> {
        if !matches!(card.summary, Summary::About(_)) {
            return None;
        }
        let cover = Cover {
            entry: card.entry.clone(),
            modified: card.modified,
        };
        self.covers.get(&self.ctx, &self.gpu, &cover)
    }
}

/// The user's scenarios, the packs beside them, and recent files from elsewhere, by name.
fn own_entries(library: &Library, recent: &[PathBuf]) -> Vec<PresetEntry> {
    let scenarios = library.of_kind(PresetKind::Scenario);
    let mut paths: Vec<_> = scenarios.filter_map(|entry| entry.path.clone()).collect();
    for path in library.packs().iter().chain(recent) {
        if !paths.contains(path) && may_be_a_level(path) {
            paths.push(path.clone());
        }
    }
    let entry = |path: PathBuf| PresetEntry {
        name: name_of_file(&path),
        kind: PresetKind::Scenario,
        path: Some(path),
    };
    let mut entries: Vec<_> = paths.into_iter().map(entry).collect();
    entries.sort_by_cached_key(|entry| sort_key(&entry.name));
    entries
}

/// It puts "level 2" before "level 10".
fn sort_key(name: &str) -> (String, Option<u64>) {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (stem.to_lowercase(), name[stem.len()..].parse().ok())
}

fn may_be_a_level(path: &Path) -> bool {
    path.is_file() && !(Pack::has_extension(path) && Recording::is_recording_file(path))
}
