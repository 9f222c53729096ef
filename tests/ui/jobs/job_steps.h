#pragma once

#include "ops/jobs/journal.h"
#include "ui/support/console.h"

namespace unread::test {

/// Opens the dialog of a new job from the Jobs page.
inline void newJob(const Console& console, const QString& kind) {
    console.showPage("jobs");
    console.trigger("newJob-" + kind);
}

/// Gives the users `u0`, `u1` and so on a trade list each, of that many ids.
inline void fillUsers(const TestFleet& servers, Scheme scheme, int users, int ids) {
    const auto fleet = servers.open(scheme);
    std::vector<Message> batch;
    for (int user = 0; user < users; ++user) {
        for (int id = 0; id < ids; ++id) {
            batch.push_back({"u" + std::to_string(user), "trade", idOf(id)});
        }
        if (batch.size() >= 1000 || user == users - 1) {
            for (const auto& result : fleet->store().record(std::exchange(batch, {}))) {
                (void)result.value();
            }
        }
    }
}

[[nodiscard]] inline ops::JobReport lastJob(const TestFleet& servers) {
    return ops::Journal().jobs(servers.spec).at(0);
}

} // namespace unread::test
