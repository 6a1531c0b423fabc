//! Results that were once wrong, each on a level of its own.

use apsis::builtin::{self, PRESETS};
use apsis_files::{Kind, Preset, Scenario};
use apsis_sim::{Button, Intent, Timeline};
use glam::Vec2;
use std::sync::Arc;

const FLOOR: &str = "[[box]]\ncenter = [0, -0.5, 0]\nsize = [400, 1, 400]\n";

pub fn scenario_text(body: &str) -> String {
    format!("format = 1\nkind = \"scenario\"\n{body}")
}

pub fn scenario(body: &str) -> Scenario {
    Preset::parse(&scenario_text(body), "test", &PRESETS).unwrap().into_part("test").unwrap()
}

fn game(scenario: &Scenario) -> Timeline {
    Timeline::new(Arc::new(scenario.rules(Arc::default())))
}

fn play(game: &mut Timeline, intent: Intent, ticks: u32) {
    (0..ticks).for_each(|_| drop(game.step(intent)));
}

#[test]
fn pulling_back_brakes_at_least_as_hard_as_letting_go_in_every_built_in_feel() {
    for (name, _) in PRESETS.iter().filter(|(_, (kind, _))| *kind == Kind::Feel) {
        let level = Scenario { feel: builtin::part(name).unwrap(), ..scenario(FLOOR) };
        for in_air in [false, true] {
            let overrun = |movement: Vec2| {
                let mut game = game(&level);
                play(&mut game, Intent::moving(Vec2::Y), 120);
                play(&mut game, Intent::moving(Vec2::Y).holding(Button::Jump, true), in_air.into());
                let from = game.world().player().body.feet.z;
                let ahead = (0..120).map(|_| {
                    game.step(Intent::moving(movement).holding(Button::Jump, false));
                    from - game.world().player().body.feet.z
                });
                ahead.fold(0.0, f32::max)
            };
            for back in [Vec2::NEG_Y, Vec2::new(1.0, -1.0), Vec2::NEG_Y * 0.4] {
                let (braking, coasting) = (overrun(back), overrun(Vec2::ZERO));
                assert!(
                    braking <= coasting + 1e-3,
                    "{name}, {back}, in air {in_air}: {braking} m against {coasting} m"
                );
            }
        }
    }
}
