//! A message under a field, which says why what was typed there was not taken as it stood.

use super::theme::{self, BRIGHT};
use egui::{Align2, Area, Color32, Frame, Id, Order, Response, vec2};
use lucide_icons::Icon;

const SECONDS: f64 = 8.0;
const TEXT_WIDTH: f32 = 220.0;

/// There is one at a time.
#[derive(Clone)]
struct Notice {
    field: Id,
    text: String,
    color: Color32,
    /// By egui's clock.
    expires_at: f64,
}

fn notice_id() -> Id {
    Id::unique("field notice")
}

pub fn raise(field: &Response, text: String, color: Color32) {
    let notice = Notice {
        field: field.id,
        text,
        color,
        expires_at: field.ctx.input(|input| input.time) + SECONDS,
    };
    field
        .ctx
        .data_mut(|data| data.insert_temp(notice_id(), notice));
}

/// Shows the notice if it is this field's, and returns whether it is. Any drag dismisses it, and so
/// does typing in the field again.
pub fn show(field: &Response) -> bool {
    let ctx = &field.ctx;
    let notice = ctx.data(|data| data.get_temp::<Notice>(notice_id()));
    let Some(notice) = notice.filter(|notice| notice.field == field.id) else {
        return false;
    };
    let seconds_left = notice.expires_at - ctx.input(|input| input.time);
    if seconds_left <= 0.0 || field.has_focus() || ctx.dragged_id().is_some() {
        ctx.data_mut(|data| data.remove::<Notice>(notice_id()));
        return false;
    }
    ctx.request_repaint_after_secs(seconds_left as f32);
    ctx.layer_painter(field.layer_id)
        .with_clip_rect(field.interact_rect)
        .rect_stroke(
            field.rect,
            theme::CORNER,
            (1.0, notice.color),
            egui::StrokeKind::Inside,
        );
    let frame = Frame::popup(&ctx.global_style())
        .stroke((1.0, notice.color))
        .inner_margin(vec2(10.0, 6.0));
    // The rows under it can still be clicked.
    Area::new(notice_id())
        .order(Order::Tooltip)
        .interactable(false)
        .pivot(Align2::RIGHT_TOP)
        .fixed_pos(field.rect.right_bottom() + vec2(0.0, 4.0))
        .show(ctx, |ui| {
            frame.show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(theme::icon(Icon::TriangleAlert).color(notice.color));
                    ui.label(ui.painter().layout(
                        notice.text,
                        theme::font(12.5),
                        BRIGHT,
                        TEXT_WIDTH,
                    ));
                });
            });
        });
    true
}
