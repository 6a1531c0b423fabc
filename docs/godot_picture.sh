#!/usr/bin/env bash
# Draws the same moment of three levels in Apsis and in Godot 4. `make screenshots` runs it.
# Usage: godot_picture.sh APSIS. GODOT4 names Godot 4's executable, if that is not `godot`.
set -euo pipefail

apsis=$(realpath "$1")
docs=$(realpath "$(dirname "$0")")
godot=${GODOT4:-godot}
APSIS_HOME=$(mktemp -d)
export APSIS_HOME
trap 'rm -rf "$APSIS_HOME"' EXIT
cd "$APSIS_HOME"

# The two cameras are alike only at rest, so the pictures are taken then.
settled=300
pictures=()
# Takes a scenario, the tick of the jump and the tick of letting go.
pair() {
    "$apsis" render "$1" --hold "forward@0..$3" --hold "jump@$2..$3" --tick "$settled" --size 1280x720 -o "$1-apsis.png"
    "$apsis" export "$1" --godot "$1"
    "$godot" --headless --path "$1" --import
    "$godot" --path "$1" --audio-driver Dummy --fixed-fps 60 -s "$docs/godot_view.gd" -- "$2" "$3" "$settled" "$PWD/$1-godot.png"
    pictures+=("$1-apsis.png" "$1-godot.png")
}
pair gym 40 70
pair skyway 70 130
pair playground 20 50
montage "${pictures[@]}" -tile 2x -geometry 800x450+3+3 -background '#14161c' -quality 88 "$docs/images/godot.jpg"
