#pragma once

#include <nlohmann/json.hpp>

#include "helpers/checking.hpp"
#include "helpers/workspace.hpp"
#include "report/json/json.hpp"

namespace bnv::testing {

inline const std::string tiny_run =
    "x = [[2, 1], [-1, 1]]\ny = [1, -1]\nw0 = [0.1, 0]\neta = 1e-2\nsteps = 20\n";
inline const std::string all_t_run =
    "x = [[2, 1], [-1, 1]]\ny = [1, -1]\nw0 = [1, -0.2]\neta = 1e-2\nsteps = 'all'\n";

// A user's scenario and claims, whose ids start with "c".
struct UserProject : Workspace {
  Ran verify(const std::string& claims, const std::string& flags = "",
             const std::string& scenario = tiny_run) const {
    write("s.toml", scenario);
    write("c.toml", claims);
    return run("verify s.toml --claims c.toml --only 'c*' " + flags);
  }

  Json report() const { return read_report(path("bnverify-out/report.json")); }
};

}  // namespace bnv::testing
