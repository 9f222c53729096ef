#pragma once

#include "fleetfile/fleet_file.h"
#include "ops/jobs/move/move.h"
#include "support/exercise.h"
#include "support/unreadctl.h"

namespace unread::test {

/// The files of two fleets, and an operator who moves the first to the second on the command line.
struct MoveFiles {
    MoveFiles(const FleetSpec& old, const FleetSpec& fresh)
        : from(fileOf(old, "old.toml")), to(fileOf(fresh, "new.toml")) {}

    static QString fileOf(const FleetSpec& spec, const QString& name) {
        return scratchFile(formatFleetFile(spec), name);
    }

    /// `step` is such as "switch --apply".
    [[nodiscard]] QStringList command(const QString& step) const {
        return QStringList{"--json", "--fleet", from, "move"} + step.split(' ') + QStringList{"--to", to};
    }
    [[nodiscard]] CliResult run(const QString& step) const { return runCli(command(step)); }
    /// Throws unless it succeeds.
    QJsonValue take(const QString& step) const {
        const CliResult result = run(step);
        if (result.status != 0) {
            throw std::runtime_error(step.toStdString() + ": " + result.err + result.out.substr(0, 2000));
        }
        return result.json();
    }
    [[nodiscard]] std::string movingRequest() const { return "moving " + from.toStdString() + " " + to.toStdString(); }

    QString from;
    QString to;
};

/// The fleet of the first few of those servers.
[[nodiscard]] inline FleetSpec firstShards(const TestFleet& servers, std::size_t count) {
    FleetSpec spec = servers.spec;
    spec.config.servers.endpoints.resize(count);
    return spec;
}

/// The fleet of a service that has plain sets under its own names.
[[nodiscard]] inline FleetSpec withOwnSets(FleetSpec spec) {
    spec.config.keys = KeyTemplates{{{KeyKind::Set, "unread:<user>:<type>"}}};
    spec.config.settings.scheme = Scheme::Set;
    return spec;
}

[[nodiscard]] inline FleetSpec inScheme(FleetSpec spec, Scheme scheme) {
    spec.config.settings.scheme = scheme;
    spec.stated.settings.insert(Setting::Scheme);
    return spec;
}

/// Two fleets of sets, of which the old one has `users` lists of three.
struct SetsToMove {
    static constexpr int users = 30;

    SetsToMove() {
        for (int user = 0; user < users; ++user) {
            fill(before.store(), std::to_string(user), "trade", 3);
        }
    }
    void take(std::initializer_list<const char*> steps) const {
        std::ranges::for_each(steps, [this](const char* step) { move.take(step); });
    }
    void undo(int job) const {
        VERIFY_EXIT(runCli({"--fleet", move.from, "undo", QString::number(job), "--apply"}), 0);
    }

    TestFleet old;
    TestFleet fresh;
    Operator before{inScheme(old.spec, Scheme::Set)};
    Operator after{inScheme(fresh.spec, Scheme::Set)};
    MoveFiles move{before.fleet.spec(), after.fleet.spec()};
};

} // namespace unread::test
