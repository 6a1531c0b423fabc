//! Damaged presets, recordings and models. Each must be refused or be usable, and nothing may panic.

use apsis::base::builtin::PRESETS;
use apsis_files::{LoadHooks, Preset, Recording, export_planet, load_model};
use apsis_planet::Planet;
use apsis_sim::{Button, Intent, Timeline};
use rayon::prelude::*;
use std::path::Path;

const ROUNDS: u32 = 60_000;
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const GLTF_SAMPLE: &str = "engine/files/src/tests/gltf/every_feature.gltf";
const FUZZ_TOKENS: [&str; 27] = [
    "nan",
    "-inf",
    "1e39",
    "-1",
    "0",
    "4294967296",
    "1e-45",
    "18446744073709551615",
    "null",
    "5126",
    "[]",
    "{}",
    "\"\"",
    "[[",
    "\\\n",
    "\n",
    "/",
    "//",
    "#",
    ",",
    ".",
    "=",
    "\u{feff}",
    "星",
    "\npreset = \"turf\"\n",
    "\nf -9 1 1 99999999999\n",
    "\nmap_Kd -s 1 gear.obj\n",
];

fn damaged(sample: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..random.u8(1..4) {
        let from = random.usize(..=bytes.len());
        let word_end = from
            + bytes[from..]
                .iter()
                .take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'.')
                .count();
        let to = (from + random.usize(..200)).min(bytes.len());
        let excerpt = sample.iter().skip(random.usize(..sample.len())).take(80);
        match random.u8(..9) {
            0 => bytes.truncate(from),
            1 => drop(bytes.drain(from..to)),
            2 => bytes.insert(from, random.u8(..)),
            3 => drop(bytes.splice(from..from, excerpt.copied())),
            4 => drop(bytes.splice(from..word_end, random.u32(..3000).to_string().bytes())),
            // This keeps the length, which a binary file states in its header.
            5 if from < bytes.len() => bytes[from] = random.u8(..),
            _ => drop(bytes.splice(
                from..word_end,
                FUZZ_TOKENS[random.usize(..FUZZ_TOKENS.len())].bytes(),
            )),
        }
    }
    bytes
}

fn is_accepted(path: &Path) -> bool {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("obj" | "mtl") => load_model(&path.with_extension("obj"), &|_| true)
            .map(apsis_files::LoadedModel::into_meshes)
            .is_ok(),
        Some("glb" | "gltf") => load_model(path, &|_| true)
            .map(apsis_files::LoadedModel::into_meshes)
            .is_ok(),
        Some(Recording::EXTENSION) => Recording::load(
            path,
            &PRESETS,
            LoadHooks {
                tweak: &|_| Ok(()),
                load_collision_mesh: &mut |_| None,
            },
        )
        .map(|recording| recording.replay(|_| {}))
        .is_ok(),
        _ => Preset::load(path, &PRESETS)
            .inspect(|preset| {
                if let Preset::Scenario(scenario) = preset
                    && !scenario.rules(Default::default()).is_generated()
                {
                    Timeline::new(scenario.rules(Default::default()).into())
                        .step(Intent::default().holding(Button::Fire, true));
                }
            })
            .is_ok(),
    }
}

fn planet_glb() -> std::io::Result<Vec<u8>> {
    let mut planet: Planet = apsis::base::builtin::part("terra").map_err(std::io::Error::other)?;
    planet.shape.resolution = 2;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("planet.glb");
    export_planet(&planet, &[], &path, &PRESETS).map_err(std::io::Error::other)?;
    std::fs::read(path)
}

pub fn readers(first_seed: u32) -> std::io::Result<Vec<String>> {
    let mut samples: Vec<_> = PRESETS
        .values()
        .map(|preset| ("preset.toml", preset.text.as_bytes().to_vec()))
        .collect();
    let model = [
        ("gear.obj", "assets/models/gear.obj"),
        ("gear.mtl", "assets/models/gear.mtl"),
    ];
    for (name, path) in model.into_iter().chain([
        ("run.apsis", "app/tests/fixtures/recording.apsis"),
        ("model.gltf", GLTF_SAMPLE),
    ]) {
        samples.extend(std::iter::repeat_n(
            (name, std::fs::read(format!("{ROOT}/{path}"))?),
            5,
        ));
    }
    samples.extend(std::iter::repeat_n(("model.glb", planet_glb()?), 5));
    let round = |seed: u32| {
        let folder = tempfile::tempdir()?;
        let mut random = fastrand::Rng::with_seed(seed.into());
        for (name, path) in model {
            std::fs::copy(format!("{ROOT}/{path}"), folder.path().join(name))?;
        }
        let (name, sample) = &samples[random.usize(..samples.len())];
        std::fs::write(folder.path().join(name), damaged(sample, &mut random))?;
        Ok(
            std::panic::catch_unwind(|| is_accepted(&folder.path().join(name))).map_err(|_| {
                format!(
                    "seed {seed}: {name} panics, and is kept in {}",
                    folder.keep().display()
                )
            }),
        )
    };
    let results = (first_seed..first_seed + ROUNDS)
        .into_par_iter()
        .map(round)
        .collect::<std::io::Result<Vec<_>>>()?;
    println!(
        "readers: {} of {ROUNDS} damaged files were accepted",
        results.iter().filter(|result| **result == Ok(true)).count()
    );
    Ok(results.into_iter().filter_map(Result::err).collect())
}
