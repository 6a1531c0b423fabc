//! While rewound: what happened from here, beside what the scenario as it now is would have done.

use crate::editor::command::PlaybackCommand;
use crate::editor::context::EditorContext;
use crate::ui::buttons;
use crate::ui::theme::{self, ACCENT, BRIGHT, GREEN};
use apsis_lab::Take;
use apsis_present::{Picture, Pose, Shot};
use apsis_sim::{Level, Rules, State};
use egui::Ui;
use glam::Vec3;
use lucide_icons::Icon;
use std::sync::Arc;

pub struct WhatIf {
    /// The tick shown, and the length of the tape.
    ticks: (u32, u32),
    rules: Arc<Rules>,
    taped: Take,
    /// `None` while it is the same as what happened.
    changed: Option<Take>,
    /// The world that the changed take starts in.
    pub edited: Option<State>,
}

/// The part of a take up to its landing, or for a miss, to a little below its take-off.
fn flight(take: &Take, _level: &Level) -> Vec<Vec3> {
    let mut path = take.path();
    let start = take.actors[take.take_off.unwrap_or(0)].pawn.body;
    let fallen = || {
        path.iter()
            .skip(take.take_off?)
            .position(|point| start.gravity.height_above(*point, start.feet) < -5.0)
    };
    let end = take
        .landing
        .map(|(index, _)| index)
        .or_else(|| Some(take.take_off? + fallen()?));
    path.truncate(end.map_or(120, |end| end + 1));
    path
}

impl WhatIf {
    pub fn follow(earlier: Option<Self>, cx: &EditorContext<'_>) -> Option<Self> {
        let timeline = cx.session.timeline();
        let rules = cx.session.rules();
        let ticks = (timeline.tick(), timeline.end());
        if !timeline.is_rewound() || !cx.session.playback.is_paused() {
            return None;
        }
        let taped = match earlier.filter(|earlier| earlier.ticks == ticks) {
            Some(earlier) if Arc::ptr_eq(&earlier.rules, rules) => return Some(earlier),
            Some(earlier) => earlier.taped,
            None => Take::taped(timeline),
        };
        let edited = (*rules != timeline.now().rules).then(|| timeline.now().edited(rules));
        let changed = edited
            .as_ref()
            .map(|edited| Take::starting_in(timeline, edited));
        Some(Self {
            ticks,
            rules: rules.clone(),
            taped,
            changed,
            edited,
        })
    }

    /// Square on to both flights, once there are two.
    pub fn shot(&self) -> Option<Shot> {
        let level = &*self.edited.as_ref()?.level;
        let start = self.taped.actors[0].pawn.body;
        let was = flight(&self.taped, level);
        let now = flight(self.changed.as_ref()?, level);
        let end = *was.last()?;
        let up = level.up(start.feet.midpoint(end));
        let way = (end - start.feet).reject_from_normalized(up);
        let heading = if way.length() > 0.5 {
            way.normalize()
        } else {
            start
                .heading
                .reject_from_normalized(up)
                .normalize_or(start.heading)
        };
        let feet = was.into_iter().chain(now).chain([end + heading * 3.0]);
        Some(Shot::Side {
            up,
            heading,
            points: feet
                .flat_map(|point| [point, point + up * self.rules.feel.body.full_height()])
                .collect(),
        })
    }

    pub fn overlay(&self, picture: &mut Picture<'_>) {
        let level = picture.moment.level();
        for (take, color, name) in [
            (Some(&self.taped), BRIGHT, "was"),
            (self.changed.as_ref(), ACCENT, "now"),
        ] {
            let Some(take) = take else { continue };
            let ink = theme::ink(color);
            let flight = flight(take, level);
            picture.trail(&take.path()[flight.len() - 1..], ink.faded(0.35), 1.5);
            picture.trail(&flight, ink, 3.0);
            let last = &take.actors[flight.len() - 1];
            if take.landing.is_some() {
                picture.circle(last.pawn.body.feet, last.pawn.body.up, 0.55, ink, 3.0);
            }
            if self.changed.is_some() {
                picture.ghost(&Pose::of(last), ink.faded(0.55));
                picture.label(
                    last.pawn.body.feet
                        + last.pawn.body.up * (self.rules.feel.body.full_height() + 0.1),
                    name.to_owned(),
                    ink,
                );
            }
        }
    }

    pub fn banner(&self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        buttons::banner(ui, |ui| {
            let Some(take) = &self.changed else {
                return drop(ui.label(theme::title(
                    "Drag a parameter to see what it would have done",
                    12.0,
                )));
            };
            let spot = |take: &Take| {
                take.landing
                    .map(|(index, _)| take.actors[index].pawn.body.feet)
            };
            let start = take.actors[0].pawn.body.feet;
            let further = spot(take)
                .zip(spot(&self.taped))
                .map(|(now, was)| now.distance(start) - was.distance(start));
            let further = further.map(|metres| {
                format!(
                    ", {:.2} m {}",
                    metres.abs(),
                    if metres < 0.0 { "shorter" } else { "further" }
                )
            });
            let (icon, color, text) = match take.landing {
                Some((_, solid)) => (
                    Icon::CircleCheck,
                    GREEN,
                    format!(
                        "Lands on {}{}",
                        self.rules.layout.name_of(solid),
                        further.unwrap_or_default()
                    ),
                ),
                None if take.take_off.is_some() => (
                    Icon::CircleAlert,
                    theme::RED,
                    if take.dies { "Falls" } else { "Does not land" }.to_owned(),
                ),
                None => (Icon::Footprints, BRIGHT, "Stays on the ground".to_owned()),
            };
            ui.label(theme::icon(icon).color(color));
            ui.label(theme::title(text, 12.0));
            let help =
                "Puts this take on the tape in place of what happened, and goes to its landing";
            if buttons::primary(ui, "Keep this take")
                .on_hover_text(help)
                .clicked()
            {
                cx.send(PlaybackCommand::KeepTake);
            }
        });
    }
}
