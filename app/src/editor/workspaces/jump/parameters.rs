//! The feel's parameters: the jump on top, and under it each move as a group with a switch.

use crate::editor::inspector::Inspector;
use crate::ui::buttons::{self, section, section_with_buttons};
use apsis_params::{Value, find, get};
use apsis_sim::{Feel, MoveKind, PLAIN_JUMP};
use egui::{Align, Ui};
use lucide_icons::Icon;

const PULSE_KEYS: &[&str] = &["pulse", "pulse_count", "decay"];
const FORGIVENESS_KEYS: &[&str] = &["corner_nudge", "platform_memory"];
/// A dash that is switched on is this many times as fast as the run.
const DASH_SPEED_FACTOR: f32 = 3.5;
const DASH: &str = "dash";

/// A table of the feel that can be switched on.
struct Group {
    table: &'static str,
    name: &'static str,
    /// The routine that shows it.
    routine: &'static str,
}

/// One that is shown by the routine of its own name.
const fn group(table: &'static str, name: &'static str) -> Group {
    shown_by(table, name, table)
}

const fn shown_by(table: &'static str, name: &'static str, routine: &'static str) -> Group {
    Group {
        table,
        name,
        routine,
    }
}

const FAMILIES: [(&str, &[Group]); 5] = [
    (
        "Running",
        &[
            shown_by("turning", "Turning", "run"),
            group("skid", "Skid"),
            shown_by("slopes", "Slopes", ""),
            shown_by("momentum", "Kept momentum", ""),
        ],
    ),
    (
        "Air",
        &[
            group(DASH, "Dash"),
            group("air_strafe", "Air strafing"),
            group("glide", "Glide"),
            group("ground_pound", "Ground pound"),
            group("stomp", "Stomp"),
        ],
    ),
    (
        "Crouching",
        &[group("crouch", "Crouch"), group("slide", "Slide")],
    ),
    (
        "Jumps",
        &[
            shown_by("running_jump", "Running jump", PLAIN_JUMP),
            group("second_jump", "Second jump"),
            group("third_jump", "Third jump"),
            group("long_jump", "Long jump"),
            group("backflip", "Backflip"),
            group("skid_jump", "Skid jump"),
            group("dash_jump", "Dash jump"),
        ],
    ),
    (
        "Walls",
        &[
            group("wall_slide", "Wall slide"),
            group("wall_jump", "Wall jump"),
            group("ledge_grab", "Ledge grab"),
            group("climb", "Climb"),
            group("wall_swim", "Wall swim"),
        ],
    ),
];

/// The name of the group that has a key of the feel, if one has.
pub fn group_name(key: &str) -> Option<&'static str> {
    let (table, _) = key.split_once('.')?;
    let mut groups = FAMILIES.iter().flat_map(|(_, groups)| groups.iter());
    Some(groups.find(|group| group.table == table)?.name)
}

fn move_of(table: &str) -> Option<MoveKind> {
    MoveKind::ALL
        .iter()
        .copied()
        .find(|kind| kind.key() == table)
}

fn is_on(feel: &Feel, table: &str) -> bool {
    match move_of(table) {
        Some(kind) => feel.has(kind),
        None => {
            get(feel, &format!("{table}.enabled")).and_then(|field| field.value())
                == Some(Value::Switch(true))
        }
    }
}

#[derive(Default)]
pub struct Parameters {
    /// The table to open and scroll to in the next frame.
    revealed: Option<String>,
    /// What the dash had before it was switched off, since a speed of 0 is its switch.
    dash_speed: Option<f32>,
    /// The camera's rows are in sight.
    pub is_camera_open: bool,
}

impl Parameters {
    /// Brings the table of this key of the feel into sight.
    pub fn reveal(&mut self, key: &str) {
        self.revealed = Some(
            key.split_once('.')
                .map_or(key, |(table, _)| table)
                .to_owned(),
        );
    }

    /// `watched` is the routine that is being shown. Returns one that has been asked for.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        inspector: &mut Inspector<'_>,
        watched: Option<&str>,
    ) -> Option<&'static str> {
        self.scroll_if_revealed(ui, "gravity");
        inspector.row(ui, "feel.gravity");
        inspector.rows(ui, "feel.jump", PULSE_KEYS);
        ui.add_space(4.0);
        section(ui, "Fall", true, |ui| {
            inspector.table(ui, "feel.jump", PULSE_KEYS);
        });
        self.scroll_if_revealed(ui, "assist");
        section(ui, "Assists", true, |ui| {
            inspector.table(ui, "feel.assist", FORGIVENESS_KEYS);
        });
        self.scroll_if_revealed(ui, "run");
        section(ui, "Run", true, |ui| inspector.table(ui, "feel.run", &[]));
        self.is_camera_open = false;
        section(ui, "Camera", false, |ui| {
            self.is_camera_open = true;
            inspector.table(ui, "feel.camera", &[]);
        });
        section(ui, "Forgiveness", false, |ui| {
            inspector.rows(ui, "feel.assist", FORGIVENESS_KEYS);
        });
        section(ui, "Body", false, |ui| {
            inspector.table(ui, "feel.body", &[]);
        });
        section(ui, "Juice", false, |ui| {
            inspector.table(ui, "feel.juice", &[]);
        });

        let mut asked_for = None;
        for (family, groups) in FAMILIES {
            ui.add_space(8.0);
            buttons::heading(ui, family, |_| {});
            for group in groups {
                if self.group(ui, inspector, group, watched) {
                    asked_for = Some(group.routine);
                }
            }
        }
        asked_for
    }

    /// Returns whether it was that table's turn.
    fn scroll_if_revealed(&mut self, ui: &Ui, table: &str) -> bool {
        let is_revealed = self
            .revealed
            .take_if(|revealed| revealed == table)
            .is_some();
        if is_revealed {
            ui.scroll_to_cursor(Some(Align::TOP));
        }
        is_revealed
    }

    /// Returns whether its Watch button was clicked.
    fn group(
        &mut self,
        ui: &mut Ui,
        inspector: &mut Inspector<'_>,
        group: &Group,
        watched: Option<&str>,
    ) -> bool {
        let is_revealed = self.scroll_if_revealed(ui, group.table);
        let feel = &inspector.document.scenario().feel;
        let was_on = is_on(feel, group.table);
        let help = match get(feel, &format!("{}.enabled", group.table)) {
            Some(field) => field.spec.help,
            None => "A burst of speed in a straight line, on the ground or in the air.",
        };
        let mut is_switched = false;
        let mut is_asked_for = false;
        let mut section = section_with_buttons(ui, group.name, false, |ui| {
            ui.add_space(8.0);
            let switch = buttons::switch(ui, &format!("{} switch", group.name), was_on);
            is_switched = switch.on_hover_text(help).clicked();
            if was_on && !group.routine.is_empty() {
                let name = format!("Watch: {}", group.name);
                is_asked_for =
                    buttons::icon_toggle(ui, Icon::Play, &name, watched == Some(group.routine))
                        .clicked();
            }
        });
        if is_switched {
            let step = format!("{} {}", group.name, if was_on { "off" } else { "on" });
            inspector.document.edit(&step, |scenario| {
                self.switch(&mut scenario.feel, group.table, !was_on);
            });
            section.set_open(!was_on);
        } else if is_revealed || is_asked_for {
            section.set_open(true);
        }
        section.body(ui, |ui| {
            if !was_on {
                buttons::section_note(ui, help);
                return;
            }
            inspector.table(ui, &format!("feel.{}", group.table), &["enabled"]);
            if ["ledge_grab", "climb", "wall_swim"].contains(&group.table) {
                inspector.table(ui, "feel.pull_up", &[]);
            }
        });
        is_asked_for
    }

    /// Switching a move on also switches on what it needs.
    fn switch(&mut self, feel: &mut Feel, table: &str, on: bool) {
        if on
            && let Some(needed) = move_of(table).and_then(|kind| feel.requirement_of(kind))
            && !feel.has(needed)
        {
            self.switch(feel, needed.key(), true);
        }
        if table != DASH {
            if let Some(mut field) = find(feel, &format!("{table}.enabled")) {
                field.slot.set(Value::Switch(on));
            }
        } else if on {
            let usual = (DASH_SPEED_FACTOR * feel.run.speed)
                .round()
                .clamp(1.0, 1000.0);
            feel.dash.speed = self.dash_speed.unwrap_or(usual);
            if !feel.dash.is_enabled() {
                feel.dash.time = apsis_sim::Dash::default().time;
            }
        } else {
            self.dash_speed = Some(std::mem::take(&mut feel.dash.speed));
        }
    }
}
