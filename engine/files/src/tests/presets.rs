//! Reading and writing presets, and the messages for faulty ones.

use crate::*;
use apsis_params::{Color, Leaf, Slot, Value, find, leaves};
use apsis_planet::{LayerKind, Planet};
use apsis_sim::Block;
use glam::Vec3;

const FEEL: &str = "format = 1\nkind = \"feel\"\n";

fn builtins() -> Builtins {
    let hills = "format = 1\nkind = \"planet\"\nradius = 30\nseed = 5\n[[layer]]\nname = \"a\"\n[[layer]]\nname = \"b\"\n";
    Builtins::from([(
        "hills".to_owned(),
        BuiltinPreset {
            kind: PresetKind::Planet,
            text: hills,
        },
    )])
}

fn parse(text: &str) -> Result<Preset, Problems> {
    Preset::parse(text, "mine.toml", &builtins())
}

#[test]
fn a_file_as_people_type_it_reads_like_a_clean_one() {
    let clean = "format = 1\nkind = \"planet\"\nradius = 20.0\nresolution = 12\n[color]\ncliff = \"#ffcc00\"\n[[layer]]\nkind = \"ridged\"\n";
    let expected: Planet = parse(clean).unwrap().into_inner("").unwrap();
    assert_eq!(
        (expected.shape.layers[0].kind, expected.colors.cliff),
        (LayerKind::Ridged, Color([255, 204, 0]))
    );
    let variations = [
        ("20.0", "20"),
        ("12", "12.0"),
        ("#ffcc00", "#fc0"),
        ("#ffcc00", "#FFCC00"),
        ("ridged", "Ridged"),
        ("\n", "\r\n"),
        ("format", "\u{feff}format"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("typed.toml");
    let utf16: Vec<u8> = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let mut files = vec![utf16];
    for (from, to) in variations {
        files.push(clean.replace(from, to).into_bytes());
    }
    for bytes in files {
        std::fs::write(&path, &bytes).unwrap();
        assert_eq!(
            Preset::load(&path, &builtins()),
            Ok(expected.clone().into()),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_fault_is_named_with_its_file_line_key_and_what_is_allowed() {
    let faults = [
        (
            format!("{FEEL}[jump]\ndecya = 0.5"),
            "mine.toml:4: jump.decya: unknown key; did you mean `decay`?",
        ),
        (
            format!("{FEEL}decay = 0.5"),
            "mine.toml:3: decay: unknown key; did you mean `jump.decay`?",
        ),
        (
            format!("{FEEL}gravity = nan"),
            "mine.toml:3: gravity: nan is not allowed; the range is 0 to 1000",
        ),
        (
            format!("{FEEL}gravity = 1e39"),
            "mine.toml:3: gravity: 1e39 is not allowed; the range is 0 to 1000",
        ),
        (
            format!("{FEEL}\n[jump]\npulse_count = 601"),
            "mine.toml:5: jump.pulse_count: 601 is not allowed; the range is 1 to 600",
        ),
        (
            format!("{FEEL}gravity = 9,8"),
            "write decimals with a point",
        ),
        (
            "format = 2\nkind = \"feel\"".to_owned(),
            "mine.toml:1: format: format 2 is newer than this Apsis",
        ),
        (
            "format = 1\nkind = \"fell\"".to_owned(),
            "did you mean \"feel\"?",
        ),
        (
            "format = 1\nkind = \"planet\"\n[[layer]]\nmask = \"sea\"".to_owned(),
            "mine.toml:4: layer.0.mask: no layer is named \"sea\"",
        ),
        (format!("{FEEL}gravity\u{a0}= 9"), "no-break space"),
        (String::new(), "a preset starts with `format = 1`"),
    ];
    for (text, expected) in faults {
        let message = parse(&text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let wrong_kind = parse(FEEL)
        .unwrap()
        .into_inner::<Planet>("mine.toml")
        .unwrap_err();
    assert!(
        wrong_kind
            .to_string()
            .contains("this is a feel, and a planet is needed")
    );
}

#[test]
fn tables_merge_over_a_preset_and_arrays_replace() {
    let text = "format = 1\nkind = \"scenario\"\n[[planet]]\npreset = \"hills\"\nseed = 9\ncenter = [1, 2, 3]\n[[planet.layer]]\nname = \"c\"";
    let placed = parse(text)
        .unwrap()
        .into_inner::<Scenario>("")
        .unwrap()
        .layout
        .planets
        .remove(0);
    let shape = placed.planet.shape;
    assert_eq!(
        (placed.center, shape.radius, shape.seed, shape.layers.len()),
        (Vec3::new(1.0, 2.0, 3.0), 30.0, 9, 1)
    );
}

#[test]
fn any_values_within_the_limits_are_saved_and_read_back_exactly() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..40 {
        let mut scenario = Scenario::default();
        scenario.replace_level_with(
            Preset::parse(builtins()["hills"].text, "", &builtins())
                .unwrap()
                .into_inner("")
                .unwrap(),
        );
        scenario.layout.blocks = [Block::default(), Block::default()].into();
        scenario.layout.goal = Some(Default::default());
        for Leaf { key, .. } in leaves(&scenario) {
            let mut field = find(&mut scenario, &key).unwrap();
            let (low, high) = field.spec.limits.clone().into_inner();
            let mut number = || low + (high - low) * random.f64().powi(4);
            let value = match &field.slot {
                Slot::Number(_) => Value::Number(number() as f32),
                Slot::Count(_) => Value::Count(number() as u32),
                Slot::Vector(_) => {
                    Value::Vector(Vec3::new(number() as f32, number() as f32, number() as f32))
                }
                Slot::Color(_) => Value::Color(Color::hex(random.u32(..))),
                Slot::Text(_) if !key.ends_with("mask") => {
                    Value::Text(format!("\"'\\\n星 #{}", random.u8(..)))
                }
                _ => Value::Switch(random.bool()),
            };
            field.slot.set(value);
        }
        scenario.layout.blocks[0].name += " that carries";
        let carrier = scenario.layout.blocks[0].name.clone();
        scenario.layout.goal.as_mut().unwrap().attached_to = carrier;
        let preset = Preset::from(scenario);
        assert_eq!(parse(&preset.to_toml()), Ok(preset));
    }
}

#[test]
fn a_save_that_fails_halfway_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    save(&path, FileKind::Text, "old").unwrap();
    let disk_fills_up = |file: &mut dyn std::io::Write| {
        file.write_all(b"half")?;
        Err(std::io::ErrorKind::StorageFull.into())
    };
    let problem = crate::output::save_with(&path, FileKind::Text, disk_fills_up).unwrap_err();
    assert!(problem.to_string().contains("could not be saved"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_model_that_is_gone_keeps_its_reference_through_a_save_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let first = folder.path().join("a.toml");
    let second = folder.path().join("b.toml");
    std::fs::write(
        &first,
        "format = 1\nkind = \"scenario\"\n[[model]]\npath = 'art\\gone.obj'",
    )
    .unwrap();
    Preset::load(&first, &builtins())
        .unwrap()
        .save(&second, &builtins())
        .unwrap();
    assert!(
        std::fs::read_to_string(&second)
            .unwrap()
            .contains("path = \"art/gone.obj\"")
    );
}
