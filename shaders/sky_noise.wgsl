// Fills the sky cube, once: nebula density in red, its colour mix in green, and cloud density in blue.
//!use noise.wgsl

struct Ray {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

// Three vertices to each face of the cube.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Ray {
    let p = vec2f(f32((index % 3u) & 1u), f32((index % 3u) >> 1u)) * 4.0 - 1.0;
    var faces = array(
        vec3f(1.0, p.y, -p.x), vec3f(-1.0, p.y, p.x),
        vec3f(p.x, 1.0, -p.y), vec3f(p.x, -1.0, p.y),
        vec3f(p.x, p.y, 1.0), vec3f(-p.x, p.y, -1.0),
    );
    return Ray(vec4f(p, 0.0, 1.0), faces[index / 3u]);
}

@fragment
fn fragment(ray: Ray) -> @location(0) vec4f {
    let direction = normalize(ray.direction);
    let swirl = rough_noise(direction * 2.6 + 11.0, 3);
    let wisps = rough_noise(direction * 3.0 + swirl * 1.6, 6);
    // Densest along one great circle, like a galaxy seen from inside.
    let off_band = dot(direction, vec3f(0.5, 0.75, 0.43)) + (swirl - 0.5) * 0.7;
    let nebula = saturate((wisps - 0.3) * 2.2) * (0.3 + 0.7 * exp(-off_band * off_band * 7.0));

    // Clouds are projected onto one flat layer above the horizon and another below.
    let layer = direction.xz / (abs(direction.y) + 0.22);
    let clouds = rough_noise(vec3f(layer * 1.7, select(40.0, 3.0, direction.y > 0.0)), 5);
    return vec4f(nebula, swirl, clouds, 1.0);
}
