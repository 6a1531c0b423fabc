//! While rewound, shows what happened from here beside what the edited scenario would have done.

use crate::editor::command::PlaybackCommand;
use crate::editor::context::EditorContext;
use crate::session::Session;
use crate::ui::buttons;
use crate::ui::theme::{self, ACCENT, BRIGHT, GREEN, RED};
use apsis_lab::Trajectory;
use apsis_present::{CameraMode, Pose, SceneBuilder};
use apsis_sim::{Rules, State};
use egui::{Color32, Ui};
use glam::Vec3;
use lucide_icons::Icon;
use std::sync::Arc;

/// A flight that misses is drawn to this many metres below its take-off.
const MISS_DEPTH: f32 = 5.0;
/// A take that neither lands nor falls is drawn for this many ticks.
const DEFAULT_FLIGHT_TICKS: usize = 120;

pub struct WhatIf {
    /// The tick that is shown and the length of the tape, when the takes were made.
    tick: u32,
    tape_end: u32,
    rules: Arc<Rules>,
    recorded: Trajectory,
    /// `None` while the rules are those on the tape, but for the camera.
    alternative: Option<Alternative>,
}

struct Alternative {
    start: State,
    take: Trajectory,
}

/// The part of a take up to its landing or, for a miss, to a little below its take-off.
fn flight(take: &Trajectory) -> Vec<Vec3> {
    let mut path = take.path();
    let mut last = take.landing.map(|landing| landing.index);
    if last.is_none()
        && let Some(take_off) = take.takeoff
    {
        let start = take.actors[take_off].pawn.body;
        let has_fallen =
            |index: &usize| start.gravity.height_above(path[*index], start.feet) < -MISS_DEPTH;
        last = (take_off..path.len()).find(has_fallen);
    }
    path.truncate(last.map_or(DEFAULT_FLIGHT_TICKS, |last| last + 1));
    path
}

fn landing_point(take: &Trajectory) -> Option<Vec3> {
    let index = take.landing?.index;
    Some(take.actors[index].pawn.body.feet)
}

impl WhatIf {
    /// `None` unless the session is paused and rewound. It reuses as much of `previous` as still holds.
    pub fn update(previous: Option<Self>, session: &Session) -> Option<Self> {
        let timeline = session.timeline();
        let rules = session.rules();
        if !timeline.is_rewound() || !session.playback.is_paused() {
            return None;
        }
        let recorded = match previous {
            Some(previous)
                if previous.tick == timeline.tick() && previous.tape_end == timeline.end() =>
            {
                if Arc::ptr_eq(&previous.rules, rules) {
                    return Some(previous);
                }
                previous.recorded
            }
            _ => Trajectory::taped(timeline),
        };
        let mut alternative = None;
        let taped = &timeline.now().rules;
        if rules != taped && !rules.differs_only_in_camera(taped) {
            let start = timeline.now().edited(rules);
            alternative = Some(Alternative {
                take: Trajectory::starting_in(timeline, &start),
                start,
            });
        }
        Some(Self {
            tick: timeline.tick(),
            tape_end: timeline.end(),
            rules: rules.clone(),
            recorded,
            alternative,
        })
    }

    /// The world that the alternative starts in.
    pub fn preview(&self) -> Option<State> {
        Some(self.alternative.as_ref()?.start.clone())
    }

    /// Square on to both flights, once there are two.
    pub fn camera_mode(&self) -> Option<CameraMode> {
        let alternative = self.alternative.as_ref()?;
        let level = &*alternative.start.level;
        let start = self.recorded.actors[0].pawn.body;
        let mut feet = flight(&self.recorded);
        let end = *feet.last()?;
        let up = level.up(start.feet.midpoint(end));
        let travel = (end - start.feet).reject_from_normalized(up);
        let heading = if travel.length() > 0.5 {
            travel.normalize()
        } else {
            start
                .heading
                .reject_from_normalized(up)
                .normalize_or(start.heading)
        };
        feet.extend(flight(&alternative.take));
        // This leaves room for a longer jump.
        feet.push(end + heading * 3.0);
        let to_head = up * self.rules.feel.body.full_height();
        let points = feet
            .into_iter()
            .flat_map(|feet| [feet, feet + to_head])
            .collect();
        Some(CameraMode::Side {
            up,
            heading,
            points,
        })
    }

    pub fn overlay(&self, builder: &mut SceneBuilder<'_>) {
        self.draw_take(builder, &self.recorded, BRIGHT, "was");
        if let Some(alternative) = &self.alternative {
            self.draw_take(builder, &alternative.take, ACCENT, "now");
        }
    }

    fn draw_take(
        &self,
        builder: &mut SceneBuilder<'_>,
        take: &Trajectory,
        color: Color32,
        label: &str,
    ) {
        let gizmo_color = theme::gizmo_color(color);
        let flight = flight(take);
        let last = flight.len() - 1;
        builder.trail(&take.path()[last..], gizmo_color.faded(0.35), 1.5);
        builder.trail(&flight, gizmo_color, 3.0);
        let actor = &take.actors[last];
        if take.landing.is_some() {
            builder.circle(
                actor.pawn.body.feet,
                actor.pawn.body.up,
                0.55,
                gizmo_color,
                3.0,
            );
        }
        if self.alternative.is_some() {
            let above_head = actor.pawn.body.feet
                + actor.pawn.body.up * (self.rules.feel.body.full_height() + 0.1);
            builder.ghost(&Pose::of(actor), gizmo_color.faded(0.55));
            builder.label(above_head, label.to_owned(), gizmo_color);
        }
    }

    /// How the alternative ends. Until there is one, `invitation` says how to make it.
    pub fn banner(&self, ui: &mut Ui, cx: &EditorContext<'_>, invitation: &str) {
        buttons::banner(ui, |ui| match &self.alternative {
            Some(alternative) => self.summary(ui, cx, &alternative.take),
            None => {
                ui.label(theme::title(invitation, 12.0));
            }
        });
    }

    /// How a take ends, and the button that keeps it.
    fn summary(&self, ui: &mut Ui, cx: &EditorContext<'_>, take: &Trajectory) {
        let (icon, color, text) = match take.landing {
            Some(landing) => {
                let name = self.rules.layout.name_of(landing.solid);
                let comparison = self.comparison(take).unwrap_or_default();
                (
                    Icon::CircleCheck,
                    GREEN,
                    format!("Lands on {name}{comparison}"),
                )
            }
            None if take.takeoff.is_none() => {
                (Icon::Footprints, BRIGHT, "Stays on the ground".to_owned())
            }
            None if take.dies => (Icon::CircleAlert, RED, "Falls".to_owned()),
            None => (Icon::CircleAlert, RED, "Does not land".to_owned()),
        };
        ui.label(theme::icon(icon).color(color));
        ui.label(theme::title(text, 12.0));
        let help = "Puts this take on the tape in place of what happened, and goes to its landing";
        if buttons::primary(ui, "Keep this take")
            .on_hover_text(help)
            .clicked()
        {
            cx.send(PlaybackCommand::KeepTake);
        }
    }

    /// How much further a take lands than the recorded one, if both land.
    fn comparison(&self, take: &Trajectory) -> Option<String> {
        let start = take.actors[0].pawn.body.feet;
        let gain =
            landing_point(take)?.distance(start) - landing_point(&self.recorded)?.distance(start);
        let word = if gain < 0.0 { "shorter" } else { "further" };
        Some(format!(", {:.2} m {word}", gain.abs()))
    }
}
