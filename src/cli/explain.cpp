// The commands that show claims.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/constants.hpp"
#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"
#include "report/errata/errata.hpp"
#include "report/render.hpp"
#include "report/text/answer_text.hpp"
#include "suite/coq_export.hpp"
#include "suite/suite.hpp"
#include "support/output/escape.hpp"
#include "support/output/text_columns.hpp"

namespace bnv {
namespace {

void print_lines(const std::string& label, const Lines& lines) {
  for (const std::string& line : lines) {
    if (!line.empty())
      fmt::print("{}", wrapped(fmt::format("{:<10}{}", &line == &lines.front() ? label : "", line),
                               std::string(14, ' ')));
  }
}

std::string expectation_of(const Suite& suite, const Claim& claim) {
  return suite.is_false_by_argument(claim) ? "false by argument" : std::string(name_of(claim.expect));
}

std::string coq_status_of(const Suite& suite, const Claim& claim) {
  if (std::string mark = suite.formal_status(claim).mark; !mark.empty()) return mark;
  const Cause* cause = suite.paper().cause(claim.cause);
  const bool is_argued =
      suite.is_false_by_argument(claim) && suite.coq().is_checked("proved", suite.source_of_theorem(*cause));
  return is_argued ? "the argument is checked" : "not checked";
}

Lines glossary(const Claim& claim, const Form& form, const Vocabulary& vocabulary) {
  Lines lines;
  for (const auto& definition : form.glossary.definitions) {
    const bool is_sought = claim.sought && claim.sought->name == definition->name;
    lines.push_back(definition->text + (is_sought ? fmt::format(": the {} value is to be found",
                                                                claim.sought->is_least ? "least" : "greatest")
                                                  : " = " + definition->body_text));
  }
  for (const auto& time : form.glossary.times) lines.push_back(time->name + " = " + time->description());
  for (const QuantitySpec& spec : vocabulary.in_order(form.quantities))
    lines.push_back(fmt::format("{}: {}", spec.written_name(), spec.meaning));
  return lines;
}

Lines witness_lines(const Suite& suite, const Claim& claim) {
  if (claim.sought) return {};
  const std::optional<std::filesystem::path> file = suite.witness_file(claim);
  const std::optional<Counterexample> found = own_counterexample(suite, claim);
  if (!found) return {file ? claim.witness + " does not refute the claim as it now stands." : ""};

  Lines lines = lines_of(found->text);
  const Observation& seen = found->violation;
  lines.push_back(fmt::format(
      "At t = {} {} reads {}, which is false by {}.", fraction_text(seen.step()),
      found->form->instance == 0 ? "the claim" : fmt::format("its instance {}", found->form->instance),
      reading_of(seen), approximate_text(abs(seen.slack.ball()), 3)));
  if (file)
    lines.push_back(fmt::format("Replay: bnverify verify {} --only {}",
                                std::filesystem::proximate(*file).string(), claim.id));
  return lines;
}

std::vector<const Claim*> repairs_of(const Suite& suite, const Claim& claim) {
  std::vector<const Claim*> repairs;
  for (const Claim& other : suite.catalogue().claims()) {
    if (other.repairs == claim.id || other.id == claim.repaired_by) repairs.push_back(&other);
  }
  return repairs;
}

Lines added_lines(const Suite& suite, const Claim& repair, const std::string& lead) {
  const AddedHypotheses added = added_hypotheses(suite.catalogue(), repair);
  Lines lines;
  for (const Proposition* hypothesis : added.propositions) lines.push_back(lead + hypothesis->text);
  for (const DefinedTime* time : added.times)
    lines.push_back(lead + time->name + " = " + time->description());
  return lines;
}

Lines lines_on_repairs(const Suite& suite, const Claim& claim) {
  Lines lines;
  for (const Claim* repair : repairs_of(suite, claim)) {
    lines.push_back(repair->id + (suite.formal_status(*repair).mark == "proved" ? ", proved in Coq" : "") +
                    (repair->change.empty() ? "" : ": " + repair->change));
    for (const std::string& text : texts_of(repair->forms.front().checks)) lines.push_back("  check " + text);
    for (const std::string& text : texts_of(repair->forms.front().hypotheses))
      lines.push_back("  given " + text);
    std::ranges::move(added_lines(suite, *repair, "  adds  "), std::back_inserter(lines));
  }
  return lines;
}

Lines cause_lines(const Suite& suite, const Claim& claim) {
  const Cause* cause = suite.paper().cause(claim.cause);
  if (cause == nullptr) return {};
  return {fmt::format("{} (page {})", cause->title, cause->page),
          suite.is_false_by_argument(claim)
              ? "It is false by an argument in errata.md, though no run refutes it."
              : ""};
}

void print_model(const Suite& suite) {
  const ModelKind& kind = *suite.models().kinds().front();
  if (!kind.definition) return;
  const Json report{{"model", kind.definition()}};
  print_lines("Model", {kind.file.string()});
  for (const auto& [label, entries] : model_parts(report)) {
    Lines lines;
    for (const Json& entry : *entries) lines.push_back(text_of(entry["text"]));
    print_lines(label == "Definitions" ? "Defines" : label, lines);
  }
}

void print_claim(const Suite& suite, const Claim& claim) {
  fmt::print("{}\n", wrapped(claim.id + (claim.title.empty() ? "" : ": " + claim.title)));
  print_lines("Where", {claim.where});

  print_lines("Kind", {claim.kind + (claim.repairs.empty() ? "" : " of " + claim.repairs) +
                       (claim.change.empty() ? "" : ": " + claim.change)});
  print_lines("Read", {claim.reading});
  print_lines("Expected", {expectation_of(suite, claim)});
  print_lines("In Coq", {coq_status_of(suite, claim)});
  print_lines("Check", texts_of(claim.forms.front().checks));
  for (const Form& form : claim.forms) {
    if (form.instance > 0) print_lines("Instance", {std::to_string(form.instance)});
    print_lines("Given", texts_of(form.hypotheses));
    print_lines("With", glossary(claim, form, suite.models().vocabulary()));
  }
  for (const Proposition& invariant : claim.forms.front().invariants)
    print_lines("Invariant", {invariant.text});
  print_model(suite);
  print_lines("Adds", added_lines(suite, claim, ""));
  print_lines("Uses", {joined(claim.uses, ", ")});
  print_lines("Gap", {claim.gap});
  print_lines("Note", {claim.note});
  print_lines("Cause", cause_lines(suite, claim));
  print_lines("Witness", witness_lines(suite, claim));
  print_lines("Repair", lines_on_repairs(suite, claim));
  std::vector<std::string> others;
  for (const Claim* part : suite.catalogue().parts_of(claim.step_of.empty() ? claim.result : "")) {
    if (part != &claim) others.push_back(part->id);
  }
  print_lines("See also", {joined(others, ", ")});
  fmt::print("\n");
}

// A run without scenarios finds the witnesses, and its report has them typeset.
void print_latex(const Suite& suite, const std::vector<const Claim*>& claims) {
  for (const Claim* claim : claims) refuse_find(*claim, "explain --format latex");
  Request request{.claims = claims, .chosen = true};
  std::vector<std::string> ids;
  for (const Claim* claim : claims) {
    ids.push_back(claim->id);
    std::ranges::copy_if(
        repairs_of(suite, *claim), std::back_inserter(request.claims),
        [&](const Claim* repair) { return std::ranges::count(request.claims, repair) == 0; });
  }
  fmt::print("{}", claims_latex(make_report(verify(suite, request)), ids));
}

void print_table(const Suite& suite, const std::vector<const Claim*>& claims) {
  std::vector<Row> rows{{"Claim", "Expected", "In Coq", "Title"}};
  for (const Claim* claim : claims)
    rows.push_back(
        {claim->id, expectation_of(suite, *claim), suite.formal_status(*claim).mark, claim->title});
  fmt::print("{}", aligned(rows, std::vector(rows.front().size(), std::string::npos)));
}

// The figures of a bundled result come from the bundled runs, and those of a model file from its own, if it
// is short.
void print_view(const ChosenSuite& chosen, const Claim& named) {
  const std::string& result = named.result;
  constexpr Step longest_run = 10'000;
  const Suite& suite = chosen.suite();
  Request request{.bundled = chosen.model() == nullptr, .chosen = true};
  for (const Claim& claim : suite.catalogue().claims()) {
    if (suite.method() != nullptr ? &claim == &named : claim.result == result && claim.step_of.empty())
      request.claims.push_back(&claim);
  }
  if (std::ranges::all_of(request.claims, &Claim::about_numbers)) return;
  const bool has_runs = chosen.model() != nullptr
                            ? suite.method() != nullptr || chosen.model()->has_short_run(longest_run)
                            : suite.is_bundled(*request.claims.front());
  if (!has_runs ||
      std::ranges::any_of(request.claims, [](const Claim* claim) { return claim->sought.has_value(); })) {
    fmt::print("{}", wrapped("To see how it fares, run verify, and then explain with --report and "
                             "that run's report.json.",
                             ""));
    return;
  }
  if (suite.method() == nullptr)
    request.scenarios = request.bundled ? suite.scenarios(0) : std::vector{chosen.model()->own_scenario()};
  fmt::print("{}", terminal_view(make_report(verify(suite, request)), result));
}

void print_saved_view(const std::string& name, const std::filesystem::path& file) {
  const Json report = read_whole_report(file);
  std::string result;
  for (const Json& lemma : report["lemmas"]) {
    if (result.empty() && as_id(text_of(lemma["name"])) == as_id(name)) result = text_of(lemma["name"]);
  }
  for (const Json& claim : report["claims"]) {
    if (result.empty() && (claim["id"] == name || text_of(claim["id"]).starts_with(name + ".")))
      result = text_of(claim["lemma"]);
  }
  const std::string view = terminal_view(report, result);
  if (view.empty())
    throw InputError({file.string()}, "this report has no result or claim named " + in_quotes(name));
  fmt::print("{}", view);
}

}  // namespace

ExitStatus explain_command(const std::string& id, const ClaimSources& claims, bool latex,
                           const std::optional<std::filesystem::path>& report) {
  if (report) {
    print_saved_view(id, *report);
    return ExitStatus::ok;
  }
  const ChosenSuite chosen(claims);
  const Suite& suite = chosen.suite();
  const Catalogue& catalogue = suite.catalogue();
  const std::vector<const Claim*> parts =
      catalogue.find(id) == nullptr ? catalogue.parts_of(id) : std::vector<const Claim*>();
  if (latex) {
    print_latex(suite, parts.empty() ? catalogue.select({id}, "explain") : parts);
  } else if (parts.empty()) {
    for (const Claim* claim : catalogue.select({id}, "explain")) print_claim(suite, *claim);
  } else {
    fmt::print("{} has these parts. To see one: bnverify explain {}\n\n", printable(id),
               shell_word(parts.front()->id));
    print_table(suite, parts);
    fmt::print("\n");
  }
  const Claim* named = parts.empty() ? catalogue.find(id) : parts.front();
  if (latex || named == nullptr) return ExitStatus::ok;
  const bool is_whole =
      parts.empty()
          ? as_id(named->result) == as_id(id)
          : std::ranges::all_of(parts, [&](const Claim* part) { return part->result == named->result; });
  if (is_whole || (suite.method() != nullptr && parts.empty())) print_view(chosen, *named);
  return ExitStatus::ok;
}

ExitStatus list_command(const ClaimSources& claims, const std::vector<std::string>& only) {
  const ChosenSuite chosen(claims);
  const Suite& suite = chosen.suite();
  print_table(suite, suite.catalogue().select(only, "--only"));
  return ExitStatus::ok;
}

}  // namespace bnv
