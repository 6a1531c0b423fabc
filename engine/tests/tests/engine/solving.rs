//! The solver, on the feels that ship.

use crate::builtin::{self, PRESETS};
use apsis_files::PresetKind;
use apsis_lab::{JumpCurve, Press, SolveRequest, Target};
use apsis_params::diff;
use apsis_sim::{Feel, plain_jump};

const EFFORT: u32 = 2_000_000;

fn feels() -> Vec<Feel> {
    PRESETS
        .iter()
        .filter(|(_, preset)| preset.kind == PresetKind::Feel)
        .map(|(name, _)| builtin::part(name).unwrap())
        .collect()
}

#[test]
fn it_hits_200_seeded_targets_drawn_from_real_feels() {
    let feels = feels();
    let keys = plain_jump().solver_keys;
    let mut random = fastrand::Rng::with_seed(4);
    for case in 0..200 {
        let start = &feels[case % feels.len()];
        let mut wanted = if case % 2 == 0 {
            start.clone()
        } else {
            feels[random.usize(..feels.len())].clone()
        };
        let locked_key = (case % 4 == 0).then(|| keys[random.usize(..keys.len())].as_str());
        let jump = &mut wanted.jump;
        for (key, value) in [
            ("gravity", &mut wanted.gravity),
            ("jump.pulse", &mut jump.pulse),
            ("jump.fall_multiplier", &mut jump.fall_multiplier),
            ("run.speed", &mut wanted.run.speed),
        ] {
            if locked_key != Some(key) {
                *value *= 0.75 + 0.6 * random.f32();
            }
        }
        let metrics = JumpCurve::measure(&wanted, Press::Held).metrics().unwrap();
        let targets = Target::ALL
            .into_iter()
            .take(4)
            .filter(|target| case % 3 > 0 || *target as usize == case / 3 % 4 || random.bool());
        let request = SolveRequest {
            targets: targets
                .map(|target| (target, target.of(&metrics)))
                .collect(),
            locked: locked_key.map(str::to_owned).into_iter().collect(),
            ..SolveRequest::default()
        };

        let solution = request.solve(start, EFFORT);
        let achieved = JumpCurve::measure(&solution.feel, Press::Held)
            .metrics()
            .unwrap();
        for (target, value) in &request.targets {
            let tolerance = if target.unit() == "s" {
                1.01 / 60.0
            } else {
                0.01 * value
            };
            assert!(
                (target.of(&achieved) - value).abs() <= tolerance,
                "case {case}: {request:?} gave {achieved:?}"
            );
        }
        assert!(solution.misses.is_empty());
        assert!(
            diff(start, &solution.feel)
                .values
                .iter()
                .all(|change| keys.contains(&change.key) && Some(&*change.key) != locked_key)
        );
    }
}

#[test]
fn a_small_request_makes_a_small_change_and_one_already_met_makes_none() {
    for feel in feels() {
        let height = JumpCurve::measure(&feel, Press::Held)
            .metrics()
            .unwrap()
            .height;
        let solve = |height| {
            SolveRequest {
                targets: vec![(Target::Height, height)],
                ..SolveRequest::default()
            }
            .solve(&feel, EFFORT)
            .feel
        };
        assert_eq!(solve(height), feel);
        let higher = solve(height * 1.1);
        assert!(higher.jump.pulse_count == feel.jump.pulse_count && higher.run == feel.run);
        assert!(
            (higher.gravity / feel.gravity - 1.0).abs() < 0.15
                && (higher.jump.pulse / feel.jump.pulse - 1.0).abs() < 0.15
        );
    }
}
