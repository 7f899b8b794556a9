// What JavaScript needs of the module beyond the C interface.
#include <cstring>

#include "base/number_text.hpp"
#include "carom/types.hpp"
#include "text/shortest_text.hpp"
#include "text/transcode.hpp"

/// Writes at most 32 characters, and answers how many.
extern "C" __attribute__((import_module("host"), import_name("writeNumber"))) int write_number(double value, int digits,
                                                                                               char* out);
extern "C" __attribute__((import_module("host"), import_name("readNumber"))) double read_number(const char* text,
                                                                                                std::size_t size);

/// Writes UTF-8, and answers how many bytes, or -1.
extern "C" __attribute__((import_module("host"), import_name("transcode"))) int transcode(const char* bytes,
                                                                                          std::size_t size,
                                                                                          const char* encoding,
                                                                                          char* out);

// In place of iconv, which would bring the tables of every encoding.
std::optional<std::string> carom::io::to_utf8(std::string_view bytes, const char* encoding) {
  std::string text(bytes.size() / 2 * 3 + 1, '\0');
  const int size = transcode(bytes.data(), bytes.size(), encoding, text.data());
  if (size < 0) return std::nullopt;
  text.resize(static_cast<std::size_t>(size));
  return text;
}

// In place of the core's, which would add the C library's printf to the download.
std::string carom::core::number_text(double value, int digits) {
  std::string text(32, ' ');
  text.resize(static_cast<std::size_t>(write_number(value, digits, text.data())));
  return text;
}

std::string carom::io::shortest_text(double number) { return core::number_text(number, 17); }

/// The JSON parser's `strtod`. It has checked that the whole text is a number.
extern "C" double json_strtod(const char* text, char** end) {
  const std::size_t size = std::strlen(text);
  if (end != nullptr) *end = const_cast<char*>(text) + size;
  return read_number(text, size);
}

/// The JSON parser's `snprintf`. It spells control characters for a part of its message that Carom leaves out.
extern "C" int json_snprintf(char* out, std::size_t /*size*/, const char* /*format*/, ...) {
  *out = '\0';
  return 0;
}

/// Stands in for the readers of levels until they are loaded. An exception of JavaScript's would not be caught.
extern "C" [[noreturn]] __attribute__((visibility("default"))) void refuse_without_readers() {
  throw carom::Error("the readers of levels are not loaded: use loadScene or loadLevel, or await loadReaders() first");
}

/// The linker calls this in place of `std::__throw_system_error`, whose messages would bring printf back. Only a lock
/// would throw one, and with one thread none fails.
extern "C" [[noreturn]] void __wrap__ZNSt3__220__throw_system_errorEiPKc(int /*code*/, const char* message) {
  throw carom::Error(message);
}
