//! The choice of a reward on leaving a planet.

use crate::builtin::scenario;
use crate::fight_rig::Fight;
use apsis_sim::*;
use glam::Vec2;

/// Two bare planets, with the player on the first one's teleporter, whose beacons are lit.
fn leaving_a_planet(rewards: u32) -> Fight {
    let planet = "[[planet]]\npreset = 'marble'\nkeep = true\n";
    let mut fight = Fight::on(&scenario(&format!(
        "feel.preset = 'explorer'\ncast.preset = 'scouts'\nplayer.character = 'scout'\ngame.objective = 'expedition'\ngame.enemies = 0\n\
        expedition = {{ turrets = false, climb = true, rewards = {rewards} }}\n{planet}{planet}"
    )));
    let level = fight.timeline.now().level.clone();
    let layout = level.layout();
    let beacons = layout.beacons.iter().map(|beacon| beacon.position);
    for feet in beacons {
        let heading = level.up(feet).any_orthonormal_vector();
        fight.timeline.change(Change::Place { feet, heading });
        fight.run(2, Intent::default());
    }
    let exit = layout.teleporters[0].position;
    let heading = level.up(exit).any_orthonormal_vector();
    let feet = exit - heading * 3.0;
    fight.timeline.change(Change::Place { feet, heading });
    while fight.world().progress.splits.is_empty() {
        assert!(fight.world().tick < 120, "the teleporter never worked");
        fight.run(1, Intent::moving(Vec2::Y));
    }
    fight
}

fn offer(fight: &Fight) -> &RewardOffer {
    fight.world().progress.offer.as_ref().unwrap()
}

fn jump() -> Intent {
    Intent::default().holding(Button::Jump, true)
}

#[test]
fn the_clock_waits_for_a_choice_and_the_chosen_reward_goes_to_the_next_planet() {
    let mut fight = leaving_a_planet(3);
    let clock = fight.world().progress.clock;
    let mut names = offer(&fight).rewards.clone();
    let chosen = names[2].clone();
    names.sort();
    names.dedup();
    assert_eq!((names.len(), offer(&fight).highlighted), (3, 1));

    // Jumping into the teleporter takes nothing.
    fight.run(30, jump()).run(30, Intent::default());
    fight.run(30, Intent::moving(Vec2::NEG_X));
    assert_eq!(offer(&fight).highlighted, 0);
    fight.run(30, Intent::moving(Vec2::X));
    assert_eq!(offer(&fight).highlighted, 1, "a held stick moves it once");
    fight.run(
        30,
        Intent {
            turn: 0.1,
            ..Intent::default()
        },
    );
    assert_eq!(offer(&fight).highlighted, 2);
    assert_eq!(
        (fight.world().progress.stage, fight.world().progress.clock),
        (0, clock)
    );

    fight.run(1, jump());
    let progress = &fight.world().progress;
    assert_eq!((progress.stage, &progress.offer), (1, &None));
    let cast = &fight.timeline.now().rules.cast;
    let owned: Vec<_> = fight
        .player()
        .power_ups(cast)
        .map(|power_up| &power_up.name)
        .collect();
    assert_eq!(owned, [&chosen]);
}

#[test]
fn with_no_rewards_the_teleporter_leads_straight_on() {
    let fight = leaving_a_planet(0);
    let progress = &fight.world().progress;
    assert_eq!((progress.stage, &progress.offer), (1, &None));
}
