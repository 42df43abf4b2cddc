#!/bin/sh
# The command without its studio. It is not optimised, since the build takes longer than the checks.
# shellcheck source=tests/install/common.sh
. "$(dirname "$0")/common.sh"

(cd "$top" && quietly scripts/build.sh build/plain tileproof_cli "$jobs" -DTILEPROOF_STUDIO=OFF \
    -DTILEPROOF_WERROR=ON -DCMAKE_BUILD_TYPE=None)
plain=$top/build/plain/tileproof

! grep -qi '^civetweb' "$top/build/plain/CMakeCache.txt" || fail "the build looks for civetweb"
expect '^  studio +Not in this build' "$plain" --help
code=0
"$plain" studio --no-open 2>refusal || code=$?
[ $code -eq 2 ] || fail "'tileproof studio' exits with $code"
expect 'this build has no studio' cat refusal

quietly "$top/build/tileproof" generate "$top/examples/dungeon" -o whole.json
quietly "$plain" generate "$top/examples/dungeon" -o plain.json
cmp whole.json plain.json || fail "the map differs without the studio"
