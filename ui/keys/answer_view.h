#pragma once

#include "ops/support/async.h"
#include "ui/keys/member_table.h"
#include "ui/keys/overlap_picture.h"

class QLineEdit;
class QPushButton;

namespace unread::ui {

class Card;
class EditBanner;
class Label;
class Session;
class StateView;

/// What combinations and questions share: a form and a picture on the left, and the members that answer it on the
/// right, to export or store.
class AnswerView : public QWidget {
    Q_OBJECT

protected:
    struct Answer {
        QString title{};
        SharedMembers members{};
        QString scoreHeading{};                        ///< Empty for members without scores.
        std::optional<ops::Combination> combination{}; ///< Only a combination has a picture, and can be stored.
        std::shared_ptr<const ops::Combined> combined{};
    };
    using Asking = std::function<Answer(ops::Fleet&, const std::stop_token&)>;

    /// `name` starts the object names of its parts.
    AnswerView(Session& session, const QString& name);

    void setForm(QLayout* form, const QString& invitation);
    /// Runs it on a worker, and shows the answer.
    void ask(const Asking& asking);
    [[nodiscard]] static Answer combining(ops::Fleet& fleet, const ops::Combination& combination,
                                          const std::stop_token& stop);

private:
    void showAnswer(Answer answer);
    void exportAnswer(const QString& path);
    void showButtons();

    Session& session_;
    Card* formCard_;
    OverlapPicture* picture_;
    Card* pictureCard_;
    MemberTable* table_;
    StateView* stage_;
    Label* title_;
    Label* note_;
    EditBanner* outcome_;
    QLineEdit* destination_;
    QPushButton* store_;
    QPushButton* export_;
    Answer answer_;
    ops::LatestTask asking_{this};
    ops::LatestTask exporting_{this};
};

} // namespace unread::ui
