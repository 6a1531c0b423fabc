//! What the editor plays, and the menu of volumes.

use super::Studio;
use crate::widgets::{buttons, rows};
use apsis_audio::Cue;
use apsis_params::Spec;
use apsis_present::{cue, listener, music};
use apsis_sim::Event;
use egui::Ui;
use lucide_icons::Icon;

impl Studio {
    /// Only live ticks have events, so pausing and scrubbing are silent.
    pub(super) fn sound_events(&self, events: &[Event]) {
        let cues = events
            .iter()
            .filter_map(|event| cue(event, self.game.timeline().now()));
        self.speaker
            .play(cues.collect(), listener(&self.rig.camera()));
    }

    pub(crate) fn sound(&self, sound: &'static str) {
        self.speaker.play(
            vec![Cue {
                sound,
                volume: 1.0,
                position: None,
            }],
            Default::default(),
        );
    }

    pub(super) fn follow_sound(&mut self) {
        let wanted = self.is_fullscreen() || self.settings.music_while_editing;
        self.speaker.set(
            self.settings.volumes,
            wanted.then(|| {
                if self.is_in_main_menu() {
                    "menu"
                } else {
                    music(self.game.timeline().now())
                }
            }),
        );
        if !std::mem::replace(&mut self.silent, self.speaker.is_silent()) && self.silent {
            self.notices
                .tell("No sound device was found. Sound starts when one is plugged in.".to_owned());
        }
    }
}

pub(super) fn menu(ui: &mut Ui, studio: &mut Studio) {
    let muted = studio.silent || studio.settings.volumes.master == 0.0;
    let button = buttons::icon_button(
        ui,
        if muted { Icon::VolumeX } else { Icon::Volume2 },
        "Sound",
    );
    egui::Popup::menu(&button)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            ui.set_width(300.0);
            let volumes = &mut studio.settings.volumes;
            rows::setting(
                ui,
                &Spec::new("master", "Master", "The volume of everything."),
                &mut volumes.master,
            );
            rows::setting(
                ui,
                &Spec::new("music", "Music", "The volume of the music."),
                &mut volumes.music,
            );
            if rows::setting(
                ui,
                &Spec::new("effects", "Effects", "The volume of all but the music."),
                &mut volumes.effects,
            ) {
                studio.sound("menu");
            }
            buttons::option(
                ui,
                "Music while editing",
                "Otherwise it plays only in fullscreen.",
                &mut studio.settings.music_while_editing,
            );
        });
}
