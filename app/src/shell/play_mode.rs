//! Which session is on screen, and whether it is in the editor or fullscreen.
//!
//! F11 plays the project's own session fullscreen. A game started from the menu is a
//! [`StandaloneGame`] with a session of its own, and leaves the project untouched.

use super::fullscreen::{FullscreenWindow, WindowStatus};
use super::project::Project;
use crate::game::{Menus, Page, RunningGame, StandaloneGame};
use crate::input::{Binding, Bindings, Control, Mouse};
use crate::session::Session;
use egui::ViewportCommand;

pub struct PlayMode {
    pub mouse: Mouse,
    ctx: egui::Context,
    /// `None` in the editor.
    fullscreen: Option<Fullscreen>,
    /// A standalone game that was left, and can be resumed.
    suspended: Option<StandaloneGame>,
    /// Unfinished games that were given up, and have yet to be saved to the trash.
    abandoned: Vec<StandaloneGame>,
}

struct Fullscreen {
    window: FullscreenWindow,
    menus: Menus,
    /// With none, the project's session is played.
    game: Option<StandaloneGame>,
}

impl PlayMode {
    pub(super) fn new(ctx: &egui::Context) -> Self {
        Self {
            mouse: Mouse::default(),
            ctx: ctx.clone(),
            fullscreen: None,
            suspended: None,
            abandoned: Vec::new(),
        }
    }

    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen.is_some()
    }

    pub fn is_standalone(&self) -> bool {
        self.standalone().is_some()
    }

    fn standalone(&self) -> Option<&StandaloneGame> {
        self.fullscreen.as_ref()?.game.as_ref()
    }

    pub(super) fn standalone_mut(&mut self) -> Option<&mut StandaloneGame> {
        self.fullscreen.as_mut()?.game.as_mut()
    }

    /// The game on screen.
    pub fn game<'a>(&'a self, project: &'a Project) -> RunningGame<'a> {
        match self.standalone() {
            Some(game) => game.view(),
            None => project.view(),
        }
    }

    /// The session on screen.
    pub fn session_mut<'a>(&'a mut self, project: &'a mut Project) -> &'a mut Session {
        match self.standalone_mut() {
            Some(game) => &mut game.session,
            None => &mut project.session,
        }
    }

    pub(super) fn enter_fullscreen(&mut self, project: &mut Project) {
        self.fill_screen();
        project.session.enter_fullscreen();
    }

    fn fill_screen(&mut self) -> &mut Fullscreen {
        self.fullscreen.get_or_insert_with(|| {
            self.ctx
                .send_viewport_cmd(ViewportCommand::Fullscreen(true));
            self.mouse.captured = true;
            Fullscreen {
                window: FullscreenWindow::new(&self.ctx),
                menus: Menus::default(),
                game: None,
            }
        })
    }

    /// Shows the editor, paused. A standalone game is suspended.
    pub(super) fn return_to_editor(&mut self, project: &mut Project) {
        let Some(fullscreen) = self.fullscreen.take() else {
            return;
        };
        self.ctx
            .send_viewport_cmd(ViewportCommand::Fullscreen(false));
        self.mouse.captured = false;
        project.session.leave_fullscreen();
        if let Some(mut game) = fullscreen.game {
            game.session.leave_fullscreen();
            self.suspend(game);
            // The keys that were down when the project was left have come up unseen.
            project.session.playback.controls.release_all();
        }
    }

    /// Returns to the editor if a standalone game is on screen, so that the user sees what a file operation acts on.
    pub(super) fn show_project(&mut self, project: &mut Project) {
        if self.is_standalone() {
            self.return_to_editor(project);
        }
    }

    /// Plays a game fullscreen, with a menu open if a `page` is given. Any other standalone game is suspended.
    pub(super) fn start(
        &mut self,
        mut game: StandaloneGame,
        page: Option<Page>,
        project: &mut Project,
    ) {
        game.session.enter_fullscreen();
        if let Some(previous) = self.fill_screen().game.replace(game) {
            self.suspend(previous);
        }
        self.show_menu(page, project);
    }

    fn suspend(&mut self, game: StandaloneGame) {
        if game.has_been_played() {
            self.discard_suspended();
            self.suspended = Some(game);
        }
    }

    pub(super) fn suspended(&self) -> Option<&StandaloneGame> {
        self.suspended.as_ref()
    }

    pub(super) fn resume_suspended(&mut self, project: &mut Project) {
        if let Some(game) = self.suspended.take() {
            self.start(game, Some(Page::Pause), project);
        }
    }

    pub(super) fn discard_suspended(&mut self) {
        if let Some(game) = self.suspended.take()
            && !game.view().is_over()
        {
            self.abandoned.push(game);
        }
    }

    pub(super) fn take_abandoned(&mut self) -> Vec<StandaloneGame> {
        std::mem::take(&mut self.abandoned)
    }

    pub(super) fn menus(&self) -> Option<&Menus> {
        self.fullscreen.as_ref().map(|fullscreen| &fullscreen.menus)
    }

    pub(super) fn menus_mut(&mut self) -> Option<&mut Menus> {
        self.fullscreen
            .as_mut()
            .map(|fullscreen| &mut fullscreen.menus)
    }

    /// The menus, with the game that is behind them.
    pub(super) fn menus_and_game<'a>(
        &'a mut self,
        project: &'a Project,
    ) -> Option<(&'a mut Menus, RunningGame<'a>)> {
        let fullscreen = self.fullscreen.as_mut()?;
        let game = match &fullscreen.game {
            Some(game) => game.view(),
            None => project.view(),
        };
        Some((&mut fullscreen.menus, game))
    }

    fn root_page(&self) -> Option<Page> {
        self.menus()?.root_page()
    }

    pub fn is_in_menu(&self) -> bool {
        self.root_page().is_some()
    }

    pub fn is_in_main_menu(&self) -> bool {
        self.root_page() == Some(Page::Main)
    }

    pub(super) fn is_in_pause_menu(&self) -> bool {
        self.root_page() == Some(Page::Pause)
    }

    /// Whether a press restarts the game from its results. What the list itself needs does not.
    pub(super) fn retries_with(&self, binding: Binding, bindings: &Bindings) -> bool {
        self.menus().and_then(Menus::front_page) == Some(Page::Results)
            && bindings.control(binding) == Some(Control::Restart)
            && !binding.works_lists()
    }

    /// Replaces any open menu with this page, or with `None` closes it.
    pub(super) fn show_menu(&mut self, page: Option<Page>, project: &mut Project) {
        let Some(menus) = self.menus_mut() else {
            return;
        };
        menus.reset_to(page);
        self.mouse.captured = page.is_none();
        self.session_mut(project).playback.controls.release_all();
    }

    /// Goes to the page before, or into or out of the pause menu. Returns whether it left a page
    /// on which settings may have changed.
    pub(super) fn menu_back(&mut self, project: &mut Project) -> bool {
        let Some(menus) = self.menus_mut() else {
            return false;
        };
        if menus.pop() {
            return true;
        }
        match menus.root_page() {
            None => self.show_menu(Some(Page::Pause), project),
            Some(Page::Main | Page::Results) => {}
            Some(_) => self.show_menu(None, project),
        }
        false
    }

    /// Keeps up with what the window system did by itself.
    pub(super) fn sync_with_window(&mut self, project: &mut Project, is_dialog_open: bool) {
        let Some(fullscreen) = &mut self.fullscreen else {
            return;
        };
        if fullscreen.window.poll_arrival(&self.ctx) {
            self.mouse.regrab();
        }
        let is_menu_open = fullscreen.menus.is_open();
        match fullscreen.window.poll_status(&self.ctx) {
            WindowStatus::Left => self.return_to_editor(project),
            WindowStatus::Focused => self.mouse.captured = !is_menu_open && !is_dialog_open,
            WindowStatus::Away if !is_menu_open => self.show_menu(Some(Page::Pause), project),
            WindowStatus::Away | WindowStatus::Unfocused => {}
        }
    }
}
