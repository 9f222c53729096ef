#include "ui/window/workspace.h"

#include "ui/session/mismatch_banner.h"
#include "ui/session/page.h"
#include "ui/session/session.h"
#include "ui/widgets/layout.h"
#include "ui/window/sidebar.h"
#include "ui/window/top_bar.h"

#include <QStackedWidget>

namespace unread::ui {

Workspace::Workspace(Session& session, QMenu* fleets)
    : sidebar_(new Sidebar(entries_)), topBar_(new TopBar(session, fleets)), pages_(new QStackedWidget) {
    setLayout(hbox({sidebar_, {vbox({topBar_, new MismatchBanner(session), {pages_, 1}}, 0), 1}}, 0));
    for (const PageEntry& entry : entries_) {
        Page* page = entry.make(session);
        page->setObjectName(entry.id + "Page");
        const int index = pages_->addWidget(page);
        connect(page, &Page::wantsFront, this, [this, index] { showPageAt(index); });
        connect(page, &Page::attentionChanged, this,
                [this, index](const QString& text, Tone tone) { sidebar_->setAttention(index, text, tone); });
    }
    connect(sidebar_, &Sidebar::chosen, this, &Workspace::showPageAt);
    connect(&session, &Session::requestPage, this, &Workspace::showPage);
    showPageAt(0);
}

void Workspace::showPage(const QString& id) {
    showPageAt(static_cast<int>(std::ranges::find(entries_, id, &PageEntry::id) - entries_.begin()));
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
