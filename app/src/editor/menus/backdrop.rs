//! The solar system behind the main menu, and the camera that glides from page to page.

use super::Page;
use crate::builtin;
use crate::editor::Studio;
use apsis_files::Scenario;
use apsis_present::Shot;
use apsis_render::Camera;
use apsis_sim::{Layout, expedition};
use glam::{Quat, Vec3};

impl Studio {
    pub(crate) fn open_main_menu(&mut self) {
        let mut scenario: Scenario = match builtin::part("expedition") {
            Ok(scenario) => scenario,
            Err(problems) => return self.complain("The main menu cannot be opened", problems),
        };
        let planets = expedition::system(&scenario.layout);
        scenario.layout = Layout {
            planets,
            ..Layout::default()
        };
        // Nobody plays, so the astronaut is left out of sight.
        scenario.layout.player.start =
            scenario.layout.planets.last().map_or(Vec3::ZERO, |placed| {
                placed.center - expedition::SUN.0.normalize() * placed.planet.shape.radius
            });
        self.visit("", scenario);
        self.show_menu(Some(Page::Main));
        if let Some(shot) = self.menu_shot() {
            self.rig.aim(shot);
        }
        self.rig.cut();
    }

    /// Each page has a planet at its right.
    pub(crate) fn menu_shot(&self) -> Option<Shot> {
        let page = self
            .pages()
            .next_back()
            .filter(|_| self.is_in_main_menu())?;
        let planets = &self.level().layout().planets;
        let sun = expedition::SUN.0;
        // From behind the outermost, no other is in the camera's way.
        let outermost = planets
            .iter()
            .max_by(|a, b| a.center.distance(sun).total_cmp(&b.center.distance(sun)));
        let placed = if page == Page::Play {
            outermost
        } else {
            planets.get(page as usize)
        }?;
        let radius = placed.planet.shape.radius;
        let toward_sun = (sun - placed.center).normalize();
        let drift = 0.22 * (self.game.moment().seconds() * 0.07).sin() as f32;
        // The page that starts a game looks past its planet to the sun.
        let (turn, pitch) = if page == Page::Play {
            (3.3 + 0.3 * drift, toward_sun.y.asin() - 0.26)
        } else {
            (1.1 + drift, -0.22)
        };
        let rotation =
            Camera::orientation(Quat::from_rotation_y(turn) * -toward_sun, Vec3::Y, pitch);
        Some(Shot::Fixed(Camera {
            eye: placed.center + rotation * Vec3::new(-1.3, 0.2, 3.2) * radius,
            rotation,
            fov: 0.95,
        }))
    }
}
