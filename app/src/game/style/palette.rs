//! The game's colours. Whatever lies over the world is light inside an outline of [`INK`], so it reads on any ground.

use egui::Color32;

pub const INK: Color32 = Color32::from_rgb(0x14, 0x12, 0x3a);
/// The ground of cards, and the empty part of a bar.
pub const INDIGO: Color32 = Color32::from_rgb(0x2b, 0x27, 0x66);
pub const VIOLET: Color32 = Color32::from_rgb(0x4a, 0x3f, 0xd0);
pub const WHITE: Color32 = Color32::from_rgb(0xf6, 0xf8, 0xff);
/// Captions, and other text of the second rank.
pub const LILAC: Color32 = Color32::from_rgb(0xbc, 0xc2, 0xf2);
/// The focus, and anything won.
pub const GOLD: Color32 = Color32::from_rgb(0xff, 0xc9, 0x3c);
pub const PINK: Color32 = Color32::from_rgb(0xf0, 0x40, 0x90);
pub const MINT: Color32 = Color32::from_rgb(0x5c, 0xf0, 0xb0);
pub const RED: Color32 = Color32::from_rgb(0xff, 0x4d, 0x5e);
pub const SILVER: Color32 = Color32::from_rgb(0xc4, 0xd0, 0xe6);
pub const BRONZE: Color32 = Color32::from_rgb(0xdc, 0x86, 0x48);
