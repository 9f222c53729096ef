#pragma once

#include "ops/settings/key_survey.h"

namespace unread::ops {

struct TemplateGuess {
    KeyTemplates templates{};
    std::vector<std::string> types{};
};

/// The templates that best explain the names of the sample's sets, filters and counters. Empty if none look like
/// a service's unread lists.
[[nodiscard]] std::optional<TemplateGuess> guessTemplates(std::span<const SampledKey> sample);

} // namespace unread::ops
