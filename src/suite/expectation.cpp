#include "suite/expectation.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bnv {
namespace {

bool is_surprise(const Examination& found, bool must_match) {
  const Verdict expect = found.claim->expect;
  if (must_match)
    return found.verdict != expect && !(found.verdict == Verdict::proved && expect == Verdict::holds);
  return found.verdict == (expect == Verdict::refuted ? Verdict::proved : Verdict::refuted);
}

std::string unless_allowed(const Form& form, Gap gap, const std::string& shortfall) {
  if (form.allowed.contains(gap)) return {};
  return fmt::format(R"({}; if you mean to accept that, give {} allow = ["{}"])", shortfall,
                     form.instance == 0 ? "the claim" : "the instance", name_of(gap));
}

std::string subject_of(const Examination& found, const Form& form) {
  if (std::ranges::count(found.forms, found.forms[form.instance]) == std::ssize(found.forms)) return "it";
  return form.instance == 0 ? "its first form" : fmt::format("its instance {}", form.instance);
}

// Data need not meet the hypotheses of the paper's claims, so only a user's own must have applied.
std::string gap_in(const Examination& found, const Form& form, bool is_users) {
  const Verdict verdict = found.forms.at(form.instance);
  if (verdict == Verdict::undecided)
    return unless_allowed(form, Gap::undecided, subject_of(found, form) + " is undecided");
  if (verdict == Verdict::untested && is_users)
    return unless_allowed(form, Gap::untested, subject_of(found, form) + " never applied");
  if (verdict == Verdict::holds && form.about_numbers)
    return unless_allowed(form, Gap::box, "it is not proved on its whole domain");
  return {};
}

std::string missing_proof(const Suite& suite, const Examination& found) {
  if (found.verdict == Verdict::proved || found.is_proved_for_all_t) return {};
  if (found.verdict != Verdict::holds || found.claim->about_numbers())
    return R"(it is expected to be proved, which no "allow" excuses; write expect = "holds" to ask less)";
  return suite.model_file().empty()
             ? R"(it is expected to be proved, which takes verify with steps = "all")"
             : R"(it is expected to be proved, and no proof was found; write expect = "holds" to accept runs)";
}

std::string shortfall_of(const Suite& suite, const Examination& found) {
  const Claim& claim = *found.claim;
  const bool is_users = suite.is_users(claim);
  if (!found.inexcusable.empty() && found.verdict != Verdict::untested) return found.inexcusable;
  if (claim.expect == Verdict::refuted) {
    const bool is_refuted = found.verdict == Verdict::refuted || found.refuted_form != nullptr;
    if (is_refuted && !is_users) return {};
    if (!is_refuted && is_users)
      return "it is expected to be refuted, and neither a run nor a witness refutes it";
  }
  if (found.verdict == Verdict::holds && !claim.forms.front().invariants.empty())
    return "no proof was found of its invariant, or from it";
  if (claim.expect == Verdict::proved) {
    if (std::string missing = missing_proof(suite, found); !missing.empty()) return missing;
  }
  for (const Form& form : claim.forms) {
    if (&form == found.refuted_form && found.forms.at(form.instance) != Verdict::undecided) continue;
    if (std::string gap = gap_in(found, form, is_users); !gap.empty()) return gap;
  }
  return {};
}

}  // namespace

Rulings rule_on(const Suite& suite, std::span<const Examination> examinations, Occasion occasion) {
  const bool tested_nothing = std::ranges::none_of(examinations, [](const Examination& found) {
    return found.was_asked_for && found.verdict != Verdict::untested;
  });
  Rulings rulings;
  for (const Examination& found : examinations) {
    Ruling& ruling = rulings.claims.emplace_back();
    ruling.surprise =
        is_surprise(found, occasion.is_whole_suite && occasion.is_complete && !suite.is_users(*found.claim));
    if (ruling.surprise) rulings.overall = Passing::surprise;
    if (ruling.surprise || !occasion.is_complete) continue;
    ruling.shortfall = shortfall_of(suite, found);
    if (tested_nothing && found.was_asked_for && !suite.is_users(*found.claim))
      ruling.shortfall = "nothing that was asked for was tested";
    if (!ruling.shortfall.empty()) rulings.overall = std::max(rulings.overall, Passing::not_confirmed);
  }
  return rulings;
}

}  // namespace bnv
