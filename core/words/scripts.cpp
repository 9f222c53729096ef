#include "words/scripts.h"

namespace unread::words {
namespace {

/// What stands in `text` for each of the pattern's placeholders, which must be in their order.
std::optional<std::vector<Phrase>> argumentsOf(std::string_view pattern, std::string_view text) {
    std::vector<Phrase> arguments;
    for (std::string_view literal = pattern.substr(0, pattern.find('%')); text.starts_with(literal);) {
        text.remove_prefix(literal.size());
        pattern.remove_prefix(literal.size());
        if (pattern.empty()) {
            return text.empty() ? std::optional(arguments) : std::nullopt;
        }
        pattern.remove_prefix(2);
        literal = pattern.substr(0, pattern.find('%'));
        const std::string_view argument = text.substr(0, literal.empty() ? text.size() : text.find(literal));
        arguments.push_back(Phrase::verbatim(std::string(argument)));
        text.remove_prefix(argument.size());
    }
    return std::nullopt;
}

} // namespace

Phrase fromScript(std::string_view text) {
    std::optional<Phrase> found;
    const auto matches = [&](const auto& wording) {
        if (auto arguments = argumentsOf(wording.pattern, text)) {
            found.emplace(wording.code, wording.pattern, std::move(*arguments));
        }
        return found.has_value();
    };
    const auto tryEach = [&](const auto&... wordings) { return (matches(wordings) || ...); };
    tryEach(words::scriptWrongType, words::scriptImageDamaged, words::scriptStagedCopy, words::scriptCannotRetract,
            words::scriptFilterHuge, words::scriptFilterLater, words::scriptFilterDamaged, words::scriptFilterLong,
            words::scriptFilterShort, words::scriptPackedDamaged, words::scriptPackedLater, words::scriptPackedHuge,
            words::scriptBadCounter, words::scriptBadPin, words::scriptSetIsCount);
    return found.value_or(Phrase::verbatim(std::string(text)));
}

} // namespace unread::words
