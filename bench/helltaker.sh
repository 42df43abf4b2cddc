#!/bin/bash
# The CPU time of `solve` and `puzzle`, for the whole process.
#
#   LEVELS  a folder with the real game's levels/level?.txt and with cases/hard/*.json.
#           Without one, the examples are solved.
# shellcheck disable=SC1091
. bench/strict.inc
tileproof=${TILEPROOF:-build/tileproof}
timer=build/bench/process_timer
levels=${LEVELS:-../shared/helltaker}

# Usage: row NAME RUNS ARGUMENT...
row() {
    name=$1 runs=$2
    shift 2
    printf '%-24s %s\n' "$name" "$("$timer" "$runs" "$tileproof" "$@")"
}

# Usage: solve_each RUNS LEVEL...
solve_each() {
    count=$1
    shift
    for level in "$@"; do
        answer=$(answering "$tileproof" solve "$level" --json | sed '
            s/.*"status": "\([a-z]*\)".*"cost": \([0-9a-z]*\).*"states_expanded": \([0-9]*\).*/\3 states, \1, cost \2/
            s/, cost null//')
        echo "$(row "${level##*/}" "$count" solve "$level" --json)  $answer"
    done
}

if [ -d "$levels" ]; then
    set -- "$levels"/levels/level?.txt
else
    set -- examples/helltaker/*
fi
printf '%-24s %10s %10s %7s\n' "" "least ms" "median ms" MB
{
    row --version 51 --version
    solve_each 51 "$@"
} | awk '{ print } NR == 1 { a = $2; b = $3; next } { least += $2 - a; median += $3 - b }
         END { printf "%-24s %10.2f %10.2f\n", "all, beyond --version", least, median }'
if [ -d "$levels" ]; then
    solve_each 3 "$levels"/levels/*.json "$levels"/cases/hard/*.json
fi
row "20 puzzles" 1 puzzle --seeds 1..20 --jobs 1
row "3 puzzles of 50..60" 1 puzzle --seeds 1..3 --moves 50..60 --jobs 1
row "5 puzzles of 100..120" 1 puzzle --seeds 1..5 --moves 100..120 --jobs 1
