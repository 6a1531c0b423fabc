// Shared: what keeps wet paint from looking flat: the shapes under it, and its own waves.
//!use light.wgsl
//!use effects.wgsl

// The brightness of paint over a surface. Walls are darker than floors in any light, and joints and trim show through.
fn shape_under_paint(surface: Surface) -> f32 {
    let level = 0.45 + 0.55 * smoothstep(0.2, 0.95, dot(surface.normal, surface.up));
    let under = min(0.5 + 0.6 * sqrt(brightness(surface.color)), 0.9);
    return mix(1.0, level * under, effects.liquid.paint_edges);
}

// The slope of the lumps that paint dries in, and of the wakes of divers.
fn paint_waves(surface: Surface, local: vec3f, amount: f32) -> vec3f {
    if !DETAILED || amount < 0.01 || effects.liquid.wet_paint == 0.0 {
        return vec3f(0.0);
    }
    let near = 1.0 / (1.0 + length(surface.position) * 0.05);
    let lumps = (noises(local * 0.17).xyz - 0.5) * 0.9 * near + (noises(local * 0.55).zxy - 0.5) * 0.7 * near * near;
    let slope = lumps - wake_at(surface.position).xyz * effects.liquid.paint_wake * 0.45;
    return slope - surface.normal * dot(slope, surface.normal);
}
