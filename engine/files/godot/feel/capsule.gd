class_name ApsisCapsule
extends Resource
## The shape of a body.

## The share of its height that is under water when a body floats.
const SUBMERGED_SHARE: float = 0.58

# PARAMETERS: body


func full_height() -> float:
	return maxf(height, 2.0 * radius)


## How deep its feet hang when it floats.
func float_depth() -> float:
	return SUBMERGED_SHARE * full_height()
