//! Whether Reach finds the way through each kind of level, and finds none where there is none.

use crate::builtin::{self, scenario};
use crate::reach_levels::{hops, is_finishable, is_finishable_both_ways, level, platform, slab};
use apsis_files::Scenario;
use apsis_lab::{Answer, Reach, Survey};
use apsis_sim::Rules;
use apsis_sim::nav::{NavMesh, Navigator, Reachability};
use apsis_tests::as_one_mesh;
use glam::Vec3;
use std::sync::Arc;

#[test]
fn every_built_in_course_can_be_finished() {
    for name in [
        "tutorial",
        "playground",
        "skyway",
        "stepping-stones",
        "toybox",
    ] {
        let scenario: Scenario = builtin::part(name).unwrap();
        assert!(is_finishable(&scenario.rules(Default::default())), "{name}");
    }
}

/// Two storeys under a roof, with a door of this width, and stairs of boxes along one wall.
fn house(door: f32) -> Rules {
    let half = door / 2.0;
    let mut parts = vec![
        slab(-12.0..12.0, -1.0..0.0, -20.0..4.0),
        slab(-4.0..-half, 0.0..7.0, -4.3..-4.0),
        slab(half..4.0, 0.0..7.0, -4.3..-4.0),
        slab(-half..half, 2.2..7.0, -4.3..-4.0),
        slab(-4.3..-4.0, 0.0..7.0, -14.3..-4.0),
        slab(4.0..4.3, 0.0..7.0, -14.3..-4.0),
        slab(-4.0..4.0, 0.0..7.0, -14.3..-14.0),
        slab(-4.3..4.3, 7.0..7.3, -14.3..-4.0),
        slab(-4.0..2.6, 3.3..3.6, -14.0..-4.3),
    ];
    for step in 0..18_u8 {
        let front = -6.0 - 0.3 * f32::from(step);
        parts.push(slab(2.6..4.0, 0.0..0.2 * f32::from(step + 1), -14.0..front));
    }
    level("tight", [-3.0, 4.6, -5.5], &[&parts.concat()])
}

#[test]
fn rooms_storeys_and_stairs_are_one_region_and_a_door_has_to_be_wide_enough() {
    let open = house(0.9);
    assert!(is_finishable_both_ways(&open));
    for rules in [as_one_mesh(&open), open] {
        for hop in hops(&rules) {
            assert!(
                hop.measure.rise > 3.0 && !hop.is_possible(),
                "only the roof is a hop, and not {:?}",
                hop.measure.ends
            );
        }
    }
    assert!(!is_finishable_both_ways(&house(0.7)));
}

#[test]
fn small_posts_inside_a_mesh_are_hops() {
    let mut parts = platform(0.0, -2.0..2.0) + &platform(0.0, -31.0..-27.0);
    for z in [-8.0, -14.5, -21.0] {
        parts += &slab(-0.2..0.2, -6.0..0.0, z - 0.2..z + 0.2);
    }
    let rules = level("arena", [0.0, 1.0, -29.0], &[&parts]);
    assert!(is_finishable_both_ways(&rules));
    let gaps: Vec<_> = hops(&as_one_mesh(&rules))
        .iter()
        .map(|hop| (hop.measure.gap * 10.0).round())
        .collect();
    assert_eq!(gaps, [58.0, 61.0, 61.0, 58.0]);
}

#[test]
fn a_floor_underneath_is_dropped_onto_and_one_overhead_is_jumped_round() {
    let upper = slab(-3.0..3.0, -0.3..0.0, -3.0..3.0);
    for half in [4.0, 2.8] {
        let lower = slab(-half..half, -6.0..-5.0, -half..half);
        assert!(
            is_finishable_both_ways(&level("space-jump", [0.0, -4.0, 0.0], &[&upper, &lower])),
            "{half}"
        );
    }
    let lid = slab(-3.2..3.2, 2.2..2.4, -3.2..3.2);
    assert!(is_finishable_both_ways(&level(
        "space-jump",
        [0.0, 4.6, 0.0],
        &[&upper, &lid]
    )));
}

#[test]
fn a_wall_that_juts_out_past_the_floor_is_jumped_round() {
    let floor = platform(0.0, -12.0..2.0);
    for (half, is_way) in [(2.4, true), (15.0, false)] {
        let wall = slab(-half..half, -12.0..12.0, -5.5..-5.0);
        assert_eq!(
            is_finishable_both_ways(&level("tight", [0.0, 1.0, -10.0], &[&floor, &wall])),
            is_way
        );
    }
}

fn teleporter(position: [f32; 3], to: [f32; 3]) -> String {
    format!("[[teleporter]]\nposition = {position:?}\nto = {to:?}\n")
}

#[test]
fn teleporters_count_both_ways() {
    let islands = platform(0.0, -8.0..2.0) + &platform(0.0, -212.0..-198.0);
    let there = teleporter([0.0, 0.0, -6.0], [0.0, 0.0, -200.0]);
    let back = teleporter([0.0, 0.0, -200.0], [0.0, 0.0, -6.0]);
    let goal = [0.0, 1.0, -210.0];
    assert!(!is_finishable(&level("tight", goal, &[&islands])));
    assert!(is_finishable(&level(
        "tight",
        goal,
        &[&islands, &there, &back]
    )));
    assert_eq!(
        hops(&level("tight", goal, &[&islands, &there]))[0].needs,
        ["teleporter"]
    );

    // The only way is a low corridor, all of which sends the player back.
    let corridor = [
        platform(0.0, -16.0..2.0),
        slab(-2.0..-0.8, 0.0..1.8, -16.0..-3.0),
        slab(0.8..2.0, 0.0..1.8, -16.0..-3.0),
        slab(-2.0..2.0, 1.8..2.2, -16.0..-3.0),
        slab(-2.0..2.0, 0.0..2.2, -16.5..-16.0),
    ]
    .concat();
    let trap = teleporter([0.0, 0.0, -8.0], [0.0; 3]);
    assert!(is_finishable(&level(
        "tight",
        [0.0, 0.8, -14.0],
        &[&corridor]
    )));
    assert!(!is_finishable(&level(
        "tight",
        [0.0, 0.8, -14.0],
        &[&corridor, &trap]
    )));
}

#[test]
fn a_shaft_is_climbed_by_wall_jumps_and_a_wall_if_it_is_marked() {
    let floor = slab(-6.0..6.0, -1.0..0.0, -8.0..2.0);
    let tower = slab(-6.0..6.0, 0.0..16.0, -20.0..-8.0);
    let opposite = slab(-6.0..6.0, 2.5..16.0, -5.5..-5.0);
    let goal = [0.0, 17.0, -14.0];
    let shaft = |feel| level(feel, goal, &[&floor, &tower, &opposite]);
    assert!(is_finishable_both_ways(&shaft("explorer")));
    assert!(!is_finishable(&shaft("space-jump")));
    assert!(
        hops(&shaft("explorer"))
            .iter()
            .any(|hop| hop.needs.contains(&"wall jump".to_owned()))
    );

    let climbable = level("explorer", goal, &[&floor, &tower, "climbable = true\n"]);
    assert!(is_finishable(&climbable));
    assert_eq!(hops(&climbable)[0].needs, ["climb"]);
}

#[test]
fn a_long_jump_goes_into_a_wall_jump_and_a_ledge_grab() {
    // Only a long jump meets the wall high enough, and the ledge is behind whoever does.
    let runway = platform(0.0, -10.0..20.0);
    let wall = slab(-2.0..2.0, -6.0..30.0, -25.5..-24.5);
    let ledge = slab(-2.0..2.0, 6.2..7.2, -20.5..-19.0);
    let rules = level("acrobat", [0.0, 9.9, -19.7], &[&runway, &ledge, &wall]);
    assert!(is_finishable_both_ways(&rules));
    assert_eq!(
        hops(&rules)[0].needs,
        ["ledge grab", "long jump", "wall jump"]
    );
    assert!(!is_finishable(&level(
        "acrobat",
        [0.0, 9.9, -19.7],
        &[&runway, &ledge]
    )));
}

#[test]
fn a_low_tunnel_takes_a_crouch() {
    let parts = [
        platform(0.0, -14.0..2.0),
        slab(-2.0..2.0, 1.1..2.0, -14.0..-3.0),
        slab(-2.5..-2.0, -1.0..2.0, -14.0..-3.0),
        slab(2.0..2.5, -1.0..2.0, -14.0..-3.0),
        slab(-2.5..2.5, -1.0..2.0, -14.5..-14.0),
    ];
    let tunnel = |feel| level(feel, [0.0, 0.3, -12.0], &[&parts.concat()]);
    assert!(is_finishable_both_ways(&tunnel("explorer")));
    assert!(!is_finishable(&tunnel("space-jump")));
}

#[test]
fn hazards_conveyors_and_gravity_zones_count() {
    let floor = platform(0.0, -44.0..2.0);
    let lava =
        |length: f32| format!("[[hazard]]\ncenter = [0, 0, -22]\nsize = [40, 0.2, {length}]\n");
    assert!(is_finishable(&level(
        "arena",
        [0.0, 1.0, -42.0],
        &[&floor, &lava(5.0)]
    )));
    assert!(!is_finishable(&level(
        "arena",
        [0.0, 1.0, -42.0],
        &[&floor, &lava(12.0)]
    )));

    let belt = |speed: f32| {
        platform(0.0, -12.0..2.0) + &format!("conveyor = {speed}\n") + &platform(0.0, -30.0..-23.0)
    };
    assert!(is_finishable(&level(
        "arena",
        [0.0, 1.0, -28.0],
        &[&belt(7.0)]
    )));
    assert!(!is_finishable(&level(
        "arena",
        [0.0, 1.0, -28.0],
        &[&belt(0.0)]
    )));

    let chasm =
        platform(0.0, -4.0..2.0) + &platform(0.0, -52.0..-43.0) + &platform(9.0, -46.0..-2.0);
    let zone = "[[gravity_zone]]\ncenter = [0, 4, -24]\nsize = [6, 8, 40]\ndown = [0, 1, 0]\n";
    assert!(is_finishable_both_ways(&level(
        "arena",
        [0.0, 1.0, -50.0],
        &[&chasm, zone]
    )));
    assert!(!is_finishable(&level(
        "arena",
        [0.0, 1.0, -50.0],
        &[&chasm]
    )));
}

#[test]
fn a_slow_lift_is_waited_for() {
    let lift = platform(0.0, -7.0..-3.0)
        + "motion = { speed = 0.5, head_start = 20, waypoint = [{ offset = [0, 30, 0] }] }\n";
    let parts = [platform(0.0, -2.5..2.0), lift, platform(30.0, -14.0..-7.5)];
    assert!(is_finishable(&level(
        "heavy",
        [0.0, 31.0, -12.0],
        &[&parts.concat()]
    )));
}

#[test]
fn a_run_starts_in_the_air_after_a_countdown_or_far_from_the_origin() {
    let floor = platform(-20.0, -16.0..-8.0);
    assert!(is_finishable(&level(
        "tight",
        [0.0, -19.0, -14.0],
        &[&floor]
    )));

    let gap = platform(0.0, -3.0..2.0) + &platform(0.0, -12.0..-7.0);
    assert!(is_finishable(&level(
        "tight",
        [0.0, 1.0, -10.0],
        &[&gap, "[game]\nclock = \"countdown\"\n"]
    )));

    let far = slab(89_990.0..90_002.0, -1.0..0.0, -2.0..2.0)
        + &slab(90_006.0..90_012.0, -1.0..0.0, -2.0..2.0);
    assert!(is_finishable(&level(
        "tight",
        [90_010.0, 1.0, 0.0],
        &[&far, "[player]\nstart = [90000, 0, 0]\n"]
    )));

    let plain = slab(-50_000.0..50_000.0, -1.0..0.0, -50_000.0..50_000.0)
        + &slab(-5.0..5.0, 0.0..6.0, -6.0..-5.0);
    assert!(is_finishable(&level("tight", [0.0, 1.0, -10.0], &[&plain])));
}

#[test]
fn an_armed_player_finishes_and_fights_for_a_shut_teleporter() {
    let armed = "[cast]\npreset = \"scouts\"\n[player]\ncharacter = \"scout\"\n";
    let steps = platform(0.0, -3.0..2.0)
        + &platform(1.5, -12.0..-7.0)
        + &slab(-8.0..8.0, 2.0..3.0, -40.0..-16.0);
    assert!(is_finishable(&level(
        "space-jump",
        [0.0, 4.0, -38.0],
        &[&steps, armed]
    )));

    let guard = "[[character]]\nname = \"flamer\"\nposition = [0, 3, -32]\nmarked = true\n";
    let island = platform(0.0, -212.0..-198.0) + &teleporter([0.0, 3.0, -37.0], [0.0, 0.0, -200.0]);
    assert!(is_finishable(&level(
        "space-jump",
        [0.0, 1.0, -210.0],
        &[&steps, &island, guard, armed]
    )));
}

#[test]
fn a_search_that_runs_out_of_effort_says_so_and_a_no_names_its_nearest_miss() {
    let skyway: Scenario = builtin::part("skyway").unwrap();
    let reach = Reach::of(Arc::new(skyway.rules(Default::default())));
    let mut survey = Survey::new(&reach, &|| false);
    survey.limit_effort(500);
    let verdict = survey.verdict(&|_| {});
    assert!(verdict.gave_up() && !verdict.is_finishable() && verdict.run.is_empty());
    assert!(verdict.describe(&reach, None).contains("ran out of effort"));

    let parts =
        platform(0.0, -3.0..2.0) + &platform(0.0, -12.0..-6.0) + &platform(0.0, -30.0..-22.0);
    let reach = Reach::of(Arc::new(level("arena", [0.0, 1.0, -28.0], &[&parts])));
    let verdict = Survey::new(&reach, &|| false).verdict(&|_| {});
    let miss = reach.measure(verdict.route.nearest_miss.unwrap(), &|| false);
    assert_eq!(
        (verdict.answer, miss.from.as_str(), miss.to.as_str()),
        (Answer::NoWayFound, "Box 2", "Box 3")
    );
    // It is drawn as the flight that falls short.
    assert!(miss.path.len() > 30 && miss.path.iter().all(|feet| feet.z > -22.0 || feet.y < 0.0));
}

#[test]
fn a_level_with_no_goal_is_not_searched() {
    let reach = Reach::of(Arc::new(
        scenario(&platform(0.0, -3.0..2.0)).rules(Default::default()),
    ));
    let mut survey = Survey::new(&reach, &|| false);
    assert_eq!(survey.verdict(&|_| {}).answer, Answer::NoGoal);
    assert!(survey.spent_ticks() < 60);
}

#[test]
fn a_planets_ground_is_surveyed_with_all_of_a_feels_moves() {
    let rules =
        scenario("[feel]\npreset = \"explorer\"\n[[planet]]\npreset = \"mesa\"\nmountains = 3.0\n")
            .rules(Default::default());
    let level = rules.level(0, None);
    let mesh = NavMesh::even(&level, Some(0), &rules.feel, 1.5, &|| false);
    let start = level.planets()[0].gentle_ground_near(level.planets()[0].center + Vec3::Y);
    let standing = mesh.reachability(start);
    let surveyed = Navigator::on_mesh(&level, &rules.feel, mesh)
        .pilot(&|| false)
        .survey_ground(start);
    let open = |nodes: &[Reachability]| {
        nodes
            .iter()
            .filter(|node| **node == Reachability::Open)
            .count()
    };
    assert!(open(&surveyed) > open(&standing));
    assert!(
        standing
            .iter()
            .zip(&surveyed)
            .all(|(before, after)| *before != Reachability::Open || after == before)
    );
}

#[test]
fn a_rider_jumps_a_hazard_that_its_ferry_passes_through() {
    let ferry = slab(-1.5..1.5, -1.0..0.0, -7.5..-4.5)
        + "motion = { speed = 4.0, waypoint = [{ offset = [0, 0, -33] }] }\n";
    let shores = platform(0.0, -3.0..3.0) + &platform(0.0, -48.0..-42.0);
    let course = |height: f32| {
        let bar = format!(
            "[[hazard]]\ncenter = [0, {}, -22]\nsize = [30, {height}, 0.4]\n",
            height / 2.0
        );
        level("tight", [0.0, 1.0, -46.0], &[&ferry, &shores, &bar])
    };
    assert!(is_finishable(&course(0.8)));
    assert!(!is_finishable(&course(20.0)));
}

#[test]
fn a_long_bridge_that_crumbles_is_jumped_onto_run_and_jumped_off() {
    let shores = platform(0.0, -3.0..3.0) + &platform(0.0, -33.0..-27.0);
    let course = |seconds: f32| {
        let bridge = platform(0.0, -27.0..-3.0) + &format!("crumble = {seconds}\n");
        let mut rules = level("tight", [0.0, 1.0, -30.0], &[&bridge, &shores]);
        rules.feel.dash.speed = 0.0;
        rules
    };
    assert!(is_finishable(&course(1.45)));
    assert!(!is_finishable(&course(1.1)));
}

#[test]
fn a_marked_enemy_is_sought_behind_a_wall_and_one_that_cannot_be_beaten_is_no_yes() {
    let floors = platform(0.0, -33.0..3.0)
        + &platform(0.0, -212.0..-198.0)
        + &slab(-4.0..4.0, 0.0..2.0, -26.0..-25.5);
    let gate = teleporter([0.0, 0.0, 2.0], [0.0, 0.0, -200.0]);
    let guard = "[cast]\npreset = \"scouts\"\n[[character]]\nname = \"flamer\"\nposition = [0, 0, -30]\nmarked = true\n";
    let course = |player: &str| {
        level(
            "tight",
            [0.0, 1.0, -210.0],
            &[&floors, &gate, guard, player],
        )
    };
    assert!(is_finishable(&course("[player]\ncharacter = \"scout\"\n")));

    let unarmed = Reach::of(Arc::new(course("")));
    assert_eq!(
        Survey::new(&unarmed, &|| false).verdict(&|_| {}).answer,
        Answer::LostTheFight
    );
}

#[test]
fn a_fall_is_stopped_by_a_ground_pound_and_carried_on_by_a_dash() {
    let floors = platform(0.0, -20.0..3.0) + &platform(-3.5, -50.0..-42.0);
    let mut rules = level("explorer", [0.0, -2.5, -48.0], &[&floors]);
    let hop = &hops(&rules)[0];
    assert!(hop.is_possible() && hop.needs.contains(&"ground pound".to_owned()));
    assert!(is_finishable_both_ways(&rules));
    rules.feel.ground_pound.enabled = false;
    assert!(!hops(&rules)[0].is_possible());
}

#[test]
fn a_ceiling_is_left_at_its_end_for_a_floor_that_starts_inside_its_zone() {
    let floors = platform(0.0, -5.5..1.5) + &slab(-3.5..3.5, -0.6..0.0, -38.7..-27.2);
    let ceiling = slab(-3.5..3.5, 5.2..5.8, -28.7..-4.0);
    let zone = "[[gravity_zone]]\ncenter = [0, 2.6, -16.35]\nsize = [7, 6.2, 24.7]\nrotation = [0, 0, 180]\n";
    let rules = level("space-jump", [0.0, 1.0, -36.0], &[&floors, &ceiling, zone]);
    let reach = Reach::of(Arc::new(rules));
    let verdict = Survey::new(&reach, &|| false).first_verdict();
    assert!(verdict.is_finishable());
    for hop in reach.hops_on(&verdict.route) {
        assert!(reach.measure(hop, &|| false).is_possible());
    }
}

#[test]
fn a_wall_that_overhangs_its_floor_is_dashed_round() {
    let floor = slab(-2.5..2.5, -0.6..0.0, -20.0..3.0);
    let course = |overhang: f32| {
        let wall = slab(-12.0..2.5 + overhang, 0.0..6.0, -10.3..-9.7);
        level("heavy", [0.0, 1.0, -18.0], &[&floor, &wall])
    };
    assert!(is_finishable_both_ways(&course(0.3)));
    assert!(!is_finishable(&course(8.0)));
}

#[test]
fn a_start_on_a_meshs_floor_inside_a_zone_stands_on_that_floor() {
    let floors = slab(-2.0..2.0, -0.2..0.0, -8.0..3.0) + &platform(0.0, -16.0..-10.0);
    let zone = "[[gravity_zone]]\ncenter = [0, 2, -4]\nsize = [10, 10, 30]\n";
    let rules = as_one_mesh(&level("tight", [0.0, 1.0, -14.0], &[&floors, zone]));
    let body = rules.level(0, None).spawn(&rules.feel, None, 0);
    assert!(body.feet.length() < 0.05, "{}", body.feet);
    assert!(hops(&rules)[0].is_possible());
}

#[test]
fn two_ferries_that_drift_into_step_are_waited_for() {
    let ferry = |near: f32, speed: f32| {
        platform(0.0, near - 3.0..near)
            + &format!(
                "motion = {{ speed = {speed:?}, waypoint = [{{ offset = [0, 0, -12] }}] }}\n"
            )
    };
    let shores = platform(0.0, -3.0..3.0) + &platform(0.0, -44.0..-38.0);
    let parts = [&shores[..], &ferry(-4.0, 3.0), &ferry(-22.0, 3.1)];
    let mut rules = level("tight", [0.0, 1.0, -42.0], &parts);
    rules.feel.dash.speed = 0.0;
    for hop in hops(&rules) {
        assert!(hop.is_possible(), "{} to {}", hop.from, hop.to);
    }
    assert!(is_finishable(&rules));
}

#[test]
fn a_tunnel_that_is_a_hair_too_low_is_ducked_into() {
    let floor = platform(0.0, -20.0..3.0);
    let walls = slab(-2.0..-1.0, 0.0..9.0, -20.0..-5.0) + &slab(1.0..2.0, 0.0..9.0, -20.0..-5.0);
    let end = slab(-2.0..2.0, 0.0..9.0, -21.0..-20.0);
    let height = level("explorer", [0.0; 3], &[]).feel.body.full_height() - 0.008;
    let roof = slab(-1.0..1.0, height..9.0, -20.0..-5.0);
    let rules = level(
        "explorer",
        [0.0, 0.8, -18.0],
        &[&floor, &walls, &end, &roof],
    );
    let reach = Reach::of(Arc::new(rules));
    assert!(
        Survey::new(&reach, &|| false)
            .first_verdict()
            .is_finishable()
    );
}

#[test]
fn a_ledge_is_jumped_to_from_the_top_of_a_slope_that_leads_down_to_its_foot() {
    let floors = platform(0.0, -3.0..3.0) + &platform(-2.0, -7.0..-6.0);
    let slope =
        slab(-2.0..2.0, -2.0..0.0, -6.0..-3.0) + "shape = \"wedge\"\nrotation = [0, 180, 0]\n";
    let cliff = slab(-2.0..2.0, -2.0..2.0, -15.0..-7.0);
    let mut rules = level("tight", [0.0, 3.0, -13.0], &[&floors, &slope, &cliff]);
    rules.feel.dash.speed = 0.0;
    assert!(matches!(&hops(&rules)[..], [hop] if hop.is_possible() && hop.measure.rise < 2.6));
    assert!(is_finishable_both_ways(&rules));
}

#[test]
fn the_quickest_route_cuts_across_a_bend_that_the_easiest_goes_round() {
    let parts = [
        slab(-3.0..3.0, -1.0..0.0, -40.0..3.0),
        slab(5.0..9.0, -1.0..0.0, -40.0..-36.0),
        slab(11.0..17.0, -1.0..0.0, -40.0..-34.0),
        slab(14.0..20.0, -1.0..0.0, -32.0..3.0),
    ];
    let rules = level("space-jump", [17.0, 1.0, 0.0], &[&parts.concat()]);
    let reach = Reach::of(Arc::new(rules.clone()));
    let easiest = Survey::new(&reach, &|| false).verdict(&|_| {});
    let quickest = Survey::new(&reach, &|| false).quickest_verdict();
    assert!(apsis_tests::wins(&rules, &quickest.run));
    // Round the bend is over 70 m, at 6.5 m/s.
    assert!(easiest.run.len() > 600, "{}", easiest.run.len());
    assert!(quickest.run.len() < easiest.run.len() - 120);
}

#[test]
fn scenery_round_two_floors_does_not_hide_the_hop_between_them() {
    let mut parts = vec![platform(0.0, -4.0..4.0), platform(0.0, -18.0..-10.0)];
    for z in [-16.0, -14.0, -12.0, -2.0, 0.0, 2.0] {
        for x in [-8.0, -6.0, 5.0, 7.0] {
            let post = slab(x..x + 1.0, 0.0..1.0, z..z + 1.0);
            parts.push(format!("{post}scenery = true\n"));
        }
    }
    let rules = level("space-jump", [0.0, 1.0, -16.0], &[&parts.concat()]);
    let hops = hops(&rules);
    assert_eq!(hops.len(), 1);
    assert!((hops[0].measure.gap - 6.0).abs() < 0.2);
}

#[test]
fn the_quickest_run_lights_the_beacon_that_opens_its_teleporter() {
    let rules = scenario(
        "feel.preset = 'explorer'\ngoal.center = [305, 1, 0]\n\
         box = [{ center = [0, -0.5, 0], size = [60, 1, 60] }, { center = [300, -0.5, 0], size = [20, 1, 20] }]\n\
         beacon = [{ position = [0, 0, 20] }]\nteleporter = [{ position = [0, 0, -8], to = [300, 0, 0] }]",
    )
    .rules(Default::default());
    let reach = Reach::of(Arc::new(rules.clone()));
    let quickest = Survey::new(&reach, &|| false).quickest_verdict();
    assert!(apsis_tests::wins(&rules, &quickest.run));
}
