//! The metrics sheet: every move of a feel, with its arc, its figures and what it clears.

use crate::clearance::Clearance;
use crate::jump_curve::{JumpCurve, JumpMetrics, Unmeasurable};
use crate::performance::Performance;
use apsis_sim::{Capsule, Feel, InputScript, Routine, Travel};
use glam::Vec2;

/// An arc of more ticks is thinned out to about this many points.
const MAX_ARC_POINTS: usize = 240;
/// In sRGB. They can be told apart on a dark ground and on paper.
const ARC_COLORS: [[u8; 3]; 15] = [
    [0xf2, 0x85, 0x2e],
    [0x9a, 0xa3, 0xb2],
    [0x3d, 0x94, 0xf0],
    [0x2f, 0xb5, 0x6b],
    [0xe8, 0x4a, 0x5f],
    [0xa0, 0x6c, 0xf0],
    [0x18, 0xb3, 0xbd],
    [0xd4, 0xae, 0x16],
    [0xec, 0x62, 0xc0],
    [0x86, 0xb0, 0x28],
    [0xb5, 0x7a, 0x52],
    [0x66, 0x70, 0xe8],
    [0xe6, 0x9a, 0x94],
    [0x5c, 0x8f, 0x85],
    [0xa8, 0x54, 0x86],
];

#[derive(Clone, Debug, PartialEq)]
pub struct MetricsSheet {
    pub body: Capsule,
    pub rows: Vec<MoveRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MoveRow {
    pub routine: Routine,
    pub figures: Result<JumpMetrics, Unmeasurable>,
    pub clearance: Clearance,
    /// From a stand, lead-in and all.
    pub inputs: InputScript,
    pub arc: Option<SheetArc>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SheetArc {
    /// Distance and height from the take-off, in metres.
    pub points: Vec<Vec2>,
    pub color: [u8; 3],
}

/// A column of figures on the sheet.
pub struct SheetColumn {
    /// Its name in CSV and JSON.
    pub key: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    pub value: fn(&MoveRow) -> Option<f32>,
}

const fn column(
    key: &'static str,
    label: &'static str,
    unit: &'static str,
    value: fn(&MoveRow) -> Option<f32>,
) -> SheetColumn {
    SheetColumn {
        key,
        label,
        unit,
        value,
    }
}

pub const SHEET_COLUMNS: [SheetColumn; 7] = [
    column("height", "Height", "m", |row| {
        Some(row.figures.ok()?.height)
    }),
    column("distance", "Distance", "m", |row| {
        Some(row.figures.ok()?.distance)
    }),
    column("time", "Time", "s", |row| Some(row.figures.ok()?.air_time)),
    column("top_speed", "Speed", "m/s", |row| {
        Some(row.figures.ok()?.top_speed)
    }),
    column("gap", "Gap", "m", |row| row.clearance.gap),
    column("ledge", "Ledge", "m", |row| row.clearance.ledge),
    column("shaft", "Shaft", "m", |row| row.clearance.shaft),
];

impl SheetColumn {
    /// To two decimals, or a dash.
    pub fn text(&self, row: &MoveRow) -> String {
        (self.value)(row).map_or("–".to_owned(), |value| format!("{value:.2}"))
    }
}

impl MetricsSheet {
    pub fn measure(feel: &Feel) -> Self {
        let mut colors = ARC_COLORS.into_iter().cycle();
        let mut rows = Vec::new();
        for routine in feel.routines() {
            let performance = Performance::of(feel, &routine);
            let figures = performance.curve.metrics();
            let mut row = MoveRow {
                figures,
                clearance: Clearance::default(),
                inputs: InputScript::from_intents(&performance.intents),
                arc: None,
                routine,
            };
            if figures.is_ok() {
                row.clearance = Clearance::of(feel, &row.routine);
            }
            if figures.is_ok() && row.routine.travel == Travel::Arc {
                row.arc = colors.next().map(|color| SheetArc {
                    points: arc_points(&performance.curve),
                    color,
                });
            }
            rows.push(row);
        }
        Self {
            body: feel.body,
            rows,
        }
    }

    /// The far top corner of all its arcs, and of the body that stands at their start.
    pub fn extent(&self) -> Vec2 {
        let points = self
            .rows
            .iter()
            .flat_map(|row| &row.arc)
            .flat_map(|arc| &arc.points);
        points.fold(Vec2::splat(self.body.full_height()), |far, point| {
            far.max(*point)
        })
    }
}

fn arc_points(curve: &JumpCurve) -> Vec<Vec2> {
    let count = curve.heights.len();
    let stride = count.div_ceil(MAX_ARC_POINTS);
    (0..count)
        .filter(|tick| tick % stride == 0 || tick + 1 == count)
        .map(|tick| Vec2::new(curve.distances[tick], curve.heights[tick]))
        .collect()
}
