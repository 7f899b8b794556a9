#include "carom/files.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

#include <fmt/core.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <memory>
#include <random>

#include "carom/types.hpp"
#include "text/output_path.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_size = 1 << 16;
constexpr std::size_t most_bytes = (std::size_t{2} << 30) - block_size;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

[[noreturn]] void fail(int code = errno) { throw std::system_error(code, std::generic_category()); }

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

// A draft is the file that becomes the new one. Its writer holds it, so one that nobody holds is left from a crash.
#ifdef _WIN32

void wait_for_disk(const File& file) {
  if (_commit(_fileno(file.get())) != 0) fail();
}

bool may_write(const fs::path& path) { return _waccess(path.c_str(), 2) == 0; }

/// Windows removes no file that is open.
void hold(const File& /*draft*/) {}

/// A draft is closed for a moment before it is renamed, so a recent one is spared.
void remove_unless_held(const fs::path& draft) {
  std::error_code error;
  const fs::file_time_type written = fs::last_write_time(draft, error);
  if (!error && fs::file_time_type::clock::now() - written > std::chrono::minutes(1)) fs::remove(draft, error);
}

void publish(File& file, const fs::path& draft, const fs::path& path) {
  if (std::fclose(file.release()) != 0) fail();
  fs::rename(draft, path);
}

#else

void wait_for_disk(const File& file) {
  if (fsync(fileno(file.get())) != 0) fail();
}

bool may_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

/// Where the file system has no locks, no draft is taken for abandoned either.
void hold(const File& draft) {
  while (flock(fileno(draft.get()), LOCK_EX) != 0 && errno == EINTR) {
  }
}

void remove_unless_held(const fs::path& draft) {
  const int descriptor = ::open(draft.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return;
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) unlink(draft.c_str());
  close(descriptor);
}

/// The new name outlives a power cut only once its folder is on the disk. Not every folder can be opened or synced.
void publish(const File& /*file*/, const fs::path& draft, const fs::path& path) {
  fs::rename(draft, path);
  const int folder = ::open(path.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  const int error = fsync(folder) == 0 ? 0 : errno;
  close(folder);
  if (error != 0 && error != EINVAL && error != ENOTSUP) fail(error);
}

#endif

std::string draft_name(std::uint32_t number) { return fmt::format(".carom-{:08x}.tmp", number); }

void remove_abandoned_drafts(const fs::path& folder) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::u8string name = entry->path().filename().u8string();
    if (name.size() == draft_name(0).size() && name.starts_with(u8".carom-") && name.ends_with(u8".tmp")) {
      remove_unless_held(entry->path());
    }
  }
}

void replace(const fs::path& path, fs::file_status old, std::span<const std::byte> bytes) {
  remove_abandoned_drafts(path.parent_path());
  fs::path draft;
  File file;
  while (!file || !fs::exists(draft)) {  // another writer can remove it before it is held
    draft = path.parent_path() / draft_name(std::random_device{}());
    hold(file = open(draft, "wbx"));
  }
  try {
    if (fs::exists(old)) fs::permissions(draft, old.permissions());
    write(file, bytes);
    wait_for_disk(file);
    publish(file, draft, path);
  } catch (...) {
    file.reset();
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

[[noreturn]] void refuse_to_write(const fs::path& path, const std::string& cause) {
  throw Error(path.string(), "cannot be written: " + cause);
}

// An input that proves far longer than `size`, as a pipe or a device may, waits in a temporary file until it has ended.
// So an endless one is refused without taking all memory.
std::vector<std::byte> read_rest(const fs::path& path, const File& file, std::uintmax_t size) {
  constexpr std::size_t most_unforeseen = std::size_t{64} << 20;
  const auto check = [&](std::uintmax_t count) {
    if (count >= most_bytes) throw Error(path.string(), "is too large: the limit is 2 GiB");
  };
  check(size);
  std::vector<std::byte> bytes;
  bytes.reserve(static_cast<std::size_t>(size) + block_size);
  File spool;
  std::size_t spooled = 0;
  while (std::feof(file.get()) == 0) {
    const std::size_t held = bytes.size();
    bytes.resize(held + block_size);
    bytes.resize(held + std::fread(bytes.data() + held, 1, block_size, file.get()));
    if (std::ferror(file.get()) != 0) fail();
    check(spooled + bytes.size());
    if (!spool && bytes.size() < size + most_unforeseen) continue;
    if (!spool && !(spool = File(std::tmpfile()))) fail();
    write(spool, bytes);
    spooled += bytes.size();
    bytes.clear();
  }
  if (!spool) return bytes;
  if (std::fseek(spool.get(), 0, SEEK_SET) != 0) fail();
  return read_rest(path, spool, spooled);
}

}  // namespace

fs::path io::link_target(fs::path path) {
  constexpr int most_links = 40;
  for (int links = 0; fs::is_symlink(fs::symlink_status(path)); ++links) {
    if (links == most_links) fail(ELOOP);
    path = path.parent_path() / fs::read_symlink(path);
  }
  return fs::weakly_canonical(fs::absolute(path));
}

void io::check_writable(const fs::path& path) {
  try {
    const fs::file_status status = fs::status(path);
    if (fs::is_directory(status)) fail(EISDIR);
    if (!fs::exists(status) && !fs::is_directory(link_target(path).parent_path())) fail(ENOENT);
    // The system would let a rename, or the superuser, replace it.
    constexpr fs::perms writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (fs::is_regular_file(status) && ((status.permissions() & writing) == fs::perms::none || !may_write(path))) {
      refuse_to_write(path, "it is read-only");
    }
  } catch (const std::system_error& error) {
    refuse_to_write(path, error.code().message());
  }
}

std::vector<std::byte> read_bytes(const fs::path& path) {
  try {
    std::error_code no_size;  // as for a pipe
    const std::uintmax_t size = fs::file_size(path, no_size);
    return read_rest(path, open(path, "rb"), no_size ? 0 : size);
  } catch (const std::system_error& error) {
    throw Error(path.string(), "cannot be read: " + error.code().message());
  }
}

void write_atomically(const fs::path& path, std::span<const std::byte> bytes) {
  if (bytes.size() >= most_bytes) throw Error(path.string(), "would be too large: the limit is 2 GiB");
  io::check_writable(path);
  try {
    const fs::file_status old = fs::status(path);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
      write(open(path, "wb"), bytes);  // a pipe or a device must stay what it is
    } else {
      replace(io::link_target(path), old, bytes);
    }
  } catch (const std::system_error& error) {
    refuse_to_write(path, error.code().message());
  }
}

}  // namespace carom
