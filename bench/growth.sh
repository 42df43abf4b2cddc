#!/bin/bash
# CPU time and peak memory for each format, at its usual size and at TIMES (10) times that.
# shellcheck disable=SC1091
. bench/strict.inc
times=${TIMES:-10}
tileproof=$PWD/build/tileproof timer=$PWD/build/bench/process_timer
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Usage: sample KIND SCALE
sample() {
    awk -v kind="$1" -v scale="$2" -f bench/growth_samples.awk
}

prepare() {
    folder=$work/$1
    mkdir "$folder"
    cp examples/supertux/ruins.* examples/vgdl/boxes/game.txt "$folder"
    for name in world.txt level.stl tiles.strf tiles.tsx vgdl.txt rules.txt log.txt puzzle.txt rooms.rando.yaml; do
        sample "$name" "$1" >"$folder/$name"
    done
    printf '%b' "$(sample rooms.bin "$1")" >"$folder/rooms.bin"
    (
        cd "$folder"
        "$tileproof" generate world.txt --seed 1 -o map.json
        "$tileproof" convert level.stl -o level.json -o level.tmx -o level.tmj
        "$tileproof" convert puzzle.txt -o puzzle.json
    ) >"$work/log" 2>&1 || { cat "$work/log" >&2 && exit 1; }
}

# Usage: measure SCALE FILE ARGUMENT...   Prints the file's KB, milliseconds and MB.
measure() (
    cd "$work/$1" || exit
    bytes=$(wc -c <"$2")
    shift 2
    "$tileproof" "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && exit 1; }
    "$timer" "${RUNS:-5}" "$tileproof" "$@" 2>/dev/null | awk -v bytes="$bytes" '{ print bytes / 1024, $1, $3 }'
)

# Usage: row COMMAND FILE ARGUMENT...
row() {
    usual=$(measure 1 "$2" "$@")
    large=$(measure "$times" "$2" "$@")
    echo "$usual $large" | awk -v name="$*" '{
        printf "%-46s %6.0f %6.0f %7.1f %7.1f %5.1fx %5.1f %5.1f\n", name, $1, $4, $2, $5, $5 / $2, $3, $6 }'
}

prepare 1
prepare "$times"
printf '%-46s %13s %15s %6s %11s\n' command KB ms growth MB
row generate world.txt --seed 1 -o out.json
row convert map.json -o out.json
row convert map.json -o out.tmx
row render map.json --cell-size 4 -o out.png
row check level.stl
for format in json tmx lua ldtk; do
    row convert level.stl -o "out.$format"
done
for format in json tmx tmj; do
    row convert "level.$format" -o out.stl
done
row check tiles.strf
row check tiles.tsx
row check rules.txt
row replay vgdl.txt --game game.txt --actions log.txt
row convert puzzle.txt -o out.json
row convert puzzle.json -o out.txt
row check rooms.rando.yaml
row check rooms.bin
row annotate rooms.bin -o out.rando.yaml
