#include "ui/health/concern_list.h"

#include "ui/health/concern_card.h"
#include "ui/widgets/layout.h"

namespace unread::ui {

ConcernList::ConcernList(Session& session) : session_(session), column_(vbox({stretch()})) {
    setObjectName("concerns");
    setLayout(column_);
}

void ConcernList::setEntries(const std::vector<Entry>& entries) {
    std::map<QString, ConcernCard*> old = std::exchange(cards_, {});
    int position = 0;
    for (const Entry& entry : entries) {
        QString key = entry.key;
        while (cards_.contains(key)) {
            key += '+';
        }
        const auto kept = old.extract(key);
        ConcernCard* card = cards_[key] = kept ? kept.mapped() : new ConcernCard(session_, key);
        if (column_->indexOf(card) != position) {
            column_->removeWidget(card);
            column_->insertWidget(position, card);
        }
        card->setConcern(entry.concern, entry.origin, entry.subject);
        ++position;
    }
    for (const auto& [key, card] : old) {
        column_->removeWidget(card);
        card->hide();
        card->deleteLater();
    }
}

} // namespace unread::ui
