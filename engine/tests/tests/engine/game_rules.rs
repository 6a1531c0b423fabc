//! Each rule of a game works beside an objective that does not usually have it.

use crate::builtin::scenario;
use crate::fight_rig::{Fight, fire};
use apsis_files::Scenario;
use apsis_present::{CameraMode, music};
use apsis_sim::*;
use glam::Vec2;

/// An armed player on a small paintable floor. A course, unless `game` says otherwise.
fn level(game: &str, objects: &str) -> Scenario {
    scenario(&format!(
        "cast.preset = 'painters'\nplayer.character = 'painter'\nlevel.fall_depth = 1\n[game]\n{game}\n\
         [[box]]\ncenter = [0, -0.5, 0]\nsize = [20, 1, 20]\npaintable = true\n{objects}"
    ))
}

const RIVAL: &str = "[[character]]\nname = 'painter'\nposition = [0, 0, -6]\nfacing = 180\n";
const GOAL_AT_START: &str = "[goal]\ncenter = [0, 1, 0]\n";

fn forward() -> Intent {
    Intent::moving(Vec2::Y)
}

/// Runs off the edge, and stops on the tick of the fall.
fn fall(game: &str) -> Fight {
    let mut fight = Fight::on(&level(game, ""));
    while fight.world().progress.falls == 0 {
        fight.run(1, forward());
    }
    fight
}

#[test]
fn the_clock_starts_now_on_moving_or_after_a_countdown() {
    let after_a_second = |game: &str, intent: Intent| {
        let mut fight = Fight::on(&level(game, ""));
        let world = fight.run(60, intent).world();
        (world.progress.clock, world.player().pawn.body.feet.z < -1.0)
    };
    assert_eq!(after_a_second("", Intent::default()), (0, false));
    assert_eq!(
        after_a_second("clock = 'now'", Intent::default()),
        (60, false)
    );
    assert_eq!(after_a_second("clock = 'countdown'", forward()), (0, false));
    assert_eq!(
        after_a_second("objective = 'turf'\nclock = 'now'", forward()),
        (60, true)
    );
}

#[test]
fn a_match_with_no_countdown_lasts_its_match_time() {
    let mut fight = Fight::on(&level("objective = 'turf'\nclock = 'now'\ntime = 2", ""));
    assert_eq!(
        fight.run(119, fire()).world().progress.outcome,
        Outcome::Running
    );
    assert_eq!(fight.run(1, fire()).world().progress.outcome, Outcome::Won);
}

#[test]
fn a_fall_is_a_return_to_the_checkpoint_or_a_death() {
    assert!(fall("").world().player().is_up());
    assert!(fall("falls = 'death'").world().player().is_down());
    assert!(
        fall("objective = 'turf'\nfalls = 'checkpoint'")
            .world()
            .player()
            .is_up()
    );
}

#[test]
fn the_dead_come_back_after_a_moment_after_the_respawn_time_or_never() {
    let ticks_down = |game: &str| {
        let mut fight = fall(&format!("falls = 'death'\n{game}"));
        (1..600).find(|_| fight.run(1, Intent::default()).world().player().is_up())
    };
    assert_eq!(ticks_down(""), Some(90));
    assert_eq!(ticks_down("respawning = 'teams'\nrespawn = 4"), Some(240));
    assert_eq!(ticks_down("respawning = 'never'"), None);
    assert_eq!(
        fall("falls = 'death'\nrespawning = 'never'")
            .world()
            .progress
            .outcome,
        Outcome::Lost
    );
    let spared = fall("objective = 'expedition'\nfalls = 'death'\nrespawning = 'player'");
    assert_eq!(spared.world().progress.outcome, Outcome::Running);
}

#[test]
fn the_damage_that_the_player_takes_is_scaled() {
    let first_hit = |game: &str| {
        let mut fight = Fight::on(&level(&format!("bots = 'painter'\n{game}"), RIVAL));
        while fight.world().progress.damage_taken == 0.0 {
            assert!(fight.run(1, Intent::default()).world().tick < 2000);
        }
        fight.world().progress.damage_taken
    };
    let even = first_hit("");
    assert_eq!(first_hit("damage = 'difficulty'"), even * 1.4);
    assert_eq!(first_hit("damage_scale = 0.5"), even * 0.5);
}

#[test]
fn bots_paint_on_a_course_when_they_are_painters() {
    let painted = |game: &str| {
        let mut fight = Fight::on(&level(game, RIVAL));
        !fight
            .run(240, Intent::default())
            .world()
            .paint
            .tiles
            .is_empty()
    };
    // A scout with no exit to make for stands still.
    assert!(!painted(""));
    assert!(painted("bots = 'painter'"));
    assert!(!painted("objective = 'turf'\nbots = 'scout'"));
}

#[test]
fn the_score_is_paint_or_a_race() {
    let score = |game: &str| {
        let mut fight = Fight::on(&level(game, ""));
        fight
            .run(
                120,
                Intent {
                    pitch: -0.5,
                    ..fire()
                },
            )
            .world()
            .progress
            .score
    };
    assert_eq!(score(""), 0.0);
    assert!((5.0..400.0).contains(&score("scoring = 'paint'")));
    assert!((score("scoring = 'race'\nclock = 'now'") - (3000.0 - 2.0 * 6.0)).abs() < 0.1);
}

#[test]
fn play_continues_or_stops_at_the_end_under_either_camera() {
    let ending = |game: &str| {
        let mut fight = Fight::on(&level(game, GOAL_AT_START));
        assert_eq!(
            fight.run(30, forward()).world().progress.outcome,
            Outcome::Won
        );
        let has_moved = fight.world().player().pawn.body.feet.z < -1.0;
        (
            has_moved,
            CameraMode::for_game(fight.timeline.now()) == CameraMode::Player,
        )
    };
    assert_eq!(ending(""), (true, true));
    assert_eq!(ending("ending = 'stop'"), (false, true));
    assert_eq!(ending("end_camera = 'overhead'"), (true, false));
}

#[test]
fn any_track_plays_in_any_game() {
    let track = |game: &str| music(Fight::on(&level(game, "")).timeline.now());
    let games = [
        "",
        "music = 'arena'",
        "objective = 'turf'",
        "objective = 'turf'\nmusic = 'planets'",
    ];
    assert_eq!(
        games.map(track),
        ["platformer", "arena", "arena", "planets"]
    );
}

#[test]
fn an_expedition_can_be_played_on_a_planet_as_it_was_built() {
    let built = "game = { objective = 'expedition', levels = 'built' }\nplayer.start = [0, 20, 0]\n\
                 planet = [{ radius = 20, layer = [] }]\nteleporter = [{ position = [0, 19, -5] }]";
    let mut fight = Fight::on(&scenario(built));
    assert_eq!(
        fight.timeline.now().level.planets()[0]
            .terrain
            .shape()
            .radius,
        20.0
    );
    assert_eq!(
        fight.run(120, forward()).world().progress.outcome,
        Outcome::Won
    );
}

#[test]
fn a_best_time_follows_the_rules_that_affect_a_run_and_no_others() {
    let id = |game: &str| level(game, GOAL_AT_START).course_id(&Default::default());
    for same in [
        "music = 'arena'",
        "end_camera = 'overhead'",
        "falls = 'checkpoint'",
    ] {
        assert_eq!(id(same), id(""), "{same}");
    }
    for other in ["falls = 'death'", "clock = 'now'", "damage_scale = 2"] {
        assert_ne!(id(other), id(""), "{other}");
    }
}

#[test]
fn a_countdown_costs_a_race_no_time_and_no_points() {
    let after = |game: &str, ticks: u32| {
        let mut fight = Fight::on(&level(&format!("scoring = 'race'\n{game}"), ""));
        let progress = &fight.run(ticks, Intent::default()).world().progress;
        (progress.clock, progress.score)
    };
    let at_once = after("clock = 'now'", 60);
    assert!(at_once.0 == 60 && at_once.1 < 3000.0);
    assert_eq!(after("clock = 'countdown'\ncountdown = 5", 360), at_once);
}

#[test]
fn bots_wait_with_a_match_clock_that_waits_for_the_player() {
    let mut fight = Fight::on(&level("objective = 'turf'\nclock = 'moving'", RIVAL));
    let painted = |fight: &Fight| {
        let state = fight.timeline.now();
        state.world.paint.coverage(state.level.paint_surfaces())[Team::Second as usize]
    };
    assert_eq!(painted(fight.run(240, Intent::default())), 0.0);
    fight.run(1, forward());
    assert!(painted(fight.run(240, Intent::default())) > 0.0);
}

#[test]
fn a_mix_of_rules_that_can_never_score_or_finish_says_so() {
    let warning = |text: &str| {
        let scenario = scenario(text);
        scenario.why_nothing_scores(&Level::of(scenario.layout.clone()))
    };
    assert_eq!(warning("[[box]]"), None);
    assert!(
        warning("game.scoring = 'paint'\n[[box]]")
            .unwrap()
            .contains("paintable")
    );
    assert!(
        warning("game.levels = 'generated'\n[[planet]]")
            .unwrap()
            .contains("no goal")
    );
}
