#pragma once

#include "ops/keys/key_view.h"
#include "ops/support/async.h"
#include "ui/widgets/card.h"
#include "ui/widgets/table_model.h"

#include <QTimer>

class QLineEdit;
class QPushButton;
class QStackedWidget;

namespace unread::ui {

class MemberEditor;
class MemberTable;
class Segments;
class Session;
class StateView;

/// One key: its facts, and a page of its members or the start of its value.
class KeyPanel : public Card {
    Q_OBJECT

public:
    explicit KeyPanel(Session& session);

    void showKey(const ops::KeyRef& key);
    /// Reads the page that is showing again.
    void reload();

private:
    struct Look {
        ops::KeyFacts key{};
        ops::MembersPage page{};
        ops::KeyPreview preview{};
    };

    void turnTo(std::vector<std::string> cursors);
    void showLook(const Look& look);
    void showFacts(const ops::KeyFacts& key);
    void showMembers(const Look& look);
    void showPreview(const Look& look);

    Session& session_;
    Label* name_;
    Label* facts_;
    QPushButton* user_;
    QLineEdit* filter_;
    Segments* order_;
    MemberTable* members_;
    RowModel<ops::PreviewEntry>* entries_;
    QStackedWidget* tables_;
    StateView* stage_;
    Label* position_;
    QPushButton* previous_;
    QPushButton* next_;
    MemberEditor* editor_;
    std::optional<ops::KeyRef> key_;
    std::string owner_;
    std::vector<std::string> cursors_; ///< Of every page up to the one that is showing.
    std::optional<std::string> nextCursor_;
    QTimer typing_;
    QTimer slow_;
    ops::LatestTask reading_{this};
};

} // namespace unread::ui
