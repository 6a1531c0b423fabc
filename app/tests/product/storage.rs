//! The user's data folder.

use apsis::storage::{Library, Persistent, Settings};
use apsis_files::PresetKind;
use tempfile::tempdir;

#[test]
fn any_name_is_saved_inside_the_presets_folder_and_shown_as_typed() {
    let home = tempdir().unwrap();
    let mut library = Library::open(home.path());
    for name in [
        "a/b",
        "..",
        "CON",
        "Étoile 星",
        "../../up",
        "50%",
        "a\\b:c",
        ".hidden",
    ] {
        let path = library.path_for(PresetKind::Feel, name).unwrap();
        assert_eq!(path.parent().unwrap(), library.folder().join("feels"));
        assert_ne!(path.file_stem().unwrap(), "CON");
        PresetKind::Feel
            .default_preset()
            .save(&path, &apsis::base::builtin::PRESETS)
            .unwrap();
        library.refresh();
        assert_eq!(library.named(name).unwrap().load().unwrap().name, name);
    }
    assert!(
        library
            .path_for(PresetKind::Feel, "Classic")
            .unwrap_err()
            .contains("read-only")
    );
    assert!(
        library
            .path_for(PresetKind::Planet, "CON")
            .unwrap_err()
            .contains("already named")
    );
}

#[test]
fn a_deleted_preset_comes_back_and_a_rename_replaces_nothing() {
    let home = tempdir().unwrap();
    let mut library = Library::open(home.path());
    let [first, second] =
        ["one", "two"].map(|name| library.path_for(PresetKind::Feel, name).unwrap());
    for path in [&first, &second] {
        PresetKind::Feel
            .default_preset()
            .save(path, &apsis::base::builtin::PRESETS)
            .unwrap();
    }
    library.refresh();
    assert!(library.rename(PresetKind::Feel, &first, "two").is_err() && first.exists());
    let trashed = library.delete(PresetKind::Feel, &first).unwrap();
    assert!(library.named("one").is_none());
    assert_eq!(library.restore(&trashed).unwrap(), "one");
    assert!(first.exists());
}

#[test]
fn damaged_settings_are_set_aside() {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("settings.toml"), "last = [").unwrap();
    assert!(
        Settings::load(home.path())
            .1
            .unwrap()
            .message
            .contains("set aside")
    );
    assert_eq!(
        std::fs::read_to_string(home.path().join("settings.damaged-1.toml")).unwrap(),
        "last = ["
    );
}
