#include "scenes/names.hpp"

#include <utility>

namespace carom::io {
namespace {

// Each log is its count and its entries, each entry its id, step, name's length and name. Numbers are 64 bits, lowest
// byte first.

void write_number(std::vector<std::byte>& out, std::uint64_t number) {
  for (int shift = 0; shift < 64; shift += 8) out.push_back(static_cast<std::byte>(number >> shift));
}

void write_log(std::vector<std::byte>& out, const NameTable& log) {
  write_number(out, log.entries().size());
  for (const auto& entry : log.entries()) {
    write_number(out, entry.id);
    write_number(out, entry.since);
    write_number(out, entry.name.size());
    for (const char c : entry.name) out.push_back(static_cast<std::byte>(c));
  }
}

std::span<const std::byte> take(std::span<const std::byte>& in, std::uint64_t count) {
  if (count > in.size()) throw Error("names", "the data is cut short");
  const std::span<const std::byte> taken = in.first(static_cast<std::size_t>(count));
  in = in.subspan(taken.size());
  return taken;
}

std::uint64_t read_number(std::span<const std::byte>& in) {
  std::uint64_t number = 0;
  for (const std::byte byte : take(in, 8)) number = number >> 8 | std::to_integer<std::uint64_t>(byte) << 56;
  return number;
}

void read_log(std::span<const std::byte>& in, NameTable& log) {
  for (std::uint64_t count = read_number(in); count > 0; --count) {
    const std::uint64_t id = read_number(in), since = read_number(in), length = read_number(in);
    const std::span<const std::byte> name = take(in, length);
    log.add({reinterpret_cast<const char*>(name.data()), name.size()}, id, since);
  }
}

/// Format 1 began with this many. Empty ones after those are left out, so a new kind changes no save that lacks it.
constexpr int required_logs = 7;

// In the order of a save.
void for_each_log(auto& names, auto visit) {
  visit(names.template of<Body>());
  visit(names.template of<Collider>());
  visit(names.template of<Joint>());
  core::for_each_kind_by_number([&]<class Kind> { visit(names.template of<typename Kind::Handle>()); });
}

}  // namespace

void NameTable::add(std::string_view name, std::uint64_t id, std::uint64_t since) {
  if (name_of(id) == name) return;  // as when a step is run again
  const std::size_t position = entries_.size();
  entries_.push_back({std::string(name), id, since});
  earlier_.push_back(std::exchange(latest_.try_emplace(entries_.back().name, none).first->second, position));
  by_id_[id] = position;
}

const NameTable::Entry* NameTable::holder_of(const World& world, std::string_view name, Exists exists) const {
  const auto latest = latest_.find(name);
  for (std::size_t i = latest == latest_.end() ? none : latest->second; i != none; i = earlier_[i]) {
    const Entry& entry = entries_[i];
    if (exists(world, entry.id) && name_of(entry.id) == name) return &entry;
    // Whatever had the name before this one was gone by the time that this one came.
    if (entry.since <= world.step_count()) break;
  }
  return nullptr;
}

std::string_view NameTable::name_of(std::uint64_t id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? std::string_view{} : entries_[found->second].name;
}

std::vector<std::byte> Names::to_bytes() const {
  std::vector<std::byte> bytes;
  std::size_t used = 0;
  int required = required_logs;
  for_each_log(*this, [&](const NameTable& log) {
    write_log(bytes, log);
    if (required-- > 0 || !log.entries().empty()) used = bytes.size();
  });
  bytes.resize(used);
  return bytes;
}

Names Names::from_bytes(std::span<const std::byte> bytes) {
  Names names;
  int required = required_logs;
  for_each_log(names, [&](NameTable& log) {
    if (required-- > 0 || !bytes.empty()) read_log(bytes, log);
  });
  if (!bytes.empty()) throw Error("names", "there is more data after the last one");
  return names;
}

}  // namespace carom::io
