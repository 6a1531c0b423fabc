//! The pages of options and of controls.

use super::list::List;
use super::{Deed, Page};
use crate::editor::Studio;
use crate::play::{Binding, Bindings, Control, Pad};
use crate::store::{Detail, Options, Settings};
use crate::widgets::theme::WEAK;
use egui::{Align2, Event, Key};

const SHARE: [f32; 2] = [0.0, 1.0];

pub(super) fn show(list: &mut List<'_>, settings: &mut Settings) -> Option<Deed> {
    list.down = -230.0;
    list.height = 39.0;
    list.title("Options");
    let volumes = &mut settings.volumes;
    let options = &mut settings.options;
    let percent = |share: f32| format!("{:.0}%", share * 100.0);
    for (label, volume) in [
        ("Master volume", &mut volumes.master),
        ("Music", &mut volumes.music),
        ("Effects", &mut volumes.effects),
    ] {
        list.slider(label, volume, SHARE, 0.05, percent);
    }
    settings.detail = Detail::ALL[list.choice(
        "Quality",
        &Detail::ALL.map(|detail| format!("{detail:?}")),
        settings.detail as usize,
    )];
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
    list.switch("Invert left and right", &mut options.invert_x);
    list.switch("Invert up and down", &mut options.invert_y);
    for (label, strength) in [
        ("Shake", &mut options.shake),
        ("Flashes", &mut options.flashes),
        ("Frost and drink", &mut options.screen_effects),
    ] {
        list.slider(label, strength, SHARE, 0.1, percent);
    }
    super::buttons(
        list,
        &[
            ("Controls", Deed::Open(Page::Controls)),
            ("Back", Deed::Back),
        ],
    )
}

pub(super) fn controls(
    list: &mut List<'_>,
    bindings: &mut Bindings,
    rebinding: &mut Option<Control>,
) -> Option<Deed> {
    list.down = -240.0;
    list.height = 32.0;
    list.title("Controls");
    for control in Control::all() {
        let pad = Pad::label(control)
            .or((control < Control::Jump).then_some("Left stick"))
            .unwrap_or("");
        list.pen.text(
            list.pen
                .at(Align2::LEFT_CENTER, 610.0, list.down + list.height / 2.0),
            Align2::LEFT_CENTER,
            pad,
            15.0,
            WEAK,
        );
        if list.field(
            control.label(),
            if *rebinding == Some(control) {
                "Press a key or button…"
            } else {
                bindings.of(control).label()
            },
        ) {
            *rebinding = Some(control);
        }
    }
    if list.button("Reset them all") {
        *bindings = Bindings::default();
    }
    list.button("Done").then_some(Deed::Back)
}

impl Studio {
    /// Returns whether a control is waiting for its key, in which case nothing else hears it.
    pub(crate) fn hear_rebinding(&mut self) -> bool {
        let Some(rebinding) = self
            .fullscreen
            .as_mut()
            .map(|fullscreen| &mut fullscreen.menus.rebinding)
        else {
            return false;
        };
        let Some(control) = *rebinding else {
            return false;
        };
        // A mouse button is taken as it comes up, or that would click the entry again.
        let given = |event: &Event| match (Binding::of(event)?, event) {
            ((Binding::Key(Key::Escape), true), _) => Some(None),
            (
                (binding, true),
                Event::Key {
                    physical_key: Some(_),
                    ..
                },
            )
            | ((binding @ Binding::Mouse(_), false), _) => {
                (!binding.is_reserved()).then_some(Some(binding))
            }
            _ => None,
        };
        if let Some(binding) = self.ctx.input(|input| input.events.iter().find_map(given)) {
            if let Some(binding) = binding {
                self.settings.bindings.bind(control, binding);
            }
            *rebinding = None;
            self.ctx
                .input_mut(|input| (input.events, input.pointer) = Default::default());
        }
        true
    }
}
