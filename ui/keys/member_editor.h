#pragma once

#include "ops/keys/member_reader.h"
#include "ops/support/async.h"

#include <QWidget>

class QLineEdit;
class QPushButton;

namespace unread::ui {

class EditBanner;
class Session;

/// Asks about one member of a key, adds it or sets its score, and removes those that are selected.
class MemberEditor : public QWidget {
    Q_OBJECT

public:
    explicit MemberEditor(Session& session);

    void setKey(const ops::KeyFacts& key);
    /// A single member goes into the fields.
    void setSelection(const std::vector<ops::Member>& members);

private:
    void check();
    void add();
    void remove();
    void showButtons();

    Session& session_;
    EditBanner* outcome_;
    QLineEdit* member_;
    QLineEdit* score_;
    QPushButton* check_;
    QPushButton* add_;
    QPushButton* remove_;
    ops::KeyRef key_;
    bool sorted_ = false;
    std::vector<std::string> selected_;
    ops::LatestTask checking_{this};
};

} // namespace unread::ui
