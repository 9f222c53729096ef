#include "ui/frame/contents.h"

#include "ui/connect/fleet_shelf.h"
#include "ui/frame/main_window.h"
#include "ui/frame/page.h"
#include "ui/jobs/jobs_feature.h"
#include "ui/jobs/jobs_page.h"

namespace unread::ui {
namespace {

template <class Kind>
Page* makePage(Session& session) {
    return new Kind(session);
}

} // namespace

std::vector<PageEntry> pageTable() {
    return {
        // One line a page: {"fleet", MainWindow::tr("Fleet"), makePage<FleetPage>},
        {"jobs", MainWindow::tr("Jobs"), makePage<JobsPage>},
    };
}

void installFeatures(MainWindow& window) {
    installConnections(window);
    installJobs(window);
}

} // namespace unread::ui
