#!/bin/bash
# The median CPU time of five runs of the whole process, on the levels of an installed SuperTux.
#
#   DATA  the game's data folder.
# shellcheck disable=SC1091
. bench/strict.inc
tileproof=${TILEPROOF:-build/tileproof}
data=${DATA:-/usr/share/games/supertux2}
if [ ! -d "$data/levels" ]; then
    echo "skipped: SuperTux is not installed"
    exit 0
fi
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

# Usage: row NAME COMMAND...
row() {
    name=$1
    shift
    "$@" >"$out/log" 2>&1 || { cat "$out/log" >&2 && exit 1; }
    build/bench/process_timer 5 "$@" 2>/dev/null |
        awk -v name="$name" '{ printf "%-28s%.2f s\n", name, $2 / 1000 }'
}

level=$data/levels/world1/welcome_antarctica.stl
row "check every level" find "$data/levels" \( -name '*.stl' -o -name '*.stwm' \) \
    -exec "$tileproof" check --data "$data" {} +
row "check tiles.strf" "$tileproof" check "$data/images/tiles.strf" --data "$data"
row "render one level" "$tileproof" render "$level" --data "$data" -o "$out/a.png"
row "convert it to .tmx" "$tileproof" convert "$level" --data "$data" -o "$out/a.tmx"
row "convert that to .stl" "$tileproof" convert "$out/a.tmx" --data "$data" -o "$out/a.stl"
