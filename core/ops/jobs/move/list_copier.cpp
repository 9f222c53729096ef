#include "ops/jobs/move/list_copier.h"

#include "ops/fleet/scan/scanner.h"
#include "ops/jobs/paged_growth.h"
#include "redis/parallel.h"
#include "unread/list_reader.h"
#include "unread/scheme_choices.h"
#include "words/move.h"

#include <algorithm>
#include <numeric>

namespace unread::ops {

ListCopier::ListCopier(const FleetPair& pair, JobControl& control, bool fullSpeed)
    : pair_(pair), control_(control), fullSpeed_(fullSpeed), transfer_(pair.from.keyspace(), pair.to.keyspace()),
      target_(pair.to.keyspace().defaultSchemes(std::array{redis::Route()}).front()) {}

std::vector<Error> ListCopier::scan(Millis patience, const Visitor& visit) {
    control_.beginPhase(JobPhase::Finding, 0);
    for (Fleet* fleet : {&pair_.from, &pair_.to}) {
        std::ranges::for_each(countKeys(*fleet), [&](const auto& node) { control_.growTotal(node.second); });
    }
    std::vector<Error> failures;
    for (const Side side : {Side::Old, Side::New}) {
        const auto onPage = [&](ScanPage& page) {
            std::erase_if(page.lists, [&](const ListInfo& list) {
                const ParsedKey key{traitsOf(pair_.from.keyspace().nearestSupported(list.scheme)).holder, list.id.user,
                                    list.id.type};
                return list.misplaced ||
                       (side == Side::Old && pair_.shares().empty() && pair_.belongsToNew(key, *page.node));
            });
            visit(side, page.lists);
            control_.advance(std::ssize(page.keys) + std::ssize(page.otherKeys));
            return control_.proceed();
        };
        std::ranges::move(scanFleet(side == Side::Old ? pair_.from : pair_.to,
                                    {.fullSpeed = fullSpeed_, .patience = patience, .stop = control_.stopToken()},
                                    onPage),
                          std::back_inserter(failures));
    }
    return failures;
}

std::vector<ListId> ListCopier::onlyInNew(std::span<const ListInfo> lists) {
    std::vector<ListId> names;
    for (const ListInfo& list : lists) {
        if (!pair_.shared(list.id.user)) {
            names.push_back(list.id);
        }
    }
    const auto inOld = ListReader(pair_.from.keyspace()).readCounts(names);
    std::vector<ListId> absent;
    for (std::size_t i = 0; i < names.size(); ++i) {
        // One that cannot be read is looked at too, and fails there with the reason.
        if (!inOld[i].ok() || !inOld[i].value().exists) {
            absent.push_back(std::move(names[i]));
        }
    }
    return absent;
}

footprint::Cost ListCopier::costOf(const ListId& list, std::int64_t ids) const {
    const std::size_t keyLength = pair_.to.keyspace().layout().key(KeyKind::Set, list.user, list.type).size();
    return footprint::of(target_, {keyLength, list.type.size(), ids}, pair_.to.settings());
}

redis::Node& ListCopier::targetOf(const ListId& list) const {
    const KeyAddress address = pair_.to.keyspace().locateByRule(KeyKind::Set, list);
    return address.client->node(address.route);
}

void ListCopier::takeRoom(const ListId& list, std::int64_t bytes) {
    redis::Node& node = targetOf(list);
    const std::lock_guard lock(mutex_);
    rooms_.try_emplace(&node, node).first->second.take(bytes);
}

void ListCopier::copyMembers(const ListId& list, Millis ttl) {
    constexpr std::size_t membersPerPage = 500;
    ListReader reader(pair_.from.keyspace());
    PagedGrowth growth;
    for (std::optional<std::string> cursor = "0"; cursor;) {
        const auto start = SteadyClock::now();
        MemberPage page = reader.members(list, *cursor, membersPerPage);
        if (!page.members.empty()) {
            takeRoom(list, growth.add(page.members));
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

std::vector<Result<void>> ListCopier::copy(std::span<const ListId> lists) {
    using Mode = ListTransfer::Mode;
    constexpr int mostRounds = 8;
    std::vector<Result<void>> results(lists.size());
    std::vector<std::optional<ListContents>> written(lists.size());
    std::vector<std::size_t> open(lists.size());
    std::iota(open.begin(), open.end(), 0);
    for (int round = 0; !open.empty(); ++round) {
        std::vector<ListId> names;
        std::ranges::transform(open, std::back_inserter(names), [&](std::size_t i) { return lists[i]; });
        auto contents = transfer_.read(names);
        std::vector<ListTransfer::Order> orders;
        std::vector<std::size_t> positions;
        for (std::size_t n = 0; n < open.size(); ++n) {
            const std::size_t i = open[n];
            results[i] = attempt([&] {
                ListContents& now = contents[n].value();
                const std::optional<ListContents>& last = written[i];
                if (last && last->sameAs(now)) {
                    return;
                }
                if (round == mostRounds) {
                    throw Error(ErrorKind::Busy, words::copyKeptChanging);
                }
                pair_.to.keyspace().validate(lists[i]);
                if (!last && now.count > 0) {
                    const footprint::Cost cost = costOf(lists[i], now.ids.empty() ? now.count : std::ssize(now.ids));
                    takeRoom(lists[i], cost.perList() + cost.perUser);
                }
                // A list that has lost ids since may have the same badge, and hold ids that were read.
                const Mode mode = last && now.count >= last->count ? Mode::Repair : Mode::Write;
                orders.push_back({lists[i], std::move(now), mode});
                positions.push_back(i);
            });
        }
        const auto outcomes = transfer_.mirror(orders);
        open.clear();
        for (std::size_t n = 0; n < orders.size(); ++n) {
            results[positions[n]] = attempt([&] {
                const ListTransfer::Outcome outcome = outcomes[n].value().outcome;
                if (outcome == ListTransfer::Outcome::Started) {
                    copyMembers(orders[n].list, orders[n].contents.ttl);
                }
                if (outcome != ListTransfer::Outcome::Same) {
                    written[positions[n]] = std::move(orders[n].contents);
                    open.push_back(positions[n]);
                }
            });
        }
    }
    return results;
}

std::vector<ListCopier::Difference> ListCopier::check(std::span<const ListId> lists) {
    std::vector<Difference> results(lists.size());
    auto contents = transfer_.read(lists);
    std::vector<ListTransfer::Order> orders;
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        if (contents[i].ok()) {
            orders.push_back({lists[i], std::move(contents[i]).value()});
            positions.push_back(i);
        } else {
            results[i].text = contents[i].error().phrase();
        }
    }
    const auto outcomes = transfer_.mirror(orders);
    for (std::size_t n = 0; n < orders.size(); ++n) {
        const std::int64_t old = orders[n].contents.count;
        if (!outcomes[n].ok()) {
            results[positions[n]].text = outcomes[n].error().phrase();
        } else if (const auto& [outcome, count] = outcomes[n].value(); outcome != ListTransfer::Outcome::Same) {
            results[positions[n]] = {old == count ? words::idsDiffer(old) : words::countsDiffer(old, count),
                                     count > old};
        }
    }
    return results;
}

} // namespace unread::ops
