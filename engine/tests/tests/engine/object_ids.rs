//! Play follows each level object through edits by its id, and so do a seek and a saved recording.

use crate::builtin::PRESETS;
use crate::fight_rig::{Fight, arena, fire};
use apsis_files::{LoadHooks, Recording, Scenario};
use apsis_sim::*;
use fastrand::Rng;
use glam::{Vec2, Vec3, vec3};
use std::path::Path;

fn apply(fight: &mut Fight, scenario: &Scenario) {
    let rules = scenario
        .rules(Default::default())
        .sharing(&fight.timeline.now().rules);
    fight.timeline.change(Change::Edit(rules.into()));
}

fn saved_and_loaded(tape: &Tape, path: &Path) -> Recording {
    Recording::from_tape(tape.clone(), Default::default())
        .save(path)
        .unwrap();
    Recording::load(
        path,
        &PRESETS,
        LoadHooks {
            tweak: &|_| Ok(()),
            load_collision_mesh: &mut |_| None,
        },
    )
    .unwrap()
}

#[test]
fn deleting_the_first_of_each_kind_leaves_the_state_of_the_others() {
    let mut scenario = arena(&[("nest", 90.0), ("nest", 10.0)]);
    let far = Vec3::X * 50.0;
    let layout = &mut scenario.layout;
    layout.checkpoints = [far, Vec3::ZERO]
        .map(|position| Checkpoint {
            position,
            ..Checkpoint::default()
        })
        .into();
    let gives = scenario.cast.power_ups[0].name.clone();
    layout.pickups = [far, Vec3::ZERO]
        .map(|position| Pickup {
            gives: gives.clone(),
            position,
            ..Pickup::default()
        })
        .into();
    let mut fight = Fight::on(&scenario);
    fight
        .run(1, Intent::default().holding(Button::PickUp, true))
        .run(30, fire());
    let wounded = fight.world().actors[2].clone();
    let fighter = wounded.fighter.as_ref().unwrap();
    assert!(fighter.health < fighter.max_health(&scenario.cast));

    scenario.layout.checkpoints.remove(0);
    scenario.layout.pickups.remove(0);
    scenario.layout.spawn_points.remove(0);
    apply(&mut fight, &scenario);
    let world = fight.world();
    assert_eq!(world.player().pawn.checkpoint, Some(0));
    assert!(world.spent_triggers.contains_object(ObjectKind::Pickup, 0));
    assert!(world.actor(1).is_none());
    assert_eq!(
        world
            .actor(wounded.id)
            .unwrap()
            .fighter
            .as_ref()
            .unwrap()
            .health,
        fighter.health
    );
}

#[test]
fn deleting_the_checkpoint_that_was_reached_does_not_hand_over_the_next() {
    let mut scenario = arena(&[]);
    scenario.layout.checkpoints = [Vec3::ZERO, Vec3::X * 50.0]
        .map(|position| Checkpoint {
            position,
            ..Checkpoint::default()
        })
        .into();
    let mut fight = Fight::on(&scenario);
    assert_eq!(
        fight
            .run(1, Intent::default())
            .world()
            .player()
            .pawn
            .checkpoint,
        Some(0)
    );
    scenario.layout.checkpoints.remove(0);
    apply(&mut fight, &scenario);
    assert_eq!(fight.world().player().pawn.checkpoint, None);
}

fn place(random: &mut Rng) -> Vec3 {
    vec3(random.f32() * 30.0 - 15.0, 0.0, random.f32() * 30.0 - 15.0)
}

fn random_edit(scenario: &mut Scenario, random: &mut Rng) {
    let kinds = [
        ObjectKind::Block,
        ObjectKind::Block,
        ObjectKind::Checkpoint,
        ObjectKind::Pickup,
        ObjectKind::SpawnPoint,
        ObjectKind::Teleporter,
        ObjectKind::Goal,
        ObjectKind::Spring,
        ObjectKind::Coin,
        ObjectKind::Hazard,
        ObjectKind::GravityZone,
    ];
    let layout = &mut scenario.layout;
    let objects = layout.objects_mut(kinds[random.usize(..kinds.len())]);
    let existing = random.choice(0..objects.count());
    let index = match (random.u8(..8), existing) {
        (0, Some(index)) if index > 0 => return objects.delete(&[index].into()),
        (1, _) => return layout.spawn_points.reverse(),
        (2, _) => {
            return layout.blocks[1].motion.waypoints.push(Waypoint {
                offset: place(random),
            });
        }
        (3, _) => return layout.water = layout.water.take().xor(Some(Water::default())),
        (4, _) | (_, None) => objects.add(),
        (_, Some(index)) => index,
    };
    let object = objects.object_mut(index).unwrap();
    object.set_handle(
        0,
        Handle {
            position: place(random),
            ..object.handle(0)
        },
    );
}

#[test]
fn a_game_of_random_edits_seeks_and_replays_from_its_file_to_the_bit() {
    let folder = tempfile::tempdir().unwrap();
    for (seed, box_count) in [(1, 20), (2, 400)] {
        let mut random = Rng::with_seed(seed);
        let mut scenario = arena(&[("trooper", 12.0), ("nest", 20.0)]);
        for _ in 0..box_count {
            scenario.layout.blocks.push(Block {
                center: place(&mut random),
                size: vec3(2.0, 0.4, 2.0),
                paintable: true,
                ..Block::default()
            });
        }
        let mut fight = Fight::on(&scenario);
        let mut undo = vec![scenario.clone()];
        let mut hashes = Vec::new();
        for _ in 0..80 {
            if random.u8(..6) == 0 {
                scenario = random.choice(&undo).unwrap().clone();
            } else {
                random_edit(&mut scenario, &mut random);
                undo.push(scenario.clone());
            }
            apply(&mut fight, &scenario);
            hashes.push((fight.world().tick, fight.world().hash()));
            let intent = Intent {
                movement: Vec2::Y,
                turn: 0.05,
                pitch: -0.3,
                ..fire()
            };
            fight.run(random.u32(1..12), intent.holding(Button::PickUp, true));
        }
        let path = folder.path().join("edits.apsis");
        let replay = saved_and_loaded(fight.timeline.tape(), &path).replay(|_| {});
        assert_eq!(
            (replay.timeline.world().hash(), replay.divergence),
            (fight.world().hash(), None)
        );
        assert!(*replay.timeline.now().rules == *fight.timeline.now().rules);
        random.shuffle(&mut hashes);
        for (tick, hash) in hashes.into_iter().take(12) {
            fight.timeline.seek(tick);
            assert_eq!(fight.world().hash(), hash, "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn a_saved_edit_takes_as_much_room_among_many_boxes_as_among_few() {
    let folder = tempfile::tempdir().unwrap();
    let bytes_of_edits = |box_count: u16| {
        let mut scenario = arena(&[]);
        scenario
            .layout
            .blocks
            .extend((0..box_count).map(|index| Block {
                center: Vec3::X * f32::from(index + 5),
                ..Block::default()
            }));
        let mut fight = Fight::on(&scenario);
        let edits: [fn(&mut Layout); 3] = [
            |layout| layout.blocks[7].center.y += 1.0,
            |layout| drop(layout.blocks.remove(7)),
            |layout| layout.blocks.push(Block::default()),
        ];
        for edit in edits {
            edit(&mut scenario.layout);
            apply(&mut fight, &scenario);
            fight.run(1, Intent::default());
        }
        let path = folder.path().join("edits.apsis");
        saved_and_loaded(fight.timeline.tape(), &path);
        let text = std::fs::read_to_string(&path).unwrap();
        text.len() - text.find("[[change]]").unwrap()
    };
    let few = bytes_of_edits(30);
    assert!(few < 400 && bytes_of_edits(3000) < few + 10, "{few} bytes");
}
