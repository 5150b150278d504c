// A dealer crosses as its saved state, so that JavaScript holds nothing that must be freed.

#include "play/dealer.hpp"
#include "play/live_dealer.hpp"
#include "wire.hpp"

namespace fairdice::binding {
namespace {

// A step by its name, with whichever arguments it has.
struct DealerStep {
  std::string name;
  std::string text;
  std::size_t seat = 0;
  std::size_t other_seat = 0;
  std::string note;
  std::vector<std::size_t> without;
};

// The state after a step, and whichever answer that step has.
struct Dealt {
  std::string state;
  std::string text;
  std::size_t seat = 0;
  std::vector<std::vector<unsigned>> rolls;
  Receipt receipt;
  std::vector<std::size_t> awaited;
};

template <class T>
Expected<void> keep(Expected<T> answer, T& place) {
  return answer.transform([&place](T& value) { place = std::move(value); });
}

Expected<void> take_step(Dealer& dealer, const DealerStep& step, Dealt& dealt) {
  if (step.name == "accept") return dealer.accept_client_seed(step.text);
  if (step.name == "roll") return keep(dealer.roll(), dealt.rolls.emplace_back());
  if (step.name == "openingRoll") return keep(dealer.opening_roll(), dealt.rolls);
  return {};
}

Expected<void> take_step(TableDealer& dealer, const DealerStep& step, Dealt& dealt) {
  if (step.name == "seat") return keep(dealer.seat(step.text), dealt.seat);
  if (step.name == "acceptSeal") return dealer.accept_seal(step.seat, step.text);
  if (step.name == "showSeals") return keep(dealer.show_seals(), dealt.receipt);
  if (step.name == "acceptSeed") return dealer.accept_seed(step.seat, step.text);
  if (step.name == "roll") return keep(dealer.roll(step.seat, step.text), dealt.rolls.emplace_back());
  if (step.name == "openingRoll") return keep(dealer.opening_roll(step.seat, step.other_seat), dealt.rolls);
  return {};
}

Expected<void> take_step(LiveDealer& dealer, const DealerStep& step, Dealt& dealt) {
  if (step.name == "seat") return keep(dealer.seat(step.text), dealt.seat);
  if (step.name == "houseSeat") return keep(dealer.house_seat(step.text), dealt.seat);
  if (step.name == "accept") return dealer.accept(step.seat, step.text);
  if (step.name == "ask") return dealer.ask(step.seat, step.text, step.note, step.without);
  if (step.name == "roll") return keep(dealer.roll(step.without), dealt.rolls.emplace_back());
  if (step.name == "end") return dealer.end();
  return {};
}

template <class AnyDealer>
Expected<Dealt> deal(const std::string& state, const DealerStep& step) {
  auto dealer = AnyDealer::resume(state);
  if (!dealer) return std::unexpected(dealer.error());
  Dealt dealt;
  const auto taken = step.name == "receipt" || step.name == "progress"
                         ? keep(step.name == "receipt" ? dealer->receipt() : dealer->progress(), dealt.receipt)
                         : take_step(*dealer, step, dealt);
  if constexpr (std::is_same_v<AnyDealer, LiveDealer>) {
    dealt.awaited = dealer->waiting_for();
  } else {
    if (step.name == "publish") dealt.text = dealer->publish();
    if (step.name == "reveal") dealt.text = dealer->reveal();
  }
  dealt.state = dealer->save();
  return taken.transform([&dealt] { return std::move(dealt); });
}

Expected<std::string> create_dealer(const Receipt& settings) {
  return dealer_shape(settings).and_then(Dealer::create).transform(&Dealer::save);
}

}  // namespace

void bind_dealer() {
  Object<DealerStep>("DealerStep")
      .in<&DealerStep::name, &DealerStep::text, &DealerStep::seat, &DealerStep::other_seat, &DealerStep::note,
          &DealerStep::without>();
  Object<Dealt>("Dealt")
      .out<&Dealt::state, &Dealt::text, &Dealt::seat, &Dealt::rolls, &Dealt::receipt, &Dealt::awaited>();
  Object<SealedSeed>("SealedSeed").out<&SealedSeed::seed, &SealedSeed::seal>();
  define<create_dealer>("createDealer");
  define<deal<Dealer>>("dealerStep");
  define<+[] { return TableDealer::create().transform(&TableDealer::save); }>("createTable");
  define<deal<TableDealer>>("tableStep");
  define<+[] { return LiveDealer::create().transform(&LiveDealer::save); }>("createLiveTable");
  define<deal<LiveDealer>>("liveStep");
  define<draw_seed>("drawSeed");
}

}  // namespace fairdice::binding
