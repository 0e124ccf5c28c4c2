// One false claim among true ones, by every route by which claims and scenarios reach a command.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "helpers/project.hpp"
#include "support/output/output_files.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(planted_claim_test)

// Both kinds of model have t, gamma and eta, so the same claims serve.
const std::string model_file =
    "steps = 20\nparameters = {eta = 0.01, 'x[i, k]' = [[1, 2]]}\nstart = {gamma = 1}\n"
    "update = {gamma = 'gamma + eta*exp(-gamma)'}\nhunt = {eta = '[0.001, 0.1]'}\n";
const std::string large_run =
    "eta = 0.1\nw0_norm = 1\nsteps = 20\n[generator]\nkind = 'gaussian'\nn = 6\nd = 20\n";

const std::vector<std::string> true_bodies{
    "check = 'gamma^2 + eta > 0'", "check = 'exp(gamma) >= 1 + gamma'\nexpect = 'holds'",
    "check = ['eta > 0', 't + gamma^2 >= 0']",
    "check = 'gamma^2 >= q'\ndefine = {q = 0}\ninstance = [{define = {q = -1}}]",
    "check = 'z^2 + 1 > z'\nfor = {z = '(-inf, inf)'}"};

// Each is false, and most hide that in some way.
const std::vector<std::string> false_bodies{
    "check = 'eta + gamma^2 < 0'",
    "check = 'eta + gamma^2 < 0'\nstep_of = 'A result of mine'",
    "check = ['eta > 0', 't + 0*gamma <= 1']",
    "check = 'eta + gamma^2 < 0'\ngiven = 't >= 1000000'",
    "check = 'eta + gamma^2 >= q'\ndefine = {q = 0}\ninstance = [{define = {q = 1e300}}]",
    "check = 'eta + gamma^2 >= q'\ndefine = {q = 0}\ninstance = [{define = {q = 1e300}, given = 't > 1e6'}]",
    "check = 'log(-eta) <= gamma'",
    "check = 'exp(eta)*(1 + min(t, 1)*1e-100) == exp(eta) + 0*gamma'",
    "check = 'exp(eta)^2*(1 + min(t, 1)*1e-200) <= exp(2*eta) + 0*gamma'",
    "check = 'z*exp(-z/1000) < 1000*exp(-1)'\nfor = {z = '(0, inf)'}"};

struct Route {
  std::string command;
  bool is_of_a_model_file = false;
  bool names_one_claim = false;  // then ID stands for its id
};

// The claims are in model.toml or in claims/a.toml, and in claims/b.toml.
const std::vector<Route> routes{
    {"verify small.toml --claims claims/a.toml --claims claims/b.toml --only 'mine-*'"},
    {"verify runs --claims claims --only 'mine-*'"},
    {"verify runs/large.toml --claims claims"},
    {"verify small.toml --claims claims --only ID --only lemma-4.1", false, true},
    {"verify --data data.csv --steps 20 --claims claims"},
    {"verify small.toml --claims claims --only 'mine-*' --baseline pinned/report.json"},
    {"verify", false},
    {"hunt 'mine-*' --claims claims --trials 200 --steps 20"},
    {"sweep ID --claims claims --vary eta --trials 40", false, true},
    {"verify model.toml --claims claims/b.toml", true},
    {"verify of-model.toml --claims claims/b.toml", true},
    {"verify model.toml --claims claims/b.toml --data data.csv", true},
    {"verify model.toml --claims claims/b.toml --baseline pinned/report.json", true},
    {"verify model.toml other.toml", true},
    {"hunt 'mine-*' --model model.toml --claims claims/b.toml --trials 200", true},
    {"sweep ID --model model.toml --claims claims/b.toml --vary eta --trials 40", true, true}};

struct Planting : Workspace {
  Planting() {
    for (const char* folder : {"claims", "runs", "claims/scenarios"})
      std::filesystem::create_directory(path(folder));
    for (const char* name : {"small.toml", "runs/small.toml", "claims/scenarios/small.toml"})
      put(name, tiny_run);
    for (const char* name : {"runs/large.toml", "claims/scenarios/large.toml"}) put(name, large_run);
    put("data.csv", "a,b,label\n2,1,1\n-1,1,0\n");
    put("of-model.toml", "model = 'model.toml'\neta = 0.02\n");
  }

  void put(const std::string& name, const std::string& text) const {
    replace_files(path(name).parent_path(), {{path(name).filename().string(), text}});
  }

  // `body` goes to a random place among true claims. It may take the id of one in the other file.
  int status(const Route& route, Random& random, const std::string& body, bool may_take_an_id) const {
    const long planted = random.between(0, 3);
    const long id = may_take_an_id && random.between(0, 4) == 0 ? (planted + 2) % 4 : planted;
    std::array<std::string, 2> files;
    for (long k = 0; k < 4; ++k)
      files.at(static_cast<std::size_t>(k / 2)) +=
          fmt::format("[[claim]]\nid = 'mine-{}'\n{}\n", k == planted ? id : k,
                      k == planted ? body : true_bodies[static_cast<std::size_t>(random.between(0, 4))]);
    put("claims/a.toml", files[0]);
    put("claims/b.toml", files[1]);
    put("model.toml", model_file + files[0]);
    put("other.toml", model_file + files[1]);
    const std::string command =
        route.names_one_claim ? replaced(route.command, "ID", fmt::format("mine-{}", id)) : route.command;
    // A baseline that has the false claim as it is must not excuse it.
    if (has(command, "--baseline")) run(replaced(command, "--baseline pinned/report.json", "--out pinned"));
    return run(command, command == "verify" ? "BNVERIFY_SUITE=claims" : "").status;
  }
};

BOOST_FIXTURE_TEST_CASE(a_false_claim_never_gets_status_0, Planting) {
  Random random(19);
  for (const Route& route : routes) {
    BOOST_TEST(status(route, random, true_bodies.front(), false) == 0, route.command);
    for (const std::string& body : false_bodies) {
      const int found = status(route, random, body, true);
      BOOST_TEST((found >= 1), route.command << " gives " << found << " for\n" << body);
      BOOST_TEST((found <= 3), route.command << " gives " << found << " for\n" << body);
    }
  }
}

BOOST_FIXTURE_TEST_CASE(in_the_bundled_suite_a_users_claim_meets_every_scenario, UserProject) {
  write("c.toml", claim("n >= 1 + 0*gamma", "step_of = 'Lemma 4.2'"));
  BOOST_TEST(run("verify --claims c.toml --only c").status == 0);
  const Suite suite(builtin_models());
  const Claim* about_gamma = suite.catalogue().find("lemma-4.4a");
  const auto has_gamma = [&](const Scenario& scenario) { return concerns(*about_gamma, scenario); };
  BOOST_TEST(std::ssize(report()["scenarios"]) >= std::ranges::count_if(suite.scenarios(), has_gamma));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
