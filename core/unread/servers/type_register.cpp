#include "unread/servers/type_register.h"

#include "redis/parallel.h"
#include "unread/schemes/scripts.h"
#include "unread/servers/fields.h"
#include "unread/servers/list_call.h"
#include "words/common.h"

#include <algorithm>

namespace unread {
namespace {

constexpr auto tooManyStoredTypesText =
    WORDING("tooManyStoredTypes", "the fleet has more than 10,000 types, so a user's lists cannot all be found; name "
                                  "the type, or check the key templates");

using namespace std::chrono_literals;

constexpr std::size_t mostRegisteredTypes = 10'000;

std::set<std::string> typesInLines(std::string_view lines) {
    std::set<std::string> types;
    for (const std::string_view line : split(lines, '\n')) {
        if (!line.empty()) {
            types.insert(percentDecoded(line).value_or(std::string(line)));
        }
    }
    return types;
}

} // namespace

redis::Place TypeRegister::registerOf(redis::Place place) {
    redis::Client& client = keyspace_.client();
    return client.mode() == redis::Mode::Sharded ? place : client.route(typesKey).place;
}

std::set<redis::Place> TypeRegister::allRegisters() {
    std::set<redis::Place> places;
    for (const redis::Route& route : keyspace_.client().routesOfShared(typesKey)) {
        places.insert(route.place);
    }
    return places;
}

void TypeRegister::keep(const Names& types) {
    const std::lock_guard lock(mutex_);
    all_.insert(types.begin(), types.end());
    own_.insert(types.begin(), types.end());
}

void TypeRegister::note(const std::set<std::pair<redis::Place, std::string>>& lists) {
    std::set<redis::Place> lacking;
    for (const auto& [place, type] : lists) {
        const redis::Place where = registerOf(place);
        const std::lock_guard lock(mutex_);
        if (Copy& copy = copies_[where]; own_.size() <= mostRegisteredTypes && copy.offered.insert(type).second) {
            own_.insert(type);
            all_.insert(type);
            // An operator's write leaves no register among another service's keys. A service's refresh() does.
            if (!copy.stored.contains(type) && !keyspace_.config().externalWriters()) {
                lacking.insert(where);
            }
        }
    }
    ask(lacking, "add");
}

std::map<redis::Place, std::string> TypeRegister::ask(const std::set<redis::Place>& registers, std::string_view role,
                                                      std::optional<Millis> retryFor) {
    const auto began = SteadyClock::now();
    const bool writable = !keyspace_.config().readOnly;
    std::vector<redis::Request> requests;
    for (const redis::Place place : registers) {
        const std::lock_guard lock(mutex_);
        const Copy& copy = copies_[place];
        redis::Command command(scripts().types, 1);
        command.add(typesKey).add(writable ? role : "look").add(copy.stamp).add(copy.position);
        for (const std::string& type : own_) {
            if (writable && !copy.full && !copy.stored.contains(type)) {
                command.add(type);
            }
        }
        requests.push_back({{place}, std::move(command)});
    }
    const auto replies = keyspace_.client().run(requests, retryFor);
    std::map<redis::Place, std::string> turns;
    for (std::size_t i = 0; i < requests.size(); ++i) {
        const std::lock_guard lock(mutex_);
        Copy& copy = copies_[requests[i].route.place];
        const auto taken = attempt([&] {
            const redis::Reply& reply = replies[i].value();
            if (reply.array().size() > 3) {
                copy.stored = typesInLines(reply.at(3).text());
                copy.stamp = reply.at(2).text();
                all_.insert(copy.stored.begin(), copy.stored.end());
            }
            copy.asked = began;
            copy.full = reply.at(0).text() == "full";
            copy.complete = copy.complete || reply.at(0).text() == "complete";
            if (!reply.at(1).text().empty()) {
                turns[requests[i].route.place] = reply.at(1).text();
            }
        });
        copy.failure = taken.ok() ? std::nullopt : std::optional(taken.error());
    }
    return turns;
}

std::string TypeRegister::scanPage(redis::Place place, const std::string& position) {
    redis::Client& client = keyspace_.client();
    if (keyspace_.config().counters && position.ends_with(" 0") && std::ranges::count(position, ' ') == 2 &&
        !keyspace_.client(StoreKind::Counters).primaries().front()->isProxy()) {
        // A list may have only its counter, and that store need not run scripts.
        TypeScan counters(keyspace_, std::array{StoreKind::Counters});
        counters.advance(redis::Deadline::max());
        keep(counters.types());
    }
    const bool severalServers = client.mode() == redis::Mode::Cluster || keepsUsersApart(keyspace_);
    redis::Command command(scripts().scanTypes, 1);
    command.add(position).add(severalServers ? "1" : "0").addAll(keyspace_.layout().patterns());
    const redis::Route route = client.mode() == redis::Mode::Cluster ? client.route(position) : redis::Route{place};
    const std::vector<std::string> page = client.call(route, std::move(command)).texts();
    const std::string& next = page.at(0);
    keep({page.begin() + 1, page.end()});
    return next;
}

bool TypeRegister::scan(const std::set<redis::Place>& registers) {
    const std::map<redis::Place, std::string> granted = ask(registers, "scan");
    std::vector<std::pair<redis::Place, std::string>> turns(granted.begin(), granted.end());
    std::vector<Result<void>> outcomes(turns.size());
    const auto deadline = SteadyClock::now() + 250ms;
    inParallel(turns.size(), [&](std::size_t i) {
        outcomes[i] = attempt([&] {
            do {
                turns[i].second = scanPage(turns[i].first, turns[i].second);
            } while (!turns[i].second.ends_with(" done") && SteadyClock::now() < deadline);
        });
    });
    std::set<redis::Place> scanned;
    for (const auto& [place, position] : turns) {
        const std::lock_guard lock(mutex_);
        copies_[place].position = position;
        scanned.insert(place);
    }
    ask(scanned, "add");
    for (std::size_t i = 0; i < turns.size(); ++i) {
        if (const std::lock_guard lock(mutex_); !outcomes[i].ok()) {
            copies_[turns[i].first].failure = outcomes[i].error();
        }
    }
    return !turns.empty();
}

void TypeRegister::refresh() {
    (void)attempt([this] { scan(allRegisters()); });
}

std::vector<std::string> TypeRegister::of(std::string_view user) {
    redis::Client& client = keyspace_.client();
    const bool onOneShard = client.options().shardBy == redis::ShardBy::User && client.places(user, user);
    const auto began = SteadyClock::now();
    for (const redis::Place place : onOneShard ? std::set{registerOf(client.route(user).place)} : allRegisters()) {
        std::unique_lock lock(mutex_);
        const Copy& copy = copies_[place];
        if (copy.complete && began > copy.asked + 1500ms) {
            lock.unlock();
            ask({place}, "add", std::nullopt);
            lock.lock();
            if (copy.failure) {
                throw Error(*copy.failure);
            }
        }
        for (bool first = true, scanned = true; !copy.complete && !copy.full; first = false) {
            if (!first && copy.failure) {
                throw Error(*copy.failure);
            }
            if (!first && SteadyClock::now() > began + 5s) {
                throw Error(
                    ErrorKind::Unreachable,
                    WORDING(
                        "stillScanningTypes",
                        "the servers' keys are still being scanned for their types; try again, or configure types"));
            }
            lock.unlock();
            std::this_thread::sleep_for(scanned ? 0ms : 50ms);
            scanned = scan({place});
            lock.lock();
        }
        if (copy.full) {
            throw Error(ErrorKind::Unsupported, tooManyStoredTypesText);
        }
    }
    const std::lock_guard lock(mutex_);
    return {all_.begin(), all_.end()};
}

bool TypeRegister::readRegisters() {
    std::vector<redis::Request> requests;
    for (const redis::Place place : allRegisters()) {
        requests.push_back({{place}, {"GETRANGE", typesKey, "0", "4194303"}});
    }
    bool vouch = true;
    const auto replies = keyspace_.client().run(requests, 0ms);
    for (std::size_t i = 0; i < replies.size(); ++i) {
        const std::string_view value = replies[i].ok() ? replies[i].value().bytes : std::string_view();
        const std::string_view header = value.starts_with("1 ") ? value.substr(0, value.find('\n')) : "";
        Fields fields = fieldsIn(header);
        // A scan that is long overdue shows that no writer keeps this register any more.
        const Timestamp due(Millis(parseNumber<std::int64_t>(fields["due"]).value_or(0)));
        vouch = vouch && !fields["complete"].empty() && fields["full"].empty() && keyspace_.now() < due + 5min;
        const std::lock_guard lock(mutex_);
        Copy& copy = copies_[requests[i].route.place];
        copy.stamp = fields["stamp"];
        copy.stored = typesInLines(header.empty() ? "" : value.substr(header.size()));
        all_.insert(copy.stored.begin(), copy.stored.end());
    }
    return vouch;
}

KnownTypes TypeRegister::look() {
    const std::lock_guard turn(looking_);
    const bool vouched = readRegisters();
    if (const auto began = SteadyClock::now(); !vouched && began >= scanDue_) {
        if (!scan_) {
            scan_.emplace(keyspace_, keyspace_.stores());
        }
        scan_->advance(began + 3s);
        const Names found = scan_->types();
        remember(std::vector(found.begin(), found.end()));
        const auto ended = SteadyClock::now();
        scanDue_ = ended + 5s + (ended - began) * (scan_->done() ? 100 : 2);
        if (scan_->done()) {
            scanned_ = true;
            scan_.reset();
        }
    }
    const std::lock_guard lock(mutex_);
    if (all_.size() > mostRegisteredTypes) {
        throw Error(ErrorKind::Unsupported, tooManyStoredTypesText);
    }
    return {{all_.begin(), all_.end()}, vouched || scanned_};
}

void TypeRegister::remember(std::span<const std::string> types) {
    const std::lock_guard lock(mutex_);
    all_.insert(types.begin(), types.end());
}

void TypeRegister::complete(std::span<const std::string> types) {
    remember(types);
    if (keyspace_.config().readOnly || !attempt([this] { return readRegisters(); }).ok()) {
        return;
    }
    const Names wanted(types.begin(), types.end());
    keep(wanted);
    std::set<redis::Place> lacking;
    for (const std::lock_guard lock(mutex_); const auto& [place, copy] : copies_) {
        if (!copy.stamp.empty() && !std::ranges::includes(copy.stored, wanted)) {
            lacking.insert(place);
        }
    }
    ask(lacking, "add");
}

} // namespace unread
