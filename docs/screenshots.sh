#!/usr/bin/env bash
# Takes the manual's pictures in a real window of 1280x720. `make screenshots` runs it.
# Usage: screenshots.sh APSIS
set -euo pipefail

apsis=$(realpath "$1")
cd "$(dirname "$0")"
mkdir -p images
APSIS_HOME=$(mktemp -d)
export APSIS_HOME
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$APSIS_HOME"' EXIT

editor=
open() {
    [ -z "$editor" ] || { kill "$editor" && wait "$editor"; } || true
    rm -rf "$APSIS_HOME/recovery"
    echo "detail = \"${detail:-high}\"" >"$APSIS_HOME/settings.toml"
    sleep 1
    "$apsis" "$@" &
    editor=$!
    xdotool search --sync --onlyvisible --name Apsis sleep 4 mousemove 700 400 >/dev/null
}
click() { xdotool mousemove "$1" "$2" sleep 0.6 click 1 sleep 1; }
press() { for key in "$@"; do xdotool key "$key" sleep 0.8; done; }
drag() { xdotool mousemove "$2" "$3" sleep 0.6 mousedown "$1" sleep 0.6 mousemove "$4" "$5" sleep 1 mouseup "$1" sleep 0.6; }
take() { sleep 2 && import -window root -quality 90 "images/$1.jpg"; }

open playground
take editor
click 326 61
take jump
press ctrl+3
take planet
press ctrl+4
take look

open play
take menu

# A game is played by the autopilot, and shown from its recording.
watch() {
    "$apsis" simulate "$1" --autopilot --seed "$2" --ticks "$3" --record "$APSIS_HOME/$1.apsis" >/dev/null
    open "$APSIS_HOME/$1.apsis"
    press ctrl+5
    click 1195 710
}

open skyway
press ctrl+2
click 80 536
press f
xdotool mousemove 560 200 click --repeat 5 --delay 300 5
drag 3 560 200 400 215
xdotool mousemove 1100 640
take level
click 530 61
xdotool mousemove 1100 640 sleep 20
take reach

# The README's animation: a miss, a rewind, a drag of Decay until the trail lands, and play from there.
detail=low open skyway --set 'player.start=[-0.82, 6.6, -146.56]' --set player.facing=6
film() { for _ in $(seq "$1"); do import -window root "$APSIS_HOME/$(date +%s%N).ppm"; done; }
slide() { for x in $(seq "$2" "$3" "$4"); do xdotool mousemove "$x" "$1" mousedown 1 sleep 0.5 && film 1; done; xdotool mouseup 1; }
xdotool keydown w keydown space sleep 2 keyup w keyup space key p &
for _ in $(seq 12); do film 1 && sleep 0.1; done
wait $!
slide 698 520 -35 310
film 3
slide 163 1151 2 1167
sleep 1 && film 6
click 660 98
film 4
xdotool keydown w
film 6
xdotool keyup w
convert -delay 22 -loop 0 "$APSIS_HOME"/*.ppm -resize 960x540 -layers Optimize images/what-if.gif
