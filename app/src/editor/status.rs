//! What the shell reports for the toolbar, the status bar and the banners to show.

pub struct ShellStatus {
    /// The oldest background task.
    pub task: Option<Progress>,
    /// The mean length of recent frames, in seconds.
    pub mean_frame_seconds: f32,
    pub can_restore_preset: bool,
    pub has_sound_device: bool,
    pub uses_gamepad: bool,
    pub suspended_run: Option<SuspendedRun>,
}

#[derive(Clone, Copy)]
pub struct Progress {
    pub name: &'static str,
    /// From 0 to 1.
    pub done: f32,
}

/// A standalone game that was left for the editor.
pub struct SuspendedRun {
    pub name: String,
    pub is_over: bool,
}
