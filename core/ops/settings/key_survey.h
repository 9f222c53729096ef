#pragma once

#include "ops/fleet/fleet.h"

namespace unread::ops {

struct SampledKey {
    std::string name{};
    std::string redisType{};
    bool holdsInteger = false; ///< A string that reads as a count, or a hash whose first values do.
    std::int64_t length = 0;   ///< Of a string.
    std::string instance{};
    bool binary = false; ///< A string that is not text, as a filter's bits are not.
};

/// A bounded sample of keys from every primary of both stores. Throws if no server answers.
[[nodiscard]] std::vector<SampledKey> sampleKeys(Fleet& fleet, std::size_t wanted = 6000);

struct LayoutProposal {
    std::optional<KeyTemplates> templates{}; ///< Empty if the keys are in our own layout, or in none.
    std::vector<std::string> types{};
};

/// Guesses the templates and types of the service that wrote the sample.
[[nodiscard]] LayoutProposal proposeLayout(std::span<const SampledKey> sample);

struct LayoutPreview {
    struct Row {
        std::string key{};
        std::optional<ParsedKey> parsed{}; ///< Empty for a key that would be left alone.
        bool wrongType = false;            ///< It matches a template, but holds something else.
    };

    std::vector<Row> rows{}; ///< One for each sampled key.
    std::map<KeyKind, std::int64_t> matched{};
    std::int64_t other = 0;
    std::int64_t wrongType = 0;
    std::int64_t longestFilter = 0; ///< In bytes.
};

/// What those templates and types make of the sample. Throws InvalidInput if they cannot work.
[[nodiscard]] LayoutPreview previewLayout(std::span<const SampledKey> sample,
                                          const std::optional<KeyTemplates>& templates,
                                          const std::vector<std::string>& types);

} // namespace unread::ops
