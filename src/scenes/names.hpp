// The names that a scene has given.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "state/engine.hpp"
#include "things/kinds.hpp"

namespace carom::io {

template <class Handle>
Handle handle(const World& world, Id<Handle> id) {
  return core::Access::handle(core::Access::engine(world), id);
}

/// The names of one kind of thing, whose ids are packed into numbers. Stale ids keep theirs: only a rewind takes a
/// name back.
class NameTable {
 public:
  struct Entry {
    std::string name;
    std::uint64_t id = 0;
    /// The first step count at which the thing can exist.
    std::uint64_t since = 0;
  };

  /// An entry, and through `earlier` all before it. Snapshots share these.
  struct Link {
    Entry entry;
    std::size_t position;
    mutable std::shared_ptr<const Link> earlier;

    ~Link();
  };
  using Mark = std::shared_ptr<const Link>;

  explicit NameTable(const char* noun) : noun_(noun) {}

  /// As errors call one of its things.
  [[nodiscard]] const char* noun() const { return noun_; }
  void add(std::string_view name, std::uint64_t id, std::uint64_t since);
  [[nodiscard]] bool has_given(std::string_view name) const { return latest_.contains(name); }
  /// In the order in which they were given.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

  [[nodiscard]] Mark mark() const { return places_.empty() ? nullptr : places_.back().link; }
  /// Takes the names that a table had at that mark, at the cost of those that differ.
  void go_to(const Mark& mark);
  [[nodiscard]] std::uint64_t changes() const { return changes_; }

 protected:
  using Exists = bool (*)(const World& world, std::uint64_t id);

  [[nodiscard]] const Entry* holder_of(const World& world, std::string_view name, Exists exists) const;
  [[nodiscard]] std::string_view name_of(std::uint64_t id) const;

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  static constexpr std::size_t none = ~std::size_t{0};

  struct Place {
    Mark link;
    /// The entries that had its name and its id before.
    std::size_t same_name;
    std::size_t same_id;
  };

  void push(const Mark& link);
  void pop();

  const char* noun_;
  std::vector<Entry> entries_;
  std::vector<Place> places_;
  std::uint64_t changes_ = 0;
  std::unordered_map<std::string, std::size_t, Hash, std::equal_to<>> latest_;
  std::unordered_map<std::uint64_t, std::size_t> by_id_;
};

template <class Handle>
class NameLog : public NameTable {
 public:
  using NameTable::NameTable;

  void give(std::string_view name, Id<Handle> id, std::uint64_t since) { add(name, packed(id), since); }

  /// What has the name in `world` now, or else a handle to nothing.
  [[nodiscard]] Handle find(const World& world, std::string_view name) const {
    const Entry* holder =
        holder_of(world, name, [](const World& in, std::uint64_t id) { return handle(in, unpacked(id)).exists(); });
    return handle(world, holder ? unpacked(holder->id) : Id<Handle>{});
  }

  [[nodiscard]] std::string_view name(Id<Handle> id) const { return name_of(packed(id)); }

  static Id<Handle> unpacked(std::uint64_t id) {
    return {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32)};
  }

 private:
  static std::uint64_t packed(Id<Handle> id) { return std::uint64_t{id.generation} << 32 | id.index; }
};

template <class... Kinds>
auto name_logs(core::TypeList<Kinds...> /*kinds*/) {
  return std::tuple(NameLog<Body>("body"), NameLog<Collider>("collider"), NameLog<Joint>("joint"),
                    NameLog<typename Kinds::Handle>(Kinds::noun)...);
}

struct Names {
  decltype(name_logs(core::Kinds{})) logs = name_logs(core::Kinds{});

  template <class Handle>
  [[nodiscard]] NameLog<Handle>& of() {
    return std::get<NameLog<Handle>>(logs);
  }
  template <class Handle>
  [[nodiscard]] const NameLog<Handle>& of() const {
    return std::get<NameLog<Handle>>(logs);
  }

  using Marks = std::array<NameTable::Mark, std::tuple_size_v<decltype(logs)>>;
  [[nodiscard]] Marks marks() const;
  void go_to(const Marks& marks);
  [[nodiscard]] std::uint64_t changes() const;

  /// The same on every platform.
  [[nodiscard]] std::vector<std::byte> to_bytes() const;
  /// Throws `Error` where the bytes are too few or too many.
  [[nodiscard]] static Names from_bytes(std::span<const std::byte> bytes);
};

}  // namespace carom::io
