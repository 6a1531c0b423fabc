// Value noise, for the sky and for surfaces.

float random(vec3 cell) {
	vec3 mixed = fract(cell * 0.1031);
	mixed += dot(mixed, mixed.zyx + 31.32);
	return fract((mixed.x + mixed.y) * mixed.z);
}

float value_noise(vec3 point) {
	vec3 cell = floor(point);
	vec3 blend = smoothstep(0.0, 1.0, fract(point));
	vec4 corners;
	for (int corner = 0; corner < 4; corner++) {
		vec3 near = cell + vec3(float(corner & 1), float(corner >> 1), 0.0);
		corners[corner] = mix(random(near), random(near + vec3(0.0, 0.0, 1.0)), blend.z);
	}
	vec2 edges = mix(corners.xz, corners.yw, blend.x);
	return mix(edges.x, edges.y, blend.y);
}

// Four octaves, from 0 to 1.
float fractal_noise(vec3 point) {
	float low = 8.0 * value_noise(point) + 4.0 * value_noise(point * 2.1 + 7.0);
	return (low + 2.0 * value_noise(point * 4.3 + 3.0) + value_noise(point * 8.7)) / 15.0;
}
