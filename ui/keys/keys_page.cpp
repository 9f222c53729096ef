#include "ui/keys/keys_page.h"

#include "ui/keys/combine_view.h"
#include "ui/keys/key_list.h"
#include "ui/keys/key_panel.h"
#include "ui/keys/question_view.h"
#include "ui/session/session.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"

#include <QSplitter>
#include <QStackedWidget>

namespace unread::ui {

KeysPage::KeysPage(Session& session) : Page(tr("Keys")), session_(session) {
    setNote(tr("Sets and sorted sets beside the unread data"));
    connect(&session, &Session::dataChanged, this, &KeysPage::refresh);
}

/// Most sessions never come here, so the page is not built until one does.
void KeysPage::build() {
    list_ = new KeyList(session_);
    panel_ = new KeyPanel(session_);
    auto* browse = new QSplitter;
    browse->setChildrenCollapsible(false);
    browse->setHandleWidth(space::m);
    browse->addWidget(list_);
    browse->addWidget(panel_);
    browse->setSizes({6700, 3300});
    auto* combine = new CombineView(session_);
    auto* views = new QStackedWidget;
    views->addWidget(browse);
    views->addWidget(combine);
    views->addWidget(new QuestionView(session_));
    auto* choice = named(new Segments({tr("Browse"), tr("Combine"), tr("Questions")}), "keysView", tr("View"));
    addTool(choice);
    body()->addWidget(views, 1);

    connect(choice, &Segments::chosen, views, &QStackedWidget::setCurrentIndex);
    connect(views, &QStackedWidget::currentChanged, choice, &Segments::setCurrent);
    connect(list_, &KeyList::keyChosen, panel_, &KeyPanel::showKey);
    connect(list_, &KeyList::wantsCombined, combine, [views, combine](const std::vector<ops::KeyRef>& keys) {
        views->setCurrentWidget(combine);
        combine->combineKeys(keys);
    });
}

void KeysPage::refresh() {
    stale_ = !isVisible();
    if (!stale_ && list_ != nullptr) {
        list_->reload();
        panel_->reload();
    }
}

void KeysPage::showEvent(QShowEvent* event) {
    Page::showEvent(event);
    if (list_ == nullptr) {
        build();
    } else if (stale_) {
        refresh();
    }
}

} // namespace unread::ui
