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
    printf 'detail = "%s"\nhints_seen = 99\n' "${detail:-high}" >"$APSIS_HOME/settings.toml"
    sleep 1
    "$apsis" "$@" &
    editor=$!
    xdotool search --sync --onlyvisible --name Apsis mousemove 700 400 >/dev/null
    settle
}
# On a software driver a frame at high quality takes up to a second, and the first has shaders to compile.
step=2
settle() { sleep "$step" "$step" "$step" "$step"; }
click() { xdotool mousemove "$1" "$2" sleep "$step" click 1 sleep "$step"; }
press() { for key in "$@"; do xdotool key "$key" sleep "$step"; done; }
drag() { xdotool mousemove "$2" "$3" sleep "$step" mousedown "$1" sleep "$step" mousemove "$4" "$5" sleep "$step" mouseup "$1" sleep "$step"; }
take() { sleep "$step" "$step" && import -window root -quality 90 "images/$1.jpg"; }

open playground
take editor
click 326 61
take jump
press ctrl+3
sleep 6
take planet
press ctrl+4
click 1007 112
click 1223 173
click 1000 173
settle
take look

open playground
press ctrl+3
sleep 4
click 644 60
click 375 60
take ground

open crescent
click 468 61
click 60 495
xdotool mousemove 800 672
take sculpt
click 468 61
click 506 319
xdotool mousemove 800 672
take river

open acrobat
click 550 61
click 570 259
sleep 1
take moves
open acrobat
click 599 61
xdotool mousemove 100 560
take metrics

open expedition
press ctrl+5
take cast

open play
press Return
sleep 30
take menu

# A game is played by the autopilot, and its last moment is shown from the recording.
# Usage: watch GAME SEED TICKS PICTURE
watch() {
    "$apsis" simulate "$1" --autopilot --seed "$2" --ticks "$3" --record "$APSIS_HOME/$1.apsis" >/dev/null
    open "$APSIS_HOME/$1.apsis"
    drag 1 1100 711 1270 711
    xdotool sleep 4 key F11 sleep 5
    import -window root -quality 90 "images/$4.jpg"
}
watch high-gardens 1 1150 turf
watch expedition 5102 15200 expedition

open play boardwalk --autopilot
take racing

# Each line of the input is the arguments of one frame.
# Usage: sheet NAME COLUMNS FRAME_SIZE
sheet() {
    local frames=() arguments
    while read -r -a arguments; do
        frames+=("$APSIS_HOME/$1-${#frames[@]}.png")
        "$apsis" render "${arguments[@]}" --size "$3" -o "${frames[-1]}" >/dev/null
    done
    montage "${frames[@]}" -tile "$2x" -geometry +0+0 -quality 90 "images/$1.jpg"
}
kill -STOP "$editor"
printf '%s\n' atoll bloom crescent dune ember glacier halo hive luna meadow mesa rift terra vitriol watershed |
    sheet gallery 5 320x320
printf '%s --autopilot --tick 1500\n' boardwalk regatta sea-fort rooftops thin-ice updraft old-bridges bell-tower \
    moon-hop freight-line overhead low-orbit | sheet courses 4 480x270
printf 'expedition --seed 5102 --autopilot --tick %s\n' 3500 9900 14600 24500 | sheet climates 2 640x360
printf 'expedition --seed 5102 --moment %s --at %s\n' crash 3 crash 10 flight 4 entrance 4.5 death 2.5 fleet 10 |
    sheet staging 3 640x360
kill -CONT "$editor"

open skyway
press ctrl+2
click 100 248
xdotool type ferry
click 80 278
click 160 248
press f
xdotool mousemove 560 200 click --repeat 5 --delay 300 5
drag 3 560 200 400 215
xdotool mousemove 1100 640
take level
click 638 61
sleep 2
drag 1 350 333 840 333
xdotool mousemove 1100 640 sleep 4
take reach

open toybox
press ctrl+2 f
xdotool mousemove 560 300
drag 3 560 300 690 330
xdotool click --repeat 3 --delay 300 4 mousemove 1100 640
take pieces

# The README's animation: a miss, a rewind, a drag of Decay until the trail lands, and play from there.
detail=low open skyway --set 'player.start=[-0.82, 6.6, -146.56]' --set player.facing=6
film() { for _ in $(seq "$1"); do import -window root "$APSIS_HOME/$(date +%s%N).ppm"; done; }
slide() { for x in $(seq "$2" "$3" "$4"); do xdotool mousemove "$x" "$1" mousedown 1 sleep 0.5 && film 1; done; xdotool mouseup 1; }
xdotool keydown w keydown space sleep 2.5 keyup w keyup space key p &
for _ in $(seq 12); do film 1 && sleep 0.1; done
wait $!
slide 698 520 -35 310
film 3
slide 163 1151 2 1171
sleep 1 && film 6
click 660 98
film 4
xdotool keydown w
film 6
xdotool keyup w
convert -delay 22 -loop 0 "$APSIS_HOME"/*.ppm -resize 960x540 -layers Optimize images/what-if.gif
