#include "report/view/lemma_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "kernel/diagnostics/text.hpp"
#include "report/json/json_values.hpp"

namespace bnv {
namespace {

bool is_fact(const Json& claim, const ClaimIndex& index) {
  return !claim["proof"].is_null() && index.checks_of(claim).empty();
}

// `group` is the lemma's own entry, or that of its repair. It knows whether the run left any claim out.
Generality generality_of(const ClaimEntries& claims, const Json& group) {
  const auto is_mended = [](const Json* claim) { return !(*claim)["cause"].is_null(); };
  ClaimEntries false_ones;
  std::ranges::copy_if(claims, std::back_inserter(false_ones),
                       [](const Json* claim) { return is_known_false(*claim); });
  std::stable_partition(false_ones.begin(), false_ones.end(), is_mended);
  const bool is_in_coq = !group.is_null() && !group.value("formal", Json()).is_null();
  if (!false_ones.empty()) return {Generality::Answer::no, is_in_coq, false_ones.front()};
  const bool is_whole =
      group.is_null() || is_in_coq || (group["verdict"] == "proved" && !has_limit(group, "part"));
  const auto is_proved = [](const Json* claim) { return status_of_claim(*claim) == Status::proved; };
  if (!is_whole || !std::ranges::all_of(claims, is_proved)) return {.shown_by = claims.front()};
  const auto is_marked = [](const Json* claim) { return (*claim)["formal"] == "proved"; };
  return {Generality::Answer::yes, std::ranges::all_of(claims, is_marked), claims.front()};
}

Holding holding_of(const ClaimEntries& claims, const Json& group, const ClaimIndex& index) {
  using Answer = Holding::Answer;
  const Json* held = nullptr;
  const Json* open = nullptr;
  const Json* missed = nullptr;
  for (const Json* claim : claims) {
    const PlacedChecks& runs = index.checks_of(*claim);
    const auto has = [&](const char* verdict) {
      return std::ranges::any_of(runs,
                                 [&](const PlacedCheck& run) { return (*run.check)["verdict"] == verdict; });
    };
    if (has("refuted")) return {Answer::no, claim};
    if (is_fact(*claim, index)) continue;
    for (const Json& form : claim->value("forms", Json::array())) {
      if (form["verdict"] == "untested" && !(*claim)["file"].is_null()) missed = claim;
    }
    if (has("undecided") || (*claim)["verdict"] == "undecided") {
      open = claim;
    } else {
      (has("holds") || has("proved") ? held : missed) = claim;
    }
  }
  if (open != nullptr) return {Answer::undecided, open};
  if (held == nullptr) return {missed != nullptr ? Answer::not_reached : Answer::needs_no_run, missed};
  if (missed != nullptr || (!group.is_null() && has_limit(group, "part")))
    return {Answer::where_tried, missed};
  return {Answer::yes};
}

FormAnswers answers_of(const ClaimEntries& claims, const Json& group, const ClaimIndex& index) {
  return {generality_of(claims, group), holding_of(claims, group, index)};
}

std::optional<FormAnswers> changed_answers(const Json& lemma, const ClaimEntries& statement,
                                           const ClaimEntries& standing, const ClaimIndex& index) {
  ClaimEntries repairs;
  std::ranges::copy_if(statement, std::back_inserter(repairs),
                       [](const Json* claim) { return (*claim)["kind"] == "repair"; });
  const Json& form = lemma["standing"]["form"];
  const bool has_false_repair =
      std::ranges::any_of(repairs, [](const Json* claim) { return is_refuted(*claim); });
  if (form == "other") return answers_of(standing, repairs.empty() ? Json() : lemma["repair"], index);
  if (has_false_repair) return answers_of(repairs, lemma["repair"], index);
  if (form != "repaired") return std::nullopt;  // it needs no repair, or some false part has none

  // A sound part that has a repair beside it counts through that.
  ClaimEntries parts = standing;
  std::erase_if(parts, [&](const Json* claim) {
    return std::ranges::any_of(standing, [&](const Json* other) {
      return (*other)["repairs"] == (*claim)["id"] || (*claim)["repaired_by"] == (*other)["id"];
    });
  });
  return answers_of(parts.empty() ? standing : parts, lemma["repair"], index);
}

std::string label_of(const PartView& part, bool names_the_formula) {
  std::vector<std::string> words;
  if (!part.name.empty()) words.push_back("part " + part.name);
  if (names_the_formula) words.push_back(fmt::format("formula {}", part.position + 1));
  if (part.is_changed) words.emplace_back((*part.claim)["kind"] == "repair" ? "repaired" : "sharpened");
  return joined(words, ", ");
}

std::optional<RoomFigure> figure_of(const Json& entry, const ClaimIndex& index) {
  const Json* claim = entry.is_null() ? nullptr : index.find(text_of(entry["claim"]));
  if (claim == nullptr) return std::nullopt;
  return RoomFigure{part_of(*claim, entry["part"].get<std::size_t>()), &entry};
}

double series_value(const Json& scenario) {
  const std::string parameter = text_of(scenario["varies"]);
  if (scenario["setup"].contains(parameter))
    return std::strtod(text_of(scenario["setup"][parameter]).c_str(), nullptr);
  const auto constant = [&](const char* name) {
    return parse_enclosure(scenario["constants"].value(name, Json())).value_or(1);
  };
  return plain_height(constant("lambda_max") / constant("lambda_min"));
}

using Series = std::map<std::string, std::map<double, const Json*>>;  // the scenarios, by parameter and value

// A claim that uses nothing of its allowance in a series has no line.
std::vector<Trend> trends_of(const ClaimEntries& claims, const Series& all, const ClaimIndex& index) {
  std::vector<Trend> trends;
  for (const auto& [parameter, series] : all) {
    Trend trend{parameter};
    for (const auto& point : series) trend.values.push_back(point.first);
    for (const Json* claim : claims) {
      const PlacedChecks& runs = index.checks_of(*claim);
      TrendLine line;
      long points = 0;
      for (const auto& point : series) {
        const auto run = std::ranges::find(runs, point.second, &PlacedCheck::scenario);
        const Json* fullest = run != runs.end() ? &(*run->check)["share"] : nullptr;
        const bool is_used = fullest != nullptr && !fullest->is_null() &&
                             certainly(less(0, parse_enclosure((*fullest)["share"]).value_or(0)));
        line.shares.push_back(is_used ? &(*fullest)["share"] : nullptr);
        if (is_used && points++ == 0) line.part = part_of(*claim, (*fullest)["part"].get<std::size_t>());
      }
      if (points > 1) trend.lines.push_back(std::move(line));
    }
    if (!trend.lines.empty()) trends.push_back(std::move(trend));
  }
  return trends;
}

// The run that misses the fewest hypotheses, and by least, says best what is lacking.
std::string why_unreached(const PlacedChecks& runs) {
  const PlacedCheck* nearest = nullptr;
  const auto missed = [](const PlacedCheck& run) {
    const Json unmet = run.check->value("unmet", Json::array());
    double orders = 0;
    for (const Json& each : unmet)
      orders += std::strtod(text_of(each["orders_of_magnitude"]).c_str(), nullptr);
    return std::pair(unmet.size(), orders);
  };
  for (const PlacedCheck& run : runs) {
    if (missed(run).first > 0 && (nearest == nullptr || missed(run) <= missed(*nearest))) nearest = &run;
  }
  if (nearest == nullptr)
    return runs.empty() ? "it is about a model that none of these runs uses"
                        : "it compares nothing at any step";
  return fmt::format("no run meets its hypotheses. The nearest is {}, where these fail: {}",
                     text_of((*nearest->scenario)["name"]), unmet_text(*nearest->check));
}

LemmaView view_of(const Json& lemma, const ClaimIndex& index, const Series& series) {
  const Json& room = lemma["standing"];
  LemmaView view{.name = text_of(lemma["name"]),
                 .is_equation = room["bound"] == "identity",
                 .is_exceeded = room["bound"] == "violated",
                 .least = figure_of(room["least"], index),
                 .share = figure_of(room["share"], index),
                 .best = figure_of(room["best"], index)};
  const ClaimEntries statement = index.statement_of(view.name);
  view.is_edited = is_edited_result(view.name, statement);
  ClaimEntries stated;
  ClaimEntries standing;
  for (const Json& id : room["claims"]) standing.push_back(index.find(text_of(id)));
  for (const Json* claim : statement) {
    const bool is_stated = is_original(text_of((*claim)["kind"]));
    if (is_stated) stated.push_back(claim);
    if (is_stated && (*claim)["verdict"] == "refuted" && std::ranges::count(standing, claim) == 0)
      view.failed.push_back(claim);
    view.is_surprise = view.is_surprise || (*claim)["surprise"] == true;
    if ((*claim)["verdict"] == "untested" && (is_stated || std::ranges::count(standing, claim) > 0))
      view.unreached.push_back({claim, why_unreached(index.checks_of(*claim))});
  }
  if (!stated.empty()) view.stated = answers_of(stated, lemma, index);
  if (!standing.empty()) view.changed = changed_answers(lemma, statement, standing, index);
  view.is_about_other_models =
      !view.unreached.empty() && std::ranges::all_of(statement, [&](const Json* claim) {
        return (*claim)["file"].is_null() && index.checks_of(*claim).empty();
      });
  for (const Json* claim : standing) {
    for (std::size_t k = 0; k < (*claim)["check"].size(); ++k) view.parts.push_back(part_of(*claim, k));
  }
  view.trends = trends_of(standing, series, index);
  return view;
}

}  // namespace

Status status_of_claim(const Json& claim) {
  if (is_refuted(claim) || claim["formal"] == "refuted") return Status::refuted;
  if (is_false_by_argument(claim)) return Status::argued;
  if (claim["verdict"] == "proved" || claim["formal"] == "proved") return Status::proved;
  if (claim["verdict"] == "holds") return Status::holds;
  return claim["verdict"] == "undecided" ? Status::undecided : Status::untested;
}

bool is_edited_result(const std::string& name, const ClaimEntries& statement) {
  const auto is_named_so = [&](const Json* claim) { return (*claim)["id"] == name; };
  const auto is_a_users = [](const Json* claim) {
    return !(*claim)["file"].is_null() && !claim->contains("model");
  };
  return std::ranges::any_of(statement, is_a_users) && std::ranges::none_of(statement, is_named_so);
}

// The name is what the id has after the lemma's number, less the ending of a repair.
PartView part_of(const Json& claim, std::size_t position) {
  constexpr std::string_view ending = "-repaired";
  PartView part{&claim, position, "", !is_original(text_of(claim["kind"]))};
  const std::string lemma = text_of(claim["lemma"]);
  const std::size_t space = lemma.rfind(' ');
  const std::string id = text_of(claim["id"]);
  const std::size_t number = space == std::string::npos ? space : id.find(lemma.substr(space + 1));
  if (number == std::string::npos || !claim["step_of"].is_null()) return part;
  part.name = id.substr(number + lemma.size() - space - 1);
  if (part.name.ends_with(ending)) part.name.resize(part.name.size() - ending.size());
  part.name.erase(0, part.name.find_first_not_of(".-"));
  return part;
}

const Json& PartView::runs() const {
  static const Json none = Json::array();
  return position < (*claim)["parts"].size() ? (*claim)["parts"][position] : none;
}

const Json* PartView::best() const {
  const Json* most = nullptr;
  const auto bound = [](const Json& entry) { return end_of(entry["share"], 1); };
  for (const Json& entry : (*claim)["best"]) {
    if (entry["part"] == position && (most == nullptr || certainly(less(bound(*most), bound(entry)))))
      most = &entry;
  }
  return most;
}

// A curve without a part shows the worst part at each step, and goes with the first.
std::vector<const Json*> PartView::curves(const char* measure) const {
  std::vector<const Json*> found;
  for (const Json& curve : (*claim)["curves"]) {
    if (curve["measure"] == measure && (curve["part"].is_null() ? position == 0 : curve["part"] == position))
      found.push_back(&curve);
  }
  return found;
}

std::string PartView::label() const { return label_of(*this, (*claim)["check"].size() > 1); }
std::string PartView::short_label() const {
  return label_of(*this, name.empty() && (*claim)["check"].size() > 1);
}

std::string PartView::key() const { return fmt::format("{}.{}", text_of((*claim)["id"]), position + 1); }

bool LemmaView::was_exercised() const {
  return !is_about_other_models &&
         ((stated && stated->held.was_exercised()) || (changed && changed->held.was_exercised()));
}

std::vector<LemmaView> opening_rows(std::vector<LemmaView> views) {
  if (std::ranges::any_of(views, &LemmaView::was_exercised))
    std::erase_if(views, [](const LemmaView& view) { return view.is_about_other_models; });
  return views;
}

std::vector<LemmaView> lemma_views(const Json& report) {
  const ClaimIndex index(report);
  Series series;
  for (const Json& scenario : report["scenarios"]) {
    if (!scenario["varies"].is_null() && series_value(scenario) > 0)
      series[text_of(scenario["varies"])][series_value(scenario)] = &scenario;
  }
  std::vector<LemmaView> views;
  for (const Json& lemma : report["lemmas"]) views.push_back(view_of(lemma, index, series));
  return views;
}

}  // namespace bnv
