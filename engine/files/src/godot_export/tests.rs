//! Holds the port in step with the parameters, and keeps users' text out of its syntax.

use super::scripts::{SPECIAL_JUMP, completed, sources, table_of};
use super::text;
use apsis_params::{Choice, Params, leaves};
use apsis_sim::{BlockShape, Feel, Motion, MoveKind, Surface, ZoneKind};

fn source(path: &str) -> &'static str {
    let found = sources().into_iter().find(|(other, _)| other == path);
    found.unwrap_or_else(|| panic!("there is no {path}")).1
}

fn script_of(table: &str) -> &'static str {
    let mut scripts = sources().into_iter().map(|(_, source)| source);
    let found = scripts.find(|source| table_of(source) == Some(table));
    found.unwrap_or_else(|| panic!("no Godot script has `# PARAMETERS: {table}`"))
}

/// Whether code outside comments has a name, or a dotted one, as a whole.
fn reads(source: &str, name: &str) -> bool {
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    source.lines().any(|line| {
        let code = line.split('#').next().unwrap();
        code.match_indices(name).any(|(start, _)| {
            let is_member = !name.contains('.') && code[..start].ends_with('.');
            !is_member
                && !code[..start].ends_with(is_word)
                && !code[start + name.len()..].starts_with(is_word)
        })
    })
}

/// It is declared, and either its own script reads it, or another does through its table.
fn has_counterpart(table: &str, key: &str) -> bool {
    let mut script = script_of(table);
    let mut table = table;
    let declaration = format!("var {key}:");
    if !completed(script).contains(&declaration) && script.contains("extends ApsisSpecialJump") {
        (script, table) = (script_of(SPECIAL_JUMP), "jump");
    }
    let is_read_elsewhere = sources().iter().any(|(_, source)| {
        reads(source, &format!("{table}.{key}"))
            || (table == "jump" && reads(source, &format!("special_jump.{key}")))
    });
    completed(script).contains(&declaration) && (reads(script, key) || is_read_elsewhere)
}

#[test]
fn every_parameter_of_a_feel_is_declared_and_read_in_godot() {
    let feel = Feel::default();
    let mut missing = Vec::new();
    for leaf in leaves(&feel) {
        let (table, key) = leaf.key.split_once('.').unwrap_or(("feel", &leaf.key));
        let is_in_feel = table == "feel" || reads(script_of("feel"), &format!("var {table}"));
        if !is_in_feel || !has_counterpart(table, key) {
            missing.push(leaf.key.clone());
        }
    }
    assert_eq!(missing, Vec::<String>::new());
    assert!(!has_counterpart("dash", "afterburner"));
}

#[test]
fn every_parameter_of_a_motion_is_read_in_godot() {
    for field in Motion::default().views() {
        let key = field.spec.key;
        assert!(key == "waypoint" || has_counterpart("motion", key), "{key}");
    }
}

#[test]
fn every_move_has_a_file_and_the_same_precedence() {
    let lists = script_of("feel").split("func stances").nth(1).unwrap();
    let words = lists.split(|character: char| !character.is_alphanumeric() && character != '_');
    let keys: Vec<_> = MoveKind::ALL.iter().map(|kind| kind.key()).collect();
    let listed: Vec<_> = words.filter(|word| keys.contains(word)).collect();
    assert_eq!(listed[..keys.len()], keys);
    for key in keys {
        assert!(source(&format!("moves/{key}.gd")).contains("func try_start("));
    }
}

#[test]
fn the_scripts_enums_are_in_the_order_of_the_choices() {
    let choices = [
        ("level/solid.gd", "Form", BlockShape::default().options()),
        ("level/solid.gd", "Pattern", Surface::default().options()),
        (
            "level/gravity_zone.gd",
            "Pull",
            ZoneKind::default().options(),
        ),
    ];
    for (path, name, options) in choices {
        let options = options.join(", ").to_uppercase();
        let declaration = format!("enum {name} {{ {options} }}");
        // A long enum has a line for each value.
        let script = source(path).replace(",\n}", " }").replace("\n\t", " ");
        assert!(script.contains(&declaration), "{declaration}");
    }
}

#[test]
fn a_variable_has_its_range_unit_and_help() {
    let expected = "## Ticks that the jump keeps pushing for, at 60 a second. One is a plain throw; many feel like a\n\
        ## jet.\n\
        @export_range(1, 200, 1, \"or_greater\", \"exp\") var pulse_count: int = 1\n";
    let script = completed(script_of("jump"));
    assert!(script.contains(expected), "{script}");
    assert!(script.contains("\"suffix:m/s\") var pulse: float = 8.0"));
}

#[test]
fn names_stay_text() {
    let name = "a\"]\n[node name=\"b\\\0";
    assert_eq!(text::string(name), r#""a\"]\u000a[node name=\"b\\""#);
    assert_eq!(text::node_name(" ../%a:b@\"\n"), "____a_b__");
    assert_eq!(text::slug("../Mön's \"Level\" 2", "level"), "mön_s_level_2");
    assert_eq!(text::slug("..", "level"), "level");
}
