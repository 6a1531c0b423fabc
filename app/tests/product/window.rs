//! The real executable, in a real window on a display of its own.
#![cfg(target_os = "linux")]

use crate::executable::{apsis, trace};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// It is killed when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn until<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    for _ in 0..1200 {
        std::thread::sleep(Duration::from_millis(100));
        if let Some(found) = found() {
            return found;
        }
    }
    panic!("this never came about: {what}")
}

/// An X server with a window manager.
struct Desktop {
    display: String,
    _window_manager: Process,
    _server: Process,
}

impl Desktop {
    fn start(home: &Path) -> Self {
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "800x500x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("Xvfb is missing; `make test` installs it"));
        let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
        let display = format!(":{}", lines.next().unwrap().unwrap());
        let window_manager = Process(
            Command::new("openbox")
                .env("DISPLAY", &display)
                .env("HOME", home)
                .stdout(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let desktop = Self {
            display,
            _window_manager: window_manager,
            _server: server,
        };
        until("the window manager starts", || {
            desktop.xdotool("get_num_desktops").parse::<u32>().ok()
        });
        desktop
    }

    fn xdotool(&self, words: &str) -> String {
        let output = Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(words.split(' '))
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }
}

#[test]
fn space_jumps_and_f11_goes_to_fullscreen_and_back() {
    let folder = tempfile::tempdir().unwrap();
    let desktop = Desktop::start(folder.path());
    apsis_files::save(
        &folder.path().join("home/settings.toml"),
        apsis_files::FileKind::Text,
        "window = [640, 400]",
    )
    .unwrap();
    let scenario = "format = 1\nkind = \"scenario\"\n[feel]\npreset = \"classic\"\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [90, 1, 90]\n";
    std::fs::write(folder.path().join("flat.toml"), scenario).unwrap();
    let mut editor = Process(
        apsis(folder.path())
            .env("DISPLAY", &desktop.display)
            .args(["flat.toml", "--trace", "path.csv"])
            .spawn()
            .unwrap(),
    );

    let window = until("the window opens", || {
        let id = desktop.xdotool("search --onlyvisible --name ^flat");
        (!id.is_empty()).then_some(id)
    });
    // Keys arrive in order, so once the window has changed size, those before F11 have been taken.
    let f11 = |size: &str| {
        desktop.xdotool("key F11");
        until(size, || {
            desktop
                .xdotool(&format!("getwindowgeometry {window}"))
                .ends_with(size)
                .then_some(())
        });
        std::thread::sleep(Duration::from_secs(2));
    };
    desktop.xdotool(&format!(
        "windowactivate --sync {window} mousemove 300 200 key space"
    ));
    f11("800x500");
    desktop.xdotool("mousemove_relative 100 0 sleep 1 keydown w sleep 2 keyup w");
    f11("640x400");
    desktop.xdotool("key ctrl+q");
    assert!(until("the editor closes", || editor.0.try_wait().unwrap()).success());

    let rows = trace(&folder.path().join("path.csv"));
    let height = rows.iter().map(|row| row[2]).fold(0.0, f64::max);
    let last = rows.last().unwrap();
    assert!(
        (height - 2.431).abs() < 1e-3,
        "the jump was {height} m high"
    );
    assert_eq!(
        rows.windows(2)
            .filter(|pair| pair[0][7] > pair[1][7])
            .count()
            + usize::from(rows[0][7] == 0.0),
        1
    );
    // 100 counts at 0.0022 radians each, counted once although X11 reports them twice.
    assert!(
        (last[1].atan2(-last[3]) - 0.22).abs() < 1e-3 && last[3] < -0.1,
        "it ran to {last:?}"
    );
}
