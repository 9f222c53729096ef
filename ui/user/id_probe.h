#pragma once

#include "ops/support/async.h"
#include "unread/store.h"

#include <QWidget>

class QLineEdit;
class QPushButton;

namespace unread::ui {

class Banner;
class Session;

/// Asks whether a list has counted an id, and sends it a test message.
class IdProbe : public QWidget {
    Q_OBJECT

public:
    explicit IdProbe(Session& session);

    void setList(const ListId& list);
    /// Withdraws the answer, which may no longer hold.
    void forget();

Q_SIGNALS:
    /// The id that the answer is about. Empty when there is no answer.
    void answered(const std::string& id);
    /// A test message was sent.
    void sent();

private:
    [[nodiscard]] std::string typedId() const;
    void check();
    void confirmSending();
    void send(const Message& message);

    Session& session_;
    ListId list_;
    QLineEdit* id_;
    QPushButton* check_;
    QPushButton* send_;
    Banner* answer_;
    ops::LatestTask checking_{this};
    ops::LatestTask sending_{this};
};

} // namespace unread::ui
