#include "ops/settings/mismatch.h"

#include "fleetfile/fleet_file.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {

void Suggestion::applyTo(Config& config) const {
    config = withSettings(std::move(config), settings);
    std::vector<redis::Endpoint>& endpoints = config.servers.endpoints;
    const std::vector<redis::Endpoint> before = endpoints;
    for (std::size_t i = 0; i < endpoints.size(); ++i) {
        endpoints[i] = before.at(order.empty() ? i : order.at(i));
        endpoints[i].database = database.value_or(endpoints[i].database);
    }
}

std::string Suggestion::settingsText() const {
    std::string text;
    for (const auto& [setting, value] : settings) {
        text += (text.empty() ? "" : ", ") + formatSetting(setting, value);
    }
    return text;
}

Phrase Mismatch::text() const {
    return WORDING("mismatch", "%1. %2 %3")(message, words::joined(evidence, words::then), remedy);
}

std::vector<Phrase> textsOf(const std::vector<Mismatch>& mismatches) {
    std::vector<Phrase> texts;
    std::ranges::transform(mismatches, std::back_inserter(texts), &Mismatch::text);
    return texts;
}

} // namespace unread::ops
