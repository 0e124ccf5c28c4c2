// Every format of a report. Each is rendered from report.json alone.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "report/baseline/baseline.hpp"
#include "report/text/scenario_text.hpp"
#include "report/view/lemma_view.hpp"
#include "support/output/output_files.hpp"

namespace bnv {

// The rendered formats, and report.json last. That never holds the differences from a baseline, since it may
// become the next one.
std::vector<OutputFile> report_files(const Json& report, const ModelRegistry& models, int jobs,
                                     const Differences& differences = {});

// The rendered formats of a saved report, which may be damaged or no report at all.
std::vector<OutputFile> rendered_files(const std::filesystem::path& saved, const ModelRegistry& models);

// One page that needs no other file.
std::string html_report(const Json& report, const ModelRegistry& models);

// report.md, which fits a CI job's summary.
std::string markdown_report(const Json& report, const ModelRegistry& models,
                            const Differences& differences = {});

// A suite for each result and a test for each claim. A test fails if its verdict is a surprise.
std::string junit_report(const Json& report, const Differences& differences = {});

// The answer, in about one screen.
std::string terminal_summary(const Json& report, const ModelRegistry& models);
std::string terminal_alarms(const Json& report);  // only its lines on the claims that fail the run

// One lemma's parts, their steps and their trends; empty if the report has no lemma of that name.
std::string terminal_view(const Json& report, const std::string& lemma);

// The opening table of report.md, and the view of each lemma to which its figures link.
std::string markdown_opening(const Json& report, const std::vector<LemmaView>& views);
std::string markdown_lemmas(const std::vector<LemmaView>& views);

}  // namespace bnv
