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

// Releasing a long list link by link would overflow the stack.
NameTable::Link::~Link() {
  while (earlier.use_count() == 1) earlier = std::move(earlier->earlier);
}

void NameTable::add(std::string_view name, std::uint64_t id, std::uint64_t since) {
  if (name_of(id) != name) push(Mark(new Link{{std::string(name), id, since}, entries_.size(), mark()}));
}

void NameTable::push(const Mark& link) {
  const Entry& entry = entries_.emplace_back(link->entry);
  places_.push_back({link, std::exchange(latest_.try_emplace(entry.name, none).first->second, link->position),
                     std::exchange(by_id_.try_emplace(entry.id, none).first->second, link->position)});
  ++changes_;
}

void NameTable::pop() {
  const auto put_back = [](auto& map, const auto& key, std::size_t position) {
    if (position == none) {
      map.erase(key);
    } else {
      map[key] = position;
    }
  };
  put_back(latest_, entries_.back().name, places_.back().same_name);
  put_back(by_id_, entries_.back().id, places_.back().same_id);
  entries_.pop_back();
  places_.pop_back();
  ++changes_;
}

void NameTable::go_to(const Mark& mark) {
  std::vector<Mark> missing;
  Mark shared = mark;
  for (; shared && (shared->position >= places_.size() || places_[shared->position].link != shared);
       shared = shared->earlier)
    missing.push_back(shared);
  while (places_.size() > (shared ? shared->position + 1 : 0)) pop();
  for (; !missing.empty(); missing.pop_back()) push(missing.back());
}

const NameTable::Entry* NameTable::holder_of(const World& world, std::string_view name, Exists exists) const {
  const auto latest = latest_.find(name);
  for (std::size_t i = latest == latest_.end() ? none : latest->second; i != none; i = places_[i].same_name) {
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

Names::Marks Names::marks() const {
  return std::apply([](const auto&... log) { return Marks{log.mark()...}; }, logs);
}

void Names::go_to(const Marks& marks) {
  std::size_t i = 0;
  std::apply([&](auto&... log) { (log.go_to(marks[i++]), ...); }, logs);
}

std::uint64_t Names::changes() const {
  return std::apply([](const auto&... log) { return (log.changes() + ...); }, logs);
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
