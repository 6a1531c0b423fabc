//! The solver, on the feels that ship.

use crate::builtin::{self, PRESETS};
use apsis_files::PresetKind;
use apsis_lab::{JumpCurve, Press, SOLVER_KEYS, SolveRequest, Target};
use apsis_params::diff;
use apsis_sim::Feel;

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
    let mut random = fastrand::Rng::with_seed(4);
    for case in 0..200 {
        let start = &feels[case % feels.len()];
        let mut wanted = if case % 2 == 0 {
            start.clone()
        } else {
            feels[random.usize(..feels.len())].clone()
        };
        let lock = (case % 4 == 0).then(|| SOLVER_KEYS[random.usize(..SOLVER_KEYS.len())]);
        let jump = &mut wanted.jump;
        for (key, value) in [
            ("gravity", &mut wanted.gravity),
            ("jump.pulse", &mut jump.pulse),
            ("jump.fall_multiplier", &mut jump.fall_multiplier),
            ("run.speed", &mut wanted.run.speed),
        ] {
            *value *= if lock == Some(key) {
                1.0
            } else {
                0.75 + 0.6 * random.f32()
            };
        }
        let figures = JumpCurve::measure(&wanted, Press::Held).metrics().unwrap();
        let asked = Target::ALL
            .into_iter()
            .filter(|target| case % 3 > 0 || *target as usize == case / 3 % 4 || random.bool());
        let request = SolveRequest {
            targets: asked.map(|target| (target, target.of(&figures))).collect(),
            locked: lock.map(str::to_owned).into_iter().collect(),
            ..SolveRequest::default()
        };

        let answer = request.solve(start, EFFORT);
        let got = JumpCurve::measure(&answer.feel, Press::Held)
            .metrics()
            .unwrap();
        for (target, value) in &request.targets {
            let allowed = if target.unit() == "s" {
                1.01 / 60.0
            } else {
                0.01 * value
            };
            assert!(
                (target.of(&got) - value).abs() <= allowed,
                "case {case}: {request:?} gave {got:?}"
            );
        }
        assert!(answer.misses.is_empty());
        assert!(
            diff(start, &answer.feel)
                .values
                .iter()
                .all(|change| SOLVER_KEYS.contains(&&*change.key) && Some(&*change.key) != lock)
        );
    }
}

#[test]
fn a_small_wish_makes_a_small_change_and_one_already_met_makes_none() {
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
