//! Courses on planets: generating one, and reshaping the ground under one.

use crate::builtin::{self, scenario};
use apsis_lab::{Reach, Survey};
use apsis_sim::{Feel, Level, Rules};
use std::sync::Arc;

#[test]
fn a_generated_course_can_be_finished_by_the_feel_that_it_was_made_for() {
    let feel_names = [
        "space-jump",
        "classic",
        "heavy",
        "moon",
        "arena",
        "tight",
        "triple-jump",
    ];
    for seed in 0..14 {
        let feel: Feel = builtin::part(feel_names[seed as usize % feel_names.len()]).unwrap();
        let mut scenario = apsis_files::Scenario::default();
        scenario.replace_level_with(builtin::random_planet(seed));
        let ground = Level::new(scenario.layout.into(), Arc::default(), None);
        let level = Level::new(
            apsis_lab::generate_course(&ground, &feel, seed, &|| false)
                .unwrap()
                .into(),
            Arc::default(),
            Some(&ground),
        );
        let rules = Rules {
            feel,
            layout: level.layout().clone(),
            ..Rules::default()
        };
        let reach = Reach::new(Arc::new(rules), &level, None, &|| false);
        let run = Survey::new(&reach, &|| false).verdict(&|_| {}).run;
        assert!(run.len() > 300, "seed {seed}");
    }
}

#[test]
fn an_edit_of_a_planet_that_leaves_its_ground_alone_moves_nothing() {
    let boxes: String = (0..20)
        .map(|index| format!("[[box]]\ncenter = [{index}, 22, 3]\n"))
        .collect();
    let mut level = scenario(&format!("[[planet]]\npreset = \"meadow\"\n{boxes}"));
    let before = level.layout.blocks.clone();
    level.edit_planets(|planets| planets[0].planet.shape.rename_layer(0, "land"));
    assert_eq!(level.layout.blocks, before);
}
