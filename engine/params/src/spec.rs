//! A field's metadata: its names, help, unit and ranges.

use std::ops::RangeInclusive;

#[derive(Debug)]
pub struct Spec {
    /// The name in files and in `--set`.
    pub key: &'static str,
    /// The name in the editor.
    pub label: &'static str,
    pub help: &'static str,
    pub unit: &'static str,
    /// What a file or a typed value may hold. For a vector, each component; for a list, its length.
    pub limits: RangeInclusive<f64>,
    slider: Option<RangeInclusive<f64>>,
    pub logarithmic: bool,
    pub is_sparse: bool,
}

impl Spec {
    pub const fn new(key: &'static str, label: &'static str, help: &'static str) -> Self {
        Self {
            key,
            label,
            help,
            unit: "",
            limits: 0.0..=1.0,
            slider: None,
            logarithmic: false,
            is_sparse: false,
        }
    }

    pub const fn unit(mut self, unit: &'static str) -> Self {
        self.unit = unit;
        self
    }

    /// The hard limits, which are 0 to 1 unless given.
    pub const fn limits(mut self, limits: RangeInclusive<f64>) -> Self {
        self.limits = limits;
        self
    }

    /// The useful part of the limits, which a slider spans.
    pub const fn slider(mut self, slider: RangeInclusive<f64>) -> Self {
        self.slider = Some(slider);
        self
    }

    /// Gives small values more of the slider.
    pub const fn log(mut self) -> Self {
        self.logarithmic = true;
        self
    }

    /// A saved file leaves it out while it is at its default. It is for keys that few objects use.
    pub const fn sparse(mut self) -> Self {
        self.is_sparse = true;
        self
    }

    pub fn slider_range(&self) -> RangeInclusive<f64> {
        self.slider.as_ref().unwrap_or(&self.limits).clone()
    }

    /// The value at a position from 0 to 1 along the slider.
    pub fn value_at(&self, position: f64) -> f64 {
        let (low, high) = self.slider_range().into_inner();
        if !self.logarithmic {
            low + (high - low) * position
        } else if low > 0.0 {
            low * (high / low).powf(position)
        } else {
            // A logarithmic scale cannot reach zero, so a quadratic one stands in.
            low + (high - low) * position * position
        }
    }

    /// The position from 0 to 1 of a value along the slider: the inverse of [`Self::value_at`].
    pub fn position_of(&self, value: f64) -> f64 {
        let (low, high) = self.slider_range().into_inner();
        let fraction = ((value - low) / (high - low)).clamp(0.0, 1.0);
        if !self.logarithmic {
            fraction
        } else if low > 0.0 {
            (value.clamp(low, high) / low).log(high / low)
        } else {
            fraction.sqrt()
        }
    }

    /// Whether a number is within the limits. They are compared as `f32`, so that a limit such as
    /// 0.1 admits the `f32` nearest to it.
    pub fn allows(&self, number: f32) -> bool {
        (*self.limits.start() as f32..=*self.limits.end() as f32).contains(&number)
    }

    /// The limits in words: "0 to 1000 m/s²".
    pub fn limits_text(&self) -> String {
        let text = format!(
            "{} to {} {}",
            self.limits.start(),
            self.limits.end(),
            self.unit
        );
        text.trim_end().to_owned()
    }
}
