//! The game's menus: the main one over a live solar system, the pause menu, and the end of a run.

mod backdrop;
mod list;
mod options;
mod play;
mod statistics;

use super::hud::{self, Pen};
use super::{Command, Studio};
use crate::play::Control;
use crate::widgets::theme::{BRIGHT, TEXT};
use apsis_sim::Outcome;
use egui::{Align2, Rect, Ui};
use list::{List, MARGIN};

/// Seconds from the end of a run to its results.
const END_WAIT: f32 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Main,
    Play,
    Statistics,
    Options,
    Controls,
    Pause,
    End,
}

#[derive(Default)]
pub struct Menus {
    /// The page in front is last. Each has the entry that is lit.
    pages: Vec<(Page, usize)>,
    choice: play::Choice,
    /// The control that the next press is bound to.
    rebinding: Option<Control>,
    /// Seconds for which the run has been over.
    ended: f32,
}

impl Menus {
    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }
}

impl Studio {
    fn pages(&self) -> impl DoubleEndedIterator<Item = Page> {
        self.fullscreen
            .iter()
            .flat_map(|fullscreen| &fullscreen.menus.pages)
            .map(|(page, _)| *page)
    }

    pub fn is_in_a_menu(&self) -> bool {
        self.pages().next().is_some()
    }

    pub fn is_in_main_menu(&self) -> bool {
        self.pages().next() == Some(Page::Main)
    }

    pub(super) fn is_in_pause_menu(&self) -> bool {
        self.pages().next() == Some(Page::Pause)
    }

    /// In place of any that is open.
    pub(super) fn show_menu(&mut self, page: Option<Page>) {
        if let Some(fullscreen) = &mut self.fullscreen {
            fullscreen.menus.pages = page.map(|page| (page, 0)).into_iter().collect();
            self.mouse.captured = page.is_none();
            self.game.controls.let_go();
        }
    }

    /// To the page before, or out of or into the pause menu.
    pub(super) fn menu_back(&mut self) {
        let Some(fullscreen) = &mut self.fullscreen else {
            return;
        };
        match fullscreen.menus.pages[..] {
            [] => self.show_menu(Some(Page::Pause)),
            [(Page::Main | Page::End, _)] => {}
            [_] => self.show_menu(None),
            _ => {
                fullscreen.menus.pages.pop();
                self.save_settings();
            }
        }
    }
}

/// What choosing an entry does.
#[derive(Clone, Copy)]
enum Deed {
    Open(Page),
    Back,
    Order(Command),
    Retry,
    NewSeed,
    Tutorial,
    Start,
}

pub(super) fn show(ui: &Ui, view: Rect, studio: &mut Studio) {
    let is_over = studio.game.timeline().world().progress.outcome != Outcome::Running;
    let pen = Pen::new(ui, view);
    let Some(fullscreen) = &mut studio.fullscreen else {
        return;
    };
    fullscreen.menus.ended = if is_over {
        fullscreen.menus.ended + studio.elapsed
    } else {
        0.0
    };
    if fullscreen.menus.ended > END_WAIT && !fullscreen.menus.is_open() {
        return studio.show_menu(Some(Page::End));
    }
    let Some((page, lit)) = fullscreen.menus.pages.last().copied() else {
        return;
    };
    let mut menus = std::mem::take(&mut fullscreen.menus);
    pen.curtain(match page {
        Page::Statistics => 1.9,
        Page::Main | Page::End => 0.55,
        Page::Play | Page::Pause => 0.68,
        Page::Controls => 1.1,
        _ => 0.85,
    });
    let listening = studio.dialog.is_none() && menus.rebinding.is_none();
    let mut list = List {
        ui,
        pen: &pen,
        down: -130.0,
        height: 52.0,
        lit,
        count: 0,
        listening,
        sound: None,
    };
    let deed = match page {
        Page::Main => main(&mut list, studio.can_resume_run()),
        Page::Pause => pause(&mut list),
        Page::End => end(&mut list, studio),
        Page::Play => menus.choice.show(&mut list, studio),
        Page::Options => options::show(&mut list, &mut studio.settings),
        Page::Controls => options::controls(
            &mut list,
            &mut studio.settings.bindings,
            &mut menus.rebinding,
        ),
        Page::Statistics => statistics::show(&mut list, &studio.records.statistics),
    };
    list.finish();
    if let Some(sound) = list.sound {
        studio.sound(sound);
    }
    if let Some((_, lit)) = menus.pages.last_mut() {
        *lit = list.lit;
    }
    menus.pages.extend(if let Some(Deed::Open(page)) = deed {
        Some((page, 0))
    } else {
        None
    });
    let choice = menus.choice.clone();
    if let Some(fullscreen) = &mut studio.fullscreen {
        fullscreen.menus = menus;
    }
    match deed {
        None | Some(Deed::Open(_)) => {}
        Some(Deed::Back) => studio.menu_back(),
        Some(Deed::Order(command)) => studio.order(command),
        Some(Deed::Retry) => {
            studio.game.change(apsis_sim::Change::Restart);
            studio.show_menu(None);
        }
        Some(Deed::NewSeed) => {
            let name = studio.document.name.clone();
            let mut scenario = studio.document.scenario().clone();
            scenario.layout.seed = play::any_seed();
            studio.visit(&name, scenario);
        }
        Some(Deed::Tutorial) => play::Choice {
            scenario: "tutorial".to_owned(),
            seed: 1,
            difficulty: 0,
        }
        .start(studio),
        Some(Deed::Start) => choice.start(studio),
    }
}

fn buttons(list: &mut List<'_>, entries: &[(&str, Deed)]) -> Option<Deed> {
    entries
        .iter()
        .filter(|(label, _)| list.button(label))
        .last()
        .map(|(_, deed)| *deed)
}

fn main(list: &mut List<'_>, can_resume: bool) -> Option<Deed> {
    let at = |down: f32| list.pen.at(Align2::LEFT_CENTER, MARGIN - 4.0, down);
    list.pen
        .text(at(-140.0), Align2::LEFT_BOTTOM, "APSIS", 104.0, BRIGHT);
    list.pen.text(
        at(-146.0) + egui::vec2(5.0, 0.0),
        Align2::LEFT_TOP,
        "Jump. Paint. Find the way home.",
        20.0,
        TEXT,
    );
    list.down = -70.0;
    list.height = if can_resume { 48.0 } else { list.height };
    let entries = [
        ("Continue", Deed::Order(Command::ResumeRun)),
        ("Play", Deed::Open(Page::Play)),
        ("Tutorial", Deed::Tutorial),
        ("Options", Deed::Open(Page::Options)),
        ("Statistics", Deed::Open(Page::Statistics)),
        ("Editor", Deed::Order(Command::Fullscreen)),
        ("Quit", Deed::Order(Command::Quit)),
    ];
    buttons(list, &entries[usize::from(!can_resume)..])
}

fn pause(list: &mut List<'_>) -> Option<Deed> {
    list.down = -150.0;
    list.title("Paused");
    buttons(
        list,
        &[
            ("Resume", Deed::Back),
            ("Restart", Deed::Retry),
            ("Controls", Deed::Open(Page::Controls)),
            ("Options", Deed::Open(Page::Options)),
            ("Main menu", Deed::Order(Command::MainMenu)),
            ("Back to the editor", Deed::Order(Command::Fullscreen)),
            ("Quit", Deed::Order(Command::Quit)),
        ],
    )
}

fn end(list: &mut List<'_>, studio: &mut Studio) -> Option<Deed> {
    list.down = hud::results(list.pen, MARGIN, studio);
    list.height = 46.0;
    let anew = studio
        .game
        .rules()
        .is_generated()
        .then_some(("Try a new system", Deed::NewSeed));
    let leaving = [
        ("Main menu", Deed::Order(Command::MainMenu)),
        ("Back to the editor", Deed::Order(Command::Fullscreen)),
    ];
    buttons(
        list,
        &[("Retry", Deed::Retry)]
            .into_iter()
            .chain(anew)
            .chain(leaving)
            .collect::<Vec<_>>(),
    )
}
