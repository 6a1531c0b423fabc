//! The feel's jump arcs across a gap, from the real controller in open air.

use super::span::Span;
use crate::ui::theme::{self, AMBER, GREEN, VIOLET};
use apsis_present::SceneBuilder;
use apsis_sim::Feel;
use apsis_sim::nav::ExtraMoves;
use glam::{Vec2, Vec3};
use std::collections::HashMap;

/// Air jumps are timed for the height of the landing, which is rounded to this many metres.
const RISE_STEP: f32 = 0.25;
/// An arc that misses is drawn to this many metres below both ends of the gap.
const MISS_DEPTH: f32 = 1.0;
const ARC_WIDTH: f32 = 2.5;

/// Metres ahead and up, at each tick.
type Profile = Vec<Vec2>;

struct Arcs {
    running: Profile,
    /// With every air jump and the dash. It is empty if the feel has none.
    longest: Profile,
}

/// The arcs of one feel, by the number of `RISE_STEP`s to their landing.
#[derive(Default)]
pub struct JumpArcs {
    feel: Option<Feel>,
    by_rise: HashMap<i32, Arcs>,
}

impl JumpArcs {
    fn get(&mut self, feel: &Feel, rise: f32) -> &Arcs {
        if self.feel.as_ref() != Some(feel) {
            self.feel = Some(feel.clone());
            self.by_rise.clear();
        }
        let steps = (rise / RISE_STEP).round();
        self.by_rise.entry(steps as i32).or_insert_with(|| {
            let rise = steps * RISE_STEP;
            let arc =
                |moves: ExtraMoves| moves.open_air_arc(feel, rise, rise.max(0.0) + MISS_DEPTH);
            let moves = ExtraMoves::all(feel);
            Arcs {
                running: arc(ExtraMoves::default()),
                longest: if moves == ExtraMoves::default() {
                    Profile::new()
                } else {
                    arc(moves)
                },
            }
        })
    }

    /// The running jump, green if it gets across.
    pub fn draw_running(&mut self, builder: &mut SceneBuilder<'_>, feel: &Feel, gap: &Span) {
        let flight = Flight::new(&self.get(feel, gap.rise).running, gap);
        flight.draw(builder, if flight.clears { GREEN } else { AMBER });
    }

    /// The jump with all of the feel's extra moves, if it has any.
    pub fn draw_longest(&mut self, builder: &mut SceneBuilder<'_>, feel: &Feel, gap: &Span) {
        let flight = Flight::new(&self.get(feel, gap.rise).longest, gap);
        // Its end may be far out of sight.
        let is_falling = |[from, to]: &&[Vec3; 2]| gap.gravity.height_above(*to, *from) < 0.0;
        let Some(&[apex, _]) = flight.points.array_windows().find(is_falling) else {
            return;
        };
        flight.draw(builder, VIOLET);
        let text = match ExtraMoves::all(feel) {
            ExtraMoves { air_jumps: 0, .. } => "dash",
            ExtraMoves {
                air_jumps: 1,
                dash: false,
            } => "air jump",
            ExtraMoves {
                air_jumps: 1,
                dash: true,
            } => "air jump and dash",
            ExtraMoves { dash: false, .. } => "air jumps",
            ExtraMoves { dash: true, .. } => "air jumps and dash",
        };
        builder.label(apex, text.to_owned(), theme::gizmo_color(VIOLET));
    }
}

/// An arc laid across a gap.
struct Flight {
    points: Vec<Vec3>,
    /// It comes down to the height of the far side at its edge or beyond, and ends there.
    clears: bool,
}

impl Flight {
    fn new(arc: &[Vec2], gap: &Span) -> Self {
        let mut arc = arc.to_vec();
        let mut clears = false;
        if let Some(last_above) = arc.iter().rposition(|point| point.y >= gap.rise)
            && let Some(&below) = arc.get(last_above + 1)
        {
            let above = arc[last_above];
            let landing = above.lerp(below, (above.y - gap.rise) / (above.y - below.y));
            clears = landing.x >= gap.run.length();
            if clears {
                arc.truncate(last_above + 1);
                arc.push(landing);
            }
        }

        // Tick by tick, so that it bends round a planet as a body does.
        let mut points = Vec::with_capacity(arc.len());
        let mut feet = gap.from;
        let mut heading = gap.run;
        let mut previous = Vec2::ZERO;
        for point in arc {
            let step = point - previous;
            let up = gap.gravity.up_at(feet);
            heading = heading.reject_from_normalized(up).normalize_or_zero();
            feet = gap
                .gravity
                .step_horizontally(feet + up * step.y, heading * step.x);
            points.push(feet);
            previous = point;
        }
        Self { points, clears }
    }

    fn draw(&self, builder: &mut SceneBuilder<'_>, color: egui::Color32) {
        let color = theme::gizmo_color(color);
        builder.trail(&self.points, color, ARC_WIDTH);
        if self.clears
            && let Some(&end) = self.points.last()
        {
            builder.dot(end, color, 3.0 * ARC_WIDTH);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::running_jump;
    use apsis_sim::{GravityMode, Layout, Level, PlacedPlanet};

    #[test]
    fn an_arc_bends_round_a_planet_as_a_real_jump_does() {
        let mut layout = Layout {
            planets: [PlacedPlanet::default()].into(),
            ..Layout::default()
        };
        layout.settings.gravity = GravityMode::Planets;
        layout.planets[0].planet.shape.radius = 10.0;
        let from = layout.planets[0].center + Vec3::new(12.0, 9.0, 0.0);
        let level = Level::of(layout);
        let mut feel = Feel::default();
        feel.run.speed = 9.0;

        let real = running_jump(&level, &feel, from, Vec3::Z);
        let gap = Span::new(&level, from, from + Vec3::Z * 100.0);
        let flight = Flight::new(&JumpArcs::default().get(&feel, 0.0).running, &gap);
        assert!(flight.points.last().unwrap().z > 4.0 && real.len() >= flight.points.len());
        for (drawn, real) in flight.points.iter().zip(real) {
            assert!(drawn.distance(real) < 0.05, "{drawn} against {real}");
        }
    }
}
