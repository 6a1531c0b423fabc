//! What the window is telling or asking the user: its toasts, and at most one dialog.

use super::dialogs::Dialog;
use crate::editor::Action;
use crate::session::ImportReport;
use crate::ui::toasts::Toasts;

pub struct Messages {
    pub toasts: Toasts<Action>,
    pub dialog: Option<Dialog>,
    /// A question about the editor's work, which waits until the editor is on screen.
    pub editors_dialog: Option<Dialog>,
}

impl Messages {
    pub fn new(ctx: &egui::Context) -> Self {
        Self {
            toasts: Toasts::new(ctx),
            dialog: None,
            editors_dialog: None,
        }
    }

    pub fn show_error(&mut self, title: &'static str, problem: impl ToString) {
        self.dialog = Some(Dialog::Error {
            title,
            text: problem.to_string(),
        });
    }

    /// A toast about something that has gone to the trash, with a button that shows it.
    pub fn notify_trashed(&mut self, text: String) {
        self.toasts
            .info_with_button(text, "Show", Action::ShowTrash);
    }

    pub fn warn_on_error(&mut self, result: Result<(), impl ToString>) {
        if let Err(problem) = result {
            self.toasts.warn(problem);
        }
    }

    pub fn report_imports(&mut self, report: ImportReport) {
        for problem in report.outdated {
            self.toasts.dismiss_warnings_about(problem.file.as_ref());
        }
        for problem in report.problems {
            self.toasts.warn(problem);
        }
    }
}
