#pragma once

#include "redis/text.h"

#include <fstream>
#include <sstream>

namespace unread::test {

/// A file of the checkout, such as a page of the manual. Throws if it is missing.
[[nodiscard]] inline std::string sourceFile(const std::string& path) {
    std::ifstream file;
    file.exceptions(std::ios::failbit);
    file.open(UNREAD_SOURCE_DIR "/" + path);
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

/// The rows of a tab-separated file in `tests/data`.
[[nodiscard]] inline std::vector<std::vector<std::string>> dataRows(const std::string& name) {
    const std::string text = sourceFile("tests/data/" + name);
    std::vector<std::vector<std::string>> rows;
    for (const auto line : split(trimmed(text), '\n')) {
        const auto cells = split(line, '\t');
        rows.emplace_back(cells.begin(), cells.end());
    }
    return rows;
}

/// The code blocks in one language on a page of the manual.
[[nodiscard]] inline std::vector<std::string> codeBlocks(const std::string& page, const std::string& language) {
    const std::string text = sourceFile("docs/" + page);
    const std::string opening = "```" + language + "\n";
    std::vector<std::string> blocks;
    for (auto at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
        at += opening.size();
        blocks.push_back(text.substr(at, text.find("```", at) - at));
    }
    return blocks;
}

} // namespace unread::test
