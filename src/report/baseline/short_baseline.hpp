// baseline.txt: a line for each claim and each run, which can be reviewed in a pull request. Its numbers have
// three digits, so it lets through a program that moves them less. It is TOML.
#pragma once

#include "report/baseline/baseline.hpp"
#include "support/io/document.hpp"

namespace bnv {

std::string short_baseline(const Json& report);

// A saved baseline of either kind.
class Baseline {
 public:
  explicit Baseline(const std::filesystem::path& file);

  Differences compare(const Json& report) const;
  Differences compare(const Baseline& later) const;
  const char* file_name() const { return is_short_ ? "baseline.txt" : "report.json"; }  // that a run writes

 private:
  std::filesystem::path file_;
  bool is_short_;
  std::shared_ptr<const Json> content_;
};

}  // namespace bnv
