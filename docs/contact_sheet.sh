#!/usr/bin/env bash
# Draws 24 frames, at even intervals through autopilot runs of the built-in games, on one sheet.
# `make contact-sheet` runs it.
# Usage: contact_sheet.sh APSIS SHEET [SEED]
set -euo pipefail

apsis=$1
sheet=$2
seed=(${3:+--seed "$3"})
APSIS_HOME=$(mktemp -d)
export APSIS_HOME
trap 'rm -rf "$APSIS_HOME"' EXIT

frames=()
# Each frame is in the middle of its share of the run. A game that never ends is played for LIMIT ticks.
# Usage: take GAME FRAMES [LIMIT]
take() {
    local ticks tick
    ticks=$("$apsis" simulate "$1" --autopilot "${seed[@]}" --ticks "${3:-108000}" --json | jq .ticks)
    for index in $(seq 0 $(($2 - 1))); do
        tick=$((ticks * (2 * index + 1) / (2 * $2)))
        "$apsis" render "$1" --autopilot "${seed[@]}" --tick "$tick" --size 960x540 -o "$APSIS_HOME/$1-$tick.png" >/dev/null
        frames+=(-label "$1, tick $tick" "$APSIS_HOME/$1-$tick.png")
    done
}

take tutorial 1
take expedition 7
take turf 1
take high-gardens 1
take freighter 1
take ink-moon 1
for course in boardwalk regatta rooftops thin-ice old-bridges bell-tower moon-hop freight-line overhead low-orbit \
    playground skyway; do
    take "$course" 1
done
montage -background '#14171f' -fill '#c8cede' -pointsize 16 "${frames[@]}" -tile 4x -geometry 640x360+4+4 -quality 90 "$sheet"
