class_name ApsisHud
extends CanvasLayer
## The coins and the clock, the controls at the start, and the time at the goal.

## Seconds of play for which the controls stay.
const HINT_TIME: float = 6.0

var _coins: int = 0
var _coin_total: int = 0
var _seconds: float = 0.0
var _has_started: bool = false
var _has_finished: bool = false

@onready var _score: Label = $Score
@onready var _hint: Label = $Hint
@onready var _banner: Label = $Banner


func _ready() -> void:
	for coin: ApsisCoin in get_tree().get_nodes_in_group(ApsisCoin.GROUP):
		coin.collected.connect(_on_coin_collected)
		_coin_total += 1
	for goal: ApsisGoal in get_tree().get_nodes_in_group(ApsisGoal.GROUP):
		goal.reached.connect(_on_goal_reached)


func _process(delta: float) -> void:
	var player := get_tree().get_first_node_in_group(ApsisPlayer.GROUP) as ApsisPlayer
	if player != null and player.controller != null:
		_has_started = _has_started or player.controller.intent.movement != Vector2.ZERO
	if _has_started and not _has_finished:
		_seconds += delta
	var lines := PackedStringArray()
	if get_tree().has_group(ApsisGoal.GROUP):
		lines.append(_clock())
	if _coin_total > 0:
		lines.append("Coins %d / %d" % [_coins, _coin_total])
	_score.text = "\n".join(lines)
	_hint.modulate.a = 0.0 if _has_finished else clampf(HINT_TIME - _seconds, 0.0, 1.0)


func _clock() -> String:
	return "%d:%05.2f" % [floori(_seconds / 60.0), fmod(_seconds, 60.0)]


func _on_coin_collected() -> void:
	_coins += 1


func _on_goal_reached() -> void:
	_has_finished = true
	_banner.text = "Goal!\n" + _clock()
	create_tween().tween_property(_banner, "modulate:a", 0.0, 1.0).set_delay(HINT_TIME)
