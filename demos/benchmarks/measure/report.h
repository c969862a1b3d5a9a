// Markdown on standard output.
#pragma once

#include <string>

#include "support/terminal.h"

namespace octobb::benchmarks {

using support::format;
using support::Table;

/// The title, the processor, the SIMD target, and whether FCL is missing.
void printPreamble(const std::string& title);
void printHeading(const std::string& title, const std::string& method);
void printParagraph(const std::string& text);
/// The first row is the header. Cells are plain text, whatever characters they hold.
void printMarkdown(Table table);

std::string threeDigits(double value);
/// Three digits, in a unit that suits.
std::string formatTime(double seconds);
/// How many times faster, or smaller, `ours` is.
std::string formatGain(double theirs, double ours);

}  // namespace octobb::benchmarks
