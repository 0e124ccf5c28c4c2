// A folder with the model files of file_models/cases.
#pragma once

#include "helpers/project.hpp"
#include "kernel/diagnostics/text.hpp"
#include "support/io/files.hpp"

namespace bnv::testing {

struct ModelProject : UserProject {
  ModelProject() {
    for (const auto& file : toml_files(test_file("file_models/cases")))
      write(file.filename(), read_text(file));
  }

  Ran verify_model(const std::string& text, const std::string& flags = "") const {
    write("m.toml", text);
    return run("verify m.toml " + flags);
  }
};

inline const std::string halving = "[parameters]\nr = 0.5\n[start]\nw = 1\n[update]\nw = 'r*w'\n";

}  // namespace bnv::testing
