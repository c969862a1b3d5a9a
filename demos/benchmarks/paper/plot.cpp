#include "benchmarks/paper/plot.h"

#include <algorithm>
#include <cmath>

#include "benchmarks/measure/report.h"
#include "support/output_file.h"

namespace octobb::benchmarks {
namespace {

// Pixels.
constexpr double kWidth = 800, kHeight = 460;
constexpr double kLeft = 70, kRight = kWidth - 30, kTop = 100, kBottom = kHeight - 60;
constexpr const char* kInkColour = "#222630";
constexpr const char* kSeriesColours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7"};

std::string escapeXml(const std::string& text) {
  std::string escaped;
  for (const char c : support::printable(text)) {
    escaped += c == '<' || c == '>' || c == '&' ? format("&#%d;", c) : std::string(1, c);
  }
  return escaped;
}

class Canvas {
 public:
  explicit Canvas(const Plot& plot) : plot_(plot) {
    for (const Series& series : plot.series) {
      for (const double value : series.values) {
        low_ = std::min(low_, std::floor(std::log10(value)));
        high_ = std::max(high_, std::floor(std::log10(value)) + 1);
      }
    }
    drawAxes();
    for (std::size_t i = 0; i < plot.series.size(); ++i) drawSeries(i);
  }

  std::string svg() const {
    return format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%g' height='%g' font-family='sans-serif'>\n"
        "<rect width='%g' height='%g' fill='white'/>\n%s</svg>\n",
        kWidth, kHeight, kWidth, kHeight, body_.c_str());
  }

 private:
  double x(std::size_t category) const {
    return kLeft + (kRight - kLeft) * (double(category) + 0.5) / double(plot_.categories.size());
  }
  double y(double value) const {
    return kBottom - (kBottom - kTop) * (std::log10(value) - low_) / (high_ - low_);
  }

  void text(double atX, double atY, const std::string& words, const char* anchor, int size = 13) {
    body_ += format("<text x='%.1f' y='%.1f' text-anchor='%s' font-size='%d' fill='%s'>%s</text>\n",
                    atX, atY, anchor, size, kInkColour, escapeXml(words).c_str());
  }
  void line(double x1, double y1, double x2, double y2, const char* colour, int width) {
    body_ += format("<path d='M%.1f %.1f L%.1f %.1f' stroke='%s' stroke-width='%d'/>\n", x1, y1, x2,
                    y2, colour, width);
  }
  void dot(double atX, double atY, const char* colour) {
    body_ += format("<circle cx='%.1f' cy='%.1f' r='5' fill='%s'/>\n", atX, atY, colour);
  }

  void drawAxes() {
    text(20, 30, plot_.title, "start", 18);
    text(20, kTop - 16, plot_.valueLabel + " (logarithmic)", "start");
    text((kLeft + kRight) / 2, kHeight - 14, plot_.categoryLabel, "middle");
    for (int power = int(low_); power <= int(high_); ++power) {
      for (const int digit : {1, 2, 5}) {
        if (power == int(high_) && digit > 1) break;
        const double value = digit * std::pow(10.0, power);
        line(kLeft, y(value), kRight, y(value), "#dde0e5", 1);
        text(kLeft - 8, y(value) + 4, format("%g", value), "end");
      }
    }
    for (std::size_t i = 0; i < plot_.categories.size(); ++i) {
      text(x(i), kBottom + 22, plot_.categories[i], "middle");
    }
  }

  void drawSeries(std::size_t index) {
    const auto& [name, values] = plot_.series[index];
    const char* colour = kSeriesColours[index % std::size(kSeriesColours)];
    const double keyX = 26 + 190 * double(index);
    dot(keyX, 52, colour);
    text(keyX + 10, 56, name, "start");
    const double aside = 23 * (2 * double(index) + 1 - double(plot_.series.size()));
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (plot_.joined) {
        dot(x(i), y(values[i]), colour);
        if (i > 0) line(x(i - 1), y(values[i - 1]), x(i), y(values[i]), colour, 2);
      } else {
        dot(x(i) + aside, y(values[i]), colour);
        text(x(i) + aside, y(values[i]) - 9, threeDigits(values[i]), "middle");
      }
    }
  }

  const Plot& plot_;
  double low_ = INFINITY, high_ = -INFINITY;  // powers of ten
  std::string body_;
};

}  // namespace

void savePlot(const std::filesystem::path& file, const Plot& plot) {
  support::writeFile(file, Canvas(plot).svg());
  printParagraph("The plot is " + support::printable(file.string()));
}

}  // namespace octobb::benchmarks
