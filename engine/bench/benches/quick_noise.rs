//! Prints the seconds that quick-noise takes for the shared work.

mod shared;

use quick_noise::simd::SimdSliceIterExt;
use quick_noise::{BatchNoise, Fbm, Perlin};

fn main() {
    let directions = shared::directions();
    let [x, y, z] = [0, 1, 2].map(|axis| directions.iter().map(|direction| direction[axis]).collect::<Vec<_>>());
    let mut heights = vec![0.0; directions.len()];
    let seconds = shared::quickest(60, || {
        let noise =
            BatchNoise::<3, Fbm, Perlin>::builder(x.simd_iter_static(), y.simd_iter_static(), z.simd_iter_static());
        noise.octaves(shared::OCTAVES as usize).frequency(1.0).fill(std::hint::black_box(&mut heights[..]));
    });
    println!("{seconds}");
}
