#pragma once

#include "ui/keys/answer_view.h"

class QComboBox;

namespace unread::ui {

/// Ready-made questions about who follows whom.
class QuestionView : public AnswerView {
    Q_OBJECT

public:
    explicit QuestionView(Session& session);

private:
    enum class Question : std::uint8_t { InCommon, FollowsBack, SecondDegree };

    [[nodiscard]] Question question() const;
    void answer();

    QComboBox* question_;
    QLineEdit* template_;
    QLineEdit* user_;
    QLineEdit* other_;
};

} // namespace unread::ui
