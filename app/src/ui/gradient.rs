//! A colour gradient with stops to add, drag and delete, over a histogram of heights.

use super::theme::{self, ACCENT, BACKDROP, BRIGHT};
use apsis_planet::{Stop, shade_at};
use egui::{Mesh, Rect, Role, Sense, Shape, StrokeKind, Ui, WidgetInfo, pos2, vec2};

const BAR: f32 = 16.0;
const HANDLE: egui::Vec2 = vec2(16.0, 18.0);

pub enum GradientEdit {
    Select(usize),
    Add(f32),
    Move(usize, f32),
    Delete(usize),
}

/// `shares` are how much ground lies at each height, from the lowest up.
pub fn gradient(
    ui: &mut Ui,
    stops: &[Stop],
    shares: &[f32],
    selected: usize,
) -> Option<GradientEdit> {
    let (whole, _) =
        ui.allocate_exact_size(ui.available_size().max(vec2(40.0, 50.0)), Sense::hover());
    let area = whole
        .shrink2(vec2(HANDLE.x / 2.0, 0.0))
        .with_max_y(whole.bottom() - HANDLE.y - 6.0);
    let bar = area.with_min_y(area.bottom() - BAR);
    let x_of = |at: f32| egui::lerp(bar.x_range(), at);
    let at_pointer = |pointer: egui::Pos2| {
        (egui::remap_clamp(pointer.x, bar.x_range(), 0.0..=1.0) * 1000.0).round() / 1000.0
    };

    let most = shares.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    for (index, share) in shares.iter().enumerate() {
        let [from, to] = [index, index + 1].map(|edge| edge as f32 / shares.len() as f32);
        let top = egui::lerp(bar.top() - 3.0..=area.top(), (share / most).sqrt());
        let column =
            Rect::from_x_y_ranges(x_of(from) + 0.5..=x_of(to) - 0.5, top..=bar.top() - 3.0);
        ui.painter().rect_filled(
            column,
            1,
            theme::swatch(shade_at(stops, from.midpoint(to)).color).gamma_multiply(0.55),
        );
    }
    let mut mesh = Mesh::default();
    for step in 0..=256 {
        let at = step as f32 / 256.0;
        for y in [bar.top(), bar.bottom()] {
            mesh.colored_vertex(pos2(x_of(at), y), theme::swatch(shade_at(stops, at).color));
        }
        if step > 0 {
            mesh.add_triangle(2 * step - 2, 2 * step - 1, 2 * step);
            mesh.add_triangle(2 * step - 1, 2 * step, 2 * step + 1);
        }
    }
    ui.painter().add(mesh);

    let response = ui
        .interact(area, ui.make_persistent_id("gradient"), Sense::click())
        .on_hover_cursor(egui::CursorIcon::Copy);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Add a colour stop"));
    let mut edit = response
        .interact_pointer_pos()
        .filter(|_| response.clicked())
        .map(|pointer| GradientEdit::Add(at_pointer(pointer)));
    for (index, stop) in stops.iter().enumerate() {
        let tip = pos2(x_of(stop.at), bar.bottom());
        let handle = Rect::from_center_size(tip + vec2(0.0, 5.0 + HANDLE.y / 2.0), HANDLE);
        let response = ui.interact(
            handle,
            ui.make_persistent_id(("stop", index)),
            Sense::click_and_drag(),
        );
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("Colour stop {}", index + 1))
        });
        let rim = if index == selected {
            ACCENT
        } else if response.hovered() {
            BRIGHT
        } else {
            theme::WEAK
        };
        ui.painter().add(Shape::convex_polygon(
            vec![tip, tip + vec2(5.0, 6.0), tip + vec2(-5.0, 6.0)],
            rim,
            egui::Stroke::NONE,
        ));
        ui.painter()
            .rect(handle, 4, BACKDROP, (1.5, rim), StrokeKind::Inside);
        ui.painter()
            .rect_filled(handle.shrink(3.0), 2, theme::swatch(stop.color));
        let response = response.on_hover_text("Drag to move. Right-click to delete.");
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.dragged_by(egui::PointerButton::Primary))
        {
            edit = Some(GradientEdit::Move(index, at_pointer(pointer)));
        } else if response.secondary_clicked() {
            edit = Some(GradientEdit::Delete(index));
        } else if response.clicked() {
            edit = Some(GradientEdit::Select(index));
        }
    }
    edit
}
