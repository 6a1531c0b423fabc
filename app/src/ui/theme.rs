//! The theme: dark, quiet, one accent colour.

use apsis_params::Color;
use apsis_present::GizmoColor;
use egui::epaint::text::VariationCoords;
use egui::{
    Color32, CornerRadius, FontData, FontFamily, FontId, FontTweak, Frame, Margin, RichText,
    Shadow, Stroke, TextStyle, vec2,
};
use std::sync::Arc;

pub const BACKDROP: Color32 = Color32::from_rgb(0x0d, 0x0f, 0x14);
pub const PANEL: Color32 = Color32::from_rgb(0x15, 0x18, 0x1f);
pub const RAISED: Color32 = Color32::from_rgb(0x21, 0x25, 0x2f);
pub const HOVERED: Color32 = Color32::from_rgb(0x2e, 0x33, 0x40);
pub const LINE: Color32 = Color32::from_rgb(0x26, 0x2a, 0x35);
pub const BRIGHT: Color32 = Color32::from_rgb(0xf4, 0xf6, 0xfa);
pub const TEXT: Color32 = Color32::from_rgb(0xc6, 0xcb, 0xd7);
pub const WEAK: Color32 = Color32::from_rgb(0x86, 0x8e, 0xa0);
pub const ACCENT: Color32 = Color32::from_rgb(0xff, 0xa6, 0x4d);
/// The accent, sunk into the panel: the background of anything selected.
pub const SELECTED: Color32 = Color32::from_rgb(0x3d, 0x2e, 0x21);
/// The background of panels that lie over the game.
pub const GLASS: Color32 = Color32::from_rgba_premultiplied(0x0b, 0x0d, 0x12, 0xd0);

// For data only, never for chrome.
pub const BLUE: Color32 = Color32::from_rgb(0x62, 0xb6, 0xff);
pub const VIOLET: Color32 = Color32::from_rgb(0xb9, 0x96, 0xff);
pub const GREEN: Color32 = Color32::from_rgb(0x52, 0xe0, 0x9a);
pub const AMBER: Color32 = Color32::from_rgb(0xff, 0xd1, 0x45);
pub const RED: Color32 = Color32::from_rgb(0xff, 0x66, 0x6b);

pub const ROW_HEIGHT: f32 = 22.0;
pub const CORNER: CornerRadius = CornerRadius::same(5);

const STRONG: &str = "strong";

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}

pub fn title(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(strong_font(size)).color(BRIGHT)
}

pub fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).size(11.5).color(WEAK)
}

/// A colour of the theme, for drawing in the world.
pub fn gizmo_color(color: Color32) -> GizmoColor {
    GizmoColor::opaque(Color([color.r(), color.g(), color.b()]))
}

pub fn swatch(Color([red, green, blue]): Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn panel(x: i8, y: i8) -> Frame {
    Frame::new()
        .fill(PANEL)
        .inner_margin(Margin::symmetric(x, y))
}

pub fn glass() -> Frame {
    Frame::new().fill(GLASS).corner_radius(8).inner_margin(4)
}

pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(FontTweak {
        scale: 1.05,
        ..FontTweak::default()
    });
    fonts.font_data.insert("icons".to_owned(), Arc::new(icons));
    let fallbacks = fonts
        .families
        .get(&FontFamily::Proportional)
        .cloned()
        .unwrap_or_default();
    for (name, family, weight) in [
        ("text", FontFamily::Proportional, 430.0),
        (STRONG, FontFamily::Name(STRONG.into()), 640.0),
    ] {
        let tweak = FontTweak {
            coords: VariationCoords::new([(b"wght", weight)]),
            ..FontTweak::default()
        };
        fonts.font_data.insert(
            name.to_owned(),
            Arc::new(FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak)),
        );
        fonts
            .families
            .insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    // Inter has glyphs of its own where the icons are, so icons need a family to themselves.
    fonts.families.insert(
        FontFamily::Name("icons".into()),
        vec!["icons".to_owned(), "text".to_owned()],
    );
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(style);
    ctx.options_mut(|options| options.quit_shortcuts.clear());
}

pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn icon(icon: lucide_icons::Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(13.5))
}

fn style(style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Small, font(10.5)),
        (TextStyle::Body, font(12.5)),
        (TextStyle::Button, font(12.5)),
        (TextStyle::Heading, strong_font(15.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(24.0, ROW_HEIGHT);
    spacing.menu_margin = Margin::same(6);
    spacing.window_margin = Margin::same(18);
    spacing.tooltip_width = 320.0;
    spacing.combo_height = 420.0;
    spacing.slider_width = 200.0;
    spacing.scroll = egui::style::ScrollStyle {
        bar_width: 6.0,
        floating_width: 3.0,
        dormant_handle_opacity: 0.35,
        ..egui::style::ScrollStyle::floating()
    };

    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.extreme_bg_color = BACKDROP;
    visuals.faint_bg_color = RAISED;
    visuals.window_fill = Color32::from_rgb(0x1a, 0x1d, 0x26);
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow = Shadow {
        offset: [0, 6],
        blur: 20,
        spread: 0,
        color: Color32::from_black_alpha(120),
    };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.selection = egui::style::Selection {
        bg_fill: SELECTED,
        stroke: Stroke::new(1.0, ACCENT),
    };
    visuals.weak_text_color = Some(WEAK);
    visuals.hyperlink_color = ACCENT;
    visuals.warn_fg_color = AMBER;
    visuals.error_fg_color = RED;
    visuals.text_cursor.stroke.color = ACCENT;
    visuals.indent_has_left_vline = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, RAISED, TEXT),
        (&mut widgets.hovered, HOVERED, BRIGHT),
        (&mut widgets.active, HOVERED, BRIGHT),
        (&mut widgets.open, HOVERED, BRIGHT),
    ] {
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.corner_radius = CORNER;
        state.expansion = 0.0;
        state.bg_stroke = Stroke::NONE;
        state.fg_stroke = Stroke::new(1.0, text);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
}
