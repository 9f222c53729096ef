#pragma once

#include "ops/settings/key_survey.h"

namespace unread::ops {

struct TemplateGuess {
    KeyTemplates templates{};
    std::vector<std::string> types{};
};

/// Whether a key's name or a template has a word that unread counters are usually filed under.
[[nodiscard]] bool namesUnreadData(std::string_view name);

/// The templates that best explain the names of the sample's keys. Empty if none look like a service's unread lists.
[[nodiscard]] std::optional<TemplateGuess> guessTemplates(std::span<const SampledKey> sample);

} // namespace unread::ops
