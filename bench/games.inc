# What the benchmarks of solving, playing and designing VGDL games share.
#
#   GAMES  a folder of games: NAME.txt beside NAME_lvl0.txt, or NAME/game.txt beside level0.txt
#   NAMES  which of them to run (default: all but those named *_ggame)
#   OUT    where plans and levels are kept (default build/bench/out)
. bench/strict.inc
tileproof=${TILEPROOF:-build/tileproof}
games=${GAMES:-../shared/vgdl/games/gridphysics}
[ -d "$games" ] || [ -n "${GAMES:-}" ] || games=examples/vgdl
out=${OUT:-build/bench/out}
mkdir -p "$out"
# So that GVGAI's whole `examples`, which vgdl.sh takes, serves here too.
[ ! -d "$games/gridphysics" ] || games=$games/gridphysics

list_games() {
    (cd "$games" && find . -name '*_lvl0.txt' -o -name level0.txt) |
        sed 's|^\./||; s|_lvl0\.txt$||; s|/level0\.txt$||' | grep -v '_ggame$' | sort
}

# Sets $game and $level for a name.
find_files() {
    if [ -d "$games/$1" ]; then
        game=$games/$1/game.txt level=$games/$1/level0.txt
    else
        game=$games/$1.txt level=$games/${1}_lvl0.txt
    fi
}

now() {
    date +%s.%N
}

seconds_since() {
    echo "$1 $(now)" | awk '{ printf "%.2f", $2 - $1 }'
}
