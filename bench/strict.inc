# shellcheck shell=bash
# Any command that fails ends the benchmark, in a pipe or a $(...) too, so that a failure is never
# printed as a figure.
set -eEuo pipefail
shopt -s inherit_errexit
trap 'echo "$0:$LINENO: a command failed" >&2; kill $$' ERR
export LC_ALL=C

# Usage: answering COMMAND...   For a search, whose codes 1 (unwinnable) and 3 (unknown) are answers.
answering() {
    local code=0
    "$@" || code=$?
    [ $code -le 1 ] || [ $code -eq 3 ]
}
