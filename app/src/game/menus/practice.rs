//! The pause menu's second column, in a level with stations: a choice of feel, and a way to each station.

use super::list::MenuList;
use super::page::MenuRequest;
use crate::game::running::RunningGame;
use crate::storage::{Library, PresetEntry};
use apsis_files::PresetKind;
use apsis_sim::Feel;

// These are in the HUD's units.
const LEFT: f32 = 560.0;
const VALUE_LEFT: f32 = 130.0;
const ROW_HEIGHT: f32 = 36.0;
const STATIONS_PER_PAGE: usize = 10;
const UNNAMED_FEEL: &str = "the level's own";

#[derive(Default)]
pub struct PracticeColumn {
    /// The name of the feel in play. It is looked up once, since that reads every feel's file.
    feel_name: Option<String>,
    page: usize,
}

impl PracticeColumn {
    pub fn show(&mut self, list: &mut MenuList<'_>, game: RunningGame<'_>, library: &Library) {
        let state = game.session.state();
        let stations: Vec<_> = state.level.layout().stations().collect();
        if stations.is_empty() {
            return;
        }
        list.left = LEFT;
        list.value_left = VALUE_LEFT;
        list.title("Stations");
        list.row_height = ROW_HEIGHT;
        let pages: Vec<_> = stations.chunks(STATIONS_PER_PAGE).collect();
        for (index, name) in pages[self.page % pages.len()] {
            list.link(name, MenuRequest::GoToStation(*index));
        }
        if pages.len() > 1 && list.button("More…") {
            self.page += 1;
        }
        list.cursor += ROW_HEIGHT / 3.0;
        self.feel_row(list, &game.scenario.feel, library);
    }

    fn feel_row(&mut self, list: &mut MenuList<'_>, feel: &Feel, library: &Library) {
        let feels: Vec<_> = library.of_kind(PresetKind::Feel).collect();
        let name = self.feel_name.get_or_insert_with(|| {
            let is_in_play = |entry: &&&PresetEntry| {
                let loaded = entry.load_part::<Feel>();
                loaded.is_ok_and(|loaded| loaded == *feel)
            };
            let entry = feels.iter().find(is_in_play);
            entry.map_or(UNNAMED_FEEL, |entry| &entry.name).to_owned()
        });
        let steps = list.stepper("Feel", name);
        if steps == 0 || feels.is_empty() {
            return;
        }
        let next = match feels.iter().position(|entry| entry.name == *name) {
            Some(index) => (index as i32 + steps).rem_euclid(feels.len() as i32) as usize,
            None => 0,
        };
        name.clone_from(&feels[next].name);
        list.choice = Some(MenuRequest::UseFeel(feels[next].clone()).into());
    }
}
