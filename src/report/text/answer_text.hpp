// The words for the views of a lemma, which every format shares. All is plain text.
#pragma once

#include "report/view/lemma_view.hpp"

namespace bnv {

std::string word_for(Status status);  // as a verdict: "proved", "refuted", ...
std::string word_for(Generality::Answer answer);
std::string word_for(Holding::Answer answer);

// The columns of the opening table, each with a sentence that says what it holds.
struct ColumnText {
  std::string heading;
  std::string meaning;
};

struct TableText {
  ColumnText general;
  ColumnText held;
  ColumnText least;
  ColumnText share;
  ColumnText best;
  std::string stated;   // "as printed" or "as stated"
  std::string changed;  // empty if no lemma has a changed form
  bool has_best = false;
};

TableText table_text(const Json& report, const std::vector<LemmaView>& views);

// A file with [functions] has no runs, so this takes the place of that table. Empty for other reports.
std::vector<Row> class_table(const Json& report);

// The three figures of a lemma, without their parts. Each is "-" if there is none.
std::string least_text(const LemmaView& view);
std::string share_text(const LemmaView& view);
std::string best_text(const LemmaView& view);

std::string best_sentence(const Json& best);       // of an entry of a claim's `best`
std::string constant_sentence(const Json& claim);  // empty without `find`

// What the report is about, and its counts.
std::string subject_text(const Json& report);
std::string exercised_text(const std::vector<LemmaView>& views);  // "... 12 of 12 lemmas."; may be empty
std::string headline(const Json& report);

// Of a report about a model file: what it is, and its parts by label, each a list of {text, latex}.
std::string model_sentence(const Json& report);
std::vector<std::pair<std::string, const Json*>> model_parts(const Json& report);

// Tables with a header row. A part's run at its first, worst, least and last step; its curves at a few steps,
// for the formats that draw nothing; and a trend.
std::vector<Row> steps_table(const Json& run);
std::vector<Row> time_table(const PartView& part, const Json& run);
std::vector<Row> trend_table(const Trend& trend);
std::string run_name(const Json& run);  // or of a curve

// An entry of a lemma's `standing.repairs`: what it changes and which hypotheses it adds. Those are only
// counted if they need more than `room` characters.
std::string repair_text(const Json& repair, std::size_t room = std::string::npos);
Lines repair_lines(const Json& report, std::size_t room = std::string::npos);

}  // namespace bnv
