class_name ApsisSlopes
extends Resource
## Speed that is lost uphill and gained downhill.

## The sine of the slope that the values are given for.
const REFERENCE_SINE: float = 0.5
## No hill that can be stood on slows the run to less than this share.
const MIN_SPEED_FACTOR: float = 0.1

# PARAMETERS: slopes


## On the top speed of a body that runs along [param wish].
func speed_factor(hill_normal: Vector3, wish: Vector3) -> float:
	var descent: float = hill_normal.dot(wish.normalized()) / REFERENCE_SINE
	var share: float = downhill if descent > 0.0 else uphill
	return maxf(1.0 + share * descent, MIN_SPEED_FACTOR)
