// The whole core, for the page's tools, the package and the command.

#include "../wire.hpp"

EMSCRIPTEN_BINDINGS(core) {
  using namespace fairdice::binding;
  bind_one_game();
  bind_many_games();
  bind_dealer();
  bind_records();
  bind_live();
  bind_stats();
  bind_history();
  bind_chain();
}
