//! Packs that other programs have zipped, and those that must be refused.

use super::samples::*;
use crate::*;
use std::io::Cursor;
use tempfile::{TempDir, tempdir};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const GREEN: [u8; 3] = [0, 255, 0];

/// Opens `level.zip` in a folder that also holds `outside.obj` and `outside.png`.
fn open(bytes: &[u8]) -> (TempDir, Result<Scenario, Problems>) {
    let folder = tempdir().unwrap();
    write(&folder.path().join("outside.obj"), TRIANGLE);
    write(&folder.path().join("outside.png"), png(GREEN));
    write(&folder.path().join("level.zip"), bytes);
    let scenario = load_scenario(&folder.path().join("level.zip"));
    (folder, scenario)
}

fn assert_refused(bytes: &[u8], reason: &str) {
    let error = open(bytes).1.map(drop).unwrap_err().to_string();
    assert!(
        error.contains("level.zip") && error.contains(reason),
        "{error}"
    );
}

fn with_scenario(name: &str, bytes: &[u8]) -> Vec<u8> {
    zip(&[
        (name, bytes),
        ("scenario.toml", scenario_text("").as_bytes()),
    ])
}

/// Overwrites part of the first entry's record in the central directory.
fn patch_header(mut zip: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let record = zip.windows(4).position(|word| word == b"PK\x01\x02");
    zip[record.unwrap() + offset..][..bytes.len()].copy_from_slice(bytes);
    zip
}

fn with_stated_size(zip: Vec<u8>, size: u32) -> Vec<u8> {
    patch_header(zip, 24, &size.to_le_bytes())
}

#[test]
fn it_opens_however_a_file_manager_has_zipped_it() {
    let text = scenario_text("model = [{ path = 'models/rock.obj' }]");
    let obj = format!("mtllib rock.mtl\n{TRIANGLE}");
    for (top, separator, scenario, method) in [
        ("", "/", "scenario.toml", CompressionMethod::STORE),
        ("./", "/", "Scenario.TOML", CompressionMethod::DEFLATE),
        (
            "My level/",
            "/",
            "scenario.toml",
            CompressionMethod::DEFLATE,
        ),
        ("niveau été\\", "\\", "cave.toml", CompressionMethod::STORE),
    ] {
        let models = format!("{top}Models{separator}");
        let entries: [(&str, &[u8]); 8] = [
            (&format!("__MACOSX/{top}._{scenario}"), b"\0\x05\x16\x07"),
            (&format!("{top}._{scenario}"), b"\0\x05\x16\x07"),
            (&format!("{top}.DS_Store"), b"\0"),
            (&format!("{top}{scenario}"), text.as_bytes()),
            (&models, b""),
            (&format!("{models}rock.obj"), obj.as_bytes()),
            (
                &format!("{models}rock.mtl"),
                b"newmtl own\nmap_Kd C:\\art\\skin.png",
            ),
            (&format!("{models}skin.png"), &png(GREEN)),
        ];
        let options = SimpleFileOptions::default().compression_method(method);
        let (folder, scenario) = open(&zip_with(options, &entries));
        let scenario = scenario.unwrap();
        assert_eq!(texture_color(scenario.model_paths().next().unwrap()), GREEN);
        assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    }
}

#[test]
fn a_scenario_cannot_name_a_file_outside_its_pack() {
    let elsewhere = tempdir().unwrap();
    let absolute = elsewhere.path().join("outside.obj");
    write(&absolute, TRIANGLE);
    for body in [
        "model = [{ path = '../outside.obj' }]".to_owned(),
        "player.model.path = 'models\\..\\..\\outside.obj'".to_owned(),
        format!("model = [{{ path = '{}' }}]", absolute.display()),
        "[[planet]]\nlayer = [{ kind = 'image', path = '../outside.png' }]".to_owned(),
        "[[planet]]\nscenery = [{ kind = 'model', path = '../outside.obj' }]".to_owned(),
    ] {
        let bytes = zip(&[("scenario.toml", scenario_text(&body).as_bytes())]);
        assert_refused(&bytes, "leads out of the pack");
    }
}

#[test]
fn a_model_cannot_name_a_file_outside_its_pack() {
    let obj = format!("mtllib rock.mtl\n{TRIANGLE}");
    let (folder, _) = open(&zip(&[
        ("rock.obj", obj.as_bytes()),
        ("rock.mtl", b"newmtl own\nmap_Kd ../outside.png"),
    ]));
    let model = load_model(&folder.path().join("level.zip/rock.obj"), &|_| true).unwrap();
    assert!(model.missing[0].message.contains("leads out of the pack"));
    assert!(model.mesh(|_| true).submeshes[0].material.is_none());
}

#[test]
fn a_recording_cannot_name_a_file_outside_its_pack_by_any_edit() {
    let source = tempdir().unwrap();
    let scenario = level(source.path(), "");
    let tape = apsis_sim::Tape {
        rules: scenario.rules(Default::default()).into(),
        ..Default::default()
    };
    let file = source.path().join("run.apsis");
    Recording::from_tape(tape, scenario.look)
        .save(&file)
        .unwrap();
    for assignment in [
        r#"["player.model.path", "../outside.obj"]"#,
        r#"["model", "[{ path = '../outside.obj' }]"]"#,
    ] {
        let text = std::fs::read_to_string(&file).unwrap()
            + &format!("[[change]]\ntick = 0\nwhat = 'edit'\nset = [{assignment}]");
        let (folder, _) = open(&with_scenario("recording.apsis", text.as_bytes()));
        let hooks = LoadHooks {
            tweak: &|_| Ok(()),
            load_collision_mesh: &mut |path| panic!("{path} was asked for"),
        };
        let loaded = Recording::load(&folder.path().join("level.zip"), &Builtins::new(), hooks);
        let error = loaded.map(drop).unwrap_err().to_string();
        assert!(error.contains("leads out of the pack"), "{error}");
    }
}

#[test]
fn entries_that_lead_out_link_clash_or_cannot_be_unpacked_are_refused() {
    for name in [
        "../a.obj",
        "a/../../b.obj",
        "..\\a.obj",
        "/a.obj",
        "C:\\a.obj",
    ] {
        assert_refused(&with_scenario(name, b""), "leads out of the pack");
    }
    assert_refused(
        &with_scenario("SCENARIO.toml", b""),
        "has the name of another",
    );
    let plain = with_scenario("rock.obj", b"");
    assert_refused(&patch_header(plain.clone(), 8, &[1]), "needs a password");
    assert_refused(
        &patch_header(plain, 10, &[14]),
        "neither stored nor deflated",
    );

    let mut linked = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    linked
        .add_symlink("rock.obj", "../outside.obj", options)
        .unwrap();
    assert_refused(linked.finish().unwrap().get_ref(), "is a symbolic link");
}

#[test]
fn one_past_a_limit_is_refused_from_its_listing() {
    let names: Vec<String> = (0..10_001).map(|index| index.to_string()).collect();
    let entries: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &[][..])).collect();
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::STORE);
    assert_refused(
        &zip_with(stored, &entries),
        "has 10001 entries, and the limit for a pack is 10000",
    );
    assert_refused(
        &with_stated_size(with_scenario("zeros", &[0; 1000]), 3000 << 20),
        "unpacks to 3001 MB, and the limit for a pack is 2000 MB",
    );
    assert_refused(
        &with_stated_size(zip(&[("scenario.toml", &[0; 1000])]), 33 << 20),
        "the limit for a file of this kind is 32 MB",
    );
}

#[test]
fn a_header_that_lies_about_its_size_or_checksum_is_found_out() {
    let text = scenario_text(&" ".repeat(1 << 20));
    let honest = zip(&[("scenario.toml", text.as_bytes())]);
    assert!(open(&honest).1.is_ok());
    for size in [0, 100, 2 << 20] {
        assert_refused(
            &with_stated_size(honest.clone(), size),
            "the pack is damaged",
        );
    }
    assert_refused(&patch_header(honest, 16, &[0; 4]), "the pack is damaged");
}

#[test]
fn a_zip_that_is_no_pack_says_why() {
    assert_refused(
        &zip(&[("photo.png", b"")]),
        "is a zip with no scenario.toml",
    );
    let two = zip(&[("a.toml", b""), ("b.toml", b"")]);
    assert_refused(&two, "has 2 files that could be its scenario");
    assert_refused(&two[..two.len() / 2], "is not a whole zip file");
    assert_refused(b"", "is not a whole zip file");
}

#[test]
fn a_damaged_pack_is_refused_or_opens_unchanged() {
    let whole = zip(&[("scenario.toml", scenario_text("seed = 7").as_bytes())]);
    for index in 0..whole.len() {
        for byte in [0, 0x7f, 0xff] {
            let mut damaged = whole.clone();
            damaged[index] = byte;
            if let Ok(scenario) = open(&damaged).1 {
                assert_eq!(scenario.layout.seed, 7);
            }
        }
    }
}
