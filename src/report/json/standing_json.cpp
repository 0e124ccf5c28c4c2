// For each lemma: the form of it that holds, and how much room that leaves on the realistic scenarios.
#include <algorithm>

#include "report/json/json_values.hpp"
#include "report/json/parts.hpp"
#include "report/text/wording.hpp"

namespace bnv {
namespace {

struct StandingForm {
  const char* name = "printed";
  ClaimEntries claims;
  ClaimEntries repairs;  // those among them
};

// Each printed claim or, if it is false, its repairs. If a false one has none, nothing stands.
StandingForm standing_form(const ClaimIndex& index, const ClaimEntries& statement) {
  StandingForm form;
  ClaimEntries unrepaired;
  ClaimEntries beside;  // repairs of claims that are not false, such as a hypothesis read as it was meant
  for (const Json* claim : statement) {
    if (!is_original(text_of((*claim)["kind"]))) continue;
    ClaimEntries repairs = index.repairs_of(*claim);
    std::erase_if(repairs,
                  [&](const Json* repair) {  // a user's repair of a bundled claim has a row of its own
                    return (*claim)["file"].is_null() && !(*repair)["file"].is_null() &&
                           (*repair)["lemma"] != (*claim)["lemma"];
                  });
    if (!is_false(*claim) && ((*claim)["expect"] != "refuted" || repairs.empty())) {
      form.claims.push_back(claim);
      std::ranges::copy(repairs, std::back_inserter(beside));
      continue;
    }
    if (std::ranges::all_of(repairs, [](const Json* repair) { return is_refuted(*repair); }))
      unrepaired.push_back(claim);
    std::ranges::copy_if(repairs, std::back_inserter(form.repairs),
                         [&](const Json* repair) { return std::ranges::count(form.repairs, repair) == 0; });
  }
  if (!unrepaired.empty()) return {"none", unrepaired, form.repairs};
  if (!form.repairs.empty()) form.name = "repaired";
  std::ranges::copy(form.repairs, std::back_inserter(form.claims));
  for (const Json* repair : beside) {
    if (!is_refuted(*repair) && std::ranges::count(form.claims, repair) == 0) form.claims.push_back(repair);
  }
  std::ranges::sort(form.claims, std::less());  // which is the order of the report
  return form.claims.empty() ? StandingForm{"other", statement} : form;
}

struct WorstStep {
  const Json* claim = nullptr;
  PlacedCheck placed{};

  const Json& step() const { return (*placed.check)["worst"]; }
  bool is_violated() const { return (*placed.check)["verdict"] == "refuted"; }
  bool is_identity() const {
    return relation_of(*claim, step()["part"].get<std::size_t>()) == Relation::equal;
  }
  Ball end(const char* key, std::size_t which) const { return end_of(step()[key], which); }
  // An identity's ratio is always 1, which would hide how tight the inequalities beside it are.
  bool is_tighter_than(const WorstStep& other) const {
    const auto rank = [](const WorstStep& s) {
      return std::tuple(s.is_violated(), !s.is_identity(), !s.step()["ratio"].is_null());
    };
    if (rank(*this) != rank(other)) return rank(*this) > rank(other);
    return certainly(step()["ratio"].is_null() ? less(end("slack", 0), other.end("slack", 0))
                                               : less(other.end("ratio", 1), end("ratio", 1)));
  }
};

Json repairs_json(const ClaimEntries& repairs) {
  Json entries = Json::array();
  std::set<Json> seen;
  for (const Json* repair : repairs) {
    const Json entry{{"claim", (*repair)["id"]},
                     {"change", (*repair)["change"]},
                     {"adds", (*repair)["adds"]},
                     {"verdict", is_refuted(*repair) ? Json("refuted") : (*repair)["verdict"]}};
    if (seen.insert(Json::array({entry["change"], entry["adds"], entry["verdict"] == "refuted"})).second)
      entries.push_back(entry);
  }
  return entries;
}

// The figures of the opening table. Each is a step of some claim's `parts`, where the report shows it again.
class Figures {
 public:
  void add(const Json& claim, const Json& run) {
    const auto named = [&](const char* which) {
      Json step{{"claim", claim["id"]}, {"scenario", run["scenario"]}};
      if (run.contains("form")) step["form"] = run["form"];
      step.update(run[which]);
      return step;
    };
    const Json& least = run["least"];
    const bool has_slack = least["outcome"] == "violated" ||
                           relation_of(claim, least["part"].get<std::size_t>()) != Relation::equal;
    if (least_.is_null() ||
        (has_slack != has_slack_ ? has_slack : certainly(less(slack_of(least), slack_of(least_))))) {
      least_ = named("least");
      has_slack_ = has_slack;
    }
    const Json& share = run["worst"]["share"];
    if (!share.is_null() &&
        (share_.is_null() || certainly(less(end_of(share_["share"], 0), end_of(share, 0)))))
      share_ = named("worst");
  }

  void add_best(const Json& claim) {
    for (const Json& best : claim["best"]) {
      if (!best_.is_null() && !certainly(less(end_of(best_["share"], 1), end_of(best["share"], 1)))) continue;
      best_ = {{"claim", claim["id"]}};
      best_.update(best);
    }
  }

  Json nature() const {
    if (least_.is_null()) return nullptr;
    if (least_["outcome"] == "violated") return "violated";
    if (!has_slack_) return "identity";
    if (share_.is_null()) return nullptr;
    if (share_["outcome"] == "tight") return "attained";
    return certainly(less(2 * end_of(share_["share"], 1), 1)) ? "loose" : "close";
  }

  Json as_json() const {
    return {{"bound", nature()}, {"least", least_}, {"share", share_}, {"best", best_}};
  }

 private:
  static Ball slack_of(const Json& step) {
    return step["outcome"] == "tight" ? Ball() : end_of(step["slack"], 1);
  }

  Json least_;
  bool has_slack_ = false;  // an equation that holds has none
  Json share_;
  Json best_;
};

Json figures_json(const StandingForm& form, const std::set<Json>& contrived) {
  Figures figures;
  const bool is_edited =  // and nothing is known of the best constant of that part
      std::ranges::any_of(form.claims, [](const Json* claim) {
        return !(*claim)["file"].is_null() && (*claim)["best"].empty();
      });
  for (const Json* claim : form.claims) {
    if (!is_edited) figures.add_best(*claim);
    for (const Json& runs : (*claim)["parts"]) {
      for (const Json& run : runs) {
        if (!contrived.contains(run["scenario"]) || run["worst"]["outcome"] == "violated")
          figures.add(*claim, run);
      }
    }
  }
  return figures.as_json();
}

Json standing_json(const StandingForm& form, const ClaimIndex& index, const std::set<Json>& contrived) {
  std::optional<WorstStep> tightest;
  long most_steps = 0;
  for (const Json* claim : form.claims) {
    long steps = 0;
    for (const PlacedCheck& placed : index.checks_of(*claim)) {
      const WorstStep candidate{claim, placed};
      if (candidate.step().is_null() || candidate.step()["slack"].is_null()) continue;
      if (contrived.contains((*placed.scenario)["name"]) && !candidate.is_violated()) continue;
      for (const char* outcome : {"held", "tight", "violated", "undecided"})
        steps += (*placed.check)["steps"][outcome].get<int>();
      if (!tightest || candidate.is_tighter_than(*tightest)) tightest = candidate;
    }
    most_steps = std::max(most_steps, steps);
  }
  Json standing{{"form", form.name},
                {"repairs", repairs_json(form.repairs)},
                {"steps_checked", most_steps},
                {"claims", Json::array()},
                {"tightest", nullptr}};
  for (const Json* claim : form.claims) standing["claims"].push_back((*claim)["id"]);
  standing.update(figures_json(form, contrived));
  if (!tightest) return standing;
  standing["tightest"] = {{"claim", (*tightest->claim)["id"]},
                          {"scenario", (*tightest->placed.scenario)["name"]}};
  for (const char* key : {"t", "slack", "ratio"}) standing["tightest"][key] = tightest->step()[key];
  if (tightest->placed.check->contains("form"))
    standing["tightest"]["form"] = (*tightest->placed.check)["form"];
  return standing;
}

}  // namespace

void add_standing(Json& report) {
  const ClaimIndex index(report);
  std::set<Json> contrived;  // they count only where they are violated, unless there are no others
  for (const Json& scenario : report["scenarios"]) {
    if (scenario["contrived"] == true) contrived.insert(scenario["name"]);
  }
  if (contrived.size() == report["scenarios"].size()) contrived.clear();
  for (Json& lemma : report["lemmas"])
    lemma["standing"] =
        standing_json(standing_form(index, index.statement_of(text_of(lemma["name"]))), index, contrived);
}

}  // namespace bnv
