//! Names the drawings, and picks one for any weapon or power-up from what it does.

use super::drawings::Drawing;
use apsis_sim::{PowerUp, Weapon};

pub const LOGO: Drawing = Drawing("logo");
pub const COIN: Drawing = Drawing("coin");
pub const DASH: Drawing = Drawing("dash");
pub const DROP: Drawing = Drawing("drop");
pub const HEART: Drawing = Drawing("heart");
pub const LEFT: Drawing = Drawing("left");
pub const PACK: Drawing = Drawing("pack");
pub const PLANET: Drawing = Drawing("planet");
pub const RIGHT: Drawing = Drawing("right");
pub const SKULL: Drawing = Drawing("skull");
pub const SPLAT: Drawing = Drawing("splat");
pub const STAR: Drawing = Drawing("star");
pub const STOPWATCH: Drawing = Drawing("stopwatch");
pub const TROPHY: Drawing = Drawing("trophy");
pub const WARNING: Drawing = Drawing("warning");

/// A shotgun whose shots fall faster than this, in m/s², throws its paint like a bucket.
const BUCKET_GRAVITY: f32 = 20.0;

/// The gun that is seen in the hand, unless the weapon's sound or shots say more.
pub fn of_weapon(weapon: &Weapon) -> Drawing {
    Drawing(match (weapon.gun_model().name(), weapon.sound.name()) {
        ("paint", _) => "paint-gun",
        ("bucket", _) => "bucket",
        ("charger", _) => "charger",
        ("shotgun", _) if weapon.gravity > BUCKET_GRAVITY => "bucket",
        ("shotgun", _) => "shotgun",
        ("minigun", _) => "minigun",
        ("repeater", "fire") => "launcher",
        ("repeater", "railgun" | "ice") => "railgun",
        ("repeater", _) => "repeater",
        _ => "pistol",
    })
}

/// By its rarest benefit.
pub fn of_power_up(power_up: &PowerUp) -> Drawing {
    let hits_harder = power_up.damage_factor > 1.0;
    Drawing(if power_up.drunk_time > 0.0 {
        "tankard"
    } else if !power_up.chain.is_empty() {
        "burst"
    } else if power_up.heal_per_kill > 0.0 || power_up.recovery > 0.0 {
        "fangs"
    } else if hits_harder && power_up.health_factor < 1.0 {
        "gem"
    } else if hits_harder || power_up.fire_rate > 1.0 {
        "flame"
    } else if power_up.speed_factor > 1.0 {
        "boot"
    } else if power_up.health > 0.0 || power_up.health_factor > 1.0 {
        "armour"
    } else {
        STAR.0
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::builtin;
    use apsis_sim::Cast;
    use std::collections::HashSet;

    #[test]
    fn each_power_up_on_a_planet_and_each_gun_that_a_player_carries_has_an_icon_of_its_own() {
        let scouts: Cast = builtin::part("scouts").unwrap();
        let painters: Cast = builtin::part("painters").unwrap();
        let guns = scouts.weapons[..4].iter().chain(&painters.weapons);
        let mut icons: HashSet<_> = guns.map(of_weapon).collect();
        let found = scouts.power_ups.iter().filter(|power_up| !power_up.reward);
        icons.extend(found.map(of_power_up));
        assert_eq!(icons.len(), 7 + 7);
        icons.extend(scouts.weapons.iter().map(of_weapon));
        icons.insert(of_power_up(&PowerUp::default()));
        assert!(icons.contains(&STAR) && icons.iter().all(|icon| icon.size(1.0).x >= 1.0));
    }
}
