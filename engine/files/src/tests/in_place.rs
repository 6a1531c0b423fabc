//! Saving over a preset keeps its comments, its layout and its `preset` lines.

use crate::*;
use apsis_params::{Slot, find, leaves};
use apsis_sim::{Block, Goal, Waypoint};
use std::path::Path;

const LEVEL: &str = r##"# My level
format = 1
kind = "scenario"
checkpoint = [
  { position = [0, 0, -4] },
  { position = [0, 0, -9], radius = 3 },
]

[feel]
preset = "bouncy"   # for now
jump.decay = 0.9 # snappy

# --- Platforms ---

# Where it starts
[[box]]
name = "floor"
size = [20, 1, 20] # wide

[[planet]]
preset = "hilly"
center = [0, -90, 0]

# It bobs
[[box]]
center = [0, 2, -6]
color = "#ff8800"
[box.motion]
bob = 1 # gently

# The last hop
[[box]]
center = [0, 4, -12]
motion = { rest = 2, waypoint = [{ offset = [3, 0, 0] }] }

[feel.run]
speed = 7
# The end
"##;

/// An edit that takes a small random number.
type Edit = fn(&mut Scenario, usize);

fn builtins() -> Builtins {
    let feel = "format = 1\nkind = \"feel\"\ngravity = 9\n[jump]\npulse = 11";
    let planet =
        "format = 1\nkind = \"planet\"\nradius = 30\n[[layer]]\noctaves = 2\n[[layer]]\nseed = 1";
    [
        (
            "bouncy".to_owned(),
            BuiltinPreset {
                kind: PresetKind::Feel,
                text: feel,
            },
        ),
        (
            "hilly".to_owned(),
            BuiltinPreset {
                kind: PresetKind::Planet,
                text: planet,
            },
        ),
    ]
    .into()
}

fn read(text: &str) -> Scenario {
    Preset::parse(text, "level", &builtins())
        .unwrap()
        .into_inner("level")
        .unwrap()
}

/// The text that results from editing a scenario and saving it over `text`.
fn save_after(text: &str, edit: impl FnOnce(&mut Scenario)) -> String {
    let mut scenario = read(text);
    edit(&mut scenario);
    let saved = Preset::from(scenario.clone())
        .patch_toml(text, Path::new("level.toml"), &builtins())
        .unwrap();
    assert!(read(&saved) == scenario, "{saved}");
    saved
}

#[test]
fn saving_over_a_file_changes_only_the_keys_that_were_edited() {
    for level in [LEVEL.to_owned(), LEVEL.replace('\n', "\r\n")] {
        assert_eq!(save_after(&level, |_| {}), level);
        assert_eq!(
            save_after(&level, |scenario| scenario.feel.jump.decay = 0.8),
            level.replace("0.9 #", "0.8 #")
        );
        assert_eq!(
            save_after(&level, |scenario| scenario.layout.blocks[0].size.y = 1.5),
            level.replace("[20, 1,", "[20, 1.5,")
        );
        assert_eq!(
            save_after(&level, |scenario| scenario.layout.checkpoints[1].radius =
                2.5),
            level.replace("= 3 }", "= 2.5 }")
        );
    }
    assert_eq!(
        save_after(LEVEL, |scenario| scenario.feel.gravity = 12.0),
        LEVEL.replace("snappy\n", "snappy\ngravity = 12.0\n")
    );
}

#[test]
fn comments_stay_with_their_objects_when_some_are_added_removed_or_reordered() {
    let added = save_after(LEVEL, |scenario| {
        scenario.layout.blocks.insert(
            2,
            Block {
                name: "new".to_owned(),
                ..Block::default()
            },
        );
    });
    assert_eq!(
        added,
        LEVEL.replace(
            "# The last hop",
            "[[box]]\nname = \"new\"\n\n# The last hop"
        )
    );

    let removed = save_after(LEVEL, |scenario| {
        scenario.layout.blocks.remove(0);
        scenario.layout.blocks[0].center.x = 1.0;
    });
    assert!(
        removed.contains("# --- Platforms ---\n\n# It bobs\n[[box]]\ncenter = [1.0, 2, -6]"),
        "{removed}"
    );
    assert!(!removed.contains("Where it starts") && loses_comments(LEVEL, &removed));

    let reordered = save_after(LEVEL, |scenario| scenario.layout.blocks.reverse());
    let line_set = |text: &str| {
        text.lines()
            .map(str::to_owned)
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(line_set(&reordered), line_set(LEVEL));
    assert!(
        reordered
            .find("# The last hop\n[[box]]\ncenter = [0, 4")
            .unwrap()
            < reordered.find("# It bobs").unwrap()
    );
}

#[test]
fn any_run_of_edits_reads_back_and_keeps_the_preset_lines() {
    let mut random = fastrand::Rng::with_seed(1);
    let edits: [Edit; 10] = [
        |scenario, index| {
            scenario
                .layout
                .blocks
                .insert(index % (scenario.layout.blocks.len() + 1), Block::default());
        },
        |scenario, index| {
            if index < scenario.layout.blocks.len() {
                scenario.layout.blocks.remove(index);
            }
        },
        |scenario, _| scenario.layout.blocks.reverse(),
        |scenario, index| {
            for block in scenario.layout.blocks.iter_mut().skip(index) {
                block.motion.waypoints.push(Waypoint::default());
            }
        },
        |scenario, _| {
            for block in scenario.layout.blocks.iter_mut() {
                block.motion.waypoints.clear();
            }
        },
        |scenario, _| {
            scenario.layout.goal = match scenario.layout.goal {
                Some(_) => None,
                None => Some(Goal::default()),
            };
        },
        |scenario, index| {
            let kept = scenario.layout.checkpoints.iter().cloned();
            scenario.layout.checkpoints = kept
                .chain(std::iter::repeat_with(Default::default))
                .take(index)
                .collect();
        },
        |scenario, index| {
            scenario.layout.planets[0]
                .planet
                .shape
                .layers
                .resize(index, Default::default());
        },
        |scenario, index| {
            scenario.layout.planets[0]
                .planet
                .sea
                .stops
                .resize(index, Default::default());
        },
        |scenario, index| {
            for leaf in leaves(scenario).into_iter().skip(index).step_by(17 + index) {
                let field = find(scenario, &leaf.key).unwrap();
                if let Slot::Number(number) = field.slot {
                    *number = field.spec.value_at(0.25 + 0.1 * index as f64) as f32;
                }
            }
        },
    ];
    for _ in 0..60 {
        let mut text = LEVEL.to_owned();
        for _ in 0..4 {
            text = save_after(&text, |scenario| {
                for _ in 0..3 {
                    edits[random.usize(..edits.len())](scenario, random.usize(..4));
                }
            });
            let kept = [
                "# My level",
                "\"bouncy\"   # for now",
                "preset = \"hilly\"",
                "--- Platforms ---",
                "# The end",
            ];
            assert!(kept.iter().all(|line| text.contains(line)), "{text}");
        }
    }
}

#[test]
fn a_new_object_takes_no_comments_from_one_that_was_deleted() {
    let replaced = save_after(LEVEL, |scenario| {
        let copy = Block {
            name: "copy".to_owned(),
            ..scenario.layout.blocks[1].clone()
        };
        scenario.layout.blocks.push(copy);
        scenario.layout.blocks.remove(0);
    });
    assert!(
        !replaced.contains("Where it starts") && !replaced.contains("# wide"),
        "{replaced}"
    );
    let renamed = save_after(LEVEL, |scenario| {
        scenario.layout.blocks[0].name = "ground".to_owned();
    });
    assert_eq!(renamed, LEVEL.replace("\"floor\"", "\"ground\""));
}

#[test]
fn in_an_inline_array_the_comment_that_ends_a_line_stays_with_its_object() {
    let line = |name: &str| format!("  {{ name = \"{name}\" }}, # about {name}\n");
    let level = |lines: &[String]| {
        format!(
            "format = 1\nkind = \"scenario\"\nbox = [ # all\n{}]\n",
            lines.concat()
        )
    };
    let text = level(&["a", "b", "c"].map(line));
    assert_eq!(
        save_after(&text, |scenario| {
            scenario.layout.blocks.remove(1);
        }),
        level(&["a", "c"].map(line))
    );
    assert_eq!(
        save_after(&text, |scenario| scenario.layout.blocks.reverse()),
        level(&["c", "b", "a"].map(line))
    );
    let added = save_after(&text, |scenario| {
        scenario.layout.blocks.push(Block {
            name: "d".to_owned(),
            ..Block::default()
        });
    });
    assert_eq!(
        added,
        text.replace("about c\n", "about c\n  { name = \"d\" },\n")
    );
    assert_eq!(
        save_after(&text, |scenario| scenario.layout.blocks[0].scenery = true),
        text.replace("\"a\" }", "\"a\", scenery = true }")
    );
    let no_comma = text.replace(", # about c", " # about c");
    assert!(
        save_after(&no_comma, |scenario| scenario.layout.blocks.reverse())
            .contains("\"c\" }, # about c\n")
    );
}
