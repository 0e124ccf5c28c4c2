// The subcommands for Section 3.2 and Appendix B.
#pragma once

#include "cli/commands.hpp"

namespace CLI {
class App;
}

namespace bnv {

struct CompareOptions {
  std::filesystem::path scenario;
  DataFlags data;
  std::optional<std::string> plain_eta;
  std::filesystem::path out = "bnverify-out";
};

struct ExamplesOptions {
  std::string example;
  std::vector<long> sizes{16};
  long patches = 4;
  long seeds = 20;
  long first_seed = 1;
};

ExitStatus compare_command(const CompareOptions& options);
ExitStatus examples_command(const ExamplesOptions& options);
ExitStatus uniformity_command(const std::vector<std::string>& files, DataFlags flags);

void add_experiment_commands(CLI::App& app, ExitStatus& status);

}  // namespace bnv
