// How a scenario of report.json is put in words and charts. The general part is here, and the kind of its
// model adds the rest. All is plain text.
#pragma once

#include <optional>

#include "report/json/json.hpp"
#include "support/output/text_columns.hpp"

namespace bnv {

struct TrackPanel {
  std::string title;
  std::string y_label;
  std::map<std::string, std::string> labels;            // of the tracks that it shows
  std::optional<std::pair<double, std::string>> level;  // a horizontal line
  bool is_logarithmic = false;
};

struct ScenarioText {
  std::string size;
  std::string start;
  std::string health;
  std::string times;               // see times_text; the terminal has room for them beside a few claims
  std::string rate_form;           // a certificate's rate is the c of this
  std::vector<Row> outlook;        // a table of the state at distant times
  std::vector<TrackPanel> panels;  // by default, one for each track
  std::string chart_note;
};

ScenarioText scenario_text(const ModelRegistry& models, const Json& scenario);

std::vector<Row> scenario_facts(const Json& scenario, const ScenarioText& text);  // each a label and a line
std::vector<Row> certificate_rows(const Json& scenario);  // with a header; empty unless steps = "all"
std::string times_text(const Json& scenario);             // each after "; "

// One end of an enclosure, or of its negation, rounded outward; and both.
std::string end_text(const Json& enclosure, bool upper, long sign = 1);
std::string range_text(const Json& enclosure, long sign = 1);

std::string final_text(const Json& scenario);        // the values at the last step
std::string instability_text(const Json& scenario);  // empty unless it raised the precision

}  // namespace bnv
