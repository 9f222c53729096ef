#pragma once

#include "ops/jobs/move/move.h"

namespace unread::ops {

/// A move with both its fleets, which front ends keep. Its copy, and the dropping of the old keys, are jobs.
struct OpenMove {
    /// Asks both fleets, and throws Unsupported if no move between them can work. `fresh` is what `path` holds, with
    /// its passwords.
    OpenMove(std::shared_ptr<Fleet> old, const FleetSpec& fresh, QString path);

    [[nodiscard]] JobSpec job(JobKind kind) const {
        return {.kind = kind, .source = file.toStdString(), .destination = to};
    }

    QString file;
    std::shared_ptr<Fleet> from;
    std::shared_ptr<Fleet> to;
    Move steps;
};

/// Reads the new fleet's file. If it has a server of the old fleet, it takes from that a password that it lacks.
[[nodiscard]] FleetSpec readDestination(const Fleet& old, const QString& path);

/// Writes the file of the fleet with one more shard, and gives its path: `path`, or without one a new saved fleet's.
/// `name` is needed if the shards have names. Throws unless the server answers, and for a fleet that cannot grow so.
[[nodiscard]] QString saveWithShard(Fleet& fleet, std::string_view url, const std::string& name, QString path);

} // namespace unread::ops
