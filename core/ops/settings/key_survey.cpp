#include "ops/settings/key_survey.h"

#include "ops/settings/template_guess.h"
#include "redis/parallel.h"
#include "redis/scan.h"
#include "unread/tools/shape_readers.h"

#include <algorithm>

namespace unread::ops {
namespace {

constexpr std::size_t surveyKeysPerPage = 200;
/// Pages can be empty, so their number is bounded too.
constexpr int surveyPages = 100;
/// Enough of a string to tell a count, text and bits apart.
constexpr std::string_view lastSurveyedByte = "63";
void describeHashes(redis::Node& node, std::span<SampledKey> keys) {
    std::vector<SampledKey*> hashes;
    std::vector<redis::Command> commands;
    for (SampledKey& key : keys) {
        // Any other hash may have huge values.
        if (key.redisType == "hash" && namesUnreadData(key.name)) {
            hashes.push_back(&key);
            commands.push_back({"HSCAN", key.name, "0", "COUNT", "10"});
        }
    }
    const auto replies = node.pipeline(commands);
    for (std::size_t i = 0; i < hashes.size(); ++i) {
        const auto fields = replies[i].ok() ? replies[i].value().at(1).texts() : std::vector<std::string>();
        hashes[i]->holdsInteger = !fields.empty();
        for (std::size_t value = 1; value < fields.size(); value += 2) {
            hashes[i]->holdsInteger = hashes[i]->holdsInteger && readsAsCount(fields[value]);
        }
    }
}

void describeStrings(redis::Node& node, std::span<SampledKey> keys) {
    std::vector<SampledKey*> strings;
    std::vector<redis::Command> commands;
    for (SampledKey& key : keys) {
        if (key.redisType == "string") {
            strings.push_back(&key);
            commands.push_back({"STRLEN", key.name});
            commands.push_back({"GETRANGE", key.name, "0", lastSurveyedByte});
        }
    }
    const auto replies = node.pipeline(commands);
    for (std::size_t i = 0; i < strings.size(); ++i) {
        if (replies[2 * i].ok() && replies[2 * i + 1].ok()) {
            const std::string& start = replies[2 * i + 1].value().text();
            strings[i]->length = replies[2 * i].value().integer();
            strings[i]->holdsInteger = readsAsCount(start);
            strings[i]->binary = printable(start) != start;
        }
    }
}

std::vector<SampledKey> surveyNode(redis::Node& node, std::size_t wanted) {
    std::vector<SampledKey> keys;
    std::set<std::string> seen;
    redis::KeyScan scan(node);
    for (int page = 0; page < surveyPages && !scan.done() && keys.size() < wanted; ++page) {
        auto names = scan.next(surveyKeysPerPage);
        std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });
        std::vector<redis::Command> commands;
        commands.reserve(names.size());
        for (const auto& name : names) {
            commands.push_back({"TYPE", name});
        }
        const auto types = node.pipeline(commands);
        const std::size_t first = keys.size();
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (types[i].ok() && types[i].value().text() != "none") {
                keys.push_back({.name = names[i], .redisType = types[i].value().text(), .instance = node.address()});
            }
        }
        describeStrings(node, std::span(keys).subspan(first));
        describeHashes(node, std::span(keys).subspan(first));
    }
    return keys;
}

bool holdsKind(const SampledKey& key, KeyKind kind) {
    const bool typeFits = key.redisType == redisTypeOf(kind) || (kind == KeyKind::Packed && key.redisType == "hash");
    return typeFits && (kind != KeyKind::Counter || key.holdsInteger);
}

/// The templates of the sample as it is, or with its Java-serialized names decoded, whichever match more keys.
std::optional<TemplateGuess> guessInAnyEncoding(std::span<const SampledKey> sample) {
    std::vector<SampledKey> serialized;
    for (const SampledKey& key : sample) {
        if (auto name = decoded(Encoding::Jdk, key.name)) {
            serialized.emplace_back(key).name = std::move(*name);
        }
    }
    auto plain = guessTemplates(sample);
    auto java = guessTemplates(serialized);
    if (java) {
        java->templates.names = Encoding::Jdk;
    }
    const auto others = [&](const TemplateGuess& guess) {
        return previewLayout(sample, guess.templates, guess.types).other;
    };
    return java && (!plain || others(*java) < others(*plain)) ? java : plain;
}

} // namespace

std::vector<SampledKey> sampleKeys(Fleet& fleet, std::size_t wanted) {
    std::vector<redis::Node*> nodes;
    for (const StoreKind store : fleet.keyspace().stores()) {
        const auto primaries = fleet.keyspace().client(store).primaries();
        nodes.insert(nodes.end(), primaries.begin(), primaries.end());
    }
    std::vector<Result<std::vector<SampledKey>>> found(nodes.size(), std::vector<SampledKey>());
    inParallel(nodes.size(), [&](std::size_t i) {
        found[i] = attempt([&] { return surveyNode(*nodes[i], std::max<std::size_t>(1, wanted / nodes.size())); });
    });
    if (!found.empty() && std::ranges::none_of(found, [](const auto& keys) { return keys.ok(); })) {
        throw Error(found.front().error());
    }
    std::vector<SampledKey> sample;
    for (auto& keys : found) {
        if (keys.ok()) {
            std::ranges::move(keys.value(), std::back_inserter(sample));
        }
    }
    std::ranges::sort(sample, {}, &SampledKey::name);
    return sample;
}

LayoutProposal proposeLayout(std::span<const SampledKey> sample) {
    const LayoutPreview own = previewLayout(sample, {}, {});
    if (auto guess = guessInAnyEncoding(sample)) {
        const LayoutPreview foreign = previewLayout(sample, guess->templates, guess->types);
        // Our own keys are unmistakable, so only a clear majority of others overrules them.
        const auto matches = [&](const LayoutPreview& preview) { return std::ssize(sample) - preview.other; };
        if (matches(foreign) > 4 * matches(own)) {
            return {guess->templates, guess->types};
        }
    }
    std::set<std::string> types;
    for (const auto& row : own.rows) {
        if (row.parsed && !row.parsed->type.empty()) {
            types.insert(row.parsed->type);
        }
    }
    return {.types = {types.begin(), types.end()}};
}

LayoutPreview previewLayout(std::span<const SampledKey> sample, const std::optional<KeyTemplates>& templates,
                            const std::vector<std::string>& types) {
    std::ranges::for_each(types, validateType);
    const KeyLayout layout(templates, types);
    LayoutPreview preview;
    for (const SampledKey& key : sample) {
        LayoutPreview::Row row{key.name, layout.parse(key.name)};
        row.wrongType = row.parsed && !holdsKind(key, row.parsed->kind);
        ++(!row.parsed ? preview.other : row.wrongType ? preview.wrongType : preview.matched[row.parsed->kind]);
        if (row.parsed && row.parsed->kind == KeyKind::Filter) {
            preview.longestFilter = std::max(preview.longestFilter, key.length);
        }
        preview.rows.push_back(std::move(row));
    }
    return preview;
}

} // namespace unread::ops
