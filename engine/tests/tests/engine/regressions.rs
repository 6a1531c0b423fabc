//! Results that were once wrong, each on a level of its own.

use crate::builtin::{self, PRESETS, scenario};
use apsis_files::{PresetKind, Scenario};
use apsis_sim::{Button, Intent, Outcome, Timeline};
use glam::Vec2;
use std::sync::Arc;

const FLOOR: &str = "[[box]]\ncenter = [0, -0.5, 0]\nsize = [400, 1, 400]\n";

fn game(scenario: &Scenario) -> Timeline {
    Timeline::new(Arc::new(scenario.rules(Arc::default())))
}

/// Two painters face to face on a small floor.
fn duel(game: &str) -> Scenario {
    scenario(&format!(
        "[game]\n{game}\n[cast]\npreset = \"painters\"\n[player]\ncharacter = \"painter\"\n\
         [[box]]\ncenter = [0, -0.5, 0]\nsize = [24, 1, 24]\npaintable = true\n\
         [[character]]\nname = \"painter\"\nposition = [0, 0, -7]\nfacing = 180\n"
    ))
}

fn play(game: &mut Timeline, intent: Intent, ticks: u32) {
    for _ in 0..ticks {
        game.step(intent);
    }
}

#[test]
fn pulling_back_brakes_at_least_as_hard_as_letting_go_in_every_built_in_feel() {
    for (name, _) in PRESETS
        .iter()
        .filter(|(_, preset)| preset.kind == PresetKind::Feel)
    {
        let level = Scenario {
            feel: builtin::part(name).unwrap(),
            ..scenario(FLOOR)
        };
        for in_air in [false, true] {
            // A skid overruns on purpose.
            if level.feel.skid.enabled && !in_air {
                continue;
            }
            let overrun = |movement: Vec2| {
                let mut game = game(&level);
                play(&mut game, Intent::moving(Vec2::Y), 120);
                play(
                    &mut game,
                    Intent::moving(Vec2::Y).holding(Button::Jump, true),
                    in_air.into(),
                );
                let from = game.world().player().pawn.body.feet.z;
                let ahead = (0..120).map(|_| {
                    game.step(Intent::moving(movement).holding(Button::Jump, false));
                    from - game.world().player().pawn.body.feet.z
                });
                ahead.fold(0.0, f32::max)
            };
            for back in [Vec2::NEG_Y, Vec2::new(1.0, -1.0), Vec2::NEG_Y * 0.4] {
                let braking = overrun(back);
                let coasting = overrun(Vec2::ZERO);
                assert!(
                    braking <= coasting + 1e-3,
                    "{name}, {back}, in air {in_air}: {braking} m against {coasting} m"
                );
            }
        }
    }
}

#[test]
fn a_teleporter_works_whenever_it_is_entered_except_by_arriving_on_it() {
    let pad = |at: &str, to: &str| format!("[[teleporter]]\nposition = [{at}]\nto = [{to}]\n");
    // Two in a row, the second of which drops the player onto a third that leads back.
    let pads = [
        pad("0, 0, -3", "50, 0, 0"),
        pad("50, 0, -3", "100, 2.5, 0"),
        pad("100, 0, 0", "-50, 0, 0"),
    ];
    let mut game = game(&scenario(&format!("{FLOOR}{}", pads.concat())));
    let player_x = |game: &Timeline| game.world().player().pawn.body.feet.x;
    play(&mut game, Intent::moving(Vec2::Y), 14);
    assert_eq!(player_x(&game), 50.0);
    play(&mut game, Intent::moving(Vec2::Y), 14);
    play(&mut game, Intent::default(), 300);
    assert_eq!(player_x(&game), 100.0);
    play(&mut game, Intent::moving(Vec2::Y), 25);
    play(&mut game, Intent::moving(Vec2::NEG_Y), 25);
    assert_eq!(player_x(&game), -50.0);
}

struct Standings {
    coverage: [f32; 2],
    score: f32,
    kills: u32,
    /// Of each fighter.
    health: Vec<f32>,
}

#[test]
fn scores_and_health_freeze_when_a_game_ends() {
    let standings = |game: &Timeline| {
        let world = game.world();
        let health: Vec<_> = world
            .actors
            .iter()
            .flat_map(|actor| &actor.fighter)
            .map(|fighter| fighter.health)
            .collect();
        Standings {
            coverage: world.paint.coverage(game.now().level.paint_surfaces()),
            score: world.progress.score,
            kills: world.progress.kills,
            health,
        }
    };
    let firing = Intent::default().holding(Button::Fire, false);
    let mut course = duel("");
    course.layout.goal = Some(apsis_sim::Goal {
        center: glam::Vec3::Y,
        radius: 1.0,
        ..Default::default()
    });
    let matches = [1.0, 1.3, 2.1].map(|time| {
        duel(&format!(
            "objective = \"turf\"\ncountdown = 0\ntime = {time}"
        ))
    });
    for (level, keeps_painting) in matches
        .iter()
        .map(|level| (level, false))
        .chain([(&course, true)])
    {
        let mut game = game(level);
        while game.world().progress.outcome == Outcome::Running {
            game.step(firing);
        }
        let at_the_end = standings(&game);
        play(&mut game, firing, 600);
        let later = standings(&game);
        assert_eq!(later.score, at_the_end.score);
        assert_eq!(later.kills, at_the_end.kills);
        assert_eq!(later.health, at_the_end.health);
        assert_eq!(later.coverage != at_the_end.coverage, keeps_painting);
    }
}
