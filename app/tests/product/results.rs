//! Results that were once wrong, each on a level of its own.

use crate::command_line::json;
use crate::rig::Rig;
use apsis::builtin::{self, PRESETS};
use apsis_files::{Kind, Preset, Scenario};
use apsis_sim::{Button, Intent, Outcome, Timeline};
use glam::Vec2;
use std::sync::Arc;
use tempfile::tempdir;

pub const FLOOR: &str = "[[box]]\ncenter = [0, -0.5, 0]\nsize = [400, 1, 400]\n";

pub fn scenario_text(body: &str) -> String {
    format!("format = 1\nkind = \"scenario\"\n{body}")
}

pub fn scenario(body: &str) -> Scenario {
    Preset::parse(&scenario_text(body), "test", &PRESETS)
        .unwrap()
        .into_part("test")
        .unwrap()
}

fn game(scenario: &Scenario) -> Timeline {
    Timeline::new(Arc::new(scenario.rules(Arc::default())))
}

fn play(game: &mut Timeline, intent: Intent, ticks: u32) {
    for _ in 0..ticks {
        drop(game.step(intent));
    }
}

#[test]
fn pulling_back_brakes_at_least_as_hard_as_letting_go_in_every_built_in_feel() {
    for (name, _) in PRESETS.iter().filter(|(_, (kind, _))| *kind == Kind::Feel) {
        let level = Scenario {
            feel: builtin::part(name).unwrap(),
            ..scenario(FLOOR)
        };
        for in_air in [false, true] {
            let overrun = |movement: Vec2| {
                let mut game = game(&level);
                play(&mut game, Intent::moving(Vec2::Y), 120);
                play(
                    &mut game,
                    Intent::moving(Vec2::Y).holding(Button::Jump, true),
                    in_air.into(),
                );
                let from = game.world().player().body.feet.z;
                let ahead = (0..120).map(|_| {
                    game.step(Intent::moving(movement).holding(Button::Jump, false));
                    from - game.world().player().body.feet.z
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
    let east = |game: &Timeline| game.world().player().body.feet.x;
    play(&mut game, Intent::moving(Vec2::Y), 14);
    assert_eq!(east(&game), 50.0);
    play(&mut game, Intent::moving(Vec2::Y), 14);
    play(&mut game, Intent::default(), 300);
    assert_eq!(east(&game), 100.0);
    play(&mut game, Intent::moving(Vec2::Y), 25);
    play(&mut game, Intent::moving(Vec2::NEG_Y), 25);
    assert_eq!(east(&game), -50.0);
}

/// Two painters face to face on a small floor.
fn duel(game: &str) -> Scenario {
    scenario(&format!(
        "[game]\n{game}\n[cast]\npreset = \"{}\"\n[player]\ncharacter = \"painter\"\n\
         [[box]]\ncenter = [0, -0.5, 0]\nsize = [24, 1, 24]\npaintable = true\n\
         [[character]]\nname = \"painter\"\nposition = [0, 0, -7]\nfacing = 180\n",
        builtin::TURF_CAST
    ))
}

#[test]
fn scores_and_health_freeze_when_a_game_ends() {
    let standing = |game: &Timeline| {
        let world = game.world();
        let health: Vec<_> = world
            .actors
            .iter()
            .flat_map(|actor| &actor.fighter)
            .map(|one| one.health)
            .collect();
        (
            world.paint.coverage(game.now().level.sheets()),
            world.progress.score,
            world.progress.kills,
            health,
        )
    };
    let firing = Intent::default().holding(Button::Fire, false);
    let mut course = duel("");
    course.layout.goal = Some(apsis_sim::Goal {
        center: glam::Vec3::Y,
        radius: 1.0,
    });
    let matches = [1.0, 1.3, 2.1].map(|time| {
        duel(&format!(
            "objective = \"turf\"\ncountdown = 0\ntime = {time}"
        ))
    });
    for (level, paints_on) in matches
        .iter()
        .map(|level| (level, false))
        .chain([(&course, true)])
    {
        let mut game = game(level);
        while game.world().progress.outcome == Outcome::Running {
            game.step(firing);
        }
        let at_the_end = standing(&game);
        play(&mut game, firing, 600);
        let later = standing(&game);
        assert_eq!(
            (later.1, later.2, later.3),
            (at_the_end.1, at_the_end.2, at_the_end.3)
        );
        assert_eq!(later.0 != at_the_end.0, paints_on);
    }
}

#[test]
fn a_match_in_which_nothing_can_score_is_said_to_be_and_ends_in_a_draw() {
    let home = tempdir().unwrap();
    let mut bare = duel("objective = \"turf\"\ntime = 1");
    let mut unarmed = duel("objective = \"turf\"\ntime = 1");
    assert!(bare.why_nothing_scores(&game(&bare).now().level).is_none());
    bare.layout.blocks[0].paintable = false;
    unarmed.cast.characters[0].weapons.clear();
    for level in [bare, unarmed] {
        let path = home.path().join("match.toml");
        std::fs::write(&path, Preset::from(level).to_toml()).unwrap();
        assert!(
            json(home.path(), "check match.toml")[0]["problems"][0]
                .as_str()
                .unwrap()
                .contains("Nothing can score")
        );
        assert_eq!(
            json(home.path(), "simulate match.toml --autopilot")["outcome"],
            "draw"
        );
        assert!(Rig::on(home.path(), &path).shows("Nothing can score"));
    }
}

#[test]
fn play_waits_for_the_models_that_it_collides_with() {
    let home = tempdir().unwrap();
    crate::building::write_grid(&home.path().join("floor.obj"), 250);
    let path = home.path().join("level.toml");
    let level = "feel.gravity = 900\nlevel.fall_depth = 1\nplayer.start = [3, 9, 3]\n\
                 model = [{ path = \"floor.obj\", collision = \"triangles\" }]";
    std::fs::write(&path, scenario_text(level)).unwrap();
    let mut rig = Rig::on(home.path(), &path);
    rig.until("it has played for a while", |rig| {
        rig.studio().game.timeline().end() > 40
    });
    let timeline = rig.studio().game.timeline();
    assert!(timeline.world().player().body.is_grounded() && timeline.world().progress.falls == 0);
    assert!(timeline.tape().changes.is_empty() && timeline.tape().rules.hulls.len() == 1);
}

#[test]
fn a_what_if_draws_the_level_that_it_simulates() {
    let home = tempdir().unwrap();
    let mut rig = Rig::on(
        home.path(),
        &crate::saving::level(home.path(), "mine", "gravity = 20"),
    );
    rig.press(egui::Modifiers::NONE, egui::Key::Space);
    rig.frames(30);
    rig.studio().document.edit("Edit", |level| {
        level.layout.blocks[0].color = apsis_params::Color::hex(0xff0000);
        level.layout.blocks[0].center.y = -0.6;
        level.feel.gravity = 15.0;
    });
    rig.frames(2);
    rig.studio().game.seek(5);
    rig.frames(20);
    let picture = rig.harness.render().unwrap();
    let red = picture
        .pixels()
        .filter(|pixel| pixel[0] / 3 > pixel[1].max(pixel[2]))
        .count();
    assert!(
        rig.shows("Keep this take") && red > 5000,
        "{red} red pixels"
    );
}
