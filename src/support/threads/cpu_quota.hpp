// A container may see every core of its machine, and yet get the time of only a few: `docker run --cpus 2`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace bnv {

// The tightest quota on this process's control group and those above it, in cores, rounded up. Empty if none
// can be read. `root` is the folder that holds proc/ and sys/.
std::optional<std::size_t> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace bnv
