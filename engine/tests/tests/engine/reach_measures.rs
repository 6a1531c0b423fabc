//! Reach's figures against brute force and against moved platforms, its flaws, and fitting a level.

use crate::reach_levels::{hops, hops_of, is_finishable, level, platform, slab};
use apsis_lab::{FitTarget, FlawKind, HopGrade, HopReport, Reach, Survey, fit, still_wins};
use apsis_sim::{Button, Intent, Level, Rules, Solid, step_alone};
use apsis_tests::{as_one_mesh, random_level};
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// A runway that ends 30 m ahead, and a long platform beyond it.
fn gap_level(feel: &str, gap: f32, rise: f32) -> Rules {
    let far = platform(rise, -70.0 - gap..-30.0 - gap);
    level(
        feel,
        [0.0, rise + 1.0, -68.0 - gap],
        &[&platform(0.0, -30.0..2.0), &far],
    )
}

/// How many ticks there are at which a held jump, with forward held, lands on the far platform.
fn window_by_brute_force(rules: &Rules) -> u32 {
    let level = Level::new(rules.layout.clone(), Arc::default(), None);
    let lands = |takeoff: &u32| {
        let mut body = level.spawn(&rules.feel, None, 0);
        (0..takeoff + 300).any(|tick| {
            let mut intent = Intent::moving(Vec2::Y);
            if tick >= *takeoff {
                intent = intent.holding(Button::Jump, tick == *takeoff);
            }
            step_alone(&level, &rules.feel, &mut body, intent, tick);
            body.ground
                .is_some_and(|ground| ground.solid == Solid::Block(1))
        })
    };
    (0..480).filter(lands).count() as u32
}

#[test]
fn the_gap_the_rise_and_the_window_are_those_of_the_level() {
    for (feel, gap, rise) in [
        ("arena", 6.5, 0.0),
        ("tight", 4.0, 1.0),
        ("heavy", 3.0, -1.0),
        ("space-jump", 7.0, 0.5),
    ] {
        let rules = gap_level(feel, gap, rise);
        let window = window_by_brute_force(&rules);
        for hop in [&hops(&rules)[0], &hops(&as_one_mesh(&rules))[0]] {
            let measure = &hop.measure;
            assert!(
                (measure.gap - gap).abs() < 0.01 && (measure.rise - rise).abs() < 0.01,
                "{feel}: {} and {}",
                measure.gap,
                measure.rise
            );
            assert!(
                hop.needs.is_empty() && measure.window.unwrap().abs_diff(window) <= 1,
                "{feel}: {:?} against {window}",
                measure.window
            );
        }
    }
}

#[test]
fn a_platform_can_be_moved_away_by_its_margin_and_hardly_further() {
    for feel in [
        "space-jump",
        "triple-jump",
        "heavy",
        "arena",
        "classic",
        "moon",
        "acrobat",
        "strafer",
    ] {
        // Over a gap that is no wider than the body, neither the last tick of a flight nor a ledge grab is counted.
        let narrow_slack = if feel == "acrobat" { 2.5 } else { 0.8 };
        for (gap, rise, slack) in [
            (
                2.0 * gap_level(feel, 1.0, 0.0).feel.body.radius,
                0.0,
                narrow_slack,
            ),
            (2.0, 0.8, 0.3),
            (2.0, -3.0, 0.3),
        ] {
            let margin = hops(&gap_level(feel, gap, rise))[0].measure.margin;
            let is_possible = |gap: f32| hops(&gap_level(feel, gap, rise))[0].is_possible();
            assert!(
                is_possible(gap + margin - 0.15),
                "{feel}, {gap} and {rise}: under {margin}"
            );
            assert!(
                !is_possible(gap + margin + slack),
                "{feel}, {gap} and {rise}: over {margin}"
            );
        }
    }
}

#[test]
fn a_hop_needs_the_plainest_moves_and_its_plain_margin_counts_no_others() {
    let easy = &hops(&gap_level("space-jump", 4.0, 0.0))[0];
    assert!(easy.needs.is_empty() && easy.measure.margin > easy.measure.plain_margin + 4.0);
    let beyond = &hops(&gap_level(
        "space-jump",
        4.5 + easy.measure.plain_margin,
        0.0,
    ))[0];
    assert_eq!(beyond.needs, ["dash"]);
    assert!(
        beyond.difficulty() > Some(0.0)
            && hops(&gap_level("space-jump", 8.5, 0.0))[0].difficulty() > easy.difficulty()
    );
    assert_eq!(
        hops(&gap_level("acrobat", 14.5, 0.0))[0].needs,
        ["long jump"]
    );
}

#[test]
fn the_margin_onto_stairs_is_to_the_whole_flight() {
    let stairs = "[[box]]\nshape = \"stairs\"\ncenter = [0, 2, -9]\nsize = [4, 4, 8]\n";
    let hops = hops(&level(
        "arena",
        [0.0, 5.0, -12.8],
        &[&platform(0.0, -3.0..12.0), stairs],
    ));
    assert_eq!(hops.len(), 1);
    assert!(hops[0].measure.margin > 4.0, "{}", hops[0].measure.margin);
}

#[test]
fn coins_out_of_reach_pits_and_shortcuts_are_found() {
    let parts = [
        platform(0.0, -3.0..2.0),
        platform(0.0, -6.5..-4.5),
        platform(0.0, -12.0..-8.0),
        slab(4.0..9.0, -7.0..-6.0, -12.0..-8.0),
        slab(-9.0..-4.0, -1.0..-0.5, -12.0..-8.0),
        "[[checkpoint]]\nname = \"Middle\"\nposition = [0, 0, -5.5]\nradius = 0.3\n".to_owned(),
        "[[coin]]\nname = \"Low\"\nposition = [0, 2.5, 0]\n[[coin]]\nname = \"High\"\nposition = [0, 6, 0]\n".to_owned(),
        "[[coin]]\nname = \"Over the void\"\nposition = [0, -2, 6]\n".to_owned(),
    ];
    let reach = Reach::of(Arc::new(level(
        "arena",
        [0.0, 1.0, -11.0],
        &[&parts.concat()],
    )));
    let mut survey = Survey::new(&reach, &|| false);
    let route = survey.verdict(&|_| {}).route;
    let flaws = [
        survey.unreached(&|_| {}),
        survey.dead_ends(&route, &|_| {}),
        survey.shortcuts(&route),
    ]
    .concat();
    let found: Vec<_> = flaws
        .iter()
        .map(|flaw| (flaw.kind, flaw.name.as_str()))
        .collect();
    assert_eq!(
        found,
        [
            (FlawKind::Unreached, "High"),
            (FlawKind::DeadEnd, "Box 4"),
            (FlawKind::Shortcut, "Middle")
        ]
    );
}

/// Six platforms in a row, with a coin on the fourth.
fn row() -> Rules {
    let platforms: String = (0..6_u8)
        .map(|index| -9.0 * f32::from(index))
        .map(|z| platform(0.0, z - 3.0..z + 3.0))
        .collect();
    level(
        "space-jump",
        [0.0, 1.0, -45.0],
        &[&platforms, "[[coin]]\nposition = [0, 1, -27]\n"],
    )
}

fn fitted(rules: &Rules, chosen: &[usize], target: FitTarget) -> Result<Rules, String> {
    let reach = Reach::of(Arc::new(rules.clone()));
    let hops = hops_of(&reach);
    let chosen: Vec<&HopReport> = chosen.iter().map(|index| &hops[*index]).collect();
    Ok(Rules {
        layout: Arc::new(fit(&reach, &chosen, target, &|| false)?),
        ..rules.clone()
    })
}

#[test]
fn a_fit_gives_the_wanted_figure_and_leaves_the_other_hops_as_they_were() {
    let rules = fitted(&row(), &[1], FitTarget::PlainMargin(1.0)).unwrap();
    let after = hops(&rules);
    assert!((after[1].measure.plain_margin - 1.0).abs() < 0.1 && after[1].needs.is_empty());
    assert!(
        [0, 2, 3, 4]
            .iter()
            .all(|index| (after[*index].measure.gap - 3.0).abs() < 0.01)
    );
    assert!(
        rules.layout.coins[0]
            .position
            .distance(rules.layout.blocks[3].center + Vec3::Y * 1.5)
            < 0.01
    );
    assert!(is_finishable(&rules));

    let after = hops(&fitted(&row(), &[0, 2, 3], FitTarget::Window(12)).unwrap());
    let windows = [0, 2, 3].map(|index| after[index].measure.window.unwrap());
    assert!(
        windows.iter().all(|window| window.abs_diff(12) <= 1),
        "{windows:?}"
    );

    let after = hops(&fitted(&row(), &[4], FitTarget::Margin(2.0)).unwrap());
    assert!((after[4].measure.margin - 2.0).abs() < 0.1 && after[4].needs == ["dash"]);
}

#[test]
fn a_fit_mends_a_hop_that_falls_short_and_says_why_when_it_cannot() {
    assert!(is_finishable(
        &fitted(&gap_level("arena", 14.0, 0.0), &[0], FitTarget::Margin(0.5)).unwrap()
    ));
    assert!(
        fitted(&row(), &[1], FitTarget::PlainMargin(30.0))
            .unwrap_err()
            .contains("cannot have that margin")
    );
    assert!(
        fitted(&as_one_mesh(&row()), &[1], FitTarget::Margin(1.0))
            .unwrap_err()
            .contains("one solid")
    );
    assert!(fitted(&row(), &[1], FitTarget::Margin(f32::NAN)).is_err());
}

#[test]
fn moving_one_platform_keeps_every_report_but_those_of_its_own_hops() {
    let before = Reach::of(Arc::new(row()));
    let reports = hops_of(&before);
    let mut rules = row();
    rules.layout = before.level().layout().clone();
    Arc::make_mut(&mut rules.layout).blocks[3].center.x += 0.5;
    let level = before
        .level()
        .edited(rules.layout.clone(), before.level().meshes().clone());
    let after = Reach::new(Arc::new(rules), &level, Some(&before), &|| false);
    let kept = after.carry_over(&before, reports.iter());
    assert_eq!(
        kept.values()
            .map(|report| report.to.as_str())
            .collect::<Vec<_>>(),
        ["Box 2", "Box 3", "Box 6"]
    );
    for (hop, report) in kept {
        assert_eq!(after.measure(hop, &|| false), report);
    }
}

#[test]
fn a_longer_coyote_time_never_shrinks_a_margin() {
    let margins = [0.0, 0.1, 0.2, 0.3].map(|seconds| {
        let mut rules = gap_level("tight", 5.0, 0.0);
        rules.feel.assist.coyote_time = seconds;
        hops(&rules)[0].measure.plain_margin
    });
    assert!(margins.is_sorted_by(|a, b| *a <= b + 0.03), "{margins:?}");
}

#[test]
fn a_shaft_that_wall_jumps_climb_could_be_any_height() {
    for height in [10.0, 16.0, 22.0, 30.0] {
        let floor = slab(-6.0..6.0, -1.0..0.0, -8.0..2.0);
        let tower = slab(-6.0..6.0, 0.0..height, -20.0..-8.0);
        let opposite = slab(-6.0..6.0, 2.5..height, -5.5..-5.0);
        let hops = hops(&level(
            "explorer",
            [0.0, height + 1.0, -14.0],
            &[&floor, &tower, &opposite],
        ));
        let climb = hops.iter().find(|hop| hop.measure.rise > 9.0).unwrap();
        assert_eq!(climb.plain_margin_label(), "over 100 m", "{height} m");
    }
}

/// A floor under many pillars, with a runway and a ledge at one end of it.
fn town(gap: f32) -> Rules {
    let mut parts = platform(0.0, -10.0..2.0) + &platform(0.0, -200.0..-10.0 - gap);
    for index in 0..40 {
        let z = -30.0 - 4.0 * index as f32;
        parts += &slab(1.0..2.0, 0.0..1.0, z..z + 1.0);
    }
    level("tight", [0.0, 1.0, -198.0], &[&parts])
}

#[test]
fn a_part_of_an_edited_level_gives_the_figures_of_the_whole() {
    let before = Reach::of(Arc::new(town(3.0)));
    let old = hops_of(&before);
    let rules = Arc::new(town(3.6));
    let part = before.part_around(&old[0], &rules, &rules.level(0, None), &|| false);
    let previewed = part.measure_again(&old[0], &|| false).unwrap();
    let whole = &hops(&rules)[0];
    assert!((previewed.measure.gap - 3.6).abs() < 0.01);
    assert!((previewed.measure.margin - whole.measure.margin).abs() < 0.03);
    assert_eq!(previewed.measure.window, whole.measure.window);
    let nodes = |reach: &Reach| reach.navigator().mesh.nodes.len();
    assert!(nodes(&part) * 2 < nodes(&before));
    assert_eq!(part.measure_again(old.last().unwrap(), &|| false), None);
}

#[test]
fn an_old_run_is_replayed_to_see_whether_it_still_wins() {
    let before = Reach::of(Arc::new(town(3.0)));
    let route = Survey::new(&before, &|| false).verdict(&|_| {}).route;
    let is_won = |gap: f32| {
        let rules = town(gap);
        still_wins(&route, &rules, &rules.level(0, None), &|| false)
    };
    assert!(is_won(2.8) && !is_won(8.0));
}

#[test]
fn a_hop_that_only_the_route_makes_has_no_figures() {
    let reach = Reach::of(Arc::new(gap_level("arena", 3.0, 0.0)));
    let route = Survey::new(&reach, &|| false).verdict(&|_| {}).route;
    let mut report = reach.measure(route.hops[0].0, &|| false);
    assert_eq!(reach.made_on_route(&report, &route), None);
    // As if no search from a stand had made it.
    report.measure.is_possible = false;
    let made = reach.made_on_route(&report, &route).unwrap();
    assert!(made.is_possible() && made.grade() == HopGrade::Unmeasured);
    assert_eq!((made.difficulty(), made.measure.window), (None, None));
    assert_eq!(
        [made.margin_label(), made.window_label()],
        ["unmeasured"; 2]
    );
}

#[test]
fn a_gravity_lift_is_a_hop_upward_by_its_zone() {
    let floors = platform(0.0, -3.0..3.0) + &platform(15.0, -12.0..-6.0);
    let lift = "[[gravity_zone]]\ncenter = [0, 7, -3]\nsize = [3, 14, 3]\ndown = [0, 1, 0]\n";
    let rules = level("tight", [0.0, 16.0, -10.0], &[&floors, lift]);
    let [hop] = &hops(&rules)[..] else { panic!() };
    assert!(
        (hop.measure.rise - 15.0).abs() < 0.01,
        "{}",
        hop.measure.rise
    );
    assert_eq!(hop.needs, ["gravity zone"]);
    assert!(is_finishable(&rules));
}

#[test]
fn a_hop_by_a_lift_is_as_hard_as_the_jump_into_it() {
    let lift_hop = |gap: f32| {
        let floors = platform(0.0, -10.0..3.0) + &platform(20.0, -20.0 - gap..-14.0 - gap);
        let lift = format!(
            "[[gravity_zone]]\ncenter = [0, 9, {}]\nsize = [3, 22, 3]\ndown = [0, 1, 0]\n",
            -11.5 - gap
        );
        let mut rules = level("tight", [0.0, 21.0, -18.0 - gap], &[&floors, &lift]);
        rules.feel.dash.speed = 0.0;
        hops(&rules).remove(0)
    };
    let [near, far, beyond] = [4.0, 5.5, 9.0].map(lift_hop);
    assert!(near.is_possible() && far.is_possible() && !beyond.is_possible());
    assert!(far.measure.window < near.measure.window && near.measure.window < Some(60));
    assert!((near.measure.margin - far.measure.margin - 1.5).abs() < 0.3);
    assert!(
        (-3.0..-0.5).contains(&beyond.measure.margin),
        "{}",
        beyond.measure.margin
    );
}

#[test]
fn a_floor_that_is_too_far_below_hides_no_hop_between_platforms() {
    let floor = slab(-50.0..50.0, -1.0..0.0, -50.0..50.0);
    let steps = slab(-2.0..2.0, 0.0..2.0, -10.0..-6.0) + &platform(4.0, -21.0..-17.0);
    let rules = level("tight", [0.0, 5.0, -19.0], &[&floor, &steps]);
    assert!(
        hops(&rules)
            .iter()
            .any(|hop| hop.from == "Box 2" && hop.to == "Box 3")
    );
}

#[test]
fn a_fit_on_a_ceiling_leaves_its_zone_where_it_is() {
    let ceilings = platform(9.0, -14.0..-2.0) + &platform(9.0, -40.0..-18.0);
    let zone = "[[gravity_zone]]\ncenter = [0, 4, -22]\nsize = [8, 8.5, 40]\ndown = [0, 1, 0]\n";
    let rules = level(
        "tight",
        [0.0, 7.0, -38.0],
        &[&platform(0.0, -4.0..3.0), &ceilings, zone],
    );
    let reach = Reach::of(Arc::new(rules.clone()));
    let hops = hops_of(&reach);
    assert_eq!(hops[0].margin_label(), "over 100 m");
    let across = hops
        .iter()
        .find(|hop| hop.from == "Box 2 (2)" && hop.to == "Box 3 (2)")
        .unwrap();
    let fitted = fit(&reach, &[across], FitTarget::PlainMargin(1.0), &|| false).unwrap();
    assert!(fitted.blocks[2].center != rules.layout.blocks[2].center);
    assert!(fitted.gravity_zones == rules.layout.gravity_zones);
}

#[test]
fn a_goal_high_over_a_narrow_runway_is_run_up_to_along_it() {
    for turn in [0, 35, 90] {
        let runway =
            slab(-1.5..1.5, -1.0..0.0, -35.0..35.0) + &format!("rotation = [0, {turn}, 0]\n");
        let hop = &hops(&level("acrobat", [0.0, 8.0, 0.0], &[&runway]))[0];
        assert!(
            hop.needs.contains(&"third jump".to_owned()),
            "{turn}: {:?}",
            hop.needs
        );
    }
}

#[test]
fn a_part_of_a_mesh_or_of_a_planet_gives_the_figures_of_the_whole() {
    let planet = Rules::clone(&random_level(704).rules);
    assert!(!planet.layout.planets.is_empty());
    for rules in [as_one_mesh(&town(3.0)), planet].map(Arc::new) {
        let whole = Reach::of(rules.clone());
        for hop in &hops_of(&whole)[..2] {
            let part = whole.part_around(hop, &rules, whole.level(), &|| false);
            let previewed = part.measure_again(hop, &|| false).unwrap();
            let [got, wanted] = [previewed.measure.margin, hop.measure.margin];
            assert!((got - wanted).abs() < 0.1, "{}: {got}, {wanted}", hop.to);
        }
    }
}
