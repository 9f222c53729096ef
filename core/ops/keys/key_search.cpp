#include "ops/keys/key_search.h"

#include "ops/fleet/scan/scanner.h"
#include "redis/parallel.h"
#include "words/common.h"

namespace unread::ops {
namespace {

/// A name without wildcards needs no scan: each server that could have it is asked.
std::vector<Error> visitName(Fleet& fleet, const std::string& name, const PageVisitor& visit) {
    std::vector<Error> failures;
    for (const StoreKind store : fleet.keyspace().stores()) {
        redis::Client& client = fleet.keyspace().client(store);
        try {
            const std::vector<redis::Route> routes = client.routesOfShared(name);
            inParallel(routes.size(), [&](std::size_t i) {
                ScanPage page{.node = &client.node(routes[i]), .otherKeys = {name}};
                visit(page);
            });
        } catch (const Error& error) {
            failures.push_back(error);
        }
    }
    return failures;
}

} // namespace

FoundKeys searchKeys(Fleet& fleet, const KeySearch& search) {
    if (search.pattern.empty()) {
        throw Error(ErrorKind::InvalidInput, WORDING("emptyPattern", "the pattern is empty; * matches every key"));
    }
    FoundKeys found;
    std::mutex mutex;
    // Shards may each have a key of one name. A key that a cluster has moved is still the same key.
    std::set<std::tuple<std::string, redis::Client*, redis::Node*, redis::Place>> seen;
    std::stop_source enough;
    const std::stop_callback onStop(search.stop, [&] { enough.request_stop(); });

    const auto visit = [&](ScanPage& page) {
        std::vector<KeyRef> references;
        for (std::string& name : page.otherKeys) {
            references.push_back({std::move(name), page.node->address()});
        }
        auto facts = attempt([&] { return readKeyFacts(fleet, references); });
        const std::lock_guard lock(mutex);
        if (!facts.ok()) {
            found.failures.push_back(facts.error());
            return false;
        }
        const std::size_t before = found.keys.size();
        for (KeyFacts& key : facts.value()) {
            const auto& [client, route, name] = key.address;
            if (!key.exists() || !seen.emplace(name, client, route.fixed, route.place).second) {
                continue;
            }
            if (found.keys.size() == search.most) {
                found.limited = true;
                enough.request_stop();
                break;
            }
            found.keys.push_back(std::move(key));
        }
        if (search.onFound && found.keys.size() > before) {
            search.onFound(std::span(found.keys).subspan(before));
        }
        return true;
    };
    const ScanOptions options{.readLists = false,
                              .pattern = search.pattern,
                              .wanted = [](const ParsedKey&) { return false; },
                              .stop = enough.get_token()};
    const bool plainName = redis::globEscaped(search.pattern) == search.pattern;
    const std::vector<Error> failures =
        plainName ? visitName(fleet, search.pattern, visit) : scanFleet(fleet, options, visit);
    found.failures.insert(found.failures.end(), failures.begin(), failures.end());
    found.cancelled = search.stop.stop_requested();
    std::ranges::sort(found.keys, {}, [](const KeyFacts& key) { return std::tie(key.address.key, key.instance); });
    return found;
}

} // namespace unread::ops
