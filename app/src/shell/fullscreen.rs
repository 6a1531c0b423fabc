//! Tracks the window's own state during fullscreen play, which the window system can change unasked.

/// Going fullscreen can take the focus away for a moment, which is no reason to pause.
const UNFOCUSED_PAUSE_SECONDS: f64 = 0.5;

pub struct FullscreenWindow {
    has_filled_screen: bool,
    /// When it last had the focus. A window that has only just opened has yet to get it.
    last_focused: Option<f64>,
}

pub enum WindowStatus {
    /// The window system has taken it out of fullscreen.
    Left,
    Focused,
    /// It has been without the focus for long enough that the game should pause.
    Away,
    Unfocused,
}

impl FullscreenWindow {
    pub fn new(ctx: &egui::Context) -> Self {
        let is_focused = ctx.cumulative_frame_nr() > 0 && ctx.input(|input| input.focused);
        Self {
            has_filled_screen: false,
            last_focused: is_focused.then(|| ctx.input(|input| input.time)),
        }
    }

    /// Returns true once, in the frame in which the window first fills the screen.
    pub fn poll_arrival(&mut self, ctx: &egui::Context) -> bool {
        let has_arrived = !self.has_filled_screen && fills_screen(ctx) == Some(true);
        if has_arrived {
            self.has_filled_screen = true;
        }
        has_arrived
    }

    pub fn poll_status(&mut self, ctx: &egui::Context) -> WindowStatus {
        let now = ctx.input(|input| input.time);
        if self.has_filled_screen && fills_screen(ctx) == Some(false) {
            return WindowStatus::Left;
        }
        if ctx.input(|input| input.focused) {
            if self.has_filled_screen || self.last_focused.is_some() {
                self.last_focused = Some(now);
            }
            return WindowStatus::Focused;
        }
        match self.last_focused {
            Some(time) if now - time > UNFOCUSED_PAUSE_SECONDS => WindowStatus::Away,
            _ => WindowStatus::Unfocused,
        }
    }
}

/// `None` if the platform does not say.
pub fn fills_screen(ctx: &egui::Context) -> Option<bool> {
    ctx.input(|input| input.viewport().fullscreen)
}
