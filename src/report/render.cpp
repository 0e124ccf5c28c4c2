#include "report/render.hpp"

#include <algorithm>

#include "report/errata/errata.hpp"
#include "support/threads/parallel.hpp"

namespace bnv {
namespace {

// Errata are about a paper, or about something that is refuted.
bool has_errata(const Json& report) {
  const Json& claims = report["claims"];
  return !report.contains("model") || std::any_of(claims.begin(), claims.end(), is_refuted);
}

std::vector<OutputFile> formats_of(const Json& report, const ModelRegistry& models, int jobs,
                                   const Differences& differences) {
  const auto errata = [&](std::string (*render)(const Json&)) {
    return has_errata(report) ? render(report) : "";
  };
  const std::vector<std::pair<const char*, std::function<std::string()>>> formats{
      {"report.html", [&] { return html_report(report, models); }},
      {"report.md", [&] { return markdown_report(report, models, differences); }},
      {"errata.md", [&] { return errata(errata_markdown); }},
      {"corrigendum.tex", [&] { return errata(corrigendum_latex); }},
      {"junit.xml", [&] { return junit_report(report, differences); }},
      {"baseline.txt", [&] { return is_complete(report) ? short_baseline(report) : ""; }}};
  return map_in_parallel(formats.size(), jobs, [&](std::size_t k) {
    OutputFile file{formats[k].first, formats[k].second()};
    file.is_absent = file.content.empty();
    return file;
  });
}

}  // namespace

// From the text, so that `render` gives the same bytes.
std::vector<OutputFile> report_files(const Json& report, const ModelRegistry& models, int jobs,
                                     const Differences& differences) {
  std::string text = report_text(report);
  std::vector<OutputFile> files = formats_of(Json::parse(text), models, jobs, differences);
  files.push_back({"report.json", std::move(text)});
  return files;
}

std::vector<OutputFile> rendered_files(const std::filesystem::path& saved, const ModelRegistry& models) {
  try {
    return formats_of(read_whole_report(saved), models, 1, {});
  } catch (const Json::out_of_range&) {
    throw InputError({saved.string()},
                     "this is not a whole bnverify report: a list is shorter than its other fields say");
  }
}

}  // namespace bnv
