//! A colour gradient with stops to add, drag and delete, under a histogram.

use super::fine_drag::{self, Handle};
use super::theme::{self, ACCENT, BACKDROP, BRIGHT, WEAK};
use apsis_planet::{GradientStop, sample_gradient};
use egui::{
    CursorIcon, Mesh, PointerButton, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind,
    Ui, WidgetInfo, pos2, vec2,
};

const BAR_HEIGHT: f32 = 16.0;
const BAR_SEGMENTS: u32 = 256;
const HANDLE_SIZE: egui::Vec2 = vec2(16.0, 18.0);

/// A stop is given by its index, and a position along the gradient is from 0 to 1.
pub enum GradientEdit {
    Select(usize),
    Add(f32),
    Move(usize, f32),
    Delete(usize),
}

/// `histogram` has bins of equal width, which together span the gradient.
pub fn gradient_editor(
    ui: &mut Ui,
    stops: &[GradientStop],
    histogram: &[f32],
    selected: usize,
) -> Option<GradientEdit> {
    let (whole, _) =
        ui.allocate_exact_size(ui.available_size().max(vec2(40.0, 50.0)), Sense::hover());
    let area = whole
        .shrink2(vec2(HANDLE_SIZE.x / 2.0, 0.0))
        .with_max_y(whole.bottom() - HANDLE_SIZE.y - 6.0);
    let bar = area.with_min_y(area.bottom() - BAR_HEIGHT);
    paint_histogram(ui, area.with_max_y(bar.top() - 3.0), stops, histogram);
    paint_bar(ui, bar, stops);

    let along = |pointer: Pos2| {
        (egui::remap_clamp(pointer.x, bar.x_range(), 0.0..=1.0) * 1000.0).round() / 1000.0
    };
    let mut edit = None;
    let background = ui
        .interact(area, ui.make_persistent_id("gradient"), Sense::click())
        .on_hover_cursor(CursorIcon::Copy);
    background.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Add a colour stop"));
    if background.clicked()
        && let Some(pointer) = background.interact_pointer_pos()
    {
        edit = Some(GradientEdit::Add(along(pointer)));
    }
    for (index, stop) in stops.iter().enumerate() {
        let handle = stop_handle(ui, bar, index, stop, index == selected);
        let moved_to = fine_drag::follow(
            &handle,
            &Handle {
                center: pos2(egui::lerp(bar.x_range(), stop.at), bar.bottom()),
                grip: Rect::EVERYTHING,
                bounds: bar.with_min_y(bar.bottom()),
            },
        );
        if handle.dragged_by(PointerButton::Primary)
            && let Some(to) = moved_to
        {
            edit = Some(GradientEdit::Move(index, along(to)));
        } else if handle.secondary_clicked() {
            edit = Some(GradientEdit::Delete(index));
        } else if handle.clicked() {
            edit = Some(GradientEdit::Select(index));
        }
    }
    edit
}

/// Heights are square roots, so that small bins still show.
fn paint_histogram(ui: &Ui, rect: Rect, stops: &[GradientStop], bins: &[f32]) {
    let largest = bins.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    for (index, count) in bins.iter().enumerate() {
        let start = index as f32 / bins.len() as f32;
        let end = (index + 1) as f32 / bins.len() as f32;
        let left = egui::lerp(rect.x_range(), start) + 0.5;
        let right = egui::lerp(rect.x_range(), end) - 0.5;
        let top = egui::lerp(rect.bottom()..=rect.top(), (count / largest).sqrt());
        let color = theme::swatch(sample_gradient(stops, start.midpoint(end)).color);
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(left..=right, top..=rect.bottom()),
            1,
            color.gamma_multiply(0.55),
        );
    }
}

fn paint_bar(ui: &Ui, bar: Rect, stops: &[GradientStop]) {
    let mut mesh = Mesh::default();
    for step in 0..=BAR_SEGMENTS {
        let along = step as f32 / BAR_SEGMENTS as f32;
        let x = egui::lerp(bar.x_range(), along);
        let color = theme::swatch(sample_gradient(stops, along).color);
        mesh.colored_vertex(pos2(x, bar.top()), color);
        mesh.colored_vertex(pos2(x, bar.bottom()), color);
        if step > 0 {
            mesh.add_triangle(2 * step - 2, 2 * step - 1, 2 * step);
            mesh.add_triangle(2 * step - 1, 2 * step, 2 * step + 1);
        }
    }
    ui.painter().add(mesh);
}

fn stop_handle(
    ui: &Ui,
    bar: Rect,
    index: usize,
    stop: &GradientStop,
    is_selected: bool,
) -> Response {
    let tip = pos2(egui::lerp(bar.x_range(), stop.at), bar.bottom());
    let rect = Rect::from_center_size(tip + vec2(0.0, 5.0 + HANDLE_SIZE.y / 2.0), HANDLE_SIZE);
    let response = ui.interact(
        rect,
        ui.make_persistent_id(("stop", index)),
        Sense::click_and_drag(),
    );
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("Colour stop {}", index + 1))
    });
    let outline = if is_selected {
        ACCENT
    } else if response.hovered() {
        BRIGHT
    } else {
        WEAK
    };
    let pointer = vec![tip, tip + vec2(5.0, 6.0), tip + vec2(-5.0, 6.0)];
    let painter = ui.painter();
    painter.add(Shape::convex_polygon(pointer, outline, Stroke::NONE));
    painter.rect(rect, 4, BACKDROP, (1.5, outline), StrokeKind::Inside);
    painter.rect_filled(rect.shrink(3.0), 2, theme::swatch(stop.color));
    response.on_hover_text("Drag to move, with Shift for fine steps. Right-click to delete.")
}
