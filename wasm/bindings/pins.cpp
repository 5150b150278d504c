#include "play/dealing.hpp"
#include "play/pin_life.hpp"
#include "wire.hpp"

namespace fairdice::binding {

template <>
inline constexpr auto names_of<PinChange::Refusal> =
    std::array{"gameOver", "seedFixed", "seedEmpty", "seedTooLong", "contradicts"};

template <>
inline constexpr auto names_of<Pin::Answer> = std::array{"none", "yes", "no"};

void bind_pins() {
  Object<Pin>("RawPin")
      .in<&Pin::terms, &Pin::has_client_seed, &Pin::offered_seed, &Pin::pinned_at, &Pin::accepted_at, &Pin::revealed_at,
          &Pin::seat, &Pin::unused, &Pin::answer>()
      .in<&Pin::signed_terms>("signed");
  Object<PinChange>("PinChange").out<&PinChange::pin, &PinChange::refusal>();
  define<stated_terms>("pinTerms");
  define<new_pin>("newPin");
  define<add_pin>("addPin");
  define<give_seed>("giveSeed");
  define<take_seat>("takeSeat");
  define<complete_pin>("completePin");
  define<import_pin>("importPin");
  define<close_pin>("closePin");
  define<seal_of>("sealOf");
  define<random_seed>("randomSeed");
}

}  // namespace fairdice::binding
