#include "suite/paper.hpp"

#include <algorithm>
#include <array>

#include "embedded/bundled_paper.hpp"
#include "kernel/arith/decimal.hpp"
#include "support/io/document.hpp"

namespace bnv {
namespace {

std::vector<ConfigNode> items_of(const ConfigNode* field) {
  return field != nullptr ? field->one_or_list() : std::vector<ConfigNode>();
}

std::vector<std::string> listed_texts(const ConfigNode* field) {
  std::vector<std::string> texts;
  for (const ConfigNode& item : items_of(field)) texts.push_back(item.text());
  return texts;
}

template <class Texts>
Texts texts_in(const ConfigNode* table) {
  Texts texts;
  for (const ConfigNode& entry : table != nullptr ? table->entries() : std::vector<ConfigNode>())
    texts.insert(texts.end(), {entry.key(), entry.text()});
  return texts;
}

constexpr std::array<std::string_view, 3> severity_names{"misprint", "proof", "statement"};

std::optional<ErrorSeverity> read_severity(const ConfigNode* field) {
  if (field == nullptr) return std::nullopt;
  const std::optional<ErrorSeverity> severity = severity_named(field->text());
  if (!severity) field->fail(R"(this must be "misprint", "proof" or "statement")");
  return severity;
}

PaperFinding read_finding(const ConfigNode& entry) {
  entry.allow_only({"title", "text", "claims"});
  PaperFinding finding{entry.get("title").text(), entry.get("text").text(),
                       listed_texts(&entry.get("claims"))};
  if (finding.claims.empty()) entry.get("claims").fail("a finding needs a claim that says it");
  return finding;
}

BestConstant read_best(const ConfigNode& entry) {
  constexpr long most_parts = 1000;
  entry.allow_only({"claim", "part", "change", "by", "at_most", "scenario", "reached", "only"});
  if (entry.get("reached").number() > entry.get("at_most").number())
    entry.get("reached").fail(R"(this is above "at_most")");
  const auto decimal = [&](const char* key) { return outward(Real(entry.get(key).number(), 64), 20).lower; };
  return {.claim = entry.get("claim").text(),
          .part = entry.integer_or("part", 0, most_parts, 0),
          .change = entry.get("change").text(),
          .by = entry.get("by").text(),
          .at_most = decimal("at_most"),
          .scenario = entry.get("scenario").text(),
          .reached = decimal("reached"),
          .only = entry.text_or("only", "")};
}

Cause read_cause(const ConfigNode& entry) {
  constexpr long last_page = 100'000;
  entry.allow_only({"id", "title", "page", "severity", "edit", "shown", "changes", "caps", "argued",
                    "theorem", "printed", "detail", "repair", "follows", "argument"});
  if (entry.find("argued") != nullptr && entry.find("argument") == nullptr)
    entry.get("argued").fail(R"("argued" needs an "argument")");
  return {.id = entry.get("id").text(),
          .title = entry.get("title").text(),
          .page = entry.get("page").integer(1, last_page),
          .severity = read_severity(entry.find("severity")),
          .edit = entry.get("edit").text(),
          .shown = entry.text_or("shown", ""),
          .changes = entry.text_or("changes", ""),
          .caps = entry.text_or("caps", ""),
          .argued = listed_texts(entry.find("argued")),
          .theorem = entry.text_or("theorem", ""),
          .printed = entry.text_or("printed", ""),
          .detail = entry.text_or("detail", ""),
          .repair = entry.text_or("repair", ""),
          .follows = entry.text_or("follows", ""),
          .argument = entry.text_or("argument", "")};
}

}  // namespace

std::string_view name_of(ErrorSeverity severity) {
  return severity_names.at(static_cast<std::size_t>(severity));
}

std::optional<ErrorSeverity> severity_named(std::string_view name) {
  const auto* const found = std::ranges::find(severity_names, name);
  if (found == severity_names.end()) return std::nullopt;
  return static_cast<ErrorSeverity>(found - severity_names.begin());
}

const Cause* Paper::cause(const std::string& id) const {
  const auto found = std::ranges::find(causes, id, &Cause::id);
  return found == causes.end() ? nullptr : &*found;
}

Paper read_paper(const std::filesystem::path& suite) {
  std::error_code missing;
  const std::filesystem::path file = suite / "paper.toml";
  const bool has_own = !suite.empty() && std::filesystem::exists(file, missing) &&
                       read_document(file).find("claim") == nullptr;
  const ConfigNode document = has_own ? read_document(file) : parse_document(bundled_paper, "paper.toml");
  document.allow_only({"paper", "results", "regimes", "notation", "names", "corrected", "what_changes",
                       "lessons", "remarks", "finding", "cause", "best", "glossary"});
  const ConfigNode& about = document.get("paper");
  about.allow_only({"authors", "title", "short_title", "venue", "caveat", "symbols", "witnesses", "t0"});
  Paper paper{.citation = {{"short_title", about.text_or("short_title", about.get("title").text())}},
              .t0 = about.text_or("t0", ""),
              .results = texts_in<Paper::Texts>(document.find("results")),
              .notation = texts_in<Paper::Texts>(document.find("notation")),
              .names = texts_in<Paper::Texts>(has_own ? document.find("names") : nullptr),
              .corrected = texts_in<Paper::OrderedTexts>(document.find("corrected")),
              .what_changes = texts_in<Paper::OrderedTexts>(document.find("what_changes")),
              .lessons = texts_in<Paper::OrderedTexts>(document.find("lessons")),
              .remarks = texts_in<Paper::OrderedTexts>(document.find("remarks")),
              .glossary = texts_in<Paper::OrderedTexts>(document.find("glossary"))};
  for (const char* key : {"authors", "title", "venue"}) paper.citation[key] = about.get(key).text();
  for (const char* key : {"caveat", "symbols", "witnesses"}) paper.citation[key] = about.text_or(key, "");
  paper.is_shipped = has_own && paper.citation.at("title") == read_paper({}).citation.at("title");
  if (const ConfigNode* regimes = document.find("regimes")) {
    for (const ConfigNode& entry : regimes->entries()) paper.regimes[entry.key()] = listed_texts(&entry);
  }
  for (const ConfigNode& entry : items_of(document.find("finding")))
    paper.findings.push_back(read_finding(entry));
  for (const ConfigNode& entry : items_of(document.find("best"))) paper.best.push_back(read_best(entry));
  for (const ConfigNode& entry : items_of(document.find("cause"))) {
    if (paper.cause(entry.get("id").text()) != nullptr) entry.get("id").fail("this id is used twice");
    paper.causes.push_back(read_cause(entry));
  }
  return paper;
}

}  // namespace bnv
