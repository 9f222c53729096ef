#include "ui/frame/contents.h"

#include "ui/frame/main_window.h"
#include "ui/frame/page.h"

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
    };
}

void installFeatures([[maybe_unused]] MainWindow& window) {}

} // namespace unread::ui
