// A gradient with a nebula, stars, clouds and the sun. Its values are those of the look in Apsis.
shader_type sky;

#include "noise.gdshaderinc"

uniform vec3 zenith : source_color;
uniform vec3 horizon : source_color;
uniform vec3 nadir : source_color;
uniform float stars : hint_range(0.0, 3.0) = 0.0;
uniform float nebula : hint_range(0.0, 2.0) = 0.0;
uniform vec3 nebula_veil : source_color;
uniform vec3 nebula_core : source_color;
uniform float clouds : hint_range(0.0, 1.0) = 0.0;
uniform vec3 cloud_color : source_color = vec3(1.0);
// In degrees.
uniform float sun_size : hint_range(0.0, 40.0) = 4.0;
uniform vec3 sun_core : source_color = vec3(1.0);
uniform vec3 sun_edge : source_color = vec3(1.0);

float starlight(vec3 ray) {
	vec3 grid = ray * 110.0;
	vec3 cell = floor(grid);
	vec3 center = cell + 0.25 + 0.5 * vec3(random(cell), random(cell + 17.0), random(cell + 43.0));
	return smoothstep(0.22, 0.0, distance(grid, center)) * pow(random(cell + 71.0), 12.0) * 2.0;
}

vec3 clouded(vec3 color, vec3 ray) {
	// They lie in layers, thicker below the horizon.
	vec3 point = vec3(ray.xz / (abs(ray.y) + 0.3), sign(ray.y) * 5.0) * 2.2;
	float density = fractal_noise(point);
	float share = clouds + (ray.y < 0.0 ? 0.2 : 0.0);
	float cover = smoothstep(0.0, 0.1, density - (0.78 - 0.5 * share)) * smoothstep(0.01, 0.2, abs(ray.y));
	float lit = clamp(0.7 + (density - fractal_noise(point + 0.12)) * 4.0, 0.0, 1.0) * (ray.y < 0.0 ? 0.62 : 1.0);
	return mix(color, mix(mix(zenith, horizon, 0.55), cloud_color, lit), cover * 0.92);
}

void sky() {
	vec3 color = mix(EYEDIR.y > 0.0 ? zenith : nadir, horizon, pow(1.0 - abs(EYEDIR.y), 3.0));
	// Fog and reflections take the plain gradient.
	if (!AT_CUBEMAP_PASS) {
		color += stars * starlight(EYEDIR) * clamp(1.0 - 5.0 * color.g, 0.0, 1.0);
		if (nebula > 0.0) {
			float dense = pow(smoothstep(0.35, 0.85, fractal_noise(EYEDIR * 2.4)), 2.0) * nebula;
			color += nebula_veil * dense * 0.35 + nebula_core * dense * dense * 0.35;
		}
		if (LIGHT0_ENABLED && sun_size > 0.0) {
			float radii = acos(clamp(dot(EYEDIR, LIGHT0_DIRECTION), -1.0, 1.0)) / radians(sun_size / 2.0);
			color += sun_edge * 0.4 / (1.0 + radii * radii);
			color = mix(mix(sun_core, sun_edge, pow(min(radii, 1.0), 4.0)) * 2.0, color, smoothstep(0.96, 1.0, radii));
		}
		if (clouds > 0.0) {
			color = clouded(color, EYEDIR);
		}
	}
	COLOR = color;
}
