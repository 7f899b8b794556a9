// A parsed piece of JSON that knows where in its file it stands.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/file_error.hpp"

namespace carom::io {

enum class Kind : std::uint8_t { Null, Flag, Number, Text, List, Object };

/// Values in the order of the file, each followed by its contents. Filling a tree again allocates nothing. A list of
/// nothing but whole numbers, such as a layer's cells, has them in `wholes` instead, in a tenth of the memory.
struct Tree {
  struct Slice {
    std::uint32_t begin = 0;
    std::uint32_t size = 0;
  };

  struct Node {
    Kind kind = Kind::Null;
    std::uint32_t parent = 0;
    /// The node after its contents.
    std::uint32_t end = 0;
    std::uint32_t children = 0;
    Slice key{};
    /// For a list, its part of `wholes`.
    Slice text{};
    double number = 0;
  };

  /// Adds the next value of the list or object `parent`, or the root. Throws a `FileError` if the tree is full.
  std::uint32_t add(std::uint32_t parent, Kind kind, Slice key, double number = 0);
  /// Adds the next value of `parent` to `wholes`, if it can go there.
  bool add_whole(std::uint32_t parent, double number);
  void clear();

  std::vector<Node> nodes;
  std::vector<std::uint32_t> wholes;
  std::string characters;
  /// The root is this key of the file, or where there is an `element`, that one of the key's list.
  std::string section;
  std::optional<std::size_t> element;
};

/// One value of a tree. It is also the iterator over its parent's contents.
class Value {
 public:
  Value() = default;
  explicit Value(const Tree& tree, std::uint32_t index = 0, std::uint32_t whole = 0)
      : tree_(&tree), index_(index), whole_(whole) {}

  /// False for the value of a key that is not there.
  explicit operator bool() const { return tree_ != nullptr; }
  [[nodiscard]] const Tree& tree() const { return *tree_; }
  [[nodiscard]] Kind kind() const { return node().kind; }
  [[nodiscard]] bool is_null() const { return kind() == Kind::Null; }
  [[nodiscard]] std::string_view key() const { return slice(node().key); }

  // These expect a value that was checked against its `Form`.
  [[nodiscard]] bool flag() const { return number() != 0; }
  [[nodiscard]] double number() const { return whole_ != 0 ? tree_->wholes[whole_ - 1] : node().number; }
  [[nodiscard]] float real() const { return static_cast<float>(number()); }
  [[nodiscard]] float radians() const;
  /// Without whole turns, which would only cost precision.
  [[nodiscard]] float direction() const;
  [[nodiscard]] std::string_view text() const { return kind() == Kind::Text ? slice(node().text) : ""; }
  [[nodiscard]] Vec2 vector() const { return {at(0).real(), at(1).real()}; }

  [[nodiscard]] std::size_t size() const { return node().children; }
  [[nodiscard]] Value at(std::size_t position) const;
  [[nodiscard]] Value find(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const { return static_cast<bool>(find(name)); }
  [[nodiscard]] Value parent() const { return Value(*tree_, whole_ != 0 ? index_ : node().parent); }
  [[nodiscard]] Value begin() const {
    if (has_wholes()) return Value(*tree_, index_, node().text.begin + 1);
    return size() == 0 ? end() : Value(*tree_, index_ + 1);
  }
  [[nodiscard]] Value end() const {
    return has_wholes() ? Value(*tree_, index_, node().text.begin + node().text.size + 1) : Value(*tree_, node().end);
  }
  Value operator*() const { return *this; }
  void operator++() { whole_ != 0 ? ++whole_ : index_ = node().end; }
  friend bool operator==(Value, Value) = default;

  /// Such as `bodies[3].colliders[0].circle`.
  [[nodiscard]] std::string path() const;
  /// As a message shows it: the value itself, or "a list of 3".
  [[nodiscard]] std::string shown() const;
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  static const Tree::Node bare_number;

  [[nodiscard]] const Tree::Node& node() const { return whole_ != 0 ? bare_number : tree_->nodes[index_]; }
  [[nodiscard]] bool has_wholes() const { return kind() == Kind::List && node().text.size != 0; }
  [[nodiscard]] std::string_view slice(Tree::Slice part) const {
    return {tree_->characters.data() + part.begin, part.size};
  }

  const Tree* tree_ = nullptr;
  std::uint32_t index_ = 0;
  /// If not 0, this is the element of the list `index_` that is before that place in `wholes`.
  std::uint32_t whole_ = 0;
};

}  // namespace carom::io
