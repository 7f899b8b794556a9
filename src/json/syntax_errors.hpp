// Says why a text is not JSON, in the terms of the person who wrote it.
#pragma once

#include <string>
#include <string_view>

namespace carom::io {

/// Refuses an empty text and binary data.
void check_is_text(std::string_view text);

/// Throws a `FileError` at the line and column of `offset`.
[[noreturn]] void refuse_at(std::string_view text, std::size_t offset, const std::string& cause);

/// `message` and `token` are the parser's, and `offset` is where it stopped.
[[noreturn]] void refuse_syntax(std::string_view text, std::size_t offset, std::string_view message,
                                std::string_view token, bool in_list);

}  // namespace carom::io
