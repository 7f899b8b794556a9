#include "levels/readers/cell_data.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <span>

#include "levels/readers/unpack.hpp"
#include "text/spelling.hpp"

namespace carom::levels {
namespace {

/// Different tiles in one layer, with each flip counted.
constexpr std::size_t most_stamps = 1 << 20;

bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

/// Some exporters write a flipped cell as a negative number.
bool is_cell(double number) { return number == std::floor(number) && number >= -0x1p31 && number < 0x1p32; }

[[noreturn]] void refuse_cell(std::size_t position, const std::string& shown) {
  throw Error(fmt::format("cell {} must be a whole number of 32 bits, not {}", position, shown));
}

std::vector<u32> from_list(Value list) {
  std::vector<u32> cells;
  cells.reserve(list.size());
  for (const Value cell : list) {
    const std::optional<double> number = cell.kind() == Kind::Number ? cell.number() : parse_number(cell.text());
    if (!number || !is_cell(*number)) refuse_cell(cells.size(), cell.shown());
    cells.push_back(static_cast<u32>(static_cast<std::int64_t>(*number)));
  }
  return cells;
}

std::vector<u32> from_csv(std::string_view text, std::size_t expected) {
  std::vector<u32> cells;
  cells.reserve(std::min(expected, text.size()));
  for (text = trimmed(text); !text.empty();) {
    std::int64_t number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const auto digits = static_cast<std::size_t>(stop - text.data());
    if (error != std::errc{} || !is_cell(static_cast<double>(number)) ||
        (digits < text.size() && *stop != ',' && !is_blank(*stop))) {
      refuse_cell(cells.size(), io::in_quotes(text.substr(0, text.find_first_of(",\r\n"))));
    }
    cells.push_back(static_cast<u32>(number));
    text.remove_prefix(digits);
    for (bool comma = false; !text.empty() && (is_blank(text[0]) || (text[0] == ',' && !comma));
         text.remove_prefix(1)) {
      comma = comma || text[0] == ',';
    }
  }
  return cells;
}

std::vector<u8> from_base64(std::string_view text) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<u8, 256> values{};  // one more than a digit's value
  for (std::size_t i = 0; i < alphabet.size(); ++i) values[static_cast<u8>(alphabet[i])] = static_cast<u8>(i + 1);
  std::vector<u8> bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  u32 held = 0, bits = 0;
  for (const char c : text) {
    const u32 value = values[static_cast<u8>(c)];
    if (value == 0) {
      if (is_blank(c) || c == '=') continue;
      throw Error("is not base64: it holds " + (c > 0 ? io::in_quotes({&c, 1}) : "a character outside ASCII"));
    }
    held = held << 6 | (value - 1);
    if ((bits += 6) >= 8) bytes.push_back(static_cast<u8>(held >> (bits -= 8)));
  }
  return bytes;
}

std::vector<u32> from_words(std::vector<u8> packed, std::string_view compression, std::size_t expected) {
  // One spare cell shows that there are too many.
  std::vector<u32> cells(compression.empty() ? packed.size() / 4 + 1 : expected + 1);
  const std::span bytes(reinterpret_cast<u8*>(cells.data()), 4 * cells.size());
  std::size_t size = packed.size();
  if (compression.empty()) {
    std::copy(packed.begin(), packed.end(), bytes.begin());
  } else if (compression == "zlib" || compression == "gzip") {
    size = inflate_into(bytes, packed, compression);
  } else if (compression == "zstd") {
    size = unzstd_into(bytes, packed);
  } else {
    throw Error("has the compression " + io::in_quotes(compression) + "; only zlib, gzip and zstd are known");
  }
  if (size % 4 != 0) throw Error(fmt::format("has the wrong length: {} bytes, at four for each cell", size));
  for (std::size_t at = 0; at < size; at += 4) {
    cells[at / 4] = u32{bytes[at]} | u32{bytes[at + 1]} << 8 | u32{bytes[at + 2]} << 16 | u32{bytes[at + 3]} << 24;
  }
  cells.resize(size / 4);
  return cells;
}

}  // namespace

std::vector<u32> decode_cells(Value data, std::string_view encoding, std::string_view compression, int width,
                              int height) {
  const std::size_t expected = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  if (!data) throw Error("is missing");
  std::vector<u32> cells;
  if (data.kind() == Kind::List) {
    cells = from_list(data);
  } else if (data.kind() != Kind::Text) {
    throw Error("must be a list or text, not " + data.shown());
  } else if (encoding == "base64") {
    cells = from_words(from_base64(data.text()), compression, expected);
  } else if (encoding.empty() || encoding == "csv") {
    cells = from_csv(data.text(), expected);
  } else {
    throw Error("has the encoding " + io::in_quotes(encoding) + "; only csv and base64 are known");
  }
  if (cells.size() == expected) return cells;
  const bool stopped_early = cells.size() > expected && !compression.empty();
  throw Error(fmt::format("has the wrong length: {} cells, where {} x {} makes {}",
                          stopped_early ? "more" : std::to_string(cells.size()), width, height, expected));
}

u32 StampTable::position_of(u32 number) {
  if (const auto known = positions_.find(number); known != positions_.end()) return known->second;
  const Stamp stamp = stamp_of_(number);
  if (stamp.tile) {
    if (layer_.stamps.size() == most_stamps) throw Error(fmt::format("has more than {} different tiles", most_stamps));
    layer_.stamps.push_back(stamp);
    layer_.uses.push_back(0);
  }
  return positions_[number] = stamp.tile ? static_cast<u32>(layer_.stamps.size()) : 0;
}

void StampTable::add(Chunk chunk) {
  u32 number = 0, position = 0;
  for (u32& cell : chunk.cells) {
    if (cell == 0) continue;
    if (cell != number) position = position_of(number = cell);
    cell = position;
    if (position == 0) continue;
    ++layer_.uses[position - 1];
    ++layer_.filled;
  }
  layer_.chunks.push_back(std::move(chunk));
}

}  // namespace carom::levels
