//! The pages of options and of controls.

use super::list::MenuList;
use super::page::{MenuRequest, Page};
use crate::game::style::palette::LILAC;
use crate::input::{Binding, Bindings, Control, Gamepad};
use crate::storage::{Options, QualitySetting, Settings};
use egui::{Align2, Event, Key};
use strum::VariantArray;

pub fn options_page(list: &mut MenuList<'_>, settings: &mut Settings) {
    list.cursor = -230.0;
    list.row_height = 36.5;
    list.title("Options");
    let volumes = &mut settings.volumes;
    percent_slider(list, "Master volume", &mut volumes.master, 0.05);
    percent_slider(list, "Music", &mut volumes.music, 0.05);
    percent_slider(list, "Effects", &mut volumes.effects, 0.05);

    let quality = list.select(
        "Quality",
        QualitySetting::VARIANTS,
        settings.quality as usize,
    );
    settings.quality = QualitySetting::VARIANTS[quality];

    let options = &mut settings.options;
    list.switch("Vertical sync", &mut options.vertical_sync);
    list.slider(
        "Field of view",
        &mut options.field_of_view,
        Options::FIELD_OF_VIEW,
        2.0,
        |degrees| format!("{degrees:.0}°"),
    );
    list.slider(
        "Sensitivity",
        &mut options.sensitivity,
        Options::SENSITIVITY,
        0.1,
        |factor| format!("{factor:.1}×"),
    );
    list.slider(
        "Stick dead zone",
        &mut options.dead_zone,
        Options::DEAD_ZONE,
        0.01,
        percent,
    );
    list.switch("Invert left and right", &mut options.invert_x);
    list.switch("Invert up and down", &mut options.invert_y);
    percent_slider(list, "Shake", &mut options.shake, 0.1);
    percent_slider(list, "Flashes", &mut options.flashes, 0.1);
    percent_slider(list, "Frost and drink", &mut options.screen_effects, 0.1);
    list.link("Controls", Page::Controls);
    list.link("Back", MenuRequest::Back);
}

fn percent_slider(list: &mut MenuList<'_>, label: &str, share: &mut f32, step: f32) {
    list.slider(label, share, 0.0..=1.0, step, percent);
}

fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

pub fn controls_page(
    list: &mut MenuList<'_>,
    bindings: &mut Bindings,
    rebinding: &mut Option<Control>,
) {
    list.cursor = -235.0;
    list.row_height = 32.0;
    list.title("Controls");
    for control in Control::all() {
        let on_gamepad = if control.is_direction() {
            "Left stick"
        } else {
            Gamepad::label(control).unwrap_or("")
        };
        let at = list.hud.at(
            Align2::LEFT_CENTER,
            650.0,
            list.cursor + list.row_height / 2.0,
        );
        list.hud
            .text(at, Align2::LEFT_CENTER, on_gamepad, 16.0, LILAC);
        let value = if *rebinding == Some(control) {
            "Press any key…"
        } else {
            bindings.get(control).label()
        };
        if list.value_button(control.label(), value) {
            *rebinding = Some(control);
        }
    }
    if list.button("Reset them all") {
        *bindings = Bindings::default();
    }
    list.link("Done", MenuRequest::Back);
}

/// Binds a control to this frame's first press, which it consumes. Returns whether that, or
/// Escape, has ended the wait.
pub fn capture_binding(ctx: &egui::Context, control: Control, bindings: &mut Bindings) -> bool {
    let Some(binding) = ctx.input(|input| input.events.iter().find_map(answer)) else {
        return false;
    };
    if binding != Binding::Key(Key::Escape) {
        bindings.bind(control, binding);
    }
    ctx.input_mut(|input| {
        input.events.clear();
        input.pointer = Default::default();
    });
    true
}

/// Escape, or the binding that an event offers.
fn answer(event: &Event) -> Option<Binding> {
    let (binding, pressed) = Binding::from_event(event)?;
    let is_answer = match binding {
        Binding::Key(Key::Escape) => pressed,
        _ if binding.is_reserved() => false,
        // The keys that a gamepad stands in for have no physical key.
        Binding::Key(_) => {
            pressed
                && matches!(
                    event,
                    Event::Key {
                        physical_key: Some(_),
                        ..
                    }
                )
        }
        // A mouse button is taken as it comes up, or its release would click the entry again.
        Binding::Mouse(_) => !pressed,
    };
    is_answer.then_some(binding)
}
