// A planet's rings, in bands, on a flat square round it, with its shadow across them.
shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled;

#include "noise.gdshaderinc"

uniform vec3 color : source_color = vec3(0.9, 0.85, 0.75);
uniform float opacity : hint_range(0.0, 1.0) = 1.0;
// In metres from the planet's centre.
uniform float ground_radius = 30.0;
uniform float inner_radius = 45.0;
uniform float outer_radius = 60.0;
uniform vec3 toward_sun = vec3(0.0, 1.0, 0.0);

void fragment() {
	vec3 point = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz - NODE_POSITION_WORLD;
	float across = (length(point) - inner_radius) / (outer_radius - inner_radius);
	float bands = value_noise(vec3(across * 11.0, 0.5, 0.5));
	float behind = min(dot(point, toward_sun), 0.0);
	float lit = smoothstep(0.95, 1.1, length(point - toward_sun * behind) / ground_radius);
	ALBEDO = color * (0.6 + 0.5 * bands) * (0.15 + 0.65 * lit);
	ALPHA = opacity * smoothstep(0.15, 0.5, bands) * smoothstep(0.0, 0.04, min(across, 1.0 - across));
}
