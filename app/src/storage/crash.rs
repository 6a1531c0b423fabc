//! Writes the short report that a panic leaves.

use std::path::Path;
use std::sync::{Mutex, Once};

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// Records what each panic says, before the usual message is printed.
pub fn install_panic_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let default_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if let Ok(mut last) = LAST_PANIC.lock() {
                *last = panic.to_string();
            }
            default_hook(panic);
        }));
    });
}

pub fn write_report(home: &Path, adapter: &wgpu::AdapterInfo) {
    let path = home.join("crash-report.txt");
    let message = LAST_PANIC
        .lock()
        .map(|last| last.clone())
        .unwrap_or_default();
    let version = env!("CARGO_PKG_VERSION");
    let system = std::env::consts::OS;
    let text = format!(
        "Apsis {version} on {system}\n{} ({}, {})\n{message}\n",
        adapter.name, adapter.backend, adapter.driver_info
    );
    match apsis_files::save(&path, apsis_files::FileKind::Text, text) {
        Ok(()) => eprintln!(
            "Apsis had to stop. Unsaved work is offered at the next start, and a report is in {}",
            path.display()
        ),
        Err(problem) => log::error!("{problem}"),
    }
}
