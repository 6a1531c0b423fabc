//! The panels round the viewport. Their sizes and whether they are open are remembered.

use super::{Editor, search, toolbar};
use crate::store::Panels;
use crate::widgets::theme;
use egui::{Panel, ScrollArea, Ui};

pub(super) const PANELS: [&str; 3] = ["List", "Parameters", "Plots"];

impl Editor {
    pub(super) fn panels(&mut self, ui: &mut Ui) {
        let studio = &mut self.studio;
        let window = ui.available_size();
        Panel::top("toolbar")
            .frame(theme::panel(8, 6))
            .show(ui, |ui| toolbar::show(ui, studio));
        studio.hovered_tick = None;
        Panel::bottom("timeline")
            .frame(theme::panel(8, 5))
            .show(ui, |ui| self.timeline_bar.show(ui, studio));
        let workspace = self.workspaces.open(studio);
        workspace.follow(studio);

        // No side may take more than its share, so the viewport always has the most room.
        let mut settings = std::mem::take(&mut studio.settings.panels);
        let list = Panel::left("list")
            .frame(theme::panel(8, 8).inner_margin(egui::Margin {
                right: 2,
                ..8.into()
            }))
            .size_range(150.0..=(window.x * 0.24).max(150.0));
        remembered(
            ui,
            &mut settings,
            (PANELS[0], PANELS[0], 186.0),
            list,
            |ui| {
                ScrollArea::vertical()
                    .id_salt(studio.tab.name())
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        // The scroll bar lies in the margin.
                        ui.set_width(ui.available_width() - 6.0);
                        workspace.list(ui, studio);
                    });
            },
        );
        let parameters = Panel::right("parameters")
            .frame(theme::panel(8, 8))
            .size_range(300.0..=(window.x * 0.36).max(300.0));
        remembered(
            ui,
            &mut settings,
            (PANELS[1], PANELS[1], 332.0),
            parameters,
            |ui| {
                search::field(ui, &mut self.search);
                ScrollArea::vertical()
                    .id_salt((studio.tab.name(), self.search.is_empty()))
                    .auto_shrink(false)
                    .show(ui, |ui| {
                        ui.spacing_mut().item_spacing.y = 3.0;
                        ui.set_width(ui.available_width() - 4.0);
                        if self.search.trim().is_empty() {
                            workspace.parameters(ui, studio);
                        } else {
                            search::results(ui, &self.search, &mut studio.document);
                        }
                    });
            },
        );
        if let Some(height) = workspace.plot_height(studio) {
            let plots = Panel::bottom(("plots", studio.tab.name()))
                .frame(theme::panel(10, 8))
                .resizable(true)
                .size_range(130.0..=(window.y * 0.42).max(130.0));
            remembered(
                ui,
                &mut settings,
                (PANELS[2], studio.tab.name(), height),
                plots,
                |ui| {
                    ui.set_min_size(ui.available_size());
                    workspace.plots(ui, studio);
                },
            );
        }
        studio.settings.panels = settings;
    }
}

/// Shows a panel, given its name, the name that its size is kept under, and its first size.
fn remembered(
    ui: &mut Ui,
    kept: &mut Panels,
    (name, sized_as, size): (&str, &str, f32),
    panel: Panel,
    body: impl FnOnce(&mut Ui),
) {
    let mut open = !kept.collapsed.contains(name);
    let size = kept
        .sizes
        .get(sized_as)
        .copied()
        .filter(|size| size.is_finite())
        .unwrap_or(size);
    let shown = panel
        .default_size(size)
        .show_collapsible(ui, &mut open, body);
    if let Some(shown) = shown.filter(|_| open && ui.input(|input| input.pointer.any_released())) {
        kept.sizes.insert(
            sized_as.to_owned(),
            shown.response.rect.size()[usize::from(name == PANELS[2])],
        );
    }
    kept.set_open(name, open);
}
