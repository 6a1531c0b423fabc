class_name ApsisWallJump
extends ApsisSpecialJump
## Jumping off a wall.

## Two walls are the same one if the cosine between their normals is over this.
const SAME_WALL_COS: float = 0.8
## They face each other if it is under this.
const ACROSS_COS: float = -0.4

# PARAMETERS: wall_jump


func is_enabled(_feel: ApsisFeel) -> bool:
	return enabled


func try_start(controller: ApsisController) -> bool:
	var body: ApsisBody = controller.body
	# From a ledge, a jump goes straight up.
	if body.can_jump_from_ground() or body.action == controller.feel.ledge_grab:
		return false
	if body.wall == null or body.wall_ticks_ago > ApsisTick.count(coyote_time):
		return false
	if ApsisGround.is_about_to_land(controller) or (_is_same_wall(body) and not same_wall):
		return false
	var last: Vector3 = body.last_jumped_wall
	body.wall = null
	body.restore_air_moves()
	body.last_jumped_wall = body.wall_normal
	body.earlier_jumped_wall = last
	var along_wall: Vector3 = ApsisMath.flatten(body.ground_velocity, body.wall_normal)
	# It ends a dash, whose speed would otherwise last until the landing.
	if body.action == controller.feel.dash:
		along_wall = along_wall.limit_length(controller.top_speed())
	set_off(controller, body.wall_normal)
	body.ground_velocity += along_wall
	return true


## A shaft gives a wall back, and the other wall of a corner does not.
func _is_same_wall(body: ApsisBody) -> bool:
	var like_last: float = body.last_jumped_wall.dot(body.wall_normal)
	var like_earlier: float = body.earlier_jumped_wall.dot(body.wall_normal)
	return like_last >= ACROSS_COS and maxf(like_last, like_earlier) > SAME_WALL_COS
