//! Turns the whole mix down for as long as it would clip.

use kira::Frame;
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;

const CEILING: f32 = 0.9;
/// Seconds that it takes to come back up.
const RECOVERY: f32 = 0.25;

#[derive(Default)]
pub(crate) struct Limiter {
    /// The loudest recent sample, dying away.
    peak: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let kept = (-dt as f32 / RECOVERY).exp();
        for frame in frames {
            self.peak = (self.peak * kept)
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
