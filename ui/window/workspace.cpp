#include "ui/window/workspace.h"

#include "ops/health/watch/health_watcher.h"
#include "ops/support/format.h"
#include "ui/charts/line_chart.h"
#include "ui/fleet/publish_dialog.h"
#include "ui/health/notifications.h"
#include "ui/session/mismatch_banner.h"
#include "ui/session/session.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/manual.h"
#include "ui/window/sidebar.h"
#include "ui/window/snapshot_banner.h"
#include "ui/window/top_bar.h"

#include <QStackedWidget>

namespace unread::ui {
namespace {

/// Connecting to every instance keeps the cores busy for a moment, which would draw a step out.
constexpr Millis timeForFirstPolls{60};
/// Without one, two steps can come between two turns of any other timer.
constexpr Millis restBetweenSteps{2};

} // namespace

Workspace::Workspace(Session& session, QMenu* fleets, QWidget* parent, const std::function<void()>& shown)
    : QWidget(parent) {
    setObjectName("workspace");
    hide();
    parent->layout()->addWidget(this);
    // These can come before any page is there.
    connect(&session, &Session::requestPage, this, &Workspace::showPage);
    connect(&session, &Session::requestPublish, this, [this, &session] { (new PublishDialog(session, this))->open(); });
    connect(&session.watcher(), &ops::HealthWatcher::happened,
            new Notifications(ops::displayText(session.spec().displayName()), this), &Notifications::tell);
    steps_.emplace_back([this, &session, fleets] { buildFrame(session, fleets); });
    // The first chart of a process takes as long as a page.
    steps_.emplace_back([] { const LineChart first(Unit::Bytes, Unit::Bytes); });
    for (int index = 0; index < std::ssize(entries_); ++index) {
        steps_.emplace_back([this, &session, index] { makePage(session, index); });
        steps_.emplace_back([this] { pages_->addWidget(made_.release()); });
    }
    steps_.emplace_back([this] { layout()->activate(); });
    steps_.emplace_back([this, &session, shown] {
        showPageAt(current_);
        if (session.census()) {
            Q_EMIT session.censusChanged(); // These pages have taken the session over from another window's.
        }
        show();
        shown();
    });
    connect(&stepper_, &QTimer::timeout, this, &Workspace::takeStep);
    stepper_.setTimerType(Qt::PreciseTimer);
    stepper_.start(timeForFirstPolls);
}

void Workspace::buildNow() {
    while (!steps_.empty()) {
        takeStep();
    }
}

void Workspace::takeStep() {
    const std::function<void()> step = std::move(steps_.front());
    steps_.pop_front();
    stepper_.stop();
    step();
    if (!steps_.empty()) {
        stepper_.start(restBetweenSteps);
    }
}

void Workspace::buildFrame(Session& session, QMenu* fleets) {
    sidebar_ = new Sidebar(entries_);
    topBar_ = new TopBar(session, fleets);
    pages_ = new QStackedWidget;
    auto* mismatch = new MismatchBanner(session);
    connect(pages_, &QStackedWidget::currentChanged, mismatch, [this, mismatch](int index) {
        if (index >= 0) {
            mismatch->setPage(entries_.at(static_cast<std::size_t>(index)).id);
        }
    });
    connect(sidebar_, &Sidebar::chosen, this, &Workspace::showPageAt);
    setLayout(
        hbox({sidebar_, {vbox({topBar_, new SnapshotBanner(session.snapshots()), mismatch, {pages_, 1}}, 0), 1}}, 0));
}

void Workspace::makePage(Session& session, int index) {
    const PageEntry& entry = entries_.at(static_cast<std::size_t>(index));
    made_.reset(entry.make(session));
    Page* page = made_.get();
    page->setObjectName(entry.id + "Page");
    setManualPage(page, entry.manual);
    connect(page, &Page::wantsFront, this, [this, index] { showPageAt(index); });
    const auto showAttention = [this, page, index] {
        sidebar_->setAttention(index, page->attention().text, page->attention().tone);
    };
    connect(page, &Page::attentionChanged, this, showAttention);
    showAttention();
}

void Workspace::showPage(const QString& id) {
    showPageAt(static_cast<int>(std::ranges::find(entries_, id, &PageEntry::id) - entries_.begin()));
}

QString Workspace::currentId() const {
    return entries_.at(static_cast<std::size_t>(current_)).id;
}

Page* Workspace::currentPage() const {
    return qobject_cast<Page*>(pages_->currentWidget());
}

void Workspace::focusFindUser() {
    topBar_->focusFindUser();
}

void Workspace::showPageAt(int index) {
    current_ = index < std::ssize(entries_) ? index : current_;
    if (steps_.empty()) {
        sidebar_->setCurrent(current_);
        pages_->setCurrentIndex(current_);
    }
}

} // namespace unread::ui
