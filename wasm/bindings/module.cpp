#include "wire.hpp"

EMSCRIPTEN_BINDINGS(fairdice) {
  using namespace fairdice::binding;
  bind_findings();
  bind_report();
  bind_reading();
  bind_pins();
  bind_games();
  bind_dice();
  bind_dealer();
  bind_records();
  bind_live();
  bind_stats();
  bind_history();
  bind_chain();
}
