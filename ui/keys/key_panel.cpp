#include "ui/keys/key_panel.h"

#include "ui/keys/exact_text.h"
#include "ui/keys/member_editor.h"
#include "ui/keys/member_table.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/form.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/text.h"

#include <QLineEdit>

namespace unread::ui {
namespace {

using ops::KeyType;

constexpr Millis filterDelay{250};
/// A page that comes sooner replaces the last one without a flash in between.
constexpr Millis slowPage{200};

RowModel<ops::PreviewEntry>* previewModel(QObject* parent) {
    using Entry = ops::PreviewEntry;
    return new RowModel<Entry>({{{KeyPanel::tr("At"), 120}, [](const Entry& entry) { return exactCell(entry.place); }},
                                {{KeyPanel::tr("Value")}, [](const Entry& entry) { return exactCell(entry.value); }}},
                               parent);
}

QString keyKindText(const ops::KeyFacts& key) {
    const QString size = countText(key.size);
    switch (key.type) {
    case KeyType::Missing:
        return KeyPanel::tr("Does not exist");
    case KeyType::Set:
        return KeyPanel::tr("Set of %1").arg(size);
    case KeyType::SortedSet:
        return KeyPanel::tr("Sorted set of %1").arg(size);
    case KeyType::String:
        return KeyPanel::tr("String of %1").arg(bytesText(key.size));
    case KeyType::List:
        return KeyPanel::tr("List of %1").arg(size);
    case KeyType::Hash:
        return KeyPanel::tr("Hash of %1").arg(size);
    case KeyType::Stream:
        return KeyPanel::tr("Stream of %1").arg(size);
    case KeyType::Other:
        break;
    }
    return ops::displayText(key.typeName);
}

} // namespace

KeyPanel::KeyPanel(Session& session)
    : session_(session), name_(named(new ElidedLabel({}, TextStyle::Heading), "keyName")),
      facts_(named(hintLabel(), "keyFacts")), user_(makeButton(tr("Open user"), "keyUser", ButtonRole::Normal, "user")),
      filter_(makeBytesEdit("memberFilter", tr("Filter members"), tr("Filter members"))),
      order_(named(new Segments({tr("Lowest"), tr("Highest")}), "memberOrder", tr("Which scores come first"))),
      members_(new MemberTable("memberTable")), entries_(previewModel(this)), tables_(new QStackedWidget),
      stage_(named(new StateView(tables_), "memberStage")),
      position_(named(new ElidedLabel({}, TextStyle::Caption, Color::Muted), "memberPosition")),
      previous_(named(makeButton({}, {}, ButtonRole::Quiet, "back"), "memberPrevious", tr("Previous page"))),
      next_(named(makeButton({}, {}, ButtonRole::Quiet, "forward"), "memberNext", tr("Next page"))),
      editor_(new MemberEditor(session)) {
    named(this, "keyPanel", tr("The selected key"));
    name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    filter_->addAction(icon("filter"), QLineEdit::LeadingPosition);
    filter_->setClearButtonEnabled(true);
    auto* preview = new Table(entries_, "keyPreview", tr("The start of the value"));
    preview->setSortingEnabled(false);
    tables_->addWidget(members_);
    tables_->addWidget(preview);
    body()->addLayout(vbox({hbox({{name_, 1}, user_}),
                            facts_,
                            hbox({{filter_, 1}, order_}),
                            {stage_, 1},
                            hbox({{position_, 1}, previous_, next_}, space::xs),
                            editor_}));
    for (QWidget* part : std::initializer_list<QWidget*>{user_, filter_, order_, previous_, next_, editor_}) {
        part->hide();
    }
    stage_->showEmpty("keys", tr("No key is selected"), tr("Select one to see and edit what it holds."));

    typing_.setSingleShot(true);
    typing_.callOnTimeout(this, [this] { turnTo({"0"}); });
    slow_.setSingleShot(true);
    slow_.callOnTimeout(this, [this] { stage_->showLoading(tr("Reading…")); });
    connect(filter_, &QLineEdit::textChanged, this, [this] { typing_.start(filterDelay); });
    connect(order_, &Segments::chosen, this, [this] { turnTo({"0"}); });
    connect(previous_, &QPushButton::clicked, this, [this] { turnTo({cursors_.begin(), cursors_.end() - 1}); });
    connect(next_, &QPushButton::clicked, this, [this] {
        cursors_.push_back(nextCursor_.value_or("0"));
        turnTo(cursors_);
    });
    connect(user_, &QPushButton::clicked, this, [this] { Q_EMIT session_.requestUser(owner_); });
    const auto followSelection = [this] { editor_->setSelection(members_->selectedMembers()); };
    connect(members_->selectionModel(), &QItemSelectionModel::selectionChanged, this, followSelection);
    connect(members_->model(), &QAbstractItemModel::modelReset, this, [this] { editor_->setSelection({}); });
}

void KeyPanel::showKey(const ops::KeyRef& key) {
    key_ = key;
    name_->setText(exactCell(key.name).text);
    // Until the key has been read, the editor is still on the last one.
    editor_->setEnabled(false);
    members_->clearSelection();
    filter_->clear();
    turnTo({"0"});
}

void KeyPanel::turnTo(std::vector<std::string> cursors) {
    typing_.stop();
    cursors_ = std::move(cursors);
    previous_->setEnabled(false);
    next_->setEnabled(false);
    reload();
}

void KeyPanel::reload() {
    if (!key_) {
        return;
    }
    const ops::MemberQuery query{exactBytes(filter_->text()), order_->current() == 1, cursors_.back()};
    slow_.start(slowPage);
    reading_.start(
        [fleet = session_.fleet(), key = *key_, query](const std::stop_token& stop) {
            Look look{ops::readKeyFacts(*fleet, key)};
            if (look.key.hasMembers()) {
                look.page = ops::readMembers(look.key, query, stop);
            } else {
                look.preview = ops::previewKey(look.key);
            }
            return look;
        },
        [this](const Result<Look>& look) {
            slow_.stop();
            if (look.ok()) {
                showLook(look.value());
                return;
            }
            facts_->clear();
            position_->clear();
            stage_->showFailed(tr("The key cannot be read"), sentence(look.error().phrase()),
                               {tr("Try again"), [this] { reload(); }});
        });
}

void KeyPanel::showLook(const Look& look) {
    const ops::KeyFacts& key = look.key;
    const bool ofMembers = key.hasMembers() || !key.exists();
    nextCursor_ = look.page.next;
    showFacts(key);
    filter_->setVisible(ofMembers);
    order_->setVisible(key.type == KeyType::SortedSet);
    for (QPushButton* button : {previous_, next_}) {
        button->setVisible(nextCursor_ || cursors_.size() > 1);
    }
    previous_->setEnabled(cursors_.size() > 1);
    next_->setEnabled(nextCursor_.has_value());
    editor_->setVisible(ofMembers);
    editor_->setEnabled(true);
    editor_->setKey(key);
    tables_->setCurrentIndex(ofMembers ? 0 : 1);
    ofMembers ? showMembers(look) : showPreview(look);
}

void KeyPanel::showFacts(const ops::KeyFacts& key) {
    QStringList facts{keyKindText(key)};
    if (key.encoding) {
        facts << ops::displayText(*key.encoding);
    }
    if (key.bytes) {
        facts << bytesText(key.bytes);
    }
    if (key.exists()) {
        facts << (key.ttl ? tr("expires in %1").arg(spanText(key.ttl)) : tr("never expires")) << qs(key.instance);
    }
    facts_->setText(facts.join(" · "));
    owner_ = key.user.value_or("");
    user_->setVisible(key.user.has_value());
    user_->setToolTip(plainTip(tr("This is unread data of user %1.").arg(ops::displayText(owner_))));
}

void KeyPanel::showMembers(const Look& look) {
    const auto count = std::ssize(look.page.members);
    members_->setMembers(std::make_shared<std::vector<ops::Member>>(look.page.members),
                         look.key.type == KeyType::SortedSet ? tr("Score") : QString());
    const QString shown = tr("%1 of %2").arg(countText(count), countText(look.key.size));
    position_->setText(nextCursor_ || cursors_.size() > 1 ? tr("Page %1 · %2").arg(cursors_.size()).arg(shown) : shown);
    if (count > 0) {
        stage_->showContent();
    } else if (!look.key.exists()) {
        position_->clear();
        stage_->showEmpty("keys", tr("The key does not exist"), tr("That is an empty set. Adding a member makes it."));
    } else {
        stage_->showEmpty("filter", cursors_.size() > 1 ? tr("No more members") : tr("No member has that in it"));
    }
}

void KeyPanel::showPreview(const Look& look) {
    entries_->setRows(look.preview.entries);
    position_->setText(look.preview.whole || look.preview.entries.empty() ? QString()
                                                                          : tr("This is only a part of it."));
    if (look.preview.entries.empty()) {
        stage_->showEmpty("info", tr("There is nothing to preview"));
    } else {
        stage_->showContent();
    }
}

} // namespace unread::ui
