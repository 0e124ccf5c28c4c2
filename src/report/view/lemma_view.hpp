// The answer for one lemma, as types. The terminal, report.md, the page and junit.xml all read these, so that
// they agree, and none has to take another's sentences apart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "report/json/claim_index.hpp"
#include "report/text/wording.hpp"

namespace bnv {

// A report with no more claims than this says everything about each.
constexpr std::size_t few_claims = 12;

// The one account of a claim: what is known of it in general, or else what the runs showed.
enum class Status : std::uint8_t { proved, refuted, argued, holds, undecided, untested };
Status status_of_claim(const Json& claim);

// Is it true in general?
struct Generality {
  enum class Answer : std::uint8_t { yes, no, open };
  Answer answer = Answer::open;
  bool is_in_coq = false;
  const Json* shown_by = nullptr;  // the claim whose card says most
};

// Did it hold on these runs?
struct Holding {
  enum class Answer : std::uint8_t { yes, where_tried, no, undecided, not_reached, needs_no_run };
  Answer answer = Answer::not_reached;
  const Json* shown_by = nullptr;

  bool was_exercised() const { return answer != Answer::not_reached; }
};

struct FormAnswers {
  Generality general;
  Holding held;
};

// One check of one claim.
struct PartView {
  const Json* claim = nullptr;
  std::size_t position = 0;
  std::string name;         // within its lemma: "b", "6a", or nothing if the lemma has one claim
  bool is_changed = false;  // a repair or a sharper form, and not the statement itself

  const Json& runs() const;
  const Json* best() const;  // the entry of `best` that allows most; may be null
  std::vector<const Json*> curves(const char* measure) const;  // one for each run
  std::string label() const;                                   // "part 3, formula 2, repaired"; may be empty
  std::string short_label() const;                             // the same without the formula
  std::string key() const;                                     // unique in the report
};

// A figure of the opening table. `entry` is a step of the part's runs, or its best constant.
struct RoomFigure {
  PartView part;
  const Json* entry = nullptr;
};

struct TrendLine {
  PartView part;
  std::vector<const Json*> shares;  // an enclosure for each value, or null
};

// How the share that is used moves with one parameter, over a series of bundled scenarios.
struct Trend {
  std::string parameter;
  std::vector<double> values;
  std::vector<TrendLine> lines;
};

// A claim of the lemma that never applied.
struct Unreached {
  const Json* claim = nullptr;
  std::string because;
};

struct LemmaView {
  std::string name;
  std::optional<FormAnswers> stated;   // empty if the run has only changed forms of it
  std::optional<FormAnswers> changed;  // its repair, where it needs one
  bool is_edited = false;  // the user's claims take the place of some of the paper's, or join them
  bool is_surprise = false;
  bool is_equation = false;            // and so has no room to measure
  bool is_exceeded = false;            // the figures are of a form that fails
  bool is_about_other_models = false;  // than any of these runs, and the paper's
  std::optional<RoomFigure> least;
  std::optional<RoomFigure> share;
  std::optional<RoomFigure> best;
  std::vector<PartView> parts;  // of the form that holds
  ClaimEntries failed;          // the stated claims that some run violates
  std::vector<Trend> trends;
  std::vector<Unreached> unreached;

  bool was_exercised() const;
  bool has_narrower_best() const { return best && !(*best->entry)["only"].is_null(); }  // in its hypotheses
  std::string title() const { return name + (is_edited ? " (yours)" : ""); }
};

// They point into `report`.
std::vector<LemmaView> lemma_views(const Json& report);

// The rows of the opening table. Where any lemma was exercised, those about other models are left out.
std::vector<LemmaView> opening_rows(std::vector<LemmaView> views);

// Whether a claim of the user's is among these, of a result that has the name of one of the paper's.
bool is_edited_result(const std::string& name, const ClaimEntries& statement);

PartView part_of(const Json& claim, std::size_t position);

}  // namespace bnv
