class_name ApsisSpecialJump
extends ApsisMove
## A jump in place of the plain one: the same formula, with its own strength, speed and gravity.
## It is tried only while Jump is pressed, and lasts until the landing.

# PARAMETERS: special_jump


## From 0 to 1: how much of its strength and gravity a jump at this share of the top speed has.
func weight(_speed_share: float) -> float:
	return 1.0


## Runs when it lands.
func land(_body: ApsisBody) -> void:
	pass


## Sets off along a direction, whatever the body's speed was.
func set_off(controller: ApsisController, direction: Vector3) -> void:
	controller.body.ground_velocity = direction * forward_speed * controller.top_speed()
	controller.body.face(direction)


## Scales the body's own run. Speed over the top speed is kept, and is not scaled up again.
func carry_run(controller: ApsisController) -> void:
	var velocity: Vector3 = controller.body.ground_velocity
	var scaled: float = forward_speed * minf(velocity.length(), controller.top_speed())
	if forward_speed >= 1.0:
		scaled = maxf(scaled, velocity.length())
	controller.body.ground_velocity = velocity.normalized() * scaled
