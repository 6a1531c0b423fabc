class_name ApsisRun
extends Resource
## Running. [ApsisSteering] has its formula.

## In degrees. Steeper floors would need too many substeps.
const STEEPEST_FLOOR: float = 80.0

# PARAMETERS: run


## The speed that friction would take away in the stop time, at its present strength. Friction goes
## with the speed down to a share of the top speed, and is even from there.
func friction_speed(present_speed: float, top_speed: float) -> float:
	var even_share: float = 1.0 - stop_ease
	return (1.0 - log(even_share)) * maxf(present_speed, even_share * top_speed)


## The cosine of the steepest ground that can be stood on.
func min_floor_cos() -> float:
	return cos(deg_to_rad(minf(max_slope, STEEPEST_FLOOR)))


## The rise of that ground, for each metre across.
func steepest_gradient() -> float:
	return tan(deg_to_rad(minf(max_slope, STEEPEST_FLOOR)))
