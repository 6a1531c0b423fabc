//! How the tape's markers look and read, and how the pointer snaps to them, in the timeline and in plots.

use crate::session::Session;
use crate::ui::theme::{AMBER, BLUE, GREEN, RED, VIOLET, WEAK};
use apsis_lab::History;
use apsis_sim::{Marker, MarkerKind};
use egui::{Color32, Painter, Pos2, Rect, vec2};

/// The pointer lands on a marker within this many points of it, and on a refused press from further.
const SNAP_DISTANCE: f32 = 4.0;
const REFUSAL_SNAP_DISTANCE: f32 = 7.0;

/// A marker or an edit, as it is shown.
#[derive(Clone, Copy)]
pub struct Mark {
    pub tick: u32,
    /// `None` for an edit.
    kind: Option<MarkerKind>,
    pub name: &'static str,
    pub color: Color32,
    /// How far down the timeline's track it is drawn, from 0 to 1.
    pub lane: f32,
}

impl Mark {
    pub fn of(marker: &Marker) -> Self {
        let (name, color, lane) = match marker.kind {
            MarkerKind::Jump => ("Jump", BLUE, 0.3),
            MarkerKind::Landing => ("Landing", WEAK, 0.7),
            MarkerKind::Hit => ("Hit", AMBER, 0.5),
            MarkerKind::Death => ("Death", RED, 0.5),
            MarkerKind::Goal => ("Checkpoint or goal", GREEN, 0.5),
            MarkerKind::BufferedPress => ("Buffered press", VIOLET, 0.3),
            MarkerKind::RefusedPress { .. } => ("Refused press", RED, 0.3),
            MarkerKind::RefusedMove => ("Refused move", RED, 0.7),
        };
        Self {
            tick: marker.tick,
            kind: Some(marker.kind),
            name,
            color,
            lane,
        }
    }

    pub fn edit(tick: u32) -> Self {
        Self {
            tick,
            kind: None,
            name: "Edit",
            color: VIOLET,
            lane: 0.5,
        }
    }

    pub fn is_refusal(&self) -> bool {
        matches!(
            self.kind,
            Some(MarkerKind::RefusedPress { .. } | MarkerKind::RefusedMove)
        )
    }

    pub fn is_press(&self) -> bool {
        self.is_refusal() || self.kind == Some(MarkerKind::BufferedPress)
    }

    /// Its name and, for a press, why that gave no jump or move.
    pub fn description(&self, session: &Session) -> String {
        let mut text = self.name.to_owned();
        let mut ticks = Vec::new();
        if self.is_press() {
            ticks.push(self.tick);
        }
        if let Some(MarkerKind::RefusedPress {
            waited: waited @ 1..,
        }) = self.kind
        {
            ticks.push(self.tick + waited);
        }
        for tick in ticks {
            let recent = session.playback.history().at(tick).cloned();
            let sample =
                recent.or_else(|| History::sample_with_triangles(session.timeline(), tick));
            let Some(sample) = sample else { continue };
            for reason in sample.describe_all_refusals() {
                let line = format!("\n{reason}");
                if !text.contains(&line) {
                    text += &line;
                }
            }
        }
        text
    }

    /// A refused press is a cross, a buffered one a ring, and anything else a bar.
    pub fn paint(&self, painter: &Painter, center: Pos2) {
        if self.is_refusal() {
            for arm in [vec2(3.5, 3.5), vec2(3.5, -3.5)] {
                painter.line_segment([center - arm, center + arm], (1.8, self.color));
            }
        } else if self.is_press() {
            painter.circle_stroke(center, 2.5, (1.2, self.color));
        } else {
            painter.rect_filled(
                Rect::from_center_size(center, vec2(3.0, 8.0)),
                1,
                self.color,
            );
        }
    }
}

/// The mark that the pointer snaps to, given each one's distance from it in points. A refused press
/// wins over a nearer mark of another kind.
pub fn snap(marks: &[Mark], distance: impl Fn(&Mark) -> f32) -> Option<Mark> {
    let nearest = |is_refusal: bool, limit: f32| {
        marks
            .iter()
            .filter(|mark| mark.is_refusal() == is_refusal && distance(mark) < limit)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .copied()
    };
    nearest(true, REFUSAL_SNAP_DISTANCE).or_else(|| nearest(false, SNAP_DISTANCE))
}
