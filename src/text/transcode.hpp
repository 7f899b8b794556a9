// The call that converts text. It is a file of its own so that WebAssembly can leave it to the host.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace carom::io {

/// `encoding` is "UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE" or "UTF-32BE". Nothing where the bytes are not that.
std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding);

}  // namespace carom::io
