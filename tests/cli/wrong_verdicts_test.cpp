// Small inputs, in faults/, that invite a false pass, a wrong figure or an unclear message.
#include <boost/test/unit_test.hpp>

#include "helpers/model_project.hpp"
#include "kernel/diagnostics/text.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(wrong_verdicts_test)

struct Faults : UserProject {
  Faults() {
    std::filesystem::copy(test_file("cli/faults"), path(""), std::filesystem::copy_options::recursive);
  }

  void expect(const std::string& command, int status, const std::string& words,
              const std::string& prefix = "") const {
    const Ran ran = run(command, prefix);
    BOOST_TEST(ran.status == status, command << " gives " << ran.status << "\n" << ran.out << ran.err);
    BOOST_TEST(has(on_one_line(ran.out + ran.err), words), command << " lacks: " << words << "\n"
                                                                   << ran.out << ran.err);
  }

  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    write(file, replaced(read(file), from, to));
  }
};

BOOST_FIXTURE_TEST_CASE(no_claim_or_scenario_is_dropped, Faults) {
  expect("verify tiny.toml --claims same-id --only main", 2,
         R"(bob.toml:2:7: the id "main" is also used at same-id/alice)");
  expect("verify tiny.toml --claims same-id/bob.toml --claims ./same-id/bob.toml --only main", 0, "1 holds");
  write("twin.toml", "[[claim]]\nid = 'bounded'\ncheck = 'w <= 100'");
  expect("verify softplus.toml --claims twin.toml", 2, "is also used at softplus.toml");
  expect("verify tiny.toml wide.toml --claims own-step.toml", 1, "my-step: refuted in wide at t = 0");
}

BOOST_FIXTURE_TEST_CASE(a_gradient_is_the_derivative_or_names_its_kink, Faults) {
  expect("verify softplus.toml", 1, "refuted in softplus at t = 5");
  BOOST_TEST(report()["claims"][0]["reach"].empty());
  expect("export bounded --model softplus.toml", 2, "spell that function without a kink");
  expect("verify softplus-max.toml", 0, "1 holds");
  expect("verify quartic.toml", 0, "1 holds");
  expect("verify kink.toml", 0, R"x(at t = 0 there is no derivative at the kink of "relu(dot(w, x[i]))")x");
  BOOST_TEST(report()["claims"][0]["reach"][0]["kind"] == "kink");

  // Only the claim that needs the gradient rests on the rule, and a hunt's trials see the true derivative.
  write("m.toml",
        halving + claim("grad(abs(w - 1/4), w)^2 == 1") + "[[claim]]\nid = 'other'\ncheck = 'w > 0'");
  expect("verify m.toml", 1, "c may rest on a convention: in m, at t = 2");
  BOOST_TEST(report()["claims"][1]["reach"].empty());
  edit("softplus.toml", "[[claim]]", "hunt = {eta = '[0.001, 0.01]'}\n[[claim]]");
  edit("softplus.toml", "abs(w) <= 1", "abs(w) <= if(abs(eta - 0.00777) < 1e-5, 0.1, 9)");
  expect("hunt bounded --model softplus.toml", 1, "refuted after");
}

BOOST_FIXTURE_TEST_CASE(what_was_not_examined_passes_only_if_the_file_allows_it, Faults) {
  const auto needs_allowing = [&](const std::string& command, const std::string& file,
                                  const std::string& gap) {
    expect(command, 3, R"(allow = [")" + gap + R"("])");
    write(file, read(file) + "allow = ['" + gap + "']\n");
    expect(command, 0, "");
  };
  needs_allowing("verify tiny.toml --claims box.toml --only peak", "box.toml", "box");
  needs_allowing("verify last-step.toml", "last-step.toml", "untested");
  needs_allowing("hunt bounded --model hunt-undecided.toml --trials 500", "hunt-undecided.toml", "undecided");
  needs_allowing("sweep bounded --model sweep-undecided.toml --vary eta --trials 500", "sweep-undecided.toml",
                 "undecided");
  expect("verify instance.toml", 3, "its instance 1 never applied");
  expect("hunt cap --model instance.toml", 3, "its instance 1 never applied");
  edit("instance.toml", R"(given = ["t >= 100"])", "given = ['t >= 100'], allow = 'untested'");
  expect("verify instance.toml", 0, "only in the form that it states first");
  edit("instance.toml", "'untested'", "'everything'");
  expect("verify instance.toml", 2, "not one of untested, undecided, box");
  expect("verify --data tall.csv --only lemma-4.2-repaired", 3, "nothing that was asked for was tested");
  expect("verify --data tall.csv --only lemma-4.2-repaired --add-runs", 0, "subset (");
  expect("hunt bounded --model hunt-proved.toml --trials 500", 3, "no proof was found");
  expect("verify --claims fact.toml --only ratio-step", 3, "1 claim in 0 scenarios");
}

BOOST_FIXTURE_TEST_CASE(an_expected_refutation_does_not_excuse_another_instance, Faults) {
  const std::string model =
      "parameters = {c = 1}\nhunt = {c = '[1, 10]'}\nstart = {w = 1}\nupdate = {w = 'w/2'}\n" +
      claim("w <= 0.5", "expect = 'refuted'\ninstance = [{given = ['c > 100']}]\n");
  for (const char* command : {"verify m.toml", "hunt c --model m.toml", "sweep c --model m.toml --vary c"}) {
    write("m.toml", model);
    expect(command, 3, "its instance 1 never applied");
    edit("m.toml", "c > 100", "c > 0");
    expect(command, 0, "");
  }
}

BOOST_FIXTURE_TEST_CASE(a_kink_that_may_have_no_derivative_is_named, Faults) {
  write("m.toml", "steps = 1\nstart = {a = 'exp(1)', b = 'exp(1)'}\nupdate = {a = 'a', b = 'b'}\n" +
                      claim("grad(sign((a - b)*(a - b)), a) == 0"));
  expect("verify m.toml", 0, "the rule for kinks gave the gradient");
  write("m.toml", "parameters = {a = 1}\nhunt = {a = '[1, 2]'}\nstart = {w = 0}\nupdate = {w = 'w'}\n" +
                      claim("a + grad(relu(w), w) <= 2.5"));
  expect("sweep c --model m.toml --vary a --trials 200", 0, "the rule for kinks gave the gradient");
}

BOOST_FIXTURE_TEST_CASE(a_tie_is_tried_at_every_step_on_both_paths, Faults) {
  write("late.toml", "start = {w = 1}\nupdate = {w = '1 + sin(w)/2'}\n" +
                         claim("exp(w)^2*if(t == 777, 1 + 1e-1000, 1) == exp(2*w)"));
  for (const std::string flag : {"", " --plain"}) {
    expect("verify near-w-star.toml --claims norm-kept.toml --only norm-kept" + flag, 1, "at t = 1 ");
    expect("verify balance.toml" + flag, 1, "at t = 1 ");
    expect("verify late-gap.toml" + flag, 1, "at t = 10 ");
    expect("verify gap-26.toml" + flag, 1, "at t = 1 ");
    expect("verify late.toml" + flag, 1, "at t = 777 ");
  }
}

BOOST_FIXTURE_TEST_CASE(nothing_has_a_second_reading, Faults) {
  expect("verify tiny.toml --claims sum-k.toml --only total-loss", 2, "sum_so_far");
  for (const char* command : {"verify schedule.toml", "hunt fast --model schedule.toml"})
    expect(command, 2, "write mod(t, n_s) as the subscript");
  expect("verify schedule.toml --steps 3", 3, "never applied");  // it is long enough for that
  edit("schedule.toml", "eta[t]", "if(t < 3, eta[t], 0.5)");
  expect("verify schedule.toml", 0, "1 holds");
  write("m.toml",
        "parameters = {'c[s]' = [1, 2]}\nstart = {w = 1}\nupdate = {w = 'w'}\n" + claim("w <= c[t - 1]"));
  expect("verify m.toml", 2, "at t = 0 this needs entry -1 of c");

  write("russian.csv", "a,b,label\n2,1,\xE4\xE0\n-1,1,\xED\xE5\xF2\n");
  expect("verify --data russian.csv", 2,
         "russian.csv:2: this line is not UTF-8 text; name the file's encoding with --encoding");
  expect("verify --data russian.csv --encoding windows-1251 --steps 2", 0, "\"\u043d\u0435\u0442\" as +1");
  write("s.toml", "data = 'russian.csv'\nencoding = 'cp1251'\neta = 0.1\nw0_norm = 1\nsteps = 2");
  expect("verify s.toml --only lemma-4.1", 0, "\"\u0434\u0430\" as -1");
}

BOOST_FIXTURE_TEST_CASE(a_baseline_sees_a_claim_that_says_less, Faults) {
  for (const std::string name : {"all", "pi"}) {
    expect("verify " + name + "-old/model.toml --out pinned", 0, "");
    expect("verify " + name + "-new/model.toml --baseline pinned/report.json", 1,
           name == "pi" ? "pi is now a name of the model" : "it no longer says all(k:");
  }
  const std::string model = "steps = 9\nstart = {w = [1, 0.5]}\nupdate = {w = 'w/2'}\n";
  for (const auto& [before, after] :
       {std::pair("max(k: w[k]) <= 2", "w[0] <= 2"), std::pair("w[0] <= 2", "w[0] <= 2 + t*(8 - t)"),
        std::pair("w[0] < 2", "w[0] <= 2"), std::pair("next(w[0]) == w[0]/2", "w[0] == w[0]")}) {
    write("m.toml", model + claim(before));
    expect("verify m.toml --out pinned", 0, "");
    write("m.toml", model + claim(after));
    expect("verify m.toml --baseline pinned/report.json", 1, "it no longer says");
  }
  std::string ones;
  for (int k = 0; k < 1000; ++k) ones += "1, ";
  write("m.toml", "parameters = {'c[i]' = [" + ones + "5]}\n" + model + claim("w[0] <= c[t]"));
  expect("verify m.toml --out pinned", 0, "");
  edit("m.toml", ", 5]", ", 6]");
  expect("verify m.toml --baseline pinned/report.json", 1, "the parameter c changed");
}

BOOST_FIXTURE_TEST_CASE(a_baseline_forgives_a_spelling_and_no_narrower_claim, Faults) {
  const auto edited = [&](const std::string& before, const std::string& after, int status) {
    const std::string model = "steps = 9\nstart = {w = 1}\nupdate = {w = 'w/2'}\n";
    write("m.toml", model + before);
    expect("verify m.toml --out pinned", 0, "");
    write("m.toml", model + after);
    expect("verify m.toml --baseline pinned/report.json", status, "");
  };
  edited(claim("w + t + 1 <= 20", "given = 'w + t >= 1/10'"),
         claim("20 >= w + (1 + t)", "given = '0.1 <= t + w'"), 0);
  edited(claim("next(w) == w/2", "given = 'w <= 1'"), claim("w/2 == next(w)", "given = 'w <= 2'"), 0);
  edited(claim("w <= 2", "given = 'abs(t - 3) >= 1'"), claim("w <= 2", "given = 'abs(t - 5) >= 1'"), 1);
  edited(claim("x*log(x) >= -1", "for = {x = '[0, 10]'}\nallow = ['undecided']"),
         claim("x*log(x) >= -1", "for = {x = '[9, 10]'}"), 1);
}

BOOST_FIXTURE_TEST_CASE(a_sweep_runs_the_values_that_it_prints, Faults) {
  write("c.toml", claim("eta <= 1", "given = 'eta == 0.3'"));
  expect("sweep c --claims c.toml --vary eta --trials 200", 3, "no trial met the hypotheses");
}

BOOST_FIXTURE_TEST_CASE(a_search_tries_the_defaults_and_special_numbers, Faults) {
  expect("hunt bounded --model hunt-short.toml", 1, "at t = 232");
  expect("hunt strict --model hunt-zero.toml", 1, "w0 = 0 ");
  expect("sweep floor --model sweep-negative.toml --vary beta", 1, "-8 none: VIOLATED");
  edit("sweep-negative.toml", "beta = -1", "beta = 0");
  edit("sweep-negative.toml", "-0.5", "0.01");
  expect("sweep floor --model sweep-negative.toml --vary beta", 1, "refuted at the model's defaults");
  const std::string two =
      "steps = 2\nparameters = {a = 2, b = 2}\nstart = {w = 'a'}\nhunt = {a = '[-3, 8]', b = '(-7, 6)'}\n";
  write("m.toml", two + "update = {w = 'w'}\n" + claim("abs(w - 2.5) + abs(b + 1) > 0"));
  expect("hunt c --model m.toml", 1, "a = 2.5 b = -1");
  write("m.toml", two + "update = {w = 'w/abs(w)'}\n" + claim("abs(next(w)) <= 2"));
  expect("hunt c --model m.toml", 0, "0 undecided");
  write("m.toml",
        two + "update = {w = 'w'}\n" + claim("log(exp(w + 1)) - 1 == a"));  // at a = 0 it ties with 0
  expect("hunt c --model m.toml", 0, "0 undecided");
  write("m.toml", two + "update = {w = 'w'}\n" + claim("exp(b)*exp(-b) < 1 + abs(a - 1)"));
  expect("hunt c --model m.toml", 1, "a = 1");
}

BOOST_FIXTURE_TEST_CASE(a_slope_is_fitted_only_to_a_power, Faults) {
  expect("sweep bounded --model sweep-slope.toml --vary eta", 0, "No power law is fitted");
  expect("sweep affine --model sweep-affine.toml --vary beta", 0, "No power law is fitted");
  edit("sweep-affine.toml", "(1 + beta)", "beta^1.5");
  expect("sweep affine --model sweep-affine.toml --vary beta", 0, "log-log slope: 1.50");
  write("m.toml",
        "steps = 5\nparameters = {a = 5, b = 1}\nhunt = {a = '[4, 8]', b = '[0, 1]'}\nstart = {w = "
        "1}\nupdate = {w = 'w/2'}\n" +
            claim("b*w*log(a/2) <= 100"));
  expect("sweep c --model m.toml --vary a", 0, "No power law is fitted");
}

BOOST_FIXTURE_TEST_CASE(each_witness_has_a_file_of_its_own, Faults) {
  expect("hunt 'bound*' --model two-witnesses.toml", 1, "witness-bound-\u03b2.toml");
  edit("two-witnesses.toml", "\u03b1", "/");
  edit("two-witnesses.toml", "\u03b2", ":");
  expect("hunt 'bound*' --model two-witnesses.toml", 1, "witness-bound-_-2.toml");
  BOOST_TEST(read("bnverify-out/witness-bound-_.toml") != read("bnverify-out/witness-bound-_-2.toml"));
}

BOOST_FIXTURE_TEST_CASE(memory_stays_near_that_of_one_run, Faults) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  const std::string limit;  // the sanitizers reserve far more
#else
  const std::string limit = "ulimit -v 1048576;";
#endif
  expect("hunt c --model hunt-sizes.toml --jobs 2 --trials 4000", 0, "at n = 1..400, d = 1..400", limit);
  expect("verify huge-sine.toml", 0, "1 holds", limit);
  expect("verify too-large.toml", 2, "too-large.toml:3:1: these data have 40000000 numbers", limit);
}

BOOST_FIXTURE_TEST_CASE(a_message_names_the_function_its_definition_the_step_and_the_value, Faults) {
  expect("verify subscript.toml", 3,
         R"x(at t = 0: "w[k + 1]" (at k = 1) is undefined, as the subscript is 2)x");
  expect("verify domain.toml", 3,
         R"x(at t = 1: the division in "2*f/g^2" in the definition of "step" is undefined, as "g^2" is 0)x");
  const std::string model =
      "start = {p = [0.5, 0.25]}\nupdate = {p = '2*p'}\ndefine = {h = 'sum(k: log(1 - p[k]))'}\n";
  write("m.toml", model + claim("next(h) <= 0"));
  expect(
      "verify m.toml --steps 3", 3,
      R"x(it needs step 1, where "log(1 - p[k])" in the definition of "h" (at k = 0) is undefined, as "1 - p[k]" is 0)x");
  write("m.toml", model + claim("t >= 0", "given = 'h < 0'"));
  expect("verify m.toml --steps 3", 3,
         R"x(the hypothesis "h < 0" could not be certified either way: "log()x");
  write("m.toml", "start = {w = [0, 0]}\nupdate = {w = 'w - grad(norm(w), w)'}\n" + claim("t >= 0"));
  expect("verify m.toml", 3, R"x(there is no derivative at the kink of "norm(w)" in the update of "w")x");
  write("m.toml",
        "define = {A = 'if(w > 0, log(w), 0)', B = 'log(w)'}\nstart = {w = 2, v = 0}\n"
        "update = {w = 'w - 1', v = 'A + B'}\n" +
            claim("v <= 100"));
  expect("verify m.toml", 3, R"x(in the definition of "A" or the definition of "B" is undefined)x");
  expect("hunt bounded --model hunt-undecided.toml --trials 500", 3,
         R"x(at t = 3 "sqrt(w)" in the update of "w" is undefined, as "w" is -0.04)x");
  write("c.toml", claim("sqrt(gamma - 0.01) >= 0"));
  expect("hunt c --claims c.toml --trials 2000 --steps 1", 3, R"x("sqrt(gamma - 0.01)" is undefined)x");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
