// report.json: the one record of a run. Every other format is rendered from it.
#pragma once

#include <filesystem>
#include <string>

#include "suite/verification.hpp"

namespace bnv {

constexpr int report_format = 1;

Json make_report(const Verification& verification, int jobs = 1);

// One line for each claim and each check, so that a change shows as a small diff.
std::string report_text(const Json& report);

// False if the run was interrupted.
bool is_complete(const Json& report);

// Checks the format, and that these fields have the shape that the schema gives them.
enum class Fields : std::uint8_t { of_a_baseline, all };
Json read_report(const std::filesystem::path& path, Fields fields = Fields::of_a_baseline);

// Reads all fields, and fills in those that later releases added, so that the renderers need not ask.
Json read_whole_report(const std::filesystem::path& saved);

}  // namespace bnv
