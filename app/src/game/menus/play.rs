//! The page that picks a scenario, a difficulty and a seed.

use super::list::MenuList;
use super::page::{MenuChoice, MenuRequest};
use crate::storage::Library;
use apsis_files::{PresetKind, Scenario};
use apsis_params::Choice;
use egui::{Event, Key};

const DIFFICULTIES: [&str; 3] = ["Easy", "Normal", "Hard"];

pub struct GameSetup {
    scenario: String,
    seed: u32,
    /// An index into `DIFFICULTIES`.
    difficulty: usize,
}

/// Short enough to remember and type.
pub fn random_seed() -> u32 {
    fastrand::u32(1..100_000)
}

impl Default for GameSetup {
    fn default() -> Self {
        Self {
            scenario: "expedition".to_owned(),
            seed: random_seed(),
            difficulty: 1,
        }
    }
}

impl GameSetup {
    pub fn tutorial() -> Self {
        Self {
            scenario: "tutorial".to_owned(),
            seed: 1,
            difficulty: 0,
        }
    }

    pub fn show(&mut self, list: &mut MenuList<'_>, library: &Library) {
        list.cursor = -150.0;
        list.title("Play");
        let start = list.button("Start");

        let entries: Vec<_> = library.of_kind(PresetKind::Scenario).collect();
        let names: Vec<_> = entries.iter().map(|entry| &entry.name).collect();
        let current = names.iter().position(|name| **name == self.scenario);
        let chosen = list.select("Scenario", &names, current.unwrap_or(0));
        let Some(entry) = entries.get(chosen) else {
            return;
        };
        self.scenario.clone_from(&entry.name);
        list.note(entry.description().unwrap_or("One of your own."));

        self.difficulty = list.select("Difficulty", &DIFFICULTIES, self.difficulty);
        let is_seed_focused = list.is_next_entry_focused();
        let steps = list.stepper("Seed", &self.seed.to_string());
        self.seed = self.seed.saturating_add_signed(steps);
        if is_seed_focused {
            list.ui.input(|input| self.type_seed(&input.events));
        }
        list.note("These shape a match or an expedition. Type a seed to play it again.");
        if start {
            list.choice = self.start(library);
        }
        list.link("Open a pack", MenuRequest::OpenPack);
        list.link("Back", MenuRequest::Back);
    }

    fn type_seed(&mut self, events: &[Event]) {
        for event in events {
            match event {
                Event::Text(digits) => {
                    self.seed = format!("{}{digits}", self.seed)
                        .parse()
                        .unwrap_or(self.seed);
                }
                Event::Key {
                    key: Key::Backspace,
                    pressed: true,
                    ..
                } => self.seed /= 10,
                _ => {}
            }
        }
    }

    /// `None` if the library has no such scenario.
    pub fn start(&self, library: &Library) -> Option<MenuChoice> {
        let request = match library.named(&self.scenario)?.load_part::<Scenario>() {
            Ok(mut scenario) => {
                if scenario.layout.takes_a_seed() {
                    scenario.layout.seed = self.seed;
                    scenario.layout.difficulty.choose(self.difficulty);
                }
                MenuRequest::Start {
                    name: self.scenario.clone(),
                    scenario: Box::new(scenario),
                }
            }
            Err(problems) => MenuRequest::ReportUnplayable(problems.to_string()),
        };
        Some(request.into())
    }
}
