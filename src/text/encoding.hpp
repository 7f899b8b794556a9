// From the bytes of a file to UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace carom::io {

/// UTF-8 as it is, and UTF-16 or UTF-32 with a byte-order mark as UTF-8, all without the mark.
class DecodedText {
 public:
  /// `bytes` must outlive it. Throws a `FileError` without a place.
  explicit DecodedText(std::string_view bytes);

  [[nodiscard]] std::string_view text() const;

 private:
  std::string_view bytes_;
  std::optional<std::string> converted_;
};

/// For a reader that does not check it itself. Throws a `FileError` without a place.
void check_utf8(std::string_view text);

}  // namespace carom::io
