//! The metrics sheet: every arc of the feel on one grid, over a table of what each move clears.

use super::feel_job::FeelJob;
use crate::document::PresetSlot;
use crate::editor::command::{Command, Export};
use crate::editor::context::EditorContext;
use crate::ui::theme::{self, AMBER, BRIGHT, TEXT, WEAK};
use crate::ui::{buttons, plot};
use apsis_lab::{MetricsSheet, MoveRow, SHEET_COLUMNS, SheetArc};
use egui::{
    Align, Align2, Color32, Layout, Rect, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, pos2,
    vec2,
};
use egui_plot::{Line, PlotUi, Polygon};
use lucide_icons::Icon;

// In points.
const ROW_HEIGHT: f32 = 19.0;
const NAME_WIDTH: f32 = 130.0;
const MAX_COLUMN_WIDTH: f32 = 84.0;
const MIN_WIDTH_FOR_UNIT: f32 = 68.0;
const MIN_HOW_WIDTH: f32 = 280.0;
/// The grid has at least this share of the page's height.
const MIN_GRID_SHARE: f32 = 0.38;
/// The columns from this one on are what the move clears.
const FIRST_CLEARANCE: usize = 4;

const COLUMN_HELP: [&str; 7] = [
    "How high the feet get.",
    "How far the body goes over the ground.",
    "How long the move takes.",
    "Its top speed: over the ground or, for a move that goes straight up or down, that way.",
    "The widest gap between two edges of one height, from the last take-off that works, coyote time included. It is a limit, so leave a margin.",
    "The highest ledge that it lands on. Only the ledge grab's row counts the grab.",
    "The widest shaft in which a wall jump, with this move in it, reaches the other wall higher up.",
];

pub enum SheetRequest {
    Close,
    Watch(&'static str),
}

#[derive(Default)]
pub struct SheetPage {
    sheet: FeelJob<MetricsSheet>,
    /// The index of the row under the pointer.
    hovered: Option<usize>,
}

fn feel_name(cx: &EditorContext<'_>) -> String {
    match cx.document.preset_name(PresetSlot::Feel) {
        Some(name) if cx.document.differs_from_preset(PresetSlot::Feel) => {
            format!("{name}, changed")
        }
        Some(name) => name.to_owned(),
        None => cx.document.name.clone(),
    }
}

/// Measures the feel as it now is, and writes its sheet.
pub fn export(cx: &EditorContext<'_>, extension: &'static str) {
    let feel = cx.scenario().feel.clone();
    let name = feel_name(cx);
    cx.send(Command::Export(Export::new(
        "metrics",
        extension,
        move |path| apsis_files::export_sheet(&MetricsSheet::measure(&feel), &name, path),
    )));
}

fn color_of(arc: &SheetArc) -> Color32 {
    let [red, green, blue] = arc.color;
    Color32::from_rgb(red, green, blue)
}

impl SheetPage {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: Rect,
        cx: &EditorContext<'_>,
    ) -> Option<SheetRequest> {
        self.sheet
            .update(cx.egui, &cx.scenario().feel, MetricsSheet::measure);
        ui.interact(
            view,
            ui.make_persistent_id("metrics sheet"),
            Sense::CLICK | Sense::DRAG,
        );
        ui.painter().rect_filled(view, 0, theme::BACKDROP);
        let ui = &mut ui.new_child(
            UiBuilder::new()
                .id_salt("sheet")
                .max_rect(view.shrink2(vec2(14.0, 10.0))),
        );
        let mut request = self.title_bar(ui, cx);
        let Some(sheet) = &self.sheet.result else {
            return request;
        };

        let room = ui.available_height();
        let table_height =
            ((sheet.rows.len() + 1) as f32 * ROW_HEIGHT + 8.0).min(room * (1.0 - MIN_GRID_SHARE));
        ui.allocate_ui(vec2(ui.available_width(), room - table_height), |ui| {
            plot::style(ui);
            plot::to_scale("Arcs")
                .set_margin_fraction(vec2(0.02, 0.04))
                .show(ui, |plot| draw_arcs(plot, sheet, self.hovered));
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        table_header(ui);
        let mut hovered = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, row) in sheet.rows.iter().enumerate() {
                let response = table_row(ui, row, index % 2 == 0);
                if response.hovered() {
                    hovered = Some(index);
                }
                if response.clicked() {
                    request = Some(SheetRequest::Watch(row.routine.name));
                }
            }
        });
        if std::mem::replace(&mut self.hovered, hovered) != hovered {
            ui.request_repaint();
        }
        request
    }

    fn title_bar(&self, ui: &mut Ui, cx: &EditorContext<'_>) -> Option<SheetRequest> {
        let mut request = None;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if buttons::icon_button(ui, Icon::X, "Close the sheet").clicked() {
                    request = Some(SheetRequest::Close);
                }
                for (label, extension) in [("SVG…", "svg"), ("CSV…", "csv")] {
                    if buttons::button(ui, Icon::Download, label).clicked() {
                        export(cx, extension);
                    }
                }
                if self.sheet.result.is_none() {
                    ui.spinner();
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.label(theme::title("Metrics", 15.0));
                    ui.add(egui::Label::new(theme::note(feel_name(cx))).truncate());
                });
            });
        });
        request
    }
}

/// With the body standing at their start, for scale. The arc of a hovered row stands out.
fn draw_arcs(plot: &mut PlotUi<'_>, sheet: &MetricsSheet, hovered: Option<usize>) {
    let radius = sheet.body.radius;
    let mut outline = Vec::new();
    for step in 0..26_u8 {
        let is_head = step < 13;
        let angle = f32::from(step - u8::from(!is_head)) * std::f32::consts::PI / 12.0;
        let center = if is_head {
            sheet.body.full_height() - radius
        } else {
            radius
        };
        outline.push([radius * angle.cos(), center + radius * angle.sin()].map(f64::from));
    }
    plot.polygon(
        Polygon::new("", outline)
            .fill_color(theme::HOVERED)
            .stroke((1.0, WEAK))
            .allow_hover(false),
    );

    let highlighted =
        hovered.filter(|index| sheet.rows.get(*index).is_some_and(|row| row.arc.is_some()));
    for (index, row) in sheet.rows.iter().enumerate() {
        let Some(arc) = &row.arc else { continue };
        let (strength, width) = match highlighted {
            Some(highlighted) if highlighted == index => (1.0, 3.0),
            Some(_) => (0.25, 1.5),
            None => (1.0, 1.8),
        };
        let points: Vec<_> = arc
            .points
            .iter()
            .map(|point| point.as_dvec2().to_array())
            .collect();
        plot.line(
            Line::new(row.routine.label(), points)
                .color(color_of(arc).gamma_multiply(strength))
                .width(width),
        );
    }
}

/// The cell of a column in a row.
fn cell(row: Rect, column: usize) -> Rect {
    let width =
        ((row.width() - NAME_WIDTH - 14.0) / SHEET_COLUMNS.len() as f32).min(MAX_COLUMN_WIDTH);
    let left = row.left() + NAME_WIDTH + column as f32 * width;
    Rect::from_x_y_ranges(left..=left + width, row.y_range())
}

fn table_header(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    for (index, (column, help)) in SHEET_COLUMNS.iter().zip(COLUMN_HELP).enumerate() {
        let cell = cell(rect, index);
        let text = if cell.width() < MIN_WIDTH_FOR_UNIT {
            column.label.to_owned()
        } else {
            format!("{}, {}", column.label, column.unit)
        };
        let color = if index >= FIRST_CLEARANCE { TEXT } else { WEAK };
        ui.painter().text(
            cell.right_center(),
            Align2::RIGHT_CENTER,
            text,
            theme::strong_font(11.0),
            color,
        );
        ui.interact(cell, ui.make_persistent_id(column.key), Sense::hover())
            .on_hover_text(help);
    }
}

fn table_row(ui: &mut Ui, row: &MoveRow, is_striped: bool) -> egui::Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    if response.hovered() || is_striped {
        ui.painter().rect_filled(
            rect,
            3,
            if response.hovered() {
                theme::HOVERED
            } else {
                theme::PANEL
            },
        );
    }
    if let Some(arc) = &row.arc {
        ui.painter().circle_filled(
            pos2(rect.left() + 10.0, rect.center().y),
            4.0,
            color_of(arc),
        );
    }
    let label = row.routine.label();
    let after = |x: f32| rect.with_min_x(rect.left() + x);
    buttons::fitted_text(ui, after(22.0), &label, theme::font(12.0), TEXT);
    let mut summary = format!("{label}:");
    if let Err(why) = row.figures {
        summary += &format!(" {why}");
        buttons::fitted_text(
            ui,
            after(NAME_WIDTH + 20.0),
            &why.to_string(),
            theme::font(12.0),
            AMBER,
        );
    } else {
        for (index, column) in SHEET_COLUMNS.iter().enumerate() {
            let text = column.text(row);
            let (font, color) = match (column.value)(row) {
                Some(_) if index >= FIRST_CLEARANCE => (theme::strong_font(12.0), BRIGHT),
                Some(value) if value > 0.0 => (theme::font(12.0), TEXT),
                _ => (theme::font(12.0), WEAK.gamma_multiply(0.6)),
            };
            summary += &format!(" {} {text}", column.key);
            ui.painter().text(
                cell(rect, index).right_center(),
                Align2::RIGHT_CENTER,
                text,
                font,
                color,
            );
        }
        let how = rect.with_min_x(cell(rect, SHEET_COLUMNS.len()).left() + 28.0);
        if how.width() >= MIN_HOW_WIDTH {
            buttons::fitted_text(ui, how, row.routine.how, theme::font(11.5), WEAK);
        }
    }
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &summary));
    response.on_hover_text(format!("{} Click to watch it.", row.routine.how))
}
