#pragma once

#include "ops/lists/census/selection.h"
#include "ops/support/async.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace unread::ui {

class Session;

/// Picks a job's lists: whose, and under which conditions.
class SelectionForm : public QWidget {
    Q_OBJECT

public:
    enum class Scope : std::uint8_t { Everyone, Named, FromFile };

    SelectionForm(const Session& session, Scope scope);

    /// Throws InvalidInput for a field that is bad, or that is still to be filled in.
    [[nodiscard]] ops::Selection selection() const;

Q_SIGNALS:
    void changed();

private:
    [[nodiscard]] Scope scope() const;
    [[nodiscard]] std::vector<std::string> users() const;
    void readUsersFile();

    QComboBox* scope_;
    QLineEdit* users_;
    QLineEdit* usersFile_;
    QLineEdit* types_;
    QComboBox* scheme_;
    QComboBox* instance_;
    QLineEdit* minSize_;
    QLineEdit* minFill_;
    QLineEdit* idle_;
    Result<std::vector<std::string>> usersInFile_ = std::vector<std::string>();
    ops::LatestTask reading_{this};
};

} // namespace unread::ui
