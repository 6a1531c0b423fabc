class_name ApsisMomentum
extends Resource
## Kept momentum: speed over the top speed fades, and does not vanish.

# PARAMETERS: momentum


## In m/s².
func fade(body: ApsisBody) -> float:
	return ground_fade if body.is_grounded() else air_fade
