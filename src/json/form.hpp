// Describes what a file may hold. The reader checks values against these forms and the JSON Schema is made from them,
// so the two cannot disagree.
#pragma once

#include <array>
#include <cassert>
#include <limits>
#include <span>

#include "json/value.hpp"

namespace carom::io {

struct Form;

/// Only the schema shows it, so WebAssembly is spared the texts.
struct Help {
#ifdef __wasm__
  [[gnu::always_inline]] constexpr Help(const char* /*text*/) {}
#else
  constexpr Help(const char* given) : text(given) {}
  const char* text;
#endif
};

struct Key {
  std::string_view name;
  const Form* form = nullptr;
  Help help;
  bool required = false;
};

struct Form {
  Kind kind = Kind::Null;
  /// An object's name, or what a message calls the others, such as "[x, y]".
  std::string_view title{};
  bool nullable = false;

  double low = -std::numeric_limits<float>::max();
  double high = std::numeric_limits<float>::max();
  bool whole = false;

  /// Where there are any, a text must be one of them, in any letter case.
  std::vector<std::string_view> keywords{};

  const Form* item = nullptr;
  std::size_t fewest = 0;
  std::size_t most = std::numeric_limits<std::size_t>::max();

  std::vector<Key> keys{};
  /// An object that has one of these forms, as the keys beside it decide. Without a kind, a value that has the one
  /// of its own kind.
  std::vector<const Form*> alternatives{};
};

inline Form list_of(const Form& item) { return {.kind = Kind::List, .item = &item}; }

inline Form or_null(Form form) {
  form.nullable = true;
  return form;
}

/// Checks everything but the insides of objects, which their `Table` does.
void check(Value value, const Form& form);

/// The position of a value among its form's keywords.
std::size_t keyword(Value value, const Form& form);

/// Checks an object's keys and values, and puts each value at the position of its key.
void match_keys(Value object, const Form& form, std::span<Value> found);

/// The keys that the engine calls "shape".
inline constexpr std::array<std::string_view, 10> shape_keys{"box",   "circle", "capsule", "polygon", "segment",
                                                             "chain", "hull",   "region",  "bitmap",  "heights"};

/// Reports the engine's refusal at the key of `value` that its argument names, or as near as the keys go.
[[noreturn]] void fail_within(Value value, const Error& error);

/// Makes a call to the engine on behalf of `value`.
template <class Call>
auto on_behalf_of(Value value, Call&& call) {
  try {
    return call();
  } catch (const FileError&) {
    throw;
  } catch (const Error& error) {
    fail_within(value, error);
  }
}

/// The keys of one kind of object, each with what it does to a `Target`.
template <class Target>
class Table {
 public:
  using Apply = void (*)(Target&, Value);

  struct Row {
    Key key;
    /// Null for a key that is read together with another.
    Apply apply = nullptr;
  };

  Table(std::string_view title, const std::vector<Row>& rows) : form_{.kind = Kind::Object, .title = title} {
    assert(rows.size() <= most_keys);
    for (const Row& row : rows) {
      form_.keys.push_back(row.key);
      applies_.push_back(row.apply);
    }
  }

  [[nodiscard]] const Form& form() const { return form_; }

  /// Keys take effect in the table's order, so their order in the file never matters.
  void read(Value object, Target& target) const {
    std::array<Value, most_keys> found{};
    match_keys(object, form_, found);
    for (std::size_t i = 0; i < applies_.size(); ++i) {
      if (found[i] && applies_[i]) on_behalf_of(found[i], [&] { applies_[i](target, found[i]); });
    }
  }

  /// For an object whose form holds these keys among others, and which has been checked. Answers whether it has any.
  bool read_own(Value object, Target& target) const {
    bool any = false;
    for (const Value value : object) {
      for (std::size_t i = 0; i < applies_.size(); ++i) {
        if (form_.keys[i].name != value.key()) continue;
        on_behalf_of(value, [&] { applies_[i](target, value); });
        any = true;
      }
    }
    return any;
  }

  /// `start`, changed by the keys that are there.
  [[nodiscard]] Target read_over(Value object, Target start = {}) const {
    read(object, start);
    return start;
  }

 private:
  static constexpr std::size_t most_keys = 80;
  Form form_;
  std::vector<Apply> applies_;
};

template <class Item>
std::vector<Item> joined(std::vector<Item> first, const std::vector<Item>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// The forms that many keys share. Ranges that depend on a world's units are the engine's to check.
struct CommonForms {
  Form flag{.kind = Kind::Flag};
  Form number{.kind = Kind::Number};
  Form amount{.kind = Kind::Number, .low = 0};
  Form restitution{.kind = Kind::Number, .low = 0, .high = 10};
  Form fraction{.kind = Kind::Number, .low = 0, .high = 1};
  /// Within the engine's limits for angles and for turning speeds, which it would report in radians.
  Form degrees{.kind = Kind::Number, .low = -5e5, .high = 5e5};
  Form name{.kind = Kind::Text};
  Form name_or_null = or_null(name);
  Form names = list_of(name);
  Form vector{.kind = Kind::List, .title = "[x, y]", .item = &number, .fewest = 2, .most = 2};
  Form vector_or_null = or_null(vector);
};

const CommonForms& forms();

}  // namespace carom::io
