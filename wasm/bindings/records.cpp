// A game's record crosses as its saved state. One call takes a whole step, so that it fits in one
// transaction of a store.

#include "play/game_record.hpp"
#include "read/commitment.hpp"
#include "wire.hpp"

namespace fairdice::binding {
namespace {

// Any of these at once, in this order.
struct RecordAction {
  double now = 0;
  bool needs_taps = false;
  std::optional<std::string> message;
  // The page's call: a new one, or beside a message, the one that still waits.
  std::optional<RollCall> call;
  bool tap = false;
  bool end = false;
  bool excuse = false;
  // The site's other games.
  std::optional<std::vector<Standing>> others;
  // As the last step gave them. Without them, only the last of the earlier rolls counts as new.
  std::optional<GameRecord::Counts> counts;
  SignatureCheck signature_holds;
};

// The record after a step, and what came of the step.
struct RecordStep : GameRecord {
  std::optional<std::string> to_send;
  // The call's outcome. With neither, it still waits.
  std::optional<std::vector<unsigned>> dice;
  std::optional<Finding> refusal;
  // Whether the message was this game's.
  bool is_of_game = false;
  std::vector<SeenRoll> new_rolls;
  Report for_page;
};

RecordStep step_of(GameRecord& record, const RecordAction& action) {
  const auto now = static_cast<std::uint64_t>(action.now);
  RecordStep step;
  GameRecord::Counts earlier = action.counts.value_or(record.counts());
  if (!action.counts && !earlier.empty() && earlier.back() > 0) --earlier.back();
  const bool had_ended = record.has_page_ended();

  if (action.needs_taps) record.require_taps();
  if (action.message) step.is_of_game = record.see(read_envelope(*action.message), action.signature_holds, now);
  if (action.tap) record.tap();
  if (action.end) record.end(now);
  if (action.call) {
    auto dice = record.roll(*action.call, !action.message);
    if (dice) step.dice = std::move(*dice);
    if (!dice) step.refusal = dice.error();
  }
  if (action.excuse) record.excuse();
  if (action.others) record.count_others(*action.others);
  step.to_send = record.reply();

  if (!had_ended) step.new_rolls = record.rolls_since(earlier);
  step.for_page = record.report(GameRecord::Reader::page, false, action.signature_holds);
  static_cast<GameRecord&>(step) = std::move(record);
  return step;
}

std::vector<std::string> commitments_in(const std::string& message) {
  std::vector<std::string> all;
  for (const Receipt& receipt : read_envelope(message).messages) {
    if (auto commitment = read_commitment(receipt.commitment)) all.push_back(std::move(*commitment));
  }
  return all;
}

}  // namespace

void bind_records() {
  Object<RollCall>("RawCall").in<&RollCall::turn, &RollCall::seat, &RollCall::shape, &RollCall::position>();
  Object<SeenRoll>("RawRoll").out<&SeenRoll::turn, &SeenRoll::seat, &SeenRoll::shape, &SeenRoll::roll>();
  Object<Standing>("Standing")
      .in<&Standing::began_at, &Standing::is_dropped, &Standing::ended_early, &Standing::has_failed>();
  Object<RecordAction>("RecordAction")
      .in<&RecordAction::now, &RecordAction::needs_taps, &RecordAction::message, &RecordAction::call,
          &RecordAction::tap, &RecordAction::end, &RecordAction::excuse, &RecordAction::others, &RecordAction::counts,
          &RecordAction::signature_holds>();
  Object<RecordStep>("RecordStep")
      .out<[](const RecordStep& step) { return step.save(); }>("state")
      .out<&RecordStep::to_send>("reply")
      .out<&RecordStep::for_page>("report")
      .out<&RecordStep::dice, &RecordStep::refusal, &RecordStep::is_of_game, &RecordStep::new_rolls,
           &RecordStep::counts, &RecordStep::standing, &RecordStep::commitments, &RecordStep::uncalled_ask,
           &RecordStep::needs_taps, &RecordStep::awaits_tap, &RecordStep::is_over, &RecordStep::has_page_ended>();

  define<+[](std::size_t seat, bool is_spectator, std::uint64_t now) {
    return GameRecord::create(seat, is_spectator, now).transform([](const GameRecord& record) {
      return record.save();
    });
  }>("createRecord");
  define<+[](const std::string& state, const RecordAction& action) {
    return GameRecord::resume(state).transform([&action](GameRecord&& record) { return step_of(record, action); });
  }>("recordStep");
  define<+[](const std::string& state) {
    return GameRecord::resume(state).transform([](const GameRecord& record) { return record.save(false); });
  }>("withoutSecrets");
  define<commitments_in>("commitmentsIn");
}

}  // namespace fairdice::binding
