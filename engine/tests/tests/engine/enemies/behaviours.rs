//! Chargers, fliers, shields, swarms and elites, and the moves that answer each.

use crate::builtin::{self, scenario};
use crate::fight_rig::{Fight, arena, character, count, fire};
use apsis_files::Scenario;
use apsis_sim::*;
use glam::{Vec2, Vec3, vec3};

const STILL: Intent = Intent::moving(Vec2::ZERO);

/// An arena with the expedition's feel, and a scout who outlasts the test.
fn exploring(enemies: &[(&str, f32)]) -> Scenario {
    let mut scenario = arena(enemies);
    scenario.feel = builtin::part("explorer").unwrap();
    character(&mut scenario, "scout").health = 1e4;
    scenario
}

fn enemy(fight: &Fight) -> &Actor {
    fight.world().actor(1).unwrap()
}

fn gap(fight: &Fight) -> f32 {
    let offset = enemy(fight).pawn.body.feet - fight.world().player().pawn.body.feet;
    offset.with_y(0.0).length()
}

#[track_caller]
fn run_until(fight: &mut Fight, intent: Intent, is_done: impl Fn(&Fight) -> bool) {
    assert!((0..900).any(|_| is_done(fight.run(1, intent))));
}

fn charged_by(scenario: &Scenario) -> Fight {
    let mut fight = Fight::on(scenario);
    run_until(&mut fight, STILL, |fight| {
        enemy(fight).combat_mode() == CombatMode::Charging
    });
    fight
}

fn finish_charge(fight: &mut Fight, intent: Intent) -> CombatMode {
    run_until(fight, intent, |fight| {
        enemy(fight).combat_mode() != CombatMode::Charging
    });
    enemy(fight).combat_mode()
}

fn pound(fight: &mut Fight) {
    fight
        .run(1, STILL.holding(Button::Jump, true))
        .run(20, STILL.holding(Button::Jump, false))
        .run(1, STILL.holding(Button::Dive, true))
        .run(30, STILL);
}

#[test]
fn a_charge_warns_for_its_time_and_throws_whoever_stands_still() {
    let mut fight = charged_by(&exploring(&[("ram", 14.0)]));
    let warned = fight
        .events
        .iter()
        .find(|event| event.kind == EventKind::ChargeWarned);
    assert_eq!(fight.world().tick - 1 - warned.unwrap().tick, 60);
    assert_eq!(finish_charge(&mut fight, STILL), CombatMode::Free);
    assert_eq!(fight.hits(0), [12.0]);
    assert!(
        fight
            .run(30, STILL)
            .world()
            .player()
            .pawn
            .body
            .feet
            .length()
            > 2.5
    );
}

#[test]
fn a_dash_or_a_jump_dodges_a_charge_and_the_stunned_charger_takes_double() {
    for (button, distance) in [(Button::Dash, 5.0), (Button::Jump, 7.0)] {
        let mut fight = charged_by(&exploring(&[("ram", 14.0)]));
        run_until(&mut fight, STILL, |fight| gap(fight) < distance);
        let dodge = match button {
            Button::Dash => Intent::moving(Vec2::X),
            _ => STILL,
        };
        fight.run(1, dodge.holding(button, true));
        let mode = finish_charge(&mut fight, STILL.holding(button, false));
        assert_eq!((mode, fight.hits(0).len()), (CombatMode::Stunned, 0));
        let feet = enemy(fight.run(40, STILL)).pawn.body.feet;
        assert!(feet.x.abs() < 2.0 && feet.z > 3.0, "{feet}");
        let to_enemy = feet - fight.world().player().pawn.body.feet;
        let aim = vec3(to_enemy.x, 1.0, -to_enemy.z);
        fight.run(1, Intent { aim, ..fire() }).run(40, STILL);
        assert_eq!(fight.hits(1), [10.0], "{button:?}");
    }
}

#[test]
fn a_charge_cuts_off_a_steady_run_unless_it_has_no_lead() {
    for (lead, hits) in [(1.0, 1), (0.0, 0)] {
        let mut scenario = exploring(&[("ram", 12.0)]);
        character(&mut scenario, "ram").charge.lead = lead;
        scenario.layout.player.start.x = -5.0;
        let mut fight = Fight::on(&scenario);
        assert_eq!(fight.run(160, Intent::moving(Vec2::X)).hits(0).len(), hits);
    }
}

#[test]
fn a_swarm_that_takes_turns_bites_less_than_half_as_often() {
    let [in_turn, at_will] = [0.3, 0.0].map(|gap| {
        let mut scenario = exploring(&[("swarmling", 6.0); 18]);
        character(&mut scenario, "swarmling").swarm.attack_gap = gap;
        Fight::on(&scenario).run(600, STILL).hits(0).len()
    });
    assert!(
        in_turn > 10 && 2 * in_turn < at_will,
        "{in_turn}, {at_will}"
    );
}

#[test]
fn a_wall_ends_a_charge_and_so_does_an_edit_that_takes_it_away() {
    let mut scenario = exploring(&[("ram", 14.0)]);
    scenario.layout.blocks.push(Block {
        center: vec3(0.0, 2.0, 2.5),
        size: vec3(30.0, 4.0, 1.0),
        ..Block::default()
    });
    let mut fight = charged_by(&scenario);
    finish_charge(&mut fight, Intent::moving(Vec2::X));
    assert_eq!(count(&fight, EventKind::ChargeMissed { crashed: true }), 1);

    let mut fight = charged_by(&scenario);
    character(&mut scenario, "ram").charge.enabled = false;
    let rules = scenario.rules(Default::default());
    fight.timeline.change(Change::Edit(rules.into()));
    assert!(fight.run(200, STILL).hits(0).is_empty());
}

#[test]
fn a_flier_circles_at_its_altitude_round_a_small_planet() {
    let mut scenario = scenario(
        "cast.preset = 'scouts'\nplayer = { character = 'scout', start = [0, 15, 0] }\n[[planet]]\nradius = 15\n[[character]]\nname = 'wasp'\nposition = [9, 12, 0]",
    );
    character(&mut scenario, "wasp").charge.enabled = false;
    let mut fight = Fight::on(&scenario);
    let mut flown = 0.0;
    let mut before = enemy(fight.run(240, STILL)).pawn.body.feet;
    for _ in 0..600 {
        let feet = enemy(fight.run(1, STILL)).pawn.body.feet;
        assert!((feet.length() - 15.0 - 3.6).abs() < 0.3, "{feet}");
        flown += feet.distance(before);
        before = feet;
    }
    assert!(flown > 30.0 && gap(&fight) < 12.0, "{flown}");
}

#[test]
fn a_swoop_hits_whoever_stands_and_passes_over_a_crouch_to_end_low_enough_to_stomp() {
    let mut scenario = exploring(&[("wasp", 14.0)]);
    scenario.feel.stomp.enabled = true;
    let mut fight = charged_by(&scenario);
    assert!(enemy(&fight).pawn.body.feet.y > 3.0);
    finish_charge(&mut fight, STILL);
    assert_eq!(fight.hits(0), [8.0]);

    let mut fight = charged_by(&scenario);
    let mode = finish_charge(&mut fight, STILL.holding(Button::Dive, false));
    assert_eq!((mode, fight.hits(0).len()), (CombatMode::Stunned, 0));
    let feet = enemy(fight.run(45, STILL)).pawn.body.feet;
    assert!(feet.y < 0.4, "{feet}");
    fight.timeline.change(Change::Place {
        feet: feet + Vec3::Y * 2.5,
        heading: Vec3::Z,
    });
    assert_eq!(fight.run(30, STILL).world().progress.kills, 1);
}

#[test]
fn a_shield_blocks_from_the_front_until_it_wears_out_and_never_from_behind() {
    let mut scenario = exploring(&[("warden", 8.0)]);
    character(&mut scenario, "warden").health = 1000.0;
    let mut fight = Fight::on(&scenario);
    run_until(&mut fight, fire(), |fight| !fight.hits(1).is_empty());
    // Its strength is 60, and the pistol's damage 5.
    assert_eq!(count(&fight, EventKind::Blocked), 12);
    assert_eq!(count(&fight, EventKind::ShieldBroken), 1);
    assert!(count(fight.run(300, fire()), EventKind::Blocked) > 12);

    scenario.layout.spawn_points[0].facing = 0.0;
    let mut fight = Fight::on(&scenario);
    fight.run(120, fire());
    assert!(fight.hits(1).len() >= 4 && count(&fight, EventKind::Blocked) == 0);
}

#[test]
fn a_ground_pound_hurts_what_is_near_and_knocks_a_shield_down_only_with_a_shockwave() {
    let mut scenario = exploring(&[("warden", 4.0), ("nest", 9.0)]);
    character(&mut scenario, "nest").weapons.clear();
    for enabled in [true, false] {
        scenario.cast.shockwave.enabled = enabled;
        let mut fight = Fight::on(&scenario);
        pound(&mut fight);
        let shield = enemy(&fight).raised_shield(&scenario.cast, fight.world().tick);
        assert_eq!(shield.is_none(), enabled);
        assert_eq!(enemy(&fight).combat_mode() == CombatMode::Stunned, enabled);
        assert_eq!(fight.hits(1).len(), usize::from(enabled));
        assert!(fight.hits(2).is_empty());
    }
    assert!(!Cast::default().shockwave.enabled && !Cast::default().tackle.enabled);
}

#[test]
fn a_slide_bowls_over_a_row_of_swarmlings_and_a_shield_stops_it() {
    let row = [("swarmling", 4.0), ("swarmling", 5.5), ("swarmling", 7.0)];
    for (enemies, hits) in [(&row[..], 3), (&[("warden", 5.0)], 0)] {
        let mut scenario = exploring(enemies);
        character(&mut scenario, enemies[0].0).sight = 0.0;
        let run = Intent::moving(Vec2::Y);
        let mut fight = Fight::on(&scenario);
        fight.run(20, run).run(50, run.holding(Button::Dive, false));
        assert_eq!((1..=3).flat_map(|id| fight.hits(id)).count(), hits);
    }
}

#[test]
fn a_swarm_wakes_down_its_line_arrives_as_a_crowd_and_goes_back_to_sleep() {
    let line: Vec<_> = (0..8)
        .map(|place| ("swarmling", 27.0 + 2.4 * place as f32))
        .collect();
    let mut scenario = exploring(&line);
    let awake = |fight: &Fight| {
        let fighters = fight.world().actors.iter().flat_map(|actor| &actor.fighter);
        fighters
            .filter(|fighter| fighter.brain.target_id().is_some())
            .count()
    };
    let mut fight = Fight::on(&scenario);
    assert_eq!(awake(fight.run(90, STILL)), 8);
    let actors = &fight.run(600, STILL).world().actors;
    let player = actors[0].pawn.body.feet;
    assert!(
        actors
            .iter()
            .all(|actor| actor.pawn.body.feet.distance(player) < 5.0)
    );
    fight.timeline.change(Change::Place {
        feet: Vec3::Z * 60.0,
        heading: Vec3::Z,
    });
    assert_eq!(awake(fight.run(200, STILL)), 0);

    character(&mut scenario, "swarmling").swarm.enabled = false;
    assert_eq!(awake(Fight::on(&scenario).run(90, STILL)), 1);
}

#[test]
fn an_elite_is_larger_takes_three_times_the_hits_scores_triple_and_heals() {
    let [plain, elite] = [false, true].map(|is_elite| {
        let mut scenario = exploring(&[("nest", 8.0)]);
        scenario
            .cast
            .weapons
            .iter_mut()
            .for_each(|weapon| weapon.spawn.clear());
        scenario.layout.spawn_points[0].elite = is_elite;
        let mut fight = Fight::on(&scenario);
        let size = enemy(&fight)
            .hit_box(&fight.timeline.now().rules)
            .half_extents;
        fight.run(400, STILL);
        run_until(&mut fight, fire(), |fight| {
            fight.world().progress.kills == 1
        });
        let healed = fight.player().health + fight.world().progress.damage_taken - 1e4;
        [
            size.y,
            fight.hits(1).len() as f32,
            fight.world().progress.score,
            healed,
        ]
    });
    assert_eq!(plain, [1.1, 3.0, 125.0, 0.0]);
    assert_eq!(elite, [1.1 * 1.35, 9.0, 375.0, 8.0]);
}

#[test]
fn the_queen_reels_and_gives_health_as_each_phase_starts() {
    let mut scenario = exploring(&[("queen", 14.0)]);
    scenario.cast.weapons[0].damage = 0.35 * character(&mut scenario, "queen").health;
    character(&mut scenario, "swarmling").sight = 0.0;
    let mut fight = Fight::on(&scenario);
    fight.run(300, STILL);
    run_until(
        &mut fight,
        Intent {
            pitch: 0.2,
            ..fire()
        },
        |fight| count(fight, EventKind::PhaseChanged) == 1,
    );
    assert_eq!(count(&fight, EventKind::Healed), 1);
    let volleys = fight.volleys(1).len();
    assert_eq!(fight.run(115, STILL).volleys(1).len(), volleys);
    assert!(fight.run(200, STILL).volleys(1).len() > volleys);
}
