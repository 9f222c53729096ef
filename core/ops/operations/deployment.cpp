#include "ops/operations/deployment.h"

#include "ops/fleet/saved_fleets.h"

namespace unread::ops {
namespace {

/// By language.
constexpr std::array codeWithClients{
    R"(from unread_client import Moving, Unread

unread = Moving(Unread.from_fleet_file("old.toml"), Unread.from_fleet_file("new.toml"))
)",
    R"(Moving unread = new Moving(Unread.fromFleetFile("old.toml"), Unread.fromFleetFile("new.toml"));
)",
    R"(unread::Store old(unread::withServerSettings(unread::loadFleetFile("old.toml")).config);
unread::Store fresh(unread::withServerSettings(unread::loadFleetFile("new.toml")).config);
unread::Moving counters(old, fresh);
)"};

constexpr std::array codeAroundOwnCode{
    R"(from unread_client import Moving, Unread


class OldCode:
    """Calls the code that the service has today."""

    def record(self, user, kind, message):
        return add_unread(user, kind, message), count_unread(user, kind)

    def count(self, user, kind):
        return count_unread(user, kind)

    def mark_read(self, user, kind):
        clear_unread(user, kind)


unread = Moving(OldCode(), Unread.from_fleet_file("new.toml"))
)",
    R"(// Calls the code that the service has today.
Moving.OwnCode old = new Moving.OwnCode() {
    public Recorded record(String user, String type, String id) {
        return new Recorded(addUnread(user, type, id), countUnread(user, type));
    }

    public long count(String user, String type) {
        return countUnread(user, type);
    }

    public void markRead(String user, String type) {
        clearUnread(user, type);
    }
};
Moving unread = new Moving(old, Unread.fromFleetFile("new.toml"));
)",
    R"(// Calls the code that the service has today.
const unread::Moving::OwnCode old{
    .record = [](auto user, auto type, auto id) {
        return unread::Recorded{addUnread(user, type, id), countUnread(user, type)};
    },
    .count = [](auto user, auto type) { return countUnread(user, type); },
    .markRead = [](auto user, auto type) { clearUnread(user, type); }};
unread::Store fresh(unread::withServerSettings(unread::loadFleetFile("new.toml")).config);
unread::Moving counters(old, fresh);
)"};

} // namespace

std::string_view movingCode(ServiceLanguage language, bool ownCode) {
    return (ownCode ? codeAroundOwnCode : codeWithClients).at(static_cast<std::size_t>(language));
}

FleetSpec fileForService(const OpenMove& move, Side side) {
    constexpr std::array variables{"REDIS_PASSWORD", "SENTINEL_PASSWORD", "COUNTER_PASSWORD",
                                   "COUNTER_SENTINEL_PASSWORD"};
    FleetSpec spec = move.steps.pair()[side].resolution().given;
    liftPasswords(spec);
    spec.config.readOnly = false;
    spec.config.servers.ssh.reset();
    for (std::size_t i = 0; i < (spec.config.counters ? variables.size() : 2); ++i) {
        const auto slot = static_cast<SecretSlot>(i);
        const bool named = spec.secrets.contains(slot) && spec.secrets[slot].kind == SecretSource::Kind::Environment;
        if (!named && (spec.secrets.contains(slot) || !spec.credentials(slot).password.empty())) {
            spec.secrets[slot] = {SecretSource::Kind::Environment,
                                  std::string(side == Side::New ? "NEW_" : "") + variables.at(i)};
        }
    }
    return spec;
}

} // namespace unread::ops
