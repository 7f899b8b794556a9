#include "json/document.hpp"

// The parser asserts that the host's locale has a decimal point of one byte. `number_float` mends what it then reads.
#define JSON_ASSERT(condition) static_cast<void>(0)

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <system_error>

#include "json/syntax_errors.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

/// An iterator that leaves its position where the builder can see it: the parser tells positions only in errors.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  const char** position;

  char operator*() const { return **position; }
  Cursor& operator++() {
    ++*position;
    return *this;
  }
  friend bool operator==(Cursor a, Cursor b) { return *a.position == *b.position; }
};

/// The offset of the bracket that closes the one at `offset`, if the text is JSON. Far faster than parsing.
std::size_t closing_bracket(std::string_view text, std::size_t offset) {
  std::size_t depth = 0;
  for (std::size_t i = offset; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '[' || c == '{') {
      ++depth;
    } else if (c == ']' || c == '}') {
      if (--depth == 0) return i;
    } else if (c == '"') {
      for (++i; i < text.size() && text[i] != '"'; ++i) i += text[i] == '\\' ? 1 : 0;
    } else if (c == '/') {
      const bool block = text.substr(i).starts_with("/*");
      i = std::min(block ? text.find("*/", i + 2) : text.find_first_of("\r\n", i), text.size()) + (block ? 1 : 0);
    }
  }
  return text.size();
}

/// Reads "1.25e3" as "125e1", which means the same in every locale.
double read_without_point(const std::string& text, std::size_t point) {
  constexpr long long widest = 1LL << 40;
  const std::size_t end = std::min(text.find_first_of("eE"), text.size()), decimals = end - point - 1;
  const long long exponent = end == text.size() ? 0 : std::strtoll(&text[end + 1], nullptr, 10);
  const std::string whole = text.substr(0, point) + text.substr(point + 1, decimals) + 'e' +
                            std::to_string(std::clamp(exponent, -widest, widest) - static_cast<long long>(decimals));
  return std::strtod(whole.c_str(), nullptr);
}

/// Hears the parser, and fills a tree with the values from depth `top` down to depth `bottom`. What lies deeper is
/// jumped over: the `number` of a list or an object is its offset in the text, from which it can be parsed later.
class Builder {
 public:
  Builder(std::string_view text, Tree& tree, std::size_t top, std::size_t bottom, std::function<void(Value)> finished)
      : text_(text), tree_(tree), top_(top), bottom_(bottom), finished_(std::move(finished)) {}

  /// Parses the value at `offset`. Only the root must reach to the end of the text.
  void parse(std::size_t offset) {
    position_ = text_.data() + offset;
    const char* end = text_.data() + text_.size();
    nlohmann::json::sax_parse(Cursor{&position_}, Cursor{&end}, this, nlohmann::json::input_format_t::json,
                              /*strict=*/offset == 0, /*ignore_comments=*/true);
  }

  bool null() { return scalar(Kind::Null, 0); }
  bool boolean(bool value) { return scalar(Kind::Flag, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return scalar(Kind::Number, static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) { return scalar(Kind::Number, static_cast<double>(value)); }
  bool number_float(double value, const std::string& text) {
    const auto point = std::ranges::find_if(text, [](char c) { return static_cast<unsigned char>(c) >= 0x80; });
    return scalar(Kind::Number, point == text.end() ? value : read_without_point(text, point - text.begin()));
  }
  bool string(const std::string& value) { return scalar(Kind::Text, 0, value); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Kind::Object); }
  bool start_array(std::size_t /*size*/) { return open(Kind::List); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& name) {
    if (kept()) key_ = store(name);
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& token, const std::exception& error) {
    const bool in_list = depth_ > 0 && open_kinds_[depth_ - 1] == Kind::List;
    refuse_syntax(text_, offset(), error.what(), token, in_list);
  }

 private:
  [[nodiscard]] bool kept() const { return depth_ >= top_; }
  /// Of the last character that the parser took.
  [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(position_ - text_.data()) - 1; }

  Tree::Slice store(std::string_view characters) {
    const auto begin = static_cast<std::uint32_t>(tree_.characters.size());
    tree_.characters += characters;
    return {begin, static_cast<std::uint32_t>(characters.size())};
  }

  void begin_node(Kind kind, double number) {
    if (depth_ == top_) tree_.clear();
    current_ = tree_.add(current_, kind, std::exchange(key_, {}), number);
  }

  void end_node() {
    tree_.nodes[current_].end = static_cast<std::uint32_t>(tree_.nodes.size());
    current_ = tree_.nodes[current_].parent;
    if (depth_ == top_ && finished_) finished_(Value(tree_));
  }

  bool scalar(Kind kind, double number, std::string_view text = {}) {
    if (!kept() || (kind == Kind::Number && depth_ > top_ && tree_.add_whole(current_, number))) return true;
    begin_node(kind, number);
    if (kind == Kind::Text) tree_.nodes.back().text = store(text);
    end_node();
    return true;
  }

  bool open(Kind kind) {
    if (depth_ == deepest_nesting) {
      refuse_at(text_, offset(),
                text_of({"lists and objects are nested more than ", std::to_string(deepest_nesting), " deep"}));
    }
    if (kept()) begin_node(kind, static_cast<double>(offset()));
    if (depth_ == bottom_) position_ = text_.data() + closing_bracket(text_, offset());
    open_kinds_[depth_++] = kind;
    return true;
  }

  bool close() {
    --depth_;
    if (kept()) end_node();
    return true;
  }

  std::string_view text_;
  Tree& tree_;
  std::size_t top_;
  std::size_t bottom_;
  std::function<void(Value)> finished_;
  const char* position_ = nullptr;
  std::size_t depth_ = 0;
  std::array<Kind, deepest_nesting> open_kinds_{};
  std::uint32_t current_ = 0;
  Tree::Slice key_{};
};

void check_size(std::uintmax_t bytes) {
  if (bytes > largest_file) {
    throw FileError(text_of({"is larger than the limit of ", std::to_string(largest_file >> 20), " MiB"}));
  }
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  std::string text;
  std::error_code no_size;  // as for a pipe
  if (const std::uintmax_t size = std::filesystem::file_size(path, no_size); !no_size) {
    check_size(size);
    text.reserve(static_cast<std::size_t>(size));
  }
  std::ifstream file(path, std::ios::binary);
  std::array<char, 16384> block;
  while (file) {
    file.read(block.data(), block.size());
    text.append(block.data(), static_cast<std::size_t>(file.gcount()));
    check_size(text.size());
  }
  if (file.bad() || !file.eof()) throw FileError("cannot be read: " + std::generic_category().message(errno));
  return text;
}

Document::Document(std::string_view text) : text_(text) {
  check_size(text.size());
  check_is_text(text);
  try {
    Builder(text_, outline_, 0, 1, {}).parse(0);
  } catch (const FileError&) {
    check_syntax();  // the first fault may lie in a section that was jumped over
    throw;
  }
}

void Document::check_syntax() const {
  Tree unused;
  Builder(text_, unused, deepest_nesting + 1, deepest_nesting + 1, {}).parse(0);
}

Tree Document::whole(Value section) const {
  Tree tree;
  tree.section = section.key();
  Builder(text_, tree, 0, deepest_nesting, {}).parse(static_cast<std::size_t>(section.number()));
  return tree;
}

void Document::for_each_element(Value section, const std::function<void(Value)>& visit) const {
  Tree tree;
  tree.section = section.key();
  std::size_t count = 0;
  Builder(text_, tree, 1, deepest_nesting, [&](Value element) {
    tree.element = count++;
    visit(element);
  }).parse(static_cast<std::size_t>(section.number()));
}

}  // namespace carom::io
