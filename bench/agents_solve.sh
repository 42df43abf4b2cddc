#!/bin/bash
# Level 0 of how many games `solve` wins within LIMIT seconds (default 20). See games.inc.
# shellcheck disable=SC1091,SC2154
. bench/games.inc

for name in ${NAMES:-$(list_games)}; do
    find_files "$name"
    started=$(now)
    answer=$(answering "$tileproof" solve "$level" --game "$game" --seed 1 --seconds "${LIMIT:-20}" \
        --any --gvgai-log "$out/$name.log" 2>/dev/null | sed -n '1s/[:,].*//p')
    printf '%-20s %6s s  %s\n' "$name" "$(seconds_since "$started")" "$answer"
done | awk '{ print; fflush() } $4 == "winnable" { won++; quick += $2 <= 1 }
            END { printf "won %d of %d, and %d of them within a second\n", won, NR, quick }'
