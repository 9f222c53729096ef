#pragma once

#include "ops/keys/key_search.h"
#include "ops/support/async.h"
#include "ui/widgets/card.h"
#include "ui/widgets/table_model.h"

#include <QTimer>

class QLineEdit;
class QPushButton;

namespace unread::ui {

class Banner;
class Session;
class StateView;
class Table;

/// Searches the fleet for keys, and lists them as they are found.
class KeyList : public Card {
    Q_OBJECT

public:
    explicit KeyList(Session& session);

    /// Looks at the keys that were found again, without a scan.
    void reload();

Q_SIGNALS:
    void keyChosen(const unread::ops::KeyRef& key);
    void wantsCombined(const std::vector<unread::ops::KeyRef>& keys);

private:
    void search();
    void finishSearch(const Result<ops::FoundKeys>& found);
    void showKeys();
    void showButtons();
    [[nodiscard]] std::vector<ops::KeyRef> selectedKeys() const;

    Session& session_;
    QLineEdit* pattern_;
    QPushButton* search_;
    Banner* problem_;
    RowModel<ops::KeyFacts>* model_;
    Table* table_;
    StateView* stage_;
    Label* summary_;
    QPushButton* combine_;
    QPushButton* delete_;
    std::vector<ops::KeyFacts> keys_; ///< Deleted ones stay here, since an undo may bring them back.
    QTimer redraw_;
    std::stop_source stop_;
    ops::Mailbox mailbox_{this};
    ops::LatestTask searching_{this};
    ops::LatestTask reloading_{this};
};

} // namespace unread::ui
