#include "suite/paper.hpp"

#include <algorithm>

#include "embedded/bundled_paper.hpp"
#include "io/document.hpp"

namespace bnv {
namespace {

std::vector<std::string> listed_texts(const ConfigNode* field) {
  std::vector<std::string> texts;
  for (const ConfigNode& item : field != nullptr ? field->one_or_list() : std::vector<ConfigNode>())
    texts.push_back(item.text());
  return texts;
}

template <class Texts>
Texts texts_in(const ConfigNode* table) {
  Texts texts;
  for (const ConfigNode& entry : table != nullptr ? table->entries() : std::vector<ConfigNode>())
    texts.insert(texts.end(), {entry.key(), entry.text()});
  return texts;
}

Cause read_cause(const ConfigNode& entry) {
  constexpr long last_page = 100'000;
  entry.allow_only({"id", "title", "page", "edit", "shown", "changes", "argued", "theorem", "printed",
                    "detail", "follows", "argument"});
  if (entry.find("argued") != nullptr && entry.find("argument") == nullptr)
    entry.get("argued").fail(R"("argued" needs an "argument")");
  return {.id = entry.get("id").text(),
          .title = entry.get("title").text(),
          .page = entry.get("page").integer(1, last_page),
          .edit = entry.get("edit").text(),
          .shown = entry.text_or("shown", ""),
          .changes = entry.text_or("changes", ""),
          .argued = listed_texts(entry.find("argued")),
          .theorem = entry.text_or("theorem", ""),
          .printed = entry.text_or("printed", ""),
          .detail = entry.text_or("detail", ""),
          .follows = entry.text_or("follows", ""),
          .argument = entry.text_or("argument", "")};
}

}  // namespace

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
  document.allow_only(
      {"paper", "results", "regimes", "notation", "names", "corrected", "lessons", "remarks", "cause"});
  const ConfigNode& about = document.get("paper");
  about.allow_only({"authors", "title", "short_title", "venue", "caveat", "witnesses", "t0"});
  Paper paper{.citation = {{"short_title", about.text_or("short_title", about.get("title").text())}},
              .t0 = about.text_or("t0", ""),
              .results = texts_in<Paper::Texts>(document.find("results")),
              .notation = texts_in<Paper::Texts>(document.find("notation")),
              .names = texts_in<Paper::Texts>(has_own ? document.find("names") : nullptr),
              .corrected = texts_in<Paper::OrderedTexts>(document.find("corrected")),
              .lessons = texts_in<Paper::OrderedTexts>(document.find("lessons")),
              .remarks = texts_in<Paper::OrderedTexts>(document.find("remarks"))};
  for (const char* key : {"authors", "title", "venue"}) paper.citation[key] = about.get(key).text();
  for (const char* key : {"caveat", "witnesses"}) paper.citation[key] = about.text_or(key, "");
  paper.is_shipped = has_own && paper.citation.at("title") == read_paper({}).citation.at("title");
  if (const ConfigNode* regimes = document.find("regimes")) {
    for (const ConfigNode& entry : regimes->entries()) paper.regimes[entry.key()] = listed_texts(&entry);
  }
  if (const ConfigNode* causes = document.find("cause")) {
    for (const ConfigNode& entry : causes->one_or_list()) {
      if (paper.cause(entry.get("id").text()) != nullptr) entry.get("id").fail("this id is used twice");
      paper.causes.push_back(read_cause(entry));
    }
  }
  return paper;
}

}  // namespace bnv
