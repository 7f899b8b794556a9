// Text in the encodings that editors save.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace carom::io {

/// UTF-16 and UTF-32 as UTF-8, and anything else as it is, all without a byte-order mark.
class DecodedText {
 public:
  /// `bytes` must outlive it. Throws a `FileError` without a place.
  explicit DecodedText(std::string_view bytes);

  [[nodiscard]] std::string_view text() const;

 private:
  std::string_view bytes_;
  std::optional<std::string> converted_;
};

bool is_utf8(std::string_view text);

/// Which includes Latin-1.
std::string from_windows_1252(std::string_view bytes);

}  // namespace carom::io
