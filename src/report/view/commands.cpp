#include "report/view/commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/output/escape.hpp"

namespace bnv {
namespace {

// Ids are given to flags as globs.
std::string id_word(const Json& claim) {
  std::string glob;
  for (const char letter : text_of(claim["id"])) {
    const bool special =
        std::string_view("*?[\\").find(letter) != std::string_view::npos || (glob.empty() && letter == '-');
    glob += std::string(special ? "\\" : "") + letter;
  }
  return shell_word(glob);
}

std::string claims_flag(const Json& claim, const Json& other_arguments = Json::array()) {
  const std::string file = text_of(claim["file"]);
  const std::string model = claim.value("model", "");
  const bool is_named = std::count(other_arguments.begin(), other_arguments.end(), "./" + model) > 0;
  std::string flags = model.empty() || is_named ? "" : " --model " + shell_word("./" + model);
  if (file != model) flags += " --claims " + shell_word("./" + file);
  for (const Json& other : claim.value("other_files", Json::array()))
    flags += " --claims " + shell_word("./" + text_of(other));
  return flags;
}

// The witness is part of the command, which therefore runs in any directory.
Lines witness_command(const Json& claim) {
  const std::string scenario = text_of(claim["counterexample"]["scenario"]);
  std::string end = "END";
  while (scenario.find(end) != std::string::npos) end += '_';
  Lines lines{fmt::format("bnverify verify /dev/stdin --only {}{} --out bnverify-replay <<'{}'",
                          id_word(claim), claims_flag(claim), end)};
  for (const std::string& line : lines_of(scenario)) lines.push_back(line);
  lines.push_back(end);
  return lines;
}

}  // namespace

const PlacedCheck* failing_run(const PlacedChecks& checks) {
  const auto found = std::ranges::find_if(
      checks, [](const PlacedCheck& run) { return (*run.check)["verdict"] == "refuted"; });
  return found == checks.end() ? nullptr : &*found;
}

Lines counterexample_command(const Json& claim) {
  if (!claim["witness"].is_null()) return witness_command(claim);
  return {
      fmt::format("bnverify verify --only {}{} --out bnverify-replay", id_word(claim), claims_flag(claim))};
}

std::string run_command(const Json& report, const Json& claim, const Json& scenario) {
  const Json& arguments = scenario["arguments"];
  if (arguments.empty() && report["bundled"] == false) return {};
  std::string command = "bnverify verify";
  for (const Json& word : arguments) command += " " + shell_word(text_of(word));
  return fmt::format("{} --only {}{} --out bnverify-replay", command, id_word(claim),
                     claims_flag(claim, arguments));
}

std::string reaching_command(const Json& claim) {
  if (claim["file"].is_null()) return "bnverify verify --only " + id_word(claim) + " --out bundled";
  return "bnverify hunt " + id_word(claim) + claims_flag(claim);
}

}  // namespace bnv
