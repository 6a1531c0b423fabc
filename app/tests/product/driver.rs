//! Drives the app, with its real panels and renderer, through egui_kittest and with no window.

use apsis::document::Document;
use apsis::editor::Command;
use apsis::session::{Playback, Session};
use apsis::shell::{App, Launch};
use apsis::storage::{Persistent, Settings};
use apsis_files::Scenario;
use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use std::path::Path;

pub struct Driver {
    /// Boxed, since unoptimised tests copy it about their small stacks.
    pub harness: Box<Harness<'static, TestWindow>>,
}

pub struct TestWindow {
    pub app: App,
    /// A long test that never looks at the picture is much quicker without it.
    pub renders_scene: bool,
}

impl eframe::App for TestWindow {
    fn logic(&mut self, ctx: &egui::Context, window: &mut eframe::Frame) {
        self.app.logic(ctx, window);
    }

    fn ui(&mut self, ui: &mut egui::Ui, window: &mut eframe::Frame) {
        let frame = self.app.run_frame(ui, window);
        if self.renders_scene {
            self.app.draw(&frame);
        }
    }

    fn on_exit(&mut self) {
        self.app.on_exit();
    }
}

impl Driver {
    /// With a file open, and its first frames run.
    pub fn opening(home: &Path, path: &Path) -> Self {
        let mut driver = Self::start(home);
        driver.open(path);
        driver.run_frames(12);
        driver
    }

    pub fn save(&mut self) {
        self.press(Modifiers::COMMAND, Key::S);
    }

    pub fn start(home: &Path) -> Self {
        Self::with(
            Launch {
                home: home.to_owned(),
                ..Launch::default()
            },
            vec2(1280.0, 720.0),
            1.0,
        )
    }

    pub fn with(launch: Launch, size: egui::Vec2, scale: f32) -> Self {
        let mut setup = egui_wgpu::WgpuSetupCreateNew::without_display_handle();
        setup.device_descriptor = std::sync::Arc::new(apsis_render::device_descriptor);
        let builder = Harness::builder()
            .with_size(size)
            .with_pixels_per_point(scale)
            .with_step_dt(1.0 / 30.0)
            .with_max_steps(3);
        let (settings, damage) = Settings::load(&launch.home);
        let mut driver = Self {
            harness: Box::new(
                builder
                    .wgpu_setup(setup.into())
                    .build_eframe(|cc| TestWindow {
                        app: App::new(cc, launch, settings, damage).unwrap(),
                        renders_scene: true,
                    }),
            ),
        };
        driver.run_frames(1);
        driver
    }

    pub fn app(&mut self) -> &mut App {
        &mut self.harness.state_mut().app
    }

    /// The user's own work, whatever is on screen.
    pub fn document(&mut self) -> &mut Document {
        &mut self.app().project.document
    }

    /// The session on screen.
    pub fn session(&mut self) -> &mut Session {
        self.app().session_mut()
    }

    pub fn playback(&mut self) -> &mut Playback {
        &mut self.session().playback
    }

    /// The scenario on screen.
    pub fn scenario(&self) -> &Scenario {
        self.harness.state().app.game().scenario
    }

    /// As if the file had been dropped on the window.
    pub fn open(&mut self, path: &Path) {
        self.app().run_command(Command::OpenFile(path.to_owned()));
    }

    /// As if it had been chosen in the main menu.
    pub fn start_game(&mut self, name: &str, scenario: Scenario) {
        self.app().run_command(Command::StartGame {
            name: name.to_owned(),
            scenario: Box::new(scenario),
        });
    }

    pub fn best_time(&mut self) -> Option<u32> {
        let app = self.app();
        app.records.best_time(app.play.game(&app.project))
    }

    pub fn meshes_uploaded(&mut self) -> usize {
        self.app().viewport.counts().meshes_uploaded as usize
    }

    /// How long the window would wait for its next frame if nothing were touched.
    pub fn repaint_delay(&self) -> std::time::Duration {
        self.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay
    }

    pub fn set_focus(&mut self, is_focused: bool) {
        self.harness.input_mut().focused = is_focused;
        self.send([Event::WindowFocused(is_focused)]);
    }

    pub fn run_frames(&mut self, count: usize) {
        self.harness.run_steps(count);
    }

    /// Runs frames until work on other threads has had its effect.
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&mut Self) -> bool) {
        for _ in 0..1500 {
            if holds(self) {
                return;
            }
            self.run_frames(1);
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("this never came about: {what}");
    }

    /// One frame with all of these events in it.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.run_frames(1);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness
            .query_all_by_label_contains(text)
            .next()
            .is_some()
    }

    /// The text that was painted in the last frame, such as the HUD's, and where.
    pub fn drawn_texts(&self) -> Vec<(String, egui::Rect)> {
        let shapes = self.harness.output().shapes.iter();
        shapes
            .filter_map(|clipped| match &clipped.shape {
                egui::Shape::Text(text) => {
                    Some((text.galley.text().to_owned(), text.visual_bounding_rect()))
                }
                _ => None,
            })
            .collect()
    }

    pub fn draws(&self, wanted: &str) -> bool {
        // A key's cap has spaces that do not break.
        let mut texts = self.drawn_texts().into_iter();
        texts.any(|(text, _)| text.replace('\u{a0}', " ").contains(wanted))
    }

    pub fn rect(&self, label: &str) -> egui::Rect {
        self.harness.get_all_by_label(label).last().unwrap().rect()
    }

    pub fn center_of(&self, label: &str) -> Pos2 {
        self.rect(label).center()
    }

    pub fn click(&mut self, label: &str) {
        self.click_at(self.center_of(label), PointerButton::Primary);
    }

    pub fn click_at(&mut self, at: Pos2, button: PointerButton) {
        self.send([Event::PointerMoved(at)]);
        self.send([pointer(at, button, true), pointer(at, button, false)]);
        self.run_frames(2);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2, frames: u16) {
        self.send([Event::PointerMoved(from)]);
        self.send([pointer(from, PointerButton::Primary, true)]);
        for frame in 1..=frames {
            self.send([Event::PointerMoved(
                from.lerp(to, f32::from(frame) / f32::from(frames)),
            )]);
        }
        self.send([pointer(to, PointerButton::Primary, false)]);
        self.run_frames(1);
    }

    /// Does something with the pointer while these keys are held.
    pub fn holding(&mut self, modifiers: Modifiers, action: impl FnOnce(&mut Self)) {
        self.send([Event::ModifiersChanged(modifiers)]);
        action(self);
        self.send([Event::ModifiersChanged(Modifiers::NONE)]);
    }

    /// Sends the event of Ctrl+C or Ctrl+X, and returns what goes to the clipboard.
    pub fn clipboard_after(&mut self, event: Event) -> Option<String> {
        self.send([event]);
        let commands = &self.harness.output().platform_output.commands;
        commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        })
    }

    /// Drags a slider between two shares of its length.
    pub fn slide(&mut self, label: &str, from: f32, to: f32, frames: u16) {
        let rect = self
            .harness
            .get_by_role_and_label(Role::Slider, label)
            .rect();
        self.drag(
            rect.lerp_inside(vec2(from, 0.5)),
            rect.lerp_inside(vec2(to, 0.5)),
            frames,
        );
    }

    pub fn press(&mut self, modifiers: Modifiers, pressed: Key) {
        self.send([
            Event::ModifiersChanged(modifiers),
            key(pressed, true, modifiers),
            key(pressed, false, modifiers),
        ]);
        self.send([Event::ModifiersChanged(Modifiers::NONE)]);
        self.run_frames(1);
    }

    /// Types over whatever is in the field that has the focus.
    pub fn type_text(&mut self, text: &str) {
        self.send([
            key(Key::A, true, Modifiers::COMMAND),
            key(Key::A, false, Modifiers::COMMAND),
            Event::Text(text.to_owned()),
        ]);
    }

    pub fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Takes the entry of the File menu, and the path to give its dialog.
    pub fn export_level(&mut self, entry: &str, path: &Path) {
        self.choose_export(entry);
        self.enter(path.to_str().unwrap());
    }

    pub fn choose_export(&mut self, entry: &str) {
        self.click("File");
        let submenu = self
            .harness
            .get_by_label_contains("Export the level")
            .rect();
        self.click_at(submenu.center(), PointerButton::Primary);
        self.click(entry);
    }

    pub fn fill(&mut self, field: &str, text: &str) {
        self.click(field);
        self.enter(text);
    }
}

pub fn key(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key {
        key,
        physical_key: Some(key),
        pressed,
        repeat: false,
        modifiers,
    }
}

pub fn pointer(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers: Modifiers::NONE,
    }
}
