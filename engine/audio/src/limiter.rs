//! A peak limiter, which turns the whole mix down for as long as it would clip.

use kira::Frame;
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;

/// The greatest amplitude that it lets through.
const CEILING: f32 = 0.9;
/// The time constant with which the gain recovers, in seconds.
const RELEASE_TIME: f32 = 0.25;

#[derive(Default)]
pub(crate) struct Limiter {
    /// The peak envelope: the loudest recent sample, decaying.
    peak: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let decay = (-dt as f32 / RELEASE_TIME).exp();
        for frame in frames {
            self.peak = (self.peak * decay)
                .max(frame.left.abs())
                .max(frame.right.abs())
                .max(CEILING);
            *frame *= CEILING / self.peak;
        }
    }
}

impl EffectBuilder for Limiter {
    type Handle = ();

    fn build(self) -> (Box<dyn Effect>, ()) {
        (Box::new(self), ())
    }
}
