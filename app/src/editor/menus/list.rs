//! A column of large entries, for the mouse, the keys or a gamepad.

use crate::editor::hud::Pen;
use crate::widgets::theme::{ACCENT, BRIGHT, TEXT, WEAK};
use egui::{Align2, Event, Key, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

pub const MARGIN: f32 = 110.0;
const WIDTH: f32 = 520.0;
/// Where an entry's value starts, and how wide it is.
const VALUE: [f32; 2] = [290.0, 190.0];

pub struct List<'a> {
    pub ui: &'a Ui,
    pub pen: &'a Pen,
    /// How far below the middle the next entry lies, and how tall each is.
    pub down: f32,
    pub height: f32,
    pub lit: usize,
    pub count: usize,
    /// Whether keys reach it.
    pub listening: bool,
    /// The sound of what was done in it.
    pub sound: Option<&'static str>,
}

struct Entry {
    rect: Rect,
    lit: bool,
    chosen: bool,
    /// Steps to the right.
    nudge: i32,
    response: egui::Response,
}

impl List<'_> {
    /// How often either was pressed. Only the first repeats, as the second may still be held from play.
    fn presses(&self, [arrow, letter]: [Key; 2]) -> i32 {
        let counts = |event: &&Event| matches!(event, Event::Key { key, pressed: true, repeat, .. } if *key == arrow || *key == letter && !repeat);
        self.ui
            .input(|input| input.events.iter().filter(counts).count() as i32)
            * i32::from(self.listening)
    }

    fn size(&self) -> f32 {
        (self.height * 0.56).min(27.0)
    }

    pub fn title(&self, text: &str) {
        self.pen.text(
            self.pen.at(Align2::LEFT_CENTER, MARGIN, self.down - 14.0),
            Align2::LEFT_BOTTOM,
            text,
            52.0,
            BRIGHT,
        );
    }

    fn entry(&mut self, label: &str, width: f32) -> Entry {
        let pen = self.pen;
        let index = self.count;
        let rect = pen.rect(
            pen.at(Align2::LEFT_CENTER, MARGIN, self.down),
            Align2::LEFT_TOP,
            width,
            self.height,
        );
        let response = self.ui.interact(
            rect,
            self.ui.make_persistent_id((label, index)),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
        let pointed = response.hovered()
            && self
                .ui
                .input(|input| input.pointer.delta() != egui::Vec2::ZERO)
            || response.clicked();
        if pointed && self.listening && std::mem::replace(&mut self.lit, index) != index {
            self.sound = Some("menu");
        }
        let lit = self.lit == index;
        if lit {
            pen.painter.rect_filled(
                pen.rect(
                    rect.left_center() - vec2(20.0 * pen.scale, 0.0),
                    Align2::CENTER_CENTER,
                    5.0,
                    self.size() + 2.0,
                ),
                2,
                ACCENT,
            );
        }
        pen.text(
            rect.left_center(),
            Align2::LEFT_CENTER,
            label,
            self.size(),
            if lit { ACCENT } else { TEXT },
        );
        self.count = index + 1;
        self.down += self.height;
        let chosen =
            self.listening && response.clicked() || lit && self.presses([Key::Enter; 2]) > 0;
        let nudge = i32::from(lit)
            * (self.presses([Key::ArrowRight, Key::D]) - self.presses([Key::ArrowLeft, Key::A]));
        self.sound = if chosen {
            Some("confirm")
        } else {
            (nudge != 0).then_some("menu").or(self.sound)
        };
        Entry {
            rect,
            lit,
            chosen,
            nudge,
            response,
        }
    }

    fn value_rect(&self, entry: &Entry) -> Rect {
        self.pen.rect(
            entry.rect.left_center() + vec2(VALUE[0] * self.pen.scale, 0.0),
            Align2::LEFT_CENTER,
            VALUE[1],
            self.height,
        )
    }

    /// Returns whether it was chosen.
    pub fn button(&mut self, label: &str) -> bool {
        self.entry(label, 340.0).chosen
    }

    /// A button that shows a value.
    pub fn field(&mut self, label: &str, value: &str) -> bool {
        let entry = self.entry(label, WIDTH);
        self.pen.text(
            self.value_rect(&entry).center(),
            Align2::CENTER_CENTER,
            value,
            self.size() * 0.9,
            BRIGHT,
        );
        entry.chosen
    }

    /// Returns how many values on from this one are asked for.
    pub fn stepper(&mut self, label: &str, value: &str) -> i32 {
        let entry = self.entry(label, WIDTH);
        let pen = self.pen;
        let rect = self.value_rect(&entry);
        let size = self.size() * 0.9 * (15.0 / value.chars().count() as f32).clamp(0.6, 1.0);
        let shown: String = if value.chars().count() > 25 {
            value.chars().take(24).chain(['…']).collect()
        } else {
            value.to_owned()
        };
        pen.text(rect.center(), Align2::CENTER_CENTER, &shown, size, BRIGHT);
        for (at, icon) in [
            (rect.left_center(), Icon::ChevronLeft),
            (rect.right_center(), Icon::ChevronRight),
        ] {
            pen.icon(at, icon, self.size(), if entry.lit { ACCENT } else { WEAK });
        }
        let back = entry
            .response
            .interact_pointer_pos()
            .is_some_and(|at| (at.x - rect.left()).abs() < 30.0 * pen.scale);
        if entry.chosen {
            1 - 2 * i32::from(back)
        } else {
            entry.nudge
        }
    }

    pub fn choice(&mut self, label: &str, options: &[impl AsRef<str>], chosen: usize) -> usize {
        let step = self.stepper(label, options.get(chosen).map_or("", AsRef::as_ref));
        (chosen as i32 + step).rem_euclid(options.len().max(1) as i32) as usize
    }

    pub fn switch(&mut self, label: &str, on: &mut bool) {
        *on = self.choice(label, &["Off", "On"], usize::from(*on)) == 1;
    }

    pub fn slider(
        &mut self,
        label: &str,
        value: &mut f32,
        [low, high]: [f32; 2],
        step: f32,
        text: impl Fn(f32) -> String,
    ) {
        let entry = self.entry(label, WIDTH);
        let pen = self.pen;
        let track = self
            .value_rect(&entry)
            .shrink2(vec2(0.0, (self.height / 2.0 - 4.0) * pen.scale));
        let pointer = entry
            .response
            .interact_pointer_pos()
            .filter(|at| at.x > track.left() - 30.0 * pen.scale);
        let wanted = pointer
            .map(|at| egui::remap(at.x, track.x_range(), low..=high))
            .or((entry.nudge != 0).then_some(*value + entry.nudge as f32 * step));
        *value = wanted.map_or(*value, |wanted| {
            ((wanted / step).round() * step).clamp(low, high)
        });
        pen.painter
            .rect_filled(track, track.height(), egui::Color32::from_white_alpha(36));
        pen.bar(
            track,
            (*value - low) / (high - low),
            if entry.lit { ACCENT } else { TEXT },
        );
        pen.text(
            track.right_center() + vec2(16.0 * pen.scale, 0.0),
            Align2::LEFT_CENTER,
            &text(*value),
            self.size() * 0.8,
            BRIGHT,
        );
    }

    /// Quiet text among the entries.
    pub fn note(&mut self, text: &str) {
        let galley = self.pen.painter.layout(
            text.to_owned(),
            crate::widgets::theme::font(16.0 * self.pen.scale),
            TEXT,
            WIDTH * self.pen.scale,
        );
        self.pen.painter.galley(
            self.pen.at(Align2::LEFT_CENTER, MARGIN, self.down + 4.0),
            galley,
            TEXT,
        );
        self.down += 56.0;
    }

    /// Call after the last entry.
    pub fn finish(&mut self) {
        let step = self.presses([Key::ArrowDown, Key::S]) - self.presses([Key::ArrowUp, Key::W]);
        self.lit = (self.lit as i32 + step).rem_euclid(self.count.max(1) as i32) as usize;
        self.sound = self.sound.or((step != 0).then_some("menu"));
    }
}
