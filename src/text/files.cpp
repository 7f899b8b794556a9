#include "carom/files.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#include "carom/types.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_size = 1 << 16;
/// Stops an endless input, such as a device, before it takes all memory.
constexpr std::size_t most_bytes = (std::size_t{2} << 30) - block_size;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

[[noreturn]] void fail() { throw std::system_error(errno, std::generic_category()); }

File open(const fs::path& path, std::string_view mode) {
  const fs::path::string_type letters(mode.begin(), mode.end());
#ifdef _WIN32
  File file(_wfopen(path.c_str(), letters.c_str()));
#else
  File file(std::fopen(path.c_str(), letters.c_str()));
#endif
  if (!file) fail();
  return file;
}

void write(const File& file, std::span<const std::byte> bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) fail();
  if (std::fflush(file.get()) != 0) fail();
}

void wait_for_disk(const File& file) {
#ifdef _WIN32
  if (_commit(_fileno(file.get())) != 0) fail();
#else
  if (fsync(fileno(file.get())) != 0) fail();
#endif
}

void replace(const fs::path& path, fs::file_status old, std::span<const std::byte> bytes) {
  const fs::path draft = path.parent_path() / fmt::format(".carom-{:08x}.tmp", std::random_device{}());
  File file = open(draft, "wbx");
  try {
    if (fs::exists(old)) fs::permissions(draft, old.permissions());
    write(file, bytes);
    wait_for_disk(file);
    if (std::fclose(file.release()) != 0) fail();
    fs::rename(draft, path);
  } catch (...) {
    file.reset();
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

}  // namespace

std::vector<std::byte> read_bytes(const fs::path& path) {
  try {
    const File file = open(path, "rb");
    std::vector<std::byte> bytes;
    while (std::feof(file.get()) == 0) {
      const std::size_t size = bytes.size();
      if (size >= most_bytes) throw Error(path.string(), "is too large: the limit is 2 GiB");
      bytes.resize(size + block_size);
      bytes.resize(size + std::fread(bytes.data() + size, 1, block_size, file.get()));
      if (std::ferror(file.get()) != 0) fail();
    }
    return bytes;
  } catch (const std::system_error& error) {
    throw Error(path.string(), "cannot be read: " + error.code().message());
  }
}

void write_atomically(const fs::path& path, std::span<const std::byte> bytes) {
  if (bytes.size() >= most_bytes) throw Error(path.string(), "would be too large: the limit is 2 GiB");
  try {
    const fs::file_status old = fs::status(path);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
      write(open(path, "wb"), bytes);  // a pipe or a device must stay what it is
    } else {
      replace(fs::exists(old) ? fs::canonical(path) : path, old, bytes);
    }
  } catch (const std::system_error& error) {
    throw Error(path.string(), "cannot be written: " + error.code().message());
  }
}

}  // namespace carom
