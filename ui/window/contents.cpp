#include "ui/window/contents.h"

#include "ui/fleet/fleet_page.h"
#include "ui/health/health_page.h"
#include "ui/jobs/jobs_page.h"
#include "ui/keys/keys_page.h"
#include "ui/move/move_page.h"
#include "ui/planner/planner_page.h"
#include "ui/service/service_page.h"
#include "ui/session/page.h"
#include "ui/user/user_page.h"
#include "ui/users/users_page.h"
#include "ui/window/fleet_shelf.h"
#include "ui/window/jobs_feature.h"
#include "ui/window/main_window.h"

namespace unread::ui {
namespace {

template <class Kind>
Page* makePage(Session& session) {
    return new Kind(session);
}

} // namespace

std::vector<PageEntry> pageTable() {
    return {
        {"fleet", MainWindow::tr("Fleet"), makePage<FleetPage>},
        {"users", MainWindow::tr("Users"), makePage<UsersPage>},
        {"user", MainWindow::tr("User", "the page"), makePage<UserPage>},
        {"service", MainWindow::tr("Service", "the page"), makePage<ServicePage>},
        {"jobs", MainWindow::tr("Jobs"), makePage<JobsPage>},
        {"health", MainWindow::tr("Health"), makePage<HealthPage>},
        {"planner", MainWindow::tr("Planner"), makePage<PlannerPage>},
        {"keys", MainWindow::tr("Keys"), makePage<KeysPage>, "keys.md"},
        {"move", MainWindow::tr("Move"), makePage<MovePage>, "moving.md"},
    };
}

void installFeatures(MainWindow& window) {
    installConnections(window);
    installJobs(window);
}

} // namespace unread::ui
