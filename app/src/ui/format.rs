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
