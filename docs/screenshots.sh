#!/usr/bin/env bash
# Takes the manual's pictures in a real window, on a display of its own. `make screenshots` runs it.
# Usage: screenshots.sh APSIS
set -euo pipefail

if [ -z "${APSIS_SCREENSHOTS:-}" ]; then
    APSIS_SCREENSHOTS=1 exec xvfb-run -a -s "-screen 0 1280x720x24" bash "$0" "$@"
fi
apsis=$(realpath "$1")
cd "$(dirname "$0")"
mkdir -p images
APSIS_HOME=$(mktemp -d)
export APSIS_HOME
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$APSIS_HOME"' EXIT
openbox_settings='<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application class="*"><decor>no</decor></application></applications></openbox_config>'
openbox --config-file <(echo "$openbox_settings") >/dev/null 2>&1 &

editor=
open() {
    [ -z "$editor" ] || { kill "$editor" && wait "$editor"; } || true
    rm -rf "$APSIS_HOME/recovery"
    echo 'detail = "high"' >"$APSIS_HOME/settings.toml"
    sleep 1
    "$apsis" "$@" &
    editor=$!
    xdotool search --sync --onlyvisible --name Apsis sleep 4 mousemove 700 400 >/dev/null
}
click() { xdotool mousemove "$1" "$2" sleep 0.6 click 1 sleep 1; }
press() { for key in "$@"; do xdotool key "$key" sleep 0.8; done; }
take() { sleep 2 && import -window root -quality 90 "images/$1.jpg"; }

open playground
take editor
click 326 61
take jump
press ctrl+3
take planet
