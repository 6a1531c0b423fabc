//! The page that picks a scenario, a seed and a difficulty.

use super::Deed;
use super::list::List;
use crate::builtin;
use crate::editor::Studio;
use apsis_files::{Kind, Scenario};
use apsis_params::Choice as _;
use egui::{Event, Key};

#[derive(Clone)]
pub struct Choice {
    pub scenario: String,
    pub seed: u32,
    pub difficulty: usize,
}

pub fn any_seed() -> u32 {
    fastrand::u32(1..100_000)
}

impl Default for Choice {
    fn default() -> Self {
        Self {
            scenario: "expedition".to_owned(),
            seed: any_seed(),
            difficulty: 1,
        }
    }
}

impl Choice {
    pub(super) fn show(&mut self, list: &mut List<'_>, studio: &Studio) -> Option<Deed> {
        list.down = -150.0;
        list.title("Play");
        let start = list.button("Start");
        let entries: Vec<_> = studio.library.of_kind(Kind::Scenario).collect();
        let names: Vec<_> = entries.iter().map(|entry| &entry.name).collect();
        let entry = entries.get(
            list.choice(
                "Scenario",
                &names,
                names
                    .iter()
                    .position(|name| **name == self.scenario)
                    .unwrap_or(0),
            ),
        )?;
        self.scenario.clone_from(&entry.name);
        list.note(
            builtin::description(&entry.name)
                .filter(|_| entry.path.is_none())
                .unwrap_or("One of your own."),
        );
        self.difficulty = list.choice("Difficulty", &["Easy", "Normal", "Hard"], self.difficulty);
        let on_seed = list.lit == list.count;
        self.seed = self
            .seed
            .saturating_add_signed(list.stepper("Seed", &self.seed.to_string()));
        for event in list
            .ui
            .input(|input| input.events.clone())
            .into_iter()
            .filter(|_| on_seed)
        {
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
        list.note("These shape a match or an expedition. Type a seed to play it again.");
        list.button("Back")
            .then_some(Deed::Back)
            .or(start.then_some(Deed::Start))
    }

    pub fn start(&self, studio: &mut Studio) {
        let loaded = studio.library.named(&self.scenario).map(|entry| {
            entry
                .load()
                .and_then(|loaded| Ok(loaded.into_part::<Scenario>()?))
        });
        match loaded {
            Some(Ok(mut scenario)) => {
                if scenario.layout.takes_a_seed() {
                    scenario.layout.seed = self.seed;
                    scenario.layout.difficulty.choose(self.difficulty);
                }
                studio.visit(&self.scenario, scenario);
            }
            Some(Err(problems)) => studio.complain("This scenario cannot be played", problems),
            None => {}
        }
    }
}
