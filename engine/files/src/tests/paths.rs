//! How a scenario's model paths are stored and resolved.

use crate::*;
use std::path::{Path, PathBuf};

fn write(path: &Path, text: &str) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

fn scenario_with_model(model: &str) -> String {
    format!("format = 1\nkind = \"scenario\"\n[[model]]\npath = '{model}'\n")
}

fn resolved_model_path(path: &Path) -> PathBuf {
    let scenario: Scenario = Preset::load(path, &Builtins::new())
        .unwrap()
        .into_inner("")
        .unwrap();
    scenario.model_paths().next().unwrap().into()
}

#[test]
fn a_model_is_stored_by_its_shortest_relative_path() {
    let folder = tempfile::tempdir().unwrap();
    let first = folder.path().join("home/scenarios/a.toml");
    let second = folder.path().join("new/../game/levels/b.toml");
    write(&folder.path().join("game/art/rock.obj"), "v 0 0 0");
    write(&first, &scenario_with_model("../../game/art/rock.obj"));
    Preset::load(&first, &Builtins::new())
        .unwrap()
        .save(&second, &Builtins::new())
        .unwrap();
    let saved = std::fs::read_to_string(folder.path().join("game/levels/b.toml")).unwrap();
    assert!(saved.contains("path = \"../art/rock.obj\""), "{saved}");
}

#[test]
fn a_model_that_is_not_at_its_path_is_looked_for_beside_the_scenario() {
    let folder = tempfile::tempdir().unwrap();
    let root = resolve_symlinks(folder.path());
    write(&root.join("sent/rock.obj"), "v 0 0 0");
    write(&root.join("sent/art/rock.obj"), "v 0 0 0");
    for (reference, found) in [
        (
            "../home/presets/scenarios/../../../proj/rock.obj",
            "sent/rock.obj",
        ),
        ("C:\\Users\\Someone\\Art\\Rock.OBJ", "sent/art/rock.obj"),
        ("/elsewhere/rock.obj", "sent/rock.obj"),
        ("art/gone.obj", "sent/art/gone.obj"),
    ] {
        write(
            &root.join("sent/level.toml"),
            &scenario_with_model(reference),
        );
        assert_eq!(
            resolved_model_path(&root.join("sent/level.toml")),
            root.join(found)
        );
    }
}

#[cfg(unix)]
#[test]
fn a_linked_scenario_looks_beside_its_target_and_then_beside_the_link() {
    let folder = tempfile::tempdir().unwrap();
    let root = resolve_symlinks(folder.path());
    write(
        &root.join("real/level.toml"),
        &scenario_with_model("rock.obj"),
    );
    write(&root.join("rock.obj"), "v 0 0 0");
    std::os::unix::fs::symlink("real/level.toml", root.join("link.toml")).unwrap();
    assert_eq!(
        resolved_model_path(&root.join("link.toml")),
        root.join("rock.obj")
    );
    write(&root.join("real/rock.obj"), "v 0 0 0");
    assert_eq!(
        resolved_model_path(&root.join("link.toml")),
        root.join("real/rock.obj")
    );
}
