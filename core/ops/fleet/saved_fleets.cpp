#include "ops/fleet/saved_fleets.h"

#include "fleetfile/fleet_file.h"
#include "ops/support/paths.h"
#include "words/common.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace unread::ops {
namespace {

constexpr qsizetype longestFleetFileStem = 48;

QDir fleetsFolder() {
    return {configFolder() + "/fleets"};
}

QString sortName(const SavedFleet& fleet) {
    return fleet.spec.ok() ? QString::fromStdString(fleet.spec.value().displayName())
                           : QFileInfo(fleet.path).completeBaseName();
}

void liftGroup(redis::ServerOptions& group) {
    redis::Credentials& shared = namesSentinels(group) ? group.sentinelCredentials : group.credentials;
    for (redis::Endpoint& endpoint : group.endpoints) {
        const std::string password = std::exchange(endpoint.credentials.password, {});
        if (password.empty()) {
            continue;
        }
        if (!shared.password.empty() && shared.password != password) {
            throw Error(ErrorKind::InvalidInput,
                        WORDING("passwordsDiffer",
                                "the password of %1 differs from another; a saved fleet has one for all its servers")(
                            endpoint.label()));
        }
        shared.password = password;
    }
}

} // namespace

std::vector<SavedFleet> savedFleets() {
    std::vector<SavedFleet> fleets;
    for (const QFileInfo& file : fleetsFolder().entryInfoList({"*.toml"}, QDir::Files, QDir::Name)) {
        fleets.push_back({file.filePath(), attempt([&] { return peekFleetFile(file.filesystemFilePath()); })});
    }
    std::stable_sort(fleets.begin(), fleets.end(), [](const SavedFleet& a, const SavedFleet& b) {
        return sortName(a).compare(sortName(b), Qt::CaseInsensitive) < 0;
    });
    return fleets;
}

bool isSavedFleet(const QString& path) {
    return QFileInfo(path).path() == fleetsFolder().path();
}

QString newFleetPath(std::string_view name) {
    static const QRegularExpression gaps(R"([^\p{L}\p{N}]+)");
    QString stem = QString::fromUtf8(name).toLower().split(gaps, Qt::SkipEmptyParts).join('-');
    stem = stem.isEmpty() ? "fleet" : stem.left(longestFleetFileStem);
    const QDir folder = fleetsFolder();
    QString file = stem + ".toml";
    for (int number = 2; folder.exists(file); ++number) {
        file = QString("%1-%2.toml").arg(stem).arg(number);
    }
    return folder.filePath(file);
}

void saveFleet(const FleetSpec& spec, const QString& path) {
    spec.config.validate();
    writeFileAtomically(path, formatFleetFile(spec));
}

void removeFleet(const QString& path) {
    QFile file(path);
    if (file.exists() && !file.remove()) {
        throw Error(ErrorKind::Storage, WORDING("cannotRemove", "cannot remove %1: %2")(
                                            path.toStdString(), file.errorString().toStdString()));
    }
}

bool namesSentinels(const redis::ServerOptions& group) {
    return group.mode == redis::Mode::Sentinel || !group.masterName.empty() ||
           group.sentinelCredentials != redis::Credentials();
}

void setPassword(FleetSpec& spec, SecretSlot slot, const std::string& password) {
    spec.credentials(slot).password = password;
    const bool main = slot == SecretSlot::Servers || slot == SecretSlot::ServerSentinels;
    const bool sentinels = slot == SecretSlot::ServerSentinels || slot == SecretSlot::CounterSentinels;
    redis::ServerOptions& group = main || !spec.config.counters ? spec.config.servers : *spec.config.counters;
    if (sentinels == namesSentinels(group)) {
        for (redis::Endpoint& endpoint : group.endpoints) {
            endpoint.credentials.password.clear();
        }
    }
}

void takeLoneWordsAsPasswords(redis::ServerOptions& group, const redis::ServerOptions& saved) {
    for (redis::Endpoint& endpoint : group.endpoints) {
        redis::Credentials& login = endpoint.credentials;
        if (login.password.empty() && std::ranges::count(saved.endpoints, login, &redis::Endpoint::credentials) == 0) {
            login.password = std::exchange(login.user, {});
        }
    }
}

void liftPasswords(FleetSpec& spec) {
    liftGroup(spec.config.servers);
    if (spec.config.counters) {
        liftGroup(*spec.config.counters);
    }
}

} // namespace unread::ops
