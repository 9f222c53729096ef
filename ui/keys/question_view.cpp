#include "ui/keys/question_view.h"

#include "ops/keys/follow_graph.h"
#include "ui/keys/exact_text.h"
#include "ui/session/session.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/form.h"
#include "ui/widgets/preferences.h"
#include "ui/widgets/text.h"

#include <QLineEdit>

namespace unread::ui {
namespace {

constexpr const char* followTemplateSetting = "keys/followTemplate";

} // namespace

QuestionView::QuestionView(Session& session)
    : AnswerView(session, "question"),
      question_(makeComboBox("questionKind", {tr("Whom do two users both follow?"), tr("Who follows a user back?"),
                                              tr("Who are a user's second-degree contacts?")})),
      template_(makeBytesEdit("questionTemplate", {}, {})), user_(makeBytesEdit("questionUser", {}, {})),
      other_(makeBytesEdit("questionOther", {}, {})) {
    template_->setText(session.isDemo()
                           ? ops::usualFollowTemplate
                           : preferences().value(followTemplateSetting, ops::usualFollowTemplate).toString());
    QWidget* otherField = field(tr("Other user"), other_);
    QPushButton* run = makeButton(tr("Answer"), "questionRun", ButtonRole::Primary);
    setForm(vbox({field(tr("Question"), question_), field(tr("The key of those whom a user follows"), template_),
                  fieldRow({field(tr("User"), user_), otherField}), run},
                 space::m),
            session.isDemo() ? tr("In the demo, users 100000001 to 100000060 follow each other.")
                             : tr("Pick a question and name a user."));
    connect(question_, &QComboBox::currentIndexChanged, otherField,
            [this, otherField] { otherField->setVisible(question() == Question::InCommon); });
    connect(run, &QPushButton::clicked, this, &QuestionView::answer);
    for (QLineEdit* edit : {template_, user_, other_}) {
        connect(edit, &QLineEdit::returnPressed, this, &QuestionView::answer);
    }
    connect(template_, &QLineEdit::textEdited, this,
            [](const QString& text) { preferences().setValue(followTemplateSetting, text); });
}

QuestionView::Question QuestionView::question() const {
    return static_cast<Question>(question_->currentIndex());
}

void QuestionView::answer() {
    ask([question = question(), keys = exactBytes(template_->text()), user = exactBytes(user_->text()),
         other = exactBytes(other_->text())](ops::Fleet& fleet, const std::stop_token& stop) -> Answer {
        using Members = std::vector<ops::Member>;
        ops::FollowGraph graph(fleet, keys, stop);
        const QString name = qs(inQuotes(user));
        if (question == Question::FollowsBack) {
            return {tr("Those who follow %1 back").arg(name), std::make_shared<Members>(graph.followingBack(user))};
        }
        if (question == Question::SecondDegree) {
            return {tr("Second-degree contacts of %1").arg(name), std::make_shared<Members>(graph.secondDegree(user)),
                    tr("Shared contacts")};
        }
        Answer both = combining(fleet, graph.inCommon(user, other), stop);
        both.title = tr("Followed by both %1 and %2").arg(name, qs(inQuotes(other)));
        return both;
    });
}

} // namespace unread::ui
