//! The feel's jump arcs across a gap, from the real controller in open air.

use super::span::Span;
use crate::ui::theme::{self, AMBER, GREEN, VIOLET};
use apsis_present::SceneBuilder;
use apsis_sim::Feel;
use apsis_sim::nav::{MoveSet, Repertoire};
use glam::{Vec2, Vec3};

/// An arc that misses is drawn to this many metres below both ends of the gap.
const MISS_DEPTH: f32 = 1.0;
const ARC_WIDTH: f32 = 2.5;

/// The arcs of one feel.
#[derive(Default)]
pub struct JumpArcs {
    repertoire: Option<(Feel, Repertoire)>,
}

impl JumpArcs {
    fn of(&mut self, feel: &Feel) -> &Repertoire {
        self.repertoire
            .take_if(|(known, _)| !known.plays_like(feel));
        let (_, repertoire) = self
            .repertoire
            .get_or_insert_with(|| (feel.clone(), Repertoire::new(feel)));
        repertoire
    }

    /// The running jump, green if it gets across.
    pub fn draw_running(&mut self, builder: &mut SceneBuilder<'_>, feel: &Feel, gap: &Span) {
        let flight = Flight::new(self.of(feel).running_jump().arc.points(), gap);
        flight.draw(builder, if flight.clears { GREEN } else { AMBER });
    }

    /// The combination of moves that goes furthest, if that is not the running jump.
    pub fn draw_longest(&mut self, builder: &mut SceneBuilder<'_>, feel: &Feel, gap: &Span) {
        let longest = self.of(feel).longest(gap.rise, MoveSet::ALL);
        let flight = Flight::new(longest.arc.points(), gap);
        // Its end may be far out of sight.
        let is_falling = |[from, to]: &&[Vec3; 2]| gap.gravity.height_above(*to, *from) < 0.0;
        if let Some(&[apex, _]) = flight.points.array_windows().find(is_falling)
            && longest.moves != MoveSet::NONE
        {
            flight.draw(builder, VIOLET);
            builder.label(
                apex,
                longest.moves.names(feel).join(" and "),
                theme::gizmo_color(VIOLET),
            );
        }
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
        let lowest = gap.rise.min(0.0) - MISS_DEPTH;
        let shown = arc
            .iter()
            .rposition(|point| point.y >= lowest)
            .map_or(0, |last| last + 2);
        let mut arc = arc[..shown.min(arc.len())].to_vec();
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
        let flight = Flight::new(
            JumpArcs::default().of(&feel).running_jump().arc.points(),
            &gap,
        );
        assert!(flight.points.last().unwrap().z > 4.0 && real.len() >= flight.points.len());
        for (drawn, real) in flight.points.iter().zip(real) {
            assert!(drawn.distance(real) < 0.05, "{drawn} against {real}");
        }
    }
}
