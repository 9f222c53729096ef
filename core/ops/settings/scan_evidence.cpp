#include "ops/settings/scan_evidence.h"

#include "fleetfile/fleet_file.h"
#include "ops/settings/missing_lists.h"
#include "ops/support/format.h"
#include "unread/list_reader.h"
#include "words/common.h"

#include <algorithm>

namespace unread::ops {
namespace {

constexpr std::size_t placedKeysPerShard = 100;
constexpr std::size_t setsAskedForMembers = 24;
constexpr std::size_t sampledKeysInAll = 300;
constexpr std::size_t fewestSampledKeys = 30;
/// An instance that holds mostly other keys is not searched to its end for lists.
constexpr std::size_t mostScannedPerSampledKey = 20;

Encoding otherThan(Encoding names) {
    return names == Encoding::Plain ? Encoding::Jdk : Encoding::Plain;
}

std::optional<KeyLayout> layoutIfValid(const KeyTemplates& templates, const std::vector<std::string>& types) {
    auto layout = attempt([&] { return KeyLayout(templates, types); });
    return layout.ok() ? std::optional(std::move(layout).value()) : std::nullopt;
}

/// Whether the name has its type where the template has the user. Then it is the template that is wrong.
bool partsAreSwapped(const ParsedKey& key, std::span<const std::string> types) {
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    return std::ranges::count(types, key.user) > 0 ||
           (std::ranges::count_if(key.type, isDigit) >= 4 && std::ranges::none_of(key.user, isDigit));
}

/// Empty for a Java object that is no string.
std::optional<Encoding> encodingOfMember(std::string_view member) {
    if (member.starts_with(javaStreamHeader)) {
        return decoded(Encoding::Jdk, member) ? std::optional(Encoding::Jdk) : std::nullopt;
    }
    return decoded(Encoding::Json, member) ? Encoding::Json : Encoding::Plain;
}

} // namespace

ScanEvidence::ScanEvidence(Fleet& fleet) : fleet_(fleet), lists_(fleet.keyspace()) {
    if (auto keys = fleet.config().keys) {
        anyType_ = fleet.settings().types.empty() ? std::nullopt : layoutIfValid(*keys, {});
        keys->names = otherThan(keys->names);
        otherNames_ = layoutIfValid(*keys, fleet.settings().types);
    }
}

void ScanEvidence::add(const ScanPage& page) {
    addMembers(page);
    add(page.lists);
    const std::lock_guard lock(mutex_);
    addKeys(page);
    addOtherKeys(page);
}

void ScanEvidence::add(std::span<const ListInfo> lists) {
    const std::lock_guard lock(mutex_);
    for (const ListInfo& list : lists) {
        lists_.add(list);
        if (!list.id.type.empty() && (types_.size() < mostTypes || types_.contains(list.id.type))) {
            ++types_[list.id.type];
        }
    }
}

void ScanEvidence::addKeys(const ScanPage& page) {
    listKeys_ += std::ssize(page.keys);
    redis::Client& client = fleet_.keyspace().client(page.store);
    if (client.mode() != redis::Mode::Sharded) {
        return;
    }
    const auto& endpoints = client.options().endpoints;
    const auto shard = static_cast<std::size_t>(
        std::ranges::find(endpoints, page.node->address(), &redis::Endpoint::label) - endpoints.begin());
    std::size_t& taken = placedFrom_[page.node];
    for (auto key = page.keys.begin(); key != page.keys.end() && taken < placedKeysPerShard; ++key, ++taken) {
        placed_[page.store].push_back(
            {fleet_.keyspace().layout().key(key->kind, key->user, key->type), key->user, shard});
    }
}

void ScanEvidence::addOtherKeys(const ScanPage& page) {
    for (const std::string& key : page.otherKeys) {
        otherKeys_ += isFleetKey(key) ? 0 : 1;
        if (const auto parsed = anyType_ ? anyType_->parse(key) : std::nullopt) {
            if (!partsAreSwapped(*parsed, fleet_.settings().types) &&
                (types_.size() < mostTypes || types_.contains(parsed->type))) {
                ++types_[parsed->type];
            }
        } else if (otherNames_ && otherNames_->parse(key) && keysWithOtherNames_++ == 0) {
            otherName_ = key;
        }
    }
}

void ScanEvidence::addMembers(const ScanPage& page) {
    std::vector<ListInfo> asked;
    std::unique_lock lock(mutex_);
    for (const ListInfo& list : page.lists) {
        if (fleet_.config().keys && list.setSize && setsAsked_ < setsAskedForMembers) {
            ++setsAsked_;
            asked.push_back(list);
        }
    }
    lock.unlock();
    const auto members = ListReader(fleet_.keyspace()).someMembers(asked);
    lock.lock();
    for (const std::vector<std::string>& some : members) {
        if (!some.empty()) {
            members_.push_back(some.front());
        }
    }
}

void ScanEvidence::addSample(std::vector<std::string> instances) {
    const std::size_t wanted =
        std::max(fewestSampledKeys, sampledKeysInAll / std::max<std::size_t>(1, allPrimaries(fleet_).size()));
    std::map<const redis::Node*, std::size_t> effort;
    (void)scanFleet(fleet_, {.instances = std::move(instances), .patience = Millis(0)}, [&](const ScanPage& page) {
        add(page);
        const std::lock_guard lock(mutex_);
        effort[page.node] += page.keys.size() * mostScannedPerSampledKey + page.otherKeys.size() + 1;
        return effort[page.node] < wanted * mostScannedPerSampledKey;
    });
}

Mismatch ScanEvidence::idsMismatch() const {
    Mismatch mismatch{.kind = MismatchKind::Ids,
                      .message = WORDING("idsEncodedOtherwise", "The ids in the sets are encoded otherwise"),
                      .refuses = Write::NewData};
    const Encoding ours = fleet_.config().idEncoding();
    for (const std::string& member : members_) {
        const auto theirs = encodingOfMember(member);
        if (theirs == ours || 2 * std::ranges::count(members_, theirs, encodingOfMember) <= std::ssize(members_)) {
            continue;
        }
        mismatch.evidence = {WORDING(
            "membersLookLike",
            "Here: %1. But members look like %2, so an id that the service has counted would be counted again.")(
            formatSetting(Setting::Ids, encodingNames(ours)), inQuotes(member))};
        if (theirs) {
            mismatch.suggestion.settings = {{Setting::Ids, std::string(encodingNames(*theirs))}};
        }
        mismatch.remedy = theirs ? WORDING("setUnderKeys", "Set %1 under [keys].")(mismatch.suggestion.settingsText())
                                 : WORDING("javaObjects", "They are Java objects other than strings, which no setting "
                                                          "matches. Watching and cleaning up still work.");
        break;
    }
    return mismatch;
}

Mismatch ScanEvidence::namesMismatch() const {
    Mismatch mismatch{.kind = MismatchKind::NoLists,
                      .message = WORDING("namesEncodedOtherwise", "The keys' names are encoded otherwise")};
    if (const auto& keys = fleet_.config().keys; keys && keysWithOtherNames_ > 0) {
        mismatch.evidence = {
            PLURAL("wouldMatchMore", "The templates would match %n more key, such as %1.",
                   "The templates would match %n more keys, such as %1.")(keysWithOtherNames_, inQuotes(otherName_))};
        mismatch.remedy =
            WORDING("setNameEncoding", "Set %1 under [keys]. Spring's default serializer writes \"jdk\" names.")(
                formatSetting(Setting::Names, encodingNames(otherThan(keys->names))));
        if (keysWithOtherNames_ > listKeys_) {
            mismatch.suggestion.settings = {{Setting::Names, std::string(encodingNames(otherThan(keys->names)))}};
            mismatch.refuses = Write::NewData;
        }
    }
    return mismatch;
}

Mismatch ScanEvidence::typesMismatch() const {
    Mismatch mismatch{.kind = MismatchKind::UnknownType,
                      .message = WORDING("typesLacking", "Lists are stored under types that the settings lack")};
    const std::vector<std::string>& ours = fleet_.settings().types;
    std::vector<std::string> unknown;
    std::set<std::string> all;
    for (const auto& [type, count] : std::map(types_.begin(), types_.end())) {
        if (!ours.empty() && std::ranges::count(ours, type) == 0) {
            unknown.push_back(inQuotes(type) + " (" + formatCount(count) + ")");
        }
        all.insert(type);
    }
    if (unknown.empty()) {
        return mismatch;
    }
    // An entry such as "trade, sys" was meant as two.
    for (const std::string& entry : ours) {
        for (const std::string_view part :
             types_.contains(entry) ? std::vector<std::string_view>() : split(entry, ',')) {
            all.emplace(trimmed(part));
        }
    }
    all.erase("");
    mismatch.evidence = {
        WORDING("alsoStored", "Here: %1. Also stored: %2. Looking up a user, or marking them read, leaves those out.")(
            formatSetting(Setting::Types, settingText(fleet_.config(), Setting::Types)), someOf(unknown))};
    mismatch.suggestion.settings = {
        {Setting::Types, settingText({.settings = {.types = {all.begin(), all.end()}}}, Setting::Types)}};
    mismatch.remedy = types_.size() < mostTypes
                          ? words::setThis(mismatch.suggestion.settingsText())
                          : WORDING("tooManyToBeTypes", "There are too many to be types, so check the templates.");
    if (types_.size() >= mostTypes) {
        mismatch.suggestion = {};
    }
    return mismatch;
}

std::vector<Mismatch> ScanEvidence::mismatches() const {
    const std::lock_guard lock(mutex_);
    const Config& config = fleet_.config();
    std::vector<Mismatch> all;
    for (const auto& [store, keys] : placed_) {
        const bool main = store == StoreKind::Main;
        if (auto ring = checkRing(keys, fleet_.keyspace().client(store).options(), config.externalWriters() || !main)) {
            if (!main) {
                ring->message =
                    WORDING("counterRingDoesNotFit", "The counter store's ring does not fit where the counters lie");
                ring->suggestion = {};
            }
            // A list whose counter is looked for on the wrong shard passes for one that has none.
            const bool together = config.keysLieTogether() && ring->suggestion.settings[Setting::ShardBy] == "user";
            ring->refuses = together ? Write::NewData : Write::Lists;
            all.push_back(std::move(*ring));
        }
    }
    // Under a wrong ring, the lists were not read whole.
    if (all.empty() || all.front().refuses == Write::NewData) {
        std::ranges::move(lists_.mismatches(), std::back_inserter(all));
    }
    all.insert(all.end(), {idsMismatch(), namesMismatch(), typesMismatch()});
    std::erase_if(all, [](const Mismatch& mismatch) { return mismatch.evidence.empty(); });
    return all;
}

std::vector<Mismatch> ScanEvidence::mismatchesAndMissingLists() const {
    std::vector<Mismatch> all = mismatches();
    const auto explains = [](const Mismatch& one) {
        return one.kind == MismatchKind::NoLists || one.kind == MismatchKind::UnknownType;
    };
    const std::lock_guard lock(mutex_);
    if (auto missing =
            std::ranges::any_of(all, explains) ? std::nullopt : findMissingLists(fleet_, listKeys_, otherKeys_)) {
        all.push_back(std::move(*missing));
    }
    return all;
}

Suggestion ScanEvidence::likelySettings() const {
    const std::lock_guard lock(mutex_);
    return lists_.likelySettings();
}

} // namespace unread::ops
