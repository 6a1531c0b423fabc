class_name ApsisTick
## The controller's fixed timestep.

const PER_SECOND: float = 60.0
const SECONDS: float = 1.0 / PER_SECOND


## The nearest whole number of ticks.
static func count(seconds: float) -> int:
	return roundi(ApsisMath.single(ApsisMath.single(seconds) * PER_SECOND))
