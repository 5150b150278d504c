// What it takes to check one game.

#include "../wire.hpp"

EMSCRIPTEN_BINDINGS(game) { fairdice::binding::bind_one_game(); }
