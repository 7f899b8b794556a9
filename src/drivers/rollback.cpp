#include "carom/rollback.hpp"

#include <numeric>

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "state/engine.hpp"

namespace carom {

using namespace core;

namespace {

using Input = Rollback::Input;

constexpr float most_players = 64;
constexpr float longest_window = 1000;
/// A peer can be two windows ahead of what is confirmed here. The other two are for delaying inputs on purpose.
constexpr std::size_t windows_of_input = 4;

template <class T>
class RingBuffer {
 public:
  explicit RingBuffer(std::size_t size) : items_(size) {}
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  T& operator[](u64 position) { return items_[static_cast<std::size_t>(position % items_.size())]; }

 private:
  std::vector<T> items_;
};

/// A list of events from which those that another list also has can be struck.
struct EventList {
  std::vector<Event> events;
  std::vector<u32> order;

  /// Two trigger tiles are two things, where two cells of solid ground are one.
  static auto identity(const Event& event) {
    const auto side = [&](const Party& party) {
      const Cell cell = event.normal == Vec2{} ? party.cell.value_or(Cell{}) : Cell{};
      return std::tuple(party.collider, party.cell ? party.collider_tag : 0, cell.column, cell.row);
    };
    return std::tuple(event.type, side(event.a), side(event.b), event.joint, event.animation, event.timer);
  }

  void sort() {
    order.resize(events.size());
    std::iota(order.begin(), order.end(), 0U);
    sort_items(order,
               [&](u32 x, u32 y) { return std::pair(identity(events[x]), x) < std::pair(identity(events[y]), y); });
  }

  // A step reports no `Stay`, so that type marks what is to go.
  void strike_common(EventList& other) {
    if (events.empty() || other.events.empty()) return;
    sort();
    other.sort();
    for (auto x = order.begin(), y = other.order.begin(); x != order.end() && y != other.order.end();) {
      const auto ours = identity(events[*x]);
      const auto theirs = identity(other.events[*y]);
      if (ours == theirs) events[*x].type = other.events[*y].type = EventType::Stay;
      if (!(theirs < ours)) ++x;
      if (!(ours < theirs)) ++y;
    }
    for (EventList* list : {this, &other}) {
      std::erase_if(list->events, [](const Event& event) { return event.type == EventType::Stay; });
    }
  }
};

}  // namespace

class core::RollbackData {
 public:
  RollbackData(World& world, const RollbackDef& definition, Rollback::Simulate simulate)
      : world_(world),
        simulate_(std::move(simulate)),
        game_data_(definition.game_data),
        players_(static_cast<std::size_t>(definition.players)),
        frames_(static_cast<std::size_t>(definition.window)),
        hashes_(2 * frames_.size()),
        received_(windows_of_input * frames_.size() * players_),
        last_final_(players_) {
    for (std::size_t i = 0; i < frames_.size(); ++i) frames_[i].inputs.resize(players_);
  }

  u64 next = 0;
  u64 confirmed = 0;
  EventList added;
  EventList cancelled;

  bool set_input(int player, u64 frame, Input input) {
    check_between("player", static_cast<float>(player), 0, static_cast<float>(players_ - 1));
    if (frame < confirmed) return true;
    if (frame - confirmed >= windows_of_input * frames_.size()) return false;
    std::optional<Input>& slot = received(frame, static_cast<std::size_t>(player));
    if (slot && *slot != input)
      throw Error("input", "differs from the one that this player already gave for the frame");
    slot = input;
    return true;
  }

  bool update(bool go_on) {
    if (std::exchange(busy_, true)) throw Error("a rollback cannot be advanced from inside its own frame");
    added.events.clear();
    cancelled.events.clear();
    try {
      correct();
      go_on = go_on && next - confirmed < frames_.size();
      if (go_on) {
        world_.snapshot(frames_[next].before, game_data_);
        simulate_next();
        confirm();
      }
    } catch (...) {
      finish();
      throw;
    }
    finish();
    return go_on;
  }

  u64 hash(u64 frame) {
    if (frame >= next || reached_ - frame > hashes_.size())
      throw Error("frame", "is too old, or has not been simulated");
    return hashes_[frame];
  }

 private:
  struct Frame {
    Snapshot before;
    /// Those that it was last simulated with.
    std::vector<Input> inputs;
    std::vector<Event> events;
  };

  std::optional<Input>& received(u64 frame, std::size_t player) { return received_[frame * players_ + player]; }

  Input best_input(u64 frame, std::size_t player) {
    return received(frame, player)
        .value_or(frame == confirmed ? last_final_[player] : frames_[frame - 1].inputs[player]);
  }

  template <class Predicate>
  bool for_all_players(Predicate holds) const {
    for (std::size_t player = 0; player < players_; ++player) {
      if (!holds(player)) return false;
    }
    return true;
  }

  void rewind_to(u64 frame) {
    const Snapshot& before = frames_[frame].before;
    world_.restore(before);
    std::copy(before.game_data().begin(), before.game_data().end(), game_data_.begin());
    next = frame;
  }

  void correct() {
    const u64 end = next;
    u64 wrong = confirmed;
    const auto was_right = [&](std::size_t player) {
      return frames_[wrong].inputs[player] == best_input(wrong, player);
    };
    while (wrong < end && for_all_players(was_right)) ++wrong;
    if (wrong < end) rewind_to(wrong);
    for (u64 frame = wrong; frame < end; ++frame) {
      cancelled.events.insert(cancelled.events.end(), frames_[frame].events.begin(), frames_[frame].events.end());
    }
    while (next < end) {
      if (next != wrong) world_.snapshot(frames_[next].before, game_data_);
      simulate_next();
    }
    confirm();
  }

  // A frame that throws is undone, and is the next to be simulated.
  void simulate_next() {
    Frame& frame = frames_[next];
    for (std::size_t player = 0; player < players_; ++player) frame.inputs[player] = best_input(next, player);
    try {
      simulate_(next, frame.inputs);
    } catch (...) {
      rewind_to(next);
      throw;
    }
    frame.events.assign(world_.events().begin(), world_.events().end());
    added.events.insert(added.events.end(), frame.events.begin(), frame.events.end());
    hashes_[next++] = world_.hash();
    reached_ = std::max(reached_, next);
  }

  void confirm() {
    const auto is_final = [&](std::size_t player) {
      return received(confirmed, player) == frames_[confirmed].inputs[player];
    };
    for (; confirmed < next && for_all_players(is_final); ++confirmed) {
      last_final_ = frames_[confirmed].inputs;
      for (std::size_t player = 0; player < players_; ++player) received(confirmed, player).reset();
    }
  }

  void finish() {
    busy_ = false;
    added.strike_common(cancelled);
  }

  World& world_;
  Rollback::Simulate simulate_;
  std::span<std::byte> game_data_;
  std::size_t players_;
  /// From `confirmed` to `next`.
  RingBuffer<Frame> frames_;
  RingBuffer<u64> hashes_;
  /// From `confirmed` on, one for each player.
  RingBuffer<std::optional<Input>> received_;
  std::vector<Input> last_final_;
  /// The highest that `next` has been.
  u64 reached_ = 0;
  bool busy_ = false;
};

namespace {

RollbackData& checked(const std::unique_ptr<RollbackData>& data) {
  if (data == nullptr) throw Error("this rollback has been moved from");
  return *data;
}

}  // namespace

Rollback::Rollback(World& world, const RollbackDef& definition, Simulate simulate) {
  check_between("players", static_cast<float>(definition.players), 1, most_players);
  check_between("window", static_cast<float>(definition.window), 1, longest_window);
  check_game_data(definition.game_data);
  if (!simulate) throw Error("simulate", "is empty");
  data_ = std::make_unique<RollbackData>(world, definition, std::move(simulate));
}

Rollback::Rollback(Rollback&& other) noexcept = default;
Rollback& Rollback::operator=(Rollback&& other) noexcept = default;
Rollback::~Rollback() = default;

bool Rollback::set_input(int player, std::uint64_t frame, Input input) {
  return checked(data_).set_input(player, frame, input);
}
void Rollback::correct() { checked(data_).update(false); }
bool Rollback::advance() { return checked(data_).update(true); }
std::uint64_t Rollback::frame() const { return checked(data_).next; }
std::uint64_t Rollback::confirmed() const { return checked(data_).confirmed; }
std::uint64_t Rollback::hash(std::uint64_t frame) const { return checked(data_).hash(frame); }
std::span<const Event> Rollback::new_events() const { return checked(data_).added.events; }
std::span<const Event> Rollback::cancelled_events() const { return checked(data_).cancelled.events; }

}  // namespace carom
