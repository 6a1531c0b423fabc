//! The Look workspace: every shader parameter, grouped by effect.

use super::Workspace;
use crate::document::Place;
use crate::editor::{Studio, preset_list};
use crate::widgets::buttons::section;
use crate::widgets::rows::Rows;
use egui::Ui;
use lucide_icons::Icon;

#[derive(Default)]
pub struct LookWorkspace;

impl Workspace for LookWorkspace {
    fn list(&mut self, ui: &mut Ui, studio: &mut Studio) {
        preset_list(ui, studio, Place::Look, Icon::Sun, |_| String::new());
    }

    fn parameters(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let mut rows = Rows::new(&mut studio.document);
        for (name, key) in
            [("Light", "light"), ("Shadow", "shadow"), ("Sky", "sky"), ("Bloom", "bloom"), ("Tone", "tone")]
        {
            section(ui, name, true, |ui| rows.table(ui, &format!("look.{key}"), &[]));
        }
    }
}
