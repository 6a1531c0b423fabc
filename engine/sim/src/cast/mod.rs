//! Weapons, characters and power-ups, and the rules of paint. They refer to each other by name.

mod character;
mod ink;
mod power_up;
mod table;
mod weapon;

pub use character::{Character, Phase};
pub use ink::Ink;
pub use power_up::PowerUp;
pub use table::{Cast, UnresolvedName};
pub use weapon::Weapon;
