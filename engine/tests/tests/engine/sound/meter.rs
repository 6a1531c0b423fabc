//! Loudness and true peak of interleaved stereo, as ITU-R BS.1770 defines them.

use apsis_audio::SAMPLE_RATE;
use std::f64::consts::{PI, TAU};

/// The standard's K-weighting at 44.1 kHz, a high shelf and a high-pass: b0, b1, b2, a1 and a2.
const K_WEIGHTING: [[f64; 5]; 2] = [
    [
        1.530_841_23,
        -2.650_980_00,
        1.169_079_08,
        -1.663_655_11,
        0.712_595_43,
    ],
    [1.0, -2.0, 1.0, -1.989_169_67, 0.989_199_04],
];
/// Samples on each side of a point that its value is interpolated from.
const SINC_REACH: usize = 24;

pub fn decibels(power: f64) -> f64 {
    10.0 * power.log10()
}

pub fn mean_square(samples: &[f32]) -> f64 {
    let squares = samples.iter().map(|sample| f64::from(*sample).powi(2));
    squares.sum::<f64>() / samples.len() as f64
}

/// The K-weighted power of both channels, in each tenth of a second.
fn weighted_powers(samples: &[f32]) -> Vec<f64> {
    let frames = SAMPLE_RATE as usize / 10;
    let mut states = [[[0.0; 2]; 2]; 2];
    let mut powers = Vec::new();
    for tenth in samples.chunks_exact(2 * frames) {
        let mut energy = 0.0;
        for (index, &sample) in tenth.iter().enumerate() {
            let mut value = f64::from(sample);
            for ([b0, b1, b2, a1, a2], state) in K_WEIGHTING.iter().zip(&mut states[index % 2]) {
                let output = b0 * value + state[0];
                *state = [
                    b1 * value - a1 * output + state[1],
                    b2 * value - a2 * output,
                ];
                value = output;
            }
            energy += value * value;
        }
        powers.push(energy / frames as f64);
    }
    powers
}

/// The integrated loudness, gated at -70 LUFS and then at 10 LU under the mean.
pub fn lufs(samples: &[f32]) -> f64 {
    let mean = |powers: &[f64]| powers.iter().sum::<f64>() / powers.len().max(1) as f64;
    let loudness = |power: f64| decibels(power) - 0.691;
    let mut blocks: Vec<_> = weighted_powers(samples).windows(4).map(mean).collect();
    blocks.retain(|power| loudness(*power) > -70.0);
    let gate = mean(&blocks) / 10.0;
    blocks.retain(|power| *power > gate);
    loudness(mean(&blocks))
}

/// In dBTP. The wave is rebuilt at eight times the rate, around every sample that is near the greatest.
pub fn true_peak(samples: &[f32]) -> f64 {
    let reach = SINC_REACH as f64;
    let weight = |offset: f64| {
        (PI * offset).sin() / (PI * offset) * (PI / 2.0 * offset / reach).cos().powi(2)
    };
    let kernels = [-4, -3, -2, -1, 1, 2, 3, 4].map(|eighths| {
        let offsets = (0..=2 * SINC_REACH).map(|tap| tap as f64 - reach + f64::from(eighths) / 8.0);
        offsets.map(weight).collect::<Vec<_>>()
    });
    let sample_peak = super::peak(samples);
    let mut peak = f64::from(sample_peak);
    for window in samples.windows(4 * SINC_REACH + 1) {
        if window[2 * SINC_REACH].abs() > 0.7 * sample_peak {
            for kernel in &kernels {
                let taps = window.iter().step_by(2).zip(kernel);
                let value: f64 = taps.map(|(tap, weight)| f64::from(*tap) * weight).sum();
                peak = peak.max(value.abs());
            }
        }
    }
    decibels(peak * peak)
}

#[test]
fn the_meter_reads_the_test_tones_of_the_standard() {
    let tone = |hertz: f64, level: f64, phase: f64| -> Vec<f32> {
        let at = |index: u32| TAU * hertz * f64::from(index / 2) / f64::from(SAMPLE_RATE) + phase;
        let amplitude = 10f64.powf(level / 20.0);
        (0..4 * SAMPLE_RATE)
            .map(|index| (amplitude * at(index).sin()) as f32)
            .collect()
    };
    assert!((lufs(&tone(997.0, -23.0, 0.0)) + 23.0).abs() < 0.1);
    // Every sample of this one is 3 dB under the crest.
    assert!((true_peak(&tone(11_025.0, -6.0, PI / 4.0)) + 6.0).abs() < 0.1);
}
