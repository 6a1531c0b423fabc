//! Each gun, power-up and enemy of the built-in casts, by its effect.

use crate::builtin::{self, scenario};
use apsis_files::Scenario;
use apsis_present::{CameraRig, InterpolatedState, LookOffset, SceneBuilder};
use apsis_sim::*;
use glam::{Vec2, Vec3, vec3};

pub struct Fight {
    pub timeline: Timeline,
    pub events: Vec<Event>,
}

/// The scout at the origin of a floor, with enemies so far ahead.
pub fn field(enemies: &[(&str, f32)]) -> Scenario {
    let mut scenario = scenario(
        "feel.preset = 'space-jump'\ncast.preset = 'scouts'\nplayer.character = 'scout'\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [200, 1, 200]\npaintable = true",
    );
    let spawn_point = |(name, ahead): &(&str, f32)| SpawnPoint {
        name: name.to_string(),
        position: Vec3::NEG_Z * *ahead,
        facing: 180.0,
        ..SpawnPoint::default()
    };
    scenario.layout.spawn_points = enemies.iter().map(spawn_point).collect();
    scenario
}

fn with_gifts(mut scenario: Scenario, gifts: &[&str]) -> Fight {
    scenario.layout.pickups = gifts
        .iter()
        .map(|gives| Pickup {
            gives: gives.to_string(),
            position: Vec3::ZERO,
        })
        .collect();
    let mut fight = Fight::on(&scenario);
    fight.run(
        gifts.len() as u32,
        Intent::default().holding(Button::PickUp, true),
    );
    fight
}

/// A nest that does nothing and takes any amount.
fn range(ahead: &[f32], health: f32) -> Scenario {
    let mut scenario = field(
        &ahead
            .iter()
            .map(|ahead| ("nest", *ahead))
            .collect::<Vec<_>>(),
    );
    let nest = character(&mut scenario, "nest");
    nest.health = health;
    nest.weapons = String::new();
    scenario
}

fn character<'a>(scenario: &'a mut Scenario, name: &str) -> &'a mut Character {
    scenario
        .cast
        .characters
        .iter_mut()
        .find(|one| one.name == name)
        .unwrap()
}

pub fn fire() -> Intent {
    Intent::default().holding(Button::Fire, false)
}

impl Fight {
    pub fn on(scenario: &Scenario) -> Self {
        Self {
            timeline: Timeline::new(scenario.rules(Default::default()).into()),
            events: Vec::new(),
        }
    }

    pub fn run(&mut self, ticks: u32, intent: Intent) -> &mut Self {
        for _ in 0..ticks {
            self.events.extend(self.timeline.step(intent));
        }
        self
    }

    fn pull(&mut self, intent: Intent) -> &mut Self {
        self.run(1, intent).run(90, Intent::default())
    }

    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    fn player(&self) -> &Fighter {
        self.world().player().fighter.as_ref().unwrap()
    }

    fn hits(&self, id: u32) -> Vec<f32> {
        let hit = |event: &Event| {
            if let EventKind::Hurt { damage, .. } = event.kind {
                (event.actor == id).then_some(damage)
            } else {
                None
            }
        };
        self.events.iter().filter_map(hit).collect()
    }

    fn volleys(&self, id: u32) -> Vec<(u32, &str)> {
        let weapons = &self.timeline.now().rules.cast.weapons;
        let volley = |event: &Event| {
            if let EventKind::Fired { weapon } = event.kind {
                (event.actor == id).then(|| (event.tick, &*weapons[weapon].name))
            } else {
                None
            }
        };
        self.events.iter().filter_map(volley).collect()
    }

    fn until_fired(&mut self, id: u32) -> &mut Self {
        assert!(
            (0..600).any(|_| !self.run(1, Intent::default()).volleys(id).is_empty()),
            "it never fired"
        );
        self
    }

    pub fn speed(&self) -> f32 {
        self.world().player().pawn.body.ground_velocity.length()
    }
}

#[test]
fn each_gun_hits_as_often_and_as_hard_as_it_says() {
    for (gun, hits, period) in [
        ("pistol", vec![5.0], 21),
        ("shotgun", vec![5.0; 3], 39),
        ("repeater", vec![3.0; 4], 30),
        ("minigun", vec![1.5], 6),
    ] {
        let mut fight = with_gifts(range(&[6.0], 1e5), &[gun]);
        assert_eq!(fight.pull(fire()).hits(1), hits, "{gun}");
        assert_eq!(
            fight
                .run(10 * period, fire())
                .run(60, Intent::default())
                .hits(1)
                .len(),
            11 * hits.len(),
            "{gun}"
        );

        // The table's time to kill is that of the volley that does it.
        let mut duel = with_gifts(range(&[4.0], 40.0), &[gun]);
        let start = duel.world().tick;
        let weapon = field(&[])
            .cast
            .weapons
            .into_iter()
            .find(|one| one.name == gun)
            .unwrap();
        let killed = duel
            .run(400, fire())
            .events
            .iter()
            .find(|event| matches!(event.kind, EventKind::Killed { .. }))
            .unwrap()
            .tick;
        assert!(
            (0.0..0.13).contains(&(seconds(killed - start) - weapon.time_to_kill(40.0).unwrap())),
            "{gun}"
        );
    }
    assert!(
        with_gifts(range(&[24.0], 1e5), &["shotgun"])
            .pull(fire())
            .hits(1)
            .is_empty()
    );
    assert_eq!(
        with_gifts(range(&[24.0], 1e5), &[])
            .pull(fire())
            .hits(1)
            .len(),
        1
    );
    let pace = |gun| {
        with_gifts(field(&[]), &[gun])
            .run(
                40,
                Intent {
                    movement: Vec2::X,
                    ..fire()
                },
            )
            .speed()
    };
    assert!((pace("minigun") / pace("repeater") - 0.7).abs() < 0.01);
}

#[test]
fn two_guns_are_carried_and_a_third_takes_the_place_of_the_one_in_hand() {
    let mut fight = with_gifts(field(&[]), &["shotgun", "minigun"]);
    for _ in 0..3 {
        _ = fight
            .pull(fire())
            .run(1, Intent::default().holding(Button::Swap, true));
    }
    assert_eq!(
        fight
            .volleys(0)
            .iter()
            .map(|(_, name)| *name)
            .collect::<Vec<_>>(),
        ["minigun", "pistol", "minigun"]
    );
}

#[test]
fn a_fast_shot_hits_a_small_target_once_and_never_its_shooter_or_a_friend() {
    for step in 0..20_u8 {
        let mut scenario = range(&[5.0, 10.0 + 0.1 * f32::from(step)], 1e5);
        scenario.cast.weapons[0].speed = 120.0;
        scenario.cast.weapons[0].radius = 0.1;
        character(&mut scenario, "nest").width = 1.0;
        scenario.layout.spawn_points[0].team = Team::First;
        let mut fight = Fight::on(&scenario);
        fight.pull(fire());
        assert_eq!([0, 1, 2].map(|id| fight.hits(id).len()), [0, 0, 1]);
    }
}

#[test]
fn a_falling_shot_goes_where_it_is_aimed() {
    for aim in [
        vec3(0.0, 0.0, 5.0),
        vec3(4.0, 0.0, 14.0),
        vec3(-6.0, 0.0, 22.0),
    ] {
        let mut scenario = field(&[]);
        scenario.replace_cast(builtin::part("painters").unwrap());
        scenario.cast.weapons[0].scatter = 0.0;
        let mut fight = Fight::on(&scenario);
        let impact = fight
            .pull(Intent { aim, ..fire() })
            .events
            .iter()
            .find(|event| matches!(event.kind, EventKind::Impact { .. }))
            .unwrap();
        assert!(
            impact.position.distance(aim * vec3(1.0, 1.0, -1.0)) < 0.2,
            "{impact:?}"
        );
    }
}

#[test]
fn power_ups_change_health_damage_and_speed_and_stack() {
    let cases: [(&[&str], _, _); 6] = [
        (&["Armour"], 150.0, 5.0),
        (&["Armour"; 2], 200.0, 5.0),
        (&["Hot rounds"], 100.0, 6.5),
        (&["Glass cannon"], 50.0, 10.0),
        (&["Leech"], 70.0, 5.0),
        (&["Glass cannon", "Hot rounds", "Armour"], 75.0, 13.0),
    ];
    for (gifts, health, damage) in cases {
        let mut fight = with_gifts(range(&[6.0], 1e5), gifts);
        assert!(
            (fight.player().health - health).abs() < 1e-3
                && (fight.pull(fire()).hits(1)[0] - damage).abs() < 1e-3,
            "{gifts:?}"
        );
    }
    for (ticks, intent) in [
        (40, Intent::moving(Vec2::Y)),
        (3, Intent::moving(Vec2::Y).holding(Button::Dash, true)),
    ] {
        let [plain, light] = [&[][..], &["Light feet"]]
            .map(|gifts| with_gifts(field(&[]), gifts).run(ticks, intent).speed());
        assert!((light / plain - 1.3).abs() < 0.01);
    }
}

#[test]
fn a_leech_heals_by_killing_and_a_chain_burst_spreads_a_kill() {
    let mut fight = with_gifts(field(&[("flamer", 6.0)]), &["Leech"]);
    fight.run(70, Intent::default()).run(200, fire());
    assert!(
        fight.world().progress.kills == 1
            && (fight.player().health - (70.0 - fight.hits(0).iter().sum::<f32>() + 4.0)).abs()
                < 1e-3
    );
    let kills = |gifts| {
        let mut scenario = range(&[6.0, 12.0, 18.0], 5.0);
        for spawn_point in scenario.layout.spawn_points.iter_mut() {
            spawn_point.facing = 0.0;
        }
        character(&mut scenario, "nest").sight = 0.0;
        with_gifts(scenario, gifts)
            .pull(fire())
            .world()
            .progress
            .kills
    };
    assert_eq!([kills(&[]), kills(&["Chain burst"])], [1, 3]);
}

#[test]
fn dutch_courage_halves_each_hit_after_the_first_and_ice_slows_and_both_show() {
    let scenario = field(&[("ice trooper", 9.0)]);
    let mut fight = with_gifts(scenario.clone(), &["Dutch courage"]);
    assert_eq!(
        fight.run(260, Intent::default()).hits(0)[..3],
        [5.0, 2.5, 2.5]
    );
    let moment = InterpolatedState::new(&fight.timeline, 1.0);
    let camera = CameraRig::new(false).update(&moment, LookOffset::default(), 1.5, 0.016);
    let scene = SceneBuilder::new(
        moment,
        &builtin::mesh_library(),
        &scenario.look,
        camera,
        None,
    )
    .scene;
    assert!(scene.frost == 1.0 && scene.drunk == 1.0);
    assert!(
        (fight
            .run(1, Intent::default())
            .world()
            .player()
            .pawn
            .body
            .modifiers
            .speed()
            / 0.7
            - 1.0)
            .abs()
            < 0.35
            && fight.player().slowdown.speed_factor == 0.7
    );
    let mut unhurt = Fight::on(&field(&[]));
    assert!(
        fight.run(20, Intent::moving(Vec2::X)).speed()
            < 0.71 * unhurt.run(20, Intent::moving(Vec2::X)).speed()
    );
}

#[test]
fn each_enemy_attacks_with_its_own_pattern() {
    let attacks = [
        ("swarmling", 3.0, 90, 1),
        ("trooper", 5.0, 60, 1),
        ("nest", 5.0, 120, 1),
        ("runner", 5.0, 60, 1),
        ("launcher", 8.0, 96, 5),
        ("flamer", 1.2, 6, 1),
        ("ice trooper", 5.0, 60, 1),
        ("giant", 5.0, 120, 5),
        ("railgun", 12.0, 150, 1),
    ];
    for (name, damage, period, count) in attacks {
        let mut scenario = field(&[(name, 8.0)]);
        character(&mut scenario, "scout").health = 1e4;
        let mut fight = Fight::on(&scenario);
        assert_eq!(
            fight.until_fired(1).world().projectiles.len(),
            count,
            "{name}"
        );
        let volleys = fight.run(400, Intent::default()).volleys(1);
        assert!(
            volleys
                .windows(2)
                .all(|pair| pair[1].0 - pair[0].0 == period)
                && volleys.len() > 2,
            "{name}: {volleys:?}"
        );
        assert!(fight.hits(0).contains(&damage), "{name}");
        let moved = fight
            .world()
            .actor(1)
            .unwrap()
            .pawn
            .body
            .feet
            .distance(Vec3::NEG_Z * 8.0);
        assert_eq!(
            moved < 0.01,
            ["nest", "flamer", "railgun"].contains(&name),
            "{name}"
        );
    }
    assert!(
        Fight::on(&field(&[("flamer", 14.0)]))
            .run(300, Intent::default())
            .hits(0)
            .is_empty()
    );
}

#[test]
fn a_railgun_warns_and_misses_whoever_then_moves() {
    for (movement, hits) in [(Vec2::ZERO, 1), (Vec2::X, 0)] {
        let mut fight = Fight::on(&field(&[("railgun", 25.0)]));
        assert!((0..60).any(|_| {
            fight
                .run(1, Intent::default())
                .events
                .iter()
                .any(|event| matches!(event.kind, EventKind::WindupStarted { .. }))
        }));
        assert!(
            fight
                .run(40, Intent::moving(movement))
                .volleys(1)
                .is_empty()
        );
        assert_eq!(fight.run(40, Intent::default()).hits(0).len(), hits);
    }
}

#[test]
fn a_wall_blocks_sight_and_another_enemy_does_not() {
    let mut scenario = field(&[("railgun", 20.0), ("giant", 10.0)]);
    Fight::on(&scenario).until_fired(1);
    scenario.layout.blocks.push(Block {
        center: vec3(0.0, 3.0, -5.0),
        size: vec3(30.0, 6.0, 1.0),
        ..Block::default()
    });
    assert!(
        Fight::on(&scenario)
            .run(400, Intent::default())
            .world()
            .recent_events
            .iter()
            .all(|event| event.actor == 0)
    );
}

#[test]
fn a_robot_closes_in_and_goes_back_to_its_post_even_from_the_far_side_of_a_planet() {
    let mut flat = Fight::on(&field(&[("trooper", 22.0)]));
    let feet = |fight: &Fight| fight.world().actor(1).unwrap().pawn.body.feet;
    assert!(feet(flat.run(200, Intent::default())).length() < 14.0);
    flat.timeline.change(Change::Place {
        feet: Vec3::Z * 42.0,
        heading: Vec3::Z,
    });
    assert!(feet(flat.run(900, Intent::default())).distance(Vec3::NEG_Z * 22.0) < 2.0);

    let round = scenario(
        "cast.preset = 'scouts'\nplayer = { character = 'scout', start = [0, 8, 0] }\n[[planet]]\nradius = 8\n[[character]]\nname = 'trooper'\nposition = [0, -8, 0]",
    );
    let mut round = Fight::on(&round);
    let mut world = round.run(1, Intent::default()).world().clone();
    world.actors[1].fighter.as_mut().unwrap().brain =
        Brain::new(&world.actors[0].pawn.body, Difficulty::Normal);
    world.actors[0].pawn.body.feet = Vec3::Y * 30.0;
    let state = round.timeline.now();
    let mut brain = world.actors[1].fighter.clone().unwrap().brain;
    let intent = brain
        .think(&Perception::new(
            &world,
            &state.level,
            &state.rules,
            &state.nav,
            &TeamIndex::new(&world),
            1,
        ))
        .unwrap();
    assert!(
        intent.turn.is_finite() && intent.movement.length() > 0.5,
        "{intent:?}"
    );
}

#[test]
fn a_robot_does_not_dither_while_its_foe_bobs_in_and_out_of_sight() {
    let mut scenario = field(&[("giant", 22.0)]);
    scenario.layout.blocks.push(Block {
        center: vec3(0.0, 1.5, -2.0),
        size: vec3(30.0, 3.0, 1.0),
        ..Block::default()
    });
    let mut fight = Fight::on(&scenario);
    let mut changes = 0;
    let mut chasing = false;
    for tick in 0..400 {
        let now = fight
            .run(1, Intent::default().holding(Button::Jump, tick % 90 == 0))
            .world()
            .actor(1)
            .unwrap()
            .fighter
            .as_ref()
            .unwrap()
            .brain
            .target_id()
            .is_some();
        changes += u32::from(std::mem::replace(&mut chasing, now) != now);
    }
    assert_eq!(changes, 1);
}

#[test]
fn a_nest_left_for_an_hour_has_five_swarmlings() {
    let mut scenario = field(&[("nest", 12.0)]);
    scenario.layout.blocks[0].paintable = false;
    let mut timeline = Fight::on(&scenario).timeline;
    timeline.change(Change::Cheats(Cheats {
        invulnerable: true,
        frozen: false,
    }));
    let most = (0..216_000)
        .map(|_| {
            (
                timeline.step(Intent::default()),
                timeline.world().actors.len(),
            )
                .1
        })
        .max();
    assert_eq!(
        (most, timeline.world().progress.damage_taken),
        (Some(7), 0.0)
    );
}

#[test]
fn the_queen_changes_her_attacks_as_she_weakens_and_her_ring_can_be_jumped() {
    let mut scenario = field(&[("queen", 14.0)]);
    character(&mut scenario, "scout").health = 1e5;
    character(&mut scenario, "queen").speed = 0.0;
    for one in &mut scenario.cast.characters {
        one.sight = if one.name == "swarmling" {
            0.0
        } else {
            one.sight
        }
    }
    scenario.cast.weapons[0].damage = 0.34 * character(&mut scenario, "queen").health;
    scenario.cast.weapons[0].radius = 0.01;
    let mut fight = Fight::on(&scenario);
    for wanted in [
        &["barrage", "summon"][..],
        &["barrage", "blizzard", "inferno", "summon"],
        &["blizzard", "inferno", "quake", "summon"],
    ] {
        fight.run(120, Intent::default()).events.clear();
        let used: std::collections::BTreeSet<_> = fight
            .run(900, Intent::default())
            .volleys(1)
            .into_iter()
            .map(|(_, name)| name)
            .collect();
        assert_eq!(used.into_iter().collect::<Vec<_>>(), wanted);
        assert_eq!(fight.world().actors.len(), 10);
        fight.run(
            1,
            Intent {
                aim: vec3(0.0, 5.0, 14.0),
                ..fire()
            },
        );
    }
    character(&mut scenario, "queen").weapons = "quake".to_owned();
    for jumping in [false, true] {
        let mut fight = Fight::on(&scenario);
        fight
            .until_fired(1)
            .run(45, Intent::default())
            .run(1, Intent::default().holding(Button::Jump, jumping));
        assert_eq!(
            fight
                .run(70, Intent::default().holding(Button::Jump, false))
                .hits(0)
                .is_empty(),
            jumping
        );
    }
}

#[test]
fn characters_cannot_be_walked_through_and_freezing_stops_everyone_else() {
    assert!(
        Fight::on(&range(&[5.0], 10.0))
            .run(120, Intent::moving(Vec2::Y))
            .world()
            .player()
            .pawn
            .body
            .feet
            .z
            > -3.7
    );
    let mut fight = Fight::on(&field(&[("trooper", 20.0)]));
    fight.until_fired(1).timeline.change(Change::Cheats(Cheats {
        invulnerable: false,
        frozen: true,
    }));
    let before = fight.world().clone();
    let after = fight.run(60, Intent::moving(Vec2::X)).world();
    assert!(
        (&after.actors[1], &after.projectiles, after.progress.clock)
            == (
                &before.actors[1],
                &before.projectiles,
                before.progress.clock
            )
    );
    assert!(after.player().pawn.body.feet.x > 5.0);
}
