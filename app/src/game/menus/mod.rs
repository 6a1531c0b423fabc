//! The game's menus: the main menu, the pause menu, and the results at the end of a run.

mod card_face;
mod card_grid;
mod gallery;
mod list;
mod options;
mod page;
mod play;
mod practice;
mod statistics;

pub use page::{MenuRequest, Page};

use super::cards::GameCards;
use super::records::Records;
use super::results;
use super::running::RunningGame;
use super::style::palette::{LILAC, WHITE};
use super::style::{HudPainter, icons};
use crate::input::{Bindings, Control};
use crate::session::Sound;
use crate::storage::{Library, Settings};
use apsis_present::CameraMode;
use egui::{Align2, Rect, Ui};
use gallery::Gallery;
use list::{MARGIN, MenuList};
use page::MenuChoice;
use play::GameSetup;
use practice::PracticeColumn;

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
    /// The revision of the library when the Play page last listed its games.
    listed_revision: Option<u64>,
    setup: GameSetup,
    practice: PracticeColumn,
    /// The control that the next press is bound to.
    rebinding: Option<Control>,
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
        HudPainter::for_page(ui, view).beside_panel(results::PANEL_WIDTH)
    }

    /// Closes every page, and opens this one if one is given.
    pub fn reset_to(&mut self, page: Option<Page>) {
        self.stack.clear();
        self.practice = PracticeColumn::default();
        if let Some(page) = page {
            self.push(page);
        }
    }

    fn push(&mut self, page: Page) {
        self.stack.push(OpenPage { page, focused: 0 });
        if page == Page::Play {
            self.listed_revision = None;
        }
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

    /// Returns whether a control was waiting for its new key, in which case nothing else may use this frame's input.
    pub fn capture_binding(&mut self, ctx: &egui::Context, bindings: &mut Bindings) -> bool {
        let Some(control) = self.rebinding else {
            return false;
        };
        if options::capture_binding(ctx, control, bindings) {
            self.rebinding = None;
        }
        true
    }

    pub fn show(&mut self, ui: &Ui, view: Rect, cx: MenuContext<'_>) -> Option<MenuRequest> {
        let open = self.stack.last_mut()?;
        let hud = HudPainter::for_page(ui, view);
        if let Some(width) = panel_width(open.page, cx.game) {
            hud.panel(width);
        }
        let accepts_input = cx.accepts_input && self.rebinding.is_none();
        let mut list = MenuList::new(ui, &hud, open.focused, accepts_input);
        match open.page {
            Page::Main => main_page(&mut list, cx.can_resume_run),
            Page::Pause => {
                pause_page(&mut list, cx.game);
                list.cursor = PAUSE_TOP;
                self.practice.show(&mut list, cx.game, cx.library);
            }
            Page::Results => results_page(&mut list, cx.game, cx.records),
            Page::Play => {
                let revision = cx.library.revision();
                if self.listed_revision.replace(revision) != Some(revision) {
                    cx.cards.refresh(cx.library, &cx.settings.recent);
                }
                cx.cards.poll();
                if let Some(card) = self
                    .gallery
                    .show(&mut list, cx.cards, cx.records.statistics())
                {
                    list.choice = Some(self.setup.choose(card));
                }
            }
            Page::Setup => self
                .setup
                .show(&mut list, cx.cards, cx.records.statistics()),
            Page::Options => options::options_page(&mut list, cx.settings),
            Page::Controls => {
                options::controls_page(&mut list, &mut cx.settings.bindings, &mut self.rebinding);
            }
            Page::Statistics => statistics::show(&mut list, cx.records.statistics()),
        }
        list.move_focus();
        open.focused = list.focused;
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
}

/// How much of the left of the view a page covers, in the HUD's units. `None` if it lies straight on the sky.
fn panel_width(page: Page, game: RunningGame<'_>) -> Option<f32> {
    let has_stations = game.session.level().layout().stations().next().is_some();
    match page {
        Page::Main | Page::Play => None,
        Page::Pause if has_stations => Some(980.0),
        Page::Pause => Some(540.0),
        Page::Results => Some(results::PANEL_WIDTH),
        Page::Setup => Some(590.0),
        Page::Options => Some(750.0),
        Page::Controls => Some(820.0),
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

fn recording_entries(list: &mut MenuList<'_>, game: RunningGame<'_>) {
    list.link("Save a recording", MenuRequest::SaveRecording);
    if game.session.rival.is_some() {
        list.link("Watch the author's run", MenuRequest::WatchBestRun);
    }
}

fn results_page(list: &mut MenuList<'_>, game: RunningGame<'_>, records: &mut Records) {
    list.cursor = results::show(list.hud, game, records);
    list.left = results::MARGIN;
    list.row_height = 40.0;
    list.link("Retry", MenuRequest::Restart);
    if game.session.rules().is_generated() && list.button("Try a new system") {
        let mut scenario = Box::new(game.scenario.clone());
        scenario.layout.seed = play::random_seed();
        list.choice = Some(
            MenuRequest::Start {
                name: game.name.to_owned(),
                scenario,
            }
            .into(),
        );
    }
    recording_entries(list, game);
    list.link("Main menu", MenuRequest::MainMenu);
    list.link("Back to the editor", MenuRequest::Editor);
}
