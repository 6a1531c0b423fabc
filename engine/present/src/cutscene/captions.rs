//! The words over a cutscene, for the caller to draw.

use crate::easing::smoothstep;
use crate::planet_names::{planet_name, stage_planet};
use apsis_sim::State;
use std::ops::Range;

/// Seconds that words take to come and to go.
const FADE_TIME: f32 = 0.35;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Captions {
    /// From 0 with no bars to 1 with all of them.
    pub letterbox: f32,
    pub card: Option<TitleCard>,
    pub subtitle: Option<Subtitle>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TitleCard {
    /// The small lines over and under the title. Either may be empty.
    pub over: String,
    pub title: String,
    pub under: String,
    pub is_hostile: bool,
    /// Seconds since it came.
    pub age: f32,
    pub opacity: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subtitle {
    pub text: String,
    pub opacity: f32,
}

impl TitleCard {
    pub(super) fn titled(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            ..Self::default()
        }
    }

    /// The name of a stage's planet, with its place in the run and its line.
    pub(super) fn of_planet(state: &State) -> Self {
        let Some(index) = stage_planet(state) else {
            return Self::default();
        };
        let layout = state.level.layout();
        let theme = layout.planets[index].theme;
        let earlier = layout.planets.iter().take(index);
        let turn = earlier.filter(|placed| placed.theme == theme).count();
        let lines = layout
            .staging
            .lines
            .iter()
            .filter(|line| line.theme == theme);
        let mut card = Self::titled(&planet_name(layout, index));
        if let Some(line) = lines.cycle().nth(turn) {
            card.under.clone_from(&line.text);
        }
        let count = state.rules.stage_count();
        if count > 1 {
            card.over = format!("Planet {} of {count}", state.world.progress.stage + 1);
        }
        card
    }

    /// As it stands at a second, if it is shown for a span of them.
    pub(super) fn during(&self, span: Range<f32>, seconds: f32) -> Option<Self> {
        let age = seconds - span.start;
        let opacity = opacity_during(span, seconds);
        (opacity > 0.0 && !self.title.is_empty()).then(|| Self {
            age,
            opacity,
            ..self.clone()
        })
    }
}

impl Subtitle {
    pub(super) fn during(text: &str, span: Range<f32>, seconds: f32) -> Option<Self> {
        let opacity = opacity_during(span, seconds);
        (opacity > 0.0 && !text.is_empty()).then(|| Self {
            text: text.to_owned(),
            opacity,
        })
    }
}

fn opacity_during(span: Range<f32>, seconds: f32) -> f32 {
    smoothstep(
        0.0,
        FADE_TIME,
        (seconds - span.start).min(span.end - seconds),
    )
}
