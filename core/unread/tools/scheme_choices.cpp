#include "unread/scheme_choices.h"

#include "unread/schemes/scripts.h"
#include "unread/servers/batch.h"
#include "unread/tools/change.h"
#include "words/common.h"

namespace unread {

KeyAddress SchemeChoices::locate(const SchemeChoice& choice) {
    if (!choice.user.empty()) {
        return keyspace_.locate(KeyKind::Pin, {choice.user}, choice.node);
    }
    redis::Client& client = keyspace_.client();
    const auto route = choice.node != nullptr ? client.routeAsFound(defaultSchemeKey, defaultSchemeKey, *choice.node)
                                              : client.route(defaultSchemeKey);
    return {&client, route, std::string(defaultSchemeKey)};
}

void SchemeChoices::requireChoosable(std::optional<Scheme> scheme) const {
    keyspace_.requireWritable();
    requirePossible({Action::Migrate, scheme.value_or(Scheme::SetCounter)}, keyspace_);
}

std::vector<Result<SchemeChoice>> SchemeChoices::read(std::span<const SchemeChoice> choices) {
    Batch batch;
    std::vector<Batch::Ticket> tickets;
    for (const SchemeChoice& choice : choices) {
        tickets.push_back(batch.add("GETRANGE", locate(choice), {"0", "63"}));
    }
    batch.run();
    std::vector<Result<SchemeChoice>> results;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const auto& reply = batch[tickets[i]];
        if (!reply.ok() && reply.error().kind() == ErrorKind::WrongType) {
            const KeyAddress address = locate(choices[i]);
            results.emplace_back(
                Error(ErrorKind::WrongType, WORDING("wrongType", "%1: key %2 holds the wrong type")(
                                                address.client->node(address.route).address(), inQuotes(address.key))));
        } else {
            results.push_back(attempt([&] {
                return SchemeChoice{choices[i].user, choices[i].node, reply.value().text()};
            }));
        }
    }
    return results;
}

std::vector<Result<std::string>> SchemeChoices::write(std::span<const SchemeChoice> choices,
                                                      std::span<const std::string> expected) {
    Batch batch;
    std::vector<Batch::Ticket> tickets;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const KeyAddress address = locate(choices[i]);
        if (!choices[i].value.empty()) {
            address.requireHome(choices[i].user);
        }
        redis::Command command(scripts().choose, 1);
        command.add(address.key).add(choices[i].value);
        if (!expected.empty()) {
            command.add(expected[i]);
        }
        tickets.push_back(batch.add(*address.client, address.route, std::move(command)));
    }
    batch.run();
    keyspace_.forgetDefaultScheme();
    std::vector<Result<std::string>> results;
    results.reserve(tickets.size());
    for (const auto& ticket : tickets) {
        results.push_back(attempt([&] { return batch[ticket].value().text(); }));
    }
    return results;
}

std::vector<Result<SchemeChoice>> SchemeChoices::defaultCopies() {
    redis::Client& client = keyspace_.client();
    std::vector<SchemeChoice> copies;
    for (const auto& route : client.routesOfShared(defaultSchemeKey)) {
        copies.push_back({"", &client.node(route)});
    }
    return read(copies);
}

DefaultScheme SchemeChoices::defaultScheme() {
    const Scheme configured = keyspace_.nearestSupported(keyspace_.config().scheme());
    DefaultScheme result{configured};
    if (keyspace_.config().externalWriters()) {
        return result;
    }
    const auto copies = defaultCopies();
    std::set<Scheme> seen;
    for (const auto& copy : copies) {
        if (!copy.ok() && copy.error().kind() != ErrorKind::WrongType) {
            result.unreachable.push_back(copy.error());
            continue;
        }
        const std::string& value = copy.value().value;
        const auto stored = schemeNames.find(value);
        if (!stored && !value.empty()) {
            throw Error(
                ErrorKind::Damaged,
                WORDING("unknownDefault", "%1: key 'ur:default' holds %2, which is no scheme that this release knows")(
                    copy.value().node->address(), inQuotes(value)));
        }
        seen.insert(stored.value_or(configured));
        if (stored && !result.stored) {
            result.scheme = *stored;
            result.stored = true;
        }
    }
    if (seen.empty()) {
        throw Error(result.unreachable.front());
    }
    result.uniform = seen.size() == 1;
    return result;
}

void SchemeChoices::setDefaultScheme(Scheme scheme) {
    requireChoosable(scheme);
    std::vector<SchemeChoice> copies;
    for (const auto& copy : defaultCopies()) {
        copies.push_back({"", copy.value().node, std::string(schemeNames(scheme))});
    }
    for (const auto& result : write(copies)) {
        result.value();
    }
}

void SchemeChoices::pin(std::string_view user, Scheme scheme) {
    validateUser(user);
    requireChoosable(scheme);
    const SchemeChoice choice{std::string(user), nullptr, std::string(schemeNames(scheme))};
    write({&choice, 1}).front().value();
}

bool SchemeChoices::unpin(std::string_view user) {
    validateUser(user);
    requireChoosable(std::nullopt);
    const SchemeChoice choice{std::string(user)};
    return !write({&choice, 1}).front().value().empty();
}

} // namespace unread
