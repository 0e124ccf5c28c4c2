#include "report/json/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

void add_limit(Json& reach, const char* kind, const std::string& tag, const std::string& text) {
  reach.push_back({{"kind", kind}, {"tag", tag}, {"text", text}});
}

std::string form_name(const Form& form) {
  return form.instance == 0 ? "the form that it states first" : fmt::format("its instance {}", form.instance);
}

void add_forms(Json& reach, const Verification& verification, const ClaimResult& result) {
  std::vector<std::string> alike;
  std::vector<std::string> others;
  std::string tag;
  for (const Form& form : result.claim->forms) {
    const Verdict own = verdict_of_form(verification, result, form);
    (own == result.verdict ? alike : others)
        .push_back(form_name(form) +
                   (own == result.verdict
                        ? ""
                        : fmt::format(" {}{}", own == Verdict::holds ? "" : "is ", name_of(own))));
    if (own == result.verdict)
      tag = form.instance == 0 ? "first form only" : fmt::format("instance {} only", form.instance);
  }
  if (alike.empty() || others.empty()) return;
  add_limit(reach, "instance", alike.size() == 1 ? tag : "some instances only",
            fmt::format("has this verdict only in {}; {}", joined(alike, " and "), joined(others, ", and ")));
}

// In the bundled suite, the scenarios with steps = "all" only add to the evidence of the others.
void add_sampling(Json& reach, const Verification& verification, const ClaimResult& result) {
  const auto is_sampled = [&](const CheckPosition& position) {
    return verification.scenarios[position.scenario].scenario.all_steps &&
           verification[position].verdict() == Verdict::holds;
  };
  if (verification.bundled || std::ranges::none_of(result.checks, is_sampled)) return;
  add_limit(reach, "sampled", "not for all t",
            fmt::format("was checked only at the first {} steps and at sampled times, not for all t",
                        steps_before_leaps));
}

void add_ties(Json& reach, const Verification& verification, const ClaimResult& result) {
  bool inexact = false;
  bool always = true;
  for (const CheckPosition& position : result.checks) {
    inexact = inexact || verification[position].within.inexact_ties > 0;
    always = always && verification[position].within.held == 0;
  }
  if (!inexact) return;
  const std::string equal = fmt::format("equal to {} digits", verification.settings.digits);
  add_limit(reach, "digits", always ? equal : "at times " + equal,
            fmt::format("has sides that are {}{}, which does not show that they are equal", equal,
                        always ? "" : " at some steps"));
}

// A refutation rests on the rule for kinks only if each of its runs does, and any other verdict if one does.
void add_kink(Json& reach, const Verification& verification, const ClaimResult& result) {
  std::vector<std::pair<std::string, const std::optional<KinkMet>*>> runs;
  const bool is_refuted = result.verdict == Verdict::refuted || result.counterexample;
  for (const CheckPosition& position : result.checks) {
    if (!is_refuted || verification[position].verdict() == Verdict::refuted)
      runs.emplace_back(verification.scenarios[position.scenario].scenario.name,
                        &verification[position].by_rule);
  }
  if (result.counterexample)
    runs.emplace_back(result.counterexample->witness, &result.counterexample->by_rule);
  const auto has_kink = [](const auto& run) { return run.second->has_value(); };
  const auto first = std::ranges::find_if(runs, has_kink);
  if (first == runs.end() || (is_refuted && !std::ranges::all_of(runs, has_kink))) return;
  add_limit(reach, "kink", "by the rule for kinks",
            fmt::format("may rest on a convention: in {}, {}", first->first, rule_text(**first->second)));
}

}  // namespace

Json reach_json(const Verification& verification, const ClaimResult& result) {
  Json reach = Json::array();
  if (result.verdict != Verdict::refuted && verification.suite->is_false_by_argument(*result.claim))
    add_limit(reach, "argument", "false by argument",
              "is false by an argument in errata.md, for which there is no certified witness");
  if (result.claim->forms.size() > 1) add_forms(reach, verification, result);
  if (result.verdict == Verdict::holds && result.proof) {
    add_limit(reach, "box", "on a box only",
              "is proved only for " + box_text(result.proof->box) + ", not on its whole domain");
  } else if (result.verdict == Verdict::holds) {
    add_sampling(reach, verification, result);
    add_ties(reach, verification, result);
  }
  if (result.verdict == Verdict::proved && result.model_proof && result.model_proof->has_conditions())
    add_limit(reach, "domain", "where defined", "is proved " + conditions_text(*result.model_proof));
  if (const std::string fixed =
          result.decision ? fixed_parameters_text(*verification.suite->method(), result) : "";
      !fixed.empty() && result.verdict == Verdict::proved)
    add_limit(reach, "fixed", "at fixed parameters",
              "is proved for " + fixed + " only; a range in [prove] or in \"for\" would ask for more");
  const auto is_replayed = [&](const CheckPosition& position) { return verification[position].replayed; };
  if (result.verdict == Verdict::refuted && !result.decision &&
      !(result.counterexample && result.counterexample->replayed) &&
      std::ranges::none_of(result.checks, is_replayed))
    add_limit(reach, "replay", "not replayed",
              "is refuted at a step that is too late or too costly for the kernel to replay");
  add_kink(reach, verification, result);
  return reach;
}

Json reach_json(const Verification& verification, const ClaimGroup& group, long omitted) {
  Json reach = Json::array();
  const auto has_verdict = [&](Verdict verdict) {
    return std::ranges::any_of(group, [&](const ClaimResult* entry) { return entry->verdict == verdict; });
  };
  if (group.size() == 1 && (omitted == 0 || has_verdict(Verdict::refuted)))
    return reach_json(verification, *group.front());
  for (const ClaimResult* entry : group) {
    if (reach.empty() && !has_verdict(Verdict::refuted) &&
        verification.suite->is_false_by_argument(*entry->claim))
      add_limit(reach, "argument", "false by argument",
                "includes " + entry->claim->id + ", which is false by an argument in errata.md");
  }
  if (has_verdict(Verdict::refuted) || has_verdict(Verdict::undecided) ||
      (!has_verdict(Verdict::holds) && !has_verdict(Verdict::proved)))
    return reach;

  std::vector<std::string> gaps;
  for (const ClaimResult* entry : group) {
    if (entry->verdict == Verdict::untested) gaps.push_back(entry->claim->id + " never applied");
  }
  if (omitted > 0)
    gaps.push_back(fmt::format("{} of its claims {} left out", omitted, omitted == 1 ? "was" : "were"));
  if (!gaps.empty()) add_limit(reach, "part", "in part", "was tested only in part: " + joined(gaps, ", "));
  std::set<std::string> kinds{"argument"};
  for (const ClaimResult* entry : group) {
    for (const Json& limit : reach_json(verification, *entry)) {
      const std::string kind = limit["kind"];
      if (!kinds.insert(kind).second) continue;
      add_limit(reach, kind.c_str(),
                kind == "digits" && group.size() > 1
                    ? fmt::format("to {} digits", verification.settings.digits)
                    : limit["tag"].get<std::string>(),
                fmt::format("includes {}, which {}", entry->claim->id, limit["text"].get<std::string>()));
    }
  }
  return reach;
}

}  // namespace bnv
