// In which timeline each thing was made. A restore starts a new one, in which the ids of the cancelled future are given
// again, and this tells their old handles from their new ones. It is neither hashed nor saved.
#pragma once

#include <tuple>

#include "base/paged.hpp"
#include "carom/types.hpp"

namespace carom::core {

template <class... Handles>
class BirthsOf {
 public:
  explicit BirthsOf(const Heap& heap) : tables_{Table<Handles>{Paged<Birth, page_bits>(heap)}...} {}

  /// 0 for a thing that was made before the world's first restore.
  template <class Handle>
  [[nodiscard]] u32 timeline_of(Id<Handle> id) const {
    const auto& births = std::get<Table<Handle>>(tables_).births;
    return id.index < births.size() && births[id.index].generation == id.generation ? births[id.index].timeline : 0;
  }

  template <class Handle>
  void note(Id<Handle> id, u32 timeline) {
    auto& births = std::get<Table<Handle>>(tables_).births;
    while (births.size() <= id.index) births.push_back({});
    births.edit(id.index) = {id.generation, timeline};
  }

 private:
  static constexpr u32 page_bits = 8;
  struct Birth {
    u32 generation = 0;
    u32 timeline = 0;
  };
  template <class Handle>
  struct Table {
    Paged<Birth, page_bits> births;
  };

  std::tuple<Table<Handles>...> tables_;
};

using Births = BirthsOf<Body, Collider, Joint, Rope, Animation, Emitter, Timer, Fluid, SoftBody>;

}  // namespace carom::core
