#include "ui/keys/member_editor.h"

#include "ops/keys/key_view.h"
#include "ui/keys/edit_banner.h"
#include "ui/keys/exact_text.h"
#include "ui/session/session.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

#include <QLineEdit>

namespace unread::ui {

MemberEditor::MemberEditor(Session& session)
    : session_(session), outcome_(new EditBanner(session, "memberOutcome")),
      member_(makeBytesEdit("memberField", tr("Member"), tr("Member"))),
      score_(makeBytesEdit("memberScore", tr("Score"), tr("Score"))),
      check_(makeButton(tr("Is it a member?"), "memberCheck")), add_(makeButton({}, "memberAdd")),
      remove_(makeButton({}, "memberRemove")) {
    score_->setFixedWidth(110);
    setLayout(vbox({outcome_, hbox({{member_, 1}, score_}), hbox({check_, stretch(), add_, remove_})}));
    for (QPushButton* button : {add_, remove_}) {
        button->setToolTip(session.readOnly() ? tr("The fleet is read-only.") : QString());
    }
    connect(member_, &QLineEdit::textChanged, this, &MemberEditor::showButtons);
    connect(member_, &QLineEdit::returnPressed, check_, &QPushButton::click);
    connect(score_, &QLineEdit::returnPressed, add_, &QPushButton::click);
    connect(check_, &QPushButton::clicked, this, &MemberEditor::check);
    connect(add_, &QPushButton::clicked, this, &MemberEditor::add);
    connect(remove_, &QPushButton::clicked, this, &MemberEditor::remove);
}

void MemberEditor::setKey(const ops::KeyFacts& key) {
    // A key that has lost its last member goes on as what it was.
    const bool another = std::exchange(key_, key.ref()) != key.ref();
    sorted_ = key.type == ops::KeyType::SortedSet || (sorted_ && !another && !key.exists());
    score_->setVisible(sorted_);
    if (another) {
        checking_.cancel();
        outcome_->hide();
        selected_.clear();
    }
    showButtons();
}

void MemberEditor::setSelection(const std::vector<ops::Member>& members) {
    selected_.clear();
    std::ranges::transform(members, std::back_inserter(selected_), &ops::Member::bytes);
    if (members.size() == 1) {
        member_->setText(exactText(members.front().bytes));
        score_->setText(qs(ops::formatScore(members.front().score)));
    }
    showButtons();
}

void MemberEditor::showButtons() {
    const bool typed = !exactBytes(member_->text()).empty();
    check_->setEnabled(typed);
    add_->setText(sorted_ ? tr("Set score") : tr("Add"));
    add_->setEnabled(typed && !session_.readOnly());
    remove_->setText(selected_.size() > 1 ? tr("Remove %1…").arg(countText(std::ssize(selected_))) : tr("Remove"));
    remove_->setEnabled((typed || !selected_.empty()) && !session_.readOnly());
}

void MemberEditor::check() {
    const std::string member = exactBytes(member_->text());
    checking_.start(
        [fleet = session_.fleet(), key = key_, member](const std::stop_token&) {
            return ops::memberScore(ops::readKeyFacts(*fleet, key), member);
        },
        [this, name = qs(inQuotes(member))](const Result<std::optional<double>>& answer) {
            if (!answer.ok()) {
                outcome_->showMessage(Tone::Critical, sentence(answer.error().phrase()));
            } else if (const auto score = answer.value()) {
                outcome_->showMessage(
                    Tone::Good,
                    sorted_ ? tr("Yes, %1 is a member, with the score %2.").arg(name, qs(ops::formatScore(*score)))
                            : tr("Yes, %1 is a member.").arg(name));
            } else {
                outcome_->showMessage(Tone::Info, tr("No, %1 is not a member.").arg(name));
            }
        });
}

void MemberEditor::add() {
    const auto score =
        attempt([&] { return sorted_ ? std::optional(ops::parseScore(score_->text().toStdString())) : std::nullopt; });
    if (score.ok()) {
        outcome_->run({ops::KeyAction::Add, {key_}, {exactBytes(member_->text())}, score.value()});
    } else {
        outcome_->showMessage(Tone::Warning, sentence(score.error().phrase()));
    }
}

void MemberEditor::remove() {
    // What is typed wins over one selected row, which had only filled the field.
    const std::string typed = exactBytes(member_->text());
    if (selected_.size() > 1) {
        Q_EMIT session_.requestJob(
            {.kind = ops::JobKind::EditKeys, .keyEdit = {ops::KeyAction::Remove, {key_}, selected_}});
    } else {
        outcome_->run({ops::KeyAction::Remove, {key_}, typed.empty() ? selected_ : std::vector{typed}});
    }
}

} // namespace unread::ui
