#include "words/scripts.h"

#include "words/common.h"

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
    // Each must be worded as its script has it.
    tryEach(WORDING("scriptWrongType", "key '%1' holds a %2, not %3"),
            WORDING("scriptImageDamaged", "the saved image is damaged, or from a later release"),
            WORDING("scriptStagedCopy", "the staged copy of the set is incomplete"),
            WORDING("scriptCannotRetract", "the ids in '%1' cannot be taken back, as it is a Bloom filter; the schemes "
                                           "timed, packed, set and set-counter can retract"),
            WORDING("scriptFilterHuge", "'%1' is too long to be a filter, and was left alone"),
            WORDING("scriptFilterLater", "filter '%1' has format version %2; upgrade to read it"),
            WORDING("scriptFilterDamaged", "filter '%1' has a damaged geometry record"),
            WORDING("scriptFilterLong", "filter '%1' is longer than the Bloom settings allow; check [bloom]"),
            WORDING("scriptFilterShort", "filter '%1' is shorter than the Bloom settings make one; check [bloom]"),
            WORDING("scriptPackedDamaged", "the packed value '%1' is damaged, and was left alone"),
            WORDING("scriptPackedLater",
                    "the packed value '%1' has format version %2, which this release cannot read; it was left alone"),
            WORDING("scriptPackedHuge", "the packed value '%1' would pass 1 MiB; the user has too many types"),
            WORDING("scriptTimedDamaged", "a list in '%1' is damaged, and was left alone"),
            WORDING("scriptTimedLater",
                    "a list in '%1' has format version %2, which this release cannot read; it was left alone"),
            WORDING("scriptTimedMany", "the user's lists in '%1' have 10,000 types, which is the limit"),
            WORDING("scriptTimeAhead", "the time is more than five minutes ahead of the server's clock"),
            WORDING("scriptBadCounter", "counter '%1' does not hold a count, but '%2'"),
            WORDING("scriptBadPin", "pin '%1' names no scheme that this release knows"),
            WORDING("scriptSetIsCount", "a plain set gives the count, so it cannot be cleared"));
    return found.value_or(Phrase::verbatim(std::string(text)));
}

} // namespace unread::words
