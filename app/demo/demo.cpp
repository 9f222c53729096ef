#include "demo/demo.h"

#include "demo/follows.h"
#include "demo/local_server.h"
#include "demo/population.h"
#include "demo/traffic.h"
#include "fleetfile/fleet_file.h"
#include "ops/health/watch/rules.h"
#include "ops/support/paths.h"
#include "redis/info.h"
#include "redis/parallel.h"
#include "unread/tools/footprint.h"
#include "unread/tools/server_costs.h"

#include <QDir>

#include <cmath>

namespace unread::demo {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t serverCount = 6;
constexpr std::size_t hotServer = 3;
constexpr std::size_t forgetfulServer = 1;
constexpr double hotShareAtStart = 0.66;
constexpr std::chrono::seconds hotServerFillsIn = 15min;

/// The users who start in one scheme. Lists are cut where a longer one would look the same and only load slower.
struct Cohort {
    Scheme scheme;
    std::int64_t users;
    std::int64_t longestList;
};
constexpr std::array cohorts{Cohort{Scheme::Set, 90, 1200}, Cohort{Scheme::SetCounter, 50, 1200},
                             Cohort{Scheme::Bloom, 90, 450}, Cohort{Scheme::Packed, 70, 105},
                             Cohort{Scheme::Timed, 40, 105}};

/// The sets that fill the hot server, by the rank of their user. A set's table doubles as it passes a power of two.
struct Hoard {
    std::size_t rank;
    std::string_view type;
    std::int64_t size;
};
constexpr std::array hoards{Hoard{0, "trade", 17'000}, Hoard{0, "logistics", 4'500}, Hoard{1, "promo", 8'500},
                            Hoard{2, "item", 4'300}};

/// A writer whose new lists start in `scheme`, and who is patient, since all load at once.
Config loaderConfig(Config config, Scheme scheme) {
    config.settings.scheme = scheme;
    config.servers.timeout = 30s;
    return config;
}

std::int64_t firstUserOf(std::size_t cohort) {
    std::int64_t first = 0;
    for (const Cohort& earlier : std::span(cohorts).first(cohort)) {
        first += earlier.users;
    }
    return first;
}

void loadCohort(const Config& config, Inbox& inbox, std::size_t index) {
    const Cohort& cohort = cohorts.at(index);
    Store store(loaderConfig(config, cohort.scheme));
    const Population population{.longestList = cohort.longestList, .oldest = std::chrono::days(5)};
    loadPopulation(store, population, cohort.users, firstUserOf(index), std::bind_front(&Inbox::add, &inbox));
}

/// Gives big sets to the first users after the cohorts whom the ring puts on `hot`.
std::vector<ListId> loadHoards(Store& store, Inbox& inbox, const redis::Node& hot) {
    constexpr std::size_t batchSize = 1000;
    redis::Client& client = store.keyspace().client();
    std::vector<std::string> users;
    for (std::int64_t number = firstUserOf(cohorts.size()); users.size() <= hoards.back().rank; ++number) {
        const std::string user = Population::nameOf(number);
        if (&client.node(store.keyspace().locate(KeyKind::Pin, {user}).route) == &hot) {
            users.push_back(user);
        }
    }
    std::vector<ListId> lists;
    const Timestamp now = store.keyspace().now();
    for (const Hoard& hoard : hoards) {
        const ListId& list = lists.emplace_back(ListId{users.at(hoard.rank), std::string(hoard.type)});
        std::mt19937_64 random(lists.size());
        std::vector<Message> batch;
        for (std::int64_t left = hoard.size; left > 0; --left) {
            batch.push_back({list.user, list.type, Population::idFrom(random()), now});
            if (batch.size() == batchSize || left == 1) {
                inbox.add(batch);
                for (const auto& result : store.record(std::exchange(batch, {}))) {
                    result.value();
                }
            }
        }
    }
    return lists;
}

/// A user whom the traffic passes by, with a filter whose counter is gone, as an eviction would leave it.
void loadStuckBadge(const Config& config, Inbox& inbox) {
    const ListId list{Population::nameOf(998), "trade"};
    Store store(loaderConfig(config, Scheme::Bloom));
    for (std::uint64_t id = 1; id <= 12; ++id) {
        store.record(list.user, list.type, Population::idFrom(id));
        inbox.add({{{list.user, list.type, Population::idFrom(id), systemTime()}}});
    }
    const KeyAddress counter = store.keyspace().locate(KeyKind::Counter, list);
    counter.client->call(counter.route, {"UNLINK", counter.key});
}

/// A user whom the traffic passes by, whose events have come in the wrong order: the read first, then a message's
/// deletion, and the messages last.
void loadLateEvents(const Config& config, Inbox& inbox) {
    const ListId list{Population::nameOf(997), "trade"};
    Store store(loaderConfig(config, Scheme::Timed));
    const Timestamp now = store.keyspace().now();
    const auto sent = [&](int number) { return now - 1h * number * number / 20; };
    store.markRead(list.user, list.type, sent(26));
    constexpr std::array deletions{4, 11, 19};
    for (const int deleted : deletions) {
        store.retract(list.user, list.type, Population::idFrom(static_cast<std::uint64_t>(deleted)), sent(deleted - 1));
    }
    for (int number = 1; number <= 32; ++number) {
        const Message message{list.user, list.type, Population::idFrom(static_cast<std::uint64_t>(number)),
                              sent(number)};
        store.record({&message, 1}).front().value();
        if (number < 26 && std::ranges::count(deletions, number) == 0) {
            inbox.add({&message, 1});
        }
    }
}

/// Messages that never reached one server, so that only an audit shows what is wrong. Their users never read.
void loseMessages(Store& store, Inbox& inbox, const Audience& audience, const redis::Node& server) {
    redis::Client& client = store.keyspace().client();
    const Timestamp sent = systemTime() - 20min;
    std::mt19937_64 random(audience.nonReaders.size());
    for (const std::string& user : audience.nonReaders) {
        if (&client.node(store.keyspace().locate(KeyKind::Pin, {user}).route) == &server) {
            for (const char* type : {"trade", "refund", "logistics"}) {
                inbox.add({{{user, type, Population::idFrom(random()), sent}}});
            }
        }
    }
}

void addUsers(Audience& audience) {
    for (std::int64_t number = 0; number < firstUserOf(cohorts.size()); ++number) {
        const SyntheticUser user = Population{.longestList = 1}.user(number);
        (user.active ? audience.readers : audience.nonReaders).push_back(user.name);
    }
}

Audience populateOldService(const Config& config, Inbox& inbox) {
    Store store(loaderConfig(config, Scheme::Set), systemTime, Announce::No);
    loadPopulation(store, {.longestList = 600, .oldest = std::chrono::days(5)}, firstUserOf(1), 0,
                   std::bind_front(&Inbox::add, &inbox));
    for (redis::Node* node : store.keyspace().client().primaries()) {
        const std::int64_t used = redis::Info(node->call({"INFO", "memory"}).text()).usedBytes().value_or(0);
        node->call({"CONFIG", "SET", "maxmemory", std::to_string(((used >> 20) + 3) << 20)});
    }
    Audience audience;
    addUsers(audience);
    return audience;
}

/// Loads the servers, and then sets their limit from what the hot one uses, which differs between server versions.
Audience populate(const Config& config, Inbox& inbox) {
    Store store(loaderConfig(config, Scheme::Set));
    const auto nodes = store.keyspace().client().primaries();
    redis::Node& hot = *nodes.at(hotServer);
    Audience audience;
    inParallel(cohorts.size() + 1, [&](std::size_t part) {
        if (part < cohorts.size()) {
            loadCohort(config, inbox, part);
        } else {
            audience.flooded = loadHoards(store, inbox, hot);
            // The biggest set is left still. An undo skips lists that have moved on, and should have one to restore.
            audience.flooded.erase(audience.flooded.begin());
        }
    });
    loadStuckBadge(config, inbox);
    loadLateEvents(config, inbox);
    loadFollowGraph(store.keyspace().client());
    addUsers(audience);
    loseMessages(store, inbox, audience, *nodes.at(forgetfulServer));

    // A member takes twice as much on Redis 7.0 as on Valkey.
    constexpr std::int64_t members = 1100;
    const auto costs = footprint::measureServer(store.keyspace(), {});
    const auto measured = costs.ok() ? costs.value().measuredSet(members, false) : std::nullopt;
    const double bytesPerSetMember = static_cast<double>(measured.value_or(footprint::setKey(0, members))) / members;

    constexpr double step = 512 * 1024;
    const auto used = static_cast<double>(redis::Info(hot.call({"INFO", "memory"}).text()).usedBytes().value_or(0));
    const double limit = std::round(used / hotShareAtStart / step) * step;
    for (redis::Node* node : nodes) {
        node->call({"CONFIG", "SET", "maxmemory", std::to_string(std::llround(limit))});
        node->call({"CONFIG", "RESETSTAT"}); // The loading would dwarf the traffic in the chart of operations.
    }
    audience.floodPerSecond = (limit - used) / bytesPerSetMember / hotServerFillsIn.count();
    return audience;
}

} // namespace

struct Demo::Parts {
    std::array<std::optional<LocalServer>, serverCount> servers;
    FleetSpec spec;
    QTemporaryDir folder{QDir::tempPath() + "/unread-demo-XXXXXX"};
    std::optional<Inbox> inbox;
    std::optional<Traffic> traffic;
};

Demo::Demo(Story story) : parts_(std::make_unique<Parts>()) {
    if (!parts_->folder.isValid()) {
        throw Error(ErrorKind::Storage, "cannot make the demo's folder: " + parts_->folder.errorString().toStdString());
    }
    std::vector<std::string> urls;
    for (auto& server : std::span(parts_->servers).first(story == Story::OldService ? 3 : serverCount)) {
        // Without eviction a full server stays full, with every badge intact, until somebody rescues it.
        urls.push_back(server.emplace(QStringList{"--maxmemory-policy", "noeviction"}).url());
    }
    FleetSpec& spec = parts_->spec = fleetFromUrls(urls);
    spec.name = "Demo (synthetic data)";
    spec.config.servers.mode = redis::Mode::Sharded;
    spec.config.servers.timeout = 2s;
    spec.config.settings.types = Population::types();
    spec.config.settings.scheme = Scheme::Set;
    const QString database = parts_->folder.filePath("service.sqlite");
    Inbox& inbox = parts_->inbox.emplace(database);
    const auto saveFiles = [&] {
        ops::writeFileAtomically(fleetFile(), formatFleetFile(spec));
        // A home that cannot be written only leaves the demo without its database.
        (void)attempt([&] {
            ops::saveRules(ops::rulesPath(spec), {.database = {"sqlite:" + database.toStdString(), Inbox::query}});
        });
    };

    if (story == Story::OldService) {
        FleetSpec fresh = spec;
        fresh.name = "Demo, timed (synthetic data)";
        fresh.config.settings.scheme = usualScheme;
        ops::writeFileAtomically(parts_->folder.filePath(newFleetFile), formatFleetFile(fresh));
        spec.config.keys = KeyTemplates{{{KeyKind::Set, "unread:<user>:<type>"}}};
        spec.config.servers.shardBy = redis::ShardBy::Key;
        parts_->traffic.emplace(spec.config, populateOldService(spec.config, inbox), inbox, fresh.config);
        saveFiles();
        return;
    }
    parts_->traffic.emplace(spec.config, populate(spec.config, inbox), inbox);
    saveFiles();
}

Demo::~Demo() {
    QFile::remove(ops::rulesPath(parts_->spec));
}

const FleetSpec& Demo::spec() const {
    return parts_->spec;
}

QString Demo::fleetFile() const {
    return parts_->folder.filePath("fleet.toml");
}

} // namespace unread::demo
