//! Each command of the command line, run as a user would.

use crate::executable::{apsis, json, run, trace};
use serde_json::Value;
use tempfile::tempdir;

const FLAT: &str = "format = 1\nkind = \"scenario\"\n[feel]\npreset = \"classic\"\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [40, 1, 40]\n[goal]\ncenter = [0, 1, -15]\n";

#[test]
fn jump_measures_classic_and_takes_changes() {
    let folder = tempdir().unwrap();
    let figures = json(folder.path(), "jump classic");
    let near =
        |name: &str, expected: f64| (figures[name].as_f64().unwrap() - expected).abs() < 5e-4;
    assert!(
        near("height", 2.431)
            && near("rise_time", 32.0 / 60.0)
            && near("air_time", 100.0 / 60.0)
            && near("distance", 3.5),
        "{figures}"
    );
    assert_eq!(
        json(folder.path(), "jump classic --set jump.pulse_count=32")["height"],
        figures["height"]
    );
    assert!(
        json(folder.path(), "jump classic --set gravity=150")["height"].as_f64()
            > figures["height"].as_f64()
    );
}

#[test]
fn simulate_traces_each_tick_and_stops_at_the_goal() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("flat.toml"), FLAT).unwrap();
    let result = json(
        folder.path(),
        "simulate flat.toml --hold forward@0..2000 --hold jump@0..200 --trace path.csv",
    );
    let rows = trace(&folder.path().join("path.csv"));
    assert_eq!(
        (result["outcome"].as_str(), result["ticks"].as_u64()),
        (Some("won"), Some(rows.len() as u64))
    );
    assert!(
        (rows[0][2] - 0.2).abs() < 1e-4 && (rows[0][3] + 2.1 / 60.0).abs() < 1e-4,
        "{:?}",
        rows[0]
    );
    assert_eq!(rows.iter().position(|row| row[7] == 1.0), Some(99));
    assert_ne!(
        json(folder.path(), "simulate flat.toml --ticks 50")["hash"],
        result["hash"]
    );
}

#[test]
fn list_planet_and_check_describe_what_there_is() {
    let folder = tempdir().unwrap();
    assert!(
        json(folder.path(), "list")
            .as_array()
            .unwrap()
            .iter()
            .any(|entry| entry["name"] == "marble" && entry["kind"] == "planet")
    );
    let marble = json(
        folder.path(),
        "planet marble --set resolution=9 --set radius=50",
    );
    assert_eq!(
        (
            marble["vertices"].as_u64(),
            marble["triangles"].as_u64(),
            marble["max_radius"].as_f64()
        ),
        (Some(386), Some(768), Some(50.0))
    );
    std::fs::write(folder.path().join("flat.toml"), FLAT).unwrap();
    std::fs::write(
        folder.path().join("broken.wgsl"),
        "\nfn f() -> f32 { return nothing; }",
    )
    .unwrap();
    let output = run(folder.path(), "check flat.toml broken.wgsl --json");
    let reports: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &reports[0]["ok"], &reports[1]["ok"]),
        (Some(1), &true.into(), &false.into())
    );
    assert!(
        reports[1]["problems"][0]
            .as_str()
            .unwrap()
            .starts_with("broken.wgsl:2:")
    );
}

#[test]
fn render_draws_a_planet_in_its_own_colour_against_the_dark() {
    let folder = tempdir().unwrap();
    json(
        folder.path(),
        "render marble --set color.stop.0.color=#f00 -o red.png --size 160x90",
    );
    let builder = image::open(folder.path().join("red.png"))
        .unwrap()
        .into_rgb8();
    let [red, green, _] = builder[(80, 45)].0;
    let corner = builder[(0, 89)].0;
    assert!(
        builder.dimensions() == (160, 90) && red > 120 && green < red / 2 && corner[0] < 90,
        "{red} {green} {corner:?}"
    );
}

#[test]
fn failures_exit_with_1_and_wrong_usage_with_2() {
    let folder = tempdir().unwrap();
    let cases = [
        ("jump clasic", 1, "did you mean `classic`"),
        ("jump marble", 1, "a feel is needed"),
        ("jump --set gravity=0", 1, "ten minutes"),
        ("planet --set radius=-1", 1, "the range is"),
        ("simulate --hold fly@0..2", 2, "the actions are"),
        ("playground", 1, "no display was found"),
    ];
    for (words, status, expected) in cases {
        let output = run(folder.path(), words);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status)
                && said.contains(expected)
                && output.stdout.is_empty(),
            "{words}: {said}"
        );
    }
    let output = apsis(folder.path())
        .env("WGPU_BACKEND", "")
        .args(["render", "-o", "x.png"])
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("no graphics adapter")
    );
}

#[test]
fn the_autopilot_finishes_every_course_without_a_fall() {
    let folder = tempdir().unwrap();
    for course in ["playground", "skyway", "stepping-stones", "toybox"] {
        let result = json(
            folder.path(),
            &format!("simulate {course} --autopilot --ticks 9000"),
        );
        assert_eq!(
            (result["outcome"].as_str(), result["falls"].as_u64()),
            (Some("won"), Some(0)),
            "{course}"
        );
    }
}

#[test]
fn reach_lists_the_hops_and_says_when_a_feel_cannot_finish() {
    let folder = tempdir().unwrap();
    let [own, slow] = ["", " --set feel.run.speed=0.4"]
        .map(|set| json(folder.path(), &format!("reach stepping-stones{set}")));
    let margins = |reach: &Value| {
        reach["hops"]
            .as_array()
            .unwrap()
            .iter()
            .map(|hop| hop["margin"].as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    assert!(
        own["finishable"] == true
            && own["hops"][0]["from"] == "Shore"
            && own["hops"][0]["to"] == "Stone 1"
    );
    assert!(margins(&own).len() == 10 && margins(&own).iter().all(|margin| *margin > 0.0));
    assert!(slow["finishable"] == false && margins(&slow).iter().any(|margin| *margin < 0.0));
}

#[test]
fn reach_records_the_run_that_wins_and_saves_nothing_for_a_no() {
    let folder = tempdir().unwrap();
    let reach = json(
        folder.path(),
        "reach toybox --thorough --record proof.apsis",
    );
    assert!(
        reach["finishable"] == true && reach["gave_up"] == false && reach["nearest_miss"].is_null()
    );
    assert!(reach["unreached"] == serde_json::json!([]) && reach["dead_ends"].is_array());
    let hop = &reach["hops"][0];
    assert!(
        hop["gap"] == 2.4
            && hop["rise"] == 0.0
            && hop["window"].as_u64() > Some(10)
            && hop["on_route"] == true
    );
    assert!(hop["plain_margin"].as_f64() < hop["margin"].as_f64());
    assert_eq!(json(folder.path(), "replay proof.apsis")["outcome"], "won");

    let refused = run(
        folder.path(),
        "reach toybox --set goal.center=[0,90,0] --record none.apsis",
    );
    assert!(!refused.status.success() && !folder.path().join("none.apsis").exists());
    assert!(String::from_utf8_lossy(&refused.stdout).contains("The nearest miss is"));
}

#[test]
fn jump_solves_for_targets_and_writes_the_feel_and_its_path() {
    let folder = tempdir().unwrap();
    let solved = json(
        folder.path(),
        "jump --target height=3 --target rise_time=0.4 --lock gravity -o three.toml",
    );
    assert!(
        (solved["height"].as_f64().unwrap() - 3.0).abs() < 0.03
            && solved["changed"]["gravity"].is_null(),
        "{solved}"
    );
    assert_eq!(
        json(folder.path(), "jump three.toml -o path.csv")["height"],
        solved["height"]
    );
    let top = trace(&folder.path().join("path.csv"))
        .iter()
        .map(|row| row[2])
        .fold(0.0, f64::max);
    assert_eq!(Some(top), solved["height"].as_f64());

    let refused = run(
        folder.path(),
        "jump classic --target height=900 --lock gravity --lock decay --lock jump.pulse -o none.toml",
    );
    let said = String::from_utf8_lossy(&refused.stderr);
    assert!(
        refused.status.code() == Some(1) && said.contains("height cannot be 900 m; the nearest is"),
        "{said}"
    );
    assert!(!folder.path().join("none.toml").exists());
}

#[test]
fn a_recording_replays_to_the_same_world_and_says_where_other_rules_depart() {
    let folder = tempdir().unwrap();
    let played = json(
        folder.path(),
        "simulate --hold forward@0..90 --hold jump@40..70 --ticks 200 --record run.rec --trace a.csv",
    );
    let again = json(folder.path(), "replay run.rec --trace b.csv");
    assert!(again["hash"] == played["hash"] && again["departs_at"].is_null());
    assert_eq!(
        trace(&folder.path().join("a.csv")),
        trace(&folder.path().join("b.csv"))
    );
    assert_eq!(
        json(folder.path(), "replay run.rec --set feel.jump.pulse=4")["departs_at"],
        40
    );
    assert_eq!(json(folder.path(), "check run.rec")[0]["ok"], true);

    let text = std::fs::read_to_string(folder.path().join("run.rec")).unwrap();
    std::fs::write(
        folder.path().join("saved.rec"),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    )
    .unwrap();
    assert_eq!(
        json(folder.path(), "replay saved.rec")["hash"],
        played["hash"]
    );
    for (broken, why) in [
        (text[..text.len() - 900].to_owned(), "not a whole recording"),
        (text.replacen("format = 1", "format = 2", 1), "newer"),
        (text.replacen("\n0.0,1.0,", "\nNaN,1.0,", 1), "tick 0"),
    ] {
        std::fs::write(folder.path().join("broken.rec"), broken).unwrap();
        let output = run(folder.path(), "replay broken.rec");
        assert!(
            output.status.code() == Some(1)
                && String::from_utf8_lossy(&output.stderr).contains(why),
            "{why}"
        );
    }
}

#[test]
fn every_example_in_the_help_and_the_manual_runs() {
    let folder = tempdir().unwrap();
    let commands = [
        "simulate", "replay", "check", "jump", "reach", "planet", "render", "play",
    ];
    let helps = commands
        .map(|command| format!("{command} --help"))
        .into_iter()
        .chain(["--help".to_owned()]);
    let mut texts: Vec<_> = helps
        .map(|words| String::from_utf8(run(folder.path(), &words).stdout).unwrap())
        .collect();
    assert!(
        texts
            .iter()
            .take(commands.len())
            .all(|text| text.contains("Example:") && !text.contains("as in jump.decay="))
    );
    texts.push(
        include_str!("../../../docs/command-line.md")
            .split("```sh")
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap()
            .into(),
    );
    let examples = texts
        .iter()
        .flat_map(|text| text.lines())
        .filter_map(|line| line.trim().strip_prefix("apsis "));
    let examples: Vec<_> = examples
        .filter_map(|line| line.split("  ").next())
        .filter(|line| line.starts_with(char::is_alphabetic))
        .collect();
    assert!(examples.len() > 16);
    for example in examples {
        // Without a display, a game can only be checked. Long runs and large pictures are cut short.
        let mut words = example
            .strip_prefix("play ")
            .map_or(example.to_owned(), |game| format!("check {game}"))
            .replace("1920x1080", "64x36");
        words += if words.starts_with("simulate") && !words.contains("--ticks") {
            " --ticks 60"
        } else {
            ""
        };
        let output = run(folder.path(), &words);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && !said.contains("does nothing"),
            "{example}: {said}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_exact_name_wins() {
    let folder = tempdir().unwrap();
    let feels = folder.path().join("home/presets/feels");
    std::fs::create_dir_all(&feels).unwrap();
    for (name, gravity) in [("Mine", 10), ("mine", 40), ("Classic", 80)] {
        std::fs::write(
            feels.join(format!("{name}.toml")),
            format!("format = 1\nkind = \"feel\"\ngravity = {gravity}"),
        )
        .unwrap();
    }
    let height = |name: &str| {
        json(folder.path(), &format!("jump {name}"))["height"]
            .as_f64()
            .unwrap()
    };
    assert!(
        height("Mine") > 3.0
            && height("mine") < 1.0
            && height("classic") > 2.0
            && height("Classic") < 0.5
    );
    assert!(
        String::from_utf8_lossy(&run(folder.path(), "jump MINE").stderr)
            .contains("type one exactly")
    );
}
