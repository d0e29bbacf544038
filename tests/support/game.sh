# shellcheck shell=bash
# The user's copy of the game, for scripts.

# require_game BUILD_DIRECTORY arthur|riscos|packed|big|big-riscos FILE
# Copies that release to FILE and prints FILE, or names what is missing and exits with 77.
# Call it before pointing XDG_DATA_HOME at a scratch folder.
require_game() {
  "$1/tests/copy-game" "$2" "$3" || exit
  echo "$3"
}
