//! The left panel while sculpting: the tools, and the planet's stamps and paths.

use super::state::{Landform, Sculptor};
use super::tools::{GROUPS, Tool, starter_path, starter_stamp};
use crate::ui::theme;
use crate::ui::{buttons, fields};
use apsis_planet::{Brush, Planet};
use egui::{Align2, Role, Sense, Ui, WidgetInfo, vec2};

const COLUMNS: usize = 2;

impl Sculptor {
    pub fn palette(&mut self, ui: &mut Ui, planet: &Planet) {
        let select = Tool::Select;
        if buttons::entry(ui, select.icon(), select.name(), "", self.tool == select).clicked() {
            self.tool = select;
        }
        ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
        for (heading, tools) in GROUPS {
            buttons::heading(ui, heading, |_| {});
            for row in tools.chunks(COLUMNS) {
                ui.columns(COLUMNS, |cells| self.tool_row(cells, row, planet));
            }
        }
        let shape = &planet.shape;
        if Landform::all(shape).next().is_some() {
            buttons::heading(ui, "On this planet", |_| {});
        }
        for landform in Landform::all(shape) {
            let Some(tool) = landform.tool(shape) else {
                continue;
            };
            let across = match landform {
                Landform::Stamp(index) => 2.0 * shape.stamps[index].radius,
                Landform::Path(index) => shape.paths[index].width,
            };
            let note = format!(
                "{} m wide",
                fields::format_number(across.round().max(1.0).into())
            );
            let is_selected = self.tool == Tool::Select && self.selected == Some(landform);
            let entry = ui.push_id(landform.key(), |ui| {
                buttons::entry(ui, tool.icon(), tool.name(), &note, is_selected)
            });
            if entry
                .inner
                .accessible_name(format!("Select {}", landform.key()))
                .clicked()
            {
                self.tool = Tool::Select;
                self.selected = Some(landform);
            }
        }
    }

    fn tool_row(&mut self, cells: &mut [Ui], tools: &[Tool], planet: &Planet) {
        for (ui, &tool) in cells.iter_mut().zip(tools) {
            if tool_button(ui, tool, self.tool == tool) {
                self.take_up(tool, planet);
            }
        }
    }

    fn take_up(&mut self, tool: Tool, planet: &Planet) {
        self.tool = tool;
        self.selected = None;
        match tool {
            Tool::Stamp(kind) => self.stamp = starter_stamp(kind, planet.shape.radius),
            Tool::Path(kind) => self.path = starter_path(kind, planet.shape.radius),
            Tool::Brush(brush) => {
                self.brush.brush = brush;
                self.brush.scenery.clear();
                if brush == Brush::Paint && self.brush.biome.is_empty() {
                    planet
                        .colors
                        .biome_names()
                        .last()
                        .unwrap_or("")
                        .clone_into(&mut self.brush.biome);
                }
            }
            Tool::Select => {}
        }
    }
}

/// Narrower than a list's entry, so that two fit in a row. Returns whether it was clicked.
fn tool_button(ui: &mut Ui, tool: Tool, is_on: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), buttons::ENTRY_HEIGHT),
        Sense::click(),
    );
    let color = buttons::highlight(ui, &response, is_on);
    let icon_center = rect.left_center() + vec2(12.0, 0.0);
    ui.painter().text(
        icon_center,
        Align2::CENTER_CENTER,
        tool.icon().unicode(),
        theme::icon_font(13.0),
        color,
    );
    buttons::fitted_text(
        ui,
        rect.with_min_x(rect.left() + 23.0),
        tool.name(),
        theme::font(12.0),
        color,
    );
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_on, tool.name()));
    response.on_hover_text(tool.help()).clicked()
}
