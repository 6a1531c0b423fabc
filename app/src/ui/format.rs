//! Times and names as text.

use apsis_sim::TICKS_PER_SECOND;

const TICK_RATE: u32 = TICKS_PER_SECOND as u32;

/// Ticks as minutes, seconds and hundredths.
pub fn clock_text(ticks: u32) -> String {
    let rate = u64::from(TICK_RATE);
    let hundredths = (u64::from(ticks) * 100 + rate / 2) / rate;
    format!(
        "{}:{:02}.{:02}",
        hundredths / 6000,
        hundredths / 100 % 60,
        hundredths % 100
    )
}

/// How far a time is behind (+) or ahead of (-) another, in seconds and hundredths.
pub fn gap_text(ticks: u32, other: u32) -> String {
    let sign = if ticks < other { '-' } else { '+' };
    let clock = clock_text(ticks.abs_diff(other));
    let short = clock.strip_prefix("0:0").or(clock.strip_prefix("0:"));
    format!("{sign}{}", short.unwrap_or(&clock))
}

/// Ticks as whole seconds, rounded up.
pub fn whole_seconds(ticks: u32) -> u32 {
    ticks.div_ceil(TICK_RATE)
}

/// Ticks as minutes and seconds, rounded up.
pub fn short_clock_text(ticks: u32) -> String {
    let seconds = whole_seconds(ticks);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_has_a_sign_and_no_leading_zeros() {
        let gaps = [70, 100, 730, 3760].map(|ticks| gap_text(ticks, 100));
        assert_eq!(gaps, ["-0.50", "+0.00", "+10.50", "+1:01.00"]);
    }
}
