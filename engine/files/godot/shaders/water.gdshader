// The endless water under a flat level.
shader_type spatial;

#include "noise.gdshaderinc"

uniform vec3 color : source_color;
uniform float ripples : hint_range(0.0, 1.0) = 0.3;

void fragment() {
	vec3 point = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz * 0.7;
	vec3 drift = vec3(0.0, TIME * 0.6, 0.0);
	vec2 slope = vec2(value_noise(point + drift), value_noise(point.zyx + 9.0 - drift)) - 0.5;
	vec2 tilt = slope * ripples / (1.0 + length(VERTEX) * 0.012);
	NORMAL = normalize((VIEW_MATRIX * vec4(tilt.x, 1.0, tilt.y, 0.0)).xyz);
	ALBEDO = color * vec3(0.2, 0.5, 0.45);
	ROUGHNESS = 0.12;
}
