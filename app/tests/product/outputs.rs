//! What the command line's outputs may replace.

use crate::executable::{json, run};
use crate::regressions::{FLOOR, scenario_text};
use std::fs::{read, write};
use std::path::Path;
use tempfile::tempdir;

fn assert_refused(folder: &Path, words: &str, file: &str, holds: &str) {
    let before = read(folder.join(file)).unwrap();
    let output = run(folder, words);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && said.contains(file) && said.contains(holds),
        "{words}: {said}"
    );
    assert!(read(folder.join(file)).unwrap() == before, "{words}");
}

#[test]
fn an_output_replaces_only_a_writable_file_of_its_own_kind() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let outputs = [
        ("jump -o", "toml", "a feel"),
        ("jump -o", "gd", "an exported jump"),
        ("jump -o", "cs", "an exported jump"),
        ("jump -o", "rs", "an exported jump"),
        ("jump -o", "csv", "a trace"),
        ("simulate --ticks 3 --trace", "txt", "a trace"),
        ("simulate --ticks 3 --record", "apsis", "a recording"),
        ("render --size 8x8 -o", "png", "a PNG picture"),
        ("planet --set resolution=4 -o", "toml", "a planet"),
        ("planet --set resolution=4 -o", "glb", "a GLB model"),
        ("planet --set resolution=4 -o", "obj", "an OBJ model"),
    ];
    json(folder, "simulate --ticks 3 --record run.apsis");
    let others = [
        (scenario_text(FLOOR).into_bytes(), "a scenario"),
        (read(folder.join("run.apsis")).unwrap(), "a recording"),
        (b"# My notes\nname,score\n".to_vec(), "text of another kind"),
    ];
    for (number, (command, ending, own)) in outputs.into_iter().enumerate() {
        let file = format!("file{number}.{ending}");
        let words = format!("{command} {file}");
        let path = folder.join(&file);
        for (contents, holds) in others.iter().filter(|(_, holds)| *holds != own) {
            write(&path, contents).unwrap();
            assert_refused(folder, &words, &file, holds);
        }
        write(&path, "").unwrap();
        json(folder, &words);
        json(folder, &words);
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&path, permissions).unwrap();
        assert_refused(folder, &words, &file, &format!("{own} and is read-only"));
    }
    assert_refused(
        folder,
        "replay run.apsis --trace run.apsis",
        "run.apsis",
        "a recording",
    );
    assert_refused(folder, "--trace run.apsis", "run.apsis", "a recording");
    assert!(
        run(folder, "render -o x.glb").status.code() == Some(1) && !folder.join("x.glb").exists()
    );
}

#[test]
fn a_side_file_replaces_only_what_an_earlier_export_wrote() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let mesh = "planet --set resolution=4 -o world.obj";
    let maps = "planet --set resolution=4 --map-width 16 --maps .";
    for words in [mesh, mesh, maps, maps] {
        json(folder, words);
    }
    write(folder.join("world.mtl"), "newmtl Terrain\nKd 0.2 0.5 0.1\n").unwrap();
    std::fs::remove_file(folder.join("world.obj")).unwrap();
    assert_refused(folder, mesh, "world.mtl", "text of another kind");
    assert!(!folder.join("world.obj").exists());
    image::RgbImage::new(64, 32)
        .save(folder.join("color.png"))
        .unwrap();
    assert_refused(folder, maps, "color.png", "not an exported map");
}

#[test]
fn solving_into_a_feel_edits_it_in_place_and_leaves_one_with_a_fault_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    write(
        &path,
        "# Mine\nformat = 1\nkind = \"feel\"\npreset = \"classic\" # to start from\n",
    )
    .unwrap();
    json(
        folder.path(),
        "jump mine.toml --target height=3 -o mine.toml",
    );
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(
        saved.starts_with("# Mine")
            && saved.contains("# to start from")
            && saved.lines().count() < 16,
        "{saved}"
    );
    assert!(
        (json(folder.path(), "jump mine.toml")["height"]
            .as_f64()
            .unwrap()
            - 3.0)
            .abs()
            < 0.03
    );
    write(&path, saved + "gravty = 3\n").unwrap();
    assert_refused(folder.path(), "jump -o mine.toml", "mine.toml", "gravty");
}
