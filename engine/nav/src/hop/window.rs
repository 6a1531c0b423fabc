//! Measures a hop's window: the ticks of its run-up from which the take-off works.

use super::attempt::{Flying, Style};
use super::search::{Found, HopSearch};

/// Two seconds. A hop with a longer window, or that takes no jump, is given this one.
pub const MAX_WINDOW: u32 = 120;

impl HopSearch<'_> {
    /// The unbroken run of ticks round the take-off that was found, with the same technique.
    pub(super) fn window(&self, found: &Found<'_>) -> u32 {
        let Some(success) = found
            .success
            .as_ref()
            .filter(|success| success.style.hold_ticks > 0)
        else {
            return MAX_WINDOW;
        };
        let attempt = self.stretched_attempt(&found.crossing, found.technique, found.walls);
        let mut styles = vec![
            Style {
                hold_ticks: success.style.hold_ticks,
                ..Style::FULL
            },
            success.style,
        ];
        if found.crossing.gap.rise > 0.0 {
            styles.push(Style {
                climbs_first: true,
                ..Style::RUSH
            });
        }
        styles.dedup();
        let works = |stride: usize| {
            styles.iter().any(|style| {
                attempt
                    .flies(&found.run_up, stride, *style, Flying::Pruned)
                    .is_some()
            })
        };
        let last = self
            .pilot
            .last_stride(&found.run_up, found.technique)
            .max(success.stride);
        let earliest = last_that_works(
            success.stride,
            success.stride.saturating_sub(MAX_WINDOW as usize),
            works,
        );
        let latest = last_that_works(success.stride, last, works);
        ((latest - earliest + 1) as u32).min(MAX_WINDOW)
    }
}

/// By bisection, the furthest tick from one that works toward `limit` that still does.
fn last_that_works(mut works_at: usize, mut limit: usize, works: impl Fn(usize) -> bool) -> usize {
    if works_at == limit || works(limit) {
        return limit;
    }
    while works_at.abs_diff(limit) > 1 {
        let middle = works_at.midpoint(limit);
        if works(middle) {
            works_at = middle;
        } else {
            limit = middle;
        }
    }
    works_at
}
