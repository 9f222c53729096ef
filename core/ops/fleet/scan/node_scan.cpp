#include "ops/fleet/scan/node_scan.h"

#include "ops/fleet/scan/pacer.h"
#include "ops/support/async.h"
#include "redis/scan.h"
#include "unread/list_reader.h"

#include <algorithm>
#include <deque>
#include <set>

namespace unread::ops {
namespace {

/// Each SCAN needs the cursor of the one before, so from far away each does as much as one batch may.
constexpr Pacer::Sizes distantScanSizes{500, 4000};
/// A scan that is only a sample has ended by then, so nothing is listed ahead before.
constexpr std::size_t largestSample = 8000;
/// After this many keys of one kind and no other key of a list, others are rare enough to be dealt with when met.
constexpr std::size_t keysBeforeAssuming = 2000;
/// Timed lists are read whole. The lists of this many users still fit in the processor's cache when they are decoded.
constexpr std::ptrdiff_t hashesPerRead = 128;

class NodeScan {
public:
    NodeScan(Keyspace& keyspace, StoreKind store, redis::Node& node, const ScanOptions& options,
             const PageVisitor& visit, AssumedAlone& assumedAlone)
        : keyspace_(keyspace), store_(store), node_(node), options_(options), visit_(visit),
          assumedAlone_(assumedAlone), scan_(node, options.pattern), pacer_(node, options.fullSpeed) {}

    std::optional<Error> run() {
        if (pacer_.distant()) {
            scanFromAfar();
        } else if (options_.fullSpeed) {
            scanAtFullSpeed();
        } else {
            scanInTurns();
        }
        return failure_;
    }

private:
    /// A page whose lists are still to be read.
    struct Listed {
        ScanPage page{};
        std::size_t scanned = 0; ///< The COUNTs that gave it.
        ListReader::OtherKeys otherKeys = ListReader::OtherKeys::Ask;
    };

    void scanInTurns() {
        for (Listed next; list(next, pacer_); next = {}) {
            if (!deliver(readPaced(std::move(next)))) {
                return;
            }
            pacer_.rest(pacer_.batchSize(), options_.stop);
        }
    }

    /// The server answers for some pages while others are taken in. The first goes alone, as it tells how the next may
    /// be read.
    void scanAtFullSpeed() {
        constexpr std::size_t mostInFlight = 6;
        std::deque<std::future<std::vector<Result<ScanPage>>>> inFlight;
        for (std::size_t most = 1;; most = mostInFlight, inFlight.pop_front()) {
            for (Listed next; inFlight.size() < most && list(next, pacer_); next = {}) {
                next.page.timeWorked = {}; // The pages share the server, so none can be timed.
                const bool allTimed = next.otherKeys == ListReader::OtherKeys::AssumeNone && metTimed_;
                inFlight.push_back(std::async(std::launch::async, &NodeScan::readInParts, this, std::move(next),
                                              allTimed ? hashesPerRead : PTRDIFF_MAX));
            }
            if (failure_ || inFlight.empty()) {
                return;
            }
            for (Result<ScanPage>& page : inFlight.front().get()) {
                if (!deliver(std::move(page))) {
                    return;
                }
            }
        }
    }

    /// The next page is listed, on a second connection, for as long as the last one is being read.
    void scanFromAfar() {
        Pacer scanPacer(node_, options_.fullSpeed, distantScanSizes);
        const auto listMore = [&](Listed& next) {
            const std::size_t count = scanPacer.batchSize();
            const bool listed = list(next, scanPacer);
            scanPacer.rest(count, options_.stop);
            return listed;
        };
        std::size_t scanned = 0;
        for (Listed next; next.scanned > 0 || listMore(next);) {
            scanned += next.scanned;
            const std::size_t wanted = scanned < largestSample || !options_.readLists ? 0 : pacer_.flightSize();
            auto reading = std::async(std::launch::async, [this, listed = std::exchange(next, {})]() mutable {
                const std::size_t keys = listed.page.keys.size();
                auto page = readPaced(std::move(listed));
                pacer_.rest(keys, options_.stop);
                return page;
            });
            while (next.scanned < wanted && reading.wait_for(Millis(0)) != std::future_status::ready &&
                   listMore(next)) {
            }
            if (failure_ || !deliver(reading.get())) {
                return;
            }
        }
    }

    /// A read that timed out on a busy server is worth a few more tries.
    template <class Work>
    auto withRetries(const Work& work) const {
        auto result = attempt(work);
        for (int tries = 1; tries < 3 && !result.ok() && result.error().kind() == ErrorKind::Unreachable &&
                            !options_.stop.stop_requested();
             ++tries) {
            sleepUnlessStopped(Millis(100), options_.stop);
            result = attempt(work);
        }
        return result;
    }

    /// Adds one SCAN's keys to the page. False if there is no more to list.
    bool list(Listed& listed, Pacer& pacer) {
        if (scan_.done() || options_.stop.stop_requested()) {
            return false;
        }
        const auto before = pacer.timeWorked();
        auto names = pacer.timed(1, [&] { return withRetries([&] { return scan_.next(pacer.batchSize()); }); });
        if (!names.ok()) {
            failure_ = names.error();
            return false;
        }
        ScanPage& page = listed.page;
        page.store = store_;
        page.node = &node_;
        page.first = std::exchange(first_, false) || page.first;
        page.last = scan_.done();
        page.timeWorked += pacer.timeWorked() - before;
        listed.scanned += pacer.batchSize();
        sortOut(std::move(names).value(), page);
        listed.otherKeys = assumesKeysAlone() ? ListReader::OtherKeys::AssumeNone : ListReader::OtherKeys::Ask;
        return true;
    }

    /// Notes it too, if so. A user's key may also be a packed value, which only its lists tell.
    bool assumesKeysAlone() {
        if (!options_.assumeKeysAlone || kindsMet_.size() != 1 || kindsMet_.begin()->second <= keysBeforeAssuming) {
            return false;
        }
        const KeyKind kind = kindsMet_.begin()->first;
        if (kind == KeyKind::Set || (kind == KeyKind::Packed && metTimed_ && !metPacked_)) {
            return (kind == KeyKind::Set ? assumedAlone_.sets : assumedAlone_.hashes) = true;
        }
        return false;
    }

    void sortOut(std::vector<std::string> names, ScanPage& page) {
        page.keys.reserve(page.keys.size() + names.size());
        for (std::string& name : names) {
            auto parsed = keyspace_.layout().parse(name);
            if (parsed && keyspace_.storeOf(parsed->kind) == store_ && (!options_.wanted || options_.wanted(*parsed))) {
                if (parsed->kind != KeyKind::Pin) {
                    ++kindsMet_[parsed->kind];
                }
                page.keys.push_back(std::move(*parsed));
            } else {
                page.otherKeys.push_back(std::move(name));
            }
        }
    }

    /// A counter leaves its list to the set beside it, and leftovers leave theirs to the user's key. Either may have
    /// been given already as alone, so such a list is added here.
    void addListsAgain(ScanPage& page, ListReader& reader) const {
        std::vector<ParsedKey> sets;
        std::vector<ParsedKey> hashes;
        std::set<std::string_view> users;
        for (const ParsedKey& key : page.keys) {
            if (key.kind == KeyKind::Counter && assumedAlone_.sets) {
                sets.push_back({KeyKind::Set, key.user, key.type});
            }
            if (!isPerUser(key.kind) && assumedAlone_.hashes && users.insert(key.user).second) {
                hashes.push_back({KeyKind::Packed, key.user});
            }
        }
        std::ranges::move(reader.readFound(sets, node_, store_), std::back_inserter(page.lists));
        std::ranges::copy_if(reader.readFound(hashes, node_, store_), std::back_inserter(page.lists),
                             [](const ListInfo& list) { return list.leftoverBytes.has_value(); });
    }

    [[nodiscard]] Result<ScanPage> read(Listed listed) const {
        ScanPage& page = listed.page;
        return withRetries([&] {
            if (options_.readLists) {
                ListReader reader(keyspace_);
                page.lists = reader.readFound(page.keys, node_, store_, listed.otherKeys);
                addListsAgain(page, reader);
            }
            return std::move(page);
        });
    }

    /// Reads the page in parts of `keysPerPart` keys, and stops at the first that fails.
    [[nodiscard]] std::vector<Result<ScanPage>> readInParts(Listed listed, std::ptrdiff_t keysPerPart) const {
        std::vector<Result<ScanPage>> parts;
        std::vector<ParsedKey>& keys = listed.page.keys;
        while (std::ssize(keys) > keysPerPart) {
            ScanPage part{.store = store_, .node = &node_, .first = std::exchange(listed.page.first, false)};
            part.keys.assign(std::move_iterator(keys.end() - keysPerPart), std::move_iterator(keys.end()));
            keys.erase(keys.end() - keysPerPart, keys.end());
            if (!parts.emplace_back(read({.page = std::move(part), .otherKeys = listed.otherKeys})).ok()) {
                return parts;
            }
        }
        parts.push_back(read(std::move(listed)));
        return parts;
    }

    Result<ScanPage> readPaced(Listed listed) {
        const auto before = pacer_.timeWorked();
        auto page = pacer_.inFlight(listed.page.keys.size(), 2, [&] { return read(std::move(listed)); });
        if (page.ok()) {
            page.value().timeWorked += pacer_.timeWorked() - before;
        }
        return page;
    }

    /// False if the scan is over.
    bool deliver(Result<ScanPage> page) {
        if (!page.ok()) {
            failure_ = page.error();
            return false;
        }
        for (const ListInfo& list : page.value().lists) {
            metTimed_ = metTimed_ || list.scheme == Scheme::Timed;
            metPacked_ = metPacked_ || list.scheme == Scheme::Packed;
        }
        return visit_(page.value()) && !page.value().last && !options_.stop.stop_requested();
    }

    Keyspace& keyspace_;
    StoreKind store_;
    redis::Node& node_;
    const ScanOptions& options_;
    const PageVisitor& visit_;
    AssumedAlone& assumedAlone_;
    redis::KeyScan scan_;
    Pacer pacer_;
    bool first_ = true;
    std::map<KeyKind, std::size_t> kindsMet_;
    bool metTimed_ = false;
    bool metPacked_ = false;
    std::optional<Error> failure_;
};

} // namespace

std::optional<Error> scanNode(Keyspace& keyspace, StoreKind store, redis::Node& node, const ScanOptions& options,
                              const PageVisitor& visit, AssumedAlone& assumedAlone) {
    return NodeScan(keyspace, store, node, options, visit, assumedAlone).run();
}

} // namespace unread::ops
