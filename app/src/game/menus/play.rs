//! Starts the game that was chosen, by way of a page for its weapon, difficulty and seed if it has those.

mod weapon_choice;

use super::card_face::{CAPTION_HEIGHT, CardFace, PICTURE_ASPECT};
use super::list::MenuList;
use super::page::{MenuChoice, MenuRequest, Page};
use crate::base::builtin;
use crate::game::cards::{Card, GameCards};
use crate::storage::Statistics;
use apsis_files::Scenario;
use apsis_params::Choice;
use egui::{Align2, Event, Key};

const DIFFICULTIES: [&str; 3] = ["Easy", "Normal", "Hard"];
const TUTORIAL: &str = "tutorial";
/// In the units of the card, which is drawn larger than on the Play page.
const CARD_WIDTH: f32 = 300.0;
const CARD_ZOOM: f32 = 1.55;
/// How far the card moves up, in the HUD's units, to leave room for the weapons under it.
const CARD_RISE: f32 = 110.0;

pub struct GameSetup {
    chosen: Option<(Card, Scenario)>,
    seed: u32,
    /// An index into `DIFFICULTIES`.
    difficulty: usize,
    /// The character that was last chosen for its weapon. It is kept for any match that offers it.
    character: Option<String>,
}

/// Short enough to remember and type.
pub fn random_seed() -> u32 {
    fastrand::u32(1..100_000)
}

impl Default for GameSetup {
    fn default() -> Self {
        Self {
            chosen: None,
            seed: random_seed(),
            difficulty: 1,
            character: None,
        }
    }
}

impl GameSetup {
    /// Starts a game, or opens the page that sets it up.
    pub fn choose(&mut self, card: Card) -> MenuChoice {
        if card.entry.is_builtin() && card.entry.name == TUTORIAL {
            return start_tutorial().into();
        }
        let scenario: Scenario = match card.entry.load_part() {
            Ok(scenario) => scenario,
            Err(problems) => return MenuRequest::ReportUnplayable(problems.to_string()).into(),
        };
        if !scenario.layout.takes_a_seed() {
            return start(&card, scenario).into();
        }
        // A pack or a course is offered as its author left it.
        if card.pack().is_some() || card.course.is_some() {
            self.seed = scenario.layout.seed;
            self.difficulty = scenario.layout.difficulty.chosen();
            self.character = None;
        }
        self.chosen = Some((card, scenario));
        Page::Setup.into()
    }

    pub fn show(
        &mut self,
        list: &mut MenuList<'_>,
        cards: &mut GameCards,
        statistics: &Statistics,
    ) {
        let Some((_, scenario)) = &self.chosen else {
            return;
        };
        let has_weapons = !scenario.cast.weapon_choices(&scenario.layout).is_empty();
        list.cursor = if has_weapons { -180.0 } else { -110.0 };
        list.value_left = 200.0;
        list.title("Get ready");
        let is_started = list.button("Start");
        let character = weapon_choice::show(list, scenario, &mut self.character);
        self.difficulty = list.select("Difficulty", &DIFFICULTIES, self.difficulty);
        let is_seed_focused = list.is_next_entry_focused();
        self.seed = list.number("Seed", self.seed);
        if is_seed_focused {
            list.ui.input(|input| self.type_seed(&input.events));
        }
        list.note("The same seed makes the same game. Type one, or set it digit by digit.");
        list.link("Back", MenuRequest::Back);

        let Some((card, scenario)) = &self.chosen else {
            return;
        };
        let face = CardFace {
            card,
            picture: cards.picture(card),
            statistics,
            is_focused: false,
        };
        let mut hud = list.hud.clone();
        let down = if has_weapons { -CARD_RISE } else { 0.0 };
        let left = hud.at(Align2::LEFT_CENTER, 690.0, down);
        hud.scale *= CARD_ZOOM;
        let height = CARD_WIDTH / PICTURE_ASPECT + CAPTION_HEIGHT;
        face.draw(
            &hud,
            hud.rect(left, Align2::LEFT_CENTER, CARD_WIDTH, height),
        );
        if is_started {
            let mut scenario = set_up(scenario.clone(), self.seed, self.difficulty);
            scenario.layout.player.character = character;
            list.choice = Some(start(card, scenario).into());
        }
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
}

fn set_up(mut scenario: Scenario, seed: u32, difficulty: usize) -> Scenario {
    scenario.layout.seed = seed;
    scenario.layout.difficulty.choose(difficulty);
    scenario
}

fn start(card: &Card, scenario: Scenario) -> MenuRequest {
    let scenario = Box::new(scenario);
    match card.pack() {
        Some(path) => MenuRequest::StartPack {
            path: path.to_owned(),
            scenario,
        },
        None => MenuRequest::Start {
            name: card.entry.name.clone(),
            scenario,
        },
    }
}

/// It is always the same, and easy.
pub fn start_tutorial() -> MenuRequest {
    match builtin::part(TUTORIAL) {
        Ok(scenario) => MenuRequest::Start {
            name: TUTORIAL.to_owned(),
            scenario: Box::new(set_up(scenario, 1, 0)),
        },
        Err(problems) => MenuRequest::ReportUnplayable(problems.to_string()),
    }
}
