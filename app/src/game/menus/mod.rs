//! The game's menus: the main menu, the pause menu, and the results at the end of a run.

mod card_face;
mod card_grid;
mod controls;
mod gallery;
mod list;
mod options;
mod page;
mod play;
mod practice;
mod prompts;
mod results;
mod statistics;

pub use page::{MenuRequest, Page};

use super::cards::GameCards;
use super::records::Records;
use super::results::PANEL_WIDTH as RESULTS_WIDTH;
use super::running::RunningGame;
use super::style::palette::{LILAC, WHITE};
use super::style::{HudPainter, icons};
use crate::input::Prompts;
use crate::session::Sound;
use crate::storage::{Library, Settings};
use apsis_present::CameraMode;
use apsis_sim::{Objective, Outcome};
use controls::ControlsPage;
use egui::{Align2, Rect, Ui};
use gallery::Gallery;
use list::{MARGIN, MenuList};
use page::MenuChoice;
use play::GameSetup;
use practice::PracticeColumn;
use results::{ResultsPage, recording_entries};

/// How long after the end of a run its results appear.
const RESULTS_DELAY_SECONDS: f32 = 1.6;

/// How far below the middle of the view the pause menu's entries start, in the HUD's units.
const PAUSE_TOP: f32 = -150.0;

pub struct MenuContext<'a> {
    pub game: RunningGame<'a>,
    pub settings: &'a mut Settings,
    pub records: &'a mut Records,
    pub library: &'a Library,
    pub cards: &'a mut GameCards,
    pub sound: &'a Sound,
    pub can_resume_run: bool,
    /// False behind a dialog.
    pub accepts_input: bool,
}

struct OpenPage {
    page: Page,
    /// The index of the highlighted entry.
    focused: usize,
}

#[derive(Default)]
pub struct Menus {
    /// The page in front is last.
    stack: Vec<OpenPage>,
    gallery: Gallery,
    /// The revision of the library when the games were last listed.
    listed_revision: Option<u64>,
    setup: GameSetup,
    practice: PracticeColumn,
    results: ResultsPage,
    pub controls: ControlsPage,
    /// Whether prompts name a gamepad's buttons.
    pub uses_gamepad: bool,
    seconds_since_game_over: f32,
}

impl Menus {
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    /// The page that the others were opened from.
    pub fn root_page(&self) -> Option<Page> {
        self.stack.first().map(|open| open.page)
    }

    pub fn front_page(&self) -> Option<Page> {
        self.stack.last().map(|open| open.page)
    }

    /// Where to draw the world. Beside the results it moves over, so that the player is not hidden.
    pub fn scene_rect(&self, ui: &Ui, view: Rect, game: RunningGame<'_>) -> Rect {
        // The overhead camera leaves room for them by itself.
        let is_overhead = CameraMode::for_game(game.session.state()) != CameraMode::Player;
        if self.front_page() != Some(Page::Results) || is_overhead {
            return view;
        }
        HudPainter::for_page(ui, view).beside_panel(RESULTS_WIDTH)
    }

    /// Closes every page, and opens this one if one is given.
    pub fn reset_to(&mut self, page: Option<Page>) {
        self.stack.clear();
        self.practice = PracticeColumn::default();
        self.results = ResultsPage::default();
        if let Some(page) = page {
            self.push(page);
        }
    }

    fn push(&mut self, page: Page) {
        self.stack.push(OpenPage { page, focused: 0 });
        self.controls = ControlsPage::default();
        if page == Page::Play {
            self.listed_revision = None;
        }
    }

    /// Opens the Play page over the one in front, at the card of the game of this name.
    pub fn open_cards_at(&mut self, name: String) {
        self.push(Page::Play);
        self.gallery.wanted = Some(name);
    }

    /// Closes the page in front, unless it is the root. Returns whether it did.
    pub fn pop(&mut self) -> bool {
        let has_parent = self.stack.len() > 1;
        if has_parent {
            self.stack.pop();
        }
        has_parent
    }

    /// Call once a frame. Returns whether it is time to open the results.
    pub fn are_results_due(&mut self, is_game_over: bool, frame_seconds: f32) -> bool {
        if is_game_over {
            self.seconds_since_game_over += frame_seconds;
        } else {
            self.seconds_since_game_over = 0.0;
        }
        self.seconds_since_game_over > RESULTS_DELAY_SECONDS && !self.is_open()
    }

    pub fn show(&mut self, ui: &Ui, view: Rect, mut cx: MenuContext<'_>) -> Option<MenuRequest> {
        let &OpenPage { page, focused } = self.stack.last()?;
        let hud = HudPainter::for_page(ui, view);
        if let Some(width) = panel_width(page, cx.game) {
            hud.panel(width);
        }
        if matches!(page, Page::Play | Page::Results) {
            let revision = cx.library.revision();
            if self.listed_revision.replace(revision) != Some(revision) {
                cx.cards.refresh(cx.library, &cx.settings.recent);
            }
            cx.cards.poll();
        }
        let accepts_input = cx.accepts_input && !self.controls.is_waiting();
        let mut list = MenuList::new(ui, &hud, focused, accepts_input);
        let notice = self.show_page(page, &mut list, &mut cx);
        if cx.accepts_input {
            let device = Prompts {
                bindings: &cx.settings.bindings,
                uses_gamepad: self.uses_gamepad,
            };
            let text = notice.unwrap_or_else(|| prompts::usual(page, device, list.enter_does));
            prompts::show(&hud, &text);
        }
        list.move_focus();
        self.stack.last_mut()?.focused = list.focused;
        if let Some(sound) = list.sound {
            cx.sound.play(sound);
        }
        match list.choice? {
            MenuChoice::Open(page) => {
                self.push(page);
                None
            }
            MenuChoice::Request(request) => Some(request),
        }
    }

    /// Returns anything that the page has to say in place of the usual prompts.
    fn show_page(
        &mut self,
        page: Page,
        list: &mut MenuList<'_>,
        cx: &mut MenuContext<'_>,
    ) -> Option<String> {
        match page {
            Page::Main => main_page(list, cx.can_resume_run),
            Page::Pause => {
                pause_page(list, cx.game);
                list.cursor = PAUSE_TOP;
                self.practice.show(list, cx.game, cx.library);
            }
            Page::Results => {
                self.results.show(list, cx.game, cx.records, cx.sound);
                let has_won = cx.game.session.world().progress.outcome == Outcome::Won;
                let is_course = cx.game.scenario.layout.game.objective == Objective::Course;
                if let Some(card) = cx.cards.course_after(cx.game.name)
                    && has_won
                    && is_course
                    && list.button(&format!("Next: {}", card.title))
                {
                    list.choice = Some(self.setup.choose(card.clone()));
                }
                results::entries(list, cx.game);
            }
            Page::Play => {
                if let Some(card) = self.gallery.show(list, cx.cards, cx.records.statistics()) {
                    list.choice = Some(self.setup.choose(card));
                }
            }
            Page::Setup => self.setup.show(list, cx.cards, cx.records.statistics()),
            Page::Options => options::options_page(list, cx.settings),
            Page::Controls => {
                let bindings = &mut cx.settings.bindings;
                return self.controls.show(list, bindings, self.uses_gamepad);
            }
            Page::Statistics => statistics::show(list, cx.records.statistics()),
        }
        None
    }
}

/// How much of the left of the view a page covers, in the HUD's units. `None` if it lies straight on the sky.
fn panel_width(page: Page, game: RunningGame<'_>) -> Option<f32> {
    let has_stations = game.session.level().layout().stations().next().is_some();
    match page {
        Page::Main | Page::Play => None,
        Page::Pause if has_stations => Some(980.0),
        Page::Pause => Some(540.0),
        Page::Results => Some(RESULTS_WIDTH),
        Page::Setup => Some(590.0),
        Page::Options => Some(750.0),
        Page::Controls => Some(870.0),
        Page::Statistics => Some(1170.0),
    }
}

fn main_page(list: &mut MenuList<'_>, can_resume_run: bool) {
    const TAGLINE: &str = "Jump. Paint. Find the way home.";
    let hud = list.hud;
    let at = |right: f32, down: f32| hud.at(Align2::LEFT_CENTER, right, down);
    hud.icon(at(320.0, -205.0), icons::LOGO, 230.0, WHITE);
    hud.text(at(MARGIN, -66.0), Align2::LEFT_CENTER, TAGLINE, 21.0, LILAC);
    list.cursor = -20.0;
    if can_resume_run {
        list.row_height = 48.0;
        list.link("Continue", MenuRequest::ResumeRun);
    }
    list.link("Play", Page::Play);
    if list.button("Tutorial") {
        list.choice = Some(play::start_tutorial().into());
    }
    list.link("Options", Page::Options);
    list.link("Statistics", Page::Statistics);
    list.link("Editor", MenuRequest::Editor);
    list.link("Quit", MenuRequest::Quit);
}

fn pause_page(list: &mut MenuList<'_>, game: RunningGame<'_>) {
    list.cursor = PAUSE_TOP;
    list.title("Paused");
    list.row_height = 48.0;
    list.link("Resume", MenuRequest::Back);
    list.link("Restart", MenuRequest::Restart);
    list.link("Controls", Page::Controls);
    list.link("Options", Page::Options);
    recording_entries(list, game);
    list.link("Main menu", MenuRequest::MainMenu);
    list.link("Back to the editor", MenuRequest::Editor);
    list.link("Quit", MenuRequest::Quit);
}
