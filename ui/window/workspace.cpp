#include "ui/window/workspace.h"

#include "ui/session/mismatch_banner.h"
#include "ui/session/page.h"
#include "ui/session/session.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/manual.h"
#include "ui/window/sidebar.h"
#include "ui/window/snapshot_banner.h"
#include "ui/window/top_bar.h"

#include <QStackedWidget>

namespace unread::ui {

Workspace::Workspace(Session& session, QMenu* fleets)
    : sidebar_(new Sidebar(entries_)), topBar_(new TopBar(session, fleets)), pages_(new QStackedWidget) {
    auto* mismatch = new MismatchBanner(session);
    connect(pages_, &QStackedWidget::currentChanged, mismatch, [this, mismatch](int index) {
        if (index >= 0) {
            mismatch->setPage(currentId());
        }
    });
    setLayout(
        hbox({sidebar_, {vbox({topBar_, new SnapshotBanner(session.snapshots()), mismatch, {pages_, 1}}, 0), 1}}, 0));
    for (const PageEntry& entry : entries_) {
        Page* page = entry.make(session);
        page->setObjectName(entry.id + "Page");
        setManualPage(page, entry.manual);
        const int index = pages_->addWidget(page);
        connect(page, &Page::wantsFront, this, [this, index] { showPageAt(index); });
        connect(page, &Page::attentionChanged, this,
                [this, index](const QString& text, Tone tone) { sidebar_->setAttention(index, text, tone); });
    }
    connect(sidebar_, &Sidebar::chosen, this, &Workspace::showPageAt);
    connect(&session, &Session::requestPage, this, &Workspace::showPage);
    showPageAt(0);
    if (session.census()) {
        Q_EMIT session.censusChanged(); // These pages have taken the session over from another window's.
    }
}

void Workspace::showPage(const QString& id) {
    showPageAt(static_cast<int>(std::ranges::find(entries_, id, &PageEntry::id) - entries_.begin()));
}

QString Workspace::currentId() const {
    return entries_.at(static_cast<std::size_t>(pages_->currentIndex())).id;
}

Page* Workspace::currentPage() const {
    return qobject_cast<Page*>(pages_->currentWidget());
}

void Workspace::focusFindUser() {
    topBar_->focusFindUser();
}

void Workspace::showPageAt(int index) {
    if (index < pages_->count()) {
        sidebar_->setCurrent(index);
        pages_->setCurrentIndex(index);
    }
}

} // namespace unread::ui
