//! Weapons, characters and power-ups, and the rules of paint. They refer to each other by name.

mod behaviour;
mod character;
mod elite;
mod ink;
mod population;
mod power_up;
mod strike;
mod table;
mod weapon;

pub use behaviour::{Charge, Flight, Shield, Swarm};
pub use character::{Character, Phase};
pub use elite::Elite;
pub use ink::Ink;
pub use population::Population;
pub use power_up::PowerUp;
pub use strike::Strike;
pub use table::{Cast, UnresolvedName};
pub use weapon::Weapon;
