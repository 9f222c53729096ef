#include "ops/jobs/move/list_copier.h"

#include "ops/jobs/contract/paged_growth.h"
#include "redis/parallel.h"
#include "unread/list_reader.h"
#include "unread/tools/resident.h"
#include "words/common.h"

#include <algorithm>
#include <numeric>

namespace unread::ops {

ListCopier::ListCopier(const FleetPair& pair, Side source, JobControl& control, bool fullSpeed)
    : sourceSide_(source), source_(pair[source].keyspace()), target_(pair[otherSide(source)].keyspace()),
      control_(control), fullSpeed_(fullSpeed), transfer_(source_, target_),
      scheme_(target_.defaultSchemes(std::array{redis::Route()}).front()) {}

std::optional<std::int64_t> ListCopier::textLength(std::span<const std::string> members) const {
    bool numbers = true;
    std::int64_t bytes = 0;
    for (const std::string& member : members) {
        const std::string id = transfer_.recoded(member);
        numbers = numbers && std::to_string(parseNumber<std::int64_t>(id).value_or(0)) == id;
        bytes += std::ssize(id);
    }
    return numbers ? std::nullopt : std::optional((bytes + std::ssize(members) - 1) / std::ssize(members));
}

footprint::Cost ListCopier::costOf(const ListId& list, std::int64_t ids, std::optional<std::int64_t> textId) {
    const std::size_t keyLength = target_.layout().key(KeyKind::Set, list.user, list.type).size();
    footprint::Cost cost = footprint::of(scheme_, {keyLength, list.type.size(), ids}, target_.settings());
    if (!textId || ids == 0 || !traitsOf(scheme_).listsIds) {
        return cost;
    }
    // What a set of text takes differs severalfold between versions of the server, so it is weighed there, once.
    std::call_once(measuring_, [&] {
        const auto costs = footprint::measureServer(target_, {keyLength, false, textId});
        measured_ = costs.ok() ? costs.value() : measured_;
        measuredLength_ = *textId;
    });
    const footprint::NameLengths lengths{keyLength, keyLength, list.type.size(), measuredLength_, &measured_};
    constexpr std::int64_t bucketsOfKey = 24;
    cost.ids = footprint::resident(Scheme::Set, {&ids, 1}, lengths, target_.settings()).bytes + bucketsOfKey +
               ids * (footprint::text(*textId) - footprint::text(measuredLength_));
    return cost;
}

redis::Node& ListCopier::targetOf(const ListId& list) const {
    const KeyAddress address = target_.locateByRule(KeyKind::Set, list);
    return address.client->node(address.route);
}

void ListCopier::reserveMemory(const ListId& list, std::int64_t bytes) {
    redis::Node& node = targetOf(list);
    const std::lock_guard lock(mutex_);
    rooms_.try_emplace(&node, node).first->second.take(bytes);
}

void ListCopier::copyMembers(const ListId& list, Millis ttl) {
    constexpr std::size_t membersPerPage = 500;
    ListReader reader(source_);
    PagedGrowth growth;
    for (std::optional<std::string> cursor = "0"; cursor;) {
        const auto start = SteadyClock::now();
        MemberPage page = reader.members(list, *cursor, membersPerPage);
        if (!page.members.empty()) {
            reserveMemory(list, growth.add(page.members));
            transfer_.addPage(list, page.members, ttl);
        }
        cursor = std::move(page.next);
        const Millis rest =
            fullSpeed_ ? Millis(0) : std::min(std::chrono::ceil<Millis>(SteadyClock::now() - start), Millis(5));
        if (!sleepUnlessStopped(rest, control_.stopToken())) {
            throw Error(ErrorKind::Cancelled, words::cancelled);
        }
    }
}

std::vector<Result<void>> ListCopier::copy(std::span<const ListId> lists, const Guard& guard) {
    using Mode = ListTransfer::Mode;
    constexpr int mostRounds = 8;
    std::vector<Result<void>> results(lists.size());
    std::vector<std::optional<ListContents>> written(lists.size());
    std::vector<bool> hasMore(lists.size()); // After a merge, the target still has what the source lacks.
    std::vector<std::size_t> open(lists.size());
    std::iota(open.begin(), open.end(), 0);
    for (int round = 0; !open.empty(); ++round) {
        std::vector<ListId> names;
        std::ranges::transform(open, std::back_inserter(names), [&](std::size_t i) { return lists[i]; });
        auto contents = transfer_.read(names);
        std::optional<std::vector<Permit>> permits;
        std::vector<ListTransfer::Order> orders;
        std::vector<std::size_t> positions;
        for (std::size_t n = 0; n < open.size(); ++n) {
            const std::size_t i = open[n];
            results[i] = attempt([&] {
                ListContents& now = contents[n].value();
                const std::optional<ListContents>& last = written[i];
                const bool still = last && last->sameAs(now);
                const bool merges = now.isTimed() && traitsOf(scheme_).keepsTimes;
                // Writers cannot set two lists apart that were merged, however busy they are.
                if ((still && !hasMore[i]) ||
                    (round == mostRounds && merges && decodeTimed(now.entry, source_.now()).mergeable())) {
                    return;
                }
                if (round == mostRounds) {
                    throw Error(ErrorKind::Busy,
                                WORDING("copyKeptChanging", "it kept changing while it was being copied"));
                }
                if (!permits) {
                    permits = guard(names, round > 0);
                }
                const Permit permit = permits->at(n);
                if (permit == Permit::Leave || (still && permit == Permit::Raise)) {
                    return;
                }
                if (!lists[i].type.empty()) {
                    target_.validate(lists[i]);
                }
                if (!last && (now.count > 0 || merges)) {
                    const footprint::Cost cost =
                        costOf(lists[i], now.ids.empty() ? now.count : std::ssize(now.ids), textLength(now.ids));
                    reserveMemory(lists[i], cost.perList() + cost.perUser);
                }
                // A list that has lost ids since may have the same badge, and hold ids that were read. What a merge
                // leaves over while the source stands still is no racing writer's, and is overwritten.
                const bool differsOnly = merges ? !still : last && now.count >= last->count;
                const Mode mode = permit == Permit::Raise ? Mode::Raise : differsOnly ? Mode::Repair : Mode::Write;
                orders.push_back({lists[i], std::move(now), mode});
                positions.push_back(i);
            });
        }
        const auto outcomes = transfer_.mirror(orders);
        open.clear();
        for (std::size_t n = 0; n < orders.size(); ++n) {
            results[positions[n]] = attempt([&] {
                const ListTransfer::MirrorOutcome outcome = outcomes[n].value().outcome;
                if (outcome == ListTransfer::MirrorOutcome::Started) {
                    copyMembers(orders[n].list, orders[n].contents.ttl);
                }
                // Writers go to the old fleet first, so what that has more may be on its way to the new one.
                hasMore[positions[n]] = outcome == ListTransfer::MirrorOutcome::Merged && sourceSide_ == Side::Old;
                if (outcome != ListTransfer::MirrorOutcome::Same) {
                    written[positions[n]] = std::move(orders[n].contents);
                    open.push_back(positions[n]);
                }
            });
        }
    }
    return results;
}

} // namespace unread::ops
