//! The medals of a course, and the times that earn them.

use super::style::palette::{BRONZE, GOLD, MINT, SILVER};
use super::style::{Drawing, HudPainter};
use apsis_sim::TICKS_PER_SECOND;
use egui::{Color32, Pos2};

/// Multiples of the author's time. A built-in course's author makes no slip, so even gold allows a few.
const GOLD_FACTOR: f64 = 1.15;
const SILVER_FACTOR: f64 = 1.45;
const BRONZE_FACTOR: f64 = 2.0;
/// How much of a medal shows until it has been won.
const UNWON_OPACITY: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
    Author,
}

impl Medal {
    /// From the easiest.
    pub const ALL: [Self; 4] = [Self::Bronze, Self::Silver, Self::Gold, Self::Author];

    /// The slowest time that earns it, in ticks. All but the author's are whole seconds, at least one apart.
    pub fn time(self, author: u32) -> u32 {
        let (factor, next) = match self {
            Self::Author => return author,
            Self::Gold => (GOLD_FACTOR, Self::Author),
            Self::Silver => (SILVER_FACTOR, Self::Gold),
            Self::Bronze => (BRONZE_FACTOR, Self::Silver),
        };
        let second = f64::from(TICKS_PER_SECOND);
        let ticks = (f64::from(author) * factor).max(f64::from(next.time(author)) + 1.0);
        ((ticks / second).ceil() * second) as u32
    }

    /// The best that a time earns.
    pub fn earned(time: u32, author: u32) -> Option<Self> {
        let mut medals = Self::ALL.into_iter();
        medals.rfind(|medal| time <= medal.time(author))
    }

    /// The easiest that is better than `held`.
    pub fn after(held: Option<Self>) -> Option<Self> {
        Self::ALL.into_iter().find(|medal| Some(*medal) > held)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bronze => "Bronze",
            Self::Silver => "Silver",
            Self::Gold => "Gold",
            Self::Author => "Author",
        }
    }

    pub fn color(self) -> Color32 {
        match self {
            Self::Bronze => BRONZE,
            Self::Silver => SILVER,
            Self::Gold => GOLD,
            Self::Author => MINT,
        }
    }

    pub fn draw(self, hud: &HudPainter, center: Pos2, height: f32) {
        let drawing = match self {
            Self::Author => Drawing::AUTHOR_MEDAL,
            _ => Drawing::MEDAL,
        };
        hud.icon(center, drawing, height, self.color());
    }

    /// Faintly, unless it has been won.
    pub fn draw_slot(self, hud: &HudPainter, center: Pos2, height: f32, is_won: bool) {
        let opacity = if is_won { 1.0 } else { UNWON_OPACITY };
        self.draw(&hud.faded(opacity), center, height);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_forty_and_a_half_seconds_sets_medals_at_whole_seconds() {
        let times = Medal::ALL.map(|medal| medal.time(2430));
        assert_eq!(times, [81 * 60, 59 * 60, 47 * 60, 2430]);
        let earned = [2430, 2431, 47 * 60 + 1, 81 * 60, 81 * 60 + 1];
        let medals = [Medal::Author, Medal::Gold, Medal::Silver, Medal::Bronze].map(Some);
        let earned = earned.map(|time| Medal::earned(time, 2430));
        assert_eq!((&earned[..4], earned[4]), (&medals[..], None));
    }

    #[test]
    fn even_a_course_of_one_tick_has_four_different_times() {
        assert_eq!(Medal::ALL.map(|medal| medal.time(1)), [180, 120, 60, 1]);
    }
}
